"""Reads a whole log for what is not in the state: where each distance started, and what each roll cost."""
