"""How the Wastes is shown, joined and mapped."""

from collections.abc import Iterator, Sequence

from bot.cards.kit.card import Button, Card, Style
from bot.cards.kit.forms import Controls
from bot.cards.kit.routes import Route
from bot.cards.kit.text import counted, plain, signed, who
from bot.cards.presenter import Presenter
from bot.cards.wastes import events, sheets
from bot.cards.wastes.roll import COLOUR, roll_card
from bot.maps.reading.wastes import WastesMaps, in_unit_of
from data import guide
from rules.campaign import Campaign
from rules.common.epilogue import CostlyRoll
from rules.common.prompts import SET_UP_CARD
from rules.common.rolls import OpenRoll
from rules.questions import Filled, Question
from rules.table import Table
from rules.wastes import travellers
from rules.wastes.ending import progress
from rules.wastes.evening import PaceSet
from rules.wastes.roll import PaymentDropped, SpaceRoll, SpaceRolled, SpaceSettled
from rules.wastes.space import SpaceAdjusted
from rules.wastes.starting import unpicked
from rules.wastes.state import Hometown, Pace, StrangerPlaced, WastesSettings

_HOW_LONG = {
    False: "It is set to **full length**: about 45 rolls for three PCs, and 75 for four. An evening has about 25.",
    True: "It is set to **one evening**: about 25 rolls. The starts and the ending fit whoever joins before a roll.",
}


class WastesPresenter(Presenter):
    """The Wastes' side of the bot."""

    colour = COLOUR
    reader = WastesMaps()
    how_to_play = (
        "`/create-space amount:16 ft target:the bandit` pushes a thing away.",
        "`/create-space amount:2 target:someone` pushes a person away.",
        "`/map` and `/distance` show how far it has gone.",
    )
    how_to_roll = "Use /create-space, /roll physical or /roll social."
    pair_word = "and"
    shown_by_the_roll = (SpaceRolled, SpaceAdjusted, SpaceSettled)
    not_in_the_story = (*shown_by_the_roll, PaymentDropped, StrangerPlaced, PaceSet)
    gap_after_a_roll = False

    tell = staticmethod(events.tell)
    story_head = staticmethod(events.story_head)
    sheet_lines = staticmethod(sheets.sheet_lines)
    distance_lines = staticmethod(sheets.distance_lines)
    odds_lines = staticmethod(sheets.odds_lines)
    join_form = staticmethod(travellers.traveller_form)
    join = staticmethod(travellers.join)

    def edit_form(self, table: Table, pc: int) -> Question:
        return travellers.traveller_form(table, pc=table.act_for(pc))

    def edit(self, table: Table, pc: int, filled: Filled) -> None:
        travellers.edit_traveller(table, pc, filled)

    def roll_card(self, view: Campaign, here: Route, roll: OpenRoll, *, is_open: bool) -> Card:
        assert isinstance(roll, SpaceRoll)
        return roll_card(view, here, roll, is_open=is_open)

    def topics(self, view: Campaign) -> Iterator[tuple[str, list[str]]]:
        scale = [f"**{n}**: {events.meaning(view, n, in_full=True)}" for n in range(1, 10)]
        yield "The social scale", [*scale, f"**10 or more**: {events.meaning(view, 10, in_full=True)}"]

    def gm_moves(self, view: Campaign) -> tuple[Sequence[str], bool]:
        return guide(view.game.id).gm_moves, True

    def set_up(self, view: Campaign, here: Route) -> tuple[str, list[Button]]:
        lengths = (("Full length", False), ("One evening", True))
        line = f"\n**GM: how long?** {_HOW_LONG[view.one(WastesSettings).one_evening]}"
        return line, [Button(label, here.to("evening", value)) for label, value in lengths]

    def to_agree_on(self, view: Campaign, here: Route) -> Controls:
        if not (pairs := unpicked(view)):
            return Controls()
        names = ", ".join(f"{plain(a.name)} and {plain(b.name)}" for a, b in pairs[:15]) + ", …" * (len(pairs) > 15)
        apart = view.one(Pace).social
        lines = [f"\n**{apart} apart, unless either picks otherwise:** {names}"] if here.card == SET_UP_CARD else []
        return Controls(lines, [], [Button("Starting distances", here.to("starting"), Style.primary)])

    def way_to_the_ending(self, view: Campaign) -> Iterator[str]:
        if not (how_near := self.short_of_the_ending(view)):
            yield "**The ending has been reached.** A GM can call it with `/gm ending`."
        elif view.all(Hometown):
            yield f"**Toward the ending:** {how_near}"
            way = progress(view)
            left = counted(way.doublings_left + way.steps_left, "payment")
            kinds = f"{way.doublings_left:,} physical, {way.steps_left:,} social"
            yield f"{left} left ({kinds}): about {counted(way.rolls_left, 'roll')}, if you always pay."

    def short_of_the_ending(self, view: Campaign) -> str:
        way, settings = progress(view), view.one(WastesSettings)
        if way.reached:
            return ""
        own_units = dict.fromkeys(str(in_unit_of(town, settings.ending_distance)) for town in view.all(Hometown))
        first, *others = own_units or [str(settings.ending_distance)]
        far = f"{first} ({', '.join(others)})" if others else first
        towns = f"{way.hometowns_far} of {counted(way.hometowns, 'Hometown')} at {far} or more"
        pairs = f"{way.pairs_far} of {counted(way.pairs, 'pair')} of PCs at {settings.ending_social} or more"
        return f"{towns}, and {pairs}." if way.pairs else f"{towns}."

    def costliest_roll(self, view: Campaign, roll: CostlyRoll | None) -> str:
        if roll is None:
            return "Nobody ever paid for a point."
        whose = f"{who(view, roll.pc)}, {plain(roll.title)}, in session {roll.session}"
        dice = f"{roll.dice[0]} − {roll.dice[1]} = {signed(roll.result)}"
        return f"{whose}: 🎲 {dice}, and {counted(roll.cost, 'point')} paid."
