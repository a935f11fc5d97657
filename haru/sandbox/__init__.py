"""The sandbox: one agent alone, two side by side, or a tool with no model."""
