"""What users see. State and events go in, a `Card` comes out, and nothing here does I/O.

A card is drawn from a view (`rules.secrets`), never from the whole campaign, so it cannot let a secret out.
"""
