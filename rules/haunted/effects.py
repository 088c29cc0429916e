"""Every kind of effect, told apart by its `do`. Effects hold moves' results and lead to moves, so they join here."""

from typing import Annotated

from pydantic import Field

from rules.haunted.book import Result, Specialty
from rules.haunted.choices import Ask, Fork, GainDistance, OwnQuestion, Pick, TakeAll, Way
from rules.haunted.consequences import (
    Die,
    Guide,
    MakeWork,
    ProveObject,
    Remind,
    RemoveDistance,
    Reshaping,
    SetConditions,
    StoreObject,
    TakeMark,
    TakeWound,
)
from rules.haunted.effect import Asked

_Asking = Die | Fork | GainDistance | MakeWork | OwnQuestion | Pick | SetConditions | StoreObject | TakeWound
_AtOnce = Ask | Guide | ProveObject | Remind | RemoveDistance | Reshaping | TakeAll | TakeMark

AnyAsks = Annotated[_Asking, Field(discriminator="do")]
AnyEffect = Annotated[_Asking | _AtOnce, Field(discriminator="do")]

# These name the unions in quotes, and take them from this module's namespace.
for _holder in (Way, Result, Specialty, Asked):
    _holder.model_rebuild()
