"""Whose yes counts in the move for adults, what a no gives away, and who can be near it."""

import discord
import pytest

from bot.exports import write_export
from tests.play.haunted.playing import Facts, form, house_rule

ASKED = "That has been asked already. Without a yes, it can be asked again in the next session."


@pytest.fixture
async def on(haunted, monkeypatch):
    monkeypatch.setattr(discord.TextChannel, "is_nsfw", lambda _: True)
    await house_rule(haunted, "weird-sex")
    return haunted


def ask(player, target="Theo", **options):
    return player.do("move", name="Weird Sex", target=target, **options)


def unfinished(server):
    return [each for each in server.stored() if getattr(each, "adult", False)]


async def test_a_sheet_names_the_move_only_in_an_age_restricted_channel(on, monkeypatch):
    assert "Weird Sex" in await on.ann.do("sheet")
    monkeypatch.undo()
    assert "Weird Sex" not in await on.ann.do("sheet")


async def test_a_gm_cannot_take_a_pc_over_and_say_yes_to_a_waiting_request(on):
    request = await ask(on.ann)
    await on.gm.do("character pass", to=on.gm, as_="Theo")
    assert "a PC in it has a new player" in on.posts()[-1]
    assert not unfinished(on)
    assert "Yes" not in request.buttons


@pytest.mark.parametrize("giver", ["ann", "ben"])
@pytest.mark.parametrize("rolled", [False, True])
async def test_a_yes_does_not_pass_on_with_either_pc(on, giver, rolled):
    await on.ben.press(await ask(on.ann), "Yes")
    if rolled:
        await ask(on.ann, dice="3 3")
    assert unfinished(on)
    await getattr(on, giver).do("character pass", to=on.cat)
    assert not unfinished(on)


async def test_no_undo_brings_back_the_yes_of_a_pcs_last_player(on):
    request = await ask(on.ann)
    await on.ben.press(request, "Yes")
    await on.ann.press(request, "Let it go")
    await on.ben.do("character pass", to=on.cat)
    assert "a PC in it has a new player" in await on.ann.do("undo")
    assert not unfinished(on)


async def test_a_pcs_new_player_can_be_asked(on):
    await ask(on.ann)
    await on.ben.do("character pass", to=on.cat)
    assert (await ask(on.ann)).pings == {on.cat.id}


@pytest.mark.parametrize("said_no", [False, True])
async def test_asking_again_goes_the_same_way_after_a_no_as_after_silence(on, said_no):
    request = await ask(on.ann)
    if said_no:
        await on.ben.press(request, "No")
    await on.ann.refused(ask(on.ann), ASKED)
    await on.gm.do("session start")
    assert "Yes" in (await ask(on.ann)).buttons
    assert len(unfinished(on)) == 1
    await on.ann.refused(ask(on.ann), ASKED)


@pytest.mark.parametrize("said_no", [False, True])
async def test_undoing_a_request_does_not_let_it_be_made_again(on, said_no):
    request = await ask(on.ann)
    if said_no:
        await on.ben.press(request, "No")
    await on.ann.do("undo")
    assert not unfinished(on)
    await on.ann.refused(ask(on.ann), ASKED)
    assert b"Asking" not in write_export(on.stored(), [])


async def test_whoever_said_no_can_still_ask(on):
    request = await ask(on.ann)
    await on.ben.press(request, "No")
    assert "Yes" in (await ask(on.ben, "Mara")).buttons


async def test_after_a_yes_a_partner_can_be_asked_again(on):
    request = await ask(on.ann)
    await on.ben.press(request, "Yes")
    await on.ann.press(request, "Let it go")
    assert "Yes" in (await ask(on.ann)).buttons


async def test_a_child_is_never_nearby(on):
    await on.cat.press(await on.cat.do("character child"), "Ines is a child")
    await on.ann.do("satisfaction")
    await on.ben.press(await ask(on.ann), "Yes")
    card = await ask(on.ann, dice="3 3")
    await on.ann.refused(on.ann.do("move", name="Rely on Yourself", target="Theo, Ines"), "Ines is a child")
    asked = await on.ann.press(card, "Rely on yourself")
    assert [option["label"] for option in asked.inputs["Who is nearby?"]["options"]] == ["Theo"]
    await form(on.ann, card, "Rely on yourself", {"Who is nearby?": ["Theo"]})
    assert (Facts(on, "Mara").distance("Theo"), Facts(on, "Mara").distance("Ines")) == (2, 1)
