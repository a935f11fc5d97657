"""The lab page: repeated runs of scenarios, and what they add up to."""
