"""Random play for either game: anything that anyone at the table might try, with awkward text in every blank."""

from dataclasses import replace
from datetime import UTC, datetime
from random import Random

import tomli_w

from data import games
from rules.campaign import Campaign, Session
from rules.common import (
    admin,
    characters,
    clocks,
    corrections,
    npcs,
    pictures,
    props,
    reminders,
    safety,
    sessions,
    story,
)
from rules.common.dealing import deal
from rules.common.epilogue import call_ending, write_closing
from rules.common.oracle import ask_oracle, oracle_form
from rules.common.prompts import answer, waiting
from rules.common.rolls import NextRoll, OpenRoll, accept, accept_and_roll, open_roll_of
from rules.common.using_sparks import use_of
from rules.haunted import open_rolls
from rules.haunted.children import declare_child
from rules.haunted.declaring import declare_move, roll_stat
from rules.haunted.lists import paste_list, restore_list
from rules.haunted.rulebook import STATS
from rules.haunted.satisfaction import claim_satisfaction
from rules.haunted.sheet import Sheet, moves_of
from rules.haunted.stale_bonuses import clear_bonuses, clearable_by
from rules.people import Person, living_pcs
from rules.props import Prop, in_play
from rules.questions import OWN, Blank, Question
from rules.secrets import for_players
from rules.settings import change_setting, settings_of
from rules.table import Actor, play
from rules.wastes import space
from rules.wastes.hometowns import choose_symbol, set_hometown
from rules.wastes.places import sites
from rules.wastes.placing import set_place
from rules.wastes.roll import payers
from rules.wastes.starting import pick_starting_distances
from rules.wastes.stragglers import rejoin
from rules.wastes.travellers import set_starting_distance
from tests.random_homebrew import some_homebrew
from tests.sketches import stored_images

NOW = datetime(2026, 1, 1, tzinfo=UTC)
GM, PLAYERS = "100", ("201", "202", "203")
_PIECES = ("dust", "*_~|`", "<@201>", "@everyone", "[a](https://b.example)", "שלום", "🌵", "\\", "Zoë’s", "___")


def actor(user):
    return Actor(user, age_restricted=True)


def founded(game, name="Dust", language="en"):
    """Return a campaign with three ready-made PCs, and its log."""
    campaign, entries = Campaign.of(games()[game]), []
    joining = [(user, lambda table: table.game.join_ready_made(table, "")) for user in PLAYERS]
    for user, rule in [(GM, lambda table: admin.found(table, name, language)), *joining]:
        outcome = play(campaign, actor(user), rule, now=NOW, die=None)
        campaign, entries = outcome.campaign, entries + outcome.entries
    return campaign, entries


def words(rng, most=300):
    """Return text that is either short or as long as is allowed."""
    return (f"{rng.randrange(1000)}{rng.choice(_PIECES) * rng.choice((1, 300))}")[:most]


def filled(rng, question):
    answers = {}
    for part in question.parts:
        if isinstance(part, Blank):
            answers[part.key] = [rng.choice((str(rng.randint(1, 9)), words(rng, part.most)))]
            continue
        count = rng.randint(part.least, part.most)
        own = int(part.own_words and count > 0 and rng.random() < 0.4)
        answers[part.key] = [option.value for option in rng.sample(part.options, min(count - own, len(part.options)))]
        answers[part.key + OWN] = [words(rng)] * own
    return answers


def some_action(rng, campaign):
    """Return an actor, in the table's channel or a private thread, and a rule. Most are legal; the rest are refused."""
    who, rule = _some_action(rng, campaign)
    return replace(who, **rng.choice([{"channel": "1"}] * 9 + [{"channel": "2", "in_private": True}])), rule


def _storytelling(rng, pc):
    title, text = words(rng, 100), "\n\n".join(words(rng) for _ in range(rng.choice((1, 13))))
    to = rng.choice(("everyone", "the GM"))
    message = story.ChatMessage(str(rng.randrange(10**18)), text, NOW, posted_as=words(rng, 80))
    return rng.choice(
        (
            lambda table: story.say(table, pc.id, text),
            lambda table: story.say(table, pc.id, text, to),
            lambda table: story.open_scene(table, title, text[:300]),
            lambda table: story.keep(table, message, table.one(Session).number),
        )
    )


