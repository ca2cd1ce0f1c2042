"""The files in deploy/, moved to a scratch folder and to loopback. systemd itself is not run."""

import gzip
import json
import os
import re
import shlex
import shutil
import ssl
import subprocess
import sys
from configparser import ConfigParser
from contextlib import ExitStack
from functools import partial

import django
import httpx
import pytest
import trustme

from games.operations import doctor
from games.operations.health import send_worker_heartbeat
from games.players.services import NEW_GUESTS
from games.web.limits.models import Allowance
from tests import make
from tests.bots import Line
from tests.servers import ROOT, Process, Server, free_port, program

pytestmark = [pytest.mark.sqlite, pytest.mark.django_db(transaction=True)]

NGINX = """daemon off; master_process off; pid pid; events {}
http {
    access_log off;
    client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t; uwsgi_temp_path t;
    scgi_temp_path t;
    include site.conf;
}"""


def moved(name, changes):
    text = (ROOT / "deploy" / name).read_text()
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, str(new))
    return text


class Nginx(Process):
    """With `without`, the lines that hold that word are left out."""

    def __init__(self, home, port=None, without="[::]"):
        super().__init__(port)
        self.http_port, self.url = free_port(), f"https://localhost:{self.port}"
        certificate = home.authority.issue_cert("localhost")
        certificate.cert_chain_pems[0].write_to_path(self.folder / "fullchain.pem")
        certificate.private_key_pem.write_to_path(self.folder / "privkey.pem")
        changes = {
            "/etc/letsencrypt/live/solitaire.example.org": self.folder,
            "/var/lib/nginx/solitaire": self.folder / "cache",
            "/var/log/nginx/error.log": "stderr",
            "solitaire.example.org": "localhost",
            "127.0.0.1:8000": f"127.0.0.1:{home.server.port}",
            "listen 80;": f"listen 127.0.0.1:{self.http_port};",
            "listen 443 ": f"listen 127.0.0.1:{self.port} ",
        }
        lines = moved("nginx.conf", changes).splitlines(keepends=True)
        kept = [line for line in lines if "[::]" not in line and without not in line]
        (self.folder / "site.conf").write_text("".join(kept))
        (self.folder / "nginx.conf").write_text(NGINX)

    def command(self):
        nginx = program("nginx")
        return [nginx, "-e", "stderr", "-p", self.folder, "-c", "nginx.conf"]


class Home:
    """A machine set up as docs/operating.md says, on the tests' database."""

    def __init__(self, folder, stores):
        self.folder, self.port, self.authority = folder, free_port(), trustme.CA()
        self.solitaire, self.data = folder / "solitaire", folder / "data"
        self.data.mkdir()
        self.authority.cert_pem.write_to_path(folder / "authority.pem")
        changes = {
            "/var/lib/solitaire": self.data,
            "/var/cache/solitaire": folder / "public",
            "solitaire.example.org": f"localhost:{self.port}",
        }
        more = "".join(f"{name}={shlex.quote(value)}\n" for name, value in stores.items())
        (folder / "env").write_text(moved("solitaire.env", changes) + more)
        changes = {
            "/etc/solitaire.env": folder / "env",
            "/opt/solitaire/bin/solitaire": shlex.join([sys.executable, str(ROOT / "manage.py")]),
        }
        self.solitaire.write_text(moved("solitaire", changes))
        self.solitaire.chmod(0o755)
        for name in "solitaire.service", "solitaire-backup.service", "solitaire-backup.timer":
            text = moved(name, {}).replace("/usr/local/bin", str(folder))
            (folder / name).write_text(text.replace("/var/backups/solitaire", str(folder)))
        *command, verb = self.command_of("solitaire.service")
        assert verb == "serve"
        trust = {"SSL_CERT_FILE": str(folder / "authority.pem")}
        self.server = Server("--no-worker", solitaire=command, **trust)

    def command_of(self, name):
        unit = ConfigParser(interpolation=None)
        unit.read(self.folder / name)
        return shlex.split(unit["Service"]["ExecStart"].replace("%%", "%").replace("$$", "$"))


@pytest.fixture
def home(stores, transactional_db, tmp_path):
    home = Home(tmp_path, stores)
    with home.server, Nginx(home, home.port) as home.nginx:
        yield home


def test_systemd_finds_no_fault_in_the_units(home):
    units = [*home.folder.glob("*.service"), *home.folder.glob("*.timer")]
    command = [program("systemd-analyze"), "verify", "--recursive-errors=no", *units]
    verified = subprocess.run(command, capture_output=True, text=True)
    assert (len(units), verified.returncode) == (3, 0), verified.stderr
    assert str(home.folder) not in verified.stderr


