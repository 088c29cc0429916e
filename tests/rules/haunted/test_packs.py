"""Packs as people write and save them."""

import re
import tomllib
import tracemalloc
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.exports import adopt, write_export
from data import games
from docs.pack_format import EXAMPLE
from rules.haunted.declaring import roll_stat
from rules.haunted.homebrew.importing import WaitingPack, import_pack, settle_pack
from rules.haunted.homebrew.reading import HauntedPack
from rules.haunted.homebrew.records import own_in_play
from rules.haunted.sheet import rulebook_of
from rules.packs.reading import read_pack
from rules.packs.syntax import parse
from rules.packs.writing import write_pack
from rules.people import living_pcs
from rules.refusal import Refusal
from rules.table import play
from tests.random_play import GM, NOW, actor, founded
from tests.whole import read_export

TEXT = EXAMPLE.read_text(encoding="utf-8")


def after(rule, campaign=None):
    return play(campaign or founded("haunted")[0], actor(GM), rule, now=NOW, die=None).campaign


def with_pack(content, campaign=None):
    content = content.encode() if isinstance(content, str) else content
    return after(lambda table: import_pack(table, read_pack(content, HauntedPack)), campaign)


SAVED = {
    "with a byte order mark": TEXT.encode("utf-8-sig"),
    "as UTF-16": TEXT.encode("utf-16"),
    "with Windows line ends": TEXT.replace("\n", "\r\n"),
    "with old Mac line ends": TEXT.replace("\n", "\r"),
    "with stray spaces": TEXT.replace('"Keep Vigil"', '" Keep\u00a0 Vigil "'),
    "with wrapped text": TEXT.replace('"You are the last to leave."', '"""\nYou are the last\n  to leave.\n"""'),
    "with curled quotes": re.sub(r'"([^"\n]*)"', r"“\1”", TEXT),
    "with German quotes": TEXT.replace('"Keep Vigil"', "„Keep Vigil“"),
    "with curled single quotes": TEXT.replace('"Keep Vigil"', "‘Keep Vigil’"),
    "with True": TEXT.replace("= true", "=\u00a0True"),
    "with no-break spaces": TEXT.replace(" = ", "\u00a0=\u202f").replace("\nname", "\n\u200b\u00a0name"),
    "in a code fence": f"```toml\n{TEXT}```\n",
    "with a table over several lines": TEXT.replace('{ do = "wound" }', '{\n  do = "wound", # Ouch.\n}'),
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_a_pack_imports_alike_however_it_was_saved(content):
    assert content != TEXT
    assert with_pack(content) == with_pack(TEXT)


def test_an_exported_pack_is_what_was_imported():
    campaign = with_pack(TEXT)
    assert rulebook_of(with_pack(write_pack(campaign)[0])) == rulebook_of(campaign)


@pytest.mark.parametrize("quotes", ['"', "'", '"""', "'''"])
def test_nothing_inside_a_text_is_mended(quotes):
    words = "Say “no” = True, ‘yes’ = False. ```x``` # " + "a." * 50
    pack = read_pack(f"[outlooks.a] # It’s \"mine\nname = 'A'\ntext = {quotes}{words}{quotes}".encode(), HauntedPack)
    assert pack.outlooks["a"].text == words


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_result_keeps_its_lines_through_an_import_and_an_export(newline):
    result = "Take **+1**, and pick one:\n\n- Stay\n- Go"
    pack = f'[moves.a]\nname = "A"\ntrigger = """You\nwait."""\nalways.text = """\n{result}\n"""'
    campaign = with_pack(pack.replace("\n", newline))
    for each in (campaign, with_pack(write_pack(campaign)[0])):
        (move,) = own_in_play(rulebook_of(each))
        assert (move.always.text, move.trigger) == (result, "You wait.")


@given(st.sampled_from(['"', "'", '"""', "'''"]), st.lists(st.sampled_from([*"\"'“”‘’\\\n\u00a0#a", "```", "= True"])))
def test_mending_never_changes_what_was_sound_and_never_faults(quotes, pieces):
    text = f"a = {quotes}{''.join(pieces)}{quotes}"
    try:
        expected = tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        with suppress(Refusal):
            parse(text)
    else:
        assert parse(text) == expected


COSTLY = {
    "one long key": "a." * 20_000 + "a=1",
    "a long quoted key": '"a" . ' * 20_000 + "a=1",
    "a long heading": "[" + "a." * 900 + "a]",
    "many keys": "".join(f"k{nth}.{'a.' * 10}a=1\n" for nth in range(8000)),
    "many values": "[lists.a]\nitems=[" + "1," * 120_000 + "]",
}


@pytest.mark.parametrize("text", COSTLY.values(), ids=COSTLY)
def test_what_would_cost_the_parser_too_much_never_reaches_it(text):
    tracemalloc.start()
    try:
        with pytest.raises(Refusal, match=r"dotted parts|too many keys"):
            read_pack(text.encode(), HauntedPack)
        assert tracemalloc.get_traced_memory()[1] < 10 * 2**20
    finally:
        tracemalloc.stop()


WOUND = '{ do = "wound" }'
MISTAKES = {
    'line 4: name = “The “Long” Vigil”\nPut "straight quotes"': ('"Keep Vigil"', "“The “Long” Vigil”"),
    'line 4: name = "Keep Vigil”\nPut "straight quotes"': ('"Keep Vigil"', '"Keep Vigil”'),
    "“a “b”, “c” d”": ("items = [", "items = [“a “b”, “c” d”, "),
    'line 4: name = Keep Vigil\nPut text in "straight quotes"': ('"Keep Vigil"', "Keep Vigil"),
    "For yes or no, write true or false": ("= true", "= yes"),
    'line 5: name = "“A”"\nThat key or heading is given twice': ("basic = true", 'name = "“A”"'),
    "write a backslash twice": ("Keep Vigil", r"Keep\Vigil"),
    "line 1: Here is my pack:\nEach line is": ("# The Small", "Here is my pack:\n```toml\n#"),
    "moves.keep-vigil.triger. There is no such key here. The nearest is “trigger”": ("trigger", "triger"),
    "moves.keep-vigil.stat. It should be one of 'smart', 'steady', 'true', 'weird'": ('"steady"', '"cool"'),
    "moves.keep-vigil.weak.effects[1]. Its “do” should be one of ask, bonus": ('"wound"', '"harm"'),
    "moves.walk-the-block.strong.effects[1].count. It should be 4 or less": ("count = 2", "count = 9"),
    "strong.effects. It picks 4 from a list that is good for 3": ("count = 2", "count = 4"),
    "moves.keep-vigil.name. It should have at most 48 characters": ("Keep Vigil", "K" * 49),
    "moves.keep-vigil.name. It cannot be empty": ("Keep Vigil", " "),
    "outlook. A pack for this game has only these sections": ("[outlooks.", "[outlook."),
    "It names “widows”, which is not among the lists": ('list = "windows"', 'list = "widows"'),
    "lists.spare. No effect in the pack uses": ("[outlooks.", '[lists.spare]\nname = "S"\nitems = ["a"]\n[outlooks.'),
    "lists.windows.items. A list has from 1 to 25 items, all different": ("items = [", 'items = ["a", "a", '),
    "moves.help. That is one of the game’s": ("[moves.keep-vigil]", "[moves.help]"),
    "The game already has a move called Share Space": ("Keep Vigil", "share-space"),
    "already has a move called Walk the Block": ("Keep Vigil", "Walk the Block"),
    "moves.keep-vigil.id. The bot fills that in": ("basic = true", 'id = "suffer"'),
    "moves.keep-vigil.target. A homebrew move is aimed at": ('"anyone"', '"partner"'),
    "moves.keep-vigil.played_as": ("basic = true", 'played_as = "help"'),
    "moves.walk-the-block. Homebrew cannot give, take, add to or lead to": ("meet-with-fear", "weird-sex"),
    "roles.night-owl. Homebrew cannot give": ('["walk-the-block"]', '["weird-sex"]'),
    "moves.keep-vigil. Homebrew cannot give": (WOUND, '{ do = "pick", list = "weird-sex" }'),
    "cannot go on to Share Space": ("meet-with-fear", "share-space"),
    "One result can have 6 effects": (
        WOUND,
        f'{{ do = "fork", ways = [{{ label = "A", effects = [{f"{WOUND}, " * 6}] }}] }}',
    ),
    "“die” is only for the game’s": ('"wound"', '"die"'),
    "Removing a Distance needs a target": ('target = "anyone"', ""),
    "moves.keep-vigil.strong. A move with no stat has only always": ('stat = "steady"', ""),
    "nested too deeply": ("basic = true", "basic = " + "[" * 50_000),
    "at most 256 KiB": ("# The Small", "#" * 262_144),
    "That pack is empty": (TEXT, ""),
}


@pytest.mark.parametrize(("cause", "change"), MISTAKES.items(), ids=MISTAKES)
def test_a_mistake_is_refused_with_its_place_and_what_was_expected(cause, change):
    with pytest.raises(Refusal) as refused:
        with_pack(TEXT.replace(*change, 1))
    assert cause in str(refused.value)


def test_an_old_windows_encoding_is_named_and_not_guessed():
    with pytest.raises(Refusal, match="save it again as UTF-8"):
        with_pack(TEXT.encode("cp1252"))


def test_a_pack_that_would_replace_something_waits_and_then_changes_only_that():
    first = with_pack(TEXT)
    with pytest.raises(Refusal, match="already has all"):
        with_pack(TEXT, first)
    waiting = with_pack(TEXT.replace("last to leave", "last to go"), first)
    assert rulebook_of(waiting) == rulebook_of(first)
    replaced = after(lambda table: settle_pack(table, table.all(WaitingPack)[0].id, replace=True), waiting)
    changed = set(own_in_play(rulebook_of(replaced))) - set(own_in_play(rulebook_of(first)))
    assert [each.text for each in changed] == ["You are the last to go."]
    with pytest.raises(Refusal, match="a child’s cannot change"):
        with_pack(TEXT.replace('loses = "dream"', "child = true"), first)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [(b'"anyone"', b'"partner"', "is aimed at"), (b'"meet-with-fear"', b'"weird-sex"', "for adults")],
)
def test_a_campaigns_export_is_held_to_the_same_rules(old, new, cause):
    content = write_export(with_pack(TEXT), []).replace(old, new)
    with pytest.raises(Refusal, match=cause):
        adopt(*read_export(content, games()), actor(GM), now=NOW)


def test_an_ordinary_action_does_not_make_the_book_again():
    plain, campaign = founded("haunted")[0], with_pack(TEXT)
    rolled = after(lambda table: roll_stat(table, living_pcs(table)[0].id, "true", 0, (6, 6)), campaign)
    assert rulebook_of(rolled) is rulebook_of(campaign)
    assert rulebook_of(plain) is plain.game.rulebook
