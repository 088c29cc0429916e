"""Campaigns that between them hold every kind of record, and the events that chance seldom brings about."""

from dataclasses import replace

from rules.common import admin, npcs, props, safety, sessions
from rules.common.characters import pass_pc, set_status
from rules.common.clocks import Clock, set_clock
from rules.common.corrections import make_edit
from rules.common.dealing import deal
from rules.common.epilogue import call_ending, write_closing
from rules.common.own_sparks import add_sparks
from rules.common.pictures import set_picture
from rules.common.prompts import answer, waiting
from rules.common.reminders import set_reminders
from rules.common.story import open_scene
from rules.common.turns import Turn
from rules.haunted import wizard
from rules.haunted.builds import Reshape, rebuild
from rules.haunted.children import declare_child
from rules.haunted.declaring import declare_move, roll_stat
from rules.haunted.distances import gain_distance, gap_between, lower_count, write_distance
from rules.haunted.homebrew.drafts import begin_entry
from rules.haunted.homebrew.importing import import_pack
from rules.haunted.homebrew.reading import HauntedPack
from rules.haunted.lists import paste_list
from rules.haunted.sheet import Sheet
from rules.packs.reading import read_pack
from rules.people import living_pcs
from rules.schedule.plan import Venue, set_schedule
from rules.schedule.recurrence import Weekly
from rules.settings import change_setting
from rules.sparks import Spark
from rules.table import play
from rules.wastes.hometowns import remove_hometown, set_hometown
from rules.wastes.placing import set_place
from rules.wastes.space import declare_space
from rules.wastes.state import Hometown
from rules.wastes.travellers import set_starting_distance
from tests.random_play import GM, NOW, PLAYERS, actor, founded
from tests.sketches import stored_images

ANN, BEN, CAT = PLAYERS


def latest(**filled):
    """Answer the newest prompt."""
    return lambda table: answer(table, waiting(table)[-1].id, {key: [value] for key, value in filled.items()})


def in_both():
    yield CAT, lambda table: open_scene(table, "Aside")
    yield GM, lambda table: npcs.add_npc(table, "Rook")
    yield GM, lambda table: npcs.add_npc(table, "Wen", close_to=[living_pcs(table)[0].id])
    yield GM, lambda table: add_sparks(table, [Spark(kind="twist", text=table.stamp("Rain.", public=True))])
    yield GM, lambda table: deal(table, "twist")
    yield GM, lambda table: set_picture(table, living_pcs(table)[0].id, next(iter(stored_images())), "Tall")
    yield GM, lambda table: npcs.write_note(table, "Rook lies.")
    yield GM, lambda table: set_clock(table, "Storm", 4, 1)
    yield GM, lambda table: props.rename_prop(table, table.all(Clock)[0].id, "The storm")
    yield GM, lambda table: props.hide_prop(table, table.all(Clock)[0].id)
    yield GM, lambda table: props.reveal_prop(table, table.all(Clock)[0].id)
    yield GM, lambda table: safety.add_boundary(table, "line", "Moths")
    yield BEN, lambda table: set_reminders(table, wanted=False)
    yield GM, lambda table: table.put(Turn(id=table.new_id(), pc=living_pcs(table)[0].id, card=table.card))
    yield GM, lambda table: change_setting(table, "typed-dice", "off")
    yield GM, lambda table: sessions.start_session(table, number=1)
    yield GM, lambda table: set_schedule(table, Venue(channel=1), Weekly(weekday=4, hour=19, zone="UTC"))


def ending(pc, *_):
    yield GM, lambda table: pass_pc(table, pc, "204")
    yield GM, lambda table: admin.add_gm(table, ANN)
    yield GM, call_ending
    yield GM, latest(line="And home.")
    yield GM, lambda table: write_closing(table, {"text": ["Dusk."]})
    yield GM, lambda table: admin.archive(table, archived=True)


