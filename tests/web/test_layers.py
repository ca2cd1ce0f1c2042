"""Templates and scripts use only their own app and the layers below it, as Python's imports do.

A plain link may point anywhere. To show a part of a higher app, a template has a `{% slot %}`.
"""

import re
import tomllib
from pathlib import Path

import pytest
from django.template import engines

from games.web.hooks import slots

ROOT = Path(__file__).parents[2]
CONTRACTS = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"][
    "contracts"
]
DEPTH = {
    app: depth
    for depth, layer in enumerate(CONTRACTS[0]["layers"])
    for app in re.findall(r"\w+", layer)
}
# An app inside another's package stands just above it.
DEPTH |= {
    app.name: DEPTH[app.parent.name] - 0.5
    for app in ROOT.glob("games/*/*")
    if (app / "api.py").exists()
}
TEMPLATES = sorted((ROOT / "templates").rglob("*.html"))


def apps_used(text):
    yield from re.findall(r"""{%\s*(?:include|extends|static)\s+["'](\w+)/""", text)
    yield from re.findall(r"""(?:from|import|url)[\s(]*["']\.\./(\w+)/""", text)
    libraries = engines["django"].engine.libraries
    for name in " ".join(re.findall(r"{%\s*load\s(.*?)%}", text)).split():
        if libraries.get(name, "").startswith("games."):
            yield libraries[name].split(".")[-3]


def apps_above(app, text):
    others = {*apps_used(text)} - {app, "admin"}  # The admin is Django's.
    return {used for used in others if DEPTH[used] <= DEPTH[app]}


def test_no_template_script_or_style_uses_a_higher_app():
    owners = {path: path.parent.name.replace("templates", "web") for path in TEMPLATES}
    for kind in ("js", "css"):
        owners |= {path: path.parent.name for path in ROOT.glob(f"games/**/static/*/*.{kind}")}
    found = {
        str(path.relative_to(ROOT)): above
        for path, app in owners.items()
        if (above := apps_above(app, path.read_text()))
    }
    assert found == {}


@pytest.mark.parametrize(
    "text",
    [
        '{% include "races/terms.html" %}',
        "{% extends 'pages/home.html' %}",
        "{% static 'coach/hint.js' %}",
        "{% load humanize boards %}",
        'import { hint } from "../coach/hint.js";',
    ],
)
def test_each_way_to_use_another_app_is_noticed(text):
    assert apps_above("practice", text)
    assert not apps_above("accounts", text)


def test_every_slot_is_both_shown_and_filled():
    text = "".join(path.read_text() for path in TEMPLATES)
    assert set(re.findall(r'{% slot "(\w+)"', text)) == set(slots)
    for names in slots.values():
        for name in names:
            engines["django"].get_template(name)
