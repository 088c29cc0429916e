"""What moves do. `kinds` is plain data, which the rulebook names; `choices` and `consequences` play it."""
