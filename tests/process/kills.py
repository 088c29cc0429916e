"""SIGKILL at random moments while eight tables play flat out, with the database audited after each kill.

Each table keeps its own ledger, in plain arithmetic, of what its actions should have done. An action that its user
saw answered goes into the ledger at once. One cut off by the kill goes in only if the log has it. The stored state
must then equal the ledger, which it would not if a change were lost, half applied or applied twice.
"""

import asyncio
import io
import random
import signal
from collections import Counter
from dataclasses import dataclass, field
from itertools import count

from PIL import Image

from rules.campaign import Counters
from rules.common.clocks import Clock
from rules.common.pictures import Picture
from rules.common.story import Said
from rules.common.turns import Turn
from rules.settings import settings_of
from tests.process.hosted import A_MISS, Hosted, buttons, told
from tests.simulated.seen import PUT_AWAY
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
            if not await self.finished(reply):
                self.cut_off = reply, effect
                return
            if refusal := self.refusal(reply):
                self.audit.problems.append(f"{reply.label} was refused: {refusal}")
                return
            if effect:
                self.audit.counts["seen"] += 1
                self.note(reply, effect)

    async def finished(self, reply):
        """Wait for an action, and return whether its user saw it done."""
        await self.wire.answered(reply)
        return bool(reply.callback)

    def refusal(self, reply):
        return told(reply)

    def saved(self, reply):
        return self.wire.applied(reply)

    def note(self, reply, effect):
        self.seen.add(int(reply.payload["id"]))
        effect(reply)

    def compare(self):
        if self.cut_off:
            reply, effect = self.cut_off
            saved = self.saved(reply)
            self.audit.counts["cut off, saved" if saved else "cut off, not saved"] += bool(effect)
            self.cut_off = (reply, None) if saved else None
            if saved and effect:
                self.note(reply, effect)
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


