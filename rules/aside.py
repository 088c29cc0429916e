"""Changes that are made to a campaign from outside play: an import's, and an erasure's."""

from datetime import datetime
from typing import NoReturn

from rules.campaign import Campaign
from rules.log import Entry
from rules.table import Actor, Rule, play


def play_aside(campaign: Campaign, actor: Actor, rule: Rule, *, now: datetime) -> tuple[Campaign, list[Entry]]:
    """Run a rule that rolls no dice, even on an archived campaign. Return the new state and the entries to log."""
    unarchived = Campaign.of(campaign.game, *campaign, campaign.cover.but(archived=False))
    outcome = play(unarchived, actor, rule, now=now, die=_no_dice)
    cover = outcome.campaign.cover.but(archived=campaign.cover.archived)
    return Campaign.of(campaign.game, *outcome.campaign, cover), outcome.entries


def _no_dice() -> NoReturn:
    raise AssertionError("No dice are rolled outside play.")
