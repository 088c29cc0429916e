"""Times, zones and recurrence, and a campaign's plan for when its sessions start."""

from rules.schedule.plan import *  # noqa: F403 - in 1.0.0, `rules.schedule` was that module.

__all__: list[str] = []
