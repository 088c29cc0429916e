"""A campaign's language, and the promises that hold in every one."""

import discord
import pytest

from bot.chat.translator import Translator
from data import languages
from tests.play.erasing import in_tables
from tests.play.languages.speaking import LOCALES, OTHERS, in_each_language, switch, translated
from tests.play.story.telling import recap, thread
from tests.play.test_export_and_import import abroad, exported
from tests.simulated.wandering import Wanderer


@pytest.mark.parametrize(("locale", "code"), [("es-419", "es"), ("es-ES", "es"), ("pt-BR", "pt_BR"), ("tlh", "en")])
async def test_a_campaign_starts_in_its_founders_language_and_keeps_it_for_everyone(server, locale, code):
    server.locale = locale
    await server.gm.do("campaign create", game="wastes", name="Dust")
    server.locale = "en-GB"
    await server.ann.do("join", quick=True)
    assert server.stored().language.code == code
    card = await server.ann.do("roll physical", dice="6 1")
    assert ("Accept" if code == "en" else translated(code, "Accept")) in card.buttons


@in_each_language
async def test_outside_a_campaign_people_are_answered_in_their_own_language(server, code):
    english = await server.ann.do("sheet")
    server.locale = LOCALES[code]
    assert (await server.ann.do("sheet")).text not in ("", english.text)


@in_each_language
async def test_the_first_card_offers_each_language_and_is_redrawn_in_it(server, code):
    first = await server.gm.do("campaign create", game="haunted", name="Night Bus")
    await server.gm.choose(first, languages.names()[code])
    assert translated(code, "Join") in first.buttons
    await server.gm.choose(first, "English")
    assert "Join" in first.buttons


@in_each_language
async def test_changing_it_retells_the_past_and_leaves_what_people_typed(wastes, code):
    await wastes.gm.do("session start")
    await wastes.gm.do("npc add", name="Accept")
    await wastes.ann.do("say", text="Nobody ever paid for a point.")
    await wastes.ann.do("create-space", amount="1.5 km", target="Space", dice="2 2")
    english = await recap(wastes.ben)
    await switch(wastes.gm, code)
    retold = await recap(wastes.ben)
    assert all(words in retold for words in ("Accept", "Nobody ever paid for a point.", "Space", "1,5 km"))
    assert ("Ash joins." in english, "Ash joins." in retold) == (True, False)
    await switch(wastes.gm, "en")
    assert await recap(wastes.ben) == english


@in_each_language
async def test_a_move_is_made_by_either_of_its_names(haunted, code):
    await switch(haunted.gm, code)
    name = translated(code, "Seek Facts")
    assert "#seek-facts" in (await haunted.ann.suggest("move", "name", name[:5])).values()
    for player, typed in ((haunted.ann, name.upper()), (haunted.ben, "Seek Facts")):
        assert name in await player.do("move", name=typed, dice="6 6")


@in_each_language
async def test_secrets_and_private_words_stay_so(haunted, code):
    await switch(haunted.gm, code)
    aside = await thread(haunted, "aside", private=True)
    await haunted.gm.do("npc add", name="Numbat", hidden=True)
    await haunted.gm.do("gm note", text="Wombat")
    asking = await haunted.ann.at(aside).do("move", name="#seek-facts", dice="6 6")
    form = await haunted.ann.at(aside).press(asking, translated(code, "Write my own"))
    await haunted.ann.at(aside).fill(form, {translated(code, "Or in your own words"): "Quokka?\nQuoll?\nKea?"})
    roll = await haunted.ann.do("move", name="#manipulate", target="Theo", say="Stay", dice="3 3")
    sheet = await haunted.cat.do("sheet", who="Mara")
    seen = [sheet, *haunted.posts(), await haunted.cat.do("log"), await haunted.cat.do("find", text="bat")]
    seen += [await haunted.cat.suggest("sheet", "who"), await recap(haunted.cat), await exported(haunted.cat)]
    assert not [word for word in ("Numbat", "Wombat", "Quokka") if word in repr(seen)]
    assert translated(code, "something\N{NO-BREAK SPACE}private") in roll
    assert "Quokka" in await haunted.ann.do("sheet")


@in_each_language
async def test_forgetting_leaves_nothing_and_its_placeholders_are_translated(wastes, code):
    await switch(wastes.gm, code)
    dee = wastes.user("dee")
    await dee.do("join", name="Numbat", quick=True)
    await dee.do("say", text="Wombat")
    pc, wastes.locale = wastes.id_of("Numbat"), LOCALES[code]
    await dee.press(await dee.do("forget-me"), translated(code, "Forget me"))
    assert not in_tables(wastes, "Numbat", "Wombat", dee.id)
    assert translated(code, "PC {id}", id=str(pc)) in await wastes.ann.do("log")


@in_each_language
async def test_an_export_made_in_one_language_is_imported_and_played_in_another(wastes, code):
    other = OTHERS[OTHERS.index(code) - 1]
    await switch(wastes.gm, code)
    await wastes.ann.do("say", text="¿Quién anda aí?")
    await wastes.ann.do("create-space", amount="2,5 km", target="el pozo", dice="2 2")
    files = await exported(wastes.gm, name="Dust")
    assert translated(code, "Arrivals") in files["dust-chronicle.html"].decode()
    host, _ = abroad(wastes)
    wastes.locale = LOCALES[other]
    await host.do("campaign import", file=("dust.json", files["dust.json"]))
    assert wastes.stored(2).language.code == code
    await switch(host, other)
    await switch(wastes.gm, other)
    there = await recap(host)
    assert ("¿Quién anda aí?" in there, "2,5 km" in there, there) == (True, True, await recap(wastes.ben))


async def test_descriptions_and_choices_are_localised_and_names_are_not(server):
    tree = server.bot.tree
    payload = await tree.get_command("map").get_translated_payload(tree, Translator())
    assert payload["description_localizations"].keys() == {"es-ES", "es-419", "pt-BR"}
    assert payload["description_localizations"]["es-419"] == translated("es", payload["description"])
    view = payload["options"][0]
    assert view["choices"][0]["name_localizations"]["pt-BR"] == translated("pt_BR", view["choices"][0]["name"])
    assert not payload.get("name_localizations")
    assert not view.get("name_localizations")


async def test_a_changed_translation_is_synced_and_an_unchanged_one_is_not(server, monkeypatch):
    synced, sync = [], discord.app_commands.CommandTree.sync
    monkeypatch.setattr(discord.app_commands.CommandTree, "sync", lambda tree: synced.append(1) or sync(tree))
    await server.restart()
    assert not synced
    monkeypatch.setattr(languages, "digest", lambda: "changed")
    await server.restart()
    assert synced


@pytest.mark.parametrize(("game", "code"), [("wastes", "es"), ("haunted", "pt_BR")])
async def test_every_command_answers_within_discords_limits_and_with_no_hole_unfilled(server, game, code):
    server.locale = LOCALES[code]
    table = Wanderer(server, game)
    await table.play()
    assert not [text for texts in table.shown for text in texts if "{" in text]
