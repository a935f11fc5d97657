"""The sandbox tab for a team of your own."""
