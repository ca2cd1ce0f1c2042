import pytest
from django.test import Client

from games.players.credentials import issue_token
from tests import make

pytestmark = pytest.mark.django_db

PLAIN = {"variant": "steve", "shuffle": "plain"}


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "cause"),
    [
        ("post", "/games", {"variant": "spider"}, 422, "no game called 'spider'"),
        ("post", "/games", {"variant": "\ud800"}, 422, "variant"),
        ("post", "/games", {"variant": 3}, 422, "variant"),
        ("post", "/games", {}, 422, "variant"),
        ("post", "/games", "{", 400, "parse"),
        ("post", "/games", "[" * 60_000, 400, "parse"),
        ("put", "/games", {}, 405, "no PUT route"),
        ("post", "/nothing", {}, 404, "no POST route"),
    ],
    ids=range(8),
)
def test_an_error_is_a_4xx_that_names_its_cause(client, method, path, body, status, cause):
    headers = {"Authorization": f"bearer  {issue_token(make.player())} "}
    answer = getattr(client, method)(f"/api/v1{path}", body, "application/json", headers=headers)
    assert answer.status_code == status
    assert cause in answer.json()["detail"]


@pytest.mark.parametrize("headers", [{}, {"Authorization": "Bearer wrong"}])
def test_a_stranger_is_told_to_bring_a_token(client, headers):
    answer = client.post("/api/v1/games", PLAIN, "application/json", headers=headers)
    assert answer.status_code == 401
    assert "Bearer" in answer.json()["detail"]


def test_a_cookie_needs_its_csrf_token():
    client = Client(enforce_csrf_checks=True)
    client.force_login(make.player())
    assert client.post("/api/v1/games", PLAIN, "application/json").status_code == 403
    assert client.post("/practice", PLAIN).status_code == 403
    client.get("/signup")
    headers = {"X-CSRFToken": client.cookies["csrftoken"].value}
    assert client.post("/api/v1/games", PLAIN, "application/json", headers=headers).json()["id"]


def test_pages_forbid_inline_and_foreign_code(client):
    policy = client.get("/signin")["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy
