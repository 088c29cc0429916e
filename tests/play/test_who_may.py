"""Every GM command and button, tried by a player, by another campaign's GM, and from another server."""

import pytest

from bot.cards.kit.routes import route_in
from rules.common.clocks import Clock
from rules.common.prompts import waiting
from rules.wastes.state import Traveller
from tests.simulated.walking import button_for, commands, needed
from tests.sketches import portrait, saved

FOR_ANYONE = {
    "find",
    *("homebrew list", "homebrew export"),
    *("campaign create", "campaign import", "campaign info", "campaign list", "campaign export", "forget-me"),
    *("join", "sheet", "distance", "odds", "map", "help", "rules", "pending", "undo", "log", "recap"),
    *("create-space", "move", "share-space", "satisfaction", "pause", "say", "scene", "picture"),
}
OPEN_GROUPS = ("roll ", "character ", "safety ")
ONE_GAME = {"gm hometown": "wastes", "gm place": "wastes", "gm list": "haunted"}
ONE_GAME |= {f"homebrew {each}": "haunted" for each in ("add", "edit", "retire")}
OPEN_VERBS = {
    *(
        "join",
        "ready-made",
        "step",
        "step-back",
        "discard",
        "finish",
        "desk",
        "meet",
        "help",
        "resume",
        "forget",
        "keep",
    ),
    *("step-page", "homebrew", "find", "found", "words", "share-held", "posted-by", "peek"),
    *("pause", "pending", "previously", "look-up", "show-map", "undo-mine", "speak", "pass", "scene"),
    *("reading", "tell-pause", "read", "whole"),
    *("say", "reply", "aloud", "revise", "kept", "share", "by-post"),  # Their audiences are tested with the story.
    *("parts", "uncover"),  # Each goes on with what its presser sent.
    *("starting", "stale", "clear", "reminders", "remind-me"),  # Each acts only on what is the presser's own.
    *("rules", "log", "recap", "map", "epilogue", "book", "sheet", "distance", "campaigns", "boundaries", "picture"),
}


def gm_commands(server, game):
    return {
        name: command
        for name, command in commands(server).items()
        if name not in FOR_ANYONE and not name.startswith(OPEN_GROUPS) and ONE_GAME.get(name, game) == game
    }


async def outsiders(server):
    annex, guild = server.guild.create_text_channel("annex"), server.env.create_guild("Elsewhere")
    rival = server.user("rival")
    abroad = server.user("abroad", manages_server=True, guild=guild, channel=guild.create_text_channel("general"))
    await rival.at(annex).do("campaign create", game="wastes", name="Theirs")
    return rival, abroad


@pytest.mark.parametrize("game", ["wastes", "haunted"])
async def test_every_gm_command_is_refused_to_everyone_else(server, game):
    await server.begin(game)
    await server.gm.do("npc add", name="Rook", hidden=True)
    rival, abroad = await outsiders(server)
    for name, command in gm_commands(server, game).items():
        options = needed(command, server, "Rook")
        options |= {"setting": "typed-dice", "value": "off"} if name == "campaign settings" else {}
        options |= (
            {"name": "#1"} if any(each.name == "name" and each.autocomplete for each in command.parameters) else {}
        )
        cause = "Manage Server" if name in ("campaign take-over", "campaign delete") else "Only a GM"
        for user in (server.ann, rival):
            await user.refused(user.do(name, **options), cause)
        options |= {"user": abroad} if "user" in options else {}
        await abroad.refused(abroad.do(name, **options), "no campaign")
        for option in (each.display_name for each in command.parameters if each.autocomplete):
            if not name.startswith("campaign"):
                for user in (server.ann, rival, abroad):
                    assert not await user.suggest(name, option), (name, option)


