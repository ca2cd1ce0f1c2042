"""What a client may say on the game socket."""

from collections.abc import Container
from typing import Annotated, Any, Literal, NamedTuple

import orjson
from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from games.cards.engine.moves import MalformedMove, Move, parse_move
from games.live.sockets import Frame

MAX_SEQ = 2**53


class _Strict(BaseModel):
    model_config = ConfigDict(strict=True)


class _Move(_Strict):
    type: Literal["move"]
    seq: int = Field(ge=1, le=MAX_SEQ)
    move: str = Field(max_length=40)


class Ready(_Strict):
    type: Literal["ready"]
    ready: bool


class Ask(_Strict):
    type: Literal["sync", "resign", "ping"]


class Play(NamedTuple):
    seq: int
    move: Move
    at: float


class Other(NamedTuple):
    """A message that a higher app answers."""

    type: str
    fields: dict[str, Any]  # As the client sent them.


class Malformed(NamedTuple):
    seq: int | None
    detail: str


_parse = TypeAdapter[_Move | Ready | Ask](
    Annotated[_Move | Ready | Ask, Field(discriminator="type")]
).validate_json


def read(frame: Frame, other_types: Container[str] = ()) -> Play | Ready | Ask | Other | Malformed:
    if frame.text is None:
        return Malformed(None, "A message is a text frame of JSON, not a binary one.")
    try:
        message = _parse(frame.text)
        if isinstance(message, _Move):
            return Play(message.seq, parse_move(message.move), frame.at)
        return message
    except MalformedMove as error:
        return Malformed(_seq_in(frame.text), str(error))
    except ValidationError as error:
        fault = error.errors(include_url=False)[0]
        if fault["type"] == "union_tag_invalid" and fault["ctx"]["tag"] in other_types:
            return Other(fault["ctx"]["tag"], fault["input"])
        field = "".join(f"{name}: " for name in fault["loc"][1:])
        return Malformed(_seq_in(frame.text), field + fault["msg"])


def _seq_in(text: str) -> int | None:
    try:
        seq = orjson.loads(text)["seq"]
    except (ValueError, KeyError, TypeError):
        return None
    return seq if type(seq) is int and abs(seq) <= MAX_SEQ else None


def reject(seq: int | None, reason: str, detail: str) -> dict[str, object]:
    return {"type": "reject", "seq": seq, "reason": reason, "detail": detail}
