"""Every command and every button is tried during a pause. Only what is listed here may add to the log."""

import pytest

from rules.boundaries import Safety
from rules.log import Changed
from rules.refusal import Refusal
from rules.table import play
from tests.play.haunted.playing import correct, settled
from tests.play.story.telling import chat, keep
from tests.random_play import GM, NOW, actor, founded
from tests.simulated.walking import commands, needed

ADMINISTRATION = ("campaign ", "session end", "session schedule", "npc edit", "npc hide", "npc remove", "gm note")
CORRECTIONS = ("gm correct", "gm distance", "gm list", "gm undo")
LEAVING = ("character away", "character pass", "character retire", "character switch", "character child")
NOT_HELD = (*ADMINISTRATION, *CORRECTIONS, *LEAVING, "safety resume", "undo")
"""A GM may undo, and a player's undo has a test of its own."""


def options_for(game):
    other = "Bram" if game == "wastes" else "Theo"
    return {
        "create-space": {"amount": "2", "target": other},
        "move": {"name": "Violence"},
        "share-space": {"with": other},
        "character distance": {"with": other},
        "gm hometown": {"name": "Newtown", "distance": "9 miles"},
        "npc reveal": {"who": "Zeb"},
        "join": {"quick": True},
        "say": {"text": "Hello"},
    }


def log_length(server):
    return server.rows("SELECT count(*) FROM log WHERE campaign = 1")[0][0]


async def paused_table(server, game):
    """Lay out a card with every kind of button, and pause."""
    await server.begin(game)
    await server.gm.do("npc add", name="Zeb", hidden=True)
    await server.cat.do("character away")
    await server.ann.do("say", text="Hello")
    if game == "wastes":
        await server.ben.do("roll physical", dice="3 3")
        await server.ann.do("roll physical", dice="6 1")
    else:
        await correct(server, "Mara", "Add a mark", {"New value": "Broken"})
        await server.ann.do("satisfaction")
        await server.ben.do("move", name="Violence")
        await settled(server.ben, "roll smart", dice="1 1")
        await server.ann.do("roll smart", dice="1 1")
    cards = server.posts()
    await server.ben.do("pause")
    return cards


async def press_and_submit(user, card, item):
    """Use a control and, if it opens a form, fill that in and send it."""
    if "options" in item:
        reply = await user.choose(card, item["options"][0]["label"])
    else:
        reply = await user.press(card, item["label"])
    if reply.result.modal:
        await submit(user, reply)


async def submit(user, form):
    needed = {label: item for label, item in form.inputs.items() if item.get("required", True)}
    await user.fill(
        form, {label: item["options"][0]["label"] if "options" in item else "3" for label, item in needed.items()}
    )


@pytest.mark.parametrize("game", ["wastes", "haunted"])
async def test_no_command_moves_the_story_on(server, game):
    await paused_table(server, game)
    held = {name: each for name, each in commands(server).items() if not name.startswith(NOT_HELD)}
    for name, command in held.items():
        for user in (server.ann, server.cat, server.gm):
            before, options = log_length(server), needed(command, server, "Something") | options_for(game).get(name, {})
            reply = await user.do(name, **options)
            if reply.result.modal:
                await submit(user, reply)
            elif "End it anyway" in reply.buttons:
                await user.press(reply, "End it anyway")
            assert log_length(server) == before, (name, reply)
    await server.ann.refused(keep(server.ann, await chat(server.ann, "Hello")), "paused")
    assert (server.rolled, server.stored().one(Safety).paused) == (0, True)


@pytest.mark.parametrize("game", ["wastes", "haunted"])
async def test_no_button_moves_the_story_on(server, game):
    cards, before = await paused_table(server, game), log_length(server)
    pressed = set()
    if game == "haunted":
        clearing = await server.ann.press(await server.ann.do("sheet"), "Clear a mark")
        await submit(server.ann, clearing)
    for card in cards:
        for item in [each for each in card.controls if each.get("label") not in ("Live", "By post")]:
            pressed.add(item["custom_id"].partition(":")[0])
            for user in (server.ann, server.ben, server.gm):
                await press_and_submit(user, card, item)
                assert log_length(server) == before, item
    own = {"pay", "less"} if game == "wastes" else {"help", "rely", "answer", "reply", "aloud"}
    assert pressed >= {"join", "ready-made", "accept", "reopen", "revise", *own}
    assert server.rolled == 0


async def test_a_players_undo_is_held_but_leaving_correcting_and_administration_go_through(wastes):
    await wastes.gm.do("npc add", name="Rook")
    await wastes.ann.do("say", text="Hello")
    await wastes.ben.do("pause")
    await wastes.ann.refused(wastes.ann.do("undo"), "paused")
    for user, name, options in (
        (wastes.gm, "gm undo", {}),
        (wastes.gm, "gm distance", {"who": "Ash", "with_": "Bram", "value": 3}),
        (wastes.gm, "gm hometown", {"name": "Saltwell", "distance": "9 miles"}),
        (wastes.gm, "gm note", {"text": "Check in"}),
        (wastes.gm, "npc hide", {"who": "Rook"}),
        (wastes.gm, "campaign settings", {"setting": "typed-dice", "value": "off"}),
        (wastes.ben, "character away", {}),
        (wastes.cat, "character pass", {"to": wastes.ann}),
        (wastes.gm, "campaign gm hand-over", {"user": wastes.ann}),
        (wastes.ann, "campaign archive", {}),
    ):
        before = log_length(wastes)
        reply = await user.do(name, **options)
        assert log_length(wastes) == before + 1, reply


def test_a_new_rule_is_held_unless_it_says_otherwise():
    campaign = play(founded("wastes")[0], actor(GM), lambda t: t.put(Safety(paused=True)), now=NOW, die=None).campaign
    with pytest.raises(Refusal, match="paused"):
        play(campaign, actor(GM), lambda table: table.tell(Changed(what="name")), now=NOW, die=None)
