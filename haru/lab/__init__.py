"""Taking the system apart and measuring it: scenarios, repeated runs, the sandbox and the lessons."""
