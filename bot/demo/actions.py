"""What the page can ask for."""

from typing import Annotated, Literal

from pydantic import Base64Bytes, BaseModel, Field, StringConstraints

MOST_UPLOAD = 25 * 2**20
"""Bytes in one message or form, which is what simcord tells the bot."""


class Upload(BaseModel):
    """A file from the browser."""

    name: str
    content: Base64Bytes


class Viewpoint(BaseModel):
    """Who is asking, and in which channel."""

    seat: str
    channel: str


class Send(Viewpoint):
    """Send a command or a chat message."""

    kind: Literal["send"] = "send"
    text: str
    picked: dict[str, dict[str, str | int | float]] = {}
    files: list[Upload] = []


class Press(Viewpoint):
    """Press a button or, with values, pick from a menu."""

    kind: Literal["press"]
    message: str
    control: str
    values: list[str] | None = None


class Submit(Viewpoint):
    """Submit a form."""

    kind: Literal["submit"]
    form: str
    values: dict[str, str | bool | list[str] | list[Upload]]


class UseMenu(Viewpoint):
    """Run a command from a message's menu."""

    kind: Literal["menu"]
    message: str
    command: str


class Dismiss(Viewpoint):
    """Put away a message that only this seat sees."""

    kind: Literal["dismiss"]
    message: str


class StartThread(Viewpoint):
    """Start a thread. A private one is for the GM and whoever starts it, and for those invited."""

    kind: Literal["thread"]
    name: Annotated[str, StringConstraints(strip_whitespace=True, max_length=100)]
    private: bool = False
    invited: list[str] = []


class Visit(Viewpoint):
    """Open a channel."""

    kind: Literal["visit"]


Action = Annotated[Send | Press | Submit | UseMenu | Dismiss | StartThread | Visit, Field(discriminator="kind")]
