"""What a user enters, checked as Discord's client checks it and turned into an interaction's data."""

from tests.wire.errors import require
from tests.wire.limits import walk
from tests.wire.permissions import ADMINISTRATOR, EVERYONE

_OPTION_TYPES = {3: (str,), 4: (int,), 5: (bool,), 10: (int, float), 11: (tuple,)}
_ROW, _BUTTON, _TEXT_INPUT, _LABEL, _RADIO_GROUP, _CHECKBOX = 1, 2, 4, 18, 21, 23


class Entry:
    """One user's input in one channel. `resolved` gathers the users, channels and files that it mentions."""

    def __init__(self, world, user, channel):
        self._world, self._user, self._channel, self._resolved = world, user, channel, {}
        self._guild = guild = world.guild_of(channel)
        require(channel["id"] in world.channels, "the channel is gone")
        require(not guild or user["id"] in guild.members, "they are not in that server")
        require(not guild or (guild.has_commands and guild.available), "the bot cannot be reached in that server")

    def command(self, command, given, focus=None):
        name, *path = command.split()
        node = root = self._usable_command(name)
        data = leaf = {key: root[key] for key in ("id", "name", "type", "guild_id") if key in root}
        for part in path:
            node = next((each for each in node.get("options", []) if each["name"] == part and each["type"] < 3), None)
            require(node, f"/{command} was not synced")
            leaf["options"] = [{"name": part, "type": node["type"]}]
            leaf = leaf["options"][0]
        declared, leaf["options"] = {option["name"]: option for option in node.get("options", [])}, []
        require(all(option["type"] > 2 for option in declared.values()), f"/{command} needs a subcommand")
        missing = [key for key, option in declared.items() if option.get("required") and key not in given]
        require(focus or not missing, f"/{command} needs {missing}")
        for key, value in given.items():
            require(option := declared.get(key), f"/{command} has no option {key}")
            require(key != focus or option.get("autocomplete"), f"{key} has no autocomplete")
            entered = {"value": str(value), "focused": True} if key == focus else {"value": self._value(option, value)}
            leaf["options"].append({"name": key, "type": option["type"]} | entered)
        return data | {"resolved": self._resolved}

    def component(self, message, key, values):
        require(message.viewer in (None, self._user["id"]), "the message is someone else's")
        items = [c for c in walk(message["components"]) if "custom_id" in c and key in (c["custom_id"], c.get("label"))]
        require(len(items) == 1 and not items[0].get("disabled"), f"{key!r} is not exactly one enabled component")
        require((items[0]["type"] == _BUTTON) == (values is None), "buttons are clicked, and menus selected in")
        data = {"custom_id": items[0]["custom_id"], "component_type": items[0]["type"], "resolved": self._resolved}
        return data if values is None else data | {"values": self._pick(items[0], values)}

    def form(self, modal, values):
        """A phone fills a form whose id it knows with what was in it before, in place of its defaults."""
        kept = self._world.interactions.on_phones.setdefault((self._user["id"], modal["custom_id"]), {})
        values, rows = dict(values), []
        for row in (row for row in modal["components"] if row["type"] in (_ROW, _LABEL)):
            item = row.get("component") or row["components"][0]
            value = values.pop(item["custom_id"], values.pop(row.get("label") or item.get("label"), None))
            if item["type"] == _TEXT_INPUT:
                value = kept.get(item["custom_id"]) if value is None else value
                value = kept[item["custom_id"]] = (item.get("value") or "") if value is None else value
            answer = {"type": item["type"], "custom_id": item["custom_id"]} | self._answer(item, value)
            inside = {"component": answer} if row["type"] == _LABEL else {"components": [answer]}
            rows.append({"type": row["type"]} | inside)
        require(not values, f"the form has no {list(values)}")
        return {"custom_id": modal["custom_id"], "components": rows, "resolved": self._resolved}

    def _usable_command(self, name):
        scopes = (self._guild.id, None) if self._guild else (None,)
        synced = (command for scope in scopes for command in self._world.commands.get(scope, []))
        root = next((command for command in synced if command["name"] == name and command["type"] == 1), None)
        require(root, f"/{name} was not synced")
        if self._guild:
            needed = ADMINISTRATOR if (default := root.get("default_member_permissions")) == "0" else int(default or 0)
            held = int(self._guild.members[self._user["id"]]["permissions"])
            require(held & needed == needed, f"no permission for /{name}")
            ruling = self._world.channels.get(self._channel.get("parent_id"), self._channel)
            require(not root.get("nsfw") or ruling.get("nsfw"), f"/{name} is for age-restricted channels")
        else:
            require(1 in (root.get("contexts") or [int(root.get("dm_permission", True))]), f"/{name} is not for DMs")
        return root

    def _answer(self, item, value):
        defaults = [option["value"] for option in item.get("options", []) if option.get("default")]
        required = item.get("required", True)
        if item["type"] == _TEXT_INPUT:
            fits = max(item.get("min_length") or 0, 1) <= len(value) <= (item.get("max_length") or 4000)
            require(fits or not (value or required), f"the length of {item['custom_id']}")
            return {"value": value}
        if item["type"] in (_RADIO_GROUP, _CHECKBOX):
            return {"value": next(iter(defaults), item.get("default")) if value is None else value}
        picked = defaults if value is None else value
        return {"values": self._pick(item, picked) if picked or required else []}

    def _value(self, option, value):
        types = _OPTION_TYPES.get(option["type"], (dict,))
        require(type(value) in types, f"{option['name']} takes a {types[-1].__name__}")
        if isinstance(value, dict | tuple):
            return self._resolve(value)
        if choices := {choice["name"]: choice["value"] for choice in option.get("choices") or []}:
            value = value if value in choices.values() else choices.get(value)
            require(value is not None, f"{option['name']} must be one of {choices}")
        amount, unit = (len(value), "length") if isinstance(value, str) else (value, "value")
        fits = option.get(f"min_{unit}", amount) <= amount <= option.get(f"max_{unit}", amount)
        require(fits, f"{option['name']} is out of range")
        return value

    def _pick(self, item, values):
        require(item.get("min_values", 1) <= len(values) <= item.get("max_values", 1), "the wrong number of values")
        if "options" not in item:
            return [self._resolve(value) for value in values]
        require(set(values) <= {option["value"] for option in item["options"]}, f"{values} is not on offer")
        return list(values)

    def _resolve(self, value):
        if isinstance(value, tuple):
            kind, value = "attachments", self._world.messages.upload(*value)
        elif "username" in value:
            kind = "users"
            if self._guild and (member := self._guild.members.get(value["id"])):
                self._resolved.setdefault("members", {})[value["id"]] = member
        else:
            kind, value = ("channels" if "type" in value else "roles"), {"permissions": str(EVERYONE)} | value
        self._resolved.setdefault(kind, {})[value["id"]] = value
        return value["id"]
