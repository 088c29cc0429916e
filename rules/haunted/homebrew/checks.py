"""What homebrew may be. The editor, a pack and an imported campaign are all held to this."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.campaign import Campaign
from rules.haunted.effects.kinds import Effect, Fork, GainDistance, OwnQuestion, Pick, RemoveDistance
from rules.haunted.homebrew.records import KINDS, Homebrew, Shelf, own_in_play
from rules.haunted.rulebook import AnyEntry, Detail, HauntedRulebook, Move, OptionList, Role, Specialty, links
from rules.haunted.sheet import rulebook_of
from rules.messages import Message, Run, _
from rules.questions import MAX_OPTIONS
from rules.refusal import Refusal, require

MAX_ENTRIES = 100
MAX_WORDINGS = 2000
MAX_EFFECTS = 6
"""Of one result, counting those inside others."""
MAX_LIST_TEXT = 4000
MAX_INPUTS = 5
TARGETS = ("none", "anyone", "pc")
RESERVED_EFFECTS = ("die", "prove")
"""These are written for one of the game's moves each, and make no sense in another."""


class Problem(NamedTuple):
    """What is wrong with an entry, and in which of its keys."""

    key: str
    message: Message | Run


def problems(rulebook: HauntedRulebook, entry: AnyEntry) -> Iterator[Problem]:
    """Yield what keeps an entry from being played with a rulebook. No later change to other homebrew adds to these."""
    for section, key in links(entry):
        if key not in getattr(rulebook, section):
            yield Problem("", _("It names “{key}”, which is not among the {section}.", key=key[:40], section=section))
            return
        if section in ("moves", "lists") and key in rulebook.moves and rulebook.moves[key].adult:
            yield Problem("", _("Homebrew cannot give, take, add to or lead to the move that is for adults."))
            return
    if isinstance(entry, OptionList):
        yield from _of_items("items", entry.items)
    elif isinstance(entry, Move):
        yield from _of_move(rulebook, entry)
    elif not entry.text:
        yield Problem("text", _("It needs a description."))
    elif isinstance(entry, Role):
        if entry.loses and entry.loses not in {move.id for move in losable(rulebook)}:
            yield Problem("loses", _("A Role can lose only a basic move of the game’s that is made with /move."))
    elif isinstance(entry, Specialty):
        yield from _of_details(entry.details)
        if entry.adds and not entry.builds_on:
            yield Problem("adds", _("It needs builds_on, to say which move it adds to."))
        yield from (Problem("adds", each) for each in _of_effects(rulebook, entry.adds, aimed=True))


def losable(rulebook: HauntedRulebook) -> list[Move]:
    """Return the moves that a homebrew Role may take away."""
    return [
        move for move in rulebook.moves.values() if move.basic and not (move.version or move.played_as or move.adult)
    ]


def can_follow(move: Move, *, aimed: bool) -> bool:
    """Whether one tap can start a move, given only the target of the move before it."""
    return not move.played_as and not move.must_say and move.target in (TARGETS if aimed else ("none",))


def all_effects(effects: Sequence[Effect]) -> Iterator[Effect]:
    """Yield effects, and all those inside them."""
    for effect in effects:
        yield effect
        if isinstance(effect, Fork):
            yield from all_effects([each for way in effect.ways for each in way.effects])
        elif isinstance(effect, GainDistance) and effect.alone:
            yield from all_effects([effect.alone])


def _of_move(rulebook: HauntedRulebook, move: Move) -> Iterator[Problem]:
    if move.played_as:
        yield Problem("played_as", _("That is only for the game’s own moves."))
    if move.target not in TARGETS:
        yield Problem("target", _("A homebrew move is aimed at “none”, “anyone” or “pc”."))
    if not move.trigger:
        yield Problem("trigger", _("It needs a trigger."))
    if move.must_say and not move.say:
        yield Problem("say", _("With must_say, it needs to tell the player what to say."))
    for key in ("always", "strong", "weak", "miss"):
        result = getattr(move, key)
        if key not in move.results and (result.text or result.effects):
            rolled, unrolled = (
                _("A move with a stat has strong, weak and miss."),
                _("A move with no stat has only always."),
            )
            yield Problem(key, rolled if move.rolled else unrolled)
    for key, result in move.results.items():
        if not (result.text or result.effects or result.gm_moves):
            yield Problem(key, _("Each of its results needs some text, or an effect."))
        aimed = move.target != "none"
        yield from (Problem(f"{key}.effects", each) for each in _of_effects(rulebook, result.effects, aimed=aimed))


