"""The agents. Start reading at `supervisor.py` and `specialists.py`."""
