import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.cards.clocks import dial
from bot.cards.kit.card import Card
from bot.cards.kit.parts import Change, Checkbox, Link, Styled, bold, labelled
from bot.cards.kit.plain_text import messages_for
from bot.cards.kit.prose import prose_lines
from bot.cards.kit.text import width
from bot.cards.kit.writers import MARKDOWN
from tests.cards.fitting import PLAIN
from tests.depth import DEPTH


def sent(*lines, **parts):
    messages = [each.as_message() for each in messages_for(PLAIN, Card(lines=lines, colour=1, **parts))]
    assert not any("embeds" in each for each in messages)
    return [each["content"] for each in messages]


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        (labelled("Kiln", Change(2, bold(4))), "Kiln: 2 becomes **4**"),
        (labelled("A → B", Change(2, 4)), "A → B: 2 becomes 4"),
        (Styled("struck", "1 → ~~2~~"), r"“1 → \~\~2\~\~”"),
        (labelled("▰ Dusk", dial(2, 4, old=1)), "▰ Dusk: 1 becomes 2 of 4"),
        (Checkbox("☐ †", ticked=True), "Done: ☐ †"),
        ("https://example.com/a", r"https\://example.com/a"),
        (Link("Book", "https://example.com/a"), "[Book](<https://example.com/a>)"),
        ("discord.gg/table", "discord\u200b.gg/table"),
    ],
)
def test_the_bots_signs_become_words_and_users_stay_as_typed(line, shown):
    assert sent(line) == [shown]


def test_an_embed_shows_a_users_arrow_as_typed():
    (embed,) = Card("A → B", ["C → D"], colour=1).as_message()["embeds"]
    assert (embed.title, embed.description) == ("A → B", "C → D")


def test_the_title_and_the_footer_are_kept():
    assert sent("One", "", "Two", title="Ash", footer="*Dust*") == ["**Ash**\nOne\n\nTwo\n-# \\*Dust\\*"]


@settings(max_examples=30 * DEPTH)
@given(st.text("ab *~→😀\n#", min_size=1, max_size=40), st.integers(0, 20))
def test_nothing_of_a_long_card_is_lost(phrase, pinged):
    lines = list(prose_lines((phrase * 4000)[:4000], 4088))
    contents = sent(*lines, pings=[str(10**18 + nth) for nth in range(pinged)])
    assert all(width(each) <= 2000 for each in contents)
    ignored = re.compile(r"<@\d+>|[\s\u200b\u2060*~“”\\#]")
    assert ignored.sub("", "".join(contents)) == ignored.sub("", MARKDOWN.lines(lines))
