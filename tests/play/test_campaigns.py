import discord

from rules.campaign import Session
from rules.people import Person


async def test_a_server_holds_several_campaigns_and_a_user_plays_in_both(wastes):
    elsewhere = wastes.guild.create_text_channel("night")
    await wastes.ben.at(elsewhere).do("campaign create", game="haunted", name="Night Bus")
    await wastes.ann.at(elsewhere).do("join", quick=True)
    assert "Mara" in await wastes.ann.at(elsewhere).do("sheet")
    assert "Ash" in await wastes.ann.do("sheet")
    listed = await wastes.cat.do("campaign list")
    assert "Dust · The Wastes" in listed
    assert f"Night Bus · The Haunted Everyday\n<#{elsewhere.id}>" in listed


async def test_in_an_unlinked_channel_the_only_campaign_that_one_is_in_is_meant(wastes):
    lobby, night = (wastes.guild.create_text_channel(name) for name in ("lobby", "night"))
    ann = wastes.ann.at(lobby)
    assert "Ash" in await ann.do("sheet")
    await ann.refused(ann.do("join", quick=True), "No campaign is linked")
    await wastes.ann.at(night).do("campaign create", game="haunted", name="Night Bus")
    await ann.refused(ann.do("sheet"), "You are in Dust and Night Bus")


async def test_threads_forum_posts_and_voice_chat_all_play(wastes):
    forum, voice = wastes.guild.create_forum_channel("games"), wastes.guild.create_voice_channel("voice")
    await wastes.env.settle()
    await wastes.bot.get_channel(wastes.channel.id).create_thread(name="aside", type=discord.ChannelType.public_thread)
    await wastes.bot.get_channel(forum.id).create_thread(name="by post", content="Here.")
    await wastes.env.settle()
    assert "Dray joins" in await wastes.user("dee").at(wastes.channel.threads[0]).do("join", quick=True)
    for place, name in ((forum.threads[0], "Post"), (voice, "Voice"), (wastes.channel.threads[0], "Aside")):
        await wastes.ann.at(place).do("campaign create", game="haunted", name=name)
        assert (await wastes.ben.at(place).do("campaign info")).text.startswith(name)
    assert (await wastes.ben.do("campaign info")).text.startswith("Dust")


async def test_a_gm_links_and_unlinks_channels_and_nothing_is_lost(wastes):
    annex = wastes.guild.create_text_channel("annex")
    await wastes.gm.at(annex).do("campaign link", name="dust")
    await wastes.gm.do("campaign unlink")
    newcomer = wastes.user("dee")
    await newcomer.refused(newcomer.do("join", quick=True), "No campaign is linked")
    await newcomer.refused(newcomer.press(wastes.posts()[0], "Join"), "not linked to this channel")
    assert "Dray joins" in await newcomer.at(annex).do("join", quick=True)


async def test_nobody_takes_a_channel_or_a_name_from_a_campaign_being_played(wastes):
    await wastes.ann.refused(wastes.ann.do("campaign create", game="haunted", name="Mine"), "already plays Dust")
    ann = wastes.ann.at(wastes.guild.create_text_channel("other"))
    await ann.refused(ann.do("campaign create", game="haunted", name="DUST"), "already has a campaign called")


async def test_nothing_crosses_servers(wastes):
    guild = wastes.env.create_guild("Elsewhere")
    there = wastes.user("gm2", manages_server=True, guild=guild, channel=guild.create_text_channel("general"))
    await there.refused(there.do("sheet"), "no campaign in this server")
    await there.refused(there.do("campaign link", name="#1"), "no campaign called")
    await there.refused(there.do("campaign take-over", name="Dust"), "no campaign called")
    assert await there.suggest("campaign link", "name") == {}


async def test_a_co_gm_has_a_gms_powers_and_a_gm_who_hands_over_has_none(wastes):
    await wastes.gm.do("campaign gm add", user=wastes.ann)
    await wastes.ann.do("session start")
    await wastes.gm.do("campaign gm hand-over", user=wastes.ben)
    await wastes.gm.refused(wastes.gm.do("session end"), "Only a GM")
    await wastes.ben.do("campaign gm remove", user=wastes.ann)
    await wastes.ben.refused(wastes.ben.do("campaign gm remove", user=wastes.ben), "needs a GM")
    assert wastes.stored().cover.gms == (str(wastes.ben.id),)
    assert wastes.stored().one(Session).running


