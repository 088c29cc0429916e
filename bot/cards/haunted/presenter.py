"""How the Haunted Everyday is shown, joined and mapped."""

from collections.abc import Iterator, Sequence

from bot.cards.haunted import events, sheets
from bot.cards.haunted.homebrew import clash_card
from bot.cards.haunted.lines import gifts_line, sentence
from bot.cards.haunted.roll import COLOUR, move_card, roll_card
from bot.cards.haunted.stale_bonuses import left_over_controls
from bot.cards.haunted.topics import topics
from bot.cards.haunted.wizard import wizard_card
from bot.cards.kit.card import Button, Card, Style
from bot.cards.kit.forms import Controls
from bot.cards.kit.parts import Bullet, Part, Small, Styled, labelled, quoted, together
from bot.cards.kit.routes import Route
from bot.cards.kit.text import who
from bot.cards.presenter import Presenter
from bot.maps.reading.haunted import HauntedMaps
from rules.campaign import Campaign
from rules.common.rolls import OpenRoll
from rules.game import Recollection
from rules.haunted import wizard
from rules.haunted.arrival import Built
from rules.haunted.children import MarkedAsChild
from rules.haunted.effects.consequences import Reminded
from rules.haunted.homebrew.importing import WaitingPack
from rules.haunted.homebrew.records import HomebrewRetired, HomebrewSaved
from rules.haunted.lists import ListChanged, list_in_use
from rules.haunted.moves import Consented, MoveAwaited, MoveMade
from rules.haunted.open_rolls import BonusClaimed, Helped, HelpRolled, Relied
from rules.haunted.roll import BonusEnded, MoveRoll, MoveRolled, MoveSettled, move_of
from rules.haunted.rulebook import GM_MOVES
from rules.haunted.satisfaction import SatisfactionChanged, outlooks_of
from rules.haunted.sheet import Bonus, HauntedSettings, Sheet, rulebook_of
from rules.log import Event
from rules.messages import Wording, _
from rules.people import Person
from rules.questions import Filled, Question
from rules.sparks import Quotation
from rules.table import Table


class HauntedPresenter(Presenter):
    """The Haunted Everyday's side of the bot."""

    colour = COLOUR
    stand_ins = _(
        "The lists that moves pick from are our stand-ins, not the authors’. Your own words always do as well."
    )
    reader = HauntedMaps()
    how_to_roll = _("Use /move, /share-space, or /roll smart, steady, true or weird.")
    pair = _("{one} with {other}")
    shown_by_the_roll = (MoveRolled, BonusClaimed, MoveSettled)
    not_in_the_story = (
        *shown_by_the_roll,
        *(HelpRolled, HomebrewRetired, HomebrewSaved),
        *(MoveMade, MoveAwaited, Consented, Helped, Relied, Reminded, BonusEnded, Built, ListChanged, MarkedAsChild),
    )
    in_the_margin = (SatisfactionChanged,)
    gathers = Bonus
    gap_after_a_roll = True
    has_private_prompts = True

    tell = staticmethod(events.tell)
    tell_as_corrected = staticmethod(events.tell_as_corrected)
    story_head = staticmethod(events.story_head)
    condense = staticmethod(events.condense)
    sheet_lines = staticmethod(sheets.sheet_lines)
    distance_lines = staticmethod(sheets.distance_lines)
    odds_lines = staticmethod(sheets.odds_lines)
    left_over = staticmethod(left_over_controls)
    topics = staticmethod(topics)

    def pc_actions(self, view: Campaign, here: Route, pc: int) -> Controls:
        buttons = [
            Button(_("Share Space"), here.to("move", pc, "share-space"), Style.primary),
            Button(_("Make a move"), here.to("move", pc, ""), Style.primary),
            Button(_("Satisfaction"), here.to("satisfaction", pc)),
        ]
        outlook = outlooks_of(view, pc)[0].text
        lines: list[Part] = [
            _("**Share Space** spends time with someone, and may remove a Distance."),
            _("**Satisfaction:** {outlook}", outlook=outlook),
        ]
        return Controls(lines, [], buttons)

    def join_form(self, campaign: Campaign, name: str) -> Question:
        return wizard.NAME_FORM

    def join(self, table: Table, filled: Filled) -> None:
        wizard.begin_draft(table, wizard.NAME_FORM.read(filled, table).text("name"))

    def edit(self, table: Table, pc: int, filled: Filled) -> None:
        wizard.begin_edit(table, pc)

    def draft_card(self, view: Campaign, campaign_id: int, user: str, pc: int = 0) -> Card | None:
        draft = wizard.draft_of(Campaign(view.game, view.records), user, pc)  # A draft is secret from all but its user.
        return wizard_card(view, campaign_id, draft) if draft else None

    def roll_card(self, view: Campaign, here: Route, roll: OpenRoll, *, is_open: bool) -> Card:
        assert isinstance(roll, MoveRoll)
        return roll_card(view, here, roll, is_open=is_open)

    def card_headed_by(self, view: Campaign, event: Event) -> Card | None:
        return move_card(view, event.call) if isinstance(event, MoveMade) else None

    def tell_in_a_ping(self, view: Campaign, event: Event, user: str) -> Part:
        if not isinstance(event, MoveSettled) or view.get(Person, event.roll.pc).player == user:
            return ""
        call, lines = event.roll.call, [events.tell(view, event)]
        if (move := move_of(view, call)) and call.target:
            line = "{toward} {target}: {words}" if call.say else "{toward} {target}."
            lines.append(_(line, toward=move.toward, target=who(view, call.target), words=quoted(call.say)))
        if result := event.roll.result(view).text:
            lines.append(_("For {pc}: {result}", pc=who(view, call.pc), result=result))
        return together(*lines)

    def quote(self, view: Campaign, quotation: Quotation) -> str:
        return sentence(view, quotation.text, quotation.about) if quotation.about else quotation.text

    def gm_moves(self, view: Campaign) -> tuple[Sequence[Wording], bool]:
        source = list_in_use(view, GM_MOVES)
        return source.items, source.stand_in

    def schedule_notes(self, view: Campaign) -> Iterator[Part]:
        span = view.one(HauntedSettings).usual_jump or _("drawn from days, weeks, months and years")
        yield Small(_("Time jump: {span}. The setting is `usual-jump`, in `/campaign settings`.", span=span))

    def introduction(self, view: Campaign, person: Person) -> Iterator[Part]:
        if sheet := view.find(Sheet, person.id):
            yield gifts_line(view, sheet.build)
            yield from sheets.looks_line(rulebook_of(view), sheet.build)

    def recollection(self, view: Campaign, recalled: Recollection) -> Part:
        pc = who(view, recalled.pc)
        if recalled.what == "struck":
            return Bullet(labelled(pc, Styled("struck", sentence(view, recalled.words, recalled.about))))
        told = _("{pc} finished it: {aim}") if recalled.what == "finished" else _("{pc} left it unfinished: {aim}")
        return Bullet(_(told, pc=pc, aim=quoted(recalled.words)))

    def waiting_pack(self, view: Campaign, campaign_id: int) -> Card:
        return clash_card(view, campaign_id, view.all(WaitingPack)[-1])
