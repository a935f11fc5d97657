"""Lessons: data files whose every step runs the real system. Start reading at `lesson.py`."""
