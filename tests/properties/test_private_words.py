"""Whatever is typed in a private thread stays there, in whichever stored type it ends up."""

import random
from contextlib import suppress
from dataclasses import replace
from itertools import count

import pytest

from bot.cards.action import action_card
from bot.cards.prompts import desk_card
from bot.cards.sheets import distance_card, sheet_card
from bot.exports import write_export
from bot.exports.book.contents import Book
from bot.exports.book.page import html_volumes
from data import games
from rules.common.corrections import upkeep_of
from rules.common.npcs import add_npc, reveal_npc
from rules.common.prompts import waiting
from rules.common.rolls import OpenRoll
from rules.common.searching import Search
from rules.haunted import wizard
from rules.haunted.declaring import declare_move, roll_stat
from rules.haunted.sheet_events import grant, wound
from rules.people import Person, living_npcs, living_pcs
from rules.refusal import Refusal
from rules.secrets import PlayersView, for_players
from rules.table import Actor
from rules.values import marked_fields
from rules.wastes.travellers import join
from rules.words import TEXT, Literally, texts_in
from tests import random_play
from tests.depth import DEPTH
from tests.exports.campaigns import GAMES, write_chronicle
from tests.properties.evening import Evening
from tests.properties.test_forgetting import markers
from tests.random_play import GM
from tests.store.every_record import ending, in_both, in_the_everyday, in_the_wastes

FOR_THE_WHOLE_TABLE = {"Homebrew", "HomebrewSaved", "HomebrewDraft", "WaitingPack", "TableList", "ListChanged"}
NEVER_PRIVATE = {
    *(
        "Cover",
        "Founded",
        "Joined",
        "NpcAdded",
        "Clock",
        "ClockStarted",
        "PropRenamed",
        "HometownMoved",
        "HometownRemoved",
    ),
    *("HauntedSettings", "WastesSettings", "SettingChanged", "TimeJumped", "Schedule", "ScheduleSet", "Safety"),
    *("Consent", "OwnSpark", "Closing", "ClosingWritten", "EndingCalled", "Travelled"),
    *FOR_THE_WHOLE_TABLE,
}
"""Their texts are names, or are written for the whole table. A request for consent takes no words."""
NOT_PLAYED = {"wastes": {"OpenQuestion", "Answered", "BonusAnswer"}, "haunted": set()}


def whispered(game, seed, monkeypatch):
    """Play almost wholly in a private thread. Return the evening, and the markers that nothing said were public."""
    rng, numbers, public, real = random.Random(seed), count(), set(), random_play.filled

    def filled(rng, question):
        answers = real(rng, question)
        told = [part.key for part in question.parts if question.public or getattr(part, "public", False)]
        public.update(markers([value for key, value in answers.items() if key.partition("+")[0] in told]))
        return answers

    monkeypatch.setattr(random_play, "words", lambda rng, most=300: f"zq-{next(numbers)}-z")
    monkeypatch.setattr(random_play, "filled", filled)
    evening, private = Evening(game, rng), set()
    scripted = {"wastes": in_the_wastes, "haunted": in_the_everyday}[game](
        *(pc.id for pc in living_pcs(evening.campaign))
    )
    script = iter({0: [*scripted, *in_both()], 1: [*seldom_played(game), *ending(2)]}.get(seed, []))
    for _ in range(30 if seed == 1 else 500):
        user, rule = next(script, (None, None))
        who, rule = (random_play.actor(user), rule) if user else random_play.some_action(rng, evening.campaign)
        in_private = bool(user) or rng.random() < 0.9
        with suppress(Refusal):
            outcome = evening.do(replace(who, channel="2" if in_private else "1", in_private=in_private), rule)
            values = stored_in(outcome)
            public |= markers([each for each in values if type(each).__name__ in FOR_THE_WHOLE_TABLE])
            public |= markers([words for each in values for words in texts_in(each) if type(words) is Literally])
            (private if in_private else public).update(markers(values, outcome.entries) - private)
    return evening, private - public


