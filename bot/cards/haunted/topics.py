"""The Haunted Everyday's topics in `/rules`, made from the rulebook that it is played with."""

from collections.abc import Iterator

from bot.cards.haunted.own_rules import entry_lines, result_line, trigger_line
from bot.cards.kit.parts import Apart, Bullet, Heading, Part, Small
from bot.cards.kit.text import STAND_IN, capitalized
from bot.language import said
from rules.campaign import Campaign
from rules.haunted.builds import role_words
from rules.haunted.effects.kinds import UsesList
from rules.haunted.homebrew.records import KINDS, own_in_play
from rules.haunted.lists import list_in_use
from rules.haunted.roll import BANDS
from rules.haunted.rulebook import DISTANCES, HauntedRulebook, Move
from rules.haunted.sheet import HauntedSettings, rulebook_of
from rules.messages import Message, Wording, _
from rules.spelling import fold


def topics(view: Campaign) -> Iterator[tuple[Wording, list[Part]]]:
    """Yield each topic's name and lines."""
    yield from _of_the_game(view, rulebook_of(Campaign.of(view.game)))
    rulebook = rulebook_of(view)
    for entry in own_in_play(rulebook):
        yield (
            _("{name} (homebrew {kind})", name=entry.name, kind=KINDS[entry.section]),
            list(entry_lines(view, rulebook, entry)),
        )


def _of_the_game(view: Campaign, rulebook: HauntedRulebook) -> Iterator[tuple[Wording, list[Part]]]:
    for move in rulebook.moves.values():
        if view.one(HauntedSettings).weird_sex or not move.adult:
            yield move.name, list(_move(view, rulebook, move))
    outlooks: dict[str, Wording] = {each.name: each.text for each in rulebook.outlooks.values()}
    roles = {each.name: role_words(rulebook, each) for each in rulebook.roles.values()}
    specialties: dict[str, Wording] = {each.name: each.text for each in rulebook.specialties.values()}
    for title, texts in ((_("Outlooks"), outlooks), (_("Roles"), roles), (_("Specialties"), specialties)):
        yield title, [_("**{name}.** {text}", name=capitalized(name), text=text) for name, text in texts.items()]
    moves = {fold(said(move.name)) for move in rulebook.moves.values()}
    for kind, texts in ((_("An Outlook."), outlooks), (_("A Role."), roles), (_("A Specialty."), specialties)):
        for name in (name for name in texts if fold(said(name)) not in moves):  # Otherwise the move's topic says it.
            yield name, [texts[name], Small(kind)]
    yield list_in_use(view, DISTANCES).name, list(_list(view, DISTANCES))


def _move(view: Campaign, rulebook: HauntedRulebook, move: Move) -> Iterator[Part]:
    yield trigger_line(move)
    if move.say:
        yield _("Say first: {what}", what=move.say)
    yield from map(Small, _who_has(rulebook, move))
    results = [move.result(band) for band in reversed(BANDS)] if move.rolled else [move.always]
    if move.rolled:
        for band, result in zip(reversed(BANDS), results, strict=True):
            yield result_line(band, result.text or _("The GM makes a move."))
    else:
        yield Apart(move.always.text)
    effects = (effect for result in results for effect in result.effects)
    for list_id in dict.fromkeys(effect.list for effect in effects if isinstance(effect, UsesList)):
        yield Heading(list_in_use(view, list_id).name)
        yield from _list(view, list_id)


def _who_has(rulebook: HauntedRulebook, move: Move) -> Iterator[Message]:
    for role in rulebook.roles.values():
        if move.id in role.moves:
            yield _("Only {name} has this move.", name=role.name)
        if move.id == role.loses and not move.adult:
            yield _("Everyone but {name} has this move.", name=role.name)
    for specialty in rulebook.specialties.values():
        if move.id in specialty.moves:
            yield _("It comes with a Specialty: {name}. {text}", name=specialty.name, text=specialty.text)


def _list(view: Campaign, list_id: str) -> Iterator[Part]:
    source = list_in_use(view, list_id)
    yield from (Bullet(item) for item in source.items)
    if source.stand_in:
        yield Small(STAND_IN)
