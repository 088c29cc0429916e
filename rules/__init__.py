"""Two tabletop games about distance, as a library with no I/O, clock or randomness of its own.

Conventions, for the whole package:

- A `Campaign` never changes. A rule is a function whose first argument is a `Table`, a working copy. `play` runs
  one, and returns an `Outcome`: the new campaign, and log entries holding the events that say what happened.
- A rule that cannot be followed raises `Refusal`, worded for a player. Nothing has changed.
- Rules check who is asking. People are ids; users are Discord ids as digits, and are otherwise opaque.
- A fact is stored when it is known: who typed some words, why a distance moved. Nothing is worked out from wording.
"""
