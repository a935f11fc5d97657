"""A turn's trace on the screen. Chat, sandbox, lessons, lab and recordings all show it this way."""
