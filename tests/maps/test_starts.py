"""Every view agrees on where each distance started and ended."""

import re
from functools import cache, partial
from itertools import combinations
from random import Random

import pytest

from bot.cards.events import tell
from bot.cards.games import presenter_of
from bot.cards.kit.writers import bare
from bot.cards.telling.recap import figure_lines
from bot.cards.telling.story import chapter_of
from bot.exports.book import plates
from bot.exports.book.contents import Book
from bot.exports.book.page import html_volumes
from bot.exports.chronicle import markdown_pieces
from bot.maps.diagrams import HauntedMap, HometownMap
from bot.maps.reading.journey import journey_of, maps_by_session
from docs import campaigns
from rules.common import characters, corrections, sessions
from rules.common.distances import DistanceChanged, DistanceKey, at_session_start, changes_in
from rules.common.epilogue import call_ending
from rules.common.prompts import answer
from rules.common.rolls import Settlement, open_roll_of
from rules.haunted.arrival import SecondDistance
from rules.haunted.effects.playing import Asked
from rules.haunted.moves import MoveMade
from rules.haunted.open_rolls import Helped, HelpRolled, Relied
from rules.haunted.roll import MoveRolled
from rules.lengths.units import UNITS
from rules.people import Person, living_pcs
from rules.props import in_play as in_play_now
from rules.refusal import Refusal
from rules.secrets import for_players
from rules.settings import change_setting, settings_of
from rules.table import play
from rules.wastes.evening import end_sooner
from rules.wastes.hometowns import set_hometown
from rules.wastes.places import Place, PlaceAdded, PlaceMoved
from rules.wastes.placing import set_place
from rules.wastes.roll import SpaceRolled
from rules.wastes.space import declare_space, pay
from rules.wastes.state import Hometown, HometownAdded, pair_key
from rules.wastes.travel import Travelled
from tests.depth import DEPTH
from tests.random_play import GM, NOW, PLAYERS, actor, founded, some_action


def late_action(rng, campaign):
    """Return any action, with more joining, retiring and editing than most tables see."""
    pcs, latest = [pc.id for pc in living_pcs(campaign)], campaign.one(sessions.Session).number
    user, rule = some_action(rng, campaign)
    if len(pcs) < 2 or (rule is not call_ending and rng.random() < 0.88):
        return user, rule
    one, other = rng.sample(pcs, 2)
    by_gm = [
        *[partial(corrections.set_distance, who=one, other=other, value=rng.randint(1, 6))] * 3,
        *[partial(sessions.start_session, after=latest, number=2)] * 2,
        partial(characters.set_status, pc=one, status="gone" if len(pcs) > 3 else "away"),
        *(partial(set_hometown, name=town.name, distance="10 miles") for town in campaign.all(Hometown)[-2:]),
        *(partial(set_hometown, name=town.name, distance="+30 miles") for town in campaign.all(Hometown)[:1]),
    ]
    if campaign.all(Hometown):
        by_gm += [
            partial(set_place, name=rng.choice(["The Organ", "Kiln"]), distance=f"{rng.randint(1, 9)} miles"),
            partial(change_setting, name="one-evening", typed=rng.choice(["on", "off"])),
            end_sooner,
        ]
    if rng.random() < 0.15:
        return actor(rng.choice(PLAYERS)), lambda table: table.game.join_ready_made(table, "")
    return actor(GM), rng.choice(by_gm)


def watched(campaign):
    """Return every distance that the players can look up."""
    view = for_players(campaign)
    reader, people = presenter_of(view).reader, [each.id for each in view.all(Person)]
    pairs = [pair_key(*each) for each in combinations(people, 2)] if view.all(Hometown) else []
    places = {DistanceKey(each.id): each.distance for each in view.all(Place)}
    return {key: reader.figure(view, key) for key in pairs} | places | reader.figures(view)


