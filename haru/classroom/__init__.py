"""Class mode: who has joined, who may teach, what the class is doing, and what expires."""
