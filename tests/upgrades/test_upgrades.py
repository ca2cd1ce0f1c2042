"""A site that a release left running is upgraded, or restored from its backup, and plays on.

`record.py` made the files in each release's folder, with that release's own code.
"""

import gzip
import json
import sqlite3
import sys
from contextlib import ExitStack, closing, contextmanager
from datetime import datetime, timedelta
from pathlib import Path

import httpx
import psycopg
import pytest

from tests.bots import Bot
from tests.servers import Postgres, Server, eventually

HERE = Path(__file__).parent
RELEASES = "0.1.0", "0.2.0"
# Longer than a racer may be away, so the race survives only if the time down is allowed for.
DOWN_SECONDS = 90
AS_SERVE_BEGINS = "from games.operations import setting_up; setting_up.prepare_database()"
# They hold nothing of a player's or an operator's.
MAY_GO = {
    *("django_migrations", "limits_allowance", "sqlite_sequence"),
    *("races_pulse", "races_readiness", "tournaments_attendance", "friends_presence"),
    *("leaderboards_change", "progress_recount", "progress_counter", "progress_streaktotal"),
}
RENAMED = {"tournaments_result": "tournaments_placing"}
PACES = {"relaxed": 2, "steady": 3, "brisk": 5}  # A pacer is now the computer, at this level.

pytestmark = [pytest.mark.slow, pytest.mark.timeout(400)]  # The first also restores and starts.


class Database:
    """Read by SQL alone, since today's models do not describe a release's tables."""

    def __init__(self, engine, url):
        self.engine, self.url = engine, url

    def connect(self):
        if self.engine == "sqlite":
            return closing(sqlite3.connect(self.url.removeprefix("sqlite:///")))
        return psycopg.connect(self.url, autocommit=True)

    def load(self, release):
        dump = gzip.decompress((HERE / release / f"{self.engine}.sql.gz").read_bytes()).decode()
        with self.connect() as connection:
            (connection.executescript if self.engine == "sqlite" else connection.execute)(dump)

    def tables(self):
        """Each table's rows, as dicts."""
        listing = {
            "sqlite": "SELECT name FROM sqlite_master WHERE type = 'table'",
            "postgres": "SELECT tablename FROM pg_tables WHERE schemaname = 'public'",
        }
        tables = {}
        with self.connect() as connection:
            for (table,) in connection.execute(listing[self.engine]).fetchall():
                cursor = connection.execute(f'SELECT * FROM "{table}"')
                columns = [column[0] for column in cursor.description]
                tables[table] = [dict(zip(columns, row, strict=True)) for row in cursor]
        return tables


@contextmanager
def empty_database(engine, folder):
    if engine == "sqlite":
        yield Database(engine, f"sqlite:///{folder / 'solitaire.sqlite3'}")
    else:
        with Postgres() as postgres:
            yield Database(engine, postgres.url)


@pytest.fixture(
    scope="module",
    params=[
        pytest.param(
            (release, engine, way),
            id=(name := f"{release}-{engine}-{way}"),
            marks=[getattr(pytest.mark, engine), pytest.mark.xdist_group(name)],
        )
        for release in RELEASES
        for engine in ("sqlite", "postgres")
        for way in ("upgraded", "restored")
    ],
)
def site(request, tmp_path_factory):
    """Today's server on the release's data, with its tables `before` and `after` the change."""
    release, engine, way = request.param
    facts = json.loads((HERE / release / "facts.json").read_text(encoding="utf-8"))
    restarted_at = datetime.fromisoformat(facts["stopped_at"]) + timedelta(seconds=DOWN_SECONDS)
    with ExitStack() as stack:
        folder = tmp_path_factory.mktemp("released")
        database = stack.enter_context(empty_database(engine, folder))
        database.load(release)
        before = database.tables()
        if way == "upgraded":
            (folder / "secret").write_text(facts["secret"])
            command = ["shell", "-c", AS_SERVE_BEGINS]
        else:
            folder = tmp_path_factory.mktemp("restored")
            database = stack.enter_context(empty_database(engine, folder))
            command = ["restore", HERE / release / "backup.gz"]
        server = Server(
            "--no-worker",
            solitaire=[sys.executable, HERE / "solitaire_at.py", restarted_at.isoformat()],
            PYTHONPATH=str(HERE.parent.parent),
            DATABASE_URL=database.url,
            SECRET_KEY="",
            SOLITAIRE_DATA_DIR=str(folder),
            SOLITAIRE_LIMITS="off",
        )
        server.run(*command)
        server.release, server.facts, server.way = release, facts, way
        server.before, server.after = before, database.tables()
        yield stack.enter_context(server)
        assert "Traceback" not in server.output


