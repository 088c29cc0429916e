"""Trying out an imported campaign before it is saved: all that could be shown of it, and all that it is waiting for.

The rules' checks cover what play could get wrong. A file can be wrong in any way at all, and the surest test of
whether a card can be drawn is to draw it.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import partial

from bot.cards.action import action_card
from bot.cards.campaigns import boundaries_card, info_card, settings_card
from bot.cards.events import tell_entry
from bot.cards.games import presenter_of
from bot.cards.sheets import distance_card, odds_card, sheet_card
from bot.cards.telling.chapters import Chapters
from bot.cards.telling.recap import recap_lines
from bot.cards.waiting import pending_card
from bot.maps.reading.journey import journey_along, maps_by_session
from bot.maps.reading.reader import ranked_npcs
from rules.campaign import Campaign
from rules.common.corrections import corrections
from rules.common.prompts import Prompt
from rules.common.rolls import OpenRoll
from rules.log import Entry
from rules.messages import Message, _
from rules.people import Person
from rules.questions import Blank, Filled, Question
from rules.refusal import Refusal, require
from rules.secrets import for_players
from rules.table import SCHEDULER, Actor, Rule, Table, play

MAX_SECONDS = 420
"""Of this thread's own work. That is about half of an import, and Discord waits 15 minutes for the answer."""

_WAYS_TRIED = 5
_MOST_ON_A_CARD = 10_000

Trial = tuple[Message, Callable[[], object]]


@contextmanager
def trying(what: Message) -> Iterator[None]:
    """Blame the file for whatever goes wrong."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(_("That campaign breaks the rules, in {what}. {why}", what=what, why=refusal.message)) from None
    except Exception as error:
        cause = (
            _("There is no {key} in this game.", key=str(error)[:60])
            if isinstance(error, KeyError)
            else _("Its values do not fit.")
        )
        raise Refusal(_("That campaign breaks the rules, in {what}. {why}", what=what, why=cause)) from None


def try_out(campaign: Campaign, log: Sequence[Entry], now: datetime) -> None:
    """Refuse a campaign that something could not be drawn or finished in, naming where."""
    until = time.thread_time() + MAX_SECONDS
    playable = Campaign.of(campaign.game, *campaign, campaign.cover.but(archived=False))
    for trials in (_of_the_log(campaign, log), _of_the_state(campaign, log), _of_the_unfinished(playable, now)):
        for what, trial in trials:
            require(time.thread_time() < until, _("That file is too large: checking it takes too long."))
            with trying(what):
                trial()


def _of_the_log(campaign: Campaign, log: Sequence[Entry]) -> Iterator[Trial]:
    # Nothing leads to an earlier card but an open roll or a prompt: the buttons of the others stayed behind.
    cards: dict[int, list[int]] = {roll.id: [] for roll in campaign.all(OpenRoll)}
    cards |= {prompt.card: [] for prompt in campaign.all(Prompt)}
    for nth, entry in enumerate(log):
        cards.get(entry.card, []).append(nth)
        yield _("log entry #{seq}", seq=entry.seq), partial(list, tell_entry(campaign, entry))
    with trying(_("the story that its log tells")):
        chapters = Chapters(campaign, log, adult=True)
    for number in chapters.numbers:
        yield _("session {number}", number=number), partial(_recap, campaign, chapters, number)
    for card, places in cards.items():
        yield _("an open roll or a prompt"), partial(_draw_card, for_players(campaign), card, log, places)


def _recap(campaign: Campaign, chapters: Chapters, session: int) -> None:
    for part in chapters.parts(session):
        list(recap_lines(campaign, part))


def _draw_card(public: Campaign, card: int, log: Sequence[Entry], places: Sequence[int]) -> None:
    require(len(places) <= _MOST_ON_A_CARD, _("Its card has over {most} entries.", most=_MOST_ON_A_CARD))
    action_card(public, 0, card, [log[nth] for nth in places])


def _draw_maps(public: Campaign, log: Sequence[Entry]) -> None:
    reader = presenter_of(public).reader
    trail = reader.trail(public, log)
    reader.maps(public, ranked_npcs(reader, public, trail.involved), {})
    journey_along(reader, trail)
    maps_by_session(reader, trail, 1)


def _of_the_state(campaign: Campaign, log: Sequence[Entry]) -> Iterator[Trial]:
    gm, public = Actor(campaign.cover.gms[0], age_restricted=True), for_players(campaign)
    yield _("its details"), partial(info_card, campaign, ())
    yield _("its settings"), partial(settings_card, campaign, gm)
    yield _("its lines and veils"), partial(boundaries_card, campaign, 0)
    yield _("its distances"), partial(distance_card, campaign, 0, None, None)
    yield _("its notes and places"), partial(corrections, campaign, 0)
    yield _("what it is waiting for"), partial(pending_card, public, 0, None)
    yield _("its maps"), partial(_draw_maps, public, log)
    for person in campaign.all(Person):
        yield _("{name}’s sheet", name=person.name), partial(sheet_card, campaign, 0, gm, person)
        yield _("{name}’s sheet", name=person.name), partial(corrections, campaign, person.id)
        if not person.npc:
            yield _("{name}’s sheet", name=person.name), partial(odds_card, campaign, person)


def _of_the_unfinished(campaign: Campaign, now: datetime) -> Iterator[Trial]:
    for roll in campaign.all(OpenRoll):
        yield _("an open roll"), partial(_follow, campaign, roll.accept, now)
    # A long campaign may have thousands of Distances to write, and one is like the next.
    unlike = {(type(each), repr(each.but(id=0, card=0))): each for each in campaign.all(Prompt)}
    for prompt in unlike.values():
        yield _("a prompt"), partial(_answer_every_way, campaign, prompt, now)


def _answer_every_way(campaign: Campaign, prompt: Prompt, now: datetime) -> None:
    if not prompt.ready(campaign):
        return
    question = prompt.question(campaign)
    labels = [option.label for part in question.parts if not isinstance(part, Blank) for option in part.options]
    require(all(str(label).strip() for label in (question.title, *labels)), _("It has a blank title or option."))

    def resolve(filled: Filled, table: Table) -> None:
        table.drop(prompt)
        prompt.resolve(table, question.read(filled, table))

    # A prompt that carries its own effect can lead anywhere, so each way is followed, down to the innermost.
    effect = _effect_of(prompt)
    for way in range(min(len(labels), _WAYS_TRIED) if effect and labels else 1):
        after, asked = _follow(campaign, partial(resolve, _answers(question, way)), now)
        for onward in asked:
            if (inner := _effect_of(onward)) and inner != effect and inner in effect:
                _answer_every_way(after, onward, now)


def _effect_of(prompt: Prompt) -> str:
    return repr(effect) if (effect := getattr(prompt, "effect", None)) else ""


def _answers(question: Question, way: int) -> Filled:
    return {
        part.key: ["…"] if isinstance(part, Blank) else [each.value for each in part.options[way:][: part.least]]
        for part in question.parts
    }


def _follow(campaign: Campaign, rule: Rule, now: datetime) -> tuple[Campaign, list[Prompt]]:
    """Play a rule and tell what it did. Return the state after it, and the prompts that it made."""
    try:
        outcome = play(campaign, SCHEDULER, rule, now=now, die=lambda: 1)
    except Refusal:  # Being told no is part of play.
        return campaign, []
    for entry in outcome.entries:
        list(tell_entry(outcome.campaign, entry))
    asked = [each for each in outcome.changes.values() if isinstance(each, Prompt)]
    for prompt in asked:
        prompt.question(outcome.campaign)
    return outcome.campaign, asked