def _of_effects(rulebook: HauntedRulebook, effects: Sequence[Effect], *, aimed: bool) -> Iterator[Message]:
    everything = list(all_effects(effects))
    if len(everything) > MAX_EFFECTS:
        yield _("One result can have {most} effects, counting those inside others.", most=MAX_EFFECTS)
    for effect in everything:
        if effect.do in RESERVED_EFFECTS:
            yield _("“{do}” is only for the game’s own moves.", do=effect.do)
        if effect.needs_target and not aimed:
            if isinstance(effect, RemoveDistance):
                yield _("Removing a Distance needs a target. Aim the move at someone, or remove that effect.")
            else:
                yield _("One of its effects needs a target. Aim the move at someone, or remove that effect.")
        if isinstance(effect, Pick):
            source = rulebook.lists[effect.list]
            if effect.count > (most := len(source.items) if source.version else source.least):
                yield _("It picks {count} from a list that is good for {most}.", count=effect.count, most=most)
        if isinstance(effect, Fork | OwnQuestion) and not effect.title:
            yield _("A question needs a title.")
        if not getattr(effect, "otherwise", True) or not (isinstance(effect, Fork) or getattr(effect, "text", True)):
            yield _("“{do}” needs some text.", do=effect.do)
        for way in effect.ways if isinstance(effect, Fork) else ():
            if not (way.label or way.move) or (way.move and way.effects):
                yield _("Each way has a move, or else a label and its effects.")
            elif way.move and not (onward := rulebook.moves[way.move]).version and not can_follow(onward, aimed=aimed):
                yield cannot_follow(onward)


def cannot_follow(move: Move) -> Message:
    """Say why a move cannot come next."""
    return _(
        "It cannot go on to {name}, which needs a target, words or a roll that one tap cannot give it.", name=move.name
    )


def _of_items(key: str, items: Sequence[str]) -> Iterator[Problem]:
    if not 1 <= len(set(filter(None, items))) == len(items) <= MAX_OPTIONS:
        yield Problem(key, _("A list has from 1 to {most} items, all different and none empty.", most=MAX_OPTIONS))
    if len("\n".join(items)) > MAX_LIST_TEXT:
        yield Problem(key, _("A list holds up to {most} characters.", most=MAX_LIST_TEXT))


def _of_details(details: Sequence[Detail]) -> Iterator[Problem]:
    if sum(1 + each.own_words for each in details) > MAX_INPUTS:
        yield Problem(
            "details", _("A form holds {most} details, and one with own_words counts twice.", most=MAX_INPUTS)
        )
    if len({each.key for each in details if re.fullmatch(r"[a-z0-9-]{1,24}", each.key)}) < len(details):
        yield Problem("details", _("Each needs its own key, of up to 24 small letters, digits and hyphens."))
    for each in details:
        yield from _of_items("details", each.options) if each.options else ()
        if not each.label:
            yield Problem("details", _("Each needs a label."))
        if not 1 <= each.count <= (most := min(len(each.options), MAX_INPUTS) or 1):
            yield Problem(
                "details", _("The count of “{label}” should be from 1 to {most}.", label=each.label, most=most)
            )


def check_homebrew(campaign: Campaign) -> None:
    """Refuse homebrew in an imported campaign that the rules could not have saved."""
    records, rulebook = campaign.all(Homebrew), rulebook_of(campaign)
    require(
        len(records) <= MAX_WORDINGS and len(own_in_play(rulebook)) <= MAX_ENTRIES, _("There is too much homebrew.")
    )
    first: dict[str, AnyEntry] = {}
    for record in records:
        entry = record.entry
        earlier = first.setdefault(entry.id, entry)
        numbered = re.fullmatch(r"own-\d{1,13}", entry.id) and int(entry.id[4:]) <= record.id == entry.version
        require(numbered and entry.section == earlier.section, _("A homebrew entry is wrongly numbered."))
        if problem := next(problems(rulebook, entry), None) or fixed_part_changed(earlier, entry):
            raise Refusal(
                _(
                    "The homebrew {kind} {name} is wrong. {message}",
                    kind=KINDS[entry.section],
                    name=entry.name,
                    message=problem.message,
                )
            )
    for key, shelved in campaign.one(Shelf).entries.items():
        found = campaign.find(Homebrew, shelved.version)
        require(found and found.entry.id == key, _("The homebrew in play is not among that written."))


def fixed_part_changed(old: AnyEntry, new: AnyEntry) -> Problem | None:
    """Return the problem with a change that would leave sheets wrong, if this is one."""
    if isinstance(old, Role) and isinstance(new, Role) and old.child != new.child:
        return Problem("child", _("Whether a Role is a child’s cannot change. Write a new Role, under another name."))
    if isinstance(old, Specialty) and isinstance(new, Specialty):
        before, after = ([(each.key, each.count) for each in gift.details] for gift in (old, new))
        if before != after:
            return Problem("details", _("Sheets hold its details, so their number is fixed. Give it another name."))
    return None
