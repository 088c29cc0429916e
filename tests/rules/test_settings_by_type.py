"""A house rule is one field, of any type, and takes only what that type allows."""

from typing import Literal

import pytest
from pydantic import Field

from rules.refusal import Refusal
from rules.settings import Settings, change_setting, settings_of
from rules.table import play
from tests.random_play import GM, NOW, actor, founded


class HouseRules(Settings):
    rounds: int = Field(default=1, ge=1)
    pace: Literal["slow", "fast"] = "slow"


def after_setting(name, typed, monkeypatch):
    campaign, _ = founded("haunted")
    monkeypatch.setattr(type(campaign.game), "settings", HouseRules)
    outcome = play(campaign, actor(GM), lambda t: change_setting(t, name, typed), now=NOW, die=None)
    return settings_of(outcome.campaign)


@pytest.mark.parametrize(("name", "typed", "value"), [("rounds", " 3 ", 3), ("pace", "fast", "fast")])
def test_a_value_is_read_as_its_fields_type(name, typed, value, monkeypatch):
    assert getattr(after_setting(name, typed, monkeypatch), name) == value


@pytest.mark.parametrize(
    ("name", "typed", "cause"),
    [("rounds", "many", "a whole number"), ("rounds", "0", "should be 1 or more"), ("pace", "none", "'slow', ")],
)
def test_a_value_that_its_field_does_not_allow_is_refused(name, typed, cause, monkeypatch):
    with pytest.raises(Refusal, match=f"{name} .*{cause}"):
        after_setting(name, typed, monkeypatch)
