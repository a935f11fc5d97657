"""What every script in this folder shares. A Gemini key goes into `.env`, as GOOGLE_API_KEY=..."""

import os
from pathlib import Path

from dotenv import load_dotenv

ROOT = Path(__file__).resolve().parent
load_dotenv(ROOT / ".env", encoding="utf-8-sig")

MODEL = os.getenv("GEMINI_MODEL") or "gemini-3.8-flash"
EMBEDDING_MODEL = os.getenv("EMBEDDING_MODEL") or "gemini-embedding-2"
TODAY = os.getenv("HARU_TODAY") or "2026-07-27"  # the practice date
