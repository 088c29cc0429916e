"""Two tabletop games about distance, as a library with no I/O, clock or randomness of its own.

Conventions, for the whole package:

- A `Campaign` never changes. A rule is a function whose first argument is a `Table`, a working copy. `play` runs
  one, and returns an `Outcome`: the new campaign, and log entries holding the events that say what happened.
- A rule that cannot be followed raises `Refusal`, worded for a player. Nothing has changed.
- Rules check who is asking. People are ids; users are Discord ids as digits, and are otherwise opaque.
- `__all__`, here and in each game's package, is the public surface.
"""

from rules.campaign import Campaign, Record
from rules.common.admin import found
from rules.common.epilogue import EndingCalled, call_ending
from rules.common.prompts import Prompt, answer, waiting
from rules.common.rolls import OpenRoll, accept, open_roll_of
from rules.common.sessions import end_session, start_session
from rules.dice import Die, Faces
from rules.game import Game
from rules.log import Entry, Event
from rules.moved import keep_old_paths
from rules.people import Person
from rules.questions import Filled, Question
from rules.refusal import Refusal
from rules.table import Actor, Outcome, Rule, Table, play

__all__ = [
    "Actor",
    "Campaign",
    "Die",
    "EndingCalled",
    "Entry",
    "Event",
    "Faces",
    "Filled",
    "Game",
    "OpenRoll",
    "Outcome",
    "Person",
    "Prompt",
    "Question",
    "Record",
    "Refusal",
    "Rule",
    "Table",
    "accept",
    "answer",
    "call_ending",
    "end_session",
    "found",
    "open_roll_of",
    "play",
    "start_session",
    "waiting",
]

keep_old_paths(__name__)
