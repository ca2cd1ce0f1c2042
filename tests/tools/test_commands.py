import json
import subprocess

import pytest

from games.cards.engine.moves import parse_move
from games.cards.engine.notation import read_position
from games.cards.engine.steps import play_all
from tests.positions import data
from tests.servers import MANAGE

VECTORS = data("rule-vectors")[::20]
LINES = [json.dumps(vector["position"]) for vector in VECTORS]


@pytest.fixture
def solitaire(tmp_path):
    def run(*arguments, input=b""):
        return subprocess.run([*MANAGE, *arguments], input=input, capture_output=True, cwd=tmp_path)

    return run


def printed(done):
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_deal_prints_a_position(solitaire):
    [position] = printed(solitaire("deal", "Steve", "7"))
    assert len(read_position(position).stock) == 68


def test_moves_reads_a_file_as_windows_saves_it(solitaire, tmp_path):
    (tmp_path / "saved").write_bytes(("\r\n\r\n".join(LINES) + "\r\n").encode("utf-8-sig"))
    assert printed(solitaire("moves", "saved")) == [vector["legal"] for vector in VECTORS]


def test_solve_prints_a_verdict_for_each_line(solitaire):
    verdicts = data("stewart-verdicts")
    won, lost = (next(v["position"] for v in verdicts if v["winnable"] is w) for w in (True, False))
    lines = f"{json.dumps(won)}\n{json.dumps(lost)}".encode()
    first, second = printed(solitaire("solve", "-", "--seconds", "20", input=lines))
    assert play_all(read_position(won), map(parse_move, first["moves"])).is_won
    assert (first["result"], second["result"], second["moves"]) == ("won", "lost", [])


def test_play_prints_a_whole_game_for_each_line(solitaire):
    winnable = [v["position"] for v in data("stewart-verdicts") if v["winnable"]][:6]
    lines = "\n".join(map(json.dumps, winnable)).encode()
    games = printed(solitaire("play", "-", "--level", "2", input=lines))
    for position, game in zip(map(read_position, winnable), games, strict=True):
        won = play_all(position, map(parse_move, game["moves"])).is_won
        assert game["result"] == ("won" if won else "lost")
    assert {game["result"] for game in games} == {"won", "lost"}


@pytest.mark.parametrize(
    ("line", "cause"),
    [(b"{", "Not one JSON position"), (b"\xff", "not UTF-8"), (b"{}", 'no "variant"')],
)
def test_a_bad_line_is_named_with_its_cause(solitaire, line, cause):
    done = solitaire("moves", "-", input=LINES[0].encode() + b"\n\n" + line)
    [message] = done.stderr.decode().splitlines()
    assert done.returncode == 1
    assert "line 3" in message
    assert cause in message


def test_a_reader_that_stops_early_causes_no_traceback():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*MANAGE, "moves", "-"], **pipes) as command:
        command.stdout.close()
        assert command.communicate(LINES[0].encode())[1] == b""


def test_a_missing_file_is_named(solitaire):
    assert b"Cannot read absent" in solitaire("solve", "absent").stderr
