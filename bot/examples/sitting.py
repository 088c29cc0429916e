"""A campaign played straight through the rules, with no Discord and no store."""

from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import partial
from random import Random

from bot.cards.games import presenter_of
from bot.maps.reading.journey import journey_of
from bot.maps.uploads import shrink
from bot.past.costs import costliest_roll
from data import games
from rules.campaign import Campaign, Session
from rules.common import answers, story
from rules.common.admin import found
from rules.common.epilogue import EndingCalled, WriteLastLine, call_ending, recollections
from rules.common.pictures import set_picture, subjects
from rules.common.prompts import Prompt, answer
from rules.common.rolls import accept, open_roll_of
from rules.common.sessions import start_session
from rules.log import Entry
from rules.names import person_named
from rules.people import Person
from rules.table import Actor, Rule, play

GM, PLAYERS = "1", ("100", "101", "102")
WEEK = timedelta(weeks=1)
_NOON = datetime(2026, 1, 1, 12, tzinfo=UTC)
_AN_ACTION = timedelta(minutes=1)


@dataclass
class Sitting:
    """A campaign in play, with its log. People go by their names."""

    campaign: Campaign
    chance: Random
    log: list[Entry] = field(default_factory=list)
    gm: str = GM
    players: tuple[str, ...] = PLAYERS
    channel: str = ""
    now: datetime = _NOON
    pictures: dict[str, bytes] = field(default_factory=dict)
    """The bytes of each image, under its id."""
    dice: list[int] = field(default_factory=list)
    """The faces that come up next. After them, the dice are left to chance."""

    @classmethod
    def begin(
        cls,
        game: str,
        name: str = "An example",
        *,
        gm: str = GM,
        players: tuple[str, ...] = PLAYERS,
        channel: str = "",
        now: datetime = _NOON,
        seed: int = 0,
    ) -> "Sitting":
        sitting = cls(Campaign.of(games()[game]), Random(seed), [], gm, players, channel, now)
        sitting.do(gm, partial(found, name=name))
        return sitting

    def do(self, user: str, rule: Rule) -> None:
        self.now += _AN_ACTION
        outcome = play(self.campaign, Actor(user, channel=self.channel), rule, now=self.now, die=self._die)
        self.campaign = outcome.campaign
        self.log += outcome.entries

    def _die(self) -> int:
        return self.dice.pop(0) if self.dice else self.chance.randint(1, 6)

    def person(self, name: str) -> Person:
        return person_named(self.campaign, name)

    def next_session(self, span: str = "") -> None:
        """Start a session, a week after the last."""
        latest = self.campaign.one(Session).number
        self.now += WEEK if latest else timedelta()
        self.do(self.gm, partial(start_session, span=span, after=latest))

    def scene(self, title: str, about: str = "") -> None:
        self.do(self.gm, partial(story.open_scene, title=title, about=about))

    def narrate(self, text: str) -> None:
        self.do(self.gm, partial(story.say, speaker=0, text=text))

    def say(self, name: str, text: str) -> None:
        speaker = self.person(name)
        self.do(speaker.player or self.gm, partial(story.say, speaker=speaker.id, text=text))

    def picture(self, name: str, file: bytes, description: str) -> None:
        """Give a person or a place a picture, as its player or else the GM."""
        subject = next(each for each in subjects(self.campaign) if each.name == name)
        image, content = shrink(file)
        self.pictures[image.id] = content
        user = self.campaign.get(Person, subject.pcs[0]).player if subject.pcs else self.gm
        self.do(user, partial(set_picture, subject=subject.id, image=image, description=description))

    def settle(self, pc: Person) -> None:
        if roll := open_roll_of(self.campaign, pc.id):
            self.do(pc.player, lambda table: accept(table, roll.id, roll.step, anyway=True))

    def fill_in(self, name: str, kind: type[Prompt], **form: str) -> None:
        """Answer a PC's earliest prompt of one kind."""
        pc = self.person(name)
        prompt = next(each for each in self.campaign.all(kind) if each.pc == pc.id)
        self.do(pc.player, partial(answer, prompt_id=prompt.id, filled={key: [text] for key, text in form.items()}))

    def reply(self, text: str) -> None:
        """Answer the question on the latest card, as whoever it was put to."""
        entries = [entry for entry in self.log if entry.card == self.log[-1].card]
        question = answers.unanswered(self.campaign, entries)[0]
        user = self.campaign.get(Person, question.of).player if question.of else self.gm
        self.do(user, partial(answers.answer_questions, entries=entries, filled={str(question.id): [text]}))

    def end(self, last_lines: dict[str, str]) -> None:
        """Call the ending, and write each PC's last line."""
        reader = presenter_of(self.campaign).reader
        journey = journey_of(reader, self.campaign, self.log)
        costliest = costliest_roll(self.campaign, self.log, reader.summary)
        recalled = recollections(self.campaign.game, self.log)
        summary = EndingCalled(rolls=journey.rolls, shifts=journey.shifts, costliest=costliest, recalled=recalled)
        self.do(self.gm, partial(call_ending, summary=summary))
        for name, line in last_lines.items():
            self.fill_in(name, WriteLastLine, line=line)
