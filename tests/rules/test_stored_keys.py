"""What the log stores is a format. Rewording a card or the rulebook must not change what old entries mean."""

from bot.cards import events
from data import games
from rules.campaign import Campaign
from rules.haunted.children import Child
from rules.haunted.game import Haunted
from rules.log import Changed, Entry, What
from rules.people import living_pcs
from rules.table import play
from tests.random_play import GM, NOW, actor, founded

RELEASED = {
    *("name", "description", "last line", "session number", "campaign name", "ending", "schedule"),
    *("next automatic start", "Hometown", "Hometown name", "Hometown description", "stronger stat", "stats"),
    *("Outlook", "Role", "Specialty", "Specialty details", "looks", "next Specialty", "next Role", "Deep Work"),
}


def test_every_released_key_is_kept_and_has_a_label():
    assert RELEASED <= set(What) == set(events.LABELS)


def test_a_change_is_shown_by_its_label_and_not_its_key(monkeypatch):
    campaign, _ = founded("haunted")
    monkeypatch.setitem(events.LABELS, What.LOOKS, "appearance")
    assert "appearance" in events.tell(
        campaign, Changed(person=living_pcs(campaign)[0].id, what="looks", new=("Tall",))
    )


def test_an_old_log_still_marks_a_child_after_the_role_is_renamed():
    campaign, _ = founded("haunted")
    rulebook, pc = campaign.game.rulebook, living_pcs(campaign)[0].id
    renamed = Haunted(
        rulebook.but(roles=rulebook.roles | {"innocent": rulebook.roles["innocent"].but(name="the Small")})
    )
    log = [Entry(1, NOW, GM, 0, 1, (Changed(person=pc, what="Role", old=("the Innocent",), new=("the Guide",)),))]
    outcome = play(Campaign.of(renamed, *campaign), actor(GM), lambda t: t.game.adopt_log(t, log), now=NOW, die=None)
    assert outcome.campaign.find(Child, pc)


def test_each_name_that_the_book_logs_for_a_child_is_among_those_kept_for_good():
    rulebook = games()["haunted"].rulebook
    assert {*rulebook.child_looks, *(role.name for role in rulebook.roles.values() if role.child)} <= LOGGED_SIGNS
