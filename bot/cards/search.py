"""What `/find` shows, and the latest things said by or about someone."""

from collections.abc import Iterator, Mapping, Sequence

from bot.cards.events import byline, speaker_of
from bot.cards.games import game_card
from bot.cards.kit.card import Button, Card, Menu
from bot.cards.kit.parts import Apart, Bullet, Link, Part, Quote, Small, bold, section, together
from bot.cards.kit.prose import excerpt
from bot.cards.kit.routes import Route
from bot.cards.kit.text import who
from bot.cards.passages import EDIT_OR_REMOVE
from rules.campaign import Campaign
from rules.common.pictures import subjects
from rules.common.revising import Found, choices, may_remove
from rules.common.searching import Search
from rules.common.story import passage_in
from rules.log import Entry
from rules.messages import Message, _, joined, listed
from rules.words import Words

RESULTS = 5
"""How many entries a page has."""

Result = tuple[Entry, Sequence[Words]]


def search_card(
    search: Search,
    user: str,
    found: Sequence[Result],
    links: Mapping[int, str],
    routes: Mapping[Message, Route],
    *,
    first: bool,
) -> Card:
    """Draw a page of results in private. `routes` are the buttons that it may have, by their labels."""
    view, unlogged = search.view, [*search.unlogged()][:RESULTS] * first
    lines = [*section(_("People and places"), _named(search) if first else ())]
    lines += section(_("Not in the log"), (Quote(excerpt(each, [*search.terms])) for each in unlogged))
    for entry, texts in found:
        lines += result_lines(view, entry, texts, links.get(entry.seq, ""), [*search.terms])
    texts = [*unlogged, *(words for _entry, its in found for words in its)]
    changeable = any(may_remove(view, user, words) for words in texts)
    buttons = [Button(label, route) for label, route in routes.items() if changeable or label != EDIT_OR_REMOVE]
    return game_card(
        view, _("Found"), lines or [_("Nothing holds all of those words. Try fewer.")], [buttons], private=True
    )


def _named(search: Search) -> Sequence[Part]:
    named = (each for each in subjects(search.view) if search.holds(each.name))
    return [Bullet(joined([bold(each.name), each.hint], " · ")) for each in named][:RESULTS]


def result_lines(
    view: Campaign, entry: Entry, texts: Sequence[Words], link: str, terms: Sequence[str]
) -> Iterator[Part]:
    """Yield whom some texts are about, a little of each, and who typed them, when and where."""
    passage = passage_in(entry)
    head = speaker_of(view, passage) if passage else listed([who(view, each) for each in sorted(entry.people)][:3])
    quotes = (Quote(excerpt(each, terms, 240 // len(texts[:2]))) for each in texts[:2])
    facts = [*byline(view, entry), Link(_("Go to it"), link) if link else ""]
    yield Apart(together(head, *quotes, Small(joined(facts, " · "))))


def which_words_card(view: Campaign, route: Route, found: Sequence[Found]) -> Card:
    """Ask which of more texts than a form can take is meant."""
    menu = Menu(_("Which words?"), route.filling("words"), choices(each.words for each in found))
    return game_card(view, EDIT_OR_REMOVE, [_("Pick the words.")], [menu], private=True)
