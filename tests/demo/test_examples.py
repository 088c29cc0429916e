import pytest

from bot.demo.stage import staged
from tests.demo.process import asked


@pytest.mark.parametrize("name", ["wastes", "haunted"])
async def test_an_example_is_set_up_once_and_each_of_its_shortcuts_works(path, name):
    async with staged(name, path) as (game, url):
        channel = str(game.world.examples[name].id)
        await asked(url, "do", kind="visit", channel=channel)
        opened = await asked(url, "view", channel=channel)
        assert "(example)" in str(opened["messages"])
        assert "image" in opened["messages"][-1]["embeds"][0]
    async with staged(name, path) as (game, url):
        await asked(url, "do", kind="visit", channel=channel)
        assert await asked(url, "view", channel=channel) == opened

        answers, seen = {}, len(opened["messages"])
        for label, text in opened["shortcuts"].items():
            assert await asked(url, "do", kind="send", text=text, channel=channel) == {}
            messages = (await asked(url, "view", channel=channel))["messages"]
            answers[label], seen = str(messages[seen:]), len(messages)
        assert "Session 3" in answers["Recap"]
        assert ".gif" in answers["Time-lapse"]
        assert ".html" in answers["Book"]
        assert "🎲" in answers["Make a roll"]
