"""Users' prose is read as Discord reads it, and written again by each output."""

import re

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.cards.kit.paging import pages
from bot.cards.kit.parts import Deed, Quote, Within, bold
from bot.cards.kit.prose import beginning, excerpt, quoted_prose
from bot.cards.kit.text import cut
from bot.cards.kit.writers import MARKDOWN, Markdown, bare
from bot.exports.book.markup import Html
from bot.exports.chronicle import CommonMark
from rules.messages import _
from rules.prose import read_lines
from rules.typed import clean_prose
from rules.words import Stamp, Words
from tests.depth import DEPTH
from tests.random_play import GM, PLAYERS, founded

VIEW = founded("haunted")[0]


def typed(text):
    return Words(clean_prose(text, "It", required=False), Stamp(1, "201"))


@pytest.mark.parametrize(
    ("text", "on_a_card", "in_the_book"),
    [
        ("*She walks in.\n\nShe sits.*", "*She walks in.*\n\n*She sits.*", "<em>She walks in.</em>¶<em>She sits.</em>"),
        ("**Jun:**Hello", "**Jun:**Hello", "<strong>Jun:</strong>Hello"),
        (
            "彼女は**「待って」**と言った。",
            "彼女は**「待って」**と言った。",
            "彼女は<strong>「待って」</strong>と言った。",
        ),
        (
            "https://example.org/user/_moth_/",
            r"https\://example.org/user/\_moth\_/",
            "https://example.org/user/_moth_/",
        ),
        ("`*do not*`", "`*do not*`", "<code>*do not*</code>"),
        (r"¯\_(ツ)_/¯", r"¯\\\_(ツ)\_/¯", r"¯\_(ツ)_/¯"),
        ("__never__ ~~love~~", "__never__ ~~love~~", "<u>never</u> <s>love</s>"),
        ("snake_case_name, 2 * 3 * 4", r"snake\_case\_name, 2 \* 3 \* 4", "snake_case_name, 2 * 3 * 4"),
        ("[the song](https://a.example/b)", r"the song (https\://a.example/b)", "the song (https://a.example/b)"),
        ("אחת *שתיים* שלוש", "\u2068אחת *שתיים* שלוש\u2069", "אחת <em>שתיים</em> שלוש"),
        (f"Over to <@{PLAYERS[0]}>, <@!{GM}>, <@9>", "Over to Mara, the GM, someone", "Over to Mara, the GM, someone"),
        ("<@&5> <#6> </roll smart:7>", "a role <#6> /roll smart", "a role another channel /roll smart"),
        ("<t:1800000000:F>", "<t:1800000000:F>", "2027-01-15 08:00 UTC"),
        ("```py\na *b*\nc\n```", "`a *b*`\n`c`", "<code>a *b*</code><br><code>c</code>"),
    ],
)
def test_styles_links_and_mentions_read_as_they_do_in_discord(text, on_a_card, in_the_book):
    assert Markdown(VIEW).line(typed(text)) == on_a_card
    assert Html(VIEW).prose(typed(text)) == "".join(f'<p dir="auto">{each}</p>' for each in in_the_book.split("¶"))


def test_quotes_and_lists_are_set_as_discord_sets_them():
    text = "> said\n- one\n  - inner\n1. first"
    assert MARKDOWN.line(typed(text)) == text
    assert MARKDOWN.lines(quoted_prose(typed(text))) == "> ▎said\n> - one\n>   - inner\n> 1. first"
    assert re.findall('class="([a-z ]+)"', Html().prose(typed(text))) == [
        *("quote", "item", "mark", "item inner", "mark", "item", "mark")
    ]


def test_a_heading_or_an_aside_is_quoted_so_that_it_cannot_pass_for_the_bots():
    assert MARKDOWN.line(typed("# 12 · Strong hit\n-# The GM acted")) == "> # 12 · Strong hit\n> -# The GM acted"
    assert "<h" not in Html().prose(typed("# Epilogue"))


def test_a_users_emphasis_is_not_tangled_with_ours():
    assert MARKDOWN.line(Deed(typed("He *whispers* it"))) == "“He *whispers* it”"
    assert MARKDOWN.line(Deed(typed("He says it"))) == "*“He says it”*"
    assert MARKDOWN.line(_("A scene: **{title}**", title=typed("**Ash** falls"))) == "A scene: **Ash** falls"


def test_a_long_right_to_left_line_has_one_isolate():
    (line,) = quoted_prose(typed("אחת *שתיים* שלוש " * 60))
    assert MARKDOWN.line(line).count("\u2068") == 1


def uncovered(markdown):
    return re.sub(r"\|\|.+?\|\|", "", markdown)


def test_a_spoiler_stays_covered_when_it_is_cut_split_or_put_on_a_label():
    text = typed(f"She opens it. ||{'The lodger is her father. ' * 70}\n\n{'Her father! ' * 150}|| She sits.")
    short = typed("She opens it. ||The lodger is her father.|| She sits down.")
    shown = [
        *(MARKDOWN.lines(page) for most in (300, 1800) for page in pages(quoted_prose(text), most)),
        *(MARKDOWN.lines(beginning(text, most)[0]) for most in (40, 400, 4090)),
        *(MARKDOWN.line(Quote(excerpt(text, ["father"], most))) for most in (20, 200)),
        *(MARKDOWN.line(Within(bold(short), most)) for most in (20, 30, 45)),
        *(cut(each, most) for each in (short, f"+1 {short}") for most in (25, 40, 100)),
        bare(short),
    ]
    assert len(shown) > 25
    assert not [each for each in shown if re.search("lodger|father", uncovered(each))]
    assert "<summary>Spoiler</summary>The lodger is her father.</details>" in CommonMark().inline(short)


def visible(nodes, covered=False):
    """Yield each letter in the oracle's reading, and whether it is covered."""
    for node in nodes:
        value = node.get("value")
        if isinstance(value, str):
            yield from ((letter, covered) for letter in value if letter.isalpha())
        elif isinstance(value, dict) and "url" in value:
            yield from visible([*(value["text"] or ()), {"value": value["url"]}], covered)
        elif isinstance(value, dict):
            inner = value.get("content") or [part for item in value.get("items", ()) for part in item["content"]]
            yield from visible(
                [{"value": inner}] if isinstance(inner, str) else inner, covered or node["type"] == "spoiler"
            )
        elif isinstance(value, list):
            yield from visible(value, covered)


PIECES = (
    "*",
    "**",
    "***",
    "_",
    "__",
    "~~",
    "||",
    "||",
    "`",
    "\\",
    " ",
    " ",
    "\n",
    "\n\n",
    "\n> ",
    "\n- ",
    "\n# ",
    "\n-# ",
)
PIECES += ("word", "two words", "é彼", ".", " https://a.example/x_y_ ", " [song](https://a.example/s) ")


@settings(max_examples=600 * DEPTH)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
@example("**a||b**c||x||")
def test_we_show_the_same_words_as_the_oracle_and_uncover_nothing_that_it_covers(text):
    oracle = pytest.importorskip("discord_markdown", reason="discord-markdown-py has wheels only for Linux")
    text = typed(text)
    theirs = list(visible(oracle.parse(text)))
    spans = [span for line in read_lines(text) for span in line.spans]
    ours = [(letter, "spoiler" in span.styles) for span in spans for letter in span.text if letter.isalpha()]
    assert [letter for letter, _ in ours] == [letter for letter, _ in theirs]
    assert all(we or not they for (_, we), (_, they) in zip(ours, theirs, strict=True))
    # What we send is read by Discord in its turn.
    assert list(visible(oracle.parse(MARKDOWN.lines(quoted_prose(text))))) == ours
