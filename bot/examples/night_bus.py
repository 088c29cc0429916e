"""Night Bus: three sessions of the Haunted Everyday."""

from functools import partial

from bot.examples.drawings import portrait
from bot.examples.sitting import Sitting
from rules.common.npcs import add_npc
from rules.common.prompts import answer
from rules.dice import Faces
from rules.haunted.arrival import SecondDistance, TieToTheLeft
from rules.haunted.declaring import declare_move
from rules.haunted.distances import StrikeDistance, WriteDistance, gap_between
from rules.haunted.effects.playing import Asked
from rules.haunted.satisfaction import claim_satisfaction

NAME = "Night Bus"
_TIES = (
    ("Mara", "Theo", "Sister and brother", "Their mother’s flat, still in boxes"),
    ("Theo", "Ines", "Nearly married, once", "A clock that he never finished mending"),
    ("Ines", "Mara", "Neighbours through a thin wall", "The last bus home"),
)
_PACK = b"""
[moves.ring-the-bell]
name = "Ring the Bell"
basic = true
trigger = "You ask for a stop that is not on the map."
stat = "weird"
strong.text = "The bus stops there."
strong.effects = [{ do = "ask", text = "What is waiting at the stop?" }]
weak.text = "The bus stops, but nowhere near."
"""


def play(table: Sitting) -> None:
    """Play up to the middle of the third session."""
    for player, (name, *_) in zip(table.players, _TIES, strict=True):
        table.do(player, partial(table.campaign.game.join_ready_made, name=name))
    table.picture("Mara", portrait(("#8fd6e8", "#b57a54", "#231a18", "#27406e"), "bun"), "A woman in a nurse’s tunic.")
    table.picture("Theo", portrait(("#d3b2ff", "#b57a54", "#231a18", "#55505e"), "short"), "A man in a grey jumper.")
    table.picture("Ines", portrait(("#9fe3bd", "#f0c9a8", "#8a3b22", "#d9a520"), "long"), "A woman in a yellow coat.")
    for name, other, relationship, shared in _TIES:
        table.fill_in(name, TieToTheLeft, other=str(table.person(other).id), relationship=relationship, shared=shared)
        table.fill_in(name, SecondDistance, who=str(table.person(other).id))
    _write(table, "Mara", "Theo", "Theo was not there at the end.", "I have never let Theo carry anything.")
    _write(table, "Mara", "Ines", "Ines has heard me crying through the wall.")
    _write(table, "Theo", "Mara", "Mara thinks I didn’t try to come.")
    _write(table, "Theo", "Ines", "I kept Ines’s clock so that she would have to call.", "Ines believes in things.")
    _write(table, "Ines", "Theo", "Theo explains me to other people.")
    _write(table, "Ines", "Mara", "I pretend to be asleep when Mara gets on.", "Mara never needs anything.")
    _the_extra_stop(table)
    _lost_property(table)
    _the_terminus(table)


def _write(table: Sitting, name: str, other: str, *sentences: str) -> None:
    """Put a PC's unwritten Distances with another into their own words."""
    pc, about = table.person(name), table.person(other).id
    for sentence in sentences:
        prompt = next(each for each in table.campaign.all(WriteDistance) if (each.pc, each.about) == (pc.id, about))
        table.do(pc.player, partial(answer, prompt_id=prompt.id, filled={"sentence+own": [sentence]}))


def _move(table: Sitting, name: str, move: str, dice: Faces, target: str | None = None, say: str = "") -> None:
    pc = table.person(name)
    table.dice += dice
    table.do(pc.player, partial(declare_move, pc=pc.id, name=move, target=target, say=say))
    table.settle(pc)


def _strike(table: Sitting, name: str, other: str) -> None:
    """Strike out the oldest sentence that a PC holds about another."""
    oldest = gap_between(table.campaign, table.person(name).id, table.person(other).id).written[0]
    table.fill_in(name, StrikeDistance, which=str(oldest.id))


def _ask(table: Sitting, name: str, question: str, reply: str) -> None:
    table.fill_in(name, Asked, **{"picks+own": question})
    table.reply(reply)