@cache
def played(game, seed):
    """Play at random. Return the campaign, its log, and the starts and ends seen by watching its state."""
    rng, (campaign, log) = Random(seed), founded(game)
    reader = presenter_of(campaign).reader
    began, ended, moved, rolled_since = watched(campaign), watched(campaign), set(), set()
    of_the_party = set(ended)
    for _ in range(250):
        try:
            outcome = play(campaign, *late_action(rng, campaign), now=NOW, die=lambda: rng.randint(1, 6))
        except Refusal:
            continue
        if outcome.campaign.one(sessions.Session).number < campaign.one(sessions.Session).number:
            continue  # Sessions that share a number are told as one, and so not in the order of play.
        gone = [campaign.records.get(kind, {}).get(key) for (kind, key), new in outcome.changes.items() if not new]
        events = [event for entry in outcome.entries for event in entry.events]
        in_play = any(
            isinstance(each, Travelled | Settlement | MoveMade | Helped | Relied | sessions.TimeJumped | Asked)
            for each in (*events, *gone)
        )
        by_hand = any(each.correction for each in outcome.entries) or any(isinstance(e, PlaceMoved) for e in events)
        first_moves = {each.key: each.old for each in reversed(events) if isinstance(each, DistanceChanged)}
        campaign, log = outcome.campaign, log + outcome.entries
        pairs = {each: reader.figure(campaign, each) for each in of_the_party if not each.site}
        of_the_party.update(reader.figures(campaign))
        for subject, now in (pairs | watched(campaign)).items():
            corrected = by_hand and subject in rolled_since
            if subject not in ended and in_play and subject in first_moves:  # It came and moved in one action.
                began[subject] = first_moves[subject]
                moved.add(subject)
            elif subject not in ended or not (in_play or corrected or subject in moved):
                began[subject] = now
            elif now != ended[subject]:
                moved.add(subject)
            ended[subject] = now
        if any(isinstance(each, SpaceRolled | MoveRolled | HelpRolled | Helped) for each in events):
            rolled_since.update(ended, (DistanceKey(each.id) for each in campaign.all(Place)))
    view = for_players(campaign)
    sites = {each.id for each in (*view.all(Hometown), *in_play_now(view, Place))}
    kept = [
        each
        for each in ended
        if each.site in sites or (not each.site and (each in of_the_party or (each in moved and each in watched(view))))
    ]
    return campaign, log, {each: (began[each], ended[each]) for each in kept}, of_the_party


def drawn(maps):
    """Return each distance on some maps: its old figure (or its figure, if unchanged) and its new one."""
    found = {}
    for each in maps:
        if isinstance(each, HometownMap):
            found |= {DistanceKey(town.id): (town.old_label, town.label) for town in each.sites}
        elif isinstance(each, HauntedMap):
            found |= {DistanceKey(0, way.holder, way.about): (way.old_count, way.count) for way in each.distances}
        else:
            found |= {pair_key(pair.one, pair.other): (pair.old_number, pair.number) for pair in each.pairs}
    return {subject: (str(new if old is None else old), str(new)) for subject, (old, new) in found.items()}


def charted(campaign, subject, figures):
    if subject.site:
        unit = UNITS[settings_of(campaign).ending_distance.unit]
        return campaign.get(Hometown, subject.site).name, None, *(each.metres / unit.metres for each in figures)
    return campaign.get(Person, subject.one).name, campaign.get(Person, subject.other).name, *figures


@pytest.mark.parametrize("game", ["wastes", "haunted"])
@pytest.mark.parametrize("seed", range(3 * DEPTH))
def test_every_view_agrees_on_each_start_and_end(game, seed):
    campaign, log, truth, of_the_party = played(game, seed)
    reader = presenter_of(campaign).reader
    journey, shown = journey_of(reader, campaign, log), {each: tuple(map(str, truth[each])) for each in truth}
    living = reader.figures(campaign)
    assert len(campaign.all(Person)) > 3
    assert any(start != end for start, end in truth.values())

    epilogue = {DistanceKey(each.site, each.one, each.other): (str(each.old), str(each.new)) for each in journey.shifts}
    assert epilogue == shown

    lines = [
        (each, [v for v in each.values if v is not None]) for panel in journey.chart.panels for each in panel.series
    ]
    chart = [(series.name, series.other, values[0], values[-1]) for series, values in lines]
    on_the_axis = (key for key in truth.keys() & of_the_party if "here" not in shown[key])
    assert {charted(campaign, key, truth[key]) for key in on_the_axis} <= set(chart)
    assert len(chart) <= len(truth.keys() & of_the_party)

    for moments in (
        [frame.maps for frame in journey.frames],
        list(maps_by_session(reader, reader.trail(campaign, log), 99).values()),
    ):
        first, last = {}, drawn(moments[-1])
        for maps in moments:
            first = drawn(maps) | first
        assert all(first[each][0] == shown[each][0] for each in first.keys() & shown.keys() & of_the_party)
        assert all(last[each][1] == shown[each][1] for each in living)


