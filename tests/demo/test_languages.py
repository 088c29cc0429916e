import pytest

from bot.demo.languages import language_named
from bot.demo.stage import staged
from bot.settings import BadSettings
from data import guide, languages
from tests.demo.playing import messages, send
from tests.demo.process import asked, fetched

TYPED = {
    "pt_BR": ["pt_BR", "pt-BR", "PT-br", "pt", " pt ", "Português", "portugues", "Portuguese", "Português (Brasil)"],
    "es": ["es", "ES", "es-419", "es_MX.UTF-8", "Español", "espanol", "Spanish"],
    "en": ["en", "en-GB", "English"],
}


def test_a_language_is_known_by_its_codes_and_names():
    assert {code: {language_named(each) for each in typed} for code, typed in TYPED.items()} == {
        code: {code} for code in TYPED
    }


@pytest.mark.parametrize("typed", ["tlh", "", "e", "es,pt", "Esperanto"])
def test_any_other_gets_the_list(typed):
    with pytest.raises(BadSettings, match=r"en \(English\), .*es \(Español\), .*pt_BR \(Português\)"):
        language_named(typed)


@pytest.fixture
def spanish(monkeypatch):
    """Marks some texts as Spanish, so that these tests do not depend on the catalogue's wording."""
    for english in (
        guide("haunted").premise,
        "The Haunted Everyday",
        "Which game to play",
        "Start a campaign in this channel, with you as its GM.",
        "Two small games about distance.",
        "Map",
        "Previously",
        "Use it",
    ):
        monkeypatch.setitem(languages.load("es").texts, english, (f"¡{english}",))


async def test_campaigns_and_commands_are_in_the_language_which_is_kept_for_the_next_start(path, spanish):
    async with staged("haunted", path, language="es") as (game, url):
        premise, opening = (await messages(url))[-2:]
        assert "¡You live in an ordinary town" in str(premise)
        assert "¡Use it" in str(opening)
        assert "¡Map" in (await asked(url, "view"))["shortcuts"]
    async with staged("haunted", path) as (game, url):
        (create,) = (await asked(url, "suggest", text="/campaign crea"))["suggestions"]
        assert create["note"].startswith("¡Start a campaign")
        games = await asked(url, "suggest", text="/campaign create game:")
        assert games["hint"] == "game: ¡Which game to play"
        assert "¡The Haunted Everyday" in [each["label"] for each in games["suggestions"]]

        example = str(game.world.examples["haunted"].id)
        await asked(url, "do", kind="visit", channel=example)
        assert "¡Previously" in str(await send(url, "/help", channel=example))

        await send(url, "/campaign unlink")
        for nth, name in enumerate(("¡The Haunted Everyday", "The Haunted Everyday", "haunted")):
            assert "¡You live in" in str(await send(url, f"/campaign create game:{name} name:Mine {nth}"))
            await send(url, "/campaign unlink")


async def test_a_saved_campaign_takes_the_language_that_is_asked_for(path, spanish):
    async with staged("haunted", path) as (_, url):
        assert "¡" not in await fetched(url)
    for language, is_spanish in (("es", True), ("en", False)):
        async with staged("haunted", path, language=language) as (_, url):
            assert ("¡Previously" in str(await send(url, "/help"))) == is_spanish
