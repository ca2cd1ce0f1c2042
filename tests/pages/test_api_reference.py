import re
from html import unescape

from django.utils.html import strip_tags

from solitaire_site.api import api
from tests.servers import ROOT


def test_the_page_has_every_route_with_its_fields_and_loads_nothing_from_elsewhere(client):
    page = client.get("/api/v1/docs").text
    routes = {
        re.search("<code>(.*?)</code>", part)[1]: " ".join(unescape(strip_tags(part)).split())
        for part in re.findall("<details>(.*?)</details>", page, re.S)
    }
    paths = api.get_openapi_schema()["paths"]
    assert {*routes} == {
        f"{method.upper()} {path.removeprefix('/api/v1')}"
        for path in paths
        for method in paths[path]
    }
    assert "needs a token" in routes["POST /games"]
    assert "difficulty optional, easy | medium | hard" in routes["POST /games"]
    assert "rounds 1 to 20" in routes["POST /tournaments"]
    for words in "needs no token", "Query page", "players list of object id string":
        assert words in routes["GET /tournaments/{id}"]
    assert all(link[0] in "/#" for link in re.findall(r'(?:src|href)="(.*?)"', page))


def test_the_page_names_each_message_and_refusal_that_the_manual_has(client):
    manual = (ROOT / "docs/api.md").read_text()
    page = client.get("/api/v1/docs").text
    names = re.findall(r'"type": "(\w+)"', manual)
    names += re.findall(r"^\| `(\w+)`", manual.split("| `reason` |")[1].split("\n\n")[0], re.M)
    assert len(names) >= 10
    assert [name for name in names if f"<code>{name}</code>" not in page] == []
