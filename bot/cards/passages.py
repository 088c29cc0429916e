"""The story's own cards: a passage, a scene, and the buttons that answer, revise and share."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.events import recalled, tell_entries
from bot.cards.games import game_card
from bot.cards.kit.card import ROW_WIDTH, Button, Card, Style, notice, paged
from bot.cards.kit.paging import length
from bot.cards.kit.parts import Part, Small
from bot.cards.kit.prose import beginning
from bot.cards.kit.routes import Route, route_in
from bot.cards.kit.text import cut, name_of
from bot.cards.sparks import oracle_buttons, spark_button
from rules.campaign import Campaign
from rules.common.answers import QuestionAsked, unanswered
from rules.common.oracle import OracleAnswered
from rules.common.story import NARRATOR, Passage, Recalling, Said, SceneOpened, passage_in
from rules.common.turns import THE_GM, Turn, as_pc, takers
from rules.log import Entry
from rules.messages import _, listed
from rules.names import Named
from rules.people import Person, living_npcs, living_pcs, narrators, pcs_of
from rules.questions import MAX_OPTIONS, Blank, Choice, Option, Question, prose_blank
from rules.settings import settings_of
from rules.words import MAX_NAME, Literally, ours

_ALONE, _ON_A_ROLL, _LEAST = 4090, 2400, 400
"""Room for a passage that has a card to itself, for all the answers on a roll's card, and for any one of those."""

EDIT_OR_REMOVE = _("Edit or remove")
SHARE_FORM = Question(
    _("Share with the table"),
    (
        Choice(
            "what",
            _("Share"),
            (Option("card", _("What is on this card")), Option("all", _("All that I have written here"))),
        ),
    ),
    _("Your own words from a private thread will be in everyone’s log, recap and export. Other people’s stay private."),
)


def voices(view: Campaign, user: str) -> list[Named]:
    """Return all whom a user may speak as, in the players' view."""
    pcs = living_pcs(view) if user in view.cover.gms else pcs_of(view, user)
    return (
        [NARRATOR, *pcs_of(view, user), *reversed(living_npcs(view)), *(pc for pc in pcs if pc.player != user)]
        if user in narrators(view)
        else [*pcs]
    )


def say_form(view: Campaign, user: str, speaker: int, to: str = "") -> Question:
    """Return the form that takes a passage."""
    hint = Literally(ours("Discord’s *italics*, **bold** and ||spoilers|| work"))
    parts: list[Blank | Choice] = [prose_blank("text", _("What you say or do"), hint=hint)]
    if options := tuple(Option(str(each.id), each.name) for each in takers(view, speaker)):
        parts.append(Choice("to", _("Hand the turn to"), options, least=0, chosen=(to,)))
    among = sorted(voices(view, user), key=lambda each: str(each.id) != str(speaker))[:MAX_OPTIONS]
    if among[1:]:
        parts.append(
            Choice("as", _("As"), tuple(Option(str(each.id), each.name) for each in among), chosen=(str(speaker),))
        )
    return Question(_("As {name}", name=name_of(view, speaker)) if speaker else _("As the narrator"), tuple(parts))


def for_a_newcomer(form: Question, name: str) -> Question:
    """Return that form for the first words of an NPC who is yet to be added."""
    named = Blank("name", _("Name"), most=MAX_NAME, value=name, public=True)
    return Question(_("Add and speak"), (named, *(each for each in form.parts if each.key != "as")))


def story_card(view: Campaign, entry: Entry) -> Card | None:
    """Draw a card that begins with a passage or a scene, if this entry is one."""
    match first := entry.events[0]:
        case SceneOpened(title=title, about=about, recalls=recalls):
            lines = beginning(about, _room_beside(view, first))[0] if about else [_("A new scene begins.")]
            return game_card(view, title, [*lines, *recalled(view, recalls)])
        case Passage(speaker=speaker, text=text) if passage_in(entry):
            lines = [*beginning(text, _room_beside(view, first))[0], *_under(view, first)]
            return game_card(view, name_of(view, speaker) if speaker else "", lines)
        case Passage():
            return game_card(view, "", [])
    return None


def _under(view: Campaign, passage: Passage) -> list[Part]:
    if not (isinstance(passage, Said) and (passage.to or passage.to_gm)):
        return recalled(view, passage.recalls)
    names = [cut(name_of(view, pc), 24) for pc in passage.to]
    over = _("Over to the GM.") if passage.to_gm else _("Over to {pcs}.", pcs=listed(names))
    return [*recalled(view, passage.recalls), Small(over)]


def _room_beside(view: Campaign, words: Recalling) -> int:
    return (
        _ALONE
        - length(recalled(view, words.recalls))
        - 700 * (isinstance(words, Said) and bool(words.to or words.to_gm))
    )


