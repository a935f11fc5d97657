"""Haru: a dashboard for teaching and demonstrating multi-agent systems."""

import os

# LangChain would upload every conversation if it found tracing switched on for another project.
os.environ["LANGSMITH_TRACING_V2"] = os.environ["LANGSMITH_TRACING"] = "false"
os.environ["LANGCHAIN_TRACING_V2"] = "false"
os.environ.setdefault("ANONYMIZED_TELEMETRY", "False")
