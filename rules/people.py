"""PCs and NPCs, and who plays whom."""

from typing import Literal

from rules.campaign import Campaign, Key, Numbered, Record
from rules.messages import Message, Wording, _, joined
from rules.values import PERSON, PersonId, UserId
from rules.words import Name, Text

MAX_PCS = 12
MAX_NPCS = 300

Status = Literal["active", "away", "gone"]
STANDINGS = {"active": _("active"), "away": _("away"), "gone": _("gone"), "dead": _("dead")}


class Person(Numbered):
    """What both games know of a PC or an NPC. The gone stay on record, so that the log can name them."""

    kind = PERSON
    id: PersonId
    name: Name
    about: Text = ""
    npc: bool = False
    player: UserId = ""
    status: Status = "active"
    hidden: bool = False
    has_rolled: bool = False
    pronouns: Text = ""
    died: bool = False

    @property
    def living(self) -> bool:
        return self.status != "gone"

    @property
    def alias(self) -> str:
        return str(_("NPC {id}" if self.npc else "PC {id}", id=str(self.id)))

    @property
    def standing(self) -> str:
        """Their status, with the dead told apart from others who are gone."""
        return "dead" if self.died and not self.living else self.status

    @property
    def flags(self) -> list[Message]:
        """What is out of the ordinary about them: hidden, away, gone or dead."""
        return [_("hidden")] * self.hidden + [STANDINGS[self.standing]] * (self.status != "active")

    @property
    def hint(self) -> Wording:
        """What follows their name in a picker."""
        return joined([_("NPC"), *self.flags] if self.npc else self.flags, ", ")


class Current(Numbered):
    """Marks the PC that their player's commands act for."""

    kind = "current"
    id: PersonId


class Closeness(Record):
    """An NPC matters to a PC as another PC would."""

    kind = "closeness"
    pc: PersonId
    npc: PersonId

    @property
    def key(self) -> Key:
        return self.pc, self.npc


def living_pcs(campaign: Campaign) -> list[Person]:
    """Return the PCs who are active or away, in order of joining."""
    return campaign.all(Person, lambda person: not person.npc and person.status != "gone")


def other_pcs(campaign: Campaign, pc: int) -> list[Person]:
    """Return the living PCs but one."""
    return [person for person in living_pcs(campaign) if person.id != pc]


def other_active_pcs(campaign: Campaign, pc: int) -> list[Person]:
    """Return the active PCs but one."""
    return [person for person in other_pcs(campaign, pc) if person.status == "active"]


def living_npcs(campaign: Campaign) -> list[Person]:
    """Return the NPCs who have not been removed."""
    return campaign.all(Person, lambda person: person.npc and person.status != "gone")


def close_npcs(campaign: Campaign, pc: int) -> list[Person]:
    """Return the living NPCs who are close to a PC."""
    found = (campaign.get(Person, each.npc) for each in campaign.all(Closeness, lambda each: each.pc == pc))
    return [npc for npc in found if npc.living]


def close_to(campaign: Campaign, npc: int) -> list[int]:
    """Return the PCs to whom an NPC is close."""
    return [each.pc for each in campaign.all(Closeness, lambda each: each.npc == npc)]


def companions(campaign: Campaign, pc: int) -> list[Person]:
    """Return the other living PCs, and the NPCs who are close to this one."""
    return [*other_pcs(campaign, pc), *close_npcs(campaign, pc)]


def lone_pc(campaign: Campaign) -> Person | None:
    """Return the only PC, if they have nobody to be distant from."""
    pcs = living_pcs(campaign)
    return pcs[0] if len(pcs) == 1 and not close_npcs(campaign, pcs[0].id) else None


def pcs_of(campaign: Campaign, user: str) -> list[Person]:
    """Return a user's living PCs, the current one first."""
    theirs = [person for person in living_pcs(campaign) if user and person.player == user]
    return sorted(theirs, key=lambda person: (campaign.find(Current, person.id) is None, person.status != "active"))


def members(campaign: Campaign) -> set[str]:
    """Return everyone at the table: the GMs, and whoever plays or has played a PC."""
    return {*campaign.cover.gms, *(person.player for person in campaign.all(Person))} - {""}


def narrators(campaign: Campaign) -> set[str]:
    """Return who may do what the fiction asks of a GM."""
    return members(campaign) if campaign.one(campaign.game.settings).no_gm else set(campaign.cover.gms)
