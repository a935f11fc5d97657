"""Conversations: running a turn, in the background if need be, and storing it."""
