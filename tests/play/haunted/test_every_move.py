"""A walk over the data: every move, at every band, through Discord.

What each should do is written here from the rules, and not read from the data, so a move that is added to the
data has no entry and fails the walk. Vi has Smart +2, Steady +1, True 0 and Weird −1.
"""

from dataclasses import dataclass, field

import pytest

from data import games
from rules.haunted.sheet import Bonus, DeepWork, Imbued, Wound
from tests.play.haunted.playing import Facts, form, make, pick, settled

BOOK = games()["haunted"].rulebook
SCORES = {"Smart": 2, "Steady": 1, "True": 0, "Weird": -1}
TOTALS = {"strong": 10, "weak": 7, "miss": 6}
BAND_NAMES = {"strong": "Strong hit", "weak": "Weak hit", "miss": "Miss"}


@dataclass
class Then:
    """The answers that a result asks for, in order, and then all that has changed."""

    answers: list = field(default_factory=list)
    changes: dict = field(default_factory=dict)
    shows: str = ""


@dataclass
class Expected:
    stat: str | None
    results: dict
    options: dict = field(default_factory=dict)
    role: str = "the Guide"
    specialty: str = "Examine things"


def picks(list_id, count):
    async def answer(server, vi, card):
        items = BOOK.lists[list_id].items
        menu = next(each for each in card.controls if each.get("options", [{}])[0].get("label") == items[0])
        assert (menu.get("min_values", 1), menu.get("max_values", 1)) == (count, count)
        assert "stand-in" not in card
        await vi.choose(card, *items[:count])
        assert all(f"“{item}”" in card for item in items[:count])

    return answer


def takes(*labels):
    return lambda server, vi, card: pick(vi, card, *labels)


def fills(button, answers):
    return lambda server, vi, card: form(vi, card, button, answers)


def gm_sets(*conditions):
    return lambda server, vi, card: server.gm.choose(card, *conditions)


def leads_to(button, move):
    async def answer(server, vi, card):
        server.load(1, 1)
        await vi.press(card, button)
        assert Facts(server, "Vi").roll.call.move == move

    return answer


AT_THEO = {"target": "Theo"}
CLOSER = {"Vi with Theo": 0}
ANSWER, FORWARD = ("answer", False, None), ("answer", True, None)
WORK = fills("Describe your work", {"What is it?": "A quilt", "Which stat does it help?": "True"})
MADE = {"Vi's bonuses": [("work", False, "true")]}
MISS = Then(shows="The GM makes a move")
SWAPPED = {"Vi's build": ("wishful", "guide", "change", ("weird", "steady", "true", "smart"))}
GUARDED = {"Vi's build": ("guarded", "guide", "change", ("smart", "steady", "true", "weird"))}


def rolled(stat, strong, weak, miss=MISS, **more):
    return Expected(stat, {"strong": strong, "weak": weak, "miss": miss}, **more)


def unrolled(then, **more):
    return Expected(None, {"always": then}, **more)


EXPECTED = {
    "seek-facts": rolled(
        "Smart",
        Then([picks("seek-facts", 3)], {"Vi's bonuses": [ANSWER] * 3}),
        Then([picks("seek-facts", 1)], {"Vi's bonuses": [ANSWER]}),
    ),
    "manipulate": rolled("Smart", Then(shows="You get it"), Then(shows="something near"), options=AT_THEO),
    "share-space": rolled("Steady", Then([picks("share-space", 1)], CLOSER), Then([], CLOSER), options=AT_THEO),
    "speak-truth": rolled("True", Then([picks("speak-truth", 2)]), Then([picks("speak-truth", 1)]), options=AT_THEO),
    "meet-with-fear": rolled(
        "Steady",
        Then([picks("seek-facts", 1)], {"Vi's bonuses": [FORWARD]}),
        Then([takes("Ines")], {"Vi with Ines": 2}),
    ),
    "dream": rolled("True", Then([picks("dream-strong", 1)]), Then([picks("dream-weak", 1)]), role="the Seeker"),
    "touch-magic": rolled(
        "Weird", Then([picks("seek-facts", 1)]), Then([leads_to("Suffer", "suffer")], {"Vi's roll": "suffer"})
    ),
    "violence": unrolled(Then([takes("Fight back"), takes("Mara")], {"Vi with Mara": 2})),
    "suffer": rolled(
        "True",
        Then(shows="understanding something new"),
        Then(
            [fills("Name your wound", {"Which move takes −1?": "Manipulate", "Why?": "Shaken"})],
            {"Vi's wounds": ["manipulate"]},
        ),
        Then([takes("Collapse"), takes("Broken")], {"Vi's marks": ("broken",)}),
    ),
    "collapse": unrolled(Then([takes("Incapacitated")], {"Vi's marks": ("incapacitated",)})),
    "deep-work": unrolled(
        Then([gm_sets("It will take", "You must go back")], {"Vi's Deep Work": [("To sleep", 2)]}),
        options={"say": "To sleep"},
    ),
    "guide": unrolled(Then([], {"Theo's bonuses": [("guidance", False, None)]}), options=AT_THEO | {"say": "Go home"}),
    "craft": rolled(
        "Smart", Then([WORK, picks("craft", 1)], MADE), Then([WORK, picks("craft", 2)], MADE), specialty="Craft"
    ),
    "examine": rolled("Weird", Then([picks("examine", 3)]), Then([picks("examine", 1)])),
    "change-yourself": rolled(
        "Smart",
        Then([takes("Swap two stats"), takes("Smart", "Weird"), picks("change", 1)], SWAPPED),
        Then([takes("Outlook"), takes("Guarded"), picks("change", 2)], GUARDED),
        specialty="Change yourself",
    ),
    "imbue": unrolled(
        Then(
            [fills("Describe the object", {"The object": "Key", "How it works": "Worn", "What it does": "Opens"})],
            {"Vi's objects": [("Key", None)]},
        ),
        specialty="Imbue",
    ),
    "use-imbued": rolled(
        "Weird",
        Then([], {"Vi's objects": [("Key", "strong")]}),
        Then([picks("imbue", 1)], {"Vi's objects": [("Key", "weak")]}),
        Then([], {"Vi's objects": [("Key", "miss")]}, MISS.shows),
        specialty="Imbue",
    ),
    "shape-words": rolled(
        "True",
        Then(shows="”*\n*“".join(BOOK.lists["shape-words"].items)),
        Then([picks("shape-words", 1)]),
        specialty="Shape words",
    ),
}
PLAYED_APART = {"help", "rely-on-yourself", "time-jump", "weird-sex"}
"""The first three are below. The last needs an age-restricted channel, and has its own module."""


