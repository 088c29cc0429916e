"""The story's own cards: a passage, a scene, and the buttons that answer, revise and share."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.events import recalled, tell_entries
from bot.cards.games import game_card
from bot.cards.kit.card import ROW_WIDTH, Button, Card, Style, notice, paged
from bot.cards.kit.paging import length
from bot.cards.kit.parts import Part
from bot.cards.kit.prose import beginning
from bot.cards.kit.routes import Route, route_in
from bot.cards.kit.text import name_of
from bot.cards.sparks import oracle_buttons, spark_button
from rules.campaign import Campaign
from rules.common.answers import QuestionAsked, unanswered
from rules.common.oracle import OracleAnswered
from rules.common.story import Passage, Recalling, Said, SceneOpened, passage_in
from rules.log import Entry
from rules.people import Person
from rules.questions import Blank, Choice, Option, Question, prose_blank
from rules.settings import settings_of
from rules.words import MAX_NAME

_ALONE, _ON_A_ROLL, _LEAST = 4090, 2400, 400
"""Room for a passage that has a card to itself, for all the answers on a roll's card, and for any one of those."""

EDIT_OR_REMOVE = "Edit or remove"
SHARE_FORM = Question(
    "Share with the table",
    (Choice("what", "Share", (Option("card", "What is on this card"), Option("all", "All that I have written here"))),),
    "Your own words from a private thread will be in everyone’s log, recap and export. Other people’s stay private.",
)


def say_form(view: Campaign, speaker: int) -> Question:
    """Return the form that takes a passage."""
    title = f"As {name_of(view, speaker)}" if speaker else "As the narrator"
    return Question(
        title, (prose_blank("text", "What you say or do", hint="Discord’s *italics*, **bold** and ||spoilers|| work"),)
    )


def newcomer_form(name: str) -> Question:
    """Return the form that adds an NPC with their first words."""
    parts = Blank("name", "Name", most=MAX_NAME, value=name, public=True), prose_blank("text", "What they say or do")
    return Question("Add and speak", parts)


def story_card(view: Campaign, entry: Entry) -> Card | None:
    """Draw a card that begins with a passage or a scene, if this entry is one."""
    match entry.events[0]:
        case SceneOpened(title=title, about=about, recalls=recalls):
            lines = beginning(about, _room_beside(recalls))[0] if about else ["A new scene begins."]
            return game_card(view, title, [*lines, *recalled(recalls)])
        case Passage(speaker=speaker, text=text, recalls=recalls) if passage_in(entry):
            lines = [*beginning(text, _room_beside(recalls))[0], *recalled(recalls)]
            return game_card(view, name_of(view, speaker) if speaker else "", lines)
        case Passage():
            return game_card(view, "", [])
    return None


def _room_beside(recalls: str) -> int:
    return _ALONE - length(recalled(recalls))


def room_for_answers(entries: Sequence[Entry]) -> int:
    """Return how much of each answer a roll's card shows."""
    return max(_ON_A_ROLL // (sum(passage_in(entry) is not None for entry in entries) or 1), _LEAST)


def answer_buttons(here: Route, card: int) -> list[Button]:
    """Return the two ways to close a card's questions."""
    return [Button("Answer", here.to("reply", card), Style.primary), Button("Said aloud", here.to("aloud", card))]


def story_buttons(view: Campaign, here: Route, entries: Sequence[Entry]) -> list[Button]:
    """Return the buttons for a card's questions, passages and private words. `entries` includes those undone."""
    questions, first = unanswered(view, entries), entries[0].events[0] if entries else None
    write, aloud = answer_buttons(here, here.card)
    buttons = [write] * bool(questions) + [aloud] * any(not each.optional for each in questions)
    texts = [passage.text for entry in entries if (passage := passage_in(entry))]
    if any(not each.text for each in questions):
        buttons.append(spark_button(here, "twist", here.card))
    elif isinstance(first, SceneOpened):
        buttons, texts = [spark_button(here, "twist")], [first.about]
    elif isinstance(first, Said) and not first.speaker and settings_of(view).no_gm:
        buttons.append(spark_button(here, "twist"))
    elif isinstance(first, OracleAnswered) and not entries[0].undone:
        buttons += oracle_buttons(here)
    if texts:
        standing = [entry for entry in entries if not entry.undone]
        alone = isinstance(first, Recalling)
        room = _room_beside(first.recalls) if isinstance(first, Recalling) else room_for_answers(standing)
        if standing and not all(beginning(text, room, quoted=not alone)[1] for text in texts):
            buttons.append(Button("Read it all", here.to("read", here.card, 0)))
        buttons.append(Button(EDIT_OR_REMOVE, here.to("revise", here.card)))
    if any(entry.private and not entry.undone for entry in entries):
        buttons.append(Button("Share", here.to("share", here.card)))
    return buttons


def whole_passages_card(view: Campaign, campaign_id: int, card: int, entries: Sequence[Entry], page: int) -> Card:
    """Draw a card's questions and passages in full, in private."""
    words = [
        replace(entry, events=events, why="")
        for entry in entries
        if not entry.undone and (events := tuple(e for e in entry.events if isinstance(e, Recalling | QuestionAsked)))
    ]
    whole = game_card(view, "", list(tell_entries(view, words)) or ["There is nothing here now."], private=True)
    return paged(whole, page, lambda to: route_in(campaign_id).to("read", card, to))


def already_kept_card(campaign_id: int, card: int, *, changed: bool) -> Card:
    """Offer, in private, to update or remove a message that is in the story."""
    here = route_in(campaign_id)
    update = [Button("Update", here.to("kept", card, True), Style.primary)] if changed else []
    text = "That is in the story already, " + ("with its earlier words." if changed else "just as it reads now.")
    return notice(text, *update, Button("Remove", here.to("kept", card, False), Style.danger))


def kept_card(campaign_id: int, card: int, candidates: Sequence[Person], *, has_files: bool) -> Card:
    """Say in private that a message was kept, and ask whose it is if a proxy bot's name leaves a doubt."""
    lines: list[Part] = ["Kept in the story. Use this menu on it again to update or remove it."]
    lines += [
        "Only its words were kept, and not its pictures or files. /picture sets a portrait or a drawing."
    ] * has_files
    lines += ["It is under the name that it was posted with. Is it one of these?"] * bool(candidates)
    buttons = [
        Button(each.name, route_in(campaign_id).to("posted-by", card, each.id)) for each in candidates[:ROW_WIDTH]
    ]
    return Card(lines=lines, rows=[buttons], private=True)
