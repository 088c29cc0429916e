"""`/find`, and editing and removing any words from it."""

import pytest

from rules.haunted.sheet import rulebook_of
from tests.play.erasing import in_tables
from tests.play.homebrew.brewing import imported
from tests.play.story.telling import exported, recap, remove, thread, whole_log
from tests.play.test_export_and_import import exported as exported_files


async def find(user, text):
    return await user.do("find", text=text)


async def rewrite(user, text, new):
    return await user.fill(await user.press(await find(user, text), "Edit or remove"), {"Your words": new})


async def test_what_someone_said_about_something_is_found_with_who_when_and_a_link(wastes):
    await wastes.gm.do("npc add", name="The Ferryman")
    said = await wastes.gm.do(
        "say", as_="The Ferryman", text=f"{'On and on. ' * 60}The WÉLL is *dry*. {'So it is. ' * 40}"
    )
    await wastes.ann.do("say", text="Is the well far?")
    card = await find(wastes.ben, "ferryman well")
    assert card.private
    assert "The Ferryman\n> …" in card
    assert "The WÉLL is *dry*." in card
    assert (
        f"the GM · [Go to it](<https://discord.com/channels/{wastes.guild.id}/{wastes.channel.id}/{said.message.id}>)"
        in card
    )
    assert "far?" not in card
    assert (await find(wastes.ben, "ferry")).text.startswith("Found\nPeople and places\n- The Ferryman · NPC")


@pytest.mark.parametrize(
    ("said", "typed"),
    [
        ("井戸は枯れた", "井戸"),
        ("ΟΔΌΣ", "οδος"),
        ("שָׁלוֹם", "שלום"),
        ("Straße", "STRASSE"),
        ("don’t", "dont"),
        ("우물이", "우물"),
    ],
)
async def test_case_and_accents_are_ignored_in_any_script(wastes, said, typed):
    await wastes.ann.do("say", text=said)
    assert said in await find(wastes.ben, typed)


async def test_results_come_newest_first_in_pages(wastes):
    for nth in range(7):
        await wastes.ann.do("say", text=f"Numbat {nth}")
    card = await find(wastes.ben, "numbat")
    assert [line[-1] for line in card.text.splitlines() if "Numbat" in line] == list("65432")
    await wastes.ben.press(card, "Older")
    assert [line[-1] for line in card.text.splitlines() if "Numbat" in line] == list("10")


async def test_a_secret_that_matches_looks_exactly_like_no_match(wastes):
    nothing = repr(await find(wastes.ben, "numbat"))
    await wastes.gm.do("gm note", text="Numbat")
    await wastes.gm.do("npc add", name="Numbat", about="A numbat", hidden=True)
    await wastes.gm.do("gm place", name="Numbat Hill", hidden=True)
    aside = await thread(wastes, "aside", private=True)
    for _ in range(7):
        await wastes.ann.at(aside).do("say", text="Numbat")
    await wastes.ann.at(aside).do("roll physical", dice="1 1", say="Numbat")
    assert repr(await find(wastes.ben, "numbat")) == nothing
    assert "private" not in (await find(wastes.ben, "something private")).text
    assert "> Numbat" in await find(wastes.ann, "numbat")
    assert "Numbat Hill" in await find(wastes.gm, "numbat")


async def test_a_spoiler_that_matches_stays_covered(wastes):
    await wastes.ann.do("say", text=f"She opens it. ||{'Long ago. ' * 50}The lodger is her father.|| She sits.")
    assert "The lodger is her father.|| She sits." in (found := (await find(wastes.ben, "lodger")).markdown)
    assert "…||" in found


async def test_the_sheet_of_an_npc_or_a_place_has_the_latest_said_by_or_about_them(wastes):
    await wastes.gm.do("npc add", name="Al")
    await wastes.gm.do("gm place", name="The Spire")
    await wastes.gm.do("say", as_="Al", text="Keep off the spire.")
    await wastes.ann.do("say", text="Also, nothing.")
    await wastes.ann.do("say", text="Al’s a liar.")
    await wastes.ann.at(await thread(wastes, "aside", private=True)).do("say", text="Al is Numbat.")
    al, spire = [await wastes.ben.do("sheet", who=each) for each in ("Al", "The Spire")]
    assert [line for line in al.text.splitlines() if line.startswith(">")] == [
        "> Al’s a liar.",
        "> Keep off the spire.",
    ]
    assert "10 miles" in spire
    assert "Al\n> Keep off the spire." in spire