class StoryLedger(Ledger):
    """Speech and its editing, a miss and the GM's answer, a clock and a portrait."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.passages, self.clock, self.portrait, self.steps = [], [], [], self._steps()
        self.last = self.edited = self.uploading = None

    async def next_action(self):
        self.last, effect = await anext(self.steps)
        return self.last, effect

    async def _steps(self):
        wire, do, words = self.wire, self.table.do, (f"Words {self.chance.random()}" for _ in count())
        while True:
            text = next(words)
            yield await do(wire.ann, "say", {"text": text}, wait=False), lambda _, t=text: self.passages.append(t)
            yield await wire.click(wire.ann, self.last.message, "Edit or remove", wait=False), None
            self.edited = text = next(words)
            yield await wire.submit(self.last, {"Your words": text}, wait=False), self._reworded
            self.edited = None
            yield await do(wire.ann, "roll weird", A_MISS, wait=False), self._opened
            yield await self._press("Accept"), lambda _: setattr(self, "open", False)
            yield await wire.click(wire.gm, self.card, "Answer", wait=False), None
            text = next(words)
            answer = await wire.submit(self.last, {"Your answer": text}, wait=False)
            yield answer, lambda _, t=text: self.passages.append(t)
            filled = self.chance.choice([each for each in range(7) if [each] != self.clock])
            ticked = await do(wire.gm, "gm clock", {"name": "Dawn", "filled": filled}, wait=False)
            yield ticked, lambda _, n=filled: setattr(self, "clock", [n])
            width = self.chance.choice([each for each in range(200, 300) if [each] != self.portrait])
            Image.new("RGB", (width, 300), "teal").save(file := io.BytesIO(), "PNG")
            options = {"of": "Mara", "image": ("a.png", file.getvalue())}
            self.uploading = await do(wire.ann, "picture", options, wait=False)
            yield self.uploading, lambda _, w=width: setattr(self, "portrait", [w])

    def _reworded(self, _):
        self.passages[-1] = self.edited

    async def finished(self, reply):
        if await super().finished(reply) and reply is self.uploading:  # Its first answer only asks for time.
            await self.wire.eventually(lambda: self._shown(reply) or not self.wire.gateway.session)
            return self._shown(reply)
        return bool(reply.callback)

    def _shown(self, reply):
        return any(each and not each.viewer and each["embeds"] for each in (reply.message, *reply.followups))

    def saved(self, reply):
        """An edit rewrites an entry, and adds none."""
        return self.edited in self.stored()[0] if self.edited else super().saved(reply)

    def note(self, reply, effect):
        effect(reply) if self.edited else super().note(reply, effect)

    async def pick_up(self):
        """Begin the round again, having settled any roll that it left open."""
        await super().pick_up()
        if self.open:
            await self.wire.click(self.wire.ann, self.card, "Accept")
        self.open, self.edited, self.steps = False, None, self._steps()

    def expected(self):
        return self.passages, int(self.open), self.clock, self.portrait, len(self.portrait)

    def stored(self):
        campaign, rows = self.table.stored(), self.wire.rows
        logged = rows(
            "SELECT coalesce(json_extract(events, '$[0].text.text'), json_extract(events, '$[0].text'))"
            " FROM log WHERE campaign = ? ORDER BY seq",
            self.table.id,
        )
        images = [each.image for each in campaign.all(Picture)]
        kept = {image for (image,) in rows("SELECT id FROM images WHERE campaign = ?", self.table.id)}
        return (
            [text for (text,) in logged if text],
            len(self.table.open_rolls()),
            [each.filled for each in campaign.all(Clock)],
            [each.width for each in images],
            sum(each.id in kept for each in images),
        )


class JourneyLedger(Ledger):
    """A walk, a turn that is handed on and taken, a spark that is used, and a change of language."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.state = {"miles": 50, "passages": 0, "turns": 0, "by-post": False, "language": "en"}
        self.steps, self.last = self._steps(), None

    async def next_action(self):
        self.last, changes = await anext(self.steps)
        return self.last, changes and (lambda _: self.state.update(changes))

    async def _steps(self):
        wire, state = self.wire, self.state

        def by_gm(command, **options):
            return self.table.do(wire.gm, command, options, wait=False)

        if not state["by-post"]:
            yield await by_gm("campaign settings", setting="by-post", value="on"), {"by-post": True}
        while True:
            if state["language"] != "en":
                yield await by_gm("campaign settings", setting="language", value="en"), {"language": "en"}
            walk = -1 if state["miles"] > 50 else 7
            walked = await by_gm("gm hometown", name="Saltwell", distance=f"{walk:+} miles")
            yield walked, {"miles": state["miles"] + walk}
            yield await by_gm("say", text="Who knocks?", to="Ash"), {"passages": state["passages"] + 1, "turns": 1}
            answered = await self.table.do(wire.ann, "say", {"text": "I do."}, wait=False)
            yield answered, {"passages": state["passages"] + 1, "turns": 0}
            yield await by_gm("spark", kind="twist"), None
            yield await wire.click(wire.gm, self.last.message, "Use it", wait=False), None
            yield await wire.submit(self.last, {}, wait=False), {"passages": state["passages"] + 1}
            yield await by_gm("campaign settings", setting="language", value="es"), {"language": "es"}

    def refusal(self, reply):
        """A spark, and the word that one was used, are for the GM alone."""
        return "" if told(reply) in PUT_AWAY or (reply.message and "Use it" in buttons(reply.message)) else told(reply)

    async def pick_up(self):
        await super().pick_up()
        self.steps = self._steps()

    def expected(self):
        return self.state | {"miles": f"{self.state['miles']} miles"}

    def stored(self):
        campaign = self.table.stored()
        return {
            "miles": self.table.distance_to("Saltwell"),
            "passages": self.table.count(Said),
            "turns": len(campaign.all(Turn)),
            "by-post": settings_of(campaign).by_post,
            "language": settings_of(campaign).language,
        }


async def play_through_kills(kills, seed, python=None):
    """Return the `Audit` of so many kills. It stops at the first that leaves a problem."""
    chance, audit = random.Random(seed), Audit()
    async with Hosted(quiet=0, python=python) as wire:
        kinds = [(WastesLedger, "wastes"), (HauntedLedger, "haunted"), (StoryLedger, "haunted")]
        kinds = [*kinds, (JourneyLedger, "wastes")] * 2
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
