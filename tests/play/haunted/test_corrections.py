"""A GM corrects any value on a sheet, and pastes in the table's own lists."""

import pytest

from rules.haunted.sheet import Bonus, DeepWork, Imbued, Tie, Wound
from tests.play.haunted.playing import Facts, correct, desk, form, make, write

CORRECTIONS = [
    ("Satisfaction", {"New value": "4"}, lambda pc: pc.sheet.satisfaction == 4),
    ("Stats", {"The two stats": ["Smart", "Weird"]}, lambda pc: pc.sheet.build.score("weird") == 2),
    ("Outlook", {"Outlook": "Guarded"}, lambda pc: pc.sheet.build.outlook == "guarded"),
    ("Role", {"Role": "the Seeker"}, lambda pc: pc.sheet.build.role == "seeker"),
    ("Looks", {"Eyes, self and dress": ["Muted"]}, lambda pc: pc.sheet.build.looks == ("muted",)),
    ("Specialty", {"Specialty": "Craft"}, lambda pc: "Set up: Craft" in pc.prompts),
    ("Add a wound", {"Which move takes −1?": "Help", "Why?": "Proud"}, lambda pc: pc.has(Wound)),
    ("Clear a wound", {"Wound": "−1 Help"}, lambda pc: not pc.has(Wound)),
    ("Add a mark", {"New value": "Broken"}, lambda pc: pc.sheet.marks),
    ("Clear a mark", {"Mark": "Broken"}, lambda pc: not pc.sheet.marks),
    ("Add a bonus", {"For what?": "Luck", "Kind": "Forward"}, lambda pc: [b for b in pc.has(Bonus) if b.forward]),
    ("Dismiss a bonus", {"Bonuses": ["Luck"]}, lambda pc: not pc.has(Bonus)),
    ("Object: Key", {"State": "Failed"}, lambda pc: pc.has(Imbued)[0].result == "miss"),
    ("Object: Key", {"State": "Lost"}, lambda pc: not pc.has(Imbued)),
    ("Conditions of", {"Condition 2": "Rain"}, lambda pc: len(pc.has(DeepWork)[0].conditions) == 2),
    ("Tick a condition", {"Condition": "Rain"}, lambda pc: pc.has(DeepWork)[0].conditions[-1].met),
    ("Deep Work", {"New value": "To wake"}, lambda pc: pc.has(DeepWork)[0].aim == "To wake"),
    ("Deep Work", {"New value": ""}, lambda pc: not pc.has(DeepWork)),
    ("Distance with Theo", {"New value": "New."}, lambda pc: pc.sentences("Theo") == ["New."]),
    ("Tie", {"Relationship": "Exes"}, lambda pc: pc.campaign.get(Tie, pc.id).relationship == "Exes"),
    ("Cancel the open roll", {}, lambda pc: pc.roll is None),
    ("Cancel a prompt: Take", {}, lambda pc: "Take a second Distance" not in pc.prompts),
]


async def test_each_correction_changes_its_value_and_shows_its_reason(haunted):
    ann = haunted.ann
    await make(ann, "Vi", specialty="Imbue")
    imbue = await ann.do("move", name="Imbue", target="Key", say="Opens")
    await form(ann, imbue, "Describe the object", {"How it works": "Worn"})
    await haunted.gm.choose(await ann.do("move", name="Deep Work", say="To sleep"), "It will take")
    await write(ann, "Theo", "Old.")
    tie = {"What are they to you?": "Cousins", "A person, place or thing you share": "A boat"}
    await form(ann, await desk(ann, "Your tie"), "Your tie to Mara", tie)
    await ann.do("roll smart", dice="1 1")
    await ann.refused(ann.do("gm correct", who="Vi"), "Only a GM")
    for what, answers, holds in CORRECTIONS:
        assert not holds(Facts(haunted, "Vi")), what
        assert "“A slip”" in await correct(haunted, "Vi", what, answers | {"Reason": "A slip"}), what
        assert holds(Facts(haunted, "Vi")), what


async def test_a_specialtys_detail_is_corrected_on_its_own(haunted):
    assert "now Locks, in place of" in await correct(haunted, "Theo", "Craft: Your craft", {"Your craft": "Locks"})


@pytest.mark.parametrize(("value", "cause"), [("-1", "whole number"), ("many", "whole number"), ("0", "already 0")])
async def test_a_bad_satisfaction_is_refused(haunted, value, cause):
    await haunted.gm.refused(correct(haunted, "Mara", "Satisfaction", {"New value": value}), cause)


async def test_the_gone_are_offered_no_correction_that_would_prompt_them(haunted):
    await correct(haunted, "Mara", "Status", {"New value": "gone"})
    offered = (await haunted.gm.do("gm correct", who="Mara")).options
    assert ("Role" in offered, "Specialty" in offered) == (True, False)


async def paste(server, name, text):
    return await server.gm.fill(await server.gm.do("gm list", name=name), {"One item a line": text})


async def test_a_pasted_list_replaces_ours_and_its_mark_until_ours_is_restored(haunted):
    await haunted.ann.refused(haunted.ann.do("gm list", name="Examine"), "Only a GM")
    card = await haunted.ann.do("move", name="Examine", dice="6 6")
    await paste(haunted, "Examine", "• Who?\r\n\r\n2. Where?\r\n- Why?\r\n")
    await haunted.ann.refused(haunted.ann.choose(card, *card.options[:3]), "no longer on the list")
    card = await haunted.ann.do("move", name="Examine", dice="6 6")
    assert card.options == ["Who?", "Where?", "Why?"]
    assert "stand-in" not in await haunted.ann.do("rules", topic="Examine")
    assert "- Where?" in await haunted.ben.do("rules", topic="Examine")
    await haunted.gm.do("gm list", name="Examine", restore=True)
    assert "stand-in" in await haunted.ann.do("rules", topic="Examine")


@pytest.mark.parametrize(
    ("name", "text", "cause"), [("Seek Facts", "a\nb\nb", "from 3 to 25"), ("Shape Words", "a\nb\nc", "exactly 2")]
)
async def test_a_list_that_its_move_cannot_be_played_with_is_refused(haunted, name, text, cause):
    await haunted.gm.refused(paste(haunted, name, text), cause)
