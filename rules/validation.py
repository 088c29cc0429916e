"""Why pydantic refused a value, as a sentence that can be translated."""

from typing import Any

from rules.messages import Wording, _

_LIMITS = {
    "string_too_long": ("max_length", _("It should have at most {limit} characters.")),
    "too_long": ("max_length", _("It should have at most {limit} items.")),
    "too_short": ("min_length", _("It should have at least {limit} items.")),
    "less_than_equal": ("le", _("It should be {limit} or less.")),
    "greater_than_equal": ("ge", _("It should be {limit} or more.")),
}
_EXPECTED = {
    "missing": _("It is missing."),
    "tuple_type": _("It should be a list, in [square brackets]."),
    "string_type": _('It should be text, in "straight quotes".'),
    "extra_forbidden": _("There is no such key here."),
    "string_too_short": _("It cannot be empty."),
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), _("It should be a whole number.")),
    **dict.fromkeys(("bool_type", "bool_parsing"), _("It should be true or false.")),
    **dict.fromkeys(
        ("model_type", "dict_type", "model_attributes_type"), _("It should be a table of keys and values.")
    ),
}


def why_invalid(error: Any) -> Wording:
    """Word one of a `ValidationError`'s errors. A rare kind keeps pydantic's English."""
    kind, context = error["type"], error.get("ctx", {})
    if "expected" in context:
        return _("It should be one of {values}.", values=context["expected"].replace(" or ", ", "))
    if kind in _LIMITS:
        key, sentence = _LIMITS[kind]
        return _(sentence, limit=context[key])
    return _EXPECTED.get(kind) or f"{error['msg'][:300]}."