@pytest.mark.parametrize("game", ["wastes", "haunted"])
@pytest.mark.parametrize("seed", range(3 * DEPTH))
def test_the_recaps_and_the_book_agree_with_them(game, seed, monkeypatch):
    monkeypatch.setattr(plates.Plates, "_drawn", lambda *diagrams: ())
    campaign, log, truth, of_the_party = played(game, seed)
    book, first, last = Book(campaign, log), {}, {}
    for session in book.sessions:
        cards = {entry.card for entry in log if max(entry.session, 1) == session.number}
        recap = chapter_of(book.view, session.number, [e for e in log if e.card in cards])
        assert list(figure_lines(book.view, recap)) == session.figures()
        for change in recap.changes:
            first.setdefault(change.key, change.old)
            last[change.key] = change.new
    moved = {each for each, (start, end) in truth.items() if start != end} & of_the_party | (
        first.keys() & truth.keys()
    )
    assert {each: (first[each], last[each]) for each in moved} == {each: truth[each] for each in moved}

    beats = (beat for each in book.sessions for part in each.parts() for scene in part.scenes for beat in scene.beats)
    told = [event for beat in beats for entry in beat.entries for event in entry.events]
    for event in (each for each in told if isinstance(each, HometownAdded | PlaceAdded)):
        if (key := DistanceKey(event.hometown if isinstance(event, HometownAdded) else event.prop)) in truth:
            start = truth[key][0]
            assert (f"lies {start} away" if start.amount else "The party is at") in bare(tell(book.view, event))
    assert game == "haunted" or any(isinstance(each, HometownAdded) for each in told)

    shown = [tuple(map(str, truth[DistanceKey(each.site, each.one, each.other)])) for each in book.journey.shifts]
    assert len(shown) == len(truth)
    assert re.findall(r"</td><td>(.*?)</td><td>(.*?)</td></tr>", next(html_volumes(book, {})).decode()) == shown
    listed = "".join(markdown_pieces(book)).partition(str(book.shifts_title))[2].split("\n\n")[1]
    assert re.findall(r"\*\*: (.*) → (.*)", listed) == shown


def test_a_gms_set_up_is_where_a_hometown_started_and_where_the_map_compares_from():
    sitting = campaigns.wastes([("Ash", "Saltwell", "50 miles")], 0)
    sitting.next_session()
    sitting.do(campaigns.GM, partial(set_hometown, name="Saltwell", distance="10 miles"))
    sitting.do("100", lambda table: declare_space(table, living_pcs(table)[0].id, "9 ft", "a dog", dice=(6, 1)))
    (town,), (pc,) = sitting.campaign.all(Hometown), living_pcs(sitting.campaign)
    for _ in range(2):
        roll = open_roll_of(sitting.campaign, pc.id)
        sitting.do("100", partial(pay, roll_id=roll.id, step=roll.step, payer=town.id))
    sitting.settle(pc)

    (shift,) = journey_of(presenter_of(sitting.campaign).reader, sitting.campaign, sitting.log).shifts
    assert (str(shift.old), str(shift.new)) == ("10 miles", "40 miles")
    assert [str(each) for each in at_session_start(sitting.campaign).values()] == ["10 miles"]


def test_a_second_distance_taken_after_the_time_jump_is_a_change():
    sitting = campaigns.haunted(["Mara", "Theo"], 0)
    mara, theo = living_pcs(sitting.campaign)
    sitting.next_session()
    sitting.next_session()
    prompt = sitting.campaign.all(SecondDistance)[0]
    sitting.do(mara.player, partial(answer, prompt_id=prompt.id, filled={"who": [str(theo.id)]}))
    sitting.do(campaigns.GM, partial(corrections.set_distance, who=theo.id, other=mara.id, value=5))
    causes = [change.cause for entry in sitting.log for change in changes_in(entry)]
    assert causes == ["set-up", "set-up", "time-jump", "time-jump", "play", "correction"]
    shifts = journey_of(presenter_of(sitting.campaign).reader, sitting.campaign, sitting.log).shifts
    assert [(each.old, each.new) for each in shifts] == [(1, 3), (1, 5)]
