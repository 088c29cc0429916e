"""A Distance is a sentence. Mara starts with one unwritten Distance with Theo."""

from rules.haunted.distances import Distance, Gap, ask_about
from rules.people import living_pcs
from rules.table import Actor
from tests.play.haunted.playing import Facts, desk, every_page, house_rule, write


async def hold(server, *sentences, unwritten=0):
    if (count := len(sentences) + unwritten) != 1:
        await server.gm.do("gm distance", who="Mara", with_="Theo", value=count)
    for sentence in sentences:
        await write(server.ann, "Theo", sentence)


def share_space(server):
    return server.ann.do("share-space", with_="Theo", dice="6 6")


async def fill_gaps(server, count, sentence):
    """Write every Distance that the first PC holds, in one action: through forms it would take thousands."""

    def rule(table):
        holder, *others = living_pcs(table)
        for other in others:
            written = tuple(
                Distance(id=table.new_id(), sentence=table.stamp(sentence(other, nth))) for nth in range(count)
            )
            ask_about(table, table.put(Gap(holder=holder.id, about=other.id, distances=written)))

    listing = await server.bot.store.directory.by_id(server.guild.id, 1)
    await server.bot.gate.apply(listing, Actor(str(server.gm.id)), rule)


async def test_a_distance_is_written_from_fourteen_prompts_and_follows_a_rename(haunted):
    card = await desk(haunted.ann, "Write a Distance with Theo")
    assert (len(card.options), all("Theo" in each for each in card.options)) == (14, True)
    await haunted.ann.choose(card, "I loved Theo once.")
    assert any("I loved Theo once." in each for each in haunted.posts())
    await haunted.gm.fill(await haunted.gm.do("gm correct", who="Theo", what="Name"), {"New value": "Ted"})
    assert "I loved Ted once." in await haunted.cat.do("distance", who="Mara", with_="Ted")
    assert Facts(haunted, "Mara").distance("Ted") == 1


async def test_a_sentence_keeps_its_styles_and_pings_nobody(haunted):
    await write(haunted.ann, "Theo", "**Loud** [x](https://a.example) @everyone")
    sheet = await haunted.ann.do("sheet")
    assert "**Loud** x (https\\://a.example) @\u200beveryone" in sheet.markdown
    assert "@everyone" not in sheet.markdown


async def test_an_only_distance_is_struck_at_once_in_public_and_only_the_movers(haunted):
    await hold(haunted, "He never rang.")
    assert "~~He never rang.~~" in await share_space(haunted)
    assert (Facts(haunted, "Mara").sentences("Theo"), Facts(haunted, "Theo").distance("Mara")) == ([], 1)


async def test_one_of_several_unwritten_goes_at_once_with_its_prompt(haunted):
    await hold(haunted, unwritten=3)
    await share_space(haunted)
    prompts = Facts(haunted, "Mara").prompts
    assert (prompts.count("Write a Distance with Theo"), prompts.count("Strike a Distance with Theo")) == (2, 0)


async def test_nobody_is_asked_to_choose_between_identical_sentences(haunted):
    await hold(haunted, "The same.", "The same.")
    await share_space(haunted)
    assert Facts(haunted, "Mara").sentences("Theo") == ["The same."]


async def test_the_count_drops_at_once_and_only_the_holder_chooses_what_goes(haunted):
    await hold(haunted, "First.", "Second.")
    card = await share_space(haunted)
    mara = Facts(haunted, "Mara")
    assert (mara.distance("Theo"), mara.sentences("Theo")) == (1, ["First.", "Second."])
    assert "Mara can Help at −1" in await haunted.ben.do("roll smart", dice="1 1")
    await haunted.ben.refused(haunted.ben.choose(card, "First."), "Mara’s player or a GM")
    await haunted.ann.choose(card, "First.")
    assert (Facts(haunted, "Mara").sentences("Theo"), "~~First.~~" in card) == (["Second."], True)


async def test_striking_an_unwritten_one_cancels_its_prompt(haunted):
    await hold(haunted, "First.", unwritten=1)
    await haunted.ann.choose(await share_space(haunted), "One not yet written")
    mara = Facts(haunted, "Mara")
    assert (mara.sentences("Theo"), "Write a Distance with Theo" in mara.prompts) == (["First."], False)


