"""What tool results establish, what a text states, and what the customer asked for."""
