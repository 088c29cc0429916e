"""The Salt Road: three sessions of the Wastes."""

from functools import partial

from bot.examples.drawings import oasis, portrait, ruin, village
from bot.examples.sitting import Sitting
from rules.common.clocks import set_clock
from rules.common.npcs import add_npc
from rules.common.rolls import open_roll_of
from rules.dice import Faces
from rules.wastes.placing import set_place
from rules.wastes.roll import SpaceRoll, payers
from rules.wastes.space import declare_space, pay
from rules.wastes.travellers import join

NAME = "The Salt Road"
_PARTY = (
    ("Ash", "physical", "Saltwell", "Nine houses round a well that tastes of tears.", "50 miles"),
    ("Bram", "social", "Tin Chapel", "A ruin with a bell, which the wind still rings.", "30 miles"),
    ("Cinder", "physical", "Last Orchard", "Three date palms, and everyone she ever knew.", "120 km"),
)


def play(table: Sitting) -> None:
    """Play up to the middle of the third session."""
    for player, traveller in zip(table.players, _PARTY, strict=True):
        form = {key: [text] for key, text in zip(("name", "stat", "home", "about", "far"), traveller, strict=True)}
        table.do(player, partial(join, filled=form))
    table.picture("Saltwell", village(), "Nine houses round a well, in pencil.")
    table.picture("Tin Chapel", ruin(), "A bell tower and a broken wall, in pencil.")
    table.picture("Last Orchard", oasis(), "Three palms by a pool, in pencil.")
    table.picture("Ash", portrait(("#e69a56", "#c98d62", "#33211c", "#5a2e42"), "hood"), "A woman in a plum hood.")
    table.picture("Bram", portrait(("#9fb8b0", "#ecc3a0", "#a5521a", "#3d4a52"), "short"), "A red-haired young man.")
    table.picture("Cinder", portrait(("#f2c98c", "#9a6242", "#231a18", "#4b6b25"), "bun"), "A woman with her hair up.")
    _the_ferry(table)
    _the_market(table)
    _the_lighthouse(table)


def _space(table: Sitting, name: str, amount: str, target: str, dice: Faces, say: str, *paid: str) -> None:
    """Roll to create space, pay a point with each Hometown or PC named, and accept."""
    pc = table.person(name)
    table.dice += dice
    table.do(pc.player, partial(declare_space, pc=pc.id, amount=amount, target=target, say=say))
    for price in paid:
        roll = open_roll_of(table.campaign, pc.id)
        assert isinstance(roll, SpaceRoll)
        payer = next(each.id for each in payers(table.campaign, roll) if each.name == price)
        table.do(pc.player, partial(pay, roll_id=roll.id, step=roll.step, payer=payer))
    table.settle(pc)


def _the_ferry(table: Sitting) -> None:
    table.next_session()
    table.scene("The dry ferry", "Noon, on the bank of a river that left forty years ago.")
    table.narrate(
        "The ferry sits on its keel in the middle of the riverbed, freshly painted. A rope runs from it to either "
        "bank. Someone has swept the sand into neat little waves.\n\n"
        "You have been walking for two days, and you have water for one more."
    )
    table.do(table.gm, partial(add_npc, name="The Ferryman", distance=5, about="Has never missed a crossing."))
    table.picture("The Ferryman", portrait(("#dcc59a", "#d9a57c", "#e8e2d6", "#1f6470"), "cap"), "An old man in a cap.")
    table.say("The Ferryman", "Three to cross? That’s a canteen each. And don’t think of wading. It’s *deep* today.")
    table.say("Ash", "It’s sand. I am standing in it.")
    table.say("Bram", "Ash. Let the man have his river.")
    table.narrate("Behind you, something that has followed since dawn stands up out of the reeds. It is mostly dog.")
    _space(table, "Ash", "60 ft", "the dog", (1, 5), "I stamp once, and the ground unrolls.", "Saltwell", "Saltwell")
    table.say("Cinder", "I could see your well-tower this morning. Ash, I can’t see it now.")
    table.say("Ash", "It’s the haze. Get in the boat.")
    table.scene("The far bank", "A small fire, and not much to put on it.")
    table.say("The Ferryman", "I could come along. I know the country. I know where all the water *was*.")
    _space(table, "Bram", "2", "The Ferryman", (4, 3), "I thank him, and get his name wrong on purpose.")
    table.narrate("He nods as you would to any passenger. By morning he has swept your footprints into waves.")


