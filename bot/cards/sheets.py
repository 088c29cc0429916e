"""The cards that look someone up: a sheet, distances, and odds."""

from dataclasses import replace

from bot.cards.games import game_card, presenter_of
from bot.cards.kit.card import Button, Card, Style, in_rows, paged
from bot.cards.kit.routes import route_in
from bot.cards.kit.text import heading, plain, section, small
from bot.cards.pictures import offers, shown
from bot.cards.prompts import prompts_for
from rules.campaign import Campaign
from rules.common.corrections import upkeep_of
from rules.common.epilogue import LastLine
from rules.common.npcs import Note
from rules.people import Person
from rules.secrets import for_all_ages
from rules.table import Actor


def sheet_card(view: Campaign, campaign_id: int, actor: Actor, person: Person, page: int = 0) -> Card:
    """Draw a sheet in private, with buttons for what this reader can do to it."""
    here = route_in(campaign_id)
    facts = ["NPC" if person.npc else "Your PC" if person.player == actor.user else "PC"]
    if person.pronouns:
        facts.append(plain(person.pronouns))
    if person.hidden:
        facts.append("hidden")
    if person.status != "active":
        facts.append(person.standing)
    lines = [small(" · ".join(facts))]
    if person.about:
        lines.append(plain(person.about))
    lines += presenter_of(view).sheet_lines(view if actor.age_restricted else for_all_ages(view), person)
    if last := view.find(LastLine, person.id):
        lines += [heading("Last line"), plain(last.line)]
    lines += section("GM’s notes", (f"- {plain(note.text)}" for note in view.all(Note) if note.about == person.id))
    buttons = []
    if not person.npc and actor.user in (person.player, *view.cover.gms):
        if prompts := prompts_for(view, actor, person.id):
            buttons.append(
                Button(f"Write and answer ({len(prompts)})", here.to("desk", person.id, 0, 0), Style.primary)
            )
        buttons += [Button(edit.name, here.to("upkeep", person.id, edit.id)) for edit in upkeep_of(view, person)]
    if actor.user in (person.player, *view.cover.gms):
        buttons += offers(view, here, person)
    card = game_card(view, plain(person.name), lines, in_rows(buttons), private=True)
    card = replace(card, uploads=shown(view, person.id, thumbnail=True))
    return paged(card, page, lambda to: here.to("sheet", person.id, to))


def distance_card(view: Campaign, campaign_id: int, person: Person | None, other: Person | None, page: int = 0) -> Card:
    """Draw the distances of a pair, of one person, or of everyone."""
    lines = list(presenter_of(view).distance_lines(view, person, other)) or ["There is nobody to be distant from yet."]
    title = f"{plain(person.name)}’s distances" if person and not other else "Distances"
    card = game_card(view, title, lines, private=any(each and each.hidden for each in (person, other)))
    ids = [each.id if each else 0 for each in (person, other)]
    return paged(card, page, lambda to: route_in(campaign_id).to("distance", *ids, to))


def odds_card(view: Campaign, pc: Person) -> Card:
    """Draw a PC's exact chances, in private."""
    return game_card(view, f"{plain(pc.name)}’s odds", list(presenter_of(view).odds_lines(view, pc)), private=True)