def reply_button(here: Route, back_to: str = "") -> Button:
    """Return the button that opens the form for a passage, which may hand the turn back."""
    return Button(_("Reply"), here.to("speak", back_to), Style.primary)


def _turn_buttons(view: Campaign, here: Route, said: Said) -> list[Button]:
    buttons = [reply_button(here, "" if not (said.to or said.to_gm) else str(as_pc(view, said.speaker) or THE_GM))]
    if any(each.ready(view) for each in view.all(Turn, lambda each: each.card == here.card)):
        buttons.append(Button(_("Pass"), here.to("pass", here.card)))
    return buttons + [spark_button(here, "twist")] * (not said.speaker and settings_of(view).no_gm)


def room_for_answers(entries: Sequence[Entry]) -> int:
    """Return how much of each answer a roll's card shows."""
    return max(_ON_A_ROLL // (sum(passage_in(entry) is not None for entry in entries) or 1), _LEAST)


def answer_buttons(here: Route, card: int) -> list[Button]:
    """Return the two ways to close a card's questions."""
    return [Button(_("Answer"), here.to("reply", card), Style.primary), Button(_("Said aloud"), here.to("aloud", card))]


def story_buttons(view: Campaign, here: Route, entries: Sequence[Entry]) -> list[Button]:
    """Return the buttons for a card's questions, passages and private words. `entries` includes those undone."""
    questions, first = unanswered(view, entries), entries[0].events[0] if entries else None
    write, aloud = answer_buttons(here, here.card)
    buttons = [write] * bool(questions) + [aloud] * any(not each.optional for each in questions)
    texts = [passage.text for entry in entries if (passage := passage_in(entry))]
    if any(not each.text for each in questions):
        buttons.append(spark_button(here, "twist", here.card))
    elif isinstance(first, SceneOpened):
        buttons, texts = [reply_button(here), spark_button(here, "twist")], [first.about]
    elif isinstance(first, Said) and first.text and not entries[0].undone:
        buttons += _turn_buttons(view, here, first)
    elif isinstance(first, OracleAnswered) and not entries[0].undone:
        buttons += oracle_buttons(here)
    if texts:
        standing = [entry for entry in entries if not entry.undone]
        alone = isinstance(first, Recalling)
        room = _room_beside(view, first) if isinstance(first, Recalling) else room_for_answers(standing)
        if standing and not all(beginning(text, room, quoted=not alone)[1] for text in texts):
            buttons.append(Button(_("Read it all"), here.to("read", here.card, 0)))
        buttons.append(Button(EDIT_OR_REMOVE, here.to("revise", here.card)))
    if any(entry.private and not entry.undone for entry in entries):
        buttons.append(Button(_("Share"), here.to("share", here.card)))
    return buttons


def whole_passages_card(view: Campaign, campaign_id: int, card: int, entries: Sequence[Entry], page: int) -> Card:
    """Draw a card's questions and passages in full, in private."""
    words = [
        replace(entry, events=events, why="")
        for entry in entries
        if not entry.undone and (events := tuple(e for e in entry.events if isinstance(e, Recalling | QuestionAsked)))
    ]
    whole = game_card(view, "", list(tell_entries(view, words)) or [_("There is nothing here now.")], private=True)
    return paged(whole, page, lambda to: route_in(campaign_id).to("read", card, to))


def already_kept_card(campaign_id: int, card: int, *, changed: bool) -> Card:
    """Offer, in private, to update or remove a message that is in the story."""
    here = route_in(campaign_id)
    update = [Button(_("Update"), here.to("kept", card, True), Style.primary)] if changed else []
    text = (
        _("That is in the story already, with its earlier words.")
        if changed
        else _("That is in the story already, just as it reads now.")
    )
    return notice(text, *update, Button(_("Remove"), here.to("kept", card, False), Style.danger))


def kept_card(campaign_id: int, card: int, candidates: Sequence[Person], *, has_files: bool) -> Card:
    """Say in private that a message was kept, and ask whose it is if a proxy bot's name leaves a doubt."""
    lines: list[Part] = [_("Kept in the story. Use this menu on it again to update or remove it.")]
    lines += [
        _("Only its words were kept, and not its pictures or files. /picture sets a portrait or a drawing.")
    ] * has_files
    lines += [_("It is under the name that it was posted with. Is it one of these?")] * bool(candidates)
    buttons = [
        Button(each.name, route_in(campaign_id).to("posted-by", card, each.id)) for each in candidates[:ROW_WIDTH]
    ]
    return Card(lines=lines, rows=[buttons], private=True)
