import copy
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.cards.action import action_card
from bot.cards.history import log_card
from bot.cards.kit.routes import route_in
from bot.cards.kit.writers import MARKDOWN
from bot.cards.telling.recap import recap_card
from bot.cards.telling.story import chapter_of
from bot.exports import write_export
from rules.campaign import Counters
from rules.common.invariants import check
from rules.haunted.children import Child
from rules.refusal import Refusal
from rules.secrets import for_players
from tests.depth import DEPTH
from tests.exports.campaigns import GAMES, document, first, imported, play_on, played, write_chronicle
from tests.random_play import GM


def refusal(data):
    with pytest.raises(Refusal) as refused:
        imported(data)
    return str(refused.value)


def with_event(data, event):
    data["log"][-1]["events"].append(event)
    return data


def with_record(data, record):
    data["records"].append(record)
    return data


def newcomers(game="haunted"):
    return document(game, 0, 0)


def test_the_importer_becomes_the_only_gm_and_the_pcs_keep_their_players():
    campaign, log = imported(newcomers(), importer="999", name="  Second  Dust ")
    assert (campaign.cover.gms, campaign.cover.name) == (("999",), "Second Dust")
    assert campaign.records["person"] == played("haunted", 0, 0)[0].records["person"]
    assert (log[-1].user, log[-1].seq) == ("999", campaign.one(Counters).seq)


def test_an_archived_campaign_arrives_archived():
    data = newcomers()
    first(data, "Cover")["archived"] = True
    assert imported(data, importer="999")[0].cover.archived


@pytest.mark.parametrize(
    "edit",
    [
        lambda data, pc: first(data, "Sheet")["build"].update(looks=["girl"]),
        lambda data, pc: first(data, "Built")["build"].update(looks=["boy"]),
        lambda data, pc: with_event(data, {"type": "MarkedAsChild", "person": pc}),
        lambda data, pc: with_event(data, {"type": "Rebuilt", "pc": pc, "old": {"looks": ["girl"]}, "new": {}}),
    ],
    ids=["the sheet", "the build on joining", "a mark in the log", "an earlier look"],
)
def test_a_child_whose_mark_was_edited_out_is_marked_again(edit):
    data = newcomers()
    pc = first(data, "Sheet")["id"]
    assert not imported(data)[0].all(Child)
    edit(data, pc)
    assert imported(data)[0].all(Child) == [Child(id=pc)]


def fork_to(move):
    inner = {"do": "fork", "title": "Then", "ways": [{"label": "On", "move": move}]}
    effect = {"do": "fork", "title": "First", "ways": [{"label": "No"}, {"label": "Yes", "effects": [inner]}]}
    return {"type": "Asked", "id": 1, "pc": 2, "card": 1, "call": {"pc": 2, "move": "dream"}, "effect": effect}


BROKEN = {
    "no cover": (lambda d: d["records"].remove(first(d, "Cover")), "no name or GMs"),
    "a PC with no sheet": (lambda d: d["records"].remove(first(d, "Sheet")), "sheets do not match"),
    "twins": (lambda d: first(d, "Person").update(name="théo"), "Two people are called"),
    "a name that is a mention": (lambda d: first(d, "Person").update(name="<@1>"), "not a name"),
    "a blank name": (lambda d: first(d, "Person").update(name=" "), "blank name"),
    "an id counter behind": (lambda d: first(d, "Counters").update(id=5), "id not yet given"),
    "a log counter behind": (lambda d: first(d, "Counters").update(seq=2), "#3 is later than the last"),
    "a card from the future": (lambda d: d["log"][0].update(card=9999), "#1 has an id not yet given"),
    "a Distance from the future": (
        lambda d: first(d, "Gap")["distances"].append({"id": 9999, "sentence": "Far"}),
        "gap has an id not yet given",
    ),
    "an entry about nothing": (lambda d: d["log"][0].update(events=[]), "Log entry 1 of that file is wrong at events"),
    "an entry before time": (lambda d: d["log"][0].update(at="0001-01-01T00:00:00+14:00"), "wrong at at"),
    "a draft": (lambda d: with_record(d, {"type": "Draft", "id": 1, "user": "1", "name": "A"}), "never part of"),
    "an event that cannot be told": (
        lambda d: with_event(d, {"type": "MoveMade", "call": {"pc": 2, "move": "fly"}}),
        "in log entry #4. There is no 'fly' in this game",
    ),
    "a prompt that leads nowhere": (lambda d: with_record(d, fork_to("fly")), "in a prompt. There is no 'fly'"),
    "a user who is a role": (lambda d: first(d, "Person").update(player="&5"), "wrong at player"),
}


@pytest.mark.parametrize(("edit", "cause"), BROKEN.values(), ids=BROKEN)
def test_a_file_that_breaks_the_rules_is_refused_by_its_cause(edit, cause):
    data = newcomers()
    edit(data)
    assert cause in refusal(data)


def test_a_prompt_with_an_effect_of_its_own_is_kept_if_it_can_be_finished():
    assert imported(with_record(newcomers(), fork_to("dream")))[0].records["prompt"][(1,)].effect.title == "First"


def places_in(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, dict | list):
            yield from places_in(value)


PING = "<@777>"
ODD = (None, True, 0, 1, 2, 7, -1, 10**12, "", " ", "0", "x", PING, "gone", "dream", "smart", [], [0], [""], {})


@settings(max_examples=50 * DEPTH)
@given(st.sampled_from(GAMES), st.integers(0, 2), st.randoms(use_true_random=True))
def test_an_edited_file_is_refused_or_can_be_shown_and_played_on(game, seed, rng):
    data = document(game, seed, 40)
    for _ in range(rng.randint(1, 2)):
        places = list(places_in(data[rng.choice(("records", "log"))]))
        holder, key = rng.choice(places)
        alike = [other[its] for other, its in places if type(other[its]) is type(holder[key])]
        if rng.random() < 0.15:
            del holder[key]
        else:
            holder[key] = copy.deepcopy(rng.choice(ODD if rng.random() < 0.4 else alike))
    try:
        campaign, log = imported(data)
    except Refusal:
        return
    cards = [log_card(campaign, [entry], lambda *_: route_in(1), 0, 0) for entry in log]
    cards += [recap_card(for_players(campaign), 1, 1, chapter_of(for_players(campaign), 1, log))]
    for _, outcome in play_on(campaign, random.Random(seed), 15):
        campaign, log = outcome.campaign, log + outcome.entries
        told = {entry.card for entry in outcome.entries}
        cards += [action_card(campaign, 1, card, [each for each in log if each.card == card]) for card in told]
    check(campaign)
    assert len({entry.seq for entry in log}) == len(log)
    assert not [card for card in cards if PING in MARKDOWN.lines(card.lines)]
    assert write_chronicle(campaign, log)
    assert imported(write_export(campaign, log))[0].cover.gms == (GM,)
