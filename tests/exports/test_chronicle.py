import html
import io
import re

import pytest
from markdown_it import MarkdownIt

from bot.cards.kit.card import Attachment
from bot.exports.bundle import bundle, in_messages
from bot.exports.spool import Spooled
from rules.common import characters, npcs
from rules.secrets import for_players
from rules.table import play
from tests.exports.campaigns import GAMES, imported, played, write_chronicle
from tests.random_play import GM, NOW, actor, founded

MAP = Attachment("map.png", b"picture", "Ash [far] away")


def rendered(*chronicle):
    return MarkdownIt("commonmark").enable("strikethrough").render(write_chronicle(*chronicle))


def after(rule):
    campaign, log = founded("wastes")
    outcome = play(campaign, actor(GM), rule, now=NOW, die=None)
    return outcome.campaign, log + outcome.entries


@pytest.mark.parametrize("game", GAMES)
def test_the_chronicle_is_ordinary_markdown_with_its_maps(game):
    page = rendered(*played(game), [MAP])
    assert set(re.findall(r"<(\w+)", page)) <= {
        "h1",
        "h2",
        "h3",
        "p",
        "ul",
        "li",
        "strong",
        "em",
        "s",
        "blockquote",
        *("img", "u", "code", "details", "summary", "b", "small"),
    }
    assert '<img src="map.png"' in page
    assert "<h2>Session 1</h2>" in page
    assert "-#" not in page


@pytest.mark.parametrize(
    "typed", ["<b>hi</b> &amp; <@201>", "100. item", "1) item", "# big #", "![a](b) *c*", "---", "===", "> q", "-# x"]
)
def test_a_name_reads_as_it_was_typed(typed):
    page = rendered(*after(lambda table: npcs.add_npc(table, typed)))
    assert f"<h3>{html.escape(typed)}</h3>" in page


def test_no_user_is_named():
    text = write_chronicle(*after(lambda table: characters.pass_pc(table, 2, "202")))
    assert ("**Ash** has a new player." in text, "<@" in text) == (True, False)


def test_only_a_gms_chronicle_tells_secrets():
    def plot(table):
        npcs.add_npc(table, "Quokka", hidden=True)
        npcs.write_note(table, "Numbat")

    campaign, log = after(plot)
    assert all(word in write_chronicle(campaign, log) for word in ("Quokka", "Numbat"))
    assert not any(word in write_chronicle(for_players(campaign), log) for word in ("Quokka", "Numbat"))


def test_over_the_upload_limit_the_campaign_is_zipped_and_the_chronicle_comes_in_volumes():
    campaign, log = played("haunted")
    whole = bundle(io.BytesIO(), campaign, log, [MAP], 10**7)
    names = [each.name for each in (*whole.campaign, *whole.chronicle, *whole.maps)]
    assert names == ["dust.json", "dust-chronicle.md", "dust-map.png"]
    cut = bundle(io.BytesIO(), campaign, log, [MAP], whole.chronicle[0].size - 1)
    names = [each.name for each in (*cut.campaign, *cut.chronicle)]
    assert names == ["dust.zip", "dust-chronicle-1.md", "dust-chronicle-2.md"]
    assert imported(cut.campaign[0].read()) == imported(whole.campaign[0].read())
    assert b"".join(each.read() for each in cut.chronicle) == whole.chronicle[0].read()


@pytest.mark.parametrize(("mib", "expected"), [([10, 1, 1, 1, 10], [3, 2]), ([0] * 21, [10, 10, 1])])
def test_files_are_shared_out_among_messages_within_discords_limits(mib, expected):
    assert list(map(len, in_messages(Spooled("a", io.BytesIO(), 0, each << 20) for each in mib))) == expected