def seldom_played(game):
    yield GM, lambda table: add_npc(table, "Rook", hidden=True, about="zq-9001-z")
    yield GM, lambda table: reveal_npc(table, living_npcs(table)[0].id)
    if game == "wastes":
        yield (
            "205",
            lambda table: join(table, {"name": ["Wen"], "stat": ["social"], "home": ["Ulm"], "about": ["zq-9000-z"]}),
        )
        return
    yield GM, lambda table: wound(table, 6, "help", table.stamp("zq-9002-z"))
    yield GM, lambda table: grant(table, 6, "gm", table.stamp("zq-9003-z"))
    yield GM, lambda table: roll_stat(table, 2, "smart", 0, (1, 1))
    yield GM, lambda table: declare_move(table, 6, "Help", dice=(4, 4))
    yield GM, lambda table: table.all(OpenRoll)[0].accept(table)
    yield "205", lambda table: wizard.begin_draft(table, "Wen")
    steps = {
        "best": "true",
        "good": "weird",
        "fair": "smart",
        "outlook": "guarded",
        "role": "guide",
        "specialty": "craft",
    }
    for step, filled in [
        *((key, {key: [value]}) for key, value in steps.items()),
        ("details", {"craft": ["zq-9000-z"]}),
        ("looks", {}),
    ]:
        yield (
            "205",
            lambda table, step=step, filled=filled: wizard.answer_step(
                table, table.all(wizard.Draft)[0].id, step, filled
            ),
        )
    yield "205", lambda table: wizard.finish_draft(table, table.all(wizard.Draft)[0].id)


def stored_in(outcome):
    return [*filter(None, outcome.changes.values()), *(event for entry in outcome.entries for event in entry.events)]


def all_that_an_outsider_sees(campaign, log):
    view, cards = for_players(campaign), {entry.card for entry in log}
    yield [action_card(view, 1, card, [each for each in log if each.card == card]) for card in cards]
    yield write_export(view, log), write_chronicle(view, log), next(html_volumes(Book(view, log), {})).decode()
    yield [Search.of(view, "zq").found_in(entry) for entry in log], list(Search.of(view, "zq").unlogged())
    yield [prompt.form(view) for prompt in waiting(view)], distance_card(view, 1, None, None)
    for person in view.all(Person):
        # As the player of that PC would, had they never been in the thread.
        theirs, actor = PlayersView(campaign, "999"), Actor(person.player, age_restricted=True)
        yield [sheet_card(theirs, 1, actor, person, page) for page in range(8)], desk_card(theirs, 1, actor)
        yield [edit.question for edit in upkeep_of(theirs, person)]


@pytest.mark.filterwarnings("ignore:Default value .* is not JSON serializable")
@pytest.mark.parametrize("game", GAMES)
def test_every_stored_type_that_holds_words_keeps_private_ones_private(game, monkeypatch):
    with_words = {name for name, kind in games()[game].stored_types.items() if holds_words(kind)}
    held_private, wanted = set(), with_words - NEVER_PRIVATE - NOT_PLAYED[game]
    for seed in range(20):
        if seed >= 2 * DEPTH and wanted <= held_private:
            break
        evening, private = whispered(game, seed, monkeypatch)
        monkeypatch.undo()
        assert private
        assert not private & markers(list(all_that_an_outsider_sees(evening.campaign, evening.log)))
        values = (each for outcome in evening.outcomes for each in stored_in(outcome))
        held_private |= {type(each).__name__ for each in values if any(w.stamp.thread for w in texts_in(each))}
    assert wanted == held_private, "a new type must be played here, or be listed as never private"


def holds_words(kind):
    """Whether a type has a text field of its own, or inside a value."""
    schema = kind.model_json_schema(mode="validation")
    return bool(marked_fields(kind, TEXT)) and "maxLength" in str(schema)
