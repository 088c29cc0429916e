"""A pack's TOML, as it comes from a word processor, a phone or a chat. What has one meaning is put right."""

import re
from typing import Any

import tomli

from rules.messages import _
from rules.refusal import Refusal, require

MAX_KEY_PARTS, MAX_MARKS = 20, 50_000
"""More than the largest pack has. A key costs the parser its square, and a dot or a bracket up to a kilobyte."""

# No alternative can fail after reading far, so that a whole scan takes linear time.
_TOKENS = re.compile(
    r'''
      (?P<text> """ (?: [^\\] | \\. )*? (?: "{3,5} | \\?\Z ) | \'{3} .*? (?: \'{3,5} | \Z )
              | " (?: [^"\\\n] | \\. )*+ "? | ' [^'\n]*+ '? )
    | (?P<comment> \# [^\n]* )
    | [“”„«] (?P<double> [^"“”„«»\n]*+ ) ["“”»] | [‘’] (?P<single> [^'‘’"\n]*+ ) ['‘’]
    | (?P<fence> ^ [ \t]*+ `{3,}+ \w*+ | `{3,} )
    | (?P<space> [^\S\n] | [\u200b\u2060\ufeff] )
    | (?P<equals> = [^\S\n]*+ ) (?P<truth> (?i: true | false ) \b )
    ''',
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_ADVICE = {
    "[“”„«»‘]|’(?!\\w)": _('Put "straight quotes" round each text. Curled ones can only go inside those.'),
    r"\\": _("In a text, write a backslash twice."),
    r"^[\w.\s-]+=\s*(?!true|false)[^\W\d]": _('Put text in "straight quotes". For yes or no, write true or false.'),
    r"^[^=\[\]{}\"']*$": _("Each line is a [heading], a key = value, or a # comment. Remove any other."),
}


def parse(text: str) -> dict[str, Any]:
    """Return a pack's data, or refuse it with the line to change."""
    text = re.sub(r"\r\n?", "\n", text)
    mended = _TOKENS.sub(_mended, text)
    _require_cheap(_TOKENS.sub(lambda token: "" if token.lastgroup in ("text", "comment") else token[0], mended))
    try:
        return tomli.loads(mended)
    except tomli.TOMLDecodeError as error:
        line = text.split("\n")[error.lineno - 1].strip()
        advice = next((each for sign, each in _ADVICE.items() if line and re.search(sign, line)), f"{error.msg[:200]}.")
        advice = _("That key or heading is given twice.") if error.msg.startswith(("Cannot", "Duplicate")) else advice
        raise Refusal(
            _(
                "That pack is wrong at line {n}: {line}\n{advice} Nothing was changed.",
                n=error.lineno,
                line=line[:80],
                advice=advice,
            )
        ) from None
    except (RecursionError, ValueError):
        raise Refusal(_("That file is nested too deeply, or holds too long a number, to be a pack.")) from None


def _mended(token: re.Match[str]) -> str:
    match token.lastgroup:
        case "double" | "single":
            return f'"{token[token.lastgroup]}"'
        case "fence" | "space":
            return " "
        case "truth":
            return f"= {token['truth'].lower()}"
    return token[0]


def _require_cheap(bare: str) -> None:
    """Refuse what would cost the parser too much, given a file without its texts and comments."""
    longest = max(each.count(".") + 1 for each in re.split(r"[\n=,]", bare))
    require(
        longest <= MAX_KEY_PARTS,
        _("That file is not a pack: a key in it has over {most} dotted parts.", most=MAX_KEY_PARTS),
    )
    few = sum(map(bare.count, ".[{=,")) <= MAX_MARKS
    require(few, _("That file has too many keys and values, or is nested too deeply, to be a pack."))
