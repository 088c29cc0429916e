"""Campaigns to measure with, played through the real rules with seeded dice."""

from functools import cache, partial
from itertools import product
from random import Random

from bot.examples.sitting import Sitting
from data import games
from rules.campaign import Campaign, Session
from rules.common.admin import found
from rules.common.npcs import add_npc
from rules.common.prompts import answer, waiting
from rules.common.sessions import end_session, start_session
from rules.haunted.declaring import declare_move
from rules.haunted.distances import Gap, WriteDistance
from rules.log import Step
from rules.people import MAX_PCS, Person, living_pcs
from rules.questions import Choice
from rules.table import Actor, Rule, Table, play
from rules.wastes.space import declare_space
from rules.wastes.travellers import join
from rules.words import MAX_TEXT

GM, *PLAYERS = (str(910_000_000_000_000_000 + nth) for nth in range(7))
PCS = ("Ash", "Bram Okafor", "Céleste", "Dov", "Eun-ji Park", "Farida")
HOMETOWNS = ("Saltwell", "Low Cistern", "Nine Chimneys", "Glass Ford", "The Terraces", "Old Pump")
_GIVEN = "Ada Benno Cora Darius Edda Fenn Greta Hugo Inès Jonah Kesi Lorne Mirela Nuno Odile Pavel Quill Rosa Sefu Tove"
_FAMILY = "Abara Brandt Castell Drummond Eze Falk Gallo Hale Ito Joshi Kerr Lund Moreau Novak Ortiz"
NPCS = tuple(f"{given} {family}" for family, given in product(_FAMILY.split(), _GIVEN.split()))
HIDDEN_EVERY, JUMPS = 10, 75
SENTENCE = "You never asked why I left the porch light on all winter."
ROLLS = {"wastes": "create-space", "haunted": "share-space"}


def a_roll(game: str, npcs: int, pc: int, chance: Random) -> dict[str, str]:
    """Return what the player of the nth PC might type. Names are typed in full, which is slower than picking them."""
    friend = chance.choice([name for name in PCS if name != PCS[pc]])
    stranger = chance.choice([name for nth, name in enumerate(NPCS[:npcs], 1) if nth % HIDDEN_EVERY])
    if game == "haunted":
        return {"with": chance.choice((friend, friend, stranger)), "how": "We shell peas on the back step"}
    return chance.choice(
        (
            {"amount": "16 ft", "target": "the raiders’ truck"},
            {"amount": "2 miles", "target": chance.choice(HOMETOWNS)},
            {"amount": "2", "target": stranger},
            {"amount": "1", "target": friend},
        )
    )


@cache
def played(game: str, npcs: int, sessions: int, rolls_a_session: int) -> Sitting:
    """Return a campaign of six PCs with no roll or prompt left open. One NPC in ten is hidden."""
    sitting = Sitting(Campaign.of(games()[game]), Random(1))
    sitting.do(GM, partial(found, name="The Long Dry"))
    for nth, (player, name, home) in enumerate(zip(PLAYERS, PCS, HOMETOWNS, strict=True)):
        form = {"name": [name], "stat": [("physical", "social")[nth % 2]], "home": [home]}
        ready_made = partial(sitting.campaign.game.join_ready_made, name=name)
        sitting.do(player, partial(join, filled=form) if game == "wastes" else ready_made)
    for nth, name in enumerate(NPCS[:npcs], 1):
        sitting.do(GM, partial(add_npc, name=name, hidden=not nth % HIDDEN_EVERY, about="Keeps the only working radio"))
    for _ in range(sessions):
        sitting.do(GM, lambda table: start_session(table, after=table.one(Session).number))
        _answer_prompts(sitting)
        for nth in range(rolls_a_session):
            _roll(sitting, npcs, nth % len(PCS))
    return sitting


def after_time_jumps(*, written: bool) -> tuple[Sitting, list[Step]]:
    """Return twelve PCs who have done nothing but let time pass, and the actions that can be undone."""
    sitting, steps = Sitting.begin("haunted", gm=GM), list[Step]()

    def do(user: str, rule: Rule) -> None:
        outcome = play(sitting.campaign, Actor(user), rule, now=sitting.now, die=lambda: 1)
        sitting.campaign = outcome.campaign
        sitting.log += outcome.entries
        steps.extend(outcome.steps)

    for nth, name in enumerate(NPCS[:MAX_PCS]):
        do(str(int(PLAYERS[0]) + nth), partial(sitting.campaign.game.join_ready_made, name=name))
    for latest in range(1 + JUMPS):
        do(GM, partial(start_session, after=latest))
        if written:
            do(GM, _write_every_distance)
    do(GM, end_session)
    return sitting, steps


def _write_every_distance(table: Table) -> None:
    """Stand in for the 132 answers to a jump, which would push the earlier jumps out of undo's reach."""
    for prompt in table.all(WriteDistance):
        table.drop(prompt)
    for gap in table.all(Gap):
        written = (
            each if each.sentence else each.but(sentence=table.stamp(f"{each.id:a<{MAX_TEXT}}"))
            for each in gap.distances
        )
        table.put(gap.but(distances=tuple(written)))


def _roll(sitting: Sitting, npcs: int, nth: int) -> None:
    pc, typed = living_pcs(sitting.campaign)[nth], a_roll(sitting.campaign.game.id, npcs, nth, sitting.chance)
    if "with" in typed:
        sitting.do(pc.player, lambda table: declare_move(table, pc.id, "#share-space", typed["with"], typed["how"]))
    else:
        sitting.do(pc.player, lambda table: declare_space(table, pc.id, typed["amount"], typed["target"]))
    sitting.settle(pc)
    _answer_prompts(sitting)


def _answer_prompts(sitting: Sitting) -> None:
    while prompts := waiting(sitting.campaign):
        prompt, form = prompts[0], {}
        for part in prompt.question(sitting.campaign).parts:
            form[part.key] = [part.options[0].value if isinstance(part, Choice) else SENTENCE]
        player = sitting.campaign.get(Person, prompt.pc).player
        sitting.do(player, partial(answer, prompt_id=prompt.id, filled=form))
