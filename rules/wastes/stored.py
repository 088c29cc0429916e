"""Every record and event that the Wastes can store, under its stored name."""

from collections.abc import Mapping

from rules.common.stored import COMMON_TYPES
from rules.values import Model
from rules.wastes import ending, evening, places, roll, space, state

STORED_TYPES: Mapping[str, type[Model]] = {
    **COMMON_TYPES,
    "EndingReached": ending.EndingReached,
    "Hometown": state.Hometown,
    "HometownAdded": state.HometownAdded,
    "HometownMoved": state.HometownMoved,
    "HometownRemoved": state.HometownRemoved,
    "NextSpaceRoll": space.NextSpaceRoll,
    "Pace": state.Pace,
    "PaceSet": evening.PaceSet,
    "Pair": state.Pair,
    "PairMoved": state.PairMoved,
    "PaymentDropped": roll.PaymentDropped,
    "Place": places.Place,
    "PlaceAdded": places.PlaceAdded,
    "PlaceDescribed": places.PlaceDescribed,
    "PlaceMoved": places.PlaceMoved,
    "SpaceAdjusted": space.SpaceAdjusted,
    "SpaceRoll": roll.SpaceRoll,
    "SpaceRolled": roll.SpaceRolled,
    "SpaceSettled": roll.SpaceSettled,
    "StatChosen": state.StatChosen,
    "Stranger": state.Stranger,
    "StrangerPlaced": state.StrangerPlaced,
    "SymbolChosen": state.SymbolChosen,
    "Traveller": state.Traveller,
    "WastesSettings": state.WastesSettings,
}
