"""The processes of docker-compose.yml, with its commands and variables, run without containers."""

import json
import os
import re
import shlex
import ssl
import subprocess
from contextlib import ExitStack

import httpx
import pytest
import yaml
from django.conf import settings

from games.operations.models import WorkerHeartbeat
from games.players.services import NEW_GUESTS
from games.web.limits.models import Allowance
from tests.bots import Line
from tests.servers import MANAGE, ROOT, Process, Server, eventually, free_port, program

pytestmark = [
    pytest.mark.postgres,
    pytest.mark.django_db(transaction=True),
    pytest.mark.slow,
    pytest.mark.timeout(1200),  # A new site's worker must first prove every open daily.
]

SECRETS = {"SECRET_KEY": os.environ["SECRET_KEY"], "POSTGRES_PASSWORD": "unused"}


def compose(**variables):
    command = [program("docker-compose"), "-f", ROOT / "docker-compose.yml", "config"]
    variables = {"PATH": os.environ["PATH"], **variables}
    return subprocess.run(command, env=variables, capture_output=True, text=True)


def words(command):
    return shlex.split(command) if isinstance(command, str) else command


class Caddy(Process):
    def __init__(self, port, upstreams, public):
        super().__init__(port)
        self.http_port = free_port()
        self.options = {
            "env": {
                "HOME": str(self.folder),
                "BIND": "127.0.0.1",
                "DOMAIN": f"localhost:{port}",
                "PUBLIC_DIR": str(public),
                "HTTP_PORT": str(self.http_port),
                "UPSTREAMS": " ".join(f"127.0.0.1:{server.port}" for server in upstreams),
            }
        }
        self.url = f"https://localhost:{port}"

    def command(self):
        return [program("caddy"), "run", "--config", ROOT / "Caddyfile"]

    @property
    def tls(self):
        return ssl.create_default_context(cafile=next(self.folder.glob("**/local/root.crt")))

    def answers(self):
        return "certificate obtained successfully" in self.output

    def client(self, address="127.0.0.1"):
        transport = httpx.HTTPTransport(verify=self.tls, local_address=address)
        return httpx.Client(base_url=self.url, transport=transport, timeout=30)


@pytest.fixture
def stack(stores, transactional_db, tmp_path):
    port = free_port()
    services = yaml.safe_load(compose(DOMAIN=f"localhost:{port}", **SECRETS).stdout)["services"]
    variables = services["web-1"]["environment"] | stores | {"SOLITAIRE_PUBLIC_DIR": str(tmp_path)}
    migrate = [*MANAGE, *words(services["migrate"]["command"])]
    subprocess.run(migrate, env=os.environ | variables, check=True, capture_output=True)
    with ExitStack() as running:
        webs = []
        for name in ("web-1", "web-2"):
            _, *arguments = words(services[name]["command"])
            metrics = free_port()
            local = ["--host", "127.0.0.1", "--metrics-port", str(metrics)]
            webs.append(running.enter_context(Server(*arguments, *local, **variables)))
            webs[-1].metrics_url = f"http://127.0.0.1:{metrics}/metrics"
        proxy = running.enter_context(Caddy(port, webs, tmp_path))
        proxy.webs, proxy.worker_command = webs, words(services["worker"]["command"])
        yield proxy


@pytest.fixture
def proxy(stack):
    """Once the worker has made the servers healthy, and the proxy has noticed."""
    web = stack.webs[0]
    with subprocess.Popen([*MANAGE, *stack.worker_command], **web.options) as worker:
        try:
            eventually(web.is_healthy, 900)
            eventually(WorkerHeartbeat.objects.exists)
        finally:
            worker.terminate()
    with stack.client() as client:
        eventually(lambda: client.get("/healthz").status_code == 200)
    return stack


def test_the_compose_file_is_valid_and_has_no_default_secret():
    assert compose(**SECRETS).returncode == 0
    for name in SECRETS:
        refused = compose(**SECRETS | {name: ""})
        assert refused.returncode != 0
        assert name in refused.stderr


def test_the_site_works_through_the_proxy(proxy):
    assert "no issues" in proxy.webs[0].run("check", "--deploy", "--fail-level", "WARNING")
    redirect = httpx.get(f"http://localhost:{proxy.http_port}/")
    assert redirect.headers["Location"].startswith("https://localhost")

    with proxy.client() as browser:
        home = browser.get("/")
        assert home.headers["Strict-Transport-Security"] == "max-age=31536000"  # This host alone.
        form = {"variant": "steve", "csrfmiddlewaretoken": browser.cookies["csrftoken"]}
        started = browser.post("/practice", data=form, headers={"Origin": proxy.url})
        assert "Secure" in started.headers["Set-Cookie"]
        game, session = (
            started.headers["Location"].split("/")[-1],
            browser.cookies[settings.SESSION_COOKIE_NAME],
        )
        assert browser.get("/metrics").status_code == 404

    url = f"wss://localhost:{proxy.port}/ws/v1/games/{game}"
    cookie = {"Cookie": f"{settings.SESSION_COOKIE_NAME}={session}"}
    with Line(url, ssl=proxy.tls, origin=proxy.url, additional_headers=cookie) as line:
        assert line.move(1, "deal")["type"] == "ack"
    assert any("solitaire_moves_total 1.0" in httpx.get(w.metrics_url).text for w in proxy.webs)

    logs = "".join(web.output for web in proxy.webs)
    records = [json.loads(line) for line in logs.splitlines() if line.startswith("{")]
    assert {"route": "/practice", "status": 302}.items() <= next(
        record for record in records if record.get("method") == "POST"
    ).items()
    assert not any(secret in logs + proxy.output for secret in (game, session, *SECRETS.values()))

    # A limit is counted by the true address, across processes, whatever the client claims.
    with proxy.client("127.0.0.2") as first, proxy.client("127.0.0.3") as second:
        Allowance.objects.all().delete()
        first.post("/api/v1/guests").raise_for_status()
        Allowance.objects.update(used=NEW_GUESTS.most)
        lie = {"X-Forwarded-For": "127.0.0.3"}
        assert {first.post("/api/v1/guests", headers=lie).status_code for _ in range(8)} == {429}
        assert second.post("/api/v1/guests").status_code == 200

    # Static files never reach the servers.
    for web in proxy.webs:
        web.kill()
    with proxy.client() as browser:
        for file in (files := set(re.findall(r'"(/static/[^"#]+)', home.text))):
            assert "immutable" in browser.get(file).raise_for_status().headers["Cache-Control"]
        script = browser.get(next(file for file in files if file.endswith("forms.js")))
        assert "javascript" in script.headers["Content-Type"]
        assert script.headers["Content-Encoding"] == "gzip"
