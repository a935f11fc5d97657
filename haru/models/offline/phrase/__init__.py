"""Step three: a plan into words, from the `offline` catalogue."""
