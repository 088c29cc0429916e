"""Answering an action: the narrator, and the one error path."""
