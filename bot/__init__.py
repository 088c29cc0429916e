"""The Discord bot. Its interface is the `spacebetween` command and its slash commands; it has no Python API."""
