"""Packs: the TOML files in which tables pass their own material round."""
