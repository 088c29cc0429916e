"""Tidying what people type, and refusing what cannot be stored."""

import re
import unicodedata

from rules.messages import Wording, _
from rules.refusal import Refusal, require
from rules.words import MAX_NAME, MAX_PROSE, MAX_TEXT

# Controls, lone surrogates, direction overrides and zero-width spaces. The two joiners stay: Persian, Indic
# scripts and emoji are spelled with them.
_INVISIBLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\xad\u061c\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ud800-\udfff\ufeff]"
)
_INNER_ITEM = re.compile(r" {2,}([-*]|\d+\.) \S")
_BLANK = " \u115f\u1160\u200c\u200d\u2800\u3164\ufe0f\uffa0"


def emoji_as_text(text: str) -> str:
    """Return text with each of a server's own emoji as it is typed, `:skull:`, in place of Discord's code for it."""
    return re.sub(r"<a?(:\w{2,32}:)\d{1,20}>", lambda code: code[1], text)


def clean_text(typed: str, what: Wording = _("That"), *, most: int = MAX_TEXT, required: bool = False) -> str:
    """Return typed text as one tidy line, or refuse it as too long or missing."""
    text = " ".join(_INVISIBLE.sub("", " ".join(typed.split())).split())
    text = emoji_as_text(unicodedata.normalize("NFC", text)) if text.strip(_BLANK) else ""
    if len(text) > most:
        raise Refusal(_("{what} is {n} characters long. Shorten it to {most}.", what=what, n=len(text), most=most))
    if required and not text:
        raise Refusal(_("{what} is empty. Write something there.", what=what))
    return text


def clean_name(typed: str) -> str:
    """Return a typed name, or refuse one that could not be told from a picked value or a mention."""
    name = clean_text(typed, _("The name"), most=MAX_NAME, required=True)
    if re.fullmatch(r"#\d+|<@!?\d+>", name):
        raise Refusal(_("“{name}” is a number or a mention, not a name. Type the name itself.", name=name))
    return name


def whole_number(typed: str, what: Wording, least: int, most: int) -> int:
    """Read a whole number within its limits."""
    digits = unicodedata.normalize("NFKC", typed).strip().replace("−", "-")
    if not re.fullmatch(r"[+-]?[0-9]{1,30}", digits) or not least <= int(digits) <= most:
        raise Refusal(_("{what} must be a whole number from {least} to {most}.", what=what, least=least, most=most))
    return int(digits)


def clean_prose(typed: str, what: Wording, *, required: bool = True) -> str:
    """Return typed text with its line breaks, and one blank line between paragraphs. Refuse too much, or none."""
    lines = (
        "  " * bool(_INNER_ITEM.match(each)) + clean_text(each, what, most=MAX_PROSE) for each in typed.splitlines()
    )
    text = re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()
    require(
        len(text) <= MAX_PROSE,
        _("{what} is {n} characters long. Shorten it to {most}.", what=what, n=len(text), most=MAX_PROSE),
    )
    require(text or not required, _("{what} is empty. Write something there.", what=what))
    return text
