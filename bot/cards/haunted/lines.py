"""How the things on a Haunted sheet are worded, wherever they are shown."""

import re

from bot.cards.kit.parts import Inline, bold, labelled, quoted
from bot.cards.kit.text import cut, name_of, signed, who
from rules.campaign import Campaign
from rules.common.story import BonusAnswer
from rules.haunted.builds import described
from rules.haunted.distances import spoken
from rules.haunted.effects.playing import Call
from rules.haunted.roll import SOURCES, Modifier
from rules.haunted.rulebook import STAT_NAMES
from rules.haunted.sheet import Bonus, Build, Imbued, Tie, rulebook_of
from rules.messages import _, joined
from rules.words import Words, is_markdown, stamp_of

_TESTED = {None: _("untested"), "strong": _("it works"), "weak": _("it works, after a fashion"), "miss": _("it failed")}


def sentence(view: Campaign, words: str, about: int) -> str:
    """Return a Distance's sentence, with the other PC's name in it."""
    if not is_markdown(words):
        return spoken(view, words, name_of(view, about))
    return Words(spoken(view, words, re.sub(r"[^\w\s]|_", r"\\\g<0>", name_of(view, about))), stamp_of(words))


def target_of(view: Campaign, call: Call) -> Inline:
    """Return whom or what a move is aimed at, if anything."""
    return who(view, call.target) if call.target else call.target_text and bold(call.target_text)


def modifier_line(modifier: Modifier) -> Inline:
    """Return a modifier and where it comes from."""
    line = joined([signed(modifier.value) if modifier.value else "+0", SOURCES[modifier.source]])
    return labelled(line, modifier.text) if modifier.text else line


def worth(bonus: Bonus) -> Inline:
    """Return "+1", and what limits it."""
    return _("+1 forward") if bonus.forward else _("+1 to {stat}", stat=STAT_NAMES[bonus.stat]) if bonus.stat else "+1"


def bonus_line(bonus: Bonus) -> Inline:
    """Return what a bonus is for."""
    return _("{worth} ({source}): {text}", worth=worth(bonus), source=SOURCES[bonus.source], text=bonus.text)


def answer_to(view: Campaign, bonus: str | int) -> str:
    """Return the start of the answer that a +1 rests on, if one was written."""
    found = view.find(BonusAnswer, int(bonus)) if str(bonus).isdecimal() else None
    return cut(found.text, 100) if found else ""


def imbued_line(thing: Imbued) -> Inline:
    """Return what an imbued object does, and whether it did."""
    state = _TESTED[thing.result]
    return _("**{name}** ({state}): {how} · {does}", name=thing.name, state=state, how=thing.how, does=thing.does)


def tie_line(view: Campaign, tie: Tie) -> Inline:
    """Return what two PCs are to each other."""
    sentence = _("{one}’s tie to {other}: {what}. They share {shared}.")
    one, other = who(view, tie.id), who(view, tie.other)
    return _(sentence, one=one, other=other, what=quoted(tie.relationship), shared=quoted(tie.shared))


def gifts_line(view: Campaign, build: Build) -> Inline:
    """Return a build's Outlook, Role and Specialty."""
    words = described(rulebook_of(view), build)
    return joined([*words["outlook"], *words["role"], *words["specialty"]], " · ")
