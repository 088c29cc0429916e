"""The Haunted Everyday's topics in `/rules`, made from the rulebook that it is played with."""

from collections.abc import Iterator

from bot.cards.haunted.events import BAND_NAMES
from bot.cards.haunted.own_rules import entry_lines
from bot.cards.haunted.sheets import role_text
from bot.cards.kit.text import STAND_IN, heading, plain, small
from rules.campaign import Campaign
from rules.haunted.effect import UsesList
from rules.haunted.homebrew.records import KINDS, own_in_play
from rules.haunted.lists import list_in_use
from rules.haunted.roll import BANDS
from rules.haunted.rulebook import DISTANCES, HauntedRulebook, Move
from rules.haunted.sheet import HauntedSettings, rulebook_of
from rules.spelling import fold


def topics(view: Campaign) -> Iterator[tuple[str, list[str]]]:
    """Yield each topic's name and lines."""
    yield from _of_the_game(view, rulebook_of(Campaign.of(view.game)))
    rulebook = rulebook_of(view)
    for entry in own_in_play(rulebook):
        yield f"{entry.name} (homebrew {KINDS[entry.section]})", list(entry_lines(view, rulebook, entry))


def _of_the_game(view: Campaign, rulebook: HauntedRulebook) -> Iterator[tuple[str, list[str]]]:
    for move in rulebook.moves.values():
        if view.one(HauntedSettings).weird_sex or not move.adult:
            yield move.name, list(_move(view, rulebook, move))
    yield "Outlooks", [f"**{each.name}.** {each.text}" for each in rulebook.outlooks.values()]
    yield "Roles", [f"**{r.name[0].upper()}{r.name[1:]}.** {role_text(rulebook, r)}" for r in rulebook.roles.values()]
    yield "Specialties", [f"**{each.name}.** {each.text}" for each in rulebook.specialties.values()]
    yield from ((each.name, [each.text, small("An Outlook.")]) for each in rulebook.outlooks.values())
    yield from (
        (r.name[0].upper() + r.name[1:], [role_text(rulebook, r), small("A Role.")]) for r in rulebook.roles.values()
    )
    moves = {fold(move.name) for move in rulebook.moves.values()}
    for each in rulebook.specialties.values():
        if fold(each.name) not in moves:  # Otherwise the move's topic says it.
            yield each.name, [each.text, small("A Specialty.")]
    yield list_in_use(view, DISTANCES).name, list(_list(view, DISTANCES))


def _move(view: Campaign, rulebook: HauntedRulebook, move: Move) -> Iterator[str]:
    roll = f" Roll +{move.stat.title()}." if move.stat else ""
    yield f"*{move.trigger}*{roll}"
    if move.say:
        yield f"Say first: {move.say.lower()}."
    yield from map(small, _who_has(rulebook, move))
    results = [move.result(band) for band in reversed(BANDS)] if move.rolled else [move.always]
    if move.rolled:
        for band, result in zip(reversed(BANDS), results, strict=True):
            yield f"\n**{BAND_NAMES[band]}.** {result.text or 'The GM makes a move.'}"
    else:
        yield f"\n{move.always.text}"
    effects = (effect for result in results for effect in result.effects)
    for list_id in dict.fromkeys(effect.list for effect in effects if isinstance(effect, UsesList)):
        yield heading(list_in_use(view, list_id).name)
        yield from _list(view, list_id)


def _who_has(rulebook: HauntedRulebook, move: Move) -> Iterator[str]:
    for role in rulebook.roles.values():
        if move.id in role.moves:
            yield f"Only {role.name} has this move."
        if move.id == role.loses and not move.adult:
            yield f"Everyone but {role.name} has this move."
    for specialty in rulebook.specialties.values():
        if move.id in specialty.moves:
            yield f"It comes with a Specialty: {specialty.name}. {specialty.text}"


def _list(view: Campaign, list_id: str) -> Iterator[str]:
    source = list_in_use(view, list_id)
    yield from (f"- {plain(item)}" for item in source.items)
    if source.stand_in:
        yield small(STAND_IN)
