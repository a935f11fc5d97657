"""The shop's eleven tools. Their docstrings are what the model is told."""
