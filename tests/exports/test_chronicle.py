import html
import re

import pytest
from markdown_it import MarkdownIt

from bot.cards.kit.card import Attachment
from bot.exports.bundle import bundle
from rules.common import characters, npcs
from rules.refusal import Refusal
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


def test_what_is_over_the_upload_limit_is_zipped_and_still_imports():
    campaign, log = played("haunted")
    whole = bundle(campaign, log, [MAP], 10**7)
    assert [each.name for each in (whole.campaign, *whole.chronicle)] == [
        "dust.json",
        "dust-chronicle.md",
        "dust-map.png",
    ]
    packed = bundle(campaign, log, [MAP], len(whole.chronicle[0].content) - 1)
    assert (packed.campaign.name, packed.chronicle[0].name) == ("dust.zip", "dust-chronicle.zip")
    assert imported(packed.campaign.content) == imported(whole.campaign.content)


def test_a_campaign_too_big_even_when_zipped_is_refused():
    with pytest.raises(Refusal, match="Even zipped"):
        bundle(*played("haunted"), [], 100)
