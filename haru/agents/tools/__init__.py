"""The eleven tools. Each is a plain function of the turn and its arguments, and never raises."""