def state(server):
    found = {}
    names = ("Vi", "Mara", "Theo", "Ines")
    for name in names:
        pc = Facts(server, name)
        build = pc.sheet.build
        found |= {f"{name} with {other}": pc.distance(other) for other in names if other != name}
        facts = {
            "bonuses": [(each.source, each.forward, each.stat) for each in pc.has(Bonus)],
            "wounds": [each.move for each in pc.has(Wound)],
            "objects": [(each.name, each.result) for each in pc.has(Imbued)],
            "Deep Work": [(each.aim, len(each.conditions)) for each in pc.has(DeepWork)],
            "build": (build.outlook, build.role, build.specialty, build.stats),
            "marks": pc.sheet.marks,
            "Satisfaction": pc.sheet.satisfaction,
            "status": pc.person.status,
            "roll": pc.roll and pc.roll.call.move,
            "prompts": [title for title in pc.prompts if not title.startswith("Write a Distance")],
        }
        found |= {f"{name}'s {what}": value for what, value in facts.items()}
    return found


def changed(server, before):
    return {what: now for what, now in state(server).items() if now != before[what]}


def faces(total):
    return total // 2, total - total // 2


@pytest.mark.parametrize(
    ("move", "band"),
    [
        (move.id, band)
        for move in BOOK.moves.values()
        if move.id not in PLAYED_APART
        for band in (TOTALS if move.stat else ["always"])
    ],
)
async def test_a_move_does_what_the_rules_say_and_nothing_else(haunted, move, band):
    expected, vi = EXPECTED[move], haunted.user("dee")
    then = expected.results[band]
    await make(vi, "Vi", expected.role, expected.specialty)
    if move == "use-imbued":
        await EXPECTED["imbue"].results["always"].answers[0](haunted, vi, await vi.do("move", name="Imbue"))
    before = state(haunted)
    if expected.stat:
        haunted.load(*faces(TOTALS[band] - SCORES[expected.stat]))
    card = await vi.do("move", name=BOOK.moves[move].name, **expected.options)
    if band in ("weak", "miss"):
        assert changed(haunted, before) == {"Vi's roll": move}
        await vi.press(card, "Accept")
    if expected.stat:
        assert f"{TOTALS[band]} · {BAND_NAMES[band]}" in card
        assert f"{SCORES[expected.stat]:+} {expected.stat}".replace("-", "−") in card
    for answer in then.answers:
        await answer(haunted, vi, card)
    assert changed(haunted, before) == then.changes
    assert then.shows in card
    assert ("The GM makes a move" in card) == (band == "miss" and move != "suffer")


def test_the_walk_leaves_out_no_move_and_expects_none_that_is_missing():
    assert EXPECTED.keys() | PLAYED_APART == BOOK.moves.keys()


@pytest.mark.parametrize(
    ("band", "changes"),
    [
        ("strong", {"Mara's roll": None, "Mara with Theo": 0, "Vi with Mara": 0}),
        ("weak", {"Mara's roll": None, "Mara with Theo": 0}),
        ("miss", {}),
    ],
)
async def test_help_at_every_band(haunted, band, changes):
    vi = haunted.user("dee")
    await make(vi, "Vi")
    card = await haunted.ann.do("share-space", with_="Theo", dice="1 1")
    before = state(haunted)
    haunted.load(*faces(TOTALS[band] + 1))
    await vi.press(card, "Help")
    assert changed(haunted, before) == changes
    assert ("the GM makes a move on Vi" in card) == (band == "miss")


async def test_rely_on_yourself_through_move(haunted):
    vi = haunted.user("dee")
    await make(vi, "Vi")
    await vi.do("satisfaction")
    card = await vi.do("move", name="Manipulate", target="Theo", dice="3 3")
    before = state(haunted)
    await vi.do("move", name="Rely on Yourself", target="Mara, Ines")
    assert changed(haunted, before) == {"Vi's roll": None, "Vi's Satisfaction": 0, "Vi with Mara": 2, "Vi with Ines": 2}
    assert "8 · Strong hit, raised from a weak hit" in card


async def test_the_time_jump(haunted):
    vi = haunted.user("dee")
    await make(vi, "Vi")
    await vi.refused(vi.do("move", name="Time Jump"), "/session start")
    await settled(vi, "roll smart", dice="6 6")
    before = state(haunted)
    await haunted.gm.press(await haunted.gm.do("session start", jump="ten years"), "Session 2")
    assert changed(haunted, before) == {what: 2 for what in before if " with " in what}