def bot(site, name):
    return Bot(site.url, site.facts["players"][name]["token"])


def browser(site, name=None):
    """With the cookie that the release gave that player."""
    cookies = {"sessionid": site.facts["players"][name]["session"]} if name else {}
    return httpx.Client(base_url=site.url, cookies=cookies, follow_redirects=True, timeout=30)


def submit(client, path, **form):
    client.get(path).raise_for_status()
    form["csrfmiddlewaretoken"] = client.cookies["csrftoken"]
    return client.post(path, data=form).raise_for_status()


def as_released(value, released):
    """A value without the fields that have been added since the release."""
    if isinstance(value, dict) and isinstance(released, dict):
        return {key: as_released(value[key], released[key]) for key in released if key in value}
    if isinstance(value, list) and isinstance(released, list) and len(value) == len(released):
        return [*map(as_released, value, released)]
    return value


def carry_on(site, kind):
    """Wins a game that was open when the release stopped."""
    game = site.facts["open_games"][kind]
    with bot(site, game["player"]).join(game["id"]) as line:
        assert as_released(line.state, game["state"]) == game["state"]
        assert line.state["status"] == "playing"
        assert line.play(game["moves"], first=line.state["seq"] + 1)[-1]["status"] == "won"


# The tests share a site. The race has a clock, so it is first; those that add results are last.


def test_a_race_in_progress_is_finished_and_rated(site):
    rival = site.facts["open_games"]["rival"]
    watcher = bot(site, rival["player"])

    def race():
        return watcher.get(f"/races/{site.facts['race']}").raise_for_status().json()

    def goes_on_from_where_it_stopped():
        now = race()
        spent = now["minutes"] * 60 - now["closes_in_ms"] / 1000
        return not now["paused_ms"] and spent < DOWN_SECONDS

    with watcher.join(rival["id"]) as line:
        eventually(goes_on_from_where_it_stopped, 60)
        assert as_released(line.state, rival["state"]) == rival["state"]
        carry_on(site, "racer")
        eventually(lambda: race()["status"] == "finished")
    first, second = sorted(race()["players"], key=lambda seat: seat["rank"])
    assert [(seat["name"], seat["rank"]) for seat in (first, second)] == [("Cy", 1), ("Di", 2)]
    assert first["rating_after"] > second["rating_after"]


def with_later_close(site):
    """The day that was open closes twelve hours later, and so does the attempt in progress."""
    tables, today = site.before, site.facts["stopped_at"][:10]
    [deal] = [row["deal_id"] for row in tables["daily_daily"] if str(row["date"]) == today]
    game = site.facts["open_games"]["daily"]["id"]

    def later(time):
        if isinstance(time, str):  # On SQLite.
            return str(later(datetime.fromisoformat(time)))
        return time + timedelta(hours=12)

    def moved(rows, id, column):
        return [row | {column: later(row[column])} if row["id"] == id else row for row in rows]

    return tables | {
        "deals_deal": moved(tables["deals_deal"], deal, "opens_at"),
        "play_game": moved(tables["play_game"], game, "closes_at"),
    }


def without_unseen_deals(tables, room):
    """A restore discards them: they may have been played since the backup."""
    [race] = [row for row in tables["races_race"] if row["id"] == room]
    gone = {race["deal_id"], *(row["id"] for row in tables["deals_deal"] if row["in_pool"])}
    gone |= {row["deal_id"] for row in tables.get("deals_rivaldeal", []) if not row["used_at"]}
    keys = {"deals_deal": "id", "deals_rivaldeal": "deal_id", "deals_computerrun": "deal_id"}
    kept = {
        t: [row for row in tables.get(t, []) if row[key] not in gone] for t, key in keys.items()
    }
    races = [row | {"deal_id": None} if row is race else row for row in tables["races_race"]]
    games = [
        row | {"deal_id": None} if row["deal_id"] in gone else row for row in tables["play_game"]
    ]
    return tables | kept | {"races_race": races, "play_game": games}


def as_migrated(table, row):
    """A row with the values that a migration changes on purpose."""
    if table == "races_race" and row["kind"] == "pacer":
        return row | {"kind": "computer"}
    if table == "races_seat":
        level = {"level": PACES[row["pace"]]} if row["pace"] and "level" in row else {}
        return {column: value for column, value in row.items() if column != "pace"} | level
    if table == "races_ticket":
        return {column.replace("renewed_at", "heard_at"): value for column, value in row.items()}
    if table == "coach_inquiry" and row["kind"] == 1 and "judgements" not in row:  # Never judged.
        if isinstance(answer := row["answer"], str):  # On SQLite.
            return row | {"answer": answer.replace('"searching": false', '"searching": true')}
        return row | {"answer": answer | {"searching": True}}
    if table == "django_content_type":
        name = RENAMED.get(f"{row['app_label']}_{row['model']}")
        return row | {"model": name.partition("_")[2]} if name else row
    return row


