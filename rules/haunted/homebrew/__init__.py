"""A table's own moves, Outlooks, Roles and Specialties, laid over the game's rulebook.

Each wording of an entry is a record that is never changed, deleted or undone, so whatever names one can always be
played and shown. The `Shelf` says which wordings are in play. It is all that an edit, a retirement or an undo changes.
"""
