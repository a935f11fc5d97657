"""One conversation through several patterns, side by side."""
