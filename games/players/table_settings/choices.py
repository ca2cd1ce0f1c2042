"""What may be chosen. The defaults are in play/settings.js, and the colours in play/board.css."""

from typing import Literal, get_args

from pydantic import BaseModel, StrictBool

Felt = Literal["green", "blue", "plum", "slate"]
Back = Literal["star", "waves", "leaves", "night"]
FELTS, BACKS = get_args(Felt), get_args(Back)


class Choices(BaseModel, extra="forbid"):
    """A setting that is null or left out has not been chosen."""

    felt: Felt | None = None
    back: Back | None = None
    colours: Literal["auto", "four", "two"] | None = None
    tap: Literal["move", "pick"] | None = None
    left_handed: StrictBool | None = None
    autoplay: StrictBool | None = None
    motion: StrictBool | None = None
    sound: StrictBool | None = None
    haptics: StrictBool | None = None


class DeviceChoices(Choices, extra="ignore"):
    """A browser may still hold settings that have since been withdrawn."""
