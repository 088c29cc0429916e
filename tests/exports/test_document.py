import codecs
import gzip
import io
import json
import re
import tracemalloc
import zipfile
from pathlib import Path

import pytest

from bot.exports import write_export
from bot.exports.parsing import MAX_DEPTH, MAX_PIECE, members
from bot.store.sizes import MAX_HELD, MAX_IMPORTED
from data import games
from rules.common.npcs import Note
from rules.people import Person
from rules.refusal import Refusal
from rules.secrets import for_players
from tests.exports.campaigns import GAMES, document, imported, played, portable
from tests.sketches import jpegs
from tests.whole import read_export


def refusal(content):
    with pytest.raises(Refusal) as refused:
        read_export(content, games())
    return str(refused.value)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("game", GAMES)
def test_an_export_reads_back_as_the_same_campaign_and_log_and_is_accepted(game, seed):
    campaign, log = played(game, seed)
    content = write_export(campaign, log, jpegs())
    assert read_export(content, games()) == (portable(campaign), log)
    assert imported(content)[1][:-1] == log


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("game", GAMES)
def test_a_players_export_holds_no_secret_and_still_imports(game, seed):
    campaign, log = played(game, seed)
    hidden = {person.id for person in campaign.all(Person) if person.hidden}
    theirs, their_log = imported(write_export(for_players(campaign), log, jpegs()))
    assert not theirs.all(Note)
    assert not [each for each in (*theirs, *their_log) if each.people & hidden]
    assert not [entry for entry in their_log if entry.secret]


def reordered(data):
    if isinstance(data, dict):
        return {key: reordered(value) for key, value in reversed(data.items())}
    return [reordered(each) for each in data] if isinstance(data, list) else data


def zipped(name, content):
    return zip_of({name: content})


