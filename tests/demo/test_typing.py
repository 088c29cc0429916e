"""How a line of text becomes a command, and what is suggested on the way."""

import pytest

from bot.demo.actions import Send
from bot.demo.commands import commands_of, split, values_of
from bot.demo.mistakes import Mistake
from bot.demo.stage import staged

BANDIT = "create-space", {"amount": "16 ft", "target": "the bandit"}
READ = {
    "/create-space amount:16 ft target:the bandit": BANDIT,
    "  /Create-Space  Target: the bandit\nAMOUNT:\u00a016 ft ": BANDIT,
    "/create-space 16 ft target:the bandit dice:": BANDIT,
    "/join Juno": ("join", {"name": "Juno"}),
    "/join quick:True": ("join", {"quick": True}),
    "/join quick:no": ("join", {"quick": False}),
    "/recap session:2": ("recap", {"session": 2}),
    "/campaign create game:wastes name:Dust": ("campaign create", {"game": "wastes", "name": "Dust"}),
    "/say Listen: at 7:30, see https://example.org": ("say", {"text": "Listen: at 7:30, see https://example.org"}),
    "/say text:Dressed as\\: a ghost\n\nBoo": ("say", {"text": "Dressed as: a ghost\n\nBoo"}),
}
REFUSED = {
    "/craete-space": "Try /create-space",
    "/campaign": "/campaign create",
    "/": "Type / to see them all",
    "/create-space amount:16 ft": "needs target",
    "/create-space amount:1 target:Bram dcie:3 3": "no option “dcie”",
    "/create-space amount:1 targte: Bram": "no option “targte”",
    "/create-space amount:1 target:Bram amount:2": "“amount:” is there twice",
    "/join quick": "Give quick a value",
    "/join quick:perhaps": "Choose from: True, False",
    "/recap session:two": "takes a whole number",
    "/undo that": "no option left for “that”",
    "/campaign import": "Use Attach",
}


async def test_a_line_is_read_as_it_was_meant_or_refused_with_the_cause(path):
    async with staged("wastes", path) as (game, _):

        def read(text, files=()):
            line = split(text, commands_of(game.bot.tree))
            return line.command.qualified_name, values_of(line, {}, files, game.world)

        assert {text: read(text) for text in READ} == READ
        for text, cause in REFUSED.items():
            with pytest.raises(Mistake, match=cause):
                read(text)
        assert read("/campaign import", [("a.json", b"{}")])[1] == {"file": ("a.json", b"{}")}
        with pytest.raises(Mistake, match="takes no file"):
            read("/help", [("a.json", b"{}")])


async def test_suggestions_lead_from_a_slash_to_a_whole_command(path):
    async with staged("wastes", path) as (game, _):
        await game.world.players[1].slash(game.world.table, "join", quick=True)

        async def offered(text):
            typing = Send(seat=str(game.world.players[0].id), channel=str(game.world.table.id), text=text)
            return {each.label: each for each in (await game.suggest(typing)).suggestions}

        assert len(await offered("/")) == len(commands_of(game.bot.tree))
        assert (await offered("/crea"))["/create-space"].line == "/create-space amount:"
        assert (await offered("/create-space amount:2 tar"))["target:"].line == "/create-space amount:2 target:"
        bram = (await offered("/create-space amount:2 target:br"))["Bram"]
        assert bram.line == "/create-space amount:2 target:Bram "
        assert bram.picked["target"]["Bram"].startswith("#")
        assert "dice:" in await offered(bram.line)
        assert (await offered("/join quick:f"))["False"].line == "/join quick:False "
