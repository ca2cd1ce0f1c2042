"""What the API's routes share."""

from typing import Annotated

from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI, Schema
from ninja.errors import AuthenticationError, ValidationError
from ninja.responses import codes_4xx
from pydantic import AfterValidator, BeforeValidator, WithJsonSchema

from games.cards.engine.rules import VARIANTS, rules_for

AnyCase = BeforeValidator(lambda word: word.strip().lower() if isinstance(word, str) else word)
Variant = Annotated[
    str,
    AfterValidator(lambda name: rules_for(name).id),
    WithJsonSchema({"type": "string", "enum": list(VARIANTS)}),
]


class Problem(Schema):
    detail: str


def answers(schema: object) -> dict[int | frozenset[int], object]:
    """A route's `response`: this on success, and a Problem with any 4xx."""
    return {200: schema, codes_4xx | {422}: Problem}


def answer_refusals(api: NinjaAPI) -> None:
    """Makes every error of the API one sentence in `detail`."""

    @api.exception_handler(ValidationError)
    def invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
        causes = [
            f"{fault['loc'][-1]}: {fault['msg'].removeprefix('Value error, ')}"
            for fault in error.errors
        ]
        return api.create_response(request, {"detail": "; ".join(causes)}, status=422)

    @api.exception_handler(AuthenticationError)
    def unknown(request: HttpRequest, error: AuthenticationError) -> HttpResponse:
        detail = "Send a valid token as `Authorization: Bearer TOKEN`, or sign in."
        response = api.create_response(request, {"detail": detail}, status=401)
        response["WWW-Authenticate"] = "Bearer"
        return response
