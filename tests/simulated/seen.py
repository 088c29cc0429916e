"""Messages and answers as a user sees them."""

import re

from tests.wire.limits import walk

PUT_AWAY = ("Done.", "The table has been told.", "Nothing else is waiting for you.")


class Seen:
    """A message. It is live: after an edit, it shows the edit."""

    def __init__(self, message):
        self.message = message

    @property
    def markdown(self):
        parts = [self.message.content]
        for embed in self.message.embeds:
            parts += [embed.title, embed.description, embed.footer.text]
        return "\n".join(part for part in parts if part)

    @property
    def text(self):
        """What is read, without the bold and its underlining, the small print's marker or the escapes."""
        return re.sub(r"\\(.)|\*\*__|__\*\*|\*\*|^-# ", r"\1", self.markdown, flags=re.MULTILINE)

    @property
    def private(self):
        return self.message.ephemeral

    @property
    def controls(self):
        return [item for item in walk(self.message.components) if "custom_id" in item]

    @property
    def buttons(self):
        return [item["label"] for item in self.controls if item["type"] == 2]

    @property
    def options(self):
        return [option["label"] for item in self.controls for option in item.get("options", [])]

    @property
    def pings(self):
        return {int(user) for user in re.findall(r"(?<!\\)<@(\d+)>", self.message.content or "")}

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return f"{'(private) ' * self.private}{self.text}\n{self.buttons} {self.options}"


class Reply(Seen):
    """All that the bot did about one interaction. It reads as the first message, or the one that was redrawn."""

    def __init__(self, result):
        self.result = result
        super().__init__(self.all[0].message if self.all else None)

    @property
    def followups(self):
        return [Seen(message) for message in self.result.followups]

    @property
    def all(self):
        """Its messages, less a private one that was put away as done."""
        first = self.result.response
        return [*([Seen(first)] if first and first.content not in PUT_AWAY else []), *self.followups]

    @property
    def last(self):
        return self.all[-1]

    @property
    def inputs(self):
        """The form that was opened, by label."""
        return {row["label"]: row["component"] for row in self.result.modal["components"] if "label" in row}

    def __repr__(self):
        return f"form {list(self.inputs)}" if self.result.modal else "\n---\n".join(map(repr, self.all))
