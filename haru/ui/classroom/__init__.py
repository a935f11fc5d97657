"""Class mode on the screen: the gate before every page, and the instructor's page."""
