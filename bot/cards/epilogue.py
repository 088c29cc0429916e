"""The epilogue: where everyone started and ended, what they look back on, and the last words."""

from collections.abc import Iterator, Sequence

from bot.cards.captions import PictureCard
from bot.cards.games import game_card, presenter_of
from bot.cards.kit.card import Button, Card, Style, in_rows
from bot.cards.kit.paging import length, pages
from bot.cards.kit.parts import Bullet, Change, Inline, Part, Small, bold, labelled, quoted, section
from bot.cards.kit.prose import beginning, excerpt
from bot.cards.kit.routes import Route, route_in
from bot.cards.kit.text import name_of, who
from bot.cards.kit.writers import bare
from bot.maps.reading.reader import shifts_in
from rules.campaign import Campaign
from rules.common.distances import DistanceKey
from rules.common.epilogue import Closing, CostlyRoll, EndingCalled, LastLine, Shift, WriteLastLine
from rules.common.pictures import subject_of
from rules.common.sessions import Ending
from rules.game import Recollection
from rules.messages import Message, _, joined, plural
from rules.secrets import knows_of
from rules.words import MAX_PROSE, MAX_TEXT, is_erased

TITLE = _("Epilogue")
_ROOM = 3900
_RECALLED = 8


def epilogue_card(view: Campaign, here: Route, ending: EndingCalled) -> Card:
    """Draw the epilogue. If it is too long for one message, the last lines keep their room and a button has it all."""
    ending = _as_it_stands(view, ending)
    lines = _lines(view, ending, list(shift_lines(view, ending.shifts)), MAX_TEXT)
    buttons = [
        Button(_("{pc}’s last line", pc=name_of(view, prompt.pc)), here.to("answer", prompt.id), Style.primary)
        for prompt in view.all(WriteLastLine)
    ]
    buttons += [Button(_("Closing words"), here.to("closing")), _book_button(here)]
    closing = view.one(Closing).text
    if length(lines) > _ROOM or len(ending.recalled) > _RECALLED or not beginning(closing, MAX_TEXT * 3)[1]:
        lines = _shortened(view, ending) if length(lines) > _ROOM else lines
        buttons.append(Button(_("Read it all"), here.to("epilogue", here.card, 0)))
    colour, rows = presenter_of(view).colour, in_rows(buttons)
    return PictureCard(TITLE, lines, rows, colour, view.cover.name, kept_pictures=ending.pictures)


def whole_epilogue_card(view: Campaign, campaign_id: int, ending: EndingCalled) -> Card:
    """Draw all of the epilogue in private, to be read in pages."""
    ending = _as_it_stands(view, ending)
    lines = _lines(view, ending, list(shift_lines(view, ending.shifts)), MAX_TEXT, whole=True)
    return game_card(view, TITLE, lines, [[_book_button(route_in(campaign_id))]], private=True)


def epilogue_buttons(view: Campaign, campaign_id: int) -> list[Button]:
    """Return the button that shows the epilogue again, if the campaign has ended."""
    return [Button(TITLE, route_in(campaign_id).to("epilogue", 0, 0))] if view.one(Ending).called else []


def _book_button(here: Route) -> Button:
    return Button(_("The book"), route_in(here.campaign).to("book"), Style.success)


def _as_it_stands(view: Campaign, ending: EndingCalled) -> EndingCalled:
    """Return the ending with any correction made since, and then without its pictures, which would be wrong."""
    then = {DistanceKey(each.site, each.one, each.other): each for each in ending.shifts}
    now = shifts_in(presenter_of(view).reader, view, then)
    corrected = any(
        bare(each.new) != bare(then.get(DistanceKey(each.site, each.one, each.other), each).new) for each in now
    )
    return ending.but(shifts=now, pictures=() if corrected else ending.pictures)


def _shortened(view: Campaign, ending: EndingCalled) -> list[Part]:
    for most in (MAX_TEXT, 200, 120, 60, 20):
        if (room := _ROOM - length(_lines(view, ending, [], most))) >= 600:
            break
    everything = list(shift_lines(view, sorted(ending.shifts, key=lambda each: each.old == each.new)))
    shown = pages(everything, max(room - 100, 300))[0]
    return _lines(view, ending, _with_the_rest_counted(shown, len(everything)), most)


def _with_the_rest_counted(shown: list[Part], total: int) -> list[Part]:
    left_out = total - len(shown)
    return [*shown, Small(_("… and {n} more.", n=left_out))] if left_out else shown


def _lines(
    view: Campaign, ending: EndingCalled, shifts: Sequence[Part], most: int, *, whole: bool = False
) -> list[Part]:
    ends = plural(
        ending.rolls,
        "**{name}** ends here, after {n} roll.",
        "**{name}** ends here, after {n} rolls.",
        name=view.cover.name,
    )
    lines: list[Part] = [ends]
    lines += section(_("Where we started, and where we ended"), shifts)
    recalled = ending.recalled if whole else ending.recalled[-_RECALLED:] if most == MAX_TEXT else ()
    for title, parts in looking_back(view, ending.costliest, recalled):
        lines += section(title, parts)
    last: list[Part] = [
        labelled(who(view, each.id), quoted(excerpt(each.line, most=most))) for each in view.all(LastLine)
    ]
    if unwritten := view.all(WriteLastLine):
        last.append(
            Small(_("Still to write: {pcs}.", pcs=joined((name_of(view, each.pc) for each in unwritten), ", ")))
        )
    closing = view.one(Closing).text
    closing_lines = beginning(closing, MAX_PROSE * 2 if whole else most * 3)[0] if closing else []
    return lines + section(_("Last lines"), last) + section(_("Closing words"), closing_lines)


def looking_back(
    view: Campaign, roll: CostlyRoll | None, recalled: Sequence[Recollection]
) -> Iterator[tuple[Message, list[Part]]]:
    """Yield the title and lines of each thing that an ending may remember."""
    price: list[Part] = [Bullet(line) for line in shift_lines(view, roll.price if roll else ())]
    head = presenter_of(view).costliest_roll(view, roll)
    yield _("The costliest roll"), [head, *_with_the_rest_counted(price[:4], len(price))] if head else []
    yield _("Left apart from the party"), presenter_of(view).left_apart(view)
    known = [each for each in recalled if knows_of(view, each) and not is_erased(each.words)]
    struck = [each for each in known if each.what == "struck"]
    yield _("What was struck out"), [presenter_of(view).recollection(view, each) for each in struck]
    yield _("Deep Work"), [presenter_of(view).recollection(view, each) for each in known if each not in struck]


def shift_lines(view: Campaign, shifts: Sequence[Shift]) -> Iterator[Inline]:
    """Yield each distance, from what it was to what it became."""
    for each in shifts:
        still = _("still {figure}", figure=each.new)
        yield labelled(whose(view, each), still if bare(each.old) == bare(each.new) else Change(each.old, each.new))


def whose(view: Campaign, shift: Shift) -> Inline:
    """Return what a distance is of."""
    if not shift.site:
        return _(presenter_of(view).pair, one=who(view, shift.one), other=who(view, shift.other))
    return bold(site.name) if (site := subject_of(view, shift.site)) else _("A Hometown now off the map")
