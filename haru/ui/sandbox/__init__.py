"""The sandbox page: one agent alone, two side by side, and tools with no model."""
