"""`/rules`, with a campaign and without."""

import pytest

from data import games


@pytest.mark.parametrize("game", [None, "wastes", "haunted"])
async def test_every_topic_of_both_games_opens(server, game):
    ann, opened = server.ann, set()
    if game:
        await server.begin(game, players=0)
    card = await ann.do("rules")
    for _ in range(2):
        for topic in card.options:
            card = await ann.choose(card, topic)
            assert card.private
            assert len(card.text.splitlines()) > 2
            opened.add(card.text.splitlines()[0])
        card = await ann.press(card, next(label for label in card.buttons if label.startswith("Other game")))
    moves = {move.name for move in games()["haunted"].rulebook.moves.values()}
    assert moves - opened == {"Weird Sex"}
    assert {"The social scale", "Our rulings", "Credits"} <= opened


async def test_a_topic_is_this_campaigns_game_first_and_the_other_is_offered_too(haunted):
    offered = await haunted.ann.suggest("rules", "topic", "credits")
    ours, theirs = [await haunted.ann.do("rules", topic=value) for value in offered.values()]
    assert all(words in ours for words in ("Ashton McAllan", "Luke Jordan", "Emily McAllan", "unofficial"))
    assert "Karaktakus" in theirs


async def test_a_move_is_found_by_name_without_a_campaign_and_says_who_has_it(server):
    card = await server.ann.do("rules", topic="dream")
    assert all(words in card for words in ("Roll +True", "but the Guide", "stand-in"))
    await server.ann.refused(server.ann.do("rules", topic="Grappling"), "no topic called")