async def guarded_buttons(server, game):
    """Return the arguments of each button that is for a GM, or for Ben and a GM."""
    await server.gm.do("npc add", name="Rook", hidden=True)
    await server.gm.do("gm clock", name="Storm", hidden=True)
    clock = server.stored().all(Clock)[0].id
    rook, pc = server.id_of("Rook"), server.id_of("Bram" if game == "wastes" else "Theo")
    await server.ben.do("picture", of=f"#{pc}", image=("me.png", saved(portrait(0), "PNG")))
    await server.ben.do("roll physical" if game == "wastes" else "roll smart", dice="6 6")
    ((settled,),) = server.rows("SELECT max(seq) FROM log WHERE campaign = 1")
    card = await server.ben.do(
        "roll physical" if game == "wastes" else "roll smart", dice="1 5" if game == "wastes" else "1 1"
    )
    roll = card.controls[0]["custom_id"].split(":")[-2:]
    held = await server.ben.do("roll physical" if game == "wastes" else "roll smart")
    both = {
        **dict.fromkeys(("accept", "accept-anyway"), roll),
        **dict.fromkeys(("ending", "delete", "reschedule", "unschedule"), ()),
        **dict.fromkeys(("notes", "guide", "skip-start"), (0,)),
        "onward": held.controls[0]["custom_id"].split(":")[-3:],
        "reopen": (settled,),
        "undo": (settled,),
        **dict.fromkeys(("retire", "upload", "unpicture"), (pc,)),
        "upkeep": (pc, "heal"),
        **dict.fromkeys(("reveal", "npc-edit", "npc-hide", "npc-remove"), (rook,)),
        **dict.fromkeys(("begin", "closing", "oracle", "say-new", "new-npc", "language", "may-end", "end-session"), ()),
        **dict.fromkeys(("spark", "another"), ("twist", 0)),
        "use": (0, 0, 0, "twist-50"),
        "use-answer": (1,),
        "no-gm": (True,),
        "tick": (clock, 0, 1),
        "prop-hidden": (clock, False),
        **dict.fromkeys(("prop-name", "prop-remove"), (clock,)),
        "start": (0, 1, ""),
        "corrections": (pc,),
        "correct": (pc, "name"),
    }
    if game == "wastes":
        town = server.stored().get(Traveller, pc).hometown
        return (
            both
            | dict.fromkeys(("pay", "less", "over"), roll)
            | {
                "edit": (pc,),
                "symbol": (town, "ruin"),
                "evening": (True,),
                "sooner": (),
                "new-place": (),
                "walk": (town, True),
                "push": (pc, "social"),
                "rejoin": (pc,),
            }
        )
    prompt = next(each.id for each in waiting(server.stored()) if each.pc == pc)
    both |= {"brew": (1, "basics"), "brew-save": (1,), **dict.fromkeys(("brew-discard", "brew-pack"), (1, True))}
    return (
        both
        | dict.fromkeys(("claim", "rely"), roll)
        | {"move": (pc, ""), "satisfaction": (pc,), "child": (pc,), "paste": ("craft",), "answer": (prompt,)}
    )


@pytest.mark.parametrize("game", ["wastes", "haunted"])
async def test_every_guarded_button_is_refused_to_everyone_else(server, game):
    await server.begin(game)
    buttons = await guarded_buttons(server, game)
    rival, abroad = await outsiders(server)
    others = (
        {"claim", "rely", "child", "paste", "answer", "move", "satisfaction"}
        if game == "wastes"
        else {"pay", "less", "over", "edit", "evening", "symbol", "sooner", "new-place", "walk", "push", "rejoin"}
    )
    others |= {"brew", "brew-save", "brew-discard", "brew-pack"}
    assert {*buttons, *others, *OPEN_VERBS} == set(server.bot.presses.handlers), "a new verb needs its audience tested"
    for verb, arguments in buttons.items():
        route = route_in(1).to(verb, *arguments)
        for each in [route.filling("payer=3")] if verb == "pay" else [route, route.filling("value=x")]:
            here, there = await button_for(server, each, server.channel), await button_for(server, each, abroad.channel)
            for user in (server.ann, rival):
                await user.refused(user.press(here, "Press"), "GM")
            await abroad.refused(abroad.press(there, "Press"), "no longer in this server")