def _the_market(table: Sitting) -> None:
    table.next_session()
    table.scene("The market of keys", "Four hundred stalls, and no door within a month’s walk.")
    table.do(table.gm, partial(add_npc, name="Mother Rust", distance=6, about="Buys keys. Asks what they opened."))
    table.picture("Mother Rust", portrait(("#6d5240", "#dcae8c", "#d8d2c8", "#a5321a"), "hood"), "A woman in red.")
    table.narrate(
        "You hear it before you see it. The keys hang on strings from every awning, and the wind goes through them "
        "like a hand through a drawer. Each has a paper label, and each label is an address."
    )
    table.say("Mother Rust", "That one round your neck, boy. A chapel? I’ll give you six days’ water for it.")
    table.say("Bram", "It isn’t for sale. I’m the one who locks up.")
    table.say("Cinder", "There’s no *roof*, Bram. You told me so yourself. Give it here.")
    _space(table, "Bram", "1", "Cinder", (6, 2), "I tell her she never had anything worth locking.", "Ash")
    table.narrate("It comes out louder than he meant. Ash, who has said nothing, takes a step back from them both.")
    table.do(table.gm, partial(set_clock, name="The dog catches up", segments=4, filled=1))
    table.scene("The glass storm")
    table.narrate("It comes at dusk, a wall of glitter a mile high. The stallholders lie down under their tables.")
    orchard = ["Last Orchard"] * 3
    _space(table, "Cinder", "3 miles", "the storm", (1, 6), "I put both hands flat on the air and lean.", *orchard)
    table.say("Cinder", "They’ll be picking the dates about now. They always leave the low ones for me.")
    table.narrate("In the morning there are six days of water by her blanket, and Bram’s collar is buttoned up high.")
    table.do(table.gm, partial(set_place, name="The Lighthouse", distance="15 miles", about="A spark, due north."))


def _the_lighthouse(table: Sitting) -> None:
    table.next_session()
    table.scene("The lighthouse", "It is lit. Nobody has seen a sea.")
    table.narrate(
        "Two hundred steps, and at the top a lamp, a chair and a logbook. Every line in the book says the same "
        "thing, in a great many different hands: *Nothing sighted.*\n\nThen the stair begins to fall in."
    )
    chapel = ["Tin Chapel"] * 3
    _space(table, "Bram", "20 ft", "the falling stair", (6, 2), "I get between it and the other two.", *chapel)
    table.say("Bram", "That’s odd. I’ve always been able to hear the bell.")
    table.say("Ash", "We could turn round. If we started now, and nobody pushed anything, ever again.")
    table.say("Cinder", "You go. I’ll keep the lamp lit, so that you know what you’re walking away from.")
    _space(table, "Ash", "3", "Cinder", (5, 2), "I make it easy for her to stay.", "Bram")
    table.narrate("Far out on the salt, something that is mostly dog has picked up your trail again.")
    table.do(table.gm, partial(set_clock, name="The dog catches up", filled=3))


def end(table: Sitting) -> None:
    """Play the last scene, and the epilogue."""
    table.scene("Three roads", "Dawn, at the foot of the lighthouse.")
    _space(table, "Ash", "10 miles", "the dog", (2, 6), "One last time, and gently.", "Saltwell", "Saltwell")
    table.narrate("You share out the water to the drop, as strangers do. It takes no time at all.")
    table.end(
        {
            "Ash": "She walks toward Saltwell every day, and on good days it gets no further.",
            "Bram": "He finds a door standing alone in the salt, and sits down to look after it.",
            "Cinder": "She turns to a clean page, and writes: two sighted, leaving.",
        }
    )
