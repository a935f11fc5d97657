"""The Policy index page."""
