"""What a user does."""

from tests.wire.entries import Entry
from tests.wire.errors import require
from tests.wire.interactions import AUTOCOMPLETE, COMMAND, COMPONENT, SUBMIT, Interactions
from tests.wire.world import World


class InhabitedWorld(World):
    """Each action returns its `Reply` once the bot has answered.

    With `wait=False` it returns at once, for `answered` to wait on later. With `expired=True` the interaction's
    token is dead on arrival, as after a long delay on the way.
    """

    def __init__(self, application_id, quiet):
        super().__init__(application_id)
        self.interactions = Interactions(self, quiet)

    async def slash(self, user, command, options=None, channel=None, **how):
        """An option's value is a str, int, float or bool; a user, channel or role; or (filename, bytes)."""
        return await self._command(COMMAND, user, command, options or {}, channel, None, how)

    async def autocomplete(self, user, command, option, typed, options=None, channel=None, **how):
        return await self._command(AUTOCOMPLETE, user, command, (options or {}) | {option: typed}, channel, option, how)

    async def click(self, user, message, button, **how):
        """Press a button, by its label or custom id, on a message or an earlier `snapshot()` of it."""
        return await self.select(user, message, button, None, **how)

    async def select(self, user, message, menu, values, **how):
        live = self.messages.by_id.get(message["id"])
        require(live, "the message is gone")
        channel = self.channels[message["channel_id"]]
        data = Entry(self, user, channel).component(message, menu, values)
        return await self._interact(COMPONENT, menu, user, channel, data, message, **how)

    async def submit(self, reply, values, **how):
        """Fill in `reply.modal`. Values are keyed by label or custom id, and prefilled ones are kept."""
        require(reply.modal, "no form was shown")
        data = Entry(self, reply.user, reply.channel).form(reply.modal, values)
        label = f"form {reply.modal['title']}"
        return await self._interact(SUBMIT, label, reply.user, reply.channel, data, reply.source, **how)

    async def answered(self, reply):
        return await self.interactions.answered(reply)

    async def _command(self, kind, user, command, given, channel, focus, how):
        await self.changes.until(lambda: self.commands, 5)  # a bot may sync after it is ready
        channel = channel or self.general
        data = Entry(self, user, channel).command(command, given, focus)
        return await self._interact(kind, f"/{command}", user, channel, data, **how)

    async def _interact(self, *interaction, wait=True, expired=False):
        reply = self.interactions.dispatch(*interaction, expired=expired)
        return await self.answered(reply) if wait else reply
