from bot.store import history


async def test_a_very_long_session_is_told_in_parts_that_miss_nothing(wastes, monkeypatch):
    monkeypatch.setattr(history, "CARDS_IN_A_PART", 3)
    await wastes.gm.do("session start")
    for nth in range(8):
        await wastes.gm.do("say", text=f"Mile {nth}. " + "Dust. " * 110)
    card, read = await wastes.ann.do("recap"), []
    assert "Session 1: the recap, part 1" in card
    assert "Earlier part" not in card.buttons
    while True:
        read.append(card.text)
        if not (turn := next((each for each in ("Next", "Later part") if each in card.buttons), None)):
            break
        last = card.text
        card = await wastes.ann.press(card, turn)
        assert card.text != last
    text = "\n".join(read)
    miles = [f"Mile {nth}" for nth in range(8)]
    assert [text.count(each) for each in miles] == [1] * 8
    assert sorted(miles, key=text.index) == miles
    assert "Mile 7" not in (await wastes.ann.press(card, "Earlier part")).text
