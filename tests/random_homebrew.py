"""Random homebrew, made as a GM makes it: in the editor's forms, or in a pack."""

from contextlib import suppress

from rules.haunted.homebrew import drafts, editor
from rules.haunted.homebrew.effect_forms import LIST, effects_offered, own_lists, removal_step
from rules.haunted.homebrew.importing import WaitingPack, settle_pack
from rules.haunted.homebrew.records import own_entries
from rules.haunted.homebrew.saving import retire
from rules.haunted.sheet import rulebook_of
from rules.packs.writing import write_pack
from rules.refusal import Refusal


def some_homebrew(rng, campaign, words, filled):
    """Return a rule that writes, changes, retires or imports something, with `words` and `filled` to type for it."""
    entries = own_entries(rulebook_of(campaign))

    def answer(table, draft, step):
        answers = filled(rng, editor.form_for(table, drafts.own_draft(table, draft), step))
        answers["items"] = ["\n".join(words(rng) for _ in range(rng.choice((1, 4, 12))))]
        answers |= {"who": []} if rng.random() < 0.7 else {}
        editor.answer_step(table, draft, step, answers)

    def write(table, draft):
        if draft.is_new(table) or rng.random() < 0.5:
            answer(table, draft.id, editor.BASICS)
        if draft.entry.section == "moves":
            answer(table, draft.id, editor.RESULTS)
            answer(table, draft.id, editor.HOLDERS)
            for _ in range(rng.randint(0, 9)):
                with suppress(Refusal):
                    change_effects(table, drafts.own_draft(table, draft.id))
        drafts.save_draft(table, draft.id)

    def change_effects(table, draft):
        key, result = rng.choice(list(draft.entry.results.items()))
        if result.effects and rng.random() < 0.2:
            editor.answer_step(table, draft.id, removal_step(key, rng.choice(result.effects)), {})
        elif (lists := own_lists(draft.rulebook(table), draft.entry)) and rng.random() < 0.2:
            answer(table, draft.id, f"{LIST}.{rng.choice(lists).id}")
        else:
            answer(table, draft.id, f"{key}.{rng.choice(effects_offered(draft.entry)).value}")

    def import_reworded(table):
        table.game.read_pack(write_pack(table)[0].replace(b'trigger = "', b'trigger = "2 '))(table)
        for pack in table.all(WaitingPack):
            settle_pack(table, pack.id, replace=True)

    section = rng.choice(("moves", "moves", "moves", "outlooks", "roles", "specialties"))
    rules = [lambda table: write(table, drafts.begin_entry(table, section, words(rng, 48)))] * 2
    if entries:
        entry = rng.choice(entries)
        rules += [lambda table: write(table, drafts.begin_edit(table, entry))] * 2
        rules += [lambda table: retire(table, entry), import_reworded]
    return rng.choice(rules)
