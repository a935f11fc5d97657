"""The counter and the desk. Each judges a request and records it in one transaction."""
