import pytest

from bot.cards.events import tell
from bot.cards.kit.writers import bare
from rules.common.prompts import Cancelled
from rules.haunted.builds import RebuildAwaited, Rebuilt
from rules.haunted.sheet import Build
from rules.log import Changed, What
from rules.people import living_pcs
from rules.schedule.plan import ScheduleChanged
from rules.settings import SettingChanged
from rules.words import Words
from tests.random_play import founded

CAMPAIGN = founded("haunted")[0]
MARA = living_pcs(CAMPAIGN)[0].id
TALL = Words("Tall")


@pytest.mark.parametrize(
    ("event", "said"),
    [
        (Changed(person=MARA, what="description", new=TALL), "Mara’s description is now “Tall”."),
        (Changed(person=MARA, what="description", old=TALL), "Mara no longer has the description “Tall”."),
        (Changed(person=MARA, what="name", old=Words("May"), new=Words("Mara")), "May is now called Mara."),
        (
            Rebuilt(pc=MARA, old=Build(role="guide"), new=Build(role="seeker")),
            "Mara’s Role is now the Seeker, in place of the Guide.",
        ),
        (
            RebuildAwaited(pc=MARA, section="roles", entry="guide", dropped=True),
            "Mara will not become the Guide after all.",
        ),
        (SettingChanged(field="by_post", old=False, new=True), "by-post is now on."),
        (SettingChanged(field="ending_social", old=6, new=3), "ending-social: 6 → 3"),
        (SettingChanged(field="usual_jump", old=Words("a week"), new=""), "usual-jump is no longer set."),
        (ScheduleChanged(change="skipped"), "The next automatic start will be skipped."),
        (ScheduleChanged(change="resumed"), "The schedule is running again."),
        (Cancelled(pc=MARA, what="roll"), "Mara’s open roll is cancelled."),
    ],
)
def test_a_change_is_a_sentence(event, said):
    assert bare(tell(CAMPAIGN, event)) == said


@pytest.mark.parametrize("what", What)
def test_no_change_of_words_has_an_arrow(what):
    told = bare(tell(CAMPAIGN, Changed(person=MARA, what=what, old=Words("red"), new=Words("blue"))))
    assert ("blue" in told, "→" in told) == (True, False)
