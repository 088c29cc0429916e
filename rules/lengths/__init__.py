"""Physical distances: exact amounts of a unit, as people type them and as cards show them."""
