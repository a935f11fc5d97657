"""The shop and its rules, in plain Python. Nothing here knows of models, databases or screens."""
