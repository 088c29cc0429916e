"""The slash commands and their buttons. Each declares its options, makes one call, and shows the result."""

from bot.cogs.base import Cog
from bot.cogs.campaign import CampaignCommands
from bot.cogs.characters import CharacterCommands
from bot.cogs.ending import Ending
from bot.cogs.gm import GmCommands
from bot.cogs.haunted.homebrew import HomebrewCommands
from bot.cogs.haunted.moves import HauntedMoves
from bot.cogs.haunted.table import HauntedTable
from bot.cogs.haunted.wizard import Wizard
from bot.cogs.history import HistoryCommands
from bot.cogs.joining import Joining
from bot.cogs.maps import Maps
from bot.cogs.npcs import NpcCommands
from bot.cogs.packs import Packs
from bot.cogs.pictures import Pictures
from bot.cogs.privacy import Privacy
from bot.cogs.prompts import Prompts
from bot.cogs.props import Props
from bot.cogs.reference import Reference
from bot.cogs.rolls import RollCommands
from bot.cogs.safety import SafetyCommands
from bot.cogs.session import SessionCommands
from bot.cogs.sheets import Sheets
from bot.cogs.sparks import Sparks
from bot.cogs.story import Story
from bot.cogs.waiting import Waiting
from bot.cogs.wastes.rolls import WastesRolls
from bot.cogs.wastes.table import WastesTable
from bot.cogs.words import WordCommands

__all__ = ["COGS", "Cog"]

COGS: tuple[type[Cog], ...] = (
    CampaignCommands,
    CharacterCommands,
    Ending,
    GmCommands,
    Joining,
    HistoryCommands,
    Maps,
    NpcCommands,
    Packs,
    Pictures,
    Privacy,
    Prompts,
    Props,
    Reference,
    RollCommands,
    SafetyCommands,
    SessionCommands,
    Sheets,
    Sparks,
    Story,
    Waiting,
    WordCommands,
    *(WastesRolls, WastesTable),  # Last, since each game adds commands to the groups above.
    *(HauntedMoves, HauntedTable, HomebrewCommands, Wizard),
)
