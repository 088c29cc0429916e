"""A table that reads no language. It runs every command, presses all that it is shown and fills each form."""

import re
from itertools import count
from random import Random

from tests.simulated.walking import commands
from tests.sketches import portrait, saved

NAMES = ("Άλφα", "Βήτα", "Γάμα")
NPC, PLACE = "Δέλτα", "Πηγή"
_LAST = (
    *("character child", "character pass", "character retire", "npc hide", "npc reveal", "npc remove", "gm ending"),
    *("campaign export", "campaign gm add", "campaign gm remove", "campaign gm hand-over", "campaign take-over"),
    *("campaign archive", "campaign unarchive", "campaign unlink", "campaign link", "campaign import"),
    *("forget-me", "campaign delete"),
)
"""Commands that would keep others from doing anything, in the order to run them."""
_LEFT_ALONE = {"language", "retire", "child", "npc-remove", "npc-hide", "ending", "no-gm"}
"""Buttons that would too. Each is pressed only straight after one of those commands."""
_PACK = '[moves."1"]\nname = "Ωμέγα"\nstat = "true"\ntrigger = "Όταν"\n'
_OPTIONS = {
    "amount": "3 km",
    "create-space target": NPC,
    "roll social amount": "2",
    "distance": "7 km",
    "npc add distance": 3,
    "npc add name": "Έψιλον",
    "gm hometown name": "Σπίτι",
    "gm place name": PLACE,
    "move name": "#seek-facts",
    "gm list name": "#craft",
    "character switch name": NAMES[0],
    "homebrew edit name": "Ωμέγα",
    "homebrew retire name": "Ωμέγα",
    "homebrew add name": "Ωμέγα",
    "find text": "λόγια",
    "safety remove topic": "Αράχνες",
    "safety line topic": "Αράχνες",
    "session schedule when": "<t:1900000000>",
    "session schedule zone": "UTC",
    "say to": NAMES[1],
    "with": NAMES[1],
    "gm distance who": NAMES[0],
    "who": NPC,
    "of": NAMES[0],
}
_OFTEN_GIVEN = ("amount", "say", "how", "why", "about", "text", "image", "distance", "when", "zone", "to", "question")


class Wanderer:
    """Each different button, menu and option is tried once. `shown` gathers the texts of each answer."""

    def __init__(self, server, game, seed=0):
        self.server, self.game, self.rng = server, game, Random(seed)
        self.shown, self.files, self._tried, self._numbers = [], {}, set(), count(1)
        server.load(*(self.rng.randint(1, 6) for _ in range(5000)))

    async def play(self):
        server = self.server
        first = await server.gm.do("campaign create", game=self.game, name="Σκόνη")
        for player, name in zip((server.ann, server.ben, server.cat), NAMES, strict=True):
            await player.do("join", name=name, quick=True)
        await server.gm.do("npc add", name=NPC, about="Βαρκάρης")
        await server.gm.do("session start")
        await self._follow(server.gm, first)
        names = [*(name for name in commands(server) if name not in _LAST), *_LAST]
        for name in names:
            for user in (server.ann, server.gm):
                await self._run(user, name)
        for post in server.posts():
            self._see(post)

    async def _run(self, user, name):
        options = commands(self.server)[name].parameters
        needed = {each.display_name: self._value(name, each) for each in options if each.required}
        more = {each.display_name: self._value(name, each) for each in options if each.display_name in _OFTEN_GIVEN}
        ways = [needed, needed | more] if more.keys() - needed.keys() else [needed]
        ways += [needed | {each.display_name: one.value} for each in options for one in each.choices]
        for option in (each for each in options if each.autocomplete):
            offered = await user.suggest(name, option.display_name)
            self.shown.append([*offered])
            if name in ("rules", "sheet", "move") and option is options[0] and user is self.server.ann:
                ways += [{option.display_name: value} for value in offered.values()]
        for way in ways[:1] if name == "campaign create" else ways:
            await self._follow(user, await user.do(name, **way), anything=name in _LAST)
            if name == "pause":
                self._see(await user.do("say", text=self._words()))
                self._see(await user.do("safety resume"))

    def _see(self, seen):
        message = seen.message
        self.shown.append(
            [message.content, *texts_of([[each.to_dict() for each in message.embeds], message.components])]
        )
        self.shown[-1] += [each.description or "" for each in message.attachments]
        self.files |= {each.filename: self.server.env.backend.cdn.get(each.url) for each in message.attachments}

    def _value(self, command, option):
        name = option.display_name
        if option.choices:
            return self.game if name == "game" else option.choices[0].value
        if (value := _OPTIONS.get(f"{command} {name}", _OPTIONS.get(name))) is not None:
            return value
        file = ("1.png", saved(portrait(0), "PNG")) if name == "image" else ("1.toml", _PACK.encode())
        values = {"string": self._words(), "integer": 3, "user": self.server.ben, "attachment": file}
        return values[option.type.name]

    def _words(self):
        return f"Λόγια {next(self._numbers)}"

    async def _follow(self, user, reply, *, anything=False):
        if reply.result.modal:
            self.shown.append([*texts_of(reply.result.modal)])
            if (answers := self._answers(reply)) is not None:
                await self._follow(user, await user.fill(reply, answers))
            return
        for seen in reply.all:
            self._see(seen)
            while (step := self._untried(user, seen, anything=anything)) is not None:
                await self._follow(user, self.server.checked(await step))

    def _untried(self, user, seen, *, anything):
        if seen.message.id not in self.server.env.backend.messages[seen.message.channel_id]:
            return None
        # What settles a card comes first on it, so it is tried last.
        for control in reversed([each for each in seen.controls if not each.get("disabled")]):
            verb = control["custom_id"].partition(":")[0]
            if verb in _LEFT_ALONE and not anything:
                continue
            for option in control.get("options", [control])[:3]:
                if (key := (verb, re.sub(r"[\dͰ-Ͽ]+", "", option.get("label", "")))) in self._tried:
                    continue
                self._tried.add(key)
                if "value" not in option:
                    return user.actor.click(seen.message, custom_id=control["custom_id"])
                values = [each["value"] for each in (option, *control["options"]) if each is not option]
                picked = [option["value"], *values][: max(control.get("min_values", 1), 1)]
                return user.actor.select(seen.message, picked, custom_id=control["custom_id"])
        return None

    def _answers(self, form):
        answers = {}
        for label, item in form.inputs.items():
            if "options" in item:
                some = self.rng.sample(item["options"], max(item.get("min_values", 1), 1))
                answers[label] = [each["label"] for each in some]
            elif item["type"] != 4:
                return None
            elif not item.get("value"):
                answers[label] = self._words() if not re.search(r"\d", item.get("placeholder", "")) else "3"
        return answers


def texts_of(payload):
    """Yield the texts in a message's or a form's JSON."""
    if isinstance(payload, list):
        yield from (text for each in payload for text in texts_of(each))
    elif isinstance(payload, dict):
        keys = ["title", "description", "text", "label", "placeholder", *["value"] * (payload.get("type") == 4)]
        yield from (payload[key] for key in keys if payload.get(key))
        yield from texts_of([*payload.values()])