async def test_manage_server_rescues_a_campaign_in_public(wastes):
    wastes.guild.remove_member(wastes.gm.actor)
    await wastes.ann.refused(wastes.ann.do("campaign take-over"), "Manage Server")
    admin = wastes.user("admin", manages_server=True)
    await admin.refused(admin.do("session start"), "Only a GM")
    rescue = await admin.do("campaign take-over")
    assert not rescue.private
    assert "took over as a GM" in rescue
    assert "Session 1" in await admin.do("session start")


async def test_an_archived_campaign_is_read_but_not_played_until_it_is_brought_back(wastes):
    await wastes.gm.do("campaign archive")
    await wastes.ann.refused(wastes.ann.do("roll physical"), "archived")
    await wastes.gm.refused(wastes.gm.do("npc add", name="Rook"), "archived")
    await wastes.gm.refused(wastes.gm.do("gm undo"), "archived")
    assert "Physical 2" in await wastes.ann.do("sheet")
    await wastes.gm.do("campaign unarchive")
    assert "Created" in await wastes.ann.do("roll physical", dice="1 1")


async def test_a_player_switches_between_their_pcs_or_names_one(wastes):
    await wastes.ann.do("join", quick=True, name="Second")
    assert "Second · Physical" in await wastes.ann.do("roll physical", dice="1 1")
    assert "Ash · Physical" in await wastes.ann.do("roll physical", dice="1 1", as_="ash")
    await wastes.ann.do("character switch", name="Ash")
    assert "Ash · Physical" in await wastes.ann.do("roll physical", dice="1 1")


async def test_a_pc_goes_away_only_with_no_open_roll_and_cannot_roll_until_back(wastes):
    card = await wastes.ann.do("roll physical", dice="6 1")
    for command in ("character away", "character retire"):
        await wastes.ann.refused(wastes.ann.do(command), "has an open roll")
    await wastes.ann.press(card, "Accept")
    await wastes.ann.do("character away")
    await wastes.ann.refused(wastes.ann.do("roll physical"), "Ash is away")
    assert "Ash is back." in await wastes.ann.do("character back")


async def test_a_retired_pc_takes_no_further_part_and_frees_their_name(wastes):
    asking = await wastes.ann.refused(wastes.ann.do("character retire"), "no further part")
    await wastes.ann.press(asking, "Retire Ash")
    await wastes.ann.refused(wastes.ann.do("roll physical"), "You have no PC")
    await wastes.ben.refused(wastes.ben.do("gm distance", who="Ash", with_="Bram", value=1), "Only a GM")
    assert "gone" in await wastes.ben.do("sheet", who="Ash")
    assert "Ash joins" in await wastes.ann.do("join", quick=True, name="Ash")


async def test_a_pc_passes_to_another_player_who_is_told(wastes):
    dee = wastes.user("dee")
    assert (await wastes.ann.do("character pass", to=dee)).pings == {dee.id}
    await wastes.ann.refused(wastes.ann.do("roll physical", as_="Ash"), "Ash’s player or a GM")
    assert wastes.stored().get(Person, wastes.id_of("Ash")).player == str(dee.id)


async def test_a_gm_corrects_any_value_with_a_reason(wastes):
    menu = await wastes.gm.do("gm correct", who="Ash")
    form = await wastes.gm.choose(menu, "Stronger stat")
    card = await wastes.gm.fill(form, {"New value": "Social", "Reason": "Misheard"})
    assert "stronger stat is now Social" in card
    assert "Misheard" in card
    await wastes.gm.fill(await wastes.gm.do("gm correct", what="Hometown: Salt"), {"Name": "Sweetwell"})
    assert "From Sweetwell" in await wastes.ann.do("sheet")


async def test_help_says_what_this_user_can_do_next(wastes):
    assert (await wastes.user("dee").do("help")).buttons[0] == "Join"
    assert "Start a session" in (await wastes.gm.do("help")).buttons
    await wastes.ann.do("roll physical", dice="6 1")
    assert "Ash has an open roll" in await wastes.ann.do("help")