def in_the_wastes(ash, bram, _):
    yield GM, lambda table: change_setting(table, "one-evening", "on")
    yield GM, lambda table: set_place(table, "The Spire", "3 miles", "It hums.")
    yield GM, lambda table: set_place(table, "The Spire", "4 miles", "It sings.")
    yield GM, lambda table: set_hometown(table, "Nowhere", "9 miles")
    yield GM, lambda table: remove_hometown(table, table.all(Hometown)[-1])
    yield ANN, lambda table: set_starting_distance(table, ash, bram, 3)
    yield ANN, lambda table: declare_space(table, ash, "3 km", "Bram", dice=(1, 1))
    yield from [(ANN, lambda table: declare_space(table, ash, "16 ft", "the door", dice=(6, 1)))] * 2


def in_the_everyday(mara, theo, ines):
    def owe_a_strike(table):
        gain_distance(table, mara, theo)
        write_distance(
            table, gap := gap_between(table, mara, theo), gap.distances[0].id, table.stamp("We never speak of it.")
        )
        lower_count(table, mara, theo)

    def change_role(table):
        table.put(Reshape(id=table.new_id(), pc=mara, card=table.card, step="role"))

    def take_up_imbuing(table):
        rebuild(table, mara, table.get(Sheet, mara).build.but(specialty="imbue", details={}))

    yield CAT, latest(other=str(mara), relationship="Cousins", shared="A roof")
    yield GM, lambda table: change_setting(table, "by-post", "on")
    yield ANN, lambda table: declare_move(table, mara, "Seek Facts", dice=(6, 6))
    yield ANN, latest(**{"picks+own": "Who?\nWhen?\nWhy?"})
    yield GM, latest(answer="Nobody knows.")
    yield GM, owe_a_strike
    yield BEN, lambda table: set_status(table, theo, "away")
    yield BEN, lambda table: set_status(table, theo, "active")
    yield GM, take_up_imbuing
    yield ANN, lambda table: declare_move(table, mara, "Imbue", say="Keeps out the cold")
    yield ANN, latest(name="A scarf", how="Worn", does="Keeps out the cold")
    yield ANN, lambda table: declare_move(table, mara, "Deep Work", say="To sleep")
    yield GM, latest(**{"conditions+own": "Wait for snow"})
    yield GM, lambda table: make_edit(table, mara, "wound", {"move": ["suffer"], "wound": ["A limp"]}, as_gm=True)
    yield GM, lambda table: make_edit(table, mara, "bonus", {"text": ["Luck"], "kind": ["ongoing"]}, as_gm=True)
    yield GM, lambda table: paste_list(table, "gm-moves", "Knock twice")
    for text in ("You stay.", "You linger."):
        pack = read_pack(f'outlooks.late = {{ name = "Late", text = "{text}" }}'.encode(), HauntedPack)
        yield GM, lambda table, pack=pack: import_pack(table, pack)
    yield GM, lambda table: begin_entry(table, "moves", "Keep Vigil")
    yield from [(GM, change_role)] * 2
    yield ANN, latest(role="innocent")
    yield GM, lambda table: change_setting(table, "weird-sex", "on")
    yield ANN, lambda table: declare_move(table, mara, "Weird Sex", "Theo")
    yield BEN, latest(go="yes")
    yield BEN, lambda table: declare_move(table, theo, "Weird Sex", "Mara")
    yield BEN, lambda table: declare_move(table, theo, "Violence")
    yield GM, lambda table: declare_child(table, ines)
    yield BEN, lambda table: wizard.begin_draft(table, "Pip")
    yield from [(ANN, lambda table: roll_stat(table, mara, "smart", 0, (1, 1)))] * 2
    yield BEN, lambda table: declare_move(table, theo, "Help", dice=(4, 3))


def with_every_record(game):
    """Yield a campaign in play and one that has ended, each with its log."""
    own = {"wastes": in_the_wastes, "haunted": in_the_everyday}[game]
    for steps in (lambda *pcs: [*own(*pcs), *in_both()], ending):
        campaign, log = founded(game)
        for user, rule in steps(*(pc.id for pc in living_pcs(campaign))):
            outcome = play(campaign, replace(actor(user), channel="7", in_private=user == CAT), rule, now=NOW, die=None)
            campaign, log = outcome.campaign, log + outcome.entries
        yield campaign, log
