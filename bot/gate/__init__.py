"""The one gate between an interaction and a campaign."""

from bot.gate.finding import NoCampaign
from bot.gate.gate import Gate
from bot.gate.seats import Played, Seat

__all__ = ["Gate", "NoCampaign", "Played", "Seat"]
