"""A student's own code: a folder for it, and running, tracing and judging it from the command line."""
