"""Keeps the modules that have moved since 1.0.0 importable under their old paths."""

import sys
from importlib import import_module

MOVED = {
    "aside": "table",
    "characters": "common.characters",
    "corrections": "common.corrections",
    "cover": "common.admin",
    "epilogue": "common.epilogue",
    "forgetting": "common.erasure",
    "haunted.asking": "haunted.consent_limit",
    "invariants": "common.invariants",
    "npcs": "common.npcs",
    "occurrences": "common.automatic_starts",
    "prompts": "common.prompts",
    "recurrence": "schedule.recurrence",
    "rolls": "common.rolls",
    "safety": "common.safety",
    "sessions": "common.sessions",
    "undo": "common.undo",
    "weektimes": "schedule.weektimes",
    "zones": "schedule.zones",
}


def keep_old_paths(package: str) -> None:
    """Register the old paths that lie directly in a package. Its `__init__` calls this last."""
    for old, new in MOVED.items():
        parent, _, name = f"rules.{old}".rpartition(".")
        if parent == package:
            sys.modules[f"rules.{old}"] = module = import_module(f"rules.{new}")
            setattr(sys.modules[package], name, module)
