"""A recap tells someone who missed a session what happened in it."""

from tests.play.haunted.playing import correct, every_page, form, house_rule, settled, write
from tests.play.story.telling import answer, chat, keep, recap, thread


def assert_told(text, scenes):
    """Assert that each scene's words stand once, in order, between its title and the next."""
    wanted = [words for title, told in scenes.items() for words in (f"\n{title}\n", *told)]
    text = f"\n{text}"
    assert [words for words in wanted if text.count(words) != 1] == [], text
    assert sorted(wanted, key=text.index) == wanted, text


async def test_two_haunted_sessions_by_post_across_a_channel_and_two_threads(haunted):
    gm, ann, ben = haunted.gm, haunted.ann, haunted.ben
    bus, roof = await thread(haunted, "bus"), await thread(haunted, "roof")
    await house_rule(haunted, "by-post")
    await write(ann, "Theo", "I never told him why I left.")
    await gm.do("session start")
    await gm.do("scene", title="The laundrette", about="Past midnight, one machine still turning.")
    await ann.at(bus).do("scene", title="The night bus")
    await gm.do("say", text="Machine nine is full of *snow*.")
    await ann.at(bus).do("say", text="You can have the window.")
    facts = await ben.do("move", name="Seek Facts", say="I wipe the glass and look in", dice="6 6")
    await keep(ben.at(bus), await chat(ben.at(bus), "I only ever watch the reflection."))
    shared = await ann.at(bus).do("share-space", with_="Theo", how="One earbud each", dice="6 5")
    await form(ben, facts, "Write my own", {"Or in your own words": "Whose wash is it?\nHow long?\nWho is watching?"})
    await form(ann.at(bus), shared, "Write my own", {"Or in your own words": "Did you wait for me?"})
    await answer(gm, facts, "Your mother’s.", "Since 1998.")
    await answer(ben.at(bus), shared, "Until the last bus.\n\nThen I walked.")
    await gm.do("session end")

    await gm.do("session start", jump="three weeks")
    assert "Session 1: the recap" in await ben.do("recap")
    await ben.at(roof).do("scene", title="The roof")
    await answer(gm, facts, "The attendant, who has no reflection.")
    missed = await settled(ben.at(roof), "move", name="Speak Truth", target="Ines", say="That she stays", dice="1 1")
    await ann.at(bus).do("share-space", with_="Theo", how="Asleep on his shoulder", dice="6 6")
    await answer(gm.at(roof), missed, "She is already on the stairs.")
    await correct(haunted, "Theo", "Add a wound", {"Which move takes −1?": "Dream", "Why?": "No sleep"})

    first, second = await recap(ben, session=1), await recap(ben)
    assert_told(
        first,
        {
            "The laundrette": [
                *("Past midnight", "Machine nine is full of *snow*.", "I wipe the glass", "Whose wash is it?"),
                *("Your mother’s.", "How long?", "Since 1998.", "Who is watching?", "has no reflection"),
            ],
            "The night bus": [
                *("You can have the window.", "I only ever watch", "Share Space, with Theo: strong hit", "One earbud"),
                *("~~I never told him why I left.~~", "Did you wait for me?", "Until the last bus.", "Then I walked."),
            ],
            "What play changed": [],
        },
    )
    assert_told(
        second,
        {
            "The roof": ["Speak Truth, to Ines: miss", "That she stays", "She is already on the stairs."],
            f"In <#{bus.id}>": ["Asleep on his shoulder"],
            "The time jump": ["three weeks", "Mara with Theo: 0 → 1, Ines: 1 → 2"],
            "What play changed": [],
            "The GM’s corrections": ["No sleep"],
        },
    )
    assert "What play changed\nMara’s Distance with Theo: 1 → 0" in second
    assert "reflection" not in second


async def test_a_wastes_session_of_physical_rolls_only(wastes):
    gm, ann, ben = wastes.gm, wastes.ann, wastes.ben
    well = await thread(wastes, "well")
    await gm.do("gm hometown", name="Saltwell", distance="10 miles")
    await gm.do("session start")
    await gm.do("scene", title="The toll bridge")
    await ben.at(well).do("scene", title="The dry well")
    await gm.do("say", text="The bandit wants your water.")
    card = await ann.do("create-space", amount="16 ft", target="the bandit", say="I breathe out, slowly", dice="6 1")
    await ben.at(well).do("roll physical", amount="3 m", target="the lid", say="I do not touch it", dice="4 4")
    await ann.press(card, "Pay: Saltwell")
    await ann.press(card, "Accept")
    await settled(ben, "roll physical", say="I shove at the dust", dice="1 6")
    await gm.do("gm hometown", name="Saltwell", distance="25 miles", why="The road washed out")
    assert "I breathe out, slowly" in card

    told = await recap(wastes.cat)
    assert_told(
        told,
        {
            "The toll bridge": [
                *("The bandit wants your water.", "Ash pushes the bandit away by 22.4 ft, having meant 16 ft."),
                *("I breathe out, slowly", "10 miles → 20 miles (the price)", "I shove at the dust"),
            ],
            "The dry well": ["Bram pushes the lid away by 3 m, just as meant.", "I do not touch it"],
            "What play changed": [],
            "The GM’s corrections": ["20 miles → 25 miles", "The road washed out"],
        },
    )
    assert "50 miles → 10 miles" not in told


async def test_a_long_recap_starts_short_and_has_the_rest_in_pages(wastes):
    for nth in range(20):
        await wastes.ann.do("say", text=f"Passage {nth:02}. " + "Dust. " * 30)
    pages = await every_page(wastes.ben, await wastes.ben.do("recap"))
    assert len(pages[0]) < 1100 < len(pages[1])
    assert all("".join(pages).count(f"Passage {nth:02}") == 1 for nth in range(20))


async def test_a_correction_is_told_as_the_gms_and_not_as_the_pcs_act(haunted):
    await write(haunted.ann, "Theo", "He never asks.")
    await correct(haunted, "Mara", "Distance with Theo", {"New value": "He never asked."})
    told = await recap(haunted.ben)
    assert "corrections\nThe GM rewords Mara’s Distance with Theo: “He never asked.”" in told
    assert "rewrites" not in told
