"""Nobody becomes a child, for good, without being told."""

from rules.haunted.children import Child
from tests.play.haunted.playing import Facts, make, pick, settled

CHILD_WARNING = "marks this character as a child, for good"


async def changing_role(server):
    await server.begin("haunted", players=0)
    await make(server.ann, "Zed", specialty="Change yourself")
    card = await settled(server.ann, "move", name="Change Yourself", dice="6 6")
    await pick(server.ann, card, "Role")
    return card


def note_on_the_innocent(menus):
    return next(o["description"] for menu in menus for o in menu.get("options", []) if o["label"] == "the Innocent")


async def test_change_yourself_warns_and_then_asks_again(server):
    card = await changing_role(server)
    assert CHILD_WARNING in card
    assert CHILD_WARNING in note_on_the_innocent(card.controls)
    await pick(server.ann, card, "the Innocent")
    assert (Facts(server, "Zed").sheet.build.role, server.stored().all(Child)) == ("guide", [])
    await pick(server.ann, card, "Yes, a child")
    assert Facts(server, "Zed").sheet.build.role == "innocent"
    assert server.stored().find(Child, server.id_of("Zed"))


async def test_thinking_again_sets_no_mark_and_keeps_the_change(server):
    card = await changing_role(server)
    for label in ("the Innocent", "Choose again", "the Seeker"):
        await pick(server.ann, card, label)
    assert (Facts(server, "Zed").sheet.build.role, server.stored().all(Child)) == ("seeker", [])


async def test_a_gms_correction_shows_the_warning_whole(haunted):
    asked = await haunted.gm.do("gm correct", who="Mara", what="Role")
    assert CHILD_WARNING in note_on_the_innocent(asked.inputs.values())
