"""How the Wastes is shown, joined and mapped."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from bot.cards.kit.card import Button, Card, Style, either_or
from bot.cards.kit.forms import Controls
from bot.cards.kit.parts import Apart, Bullet, Inline, Part, bold, labelled
from bot.cards.kit.routes import Route
from bot.cards.kit.text import signed, who
from bot.cards.presenter import Presenter
from bot.cards.wastes import actions, events, pictures, sheets
from bot.cards.wastes.roll import COLOUR, roll_card
from bot.language import said
from bot.maps.reading.wastes import WastesMaps, in_unit_of
from data import guide
from rules.campaign import Campaign
from rules.common.epilogue import CostlyRoll
from rules.common.prompts import SET_UP_CARD
from rules.common.rolls import OpenRoll
from rules.messages import Message, Wording, _, joined, listed, plural
from rules.people import Person
from rules.props import Prop, in_play
from rules.questions import Filled, Question
from rules.refusal import Refusal
from rules.secrets import for_reader
from rules.table import Table
from rules.wastes import travellers
from rules.wastes.aims import NobodyKnown
from rules.wastes.ending import EndingReached, progress
from rules.wastes.evening import PaceSet
from rules.wastes.places import Place, sites
from rules.wastes.roll import PaymentDropped, SpaceRoll, SpaceRolled, SpaceSettled
from rules.wastes.space import SpaceAdjusted
from rules.wastes.starting import unpicked
from rules.wastes.state import Hometown, Pace, Pair, Site, StrangerPlaced, SymbolChosen, Traveller, WastesSettings

_HOW_LONG = {
    False: _("**Full length:** about 45 rolls for three PCs, and 75 for four. An evening has about 25."),
    True: _("**One evening:** about 25 rolls. The starts and the ending fit whoever joins."),
}


class WastesPresenter(Presenter):
    """The Wastes' side of the bot."""

    colour = COLOUR
    reader = WastesMaps()
    how_to_roll = _("Use /create-space, /roll physical or /roll social.")
    pair = _("{one} and {other}")
    shown_by_the_roll = (SpaceRolled, SpaceAdjusted, SpaceSettled)
    not_in_the_story = (*shown_by_the_roll, PaymentDropped, StrangerPlaced, PaceSet, SymbolChosen)
    not_in_the_book = (EndingReached,)
    gathers = Pair
    gap_after_a_roll = False

    tell = staticmethod(events.tell)
    as_set_up_ended = staticmethod(events.as_set_up_ended)
    story_head = staticmethod(events.story_head)
    sheet_lines = staticmethod(sheets.sheet_lines)
    distance_lines = staticmethod(sheets.distance_lines)
    odds_lines = staticmethod(sheets.odds_lines)
    meaning = staticmethod(events.meaning)
    picture_offers = staticmethod(pictures.picture_offers)
    picture_controls = staticmethod(pictures.picture_controls)
    illustrated = staticmethod(pictures.illustrated)
    pc_actions = staticmethod(actions.pc_actions)
    gm_actions = staticmethod(actions.gm_actions)
    subject_buttons = staticmethod(actions.subject_buttons)
    follow_ups = staticmethod(actions.follow_ups)
    left_apart = staticmethod(sheets.apart_lines)
    join_form = staticmethod(travellers.traveller_form)
    join = staticmethod(travellers.join)

    def edit_form(self, table: Table, pc: int) -> Question:
        return travellers.traveller_form(for_reader(table, table.actor.user, table.actor.channel), pc=table.act_for(pc))

    def edit(self, table: Table, pc: int, filled: Filled) -> None:
        travellers.edit_traveller(table, pc, filled)

    def roll_card(self, view: Campaign, here: Route, roll: OpenRoll, *, is_open: bool) -> Card:
        assert isinstance(roll, SpaceRoll)
        return roll_card(view, here, roll, is_open=is_open)

    def topics(self, view: Campaign) -> Iterator[tuple[Wording, list[Part]]]:
        points: dict[int, Inline] = {n: n for n in range(1, 10)} | {10: _("10 or more")}
        ending = _("The ending")
        settings, (first, *rest) = view.one(WastesSettings), guide(view.game.id).topics[str(ending)].splitlines()
        needs = events.ending_needs(settings.ending_distance, settings.ending_social, view.one(Pace).pairs)
        yield ending, [joined([_(first), needs]), *map(_, rest)]
        yield _("The social scale"), [labelled(bold(points[n]), events.meaning(view, n, in_full=True)) for n in points]

    def gm_moves(self, view: Campaign) -> tuple[Sequence[Wording], bool]:
        return [*map(_, guide(view.game.id).gm_moves)], True

    def set_up(self, view: Campaign, here: Route) -> Controls:
        short = view.one(WastesSettings).one_evening
        buttons = either_or((_("Full length"), _("One evening")), partial(here.to, "evening"), now=short)
        return Controls([Bullet(_HOW_LONG[short])], [buttons])

    def to_agree_on(self, view: Campaign, here: Route) -> Controls:
        if not (pairs := unpicked(view)):
            return Controls()
        names = joined([*(listed([a.name, b.name]) for a, b in pairs[:15]), "…" if pairs[15:] else ""], ", ")
        line = _("**{n} apart, unless either picks otherwise:** {pairs}", n=view.one(Pace).social, pairs=names)
        return Controls(
            [Apart(line)] if here.card == SET_UP_CARD else [],
            [],
            [Button(_("Starting distances"), here.to("starting"), Style.primary)],
        )

    def ways_forward(self, refusal: Refusal, here: Route) -> list[Button]:
        if not isinstance(refusal, NobodyKnown):
            return []
        dice = "".join(map(str, refusal.dice or ()))
        route = here.to("meet", refusal.pc, refusal.amount, refusal.other, dice, refusal.name)
        return [Button(_("Add as an NPC and roll"), route, Style.primary)]

    def site_lines(self, view: Campaign, ids: Sequence[int]) -> Iterable[Part]:
        return [sheets.site_line(site) for each in ids for site in sites(view) if site.id == each]

    def prop_lines(self, prop: Prop) -> list[Part]:
        if not isinstance(prop, Place):
            return []
        return [
            joined(
                [
                    _("{length} away." if prop.distance.amount else "The party is here.", length=prop.distance),
                    prop.about,
                ]
            )
        ]

    def introduction(self, view: Campaign, person: Person) -> Iterator[Part]:
        if (sheet := view.find(Traveller, person.id)) and (town := view.find(Hometown, sheet.hometown)):
            yield _("From {town}.", town=town.name)

    def gazetteer(self, view: Campaign) -> dict[Message, list[tuple[int, str, str]]]:
        groups: dict[Message, Sequence[Site]] = {
            _("Their Hometowns"): view.all(Hometown),
            _("Other places"): in_play(view, Place),
        }
        return {title: [(each.id, each.name, each.about) for each in group] for title, group in groups.items()}

    def way_to_the_ending(self, view: Campaign) -> Iterator[Part]:
        if not (how_near := self.short_of_the_ending(view)):
            yield _("**The ending has been reached.** A GM can call it with `/gm ending`.")
        elif view.all(Hometown):
            way = progress(view)
            yield _("**Toward the ending:** {how_near}", how_near=how_near)
            yield _(
                "{payments} left ({physical} physical, {social} social): about {rolls}, if you always pay.",
                payments=plural(way.doublings_left + way.steps_left, "{n} payment", "{n} payments"),
                physical=way.doublings_left,
                social=way.steps_left,
                rolls=plural(way.rolls_left, "{n} roll", "{n} rolls"),
            )

    def ways_to_end(self, here: Route) -> list[Button]:
        return [Button(_("Bring it nearer"), here.to("sooner"), Style.primary)]

    def has_reached_its_ending(self, view: Campaign) -> bool:
        return progress(view).reached

    def short_of_the_ending(self, view: Campaign) -> Inline:
        way, settings = progress(view), view.one(WastesSettings)
        if way.reached:
            return ""
        own_units = dict.fromkeys(said(in_unit_of(town, settings.ending_distance)) for town in view.all(Hometown))
        first, *others = own_units or [said(settings.ending_distance)]
        far = f"{first} ({', '.join(others)})" if others else first
        towns = plural(
            way.hometowns,
            "{done} of {n} Hometown at {far} or more",
            "{done} of {n} Hometowns at {far} or more",
            done=way.hometowns_far,
            far=far,
        )
        pairs = plural(
            way.pairs,
            "{done} of {n} pair at {far} or more",
            "{done} of {n} pairs at {far} or more",
            done=way.pairs_far,
            far=settings.ending_social,
        )
        return _("{towns}, and {pairs}." if way.pairs else "{towns}.", towns=towns, pairs=pairs)

    def costliest_roll(self, view: Campaign, roll: CostlyRoll | None) -> Part:
        if roll is None:
            return _("Nobody ever paid for a point.")
        return _(
            "{pc}, {space}, in session {session}: 🎲 {dice}, and {points} paid.",
            pc=who(view, roll.pc),
            space=events.SPACES[roll.stat],
            session=roll.session,
            dice=f"{roll.dice[0]} − {roll.dice[1]} = {signed(roll.result)}",
            points=plural(roll.cost, "{n} point", "{n} points"),
        )
