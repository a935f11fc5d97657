"""The guards: code that holds whatever the model does."""
