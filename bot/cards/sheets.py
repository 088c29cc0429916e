"""The cards that look someone up: a sheet, distances, and odds."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.games import game_card, presenter_of
from bot.cards.kit.card import Button, Card, Style, in_rows, paged, picture_of
from bot.cards.kit.forms import Controls
from bot.cards.kit.parts import Bullet, Heading, Inline, Part, Small, section
from bot.cards.kit.routes import Route, route_in
from bot.cards.kit.text import name_of
from bot.cards.pictures import offers
from bot.cards.prompts import prompts_for
from rules.campaign import Campaign, Unfinished
from rules.common.corrections import upkeep_of
from rules.common.epilogue import LastLine
from rules.common.npcs import Note
from rules.common.revising import shareable
from rules.common.sessions import Ending
from rules.game import Subject
from rules.messages import _, joined, listed
from rules.people import STANDINGS, Person, close_to, narrators
from rules.secrets import for_all_ages
from rules.table import Actor
from rules.words import Words


def sheet_card(
    view: Campaign, campaign_id: int, actor: Actor, person: Person, page: int = 0, lately: Sequence[Part] = ()
) -> Card:
    """Draw a sheet in private, with buttons for what this reader can do to it."""
    here = route_in(campaign_id)
    facts: list[Inline] = [_("NPC") if person.npc else _("Your PC") if person.player == actor.user else _("PC")]
    if person.pronouns:
        facts.append(person.pronouns)
    if pcs := close_to(view, person.id):
        facts.append(_("close to {pcs}", pcs=listed([name_of(view, each) for each in pcs])))
    if person.hidden:
        facts.append(_("hidden"))
    if person.status != "active":
        facts.append(STANDINGS[person.standing])
    lines: list[Part] = [Small(joined(facts, " · "))]
    if person.about:
        lines.append(person.about)
    lines += section(_("Lately"), lately)
    lines += presenter_of(view).sheet_lines(view if actor.age_restricted else for_all_ages(view), person)
    if last := view.find(LastLine, person.id):
        lines += [Heading(_("Last line")), last.line]
    lines += section(_("GM’s notes"), (Bullet(note.text) for note in view.all(Note) if note.about == person.id))
    buttons = []
    if not person.npc and actor.user in (person.player, *view.cover.gms):
        if prompts := prompts_for(view, actor, person.id):
            buttons.append(
                Button(_("Write and answer ({n})", n=len(prompts)), here.to("desk", person.id, 0, 0), Style.primary)
            )
        buttons += pc_actions(view, here, person).buttons
        buttons += [Button(edit.name, here.to("upkeep", person.id, edit.id)) for edit in upkeep_of(view, person)]
    if person.npc and actor.user in narrators(view):
        buttons += [*npc_buttons(view, here, person.id), *presenter_of(view).subject_buttons(view, here, person.id)]
    if actor.user in (person.player, *view.cover.gms):
        buttons += offers(view, here, person)
    if private_words(view, actor.user, person.id):
        buttons.append(Button(_("Share"), here.to("share-held", person.id)))
    card = game_card(view, person.name, lines, in_rows(buttons), private=True)
    card = replace(card, uploads=picture_of(view, person.id, thumbnail=True))
    return paged(card, page, lambda to: here.to("sheet", person.id, to))


def pc_actions(view: Campaign, here: Route, pc: Person) -> Controls:
    """Return what a PC can do now."""
    if pc.status != "active" or view.one(Ending).called or view.cover.archived:
        return Controls()
    own = presenter_of(view).pc_actions(view, here, pc.id)
    return replace(own, buttons=[*own.buttons, Button(_("Speak"), here.to("say", pc.id))])


def npc_buttons(view: Campaign, here: Route, npc_id: int) -> list[Button]:
    """Return the buttons for all that can be done with an NPC."""
    if not ((npc := view.find(Person, npc_id)) and npc.living):
        return []
    here = route_in(here.campaign)
    return [
        *[Button(_("Speak"), here.to("say", npc_id), Style.primary)] * (not npc.hidden),
        Button(_("Edit"), here.to("npc-edit", npc_id)),
        *[Button(_("Reveal"), here.to("reveal", npc_id))] * npc.hidden,
        *[Button(_("Hide"), here.to("npc-hide", npc_id))] * (not npc.hidden and not close_to(view, npc_id)),
        Button(_("Remove"), here.to("npc-remove", npc_id), Style.danger),
    ]


def private_words(view: Campaign, user: str, person: int) -> list[Words]:
    """Return the private texts on someone's sheet that a user may share."""
    return shareable((each for each in view if person in each.people and not isinstance(each, Unfinished)), user)


def place_sheet(view: Campaign, here: Route, user: str, place: Subject, lately: Sequence[Part]) -> Card:
    """Draw, in private, how far off a Hometown or a place is, and what has been said of it."""
    lines = [*presenter_of(view).site_lines(view, [place.id]), *section(_("Lately"), lately)]
    buttons = presenter_of(view).subject_buttons(view, here, place.id) if user in narrators(view) else []
    return replace(
        game_card(view, place.name, lines, [buttons], private=True), uploads=picture_of(view, place.id, thumbnail=True)
    )


def distance_card(view: Campaign, campaign_id: int, person: Person | None, other: Person | None, page: int = 0) -> Card:
    """Draw the distances of a pair, of one person, or of everyone."""
    lines = list(presenter_of(view).distance_lines(view, person, other)) or [
        _("There is nobody to be distant from yet.")
    ]
    title = _("{who}’s distances", who=person.name) if person and not other else _("Distances")
    card = game_card(view, title, lines, private=any(each and each.hidden for each in (person, other)))
    ids = [each.id if each else 0 for each in (person, other)]
    return paged(card, page, lambda to: route_in(campaign_id).to("distance", *ids, to))


def odds_card(view: Campaign, pc: Person) -> Card:
    """Draw a PC's exact chances, in private."""
    return game_card(view, _("{pc}’s odds", pc=pc.name), list(presenter_of(view).odds_lines(view, pc)), private=True)
