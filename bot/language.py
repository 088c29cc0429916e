"""The language that the current task answers in: its campaign's or, outside one, its user's."""

from contextvars import ContextVar

from data import languages
from rules.language import ENGLISH

_CURRENT = ContextVar("language", default=ENGLISH)
current = _CURRENT.get


def speak(code: str) -> None:
    """Answer in a language for the rest of this task, or in English if there is no catalogue for it."""
    _CURRENT.set(languages.load(code))


def said(wording: object) -> str:
    """Return something as plain text, in the current language."""
    return _CURRENT.get().say(wording)
