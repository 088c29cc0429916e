"""Looking for what should have been erased."""


def on_disk(server, *words):
    """Return the words that are in any of the database's files."""
    content = b"".join(file.read_bytes() for file in server.path.parent.glob(f"{server.path.name}*"))
    return [word for word in words if str(word).encode() in content]


def in_tables(server, *words):
    """Return the words that any query of the database could find."""
    content = "".join(server.dump())
    return [word for word in words if str(word) in content]