def _some_action(rng, campaign):
    pcs, people = living_pcs(campaign), campaign.all(Person)
    if not pcs or rng.random() < 0.02:
        name = rng.choice(("", words(rng, 48)))
        return actor(rng.choice(PLAYERS)), lambda table: table.game.join_ready_made(table, name)
    if campaign.one(safety.Safety).paused and rng.random() < 0.5:
        return actor(GM), safety.resume
    if (prompts := waiting(campaign)) and rng.random() < 0.35:
        prompt = rng.choice(prompts[-4:] if rng.random() < 0.8 else prompts)
        answers = filled(rng, prompt.form(campaign))
        return actor(prompt.asked_of(campaign)[0] or GM), lambda table: answer(table, prompt.id, answers)
    pc, other = rng.choice(pcs), rng.choice(people)
    if rng.random() < 0.06:
        return actor(rng.choice((GM, GM, GM, pc.player or GM))), _with_props(rng, campaign)
    if rng.random() < 0.06:
        return actor(rng.choice((GM, GM, GM, pc.player or GM))), _with_sparks(rng, pc, other)
    if rng.random() < 0.04:
        return actor(rng.choice((GM, pc.player or GM))), _with_pictures(rng, campaign)
    if rng.random() < 0.2:
        return actor(GM), _as_gm(rng, campaign, pc, other)
    if rng.random() < 0.06:
        return actor(pc.player or GM), _storytelling(rng, pc)
    if rng.random() < 0.08:
        edit = rng.choice(corrections.upkeep_of(campaign, pc))
        answers = filled(rng, edit.question)
        return actor(pc.player or GM), lambda table: corrections.make_edit(table, pc.id, edit.id, answers, as_gm=False)
    own = _wastes if campaign.game.id == "wastes" else _haunted
    rule = own(rng, campaign, pc, other) if rng.random() < 0.92 else _comings_and_goings(rng, pc)
    return actor(pc.player if pc.player and rng.random() < 0.9 else GM), rule


def _with_sparks(rng, pc, other):
    kind, seed = rng.choice(("opening", "twist", "twist", "person", "place", "close")), rng.random()
    question, text = filled(rng, oracle_form()), words(rng, 48)
    homebrew = filled(rng, Question("A spark", (Blank("text", "Text"),), public=True))["text"][0]

    def deal_and_use(table):
        edit = use_of(for_players(table.untracked), deal(table, kind))
        edit.make(table, filled(Random(seed), edit.question))

    def add_a_spark(table):
        table.game.read_pack(tomli_w.dumps({"sparks": {"a": {"kind": "twist", "text": homebrew}}}).encode())(table)

    return rng.choice(
        (
            *[deal_and_use] * 4,
            add_a_spark,
            lambda table: ask_oracle(table, question),
            lambda table: npcs.make_close(table, other.id, pc.id),
            lambda table: story.add_and_say(table, f"Φωνή {seed:.3f}", text),
            lambda table: write_closing(table, {"text": [homebrew]}),
        )
    )


def _comings_and_goings(rng, pc):
    status, user = rng.choice(("active", "active", "active", "away", "gone")), rng.choice(PLAYERS)
    return rng.choice(
        (
            lambda table: characters.set_status(table, pc.id, status),
            lambda table: characters.set_status(table, pc.id, "active"),
            lambda table: characters.pass_pc(table, pc.id, user),
            lambda table: characters.switch_to(table, pc.id),
            lambda table: reminders.set_reminders(table, wanted=status == "active"),
            lambda table: clear_bonuses(table, [each.id for each in clearable_by(table.untracked, pc.player)]),
            safety.pause,
        )
    )


def _with_pictures(rng, campaign):
    subject, text, symbol = rng.choice(pictures.subjects(campaign)).id, words(rng), rng.choice(("ruin", "oasis"))
    image = rng.choice(list(stored_images()))
    return rng.choice(
        (
            *[lambda table: pictures.set_picture(table, subject, image, text)] * 3,
            lambda table: pictures.describe_picture(table, subject, text),
            lambda table: pictures.remove_picture(table, subject),
            lambda table: choose_symbol(table, subject, symbol),
        )
    )


def _with_props(rng, campaign):
    name, text, number, hidden = words(rng, 48), words(rng), rng.randint(0, 7), rng.choice((None, True, False))
    prop = rng.choice([0, *(each.id for each in in_play(campaign, Prop))])
    typed = rng.choice((name, f"#{prop}"))
    options = [
        lambda table: clocks.set_clock(table, typed, filled=number, hidden=hidden),
        lambda table: clocks.tick(table, prop, table.get(clocks.Clock, prop).filled, 1),
        lambda table: props.set_hidden(table, prop, hidden=hidden),
        lambda table: props.rename_prop(table, prop, name),
        lambda table: props.remove_prop(table, prop),
    ]
    if campaign.game.id == "wastes":
        options += [lambda table: set_place(table, typed, f"{number} km", text, hidden=hidden)] * 2
    return rng.choice(options)


