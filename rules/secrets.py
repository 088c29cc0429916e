"""The one place where secrets are removed: a campaign and its log as a given reader may see them."""

from collections.abc import Iterable
from dataclasses import replace

from rules.campaign import Campaign, R, Record
from rules.log import Entry
from rules.people import Person


class PlayersView(Campaign):
    """A campaign in which hidden NPCs, all that is about them, and the GM's notes do not exist."""

    def _is_hidden(self, person: int) -> bool:
        found = super().find(Person, person)
        return found is not None and found.hidden

    def _shows(self, record: Record) -> bool:
        if type(record) is Person:  # The same test made short, since every look at the party makes it of the cast.
            return not record.hidden
        return not record.secret and not any(map(self._is_hidden, record.people))

    def _of_kind(self, kind: str) -> list[Record]:
        return [record for record in super()._of_kind(kind) if self._shows(record)]

    def find(self, kind: type[R], *key: int) -> R | None:
        record = super().find(kind, *key)
        return record if record and self._shows(record) else None


def for_players(campaign: Campaign) -> Campaign:
    """Return the campaign as the players know it. Anything public is drawn from this, whoever asked."""
    return campaign if isinstance(campaign, PlayersView) else PlayersView(campaign.game, campaign.records)


def for_reader(campaign: Campaign, user: str) -> Campaign:
    """Return the campaign whole for a GM, and as the players know it for anyone else."""
    whole = Campaign(campaign.game, campaign.records)
    return whole if user in whole.cover.gms else for_players(campaign)


def readable(view: Campaign, entries: Iterable[Entry]) -> list[Entry]:
    """Return the entries that go with a view.

    What was done in secret stays secret after a reveal. Hiding someone also hides their past, and the reasons given
    for it, but not what those actions did to anyone else.
    """
    if not isinstance(view, PlayersView):
        return list(entries)
    shown = []
    for entry in entries:
        events = tuple(event for event in entry.events if all(view.find(Person, each) for each in event.people))
        if events and not entry.secret:
            shown.append(entry if len(events) == len(entry.events) else replace(entry, events=events, why=""))
    return shown
