"""What a text states: its sentences, their clauses, and the subject and figures of each."""
