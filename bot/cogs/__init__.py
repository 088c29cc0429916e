"""The slash commands and their buttons. Each declares its options, makes one call, and shows the result."""

from bot.cogs.base import Cog
from bot.cogs.campaign import CampaignCommands
from bot.cogs.characters import CharacterCommands
from bot.cogs.ending import Ending
from bot.cogs.gm import GmCommands
from bot.cogs.haunted import HauntedMoves
from bot.cogs.history import History
from bot.cogs.homebrew import HomebrewCommands
from bot.cogs.joining import Joining
from bot.cogs.maps import Maps
from bot.cogs.npcs import NpcCommands
from bot.cogs.pictures import Pictures
from bot.cogs.privacy import Privacy
from bot.cogs.prompts import Prompts
from bot.cogs.props import Props
from bot.cogs.reference import Reference
from bot.cogs.rolls import RollCommands
from bot.cogs.safety import SafetyCommands
from bot.cogs.session import SessionCommands
from bot.cogs.sheets import Sheets
from bot.cogs.story import Story
from bot.cogs.waiting import Waiting
from bot.cogs.wastes import WastesRolls
from bot.cogs.wizard import Wizard

__all__ = ["COGS", "Cog"]

COGS: tuple[type[Cog], ...] = (
    CampaignCommands,
    CharacterCommands,
    Ending,
    GmCommands,
    HauntedMoves,
    HomebrewCommands,
    Joining,
    History,
    Maps,
    NpcCommands,
    Pictures,
    Privacy,
    Prompts,
    Props,
    Reference,
    RollCommands,
    SafetyCommands,
    SessionCommands,
    Sheets,
    Story,
    Waiting,
    WastesRolls,
    Wizard,
)
