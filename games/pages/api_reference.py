"""The API's page. Its routes are written from the OpenAPI schema, so they cannot fall behind."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from ninja import NinjaAPI
from ninja.openapi.docs import DocsBase

from games.web.links import link_to

Schema = dict[str, Any]


class Field(NamedTuple):
    name: str
    type: str
    about: SafeString
    is_optional: bool
    fields: list["Field"]  # Of an object, or of each object in a list.


class Route(NamedTuple):
    method: str
    path: str
    about: SafeString
    needs_token: bool
    query: list[Field]
    body: list[Field]
    answer: list[Field]


def _with_code(text: str) -> SafeString:
    """A docstring as HTML, in which `backticks` mark code."""
    parts = escape(text).split("`")
    marked = (f"<code>{part}</code>" if at % 2 else part for at, part in enumerate(parts))
    return mark_safe("".join(marked))


class Reader:
    def __init__(self, openapi: Schema) -> None:
        self._paths, self._named = openapi["paths"], openapi["components"]["schemas"]

    def routes(self) -> dict[str, list[Route]]:
        """By the part of the site that they belong to."""
        groups = defaultdict(list)
        for path, methods in self._paths.items():
            for method, route in methods.items():
                query = [
                    self._field(each["name"], each["schema"], not each["required"])
                    for each in route["parameters"]
                    if each["in"] == "query"
                ]
                body, answer = route.get("requestBody", {}), route["responses"].get(200, {})
                groups[route["tags"][0]].append(
                    Route(
                        method.upper(),
                        path.removeprefix("/api/v1"),
                        _with_code(route.get("description", route["summary"])),
                        "security" in route,
                        query,
                        self._json_fields(body),
                        self._json_fields(answer),
                    )
                )
        return dict(groups)

    def _json_fields(self, message: Schema) -> list[Field]:
        schema = message.get("content", {}).get("application/json", {}).get("schema", {})
        return self._fields(schema)

    def _choices(self, schema: Schema) -> Iterator[Schema]:
        """What a value may be, with references followed."""
        if "$ref" in schema:
            yield from self._choices(self._named[schema["$ref"].rpartition("/")[2]])
        elif "anyOf" in schema:
            for each in schema["anyOf"]:
                yield from self._choices(each)
        else:
            yield schema

    def _fields(self, schema: Schema) -> list[Field]:
        found = []
        for each in self._choices(schema):
            if "items" in each:
                found += self._fields(each["items"])
            for name, inner in each.get("properties", {}).items():
                found.append(self._field(name, inner, name not in each.get("required", ())))
        return found

    def _field(self, name: str, schema: Schema, is_optional: bool) -> Field:
        about = schema.get("description", "")
        if (default := schema.get("default")) not in (None, "", []):
            about += f" By default `{str(default).lower()}`."
        return Field(name, self._type(schema), _with_code(about), is_optional, self._fields(schema))

    def _type(self, schema: Schema) -> str:
        return " or ".join(map(self._one_type, self._choices(schema)))

    def _one_type(self, schema: Schema) -> str:
        if "enum" in schema:
            return " | ".join(map(str, schema["enum"]))
        if "items" in schema:
            return f"list of {self._type(schema['items'])}"
        if "minimum" in schema and "maximum" in schema:
            return f"{schema['minimum']:g} to {schema['maximum']:g}"
        return str(schema.get("format") or schema.get("type", "anything"))


@cache  # Building the schema is slow.
def _routes_of(api: NinjaAPI) -> dict[str, list[Route]]:
    return Reader(api.get_openapi_schema()).routes()


class Reference(DocsBase):
    def render_page(self, request: HttpRequest, api: NinjaAPI, **kwargs: Any) -> HttpResponse:
        context = {"groups": _routes_of(api), "site": link_to(request, "")}
        return render(request, "pages/api.html", context)
