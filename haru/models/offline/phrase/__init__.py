"""Step three: a plan into words, from the `offline` catalogue. What it can write, it can read back."""