def test_a_game_is_played_through_nginx_and_limits_go_by_the_true_address(home):
    nginx, tls = home.nginx, ssl.create_default_context(cafile=home.folder / "authority.pem")
    assert httpx.get(f"http://127.0.0.1:{nginx.http_port}/").headers["Location"][:6] == "https:"
    with ExitStack() as stack:
        browser, other = (
            stack.enter_context(httpx.Client(base_url=nginx.url, transport=transport, timeout=30))
            for transport in (httpx.HTTPTransport(tls, local_address=f"127.0.0.{n}") for n in "12")
        )
        browser.get("/").raise_for_status()
        form = {"variant": "steve", "shuffle": "plain"}
        form["csrfmiddlewaretoken"] = browser.cookies["csrftoken"]
        started = browser.post("/practice", data=form, headers={"Origin": nginx.url})
        game = started.headers["Location"].split("/")[-1]
        url = f"wss://localhost:{nginx.port}/ws/v1/games/{game}"
        cookie = {"Cookie": "; ".join(map("=".join, browser.cookies.items()))}
        with Line(url, ssl=tls, origin=nginx.url, additional_headers=cookie) as line:
            assert line.move(1, "deal")["type"] == "ack"

        Allowance.objects.update(used=NEW_GUESTS.most)
        lie = {"X-Forwarded-For": "127.0.0.2"}
        browser.cookies.clear()
        assert browser.post("/api/v1/guests", headers=lie).status_code == 429
        assert other.post("/api/v1/guests").status_code == 200


def test_nginx_asks_the_site_for_each_static_file_only_once(home):
    tls = ssl.create_default_context(cafile=home.folder / "authority.pem")
    with httpx.Client(base_url=home.nginx.url, verify=tls, timeout=30) as browser:
        files = set(re.findall(r'"(/static/[^"#]+)', browser.get("/").text))
        first = [browser.get(file).raise_for_status().content for file in files]
        home.server.kill()
        assert [browser.get(file).raise_for_status().content for file in files] == first != []


def test_an_upgrade_brings_each_library_to_the_version_in_the_lock(tmp_path):
    python, locked = tmp_path / "bin/python", f"django=={django.__version__}"
    run = partial(subprocess.run, cwd=ROOT, check=True, capture_output=True, text=True)
    run([program("uv"), "venv", "--python", sys.executable, tmp_path])
    run([program("uv"), "pip", "install", "--python", python, "django==5.2.1"])
    run(["make", "install", f"PREFIX={tmp_path}", f"PYTHON={sys.executable}"])
    assert locked in run([program("uv"), "pip", "freeze", "--python", python]).stdout.split()
    assert "tableau" in run([tmp_path / "bin/solitaire", "deal", "steve", "1"]).stdout


def test_the_nightly_backup_is_written_while_the_site_runs(home):
    make.player("Ann")
    subprocess.run(home.command_of("solitaire-backup.service"), check=True, capture_output=True)
    [backup] = home.folder.glob("*.gz")
    with gzip.open(backup) as lines:
        tables = {batch.get("table"): batch for batch in map(json.loads, lines)}
    assert "Ann" in tables["players_player"]["rows"][0]


def test_a_command_is_refused_to_anyone_but_the_owner_of_the_data(tmp_path):
    if os.geteuid() == 0:
        shutil.chown(tmp_path, "nobody")
    foreign = tmp_path if os.geteuid() == 0 else "/"
    (tmp_path / "env").write_text(f"SOLITAIRE_DATA_DIR={foreign}")
    script = moved("solitaire", {"/etc/solitaire.env": tmp_path / "env", "exec /opt": "echo /opt"})
    refused = subprocess.run(["sh", "-c", script, "-", "doctor"], capture_output=True, text=True)
    assert (refused.returncode, refused.stdout) == (1, "")
    assert "sudo -u solitaire solitaire doctor" in refused.stderr


def test_the_doctor_passes_a_site_that_works(home):
    send_worker_heartbeat()
    command = [home.solitaire, "doctor"]
    printed = subprocess.run(command, capture_output=True, text=True, **home.server.options).stdout
    verdicts = dict(line.split()[:2] for line in printed.splitlines() if line[0] != " ")
    # These depend on the room that the machine has, and on how long the command took to start.
    assert all(verdicts.pop(part) for part in ("disk", "worker"))
    passed = dict.fromkeys(["database", "server", "address"], "ok")
    assert verdicts.items() >= (passed | {"redis": "unused", "mail": "unused"}).items(), printed


@pytest.mark.parametrize(
    ("without", "remedy"),
    [
        ("header Upgrade", "Upgrade and Connection headers"),
        ("header X-Forwarded-Proto", "SOLITAIRE_PROXY=on"),
        ("header Host", "Host header"),
    ],
)
def test_the_doctor_names_what_a_proxy_drops(home, monkeypatch, without, remedy):
    monkeypatch.setenv("SSL_CERT_FILE", str(home.folder / "authority.pem"))
    with Nginx(home, without=without) as nginx, pytest.raises(doctor.Fault) as fault:
        doctor.check_address(nginx.url)
    assert remedy in fault.value.remedy


def test_the_doctor_names_a_certificate_that_is_not_trusted(home):
    with pytest.raises(doctor.Fault, match="certificate"):
        doctor.check_address(home.nginx.url)
