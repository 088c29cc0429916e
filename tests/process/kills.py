"""SIGKILL at random moments while four tables play flat out, with the database audited after each kill.

Each table keeps its own ledger, in plain arithmetic, of what its actions should have done. An action that its user
saw answered goes into the ledger at once. One cut off by the kill goes in only if the log has it. The stored state
must then equal the ledger, which it would not if a change were lost, half applied or applied twice.
"""

import asyncio
import random
import signal
from collections import Counter
from dataclasses import dataclass, field

from rules.campaign import Counters
from tests.process.hosted import A_MISS, Hosted, told
from tests.wire.limits import walk

TOWNS = ("Saltwell", "Tin Chapel")


@dataclass
class Audit:
    counts: Counter = field(default_factory=Counter)
    problems: list = field(default_factory=list)


class Ledger:
    """`next_action` sends one action without waiting, and returns it with what to write down if it took effect."""

    def __init__(self, table, chance, audit):
        self.table, self.wire, self.chance, self.audit = table, table.wire, chance, audit
        self.card, self.open, self.seen, self.cut_off = None, False, set(), None

    async def play(self):
        while self.wire.gateway.session:
            reply, effect = await self.next_action()
            await self.wire.answered(reply)
            if not reply.callback:
                self.cut_off = reply, effect
                return
            if told(reply):
                self.audit.problems.append(f"{reply.label} was refused: {told(reply)}")
                return
            if effect:
                self.audit.counts["seen"] += 1
                self.seen.add(int(reply.payload["id"]))
                effect(reply)

    def compare(self):
        if self.cut_off:
            reply, effect = self.cut_off
            saved = self.wire.applied(reply)
            self.audit.counts["cut off, saved" if saved else "cut off, not saved"] += bool(effect)
            self.cut_off = (reply, None) if saved else None
            if saved and effect:
                effect(reply)
                self.seen.add(int(reply.payload["id"]))
        log = self.wire.rows("SELECT seq, interaction FROM log WHERE campaign = ? ORDER BY seq", self.table.id)
        if missing := self.seen - {interaction for _, interaction in log}:
            self.audit.problems.append(f"{len(missing)} changes that a user saw are not in the log")
        if [seq for seq, _ in log] != list(range(1, self.table.stored().one(Counters).seq + 1)):
            self.audit.problems.append("the log and the state disagree on how much has happened")
        if self.stored() != self.expected():
            self.audit.problems.append(f"stored {self.stored()}, but play should have left {self.expected()}")

    async def pick_up(self):
        """After a restart: deliver again what was saved but not answered, and fetch the card that never came."""
        if not self.cut_off:
            return
        (reply, _), self.cut_off = self.cut_off, None
        if not reply.callback:
            self.wire.interactions.redeliver(reply)
            await self.wire.answered(reply)
            self.audit.counts["delivered again"] += 1
        if self.open:
            pending = await self.table.do(self.wire.ann, "pending")
            await self.wire.eventually(lambda: pending.followups)
            self.card = pending.followups[0]

    async def _press(self, label):
        return await self.wire.click(self.wire.ann, self.card, label, wait=False)

    def _opened(self, reply):
        self.card, self.open = reply.message, True


class WastesLedger(Ledger):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.miles, self.paid = dict.fromkeys(TOWNS, 50), []

    async def next_action(self):
        town = self.chance.choice(TOWNS)
        if self.open and len(self.paid) < 3 and self.chance.random() < 0.6:
            return await self._press(f"Pay: {town}"), lambda _: self.paid.append(town)
        if self.open:
            return await self._press("Accept"), self._accepted
        if (miles := self.miles[far := max(TOWNS, key=self.miles.get)]) > 100:
            options = {"name": far, "distance": f"{miles // 10} miles"}
            reply = await self.table.do(self.wire.gm, "gm hometown", options, wait=False)
            return reply, lambda _: self.miles.update({far: miles // 10})
        return await self.table.roll(wait=False), self._opened

    def _accepted(self, _):
        self.miles = {town: miles * 2 ** self.paid.count(town) for town, miles in self.miles.items()}
        self.open, self.paid = False, []

    def expected(self):
        return [f"{self.miles[town]} miles" for town in TOWNS], [len(self.paid)] * self.open

    def stored(self):
        return [self.table.distance_to(town) for town in TOWNS], [len(r.payments) for r in self.table.open_rolls()]


class HauntedLedger(Ledger):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.satisfaction, self.distances, self.form = 0, 1, None

    async def next_action(self):
        do, ann = self.table.do, self.wire.ann
        form, self.form = self.form, None
        if form and form.modal:
            menu = next(item for item in walk(form.modal["components"]) if "options" in item)
            nearby = {menu["custom_id"]: [menu["options"][0]["value"]]}
            return await self.wire.submit(form, nearby, wait=False), self._relied
        if self.open and self.chance.random() < 0.7:
            self.form = await self._press("Rely on yourself")
            return self.form, None
        if self.open:
            return await self._press("Accept"), lambda _: setattr(self, "open", False)
        if self.distances > 2:
            reply = await do(self.wire.gm, "gm distance", {"who": "Mara", "with": "Theo", "value": 1}, wait=False)
            return reply, lambda _: setattr(self, "distances", 1)
        if not self.satisfaction:
            return await do(ann, "satisfaction", wait=False), lambda _: setattr(self, "satisfaction", 1)
        return await do(ann, "roll steady", A_MISS, wait=False), self._opened

    def _relied(self, _):
        self.satisfaction, self.distances, self.open = self.satisfaction - 1, self.distances + 1, False

    def expected(self):
        return (self.satisfaction, self.distances), int(self.open)

    def stored(self):
        return self.table.maras(), len(self.table.open_rolls())


async def play_through_kills(kills, seed, python=None):
    """Return the `Audit` of so many kills. It stops at the first that leaves a problem."""
    chance, audit = random.Random(seed), Audit()
    async with Hosted(quiet=0, python=python) as wire:
        kinds = [(WastesLedger, "wastes"), (HauntedLedger, "haunted")] * 2
        ledgers = [kind(await wire.table(game), random.Random(chance.random()), audit) for kind, game in kinds]
        while audit.counts["kills"] < kills and not audit.problems:
            playing = asyncio.gather(*(ledger.play() for ledger in ledgers))
            # Counted in actions and then in time, so that a slow machine still plays before it is killed.
            enough = audit.counts["seen"] + chance.randint(1, 30)
            await wire.eventually(lambda enough=enough: audit.counts["seen"] >= enough or audit.problems)
            await asyncio.sleep(chance.uniform(0, 0.02))
            await wire.stop(signal.SIGKILL)
            await playing
            audit.counts["kills"] += 1
            await wire.start()  # First, so that it is the bot that recovers the write-ahead log.
            if wire.rows("PRAGMA integrity_check") != [("ok",)] or wire.rows("PRAGMA foreign_key_check"):
                audit.problems.append("the integrity check failed")
            for ledger in ledgers:
                ledger.compare()
                await ledger.pick_up()
        for ledger in ledgers:
            ledger.compare()
        audit.problems += [*wire.violations, *(line for line in wire.log if " ERROR " in line)]
    return audit
