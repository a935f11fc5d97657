"""Everything that is stored: workspaces with their records, conversations and notes."""
