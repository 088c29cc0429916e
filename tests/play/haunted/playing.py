"""What players of the Haunted Everyday do again and again, and the facts that the store then holds."""

from rules.common.prompts import Prompt
from rules.haunted.distances import gap_between
from rules.haunted.roll import MoveRoll
from rules.haunted.sheet import Sheet, held
from rules.names import person_named

COMPANION = {
    "Its name": "Biscuit",
    "Species": "Dog",
    "Two strengths": ["Watchful", "Eerie"],
    "Two skills": ["Hunt", "Guard"],
    "Weakness": "Stubborn",
}
SET_UPS = {
    "Animal companion": COMPANION,
    "Special knowledge": {"Your field": "Old maps"},
    "Craft": {"Your craft": "Quilting"},
    "Examine things": {},
    "Vehicle": {"Frame": "Van", "Two strengths": ["Fast", "Huge"], "Look": "Quirky", "Weakness": "Loud"},
    "Special place": {"Three descriptors": ["Kitchen", "Jazz"], "Or in your own words": "A dry pool"},
    "Change yourself": {},
    "Imbue": {},
    "Shape words": {},
}


class Facts:
    """One PC as the file has them now."""

    def __init__(self, server, name, campaign_id=1):
        self.campaign = server.stored(campaign_id)
        self.person = person_named(self.campaign, name, gone_too=True)
        self.id = self.person.id
        self.sheet = self.campaign.find(Sheet, self.id)

    def gap(self, other):
        return gap_between(self.campaign, self.id, person_named(self.campaign, other, gone_too=True).id)

    def distance(self, other):
        return self.gap(other).count

    def sentences(self, other):
        return [each.sentence for each in self.gap(other).distances]

    def has(self, kind):
        return held(self.campaign, kind, self.id)

    @property
    def roll(self):
        return next((each for each in self.campaign.all(MoveRoll) if each.pc == self.id), None)

    @property
    def prompts(self):
        return [str(each.question(self.campaign).title) for each in self.campaign.all(Prompt) if each.pc == self.id]


async def pick(user, card, *labels):
    """Answer with buttons or with a menu, whichever the card offers."""
    return await (user.press(card, labels[0]) if labels[0] in card.buttons else user.choose(card, *labels))


async def form(user, card, button, answers=()):
    return await user.fill(await user.press(card, button), answers)


async def settled(user, command, /, **options):
    """Roll, and accept the result if it stays open."""
    card = await user.do(command, **options)
    if "Accept" in card.buttons:
        await user.press(card, "Accept")
    return card


async def desk(user, title, who=None):
    """Open the prompt with this title, from a sheet."""
    sheet = await user.do("sheet", **({"who": who} if who else {}))
    card = await user.press(sheet, next(label for label in sheet.buttons if label.startswith("Write and answer")))
    for _ in range(60):
        if card.text.startswith(title):
            return card
        card = await user.press(card, "Later")
    raise AssertionError(f"no prompt is called {title}")


async def write(user, other, sentence):
    card = await desk(user, f"Write a Distance with {other}")
    return await form(user, card, "Write my own", {"Or in your own words": sentence})


async def correct(server, who, what, answers=()):
    return await server.gm.fill(await server.gm.do("gm correct", who=who, what=what), answers)


async def house_rule(server, setting, value="on"):
    return await server.gm.do("campaign settings", setting=setting, value=value)


async def to_review(user, name, role="the Guide", specialty="Examine things", looks=()):
    """Take the wizard up to its last card. The PC has Smart +2, Steady +1, True 0 and Weird −1, and is Wishful."""
    card = await user.do("join", name=name)
    for label in ("Smart", "Steady", "True", "Wishful", role, specialty):
        card = await pick(user, card, label)
    if SET_UPS[specialty]:
        card = await form(user, card, card.buttons[0], SET_UPS[specialty])
    if looks:
        return await form(user, card, "Choose your looks", {"Eyes, self and dress": looks})
    return await user.press(card, "None")


async def make(user, name, role="the Guide", specialty="Examine things", looks=()):
    return await user.press(await to_review(user, name, role, specialty, looks), "Finish")


async def every_page(user, card):
    pages = [card.text]
    while "Next" in card.buttons:
        card = await user.press(card, "Next")
        pages.append(card.text)
    return pages