def _as_gm(rng, campaign, pc, other):
    name, text, number, hidden = words(rng, 48), words(rng), rng.randint(0, 12), rng.random() < 0.4
    subject = rng.choice((0, pc.id, pc.id, other.id))
    edit = rng.choice(corrections.corrections(campaign, subject))
    answers, setting = filled(rng, edit.question), rng.choice(settings_of(campaign).offered(actor(GM)))
    value, latest = rng.choice(("on", "on", "off", "3", "60 miles")), campaign.one(sessions.Session).number
    options = [
        lambda table: npcs.add_npc(table, name, hidden=hidden, about=text),
        lambda table: npcs.reveal_npc(table, other.id),
        lambda table: npcs.hide_npc(table, other.id),
        lambda table: npcs.remove_npc(table, other.id),
        lambda table: npcs.write_note(table, text, subject),
        lambda table: corrections.set_distance(table, pc.id, other.id, number, text),
        lambda table: sessions.start_session(table, after=latest, number=2),
        sessions.end_session,
        *[lambda table: change_setting(table, setting.name, value)] * 2,
        *[lambda table: corrections.make_edit(table, subject, edit.id, answers, as_gm=True)] * 4,
    ]
    if campaign.game.id == "wastes":
        town, far = rng.choice([0, *(each.id for each in sites(campaign))]), rng.choice(("here", "+3 miles", "-1 km"))
        options += [
            lambda table: set_hometown(table, name, f"{number} leagues"),
            lambda table: set_hometown(table, f"#{town}", far),
            lambda table: set_place(table, f"#{town}", far),
            lambda table: rejoin(table, other.id),
        ]
    else:
        which = rng.choice(list(campaign.game.rulebook.lists))
        pasted = "\n".join(words(rng) for _ in range(rng.choice((2, 5, 25))))
        options += [lambda table: paste_list(table, which, pasted), lambda table: restore_list(table, which)]
        options += [some_homebrew(rng, campaign, words, filled) for _ in range(3)]
        options += [lambda table: declare_child(table, other.id)] * (rng.random() < 0.3)
    return call_ending if rng.random() < 0.005 else rng.choice(options)


def _settling(campaign, roll):
    for queued in campaign.all(NextRoll):
        if queued.pc == roll.pc:
            return lambda table: accept_and_roll(table, roll.id, roll.step, queued.id)
    return lambda table: accept(table, roll.id, roll.step)


def _wastes(rng, campaign, pc, other):
    if (roll := open_roll_of(campaign, pc.id)) and rng.random() < 0.85:
        paying = [lambda t, payer=payer: space.pay(t, roll.id, roll.step, payer.id) for payer in payers(campaign, roll)]
        less, over = (lambda t, f=f: f(t, roll.id, roll.step) for f in (space.use_less_stat, space.start_over))
        return rng.choice([*[_settling(campaign, roll)] * 4, less, over, *paying[:4]])
    town, thing, amount = rng.choice(sites(campaign)), words(rng), str(rng.randint(1, 4))
    return rng.choice(
        (
            lambda table: space.declare_space(table, pc.id, "16 ft", thing),
            lambda table: space.declare_space(table, pc.id, "3 km", f"#{town.id}"),
            lambda table: space.declare_space(table, pc.id, amount, f"#{other.id}"),
            lambda table: space.declare_space(table, pc.id, "2 km", f"#{other.id}"),
            lambda table: space.declare_space(table, pc.id, None, None, stat="social"),
            lambda table: space.meet_and_create_space(table, pc.id, thing[:48], 2, other.id, None),
            lambda table: set_starting_distance(table, pc.id, other.id, int(amount)),
            lambda table: pick_starting_distances(table, 0, {f"{pc.id}-{other.id}": [amount]}),
        )
    )


def _haunted(rng, campaign, pc, other):
    if (rolls := campaign.all(OpenRoll)) and rng.random() < 0.6:
        roll = open_roll_of(campaign, pc.id) or rng.choice(rolls)
        if roll.pc != pc.id:
            return lambda table: open_rolls.help_roll(table, roll.id, roll.step, pc.id)
        nearby = {"nearby": [str(other.id)]} if rng.random() < 0.5 else {}
        claims = [lambda t, o=o: open_rolls.claim_bonuses(t, roll.id, roll.step, [o.id]) for o in roll.offers[:3]]
        rely = [lambda table: open_rolls.rely_on_yourself(table, roll.id, roll.step, nearby)]
        return rng.choice(
            [*[_settling(campaign, roll)] * 2, *claims, *rely * bool(campaign.get(Sheet, pc.id).satisfaction)]
        )
    move, say, suffering, stat = (
        rng.choice(moves_of(campaign, pc.id)),
        words(rng),
        rng.random() < 0.1,
        rng.choice(STATS),
    )
    target = None if move.target in ("none", "imbued") else rng.choice((f"#{other.id}", f"#{other.id}", words(rng)))
    return rng.choice(
        (
            *[lambda table: declare_move(table, pc.id, f"#{move.id}", target, say, suffering=suffering)] * 6,
            lambda table: roll_stat(table, pc.id, stat, 1, None, suffering=suffering),
            lambda table: claim_satisfaction(table, pc.id, say),
        )
    )
