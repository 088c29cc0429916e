"""A marker is planted in every hidden field, and a player tries everything to see it."""

import json

import pytest

from rules.people import Person
from rules.props import Prop
from tests.simulated.walking import commands, files_of, needed, text_options

MARKER = "quuxley"
LAST = ("campaign create", "forget-me")


async def plant_props(server, command, **secret):
    gm = server.gm
    await gm.do(command, name="Zeb’s Quuxley", hidden=True, **secret)
    await gm.do(command, name='"Yan’s own Quuxley"', **secret)
    if secret:
        await server.ann.do("create-space", amount="2 miles", target="Yan’s own Quuxley", dice="6 6")
    await gm.do(command, name="Yan’s own Quuxley", hidden=True)
    card = await gm.do(command, name='"Quuxley of old"', hidden=True, **secret)
    await gm.fill(await gm.press(card, "Rename"), {"Name": "Plain"})
    await gm.do(command, name="Plain", hidden=False, **dict.fromkeys(secret, "Nothing odd"))
    await gm.press(await gm.do(command, name='"A removed Quuxley"', hidden=True), "Remove")
    await gm.do(command, name='"Quuxley, taken back"', hidden=True)
    await gm.do("gm undo")


async def plant(server, game):
    gm, wastes = server.gm, game == "wastes"
    await gm.do("npc add", name="Zeb Quuxley", hidden=True, about="Quuxley’s secret")
    await gm.do("npc add", name="Yan Quuxley", about="Quuxley once known")
    rolling = (
        ("create-space", {"amount": "2", "target": "Yan"})
        if wastes
        else ("move", {"name": "Manipulate", "target": "Yan"})
    )
    await server.ann.do(rolling[0], **rolling[1], dice="6 6")
    await gm.do("npc hide", who="Yan")
    await gm.do("npc add", name="Old Quuxley", hidden=True, about="Quuxley before")
    await gm.do("npc edit", who="Old", name="Known", about="Nothing odd")
    await gm.do("gm note", text="Quuxley is behind it")
    await gm.do("gm note", text="Quuxley knows", about="Known")
    if wastes:
        await gm.do("gm distance", who="Zeb", with_="Ash", value=1, why="Quuxley’s reason")
        await gm.do("gm distance", who="Known", with_="Ash", value=1, why="Quuxley’s reason")
    await gm.do("npc reveal", who="Known")
    await gm.do("npc add", name="Gone Quuxley", hidden=True)
    await gm.do("npc remove", who="Gone")
    await plant_props(server, "gm clock")
    if wastes:
        await plant_props(server, "gm place", about="Quuxley lies here")
    await gm.do("npc add", name="Undone Quuxley", hidden=True)
    await gm.do("gm undo")


def everything_in(server, reply):
    yield json.dumps(reply.result.modal).encode()
    for seen in reply.all:
        yield f"{seen.markdown} {seen.controls} {[each.description for each in seen.message.attachments]}".encode()
        yield from files_of(server, seen)


def assert_clean(server, reply):
    assert not any(MARKER.encode() in each.lower() for each in everything_in(server, reply)), reply


@pytest.mark.parametrize("game", ["wastes", "haunted"])
async def test_nothing_hidden_reaches_a_player(server, game):
    await server.begin(game)
    await plant(server, game)
    ann, known = server.ann, {seen.message.id for seen in server.posts()}
    assert MARKER in (await server.gm.do("log")).text.lower()
    server.load(*[6] * 500)
    guesses = ("Zeb", "Yan", "Zeb Quuxly", *(f"#{server.id_of(name)}" for name in ("Zeb", "Yan")))
    guesses += ("Zeb’s Quuxly", *[f"#{each.id}" for each in server.stored().all(Prop) if "Zeb" in each.name][-1:])
    for name, command in sorted(commands(server).items(), key=lambda each: each[0].startswith(("pause", "character"))):
        if name in LAST:
            continue
        base = needed(command, server, "2")
        tries = [base, *(base | {each.display_name: guess} for each in text_options(command) for guess in guesses)]
        tries += [base | {each.display_name: choice.value} for each in command.parameters for choice in each.choices]
        for options in tries:
            reply = await ann.do(name, **options)
            assert_clean(server, reply)
            for _ in range(10):
                if not (turn := reply.message and next((b for b in reply.buttons if b in ("Next", "Older")), None)):
                    break
                assert_clean(server, await ann.press(reply, turn))
        for option in (each.display_name for each in command.parameters if each.autocomplete):
            for typed in ("", "z", "quux"):
                assert MARKER not in str(await ann.suggest(name, option, typed)).lower()
    assert not [seen for seen in server.posts() if seen.message.id not in known and MARKER in seen.text.lower()]


@pytest.mark.parametrize("game", ["wastes", "haunted"])
async def test_what_a_gm_does_in_public_is_drawn_for_the_players(server, game):
    await server.begin(game)
    await plant(server, game)
    told = [seen for seen in server.posts() if MARKER in seen.text.lower()]
    assert all("Yan" in seen for seen in told)  # Yan was in the open for a while.
    for command in ("pending", "recap", "distance", "map", "gm board", "gm ending"):
        await server.gm.do(command)
    await server.gm.do("map", view="timelapse")
    assert (await server.gm.do("sheet", who="Zeb")).private
    assert (await server.gm.do("distance", who="Zeb")).private
    assert len([seen for seen in server.posts() if MARKER in seen.text.lower()]) == len(told)


async def test_to_a_player_a_hidden_npc_is_exactly_a_name_that_does_not_exist(wastes):
    before = [(await wastes.ann.do(command, who="Zeb")).text for command in ("sheet", "distance", "log")]
    await wastes.gm.do("npc add", name="Zeb", hidden=True)
    assert [(await wastes.ann.do(command, who="Zeb")).text for command in ("sheet", "distance", "log")] == before
    assert "Zeb joins" in await wastes.ann.do("join", quick=True, name="Zeb")
    await wastes.gm.refused(wastes.gm.do("npc reveal", who="#" + str(wastes.stored().all(Person)[3].id)), "Rename")


async def test_a_gm_who_rolls_against_a_hidden_npc_is_offered_to_reveal_them(wastes):
    await wastes.gm.do("npc add", name="Zeb", hidden=True)
    offer = await wastes.gm.refused(wastes.gm.do("create-space", amount="2", target="Zeb", as_="Ash"), "is hidden")
    revealed = await wastes.gm.press(offer, "Reveal Zeb")
    assert not revealed.private
    assert "Zeb: 6" in await wastes.ann.do("sheet")


async def test_undoing_a_reveal_is_itself_private(wastes):
    await wastes.gm.do("npc add", name="Zeb", hidden=True)
    await wastes.gm.do("npc reveal", who="Zeb")
    assert all(seen.private for seen in (await wastes.gm.do("gm undo")).all)
    assert "Zeb" not in await wastes.ann.do("log")


async def test_a_refused_undo_does_not_name_a_secret_action(wastes):
    await wastes.gm.do("npc add", name="Zeb")
    await wastes.ann.do("create-space", amount="2", target="Zeb", dice="1 1")
    await wastes.gm.do("npc hide", who="Zeb")
    assert "Zeb" not in await wastes.ann.refused(wastes.ann.do("undo"), "something that a GM did")
