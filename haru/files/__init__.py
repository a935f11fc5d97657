"""Readers of the files that people supply."""
