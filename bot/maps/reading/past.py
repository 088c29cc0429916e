"""A campaign at some moment of its past, with only what maps show."""

from collections.abc import Mapping

from rules.campaign import Campaign, Key, Record
from rules.common.distances import DistanceKey, Figure


class Past(Campaign):
    """It changes in place as the log is replayed, and takes its names and pictures from `today`."""

    def __init__(self, today: Campaign, starts: Mapping[DistanceKey, Figure]) -> None:
        self._records: dict[str, dict[Key, Record]] = {}
        super().__init__(today.game, self._records)
        self.today, self.starts = today, starts

    def put(self, record: Record) -> None:
        self._records.setdefault(record.kind, {})[record.key] = record

    def drop(self, kind: type[Record], *key: int) -> None:
        self._records.get(kind.kind, {}).pop(key, None)

    def amend(self, kind: type[Record], key: int, **changes: object) -> None:
        if record := self.find(kind, key):
            self.put(record.but(**changes))
