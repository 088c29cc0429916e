import discord
import pytest

from rules.common.reminders import Reminders
from rules.settings import settings_of
from tests.play.haunted.playing import house_rule, settled
from tests.play.quiet.counting import answer_everything, days_later, link, titled
from tests.play.story.telling import thread


@pytest.fixture
async def slow(wastes):
    """Ash has a roll open, at a table that reminds after three days."""
    await house_rule(wastes, "nudge-after", "3")
    wastes.card = await wastes.ann.do("create-space", amount="2", target="Bram", dice="6 1")
    return wastes


def reminders(server):
    return [post for post in server.posts() if "The table is waiting for you" in post]


async def test_pending_links_to_each_card_and_says_since_when_even_after_a_restart(haunted):
    await haunted.env.advance_time(3600)
    roll = await haunted.ann.do("roll smart", dice="1 1")
    await haunted.restart()
    lines = (await haunted.ben.do("pending")).text.splitlines()
    midnight = 1767225600
    for who, card, since in (("Mara has an open", roll, 3600), ("Theo has 4", titled(haunted, "Setting up"), 0)):
        line = lines[next(nth for nth, each in enumerate(lines) if each.startswith(who)) + 1]
        assert link(haunted, card) in line
        assert 0 <= int(line.partition("<t:")[2].partition(":")[0]) - midnight - since < 600


async def test_whoever_is_waited_for_is_reminded_once_with_a_link(slow):
    await days_later(slow, 2)
    assert not reminders(slow)
    await days_later(slow, 3)
    await slow.restart()
    await days_later(slow, 30)
    (reminder,) = reminders(slow)
    assert (reminder.pings, link(slow, slow.card) in reminder) == ({slow.ann.id}, True)


@pytest.mark.parametrize("locked", [False, True])
async def test_a_reminder_wakes_an_archived_thread_and_passes_over_a_locked_one(wastes, locked):
    await house_rule(wastes, "nudge-after", "3")
    ours = await thread(wastes, "ours")
    await wastes.gm.at(ours).do("campaign link")
    await wastes.ann.at(ours).do("create-space", amount="2", target="Bram", dice="6 1")
    await wastes.bot.get_channel(ours.id).edit(archived=True, locked=locked)
    await wastes.bot.get_channel(wastes.channel.id).set_permissions(wastes.bot.guilds[0].me, manage_threads=False)
    await wastes.env.settle()
    assert wastes.bot.get_channel(ours.id) is None
    await days_later(wastes, 4)
    told = ["The table is waiting for you" in wastes.posts(each)[-1] for each in (ours, wastes.channel)]
    assert told == [not locked, locked]


async def test_nobody_is_reminded_during_a_pause(slow):
    await slow.ben.do("pause")
    await days_later(slow, 4)
    assert not reminders(slow)
    await slow.ben.do("safety resume")
    await days_later(slow, 5)
    assert len(reminders(slow)) == 1


async def test_a_player_can_turn_their_own_reminders_off_and_on(slow):
    mine = await slow.ann.press(await slow.ann.do("pending"), "My reminders")
    await slow.ann.press(mine, "Stop reminding me")
    await days_later(slow, 4)
    assert (mine.private, reminders(slow)) == (True, [])
    await slow.ann.press(mine, "Remind me again")
    await days_later(slow, 5)
    assert len(reminders(slow)) == 1


async def test_nothing_points_into_a_private_thread_from_outside(wastes):
    await house_rule(wastes, "nudge-after", "1")
    aside = await thread(wastes, "aside", private=True)
    card = await wastes.ann.at(aside).do("create-space", amount="9 ft", target="the spy", dice="6 1")
    await wastes.cat.do("pending")
    await days_later(wastes, 2)
    assert len(reminders(wastes)) == 1
    assert not [post for post in wastes.posts() if str(aside.id) in post or "spy" in post]
    assert link(wastes, card) in await wastes.ben.at(aside).do("pending")


@pytest.mark.parametrize("says_no", [False, True])
async def test_a_request_is_in_no_reminder_or_link_whether_it_waits_or_was_declined(haunted, monkeypatch, says_no):
    for player in (haunted.ann, haunted.ben, haunted.cat):
        await answer_everything(player, "Words")
    monkeypatch.setattr(discord.TextChannel, "is_nsfw", lambda _: True)
    await house_rule(haunted, "weird-sex")
    await house_rule(haunted, "nudge-after", "1")
    request = await haunted.ann.do("move", name="Weird Sex", target="Theo")
    assert "No" in request.buttons
    if says_no:
        await haunted.ben.press(request, "No")
    await days_later(haunted, 2)
    pending = await haunted.ann.do("pending")
    assert (reminders(haunted), "Nobody. Play on." in pending, "discord.com" in pending) == ([], True, False)


@pytest.mark.parametrize(
    ("typed", "days"), [("1", 1), ("3 days", 3), (" 2 Weeks", 14), ("5d", 5), ("off", 0), ("0", 0)]
)
async def test_nudge_after_is_read_as_days(wastes, typed, days):
    await house_rule(wastes, "nudge-after", "9")
    await house_rule(wastes, "nudge-after", typed)
    assert settings_of(wastes.stored()).nudge_after == days


async def test_anything_but_whole_days_is_refused(wastes):
    for typed in ("on", "-3", "1.5", "12 hours"):
        await wastes.gm.refused(house_rule(wastes, "nudge-after", typed), "whole number of days")
    await wastes.gm.refused(house_rule(wastes, "nudge-after", "366"), "365")


async def test_an_outsider_is_pinged_outside_a_private_thread_and_without_its_words(haunted):
    await house_rule(haunted, "by-post")
    aside = await thread(haunted, "aside", private=True)
    await settled(haunted.ann.at(aside), "move", name="Manipulate", target="Ines", say="Burn the letter", dice="3 4")
    told = haunted.posts()[-1]
    assert (told.pings, "Manipulate" in told, "letter" in told) == ({haunted.cat.id}, True, False)
    assert not [post for post in haunted.posts(aside) if post.pings]


async def test_forgetting_a_user_forgets_that_they_wanted_no_reminders(slow):
    await slow.ben.press(await slow.ben.press(await slow.ben.do("pending"), "My reminders"), "Stop reminding me")
    assert slow.stored().one(Reminders).muted == (str(slow.ben.id),)
    asked = await slow.ben.do("forget-me")
    await slow.ben.press(asked, "Forget me")
    assert not [line for line in slow.dump() if str(slow.ben.id) in line]