def test_every_row_and_column_is_intact(site):
    before = with_later_close(site) if site.release == "0.1.0" else site.before
    if site.way == "restored":
        before = without_unseen_deals(before, site.facts["room"]["id"])
    filled = {table: rows for table, rows in before.items() if rows and table not in MAY_GO}
    assert len(filled) >= 20
    for table, rows in filled.items():
        wanted = [as_migrated(table, row) for row in rows]
        after = site.after[RENAMED.get(table, table)]
        kept = [{column: row[column] for column in wanted[0]} for row in after]
        assert [row for row in wanted if row not in kept] == [], table


def test_addresses_that_the_release_stored_count_as_confirmed(site):
    players = site.after["players_player"]
    assert [row["email"] for row in players if row["email_confirmed"]] == ["unal@example.org"]


def test_the_api_gives_the_answers_that_the_release_gave(site):
    player = bot(site, "Ünal")
    written = json.dumps(site.facts["answers"]).replace('"pacer"', '"computer"')
    answers = json.loads(written.replace("Computer pacer (steady)", "Computer (level 3)"))
    for route, released in answers.items():
        text = player.get(route).raise_for_status().text.replace(site.url, "http://testserver")
        assert as_released(json.loads(text), released) == released, route


def test_sessions_last_and_every_page_opens(site):
    with browser(site, "Ünal") as account, browser(site, site.facts["guest"]) as guest:
        for page in site.facts["pages"]:
            assert account.get(page).raise_for_status().url.path != "/signin"
        assert "unal@example.org" in account.get("/account").text
        assert site.facts["open_games"]["practice"]["id"] in guest.get("/").text


def test_passwords_sign_in(site):
    with browser(site) as player, browser(site) as operator:
        submit(player, "/signin", username="ünal", password=site.facts["password"])
        assert "unal@example.org" in player.get("/account").text
        submit(operator, "/signin", username="Operator", password=site.facts["password"])
        assert "The 9♦ is lovely" in operator.get("/admin/pages/feedback/").text


def test_links_and_codes_that_were_given_out_still_lead_in(site):
    bob, league = bot(site, "Bob"), site.facts["league"]
    seated = bob.post("/races/join", code=site.facts["room"]["code"]).raise_for_status()
    assert seated.json()["id"] == site.facts["room"]["id"]
    bob.post(f"/challenges/{site.facts['challenge']}/accept").raise_for_status()
    with browser(site, "Bob") as page:
        submit(page, f"/leagues/join/{league['invitation']}")
    assert [each["id"] for each in bob.get("/leagues").json()] == [league["id"]]


def test_a_day_that_had_closed_stays_closed(site):
    """In 0.1.0 yesterday had closed, though the later close of 0.2.0 has not come."""
    day = {"0.1.0": "2026-12-19", "0.2.0": "2026-12-18"}[site.release]
    refused = bot(site, "Bob").post("/daily/stewart", date=day)
    assert (refused.status_code, "has closed" in refused.text) == (409, True)
    with browser(site) as page:
        assert "This day has closed" in page.get(f"/daily/stewart/{day}").text


def test_a_tournament_a_challenge_a_puzzle_and_a_review_go_on(site):
    if site.release == "0.1.0":
        pytest.skip("That release had only reviews.")
    player, (tournament, puzzle, review) = (
        bot(site, "Ünal"),
        map(site.facts.get, ("tournament", "puzzle", "review")),
    )
    joined = player.post("/tournaments/join", code=tournament["code"]).raise_for_status().json()
    assert {each["name"] for each in joined["players"]} == {"Ann O'Neil", "Ünal"}
    answer = player.post(f"/games/{review['game']}/review").json()
    assert as_released(answer, review["answer"]) == review["answer"]
    with browser(site, "Ünal") as page:
        page.get(puzzle["path"])
        token = {"csrfmiddlewaretoken": page.cookies["csrftoken"]}
        judged = page.post(f"{puzzle['path']}/moves", data={"moves": puzzle["moves"], **token})
        assert judged.json()["result"]["solved"]
        seated = page.post(f"/friends/challenges/{site.facts['friendly']}/accept", data=token)
        assert seated.raise_for_status().url.path.startswith("/races/")


def test_a_practice_game_is_carried_on(site):
    carry_on(site, "practice")


def test_a_daily_is_carried_on_and_adds_to_the_streak(site):
    carry_on(site, "daily")
    player = bot(site, "Ünal")
    eventually(lambda: player.get("/leaderboards/streaks").json()["me"]["days"] == 5)
