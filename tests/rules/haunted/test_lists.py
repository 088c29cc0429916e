"""Reading a list as it was pasted."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.haunted.lists import parse_list
from rules.refusal import Refusal

BULLETS = ["", "- ", "-", "* ", "• ", "•\t", "\uf0b7", "– ", "1. ", "12) ", "(3) ", "a) ", "b. ", "- [ ] ", "  > "]
ITEMS = st.lists(st.from_regex(r"[A-ZÉЖ][a-zé]{1,8}( [a-z0-9-]{1,8}){0,3}[?.]", fullmatch=True), unique=True)


@given(ITEMS, st.sampled_from(BULLETS), st.sampled_from(["\n", "\r\n", "\r", "\n\n", "\n---\n"]))
def test_items_come_back_whatever_their_bullets_and_line_ends(items, bullet, end):
    assert parse_list("".join(f"{bullet}{item}{end}" for item in items)) == tuple(items)


@given(st.text(max_size=90) | st.text("-*•1a.)[] \n\r\u200bX", max_size=40))
def test_any_text_gives_distinct_tidy_items_that_survive_being_pasted_again(pasted):
    items = parse_list(pasted)
    assert len(set(items)) == len(items)
    assert all(item and item == item.strip() for item in items)
    assert parse_list("\n".join(items)) == items


@pytest.mark.parametrize("line", ["-1 forward", "+1 ongoing", "*Really* look", "1.5 miles", "10:30 again", "___ left"])
def test_what_only_looks_like_a_bullet_is_kept(line):
    assert parse_list(line) == (line,)


def test_a_line_that_is_too_long_is_named():
    with pytest.raises(Refusal, match="starts “Once upon"):
        parse_list(f"Short\nOnce upon {'a' * 300}")
