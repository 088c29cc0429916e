"""The cards of `/homebrew`: the editor's preview, the list of entries, and a pack that would replace some."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.haunted.own_rules import effect_words, entry_lines, holders
from bot.cards.haunted.roll import COLOUR
from bot.cards.kit.card import Button, Card, Menu, Row, Style, paged
from bot.cards.kit.paging import pages
from bot.cards.kit.parts import Apart, Bullet, Inline, Part, Small, bold, labelled, section
from bot.cards.kit.prose import excerpt
from bot.cards.kit.routes import Route, route_in
from bot.cards.kit.text import cut
from bot.cards.kit.writers import bare
from rules.campaign import Campaign
from rules.haunted.homebrew.checks import MAX_ENTRIES
from rules.haunted.homebrew.drafts import HomebrewDraft
from rules.haunted.homebrew.editor import BASICS, HOLDERS, RESULT_NAMES, RESULTS
from rules.haunted.homebrew.effect_forms import LIST, effects_offered, own_lists, removal_step
from rules.haunted.homebrew.importing import WaitingPack, replaced_by
from rules.haunted.homebrew.records import KINDS, own_entries
from rules.haunted.rulebook import STAT_NAMES, AnyEntry, HauntedRulebook, Move, Playable
from rules.haunted.sheet import rulebook_of
from rules.messages import _, joined
from rules.questions import Option

_HEADINGS = {"moves": _("Moves"), "outlooks": _("Outlooks"), "roles": _("Roles"), "specialties": _("Specialties")}


def editor_card(view: Campaign, campaign_id: int, draft: HomebrewDraft) -> Card:
    """Draw a draft as `/rules` would show it, with its next step first among the buttons."""
    here, rulebook, entry = route_in(campaign_id), draft.rulebook(view), draft.entry
    lines, *more = pages(entry_lines(view, rulebook, entry), 3400)
    lines += [Small(_("There is more than a preview holds. /rules will show it all."))] if more else []
    steps, following, menus = {BASICS: _("Change")}, "" if getattr(entry, "text", "") else BASICS, list[Row]()
    if isinstance(entry, Move):
        steps = {BASICS: _("Name and roll"), RESULTS: _("Results"), HOLDERS: _("Who has it")}
        written = all(each.text or each.effects or each.gm_moves for each in entry.results.values())
        following = BASICS if not entry.trigger else "" if written else RESULTS
        menus = _effect_menus(here.to("brew", draft.id, ""), rulebook, entry) if entry.trigger else []
    if isinstance(entry, Move) and (result := entry.results.get(draft.latest)) and result.effects:
        added = effect_words(rulebook, result.effects[-1])
        lines.append(Apart(_("**Added.** {result}: {effect}", result=RESULT_NAMES[draft.latest], effect=added)))
    if any(each.text or each.effects for each in draft.set_aside.values()):
        lines.append(
            Apart(_("⚠ With no roll, saving drops its results for 7–9 and a miss. Give it a roll to keep them."))
        )
    buttons = [Button(label, here.to("brew", draft.id, step)) for step, label in steps.items() if step != following]
    if following:
        label = _("Write the results") if following == RESULTS else _("Write it")
        buttons.insert(0, Button(label, here.to("brew", draft.id, following), Style.primary))
    elif objection := draft.objection(view):
        lines.append(Apart(_("⚠ **Before it can be saved:** {problem}", problem=objection)))
    else:
        buttons.insert(0, Button(_("Save"), here.to("brew-save", draft.id), Style.success))
    if getattr(rulebook_of(view), entry.section).get(entry.id, entry).version != entry.version:
        lines.append(Apart(_("⚠ It has been changed since you began. Saving puts this in its place.")))
    buttons.append(Button(_("Discard"), here.to("brew-discard", draft.id, False)))
    card = _private(view, entry.name, lines, [*menus, buttons])
    return replace(card, footer=_("A preview, not saved yet · /homebrew edit brings you back here"))


def _effect_menus(route: Route, rulebook: HauntedRulebook, move: Move) -> list[Row]:
    menus: list[Row] = [
        Menu(
            bare(_("{result}: add an effect (it has {n})", result=RESULT_NAMES[key], n=len(move.results[key].effects))),
            route.filling(key),
            [replace(each, value=f"{key}.{each.value}") for each in effects_offered(move)],
        )
        for key in move.results
    ]
    changes = [
        Option(f"{LIST}.{each.id}", _("Change the list: {name}", name=each.name)) for each in own_lists(rulebook, move)
    ]
    changes += {
        (step := removal_step(key, effect)): Option(
            step, cut(_("Remove: {effect}", effect=effect_words(rulebook, effect)), 100), RESULT_NAMES[key]
        )
        for key, result in move.results.items()
        for effect in result.effects
    }.values()
    return (
        [*menus, Menu(_("Remove an effect, or change a list"), route.filling("change"), changes)] if changes else menus
    )


def discard_question(campaign_id: int, draft: HomebrewDraft) -> Card:
    """Ask whether to throw a draft away."""
    here = route_in(campaign_id)
    buttons = [
        Button(_("Keep going"), here.to("brew", draft.id, ""), Style.primary),
        Button(_("Discard for good"), here.to("brew-discard", draft.id, True), Style.danger),
    ]
    return Card(lines=[_("Discard your draft of **{name}**?", name=draft.entry.name)], rows=[buttons], private=True)


def list_card(view: Campaign, campaign_id: int, drafts: list[HomebrewDraft], page: int = 0) -> Card:
    """Draw every entry in a line, then the retired and the reader's own drafts."""
    rulebook = rulebook_of(view)
    playing = [each for each in own_entries(rulebook) if each.id not in rulebook.retired]
    lines: list[Part] = [Small(_("{n} of {most} in play. /rules shows one in full.", n=len(playing), most=MAX_ENTRIES))]
    if not playing:
        lines = [_("This table has no homebrew in play. A GM writes some with /homebrew add, or imports a pack.")]
    for key, title in _HEADINGS.items():
        lines += section(title, (_line(view, rulebook, each) for each in playing if each.section == key))
    lines += section(_("Retired"), (_named(each) for each in own_entries(rulebook) if each.id in rulebook.retired))
    lines += section(_("Your unsaved drafts"), (_named(each.entry) for each in drafts if each.touched))
    card = _private(view, _("Homebrew"), lines)
    return paged(card, page, lambda to: route_in(campaign_id).to("homebrew", to))


