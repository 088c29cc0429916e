"""What a typed name means."""

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from bot.cards.kit.text import cut
from bot.cards.kit.writers import MARKDOWN
from rules.dice import EVERY_ROLL, parse_dice
from rules.names import Item, known_or_new, label, named_in_full, pick, suggestions
from rules.refusal import Ambiguous, Refusal
from rules.typed import clean_name

SKULL = "<:skull:123456789012345678>"
NAMES = ["Eleanor Vance", "Mary-Anne", "The Ferryman", "☀ Sol", '"Doc" O’Neil', "𝓛𝓾𝓷𝓪", "ᴡʀᴇɴ", f"Grim {SKULL}", "Bo"]
CAST = [Item(str(nth), name) for nth, name in enumerate([*NAMES, "Ruin 1", "Amanda"])]


def meant(typed, among=CAST):
    found = known_or_new(typed, among, "someone else", beginnings=True)
    return found and found.name


@pytest.mark.parametrize(
    ("typed", "nth"),
    [
        *[(typed, 0) for typed in ("Eleanor,", "@Eleanor", '"Eleanor Vance"', "“eleanor vance”", "**Eleanor Vance**")],
        ("Mary Anne", 1),
        ("☀️ Sol", 3),
        ("“Doc” O'Neil", 4),
        ("doc oneil", 4),
        ("Luna", 5),
        ("Wren", 6),
        ("Grim :skull:", 7),
        (f"Grim {SKULL}", 7),
    ],
)
def test_style_and_punctuation_make_no_difference_to_a_name_or_its_picker(typed, nth):
    assert meant(typed) == NAMES[nth]
    assert suggestions(typed, CAST)[0].name == NAMES[nth]


@pytest.mark.parametrize(
    ("typed", "nth"), [("Elenor", 0), ("Vance", 0), ("Maryanne", 1), ("Ferryman", 2), ("Sol", 3), ("old Luna", 5)]
)
def test_a_near_name_is_asked_about_and_each_reading_means_only_itself(typed, nth):
    with pytest.raises(Ambiguous) as asked:
        meant(typed)
    assert asked.value.typed == typed
    assert [meant(each.text) for each in asked.value.readings] == [NAMES[nth], None]


@pytest.mark.parametrize("typed", ["the door", "a rock", "Ruin 2", "the rope that Luna holds", '"Eleanor"', "Al"])
def test_a_plainly_new_name_needs_no_question(typed):
    assert meant(typed) is None


def test_a_beginning_does_not_run_across_words_or_beat_another_names_whole_word():
    with pytest.raises(Ambiguous, match="Did you mean Amanda"):
        meant("a man")
    with pytest.raises(Ambiguous, match="could be Quillon or Marshal Quill"):
        meant("Quill", [Item("1", "Marshal Quill"), Item("2", "Quillon")])


@pytest.mark.parametrize("typed", ["the cold", "The fog", "the door"])
def test_an_article_makes_nothing_near_to_a_name(typed):
    assert known_or_new(typed, [Item("1", "Theo")], "someone else") is None


def test_a_stale_pick_is_not_read_as_a_name():
    with pytest.raises(Refusal, match="Pick again"):
        meant("#12", [Item("1", "12"), Item("2", "12 Monkeys")])


@pytest.mark.parametrize(
    "twins", [("Rose ❤️", "Rose ❤"), ("Luna", "𝓛𝓾𝓷𝓪"), ("Mary Anne", "Mary-Anne"), ('"Doc"', "“Doc”", "Doc")]
)
def test_lookalikes_are_each_found_by_their_own_spelling(twins):
    among = [Item(str(nth), name) for nth, name in enumerate(twins)]
    assert tuple(meant(name, among) for name in twins) == twins


@pytest.mark.parametrize("name", ["spiders, " * 30, "🕷" * 200, "gore · " + "and more " * 20, f"{SKULL} bones " * 18])
def test_a_label_that_was_cut_to_fit_still_picks(name):
    among = [Item("1", "gore"), Item("2", name.strip())]
    sent = cut(label(among[1]), 100)
    assert sent.endswith("…")
    assert pick(sent, among, "line").id == "2"


def test_a_servers_emoji_is_counted_and_shown_as_it_is_typed():
    assert clean_name(f"Grim {SKULL} <a:fire:123456789012345678>") == "Grim :skull: :fire:"
    assert MARKDOWN.text(f"Grim {SKULL}") == "Grim :skull:"


LETTERS = st.sampled_from("abcdeilmnorstAEMéßøжλ한山7")


@st.composite
def name_and_small_change(draw):
    words = draw(st.lists(st.text(LETTERS, min_size=2, max_size=9), min_size=1, max_size=4))
    name = draw(st.sampled_from([" ", "-", ", "])).join(words)
    at, letter = draw(st.integers(0, len(name) - 1)), draw(LETTERS)
    mark = draw(st.sampled_from(".,!?@#*_-'’ "))
    before, here, after = name[:at], name[at], name[at + 1 :]
    slips = [before + after, before + letter + after, before + letter + here + after]
    slips += [before + after[:1] + here + after[1:]]
    punctuated = [mark + name, name + mark, before + mark + here + after]
    quoted = [f'"{name}"', f"“{name}”", f"'{name}'", f"«{name}»"]
    return name, draw(st.sampled_from([*slips, *punctuated, *quoted, name.upper(), name.swapcase(), *words]))


@given(name_and_small_change(), st.booleans())
def test_no_small_change_to_a_known_name_passes_for_a_stranger(change, beginnings):
    name, typed = change
    assume(not name[-2:].isdigit())  # Another number at the end is another in a series.
    assume(not (typed[0] == "#" and typed[1:].isdigit()))
    known = Item("1", name)
    try:
        offered = [f"#{known_or_new(typed, [known], 'someone else', beginnings=beginnings).id}"]
    except Ambiguous as asked:
        offered = [each.text for each in asked.readings]
    assert offered[0] == "#1"


@pytest.mark.parametrize("total", range(2, 13))
def test_a_total_is_asked_about_where_dice_are_summed(total):
    with pytest.raises(Ambiguous) as asked:
        parse_dice(str(total), summed=True)
    offered = {parse_dice(each.text, summed=True) for each in asked.value.readings}
    as_faces = {(1, total - 10)} if total > 10 else set()
    assert offered == {(a, b) for a, b in EVERY_ROLL if a >= b and a + b == total} | as_faces


def test_two_digits_are_faces_where_they_can_be_no_total():
    assert [parse_dice("12"), parse_dice("11"), parse_dice("63", summed=True)] == [(1, 2), (1, 1), (6, 3)]


def test_a_name_that_is_only_an_accent_is_not_what_every_other_name_means():
    assert named_in_full("the bandit", [Item("1", "\u0301")]) is None
