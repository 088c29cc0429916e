"""The bot's speed beside `benchmarks/baseline.py`, both as real processes on the loopback Discord."""
