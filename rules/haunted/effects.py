"""Every kind of effect, told apart by its `do`. Effects hold moves' results and lead to moves, so they join here."""

from typing import Annotated, get_args

from pydantic import Field

from rules.haunted.choices import Ask, Fork, GainDistance, OwnQuestion, Pick, TakeAll, Way
from rules.haunted.consequences import (
    Die,
    GiveBonus,
    Guide,
    MakeWork,
    ProveObject,
    Remind,
    RemoveDistance,
    Reshaping,
    Satisfy,
    SetConditions,
    StoreObject,
    TakeMark,
    TakeWound,
)
from rules.haunted.effect import Asked, Effect
from rules.haunted.rulebook import Result, Specialty

_Asking = Die | Fork | GainDistance | MakeWork | OwnQuestion | Pick | SetConditions | StoreObject | TakeWound
_AtOnce = Ask | GiveBonus | Guide | ProveObject | Remind | RemoveDistance | Reshaping | Satisfy | TakeAll | TakeMark

AnyAsks = Annotated[_Asking, Field(discriminator="do")]
AnyEffect = Annotated[_Asking | _AtOnce, Field(discriminator="do")]
EFFECTS: dict[str, type[Effect]] = dict(
    sorted((each.model_fields["do"].default, each) for each in get_args(_Asking | _AtOnce))
)
"""Each kind, by its `do`."""

# These name the unions in quotes, and take them from this module's namespace.
for _holder in (Way, Result, Specialty, Asked):
    _holder.model_rebuild()