async def test_strikes_owed_add_up_and_at_zero_all_are_struck(haunted):
    await hold(haunted, "First.", "Second.", "Third.")
    await share_space(haunted)
    await share_space(haunted)
    assert Facts(haunted, "Mara").prompts.count("Strike a Distance with Theo") == 2
    assert "2 strikes still to be chosen" in await haunted.ann.do("sheet")
    card = await share_space(haunted)
    assert all(f"~~{each}.~~" in card for each in ("First", "Second", "Third"))
    mara = Facts(haunted, "Mara")
    assert (mara.sentences("Theo"), "Strike a Distance with Theo" in mara.prompts) == ([], False)


async def test_the_floor_is_zero_and_nothing_is_banked_below_it(haunted):
    await share_space(haunted)
    assert "with Theo is still 0" in await share_space(haunted)
    await haunted.ann.press(card := await haunted.ann.do("move", name="Violence"), "Fight back")
    await haunted.ann.press(card, "Theo")
    assert Facts(haunted, "Mara").distance("Theo") == 1


async def test_pcs_hold_no_distance_with_npcs(haunted):
    await haunted.gm.do("npc add", name="Rosa")
    before = haunted.stored().all(Gap)
    for target in ("Rosa", "the night nurse"):
        assert "none is removed" in await haunted.ann.do("share-space", with_=target, dice="6 6")
    await haunted.gm.refused(haunted.gm.do("gm distance", who="Mara", with_="Rosa", value=1), "Only PCs hold")
    assert haunted.stored().all(Gap) == before


async def test_with_mutual_removal_the_other_pc_strikes_one_of_their_own_choosing(haunted):
    await house_rule(haunted, "mutual-removal")
    await haunted.gm.do("gm distance", who="Theo", with_="Mara", value=2)
    await write(haunted.ben, "Mara", "She left early.")
    assert (await share_space(haunted)).pings == {haunted.ben.id}
    assert (Facts(haunted, "Mara").distance("Theo"), Facts(haunted, "Theo").distance("Mara")) == (0, 1)
    await haunted.ben.press(await desk(haunted.ben, "Strike a Distance with Mara"), "She left early.")
    assert Facts(haunted, "Theo").sentences("Mara") == [""]


async def test_mutual_removal_holds_for_a_strong_help_too(haunted):
    await house_rule(haunted, "mutual-removal")
    await haunted.ann.do("roll smart", dice="1 1")
    await haunted.ben.do("move", name="Help", dice="6 6")
    assert (Facts(haunted, "Mara").distance("Theo"), Facts(haunted, "Theo").distance("Mara")) == (0, 0)


async def test_any_of_more_sentences_than_a_menu_holds_can_be_struck(haunted):
    await fill_gaps(haunted, 30, lambda _, nth: f"Grudge {nth:02}: {'long ' * 50}")
    await share_space(haunted)
    card = await desk(haunted.ann, "Strike a Distance with Theo")
    first = card.options
    card = await haunted.ann.press(card, "More options")
    assert [each[:9] for each in (*first, *card.options)] == [f"Grudge {nth:02}" for nth in range(30)]
    await haunted.ann.choose(card, "Grudge 28")
    assert [each[7:9] for each in Facts(haunted, "Mara").sentences("Theo")[-2:]] == ["27", "29"]


async def test_every_sentence_of_twelve_pcs_with_thirty_long_distances_can_be_read(server):
    await server.begin("haunted", players=0)
    for nth in range(12):
        await server.ann.do("join", name=f"{nth:02}{'*W' * 23}", quick=True)

    def sentence(other, nth):
        return f"{other.id}/{nth} _ 👻 {'on and ' * 50}"[:295] + "(end)"

    await fill_gaps(server, 30, sentence)
    holder, *others = living_pcs(server.stored())
    for command in ("sheet", "distance"):
        card = await server.ben.do(command, who=f"#{holder.id}")
        pages = await every_page(server.ben, card)
        read = "\n".join(pages).replace("\\", "")
        lines = set(read.splitlines())
        assert not [(other.id, n) for other in others for n in range(30) if f"- {sentence(other, n)}" not in lines]