async def test_a_scenes_title_and_a_rolls_words_can_be_edited_by_their_author(wastes):
    scene = await wastes.ann.do("scene", title="Numbat")
    roll = await wastes.ann.do("roll physical", dice="1 1", say="Quokka")
    await rewrite(wastes.ann, "numbat", "The well")
    await rewrite(wastes.ann, "quokka", "She *shoves*")
    assert ("The well" in scene, "edited" in scene, "She *shoves*" in roll) == (True, True, True)
    assert not in_tables(wastes, "Numbat", "numbat", "Quokka", "quokka")
    assert "Edit or remove" not in (await find(wastes.ben, "well")).buttons


async def test_undone_words_can_be_removed_and_leave_the_card_that_told_of_the_undo(wastes):
    await wastes.ann.do("say", text="Numbat")
    undone = await wastes.ann.do("undo")
    assert "Numbat" in undone
    await remove(wastes.ann, await find(wastes.ann, "numbat"), "Numbat")
    assert not [each for each in wastes.posts() if "Numbat" in each]
    assert not in_tables(wastes, "Numbat")


async def test_a_posted_recap_loses_removed_words_and_can_be_told_again(wastes):
    await wastes.ann.do("say", text="Numbat")
    await wastes.ann.do("say", text="Quokka")
    told = await wastes.ben.do("recap")
    await remove(wastes.ann, await find(wastes.ann, "numbat"), "Numbat")
    await wastes.ben.press(told, "Tell it again")
    assert ("Numbat" in told, "Quokka" in told) == (False, True)


async def test_imported_speech_can_be_edited_and_is_then_marked(wastes):
    await wastes.ann.do("say", text="Numbat")
    there = wastes.ann.at(wastes.guild.create_text_channel("elsewhere"))
    await there.do("campaign import", file=("d.json", (await exported_files(wastes.ann))["dust.json"]), name="Copy")
    await rewrite(there, "numbat", "Quokka")
    assert "> Quokka\nEdited." in await recap(there)
    assert '<p class="small">Edited</p>' in await exported(there)


async def test_a_gms_removal_says_who_when_and_why_and_tells_the_author(wastes):
    card = await wastes.ann.do("say", text="Numbat")
    office = wastes.gm.at(wastes.guild.create_text_channel("office"))
    form = await office.press(await find(office, "numbat"), "Edit or remove")
    assert "Your words" not in form.inputs
    await office.fill(form, {"Remove for good": "Numbat", "Why you remove it": "It crosses a line"})
    assert "Removed by the GM, <t:" in card
    assert "It crosses a line" in card
    assert "Removed by the GM" in await whole_log(wastes.ben)
    assert (wastes.posts()[-1].pings, "It crosses a line" in wastes.posts()[-1]) == ({wastes.ann.id}, True)
    assert not in_tables(wastes, "Numbat")


async def test_removing_a_secret_is_a_secret(wastes):
    await wastes.gm.do("gm note", text="Numbat")
    await remove(wastes.gm, await find(wastes.gm, "numbat"), "Numbat")
    assert "Removed" not in await whole_log(wastes.ben)


async def test_a_name_is_edited_everywhere_but_not_into_someone_elses(wastes):
    await wastes.gm.do("npc add", name="Numbat")
    form = await wastes.gm.press(await find(wastes.gm, "numbat"), "Edit or remove")
    await wastes.gm.refused(wastes.gm.fill(form, {"Your words": "ash"}), "Two people are called")
    await rewrite(wastes.gm, "numbat", "Rook")
    assert not in_tables(wastes, "Numbat")
    await remove(wastes.gm, await find(wastes.gm, "rook"), "Rook")
    assert wastes.id_of("NPC")


async def test_homebrew_is_played_as_it_was_edited(haunted):
    await imported(haunted.gm, 'outlooks.late = { name = "Late", text = "Numbat" }')
    await haunted.gm.do("homebrew list")
    await rewrite(haunted.gm, "numbat", "You linger.")
    assert "You linger." in await haunted.ann.do("homebrew list")
    assert "You linger." in [each.text for each in rulebook_of(haunted.stored()).outlooks.values()]


async def test_of_many_own_texts_one_is_picked_first(wastes):
    for nth in range(3):
        await wastes.ann.do("say", text=f"Numbat {nth}")
    which = await wastes.ann.press(await find(wastes.ann, "numbat"), "Edit or remove")
    await wastes.ann.fill(await wastes.ann.choose(which, "Numbat 1"), {"Your words": "Quokka"})
    assert [each for each in ("Numbat 0", "Numbat 1", "Numbat 2") if in_tables(wastes, each)] == [
        "Numbat 0",
        "Numbat 2",
    ]