def zip_of(files, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


SAVED_AS = {
    "with a BOM": lambda text: text.encode("utf-8-sig"),
    "with a BOM, and saved again in UTF-16": lambda text: f"\ufeff{text}".encode("utf-16"),
    "in UTF-32": lambda text: text.encode("utf-32"),
    "with CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "in UTF-16": lambda text: text.encode("utf-16"),
    "in big-endian UTF-16": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "in UTF-16 with no BOM": lambda text: text.encode("utf-16-le"),
    "reindented and escaped": lambda text: json.dumps(json.loads(text), indent="\t").encode(),
    "with its keys reordered": lambda text: json.dumps(reordered(json.loads(text))).encode(),
    "with 3 as 3.0": lambda text: json.dumps(json.loads(text, parse_int=float)).encode(),
    "zipped": lambda text: zipped("dust.json", text.encode()),
    "zipped by a Mac": lambda text: zip_of({"a/Dust.JSON": text, "__MACOSX/a/._Dust.JSON": "x", "a/story.md": "x"}),
    "gzipped": lambda text: gzip.compress(text.encode()),
}


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
def test_the_file_is_taken_as_editors_save_it(save):
    campaign, log = played("wastes")
    assert read_export(save(write_export(campaign, log, jpegs()).decode()), games()) == (portable(campaign), log)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_cut_anywhere_is_said_to_be_cut_short(encoding):
    content = write_export(*played("haunted", 0, 20)).decode().rstrip().encode(encoding)
    for end in (*range(4, len(content), 431), *range(len(content) - 120, len(content))):
        assert "cut short" in refusal(content[:end]), end


def edited(**changes):
    return json.dumps(document("wastes", 0, 5) | changes).encode()


def with_text(old, new):
    return edited().replace(old, new, 1)


NOTE = {"type": "Note", "about": 0, "text": "a" * 300}
VAST = document("wastes", 0, 5)["log"][0] | {"events": [{"type": "Founded", "name": "a"}] * 9000}
WRONG = {
    "empty": (lambda: b" \n", "empty"),
    "a picture": (lambda: b"\x89PNG\r\n\x1a\n\x00\x00", "not a Space Between export"),
    "the chronicle": (lambda: b"# Dust\n", "not a Space Between export"),
    "other JSON": (lambda: b'[{"name": "Dust"}]', "not a Space Between export"),
    "other JSON, which is not read on": (lambda: b'{"cards":[{"a":1},nonsense]}', "has a part called cards"),
    "newer": (lambda: edited(version=4, more=1), "newer Space Between"),
    "no version": (lambda: edited(version=True), "which version"),
    "another game": (lambda: edited(game="chess"), "does not have: chess"),
    "the other game": (lambda: edited(game="haunted"), "has no record of type"),
    "no log": (lambda: edited(log=None), "wrong at log"),
    "a stray comma": (lambda: with_text(b"}]", b"},]"), "not valid JSON at line 1, near"),
    "two in one": (lambda: edited() * 2, "trailing garbage"),
    "a number after it": (lambda: edited() + b" 1", "trailing garbage"),
    "an open quote after it": (lambda: edited() + b' "a', "trailing garbage"),
    "a fault among accents": (lambda: with_text(b'"Dust"', f'"{"é" * 30}";"{"é" * 30}"'.encode()), 'é";"é'),
    "ANSI": (lambda: with_text(b"Dust", b"D\xfcst"), "Save it again as UTF-8"),
    "deep": (lambda: with_text(b'"Dust"', b"[" * 40 + b"]" * 40), "nested too deeply"),
    "bottomless": (lambda: b'{"log":' + b"[" * 500_000, "nested too deeply"),
    "countless values": (lambda: b'{"log":[' + b",".join([b'"' + b"," * 10**6 + b'"'] * 25), "too many values"),
    "a vast value": (lambda: b'{"log":{"b":[' + b"0," * 3 * MAX_PIECE + b"0]}}", "is over 2,000,000 characters"),
    "a vast text": (lambda: with_text(b"Dust", b"D" * 3 * MAX_PIECE), "is over 2,000,000 characters"),
    "the log twice": (lambda: with_text(b'"log"', b'"log": [], "log"'), "gives log twice"),
    "an unknown key": (lambda: edited(more=[1]), "wrong at more"),
    "a key twice": (lambda: with_text(b'"name"', b'"name": "A", "name"'), "gives name twice"),
    "a record twice": (lambda: edited(records=document("wastes")["records"] * 2), "duplicate of an earlier"),
    "an entry twice": (lambda: edited(log=document("wastes")["log"] * 2), "has the number 1"),
    "half a surrogate": (lambda: with_text(b"Dust", rb"\ud800"), "U+D800"),
    "the other half": (lambda: with_text(b"Dust", rb"\uDC00"), "U+DC00"),
    "half a surrogate, then an escape": (lambda: with_text(b"Dust", rb"\ud800\u0041"), "U+D800"),
    "a NUL": (lambda: with_text(b"Dust", rb"D\u0000"), "U+0000"),
    "many digits": (lambda: with_text(b'"seq": ', b'"seq": ' + b"9" * 5000), "number that is too large"),
    "just too large": (lambda: with_text(b'"version": 3', b'"version": -1000000000001'), "number that is too large"),
    "an exponent": (lambda: with_text(b'"version": 3', b'"version": 1e999'), "number that is too large"),
    "a quoted number": (lambda: edited(records=[{"type": "Counters", "id": str(2**53 - 1)}]), "too large"),
    "NaN": (lambda: with_text(b'"version": 3', b'"version": NaN'), "NaN"),
    "a fraction": (lambda: with_text(b'"version": 3', b'"version": 1.5'), "whole"),
    "a long name": (lambda: with_text(b"Dust", b"D" * 49), "wrong at name"),
    "a cut zip": (lambda: zipped("a.json", edited())[:-30], "damaged or cut short"),
    "a cut gzip": (lambda: gzip.compress(edited())[:-30], "damaged or cut short"),
    "a zip of two": (lambda: zip_of({"a.json": "", "b.json": ""}), "holds 2 .json files"),
    "a zip of a great many": (lambda: zip_of(dict.fromkeys(map(str, range(30_000)), "")), "too many files"),
    "many long records": (lambda: edited(records=[NOTE | {"id": nth} for nth in range(1, 6_000)]), "campaign can hold"),
    "many vast entries": (lambda: edited(log=[VAST | {"seq": nth} for nth in range(1, 8)]), "campaign can hold"),
    "many wrong values": (lambda: edited(records=[{"type": "Cover", "gms": [{}] * 60_000}]), "over 50,000 values"),
    "many wrong keys": (lambda: edited(log=[dict.fromkeys(range(20_000))]), "not a Space Between export"),
    "an oversized image": (lambda: edited(images=[{"id": "a", "jpeg": "A" * 90_000}]), "Image 1 of that file"),
    "a bzip2 zip": (lambda: zip_of({"a.json": edited()}, zipfile.ZIP_BZIP2), "unusual compression"),
}


@pytest.mark.parametrize(("make", "cause"), WRONG.values(), ids=WRONG)
def test_a_wrong_file_is_refused_by_its_cause(make, cause, monkeypatch):
    monkeypatch.setattr("bot.exports.document.MAX_HELD", MAX_HELD // 10)
    assert cause in refusal(make())


@pytest.mark.parametrize("indent", [None, 1])
def test_a_file_is_read_the_same_and_a_fault_is_placed_exactly_however_little_is_held(indent, monkeypatch):
    monkeypatch.setattr("bot.exports.parsing.MAX_PIECE", 10_000)
    monkeypatch.setattr("bot.exports.parsing._BLOCK", 1_000)
    data = document("wastes", 0, 400) | {"images": []}
    data["records"] = [each for each in data["records"] if each["type"] != "Picture"]
    text = json.dumps(data, indent=indent)
    assert len(text) > 40_000
    assert read_export(text.encode(), games())[1] == played("wastes", 0, 400)[1]
    broken = ";".join(text.rsplit(":", 1))
    with pytest.raises(json.JSONDecodeError) as fault:
        json.loads(broken)
    assert re.search(f'line {fault.value.lineno:,}, near .*images";', refusal(broken.encode()))


@pytest.mark.parametrize("block", range(1, 30))
def test_a_surrogate_pair_is_told_from_half_of_one_wherever_a_block_ends(block, monkeypatch):
    monkeypatch.setattr("bot.exports.parsing._BLOCK", block)
    assert dict(members(io.BytesIO(rb'{"a":"\ud83c\udfb2\\ud83c\\\ud83c\udfb2"}'))) == {"a": "🎲\\ud83c\\🎲"}
    for half in (rb"\ud83c", rb"\\\ud83c", rb"\ud83c\\udfb2", rb"\ud83c\ud83c\udfb2"):
        with pytest.raises(Refusal, match=r"U\+D83C"):
            dict(members(io.BytesIO(b'{"a":"%s"}' % half)))


@pytest.mark.parametrize("between", [",", ",\r\n"])
def test_a_long_file_is_held_an_item_at_a_time(between):
    file = io.BytesIO(b'{"log":[%s]}' % between.join([f'"{"a" * 50_000}"'] * 400).encode())
    tracemalloc.start()
    try:
        assert sum(len(item) for _, items in members(file) for item in items) == 20_000_000
        assert tracemalloc.get_traced_memory()[1] < 2_000_000
    finally:
        tracemalloc.stop()


def test_an_item_as_long_and_as_deep_as_the_limits_is_read():
    longest, deepest = "a" * (MAX_PIECE - 2), json.loads("[" * MAX_DEPTH + "0" + "]" * MAX_DEPTH)
    file = io.BytesIO(json.dumps({"log": [longest, deepest, longest]}).encode())
    assert [list(items) for _, items in members(file)] == [[longest, deepest, longest]]


def test_a_file_that_unpacks_to_too_much_is_not_unpacked_whole():
    bomb = gzip.compress(b" " * (MAX_IMPORTED // 10), 1) * 100
    tracemalloc.start()
    try:
        assert "unpacked, it is over 200 MiB" in refusal(bomb)
        assert tracemalloc.get_traced_memory()[1] < MAX_IMPORTED / 10
    finally:
        tracemalloc.stop()
    assert "unpacked, it is over 200 MiB" in refusal(zipped("a.json", b" " * (MAX_IMPORTED + 1)))


def test_the_example_in_the_docs_imports():
    example = (Path(__file__).parents[2] / "docs/export-format.md").read_text().split("```json\n")[1].split("```")[0]
    assert write_export(*read_export(example.encode(), games())).decode() == example
    assert imported(example.encode())[0].cover.name == "Dust"
