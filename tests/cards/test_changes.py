import pytest

from bot.cards.events import tell
from rules.common.prompts import Cancelled
from rules.log import Changed, What
from rules.people import living_pcs
from tests.random_play import founded

CAMPAIGN = founded("haunted")[0]
MARA = living_pcs(CAMPAIGN)[0].id


@pytest.mark.parametrize(
    ("person", "what", "old", "new", "said"),
    [
        (MARA, "description", ("",), ("Tall",), "Mara’s description is now “Tall”."),
        (MARA, "description", ("Tall",), ("",), "Mara no longer has the description “Tall”."),
        (MARA, "name", ("May",), ("Mara",), "May is now called Mara."),
        (MARA, "Role", ("the Guide",), ("the Seeker",), "Mara’s Role is now the Seeker, in place of the Guide."),
        (MARA, "next Role", ("the Guide",), (), "Mara will not become the Guide after all."),
        (0, "by-post", ("off",), ("on",), "by-post is now on."),
        (0, "ending-social", ("6",), ("3",), "ending-social: 6 → 3"),
        (0, "usual-jump", ("a week",), (), "usual-jump is no longer set."),
        (0, "next automatic start", ("on",), ("skipped",), "The next automatic start will be skipped."),
        (0, "schedule", ("paused, since nobody played",), ("running",), "The schedule is running again."),
    ],
)
def test_a_change_is_a_sentence(person, what, old, new, said):
    assert tell(CAMPAIGN, Changed(person=person, what=what, old=old, new=new)).replace("**", "") == said


@pytest.mark.parametrize("what", What)
def test_no_change_of_words_has_an_arrow(what):
    for person in (0, MARA):
        told = tell(CAMPAIGN, Changed(person=person, what=what, old=("red",), new=("blue",)))
        assert ("→" in told) == ((person, what) == (0, What.SESSION_NUMBER))


def test_a_cancellations_key_is_never_shown():
    assert tell(CAMPAIGN, Cancelled(pc=MARA, what="their open roll")) == "**Mara**’s open roll is cancelled."
    assert "@everyone" not in tell(CAMPAIGN, Cancelled(pc=MARA, what="@everyone"))