def _the_extra_stop(table: Sitting) -> None:
    table.next_session()
    table.scene("The extra stop", "The top deck of the 29, at ten past one.")
    table.narrate(
        "There have always been eleven stops between the hospital and home. Tonight, after the seventh, the bus "
        "slows beside a shelter that none of you has seen before, and opens its doors to the rain.\n\n"
        "Nobody gets on. The bus dips a little, all the same."
    )
    table.do(table.gm, partial(add_npc, name="The Conductor", about="The route has not had one since 1987."))
    table.picture("The Conductor", portrait(("#aab4d9", "#e4e6f2", "#7d86ab", "#10162e"), "cap"), "A very pale man.")
    table.say("The Conductor", "Fares, please. Three of you, is it? Or are you paying for the lady as well?")
    table.say("Theo", "It’s a diversion. There’ll be a notice up somewhere.")
    _move(table, "Mara", "Seek Facts", (4, 4))
    _ask(table, "Mara", "Who just sat down?", "The window by the front seat mists over. It smells of *her* hand cream.")
    table.scene("The kitchen", "Nobody wants to be the first to go to bed.")
    _move(table, "Mara", "Share Space", (5, 4), "Theo", "We unpack one box, and wash every cup in it.")
    _strike(table, "Mara", "Theo")
    _ask(
        table,
        "Mara",
        "Where were you, that night?",
        "In the car park. I’d been there since six.\n\nI kept buying another hour.",
    )
    table.say("Mara", "You dry. You never could wash.")


def _lost_property(table: Sitting) -> None:
    table.next_session("Three weeks")
    _write(table, "Mara", "Theo", "Theo has started sleeping in her room.")
    _write(table, "Ines", "Theo", "Theo rides the 29 without me.")
    table.scene("Lost property", "A hatch at the back of the depot, open on Thursdays.")
    table.do(table.gm, partial(add_npc, name="The Landlady", about="Has a key to everything, and knocks anyway."))
    table.picture(
        "The Landlady", portrait(("#ffb9a3", "#e6b894", "#d8d2c8", "#7a3558"), "bun"), "A woman with a grey bun."
    )
    table.say("The Landlady", "This came for your mother. I told them she’d passed, and they said yes, *twice daily*.")
    table.narrate(
        "The card leads you to a shelf of umbrellas. Behind them is a shopping bag with three things in it: "
        "a pint of milk, still cold, a birthday card with nothing written inside, and a very small brass key."
    )
    _move(table, "Theo", "Meet With Fear", (1, 2))
    table.reply("Every umbrella on the shelf is dripping. When you look round, you are alone, and it is dark outside.")
    table.scene("The bench outside")
    _move(table, "Ines", "Share Space", (4, 4), "Theo", "I sit with him until his hands are still.")
    _strike(table, "Ines", "Theo")
    table.say("Theo", "I don’t have an explanation.")
    table.say("Ines", "I know. It suits you.")
    table.do(table.person("Ines").player, partial(claim_satisfaction, pc=table.person("Ines").id))


def _the_terminus(table: Sitting) -> None:
    table.next_session("A winter")
    table.scene("The clock", "Theo’s bench, under the good lamp.")
    table.narrate("The brass key fits. Of course it does. The clock clears its throat and strikes ten past one.")
    _move(table, "Theo", "Share Space", (6, 4), "Ines", "We listen to it keep the wrong time.")
    _strike(table, "Theo", "Ines")
    _ask(table, "Theo", "Will you take it home now?", "No. I think I’d rather come round and wind it.")
    table.scene("The last bus")
    _move(table, "Ines", "Share Space", (5, 3), "Mara", "I keep my eyes open, and move my bag off the seat.")
    _strike(table, "Ines", "Mara")
    table.narrate("Six stops. Seven. The bus begins to slow, and all three of you look at the bell.")


def end(table: Sitting) -> None:
    """Play the last scene, and the epilogue."""
    table.do(table.gm, table.campaign.game.read_pack(_PACK))
    _move(table, "Ines", "Ring the Bell", (5, 4))
    table.reply("The shelter, a porch light, and a hill that somebody has been putting off.")
    table.say("The Conductor", "This is the lady’s stop. She’s gone past it for months. Needs a hand with her bag.")
    _move(table, "Mara", "Share Space", (3, 3), "Theo", "I give him one of the handles.")
    _strike(table, "Mara", "Theo")
    table.narrate("It weighs nothing, and it takes both of you. Afterwards there are eleven stops again.")
    table.end(
        {
            "Mara": "She knocks on the wall, twice, and asks if Ines has any milk.",
            "Theo": "He writes in the birthday card, and does not say what.",
            "Ines": "She winds the clock on Thursdays, and stays a little longer than it takes.",
        }
    )
