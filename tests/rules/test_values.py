"""A value that could not be stored, or read back, fails where it is made."""

import pytest
from pydantic import ValidationError

from rules.common.prompts import Prompt
from rules.haunted.arrival import SecondDistance
from rules.haunted.distances import WriteDistance
from rules.haunted.moves import Consent
from rules.haunted.sheet import Sheet
from rules.people import Person, living_pcs
from rules.wastes.state import Traveller
from rules.words import Words
from tests.random_play import founded


@pytest.mark.parametrize("change", [{"nmae": "Bram"}, {"name": "B" * 49}, {"name": ""}, {"status": "asleep"}])
def test_a_copy_with_a_misspelt_field_or_a_bad_value_is_an_error(change):
    with pytest.raises(ValidationError):
        Person(id=1, name=Words("Ash")).but(**change)


def test_records_are_looked_up_by_their_class_and_not_only_by_their_kind():
    campaign, _ = founded("haunted")
    counts = [len(campaign.all(kind)) for kind in (Prompt, WriteDistance, SecondDistance, Consent)]
    assert counts == [12, 6, 3, 0]
    mara = living_pcs(campaign)[0].id
    assert (campaign.find(Sheet, mara).id, campaign.find(Traveller, mara)) == (mara, None)
