"""Getting the book, and the epilogue again."""

from tests.play.haunted.playing import desk
from tests.play.test_ending import end_early
from tests.play.test_export_and_import import exported


async def test_an_export_comes_with_the_book(wastes):
    await wastes.ann.do("say", text="We leave at *dawn*.")
    assert "We leave at <em>dawn</em>." in (await exported(wastes.ben))["dust-chronicle.html"].decode()


async def test_the_epilogues_button_gives_even_a_gm_the_book_that_can_be_passed_round(wastes):
    await wastes.gm.do("npc add", name="Quokka", hidden=True)
    card = await end_early(wastes)
    await wastes.restart()
    reply = await wastes.gm.press(card, "The book")

    (file,) = reply.message.attachments
    page = wastes.env.backend.cdn.get(file.url).decode()
    assert (reply.private, file.filename) == (True, "dust-chronicle.html")
    assert ("<h2>Epilogue</h2>" in page, "Quokka" in page) == (True, False)


async def test_help_and_recap_show_the_epilogue_again_for_as_long_as_it_stands(wastes):
    for command in ("help", "recap"):
        assert "Epilogue" not in (await wastes.ann.do(command)).last.buttons
    await end_early(wastes)
    for command in ("help", "recap"):
        again = await wastes.ann.press((await wastes.ann.do(command)).last, "Epilogue")
        assert ("ends here" in again, again.private, again.last.buttons) == (True, True, ["The book"])

    card = (await wastes.ann.do("help")).last
    await wastes.gm.do("gm undo")
    await wastes.ann.refused(wastes.ann.press(card, "Epilogue"), "taken back")


async def test_a_second_distance_taken_late_is_told_then_and_changes_no_earlier_figure(haunted):
    for _ in range(3):
        await haunted.gm.do("session start")
        await haunted.gm.do("session end")
    await haunted.ann.press(await desk(haunted.ann, "Take a second Distance"), "Theo")

    assert "Mara with Theo: 1 → 2, Ines: 1 → 2" in await haunted.ann.do("recap", session=2)
    assert "What play changed\nMara’s Distance with Theo: 3 → 4" in await haunted.ann.do("recap", session=3)
    second = (await exported(haunted.ann))["night-bus-chronicle.md"].decode().split("## Session")[2]
    assert "**Mara** with Theo: 1 → 2, Ines: 1 → 2" in second
