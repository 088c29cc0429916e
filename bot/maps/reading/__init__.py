"""Reads a campaign and its log into what the maps and the epilogue show. Nothing here draws, and nothing is secret."""
