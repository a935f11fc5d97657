"""Measuring the system: scenarios, the judge and repeated runs."""