def _private(view: Campaign, title: Inline, lines: Sequence[Part], rows: Sequence[Row] = ()) -> Card:
    return Card(title, lines, rows, COLOUR, view.cover.name, private=True)


def _named(entry: AnyEntry) -> Part:
    return Bullet(_("{name} ({kind})", name=entry.name, kind=KINDS[entry.section]))


def _line(view: Campaign, rulebook: HauntedRulebook, entry: Playable) -> Part:
    if not isinstance(entry, Move):
        return Bullet(labelled(bold(entry.name), excerpt(entry.text, most=80)))
    roll = joined(["+", STAT_NAMES[entry.stat]], "") if entry.stat else _("no roll")
    return Bullet(
        _("**{name}**, {roll}, for {who}", name=entry.name, roll=roll, who=cut(holders(view, rulebook, entry), 80))
    )


def clash_card(view: Campaign, campaign_id: int, pack: WaitingPack) -> Card:
    """Ask whether a pack is to replace the table's entries of the same names."""
    here, replaced = route_in(campaign_id), replaced_by(rulebook_of(view), pack.entries)
    lines: list[Part] = [
        _("That pack has its own wording of these, which this table already has. Nothing is added until you say.")
    ]
    lines += map(_named, replaced[:20])
    lines += [Small(_("And {n} more.", n=len(replaced) - 20))] if len(replaced) > 20 else []
    buttons = [
        Button(_("Replace them and add the rest"), here.to("brew-pack", pack.id, True), Style.primary),
        Button(_("Cancel"), here.to("brew-pack", pack.id, False)),
    ]
    return _private(view, _("Replace the table’s own?"), lines, [buttons])
