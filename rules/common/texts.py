"""Rewriting the texts and user ids in a value, knowing where each one is. The fields' types say which they are."""

from collections.abc import Callable
from functools import cache, partial
from hashlib import blake2b
from typing import Any

from pydantic import TypeAdapter

from rules.values import M, Model

Path = tuple[Model, ...]
"""A record or an event, then each value inside it down to the one that holds a text."""

Rewrite = Callable[[Path, str, str, str], str]
"""Takes a path, a field's name, "text" or "user", and a value. Returns what is to go in its place."""


def rewrite_texts(model: M, rewrite: Rewrite, outer: Path = ()) -> M:
    """Return the model with each text and user id rewritten, or the same object if none changed. `old` goes first."""
    path: Path = (*outer, model)
    changes = {}
    for field in sorted(vars(model), key=lambda name: name != "old"):
        old = getattr(model, field)
        new = _in_nested(old, rewrite, path)
        if _holds_string(new):
            # Validation passes over models that are already built, so this reaches only the field's own strings.
            new = _adapter(type(model), field).validate_python(new, context=partial(rewrite, path, field))
        if new is not old and new != old:
            changes[field] = new
    return model.but(**changes) if changes else model


def fingerprint(text: str) -> str:
    """Return something short that only this text has, to stand for it where all of a log's texts are compared."""
    return blake2b(text.encode(), digest_size=12).hexdigest()


def _in_nested(value: Any, rewrite: Rewrite, path: Path) -> Any:
    if isinstance(value, Model):
        return rewrite_texts(value, rewrite, path)
    if isinstance(value, tuple):
        return tuple(_in_nested(each, rewrite, path) for each in value)
    if isinstance(value, dict):
        return {key: _in_nested(each, rewrite, path) for key, each in value.items()}
    return value


def _holds_string(value: object) -> bool:
    if isinstance(value, tuple | dict):
        return any(map(_holds_string, value.items() if isinstance(value, dict) else value))
    return isinstance(value, str) and bool(value)


@cache
def _adapter(model: type[Model], field: str) -> TypeAdapter[Any]:
    model.model_rebuild()  # Resolves forward references.
    return TypeAdapter(model.model_fields[field].rebuild_annotation())
