"""The offline model's training examples and trainer. They are no part of the installed package."""
