"""A FILE, as other programs and people write it."""

import json
from itertools import zip_longest

import pytest
from django.core.management import CommandError

from games.cards.engine.moves import parse_move
from games.cards.engine.notation import write_position
from games.cards.engine.rules import FREECELL
from games.cards.engine.shuffle import deal
from games.cards.engine.steps import play_all
from games.operations.tools.files import positions_in
from tests.positions import ending

DEALT = deal(FREECELL, "1")
PILES = "".join(f"{' '.join(pile)}\n" for pile in DEALT.tableau)
ROWS = "\n".join(map(" ".join, zip_longest(*DEALT.tableau, fillvalue="")))
WRITTEN = write_position(DEALT)


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "file").write_bytes(text.encode(encoding))
        return list(positions_in(str(tmp_path / "file")))

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        PILES,
        PILES.replace("T", "10").lower().replace("\n", " \r\n\r\n"),
        "Foundations: H-0 C-0 D-0 S-0\nFreecells:\n: " + PILES.strip().replace("\n", "\n: "),
        "\nFreecells: - - - -\n\n" + PILES,
        "Found: H-0\nFC: * -\n" + PILES,
        "Decks: S-0\nFreecell:\n" + PILES,
        json.dumps(WRITTEN).replace('"T', '"10'),
        json.dumps(WRITTEN, indent=2),
        json.dumps([WRITTEN], indent="\t"),
    ],
    ids=range(9),
)
def test_a_deal_of_freecell_is_read_however_it_is_written(read, text, encoding):
    assert read(text, encoding) == [DEALT]


def test_a_board_in_play_has_its_foundations_cells_and_empty_piles(read):
    position = ending("freecell", "KH", "", "QH KS", cells="- JH")
    for piles in ": KH\n:\n: QH KS\n:\n:\n:\n:\n:\n", "KH\n\nQH KS":
        assert read(f"Foundations: H-10 C-K D-K S-Q\nFreecells:  -  JH\n{piles}") == [position]


def test_an_empty_first_pile_leaves_the_others_their_numbers(read):
    position, piles = ending("freecell", "", "KH", *[""] * 5, "KS"), "\nKH" + "\n" * 6 + "KS\n"
    for cells in "FC: - - - -\n", "\nFC:\n", "FC:\n\n":
        assert read(f"Founds: H-Q C-K D-K S-Q\n{cells}{piles}") == [position]


def test_indented_positions_follow_each_other(read):
    after = play_all(DEALT, [parse_move("t1>c")])
    text = "\n".join(json.dumps(write_position(each), indent=1) for each in (DEALT, after))
    assert read(text) == [DEALT, after]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PILES.replace("9H", "9X"), "line 3: Unknown card '9X'"),
        (PILES.replace("9H ", ""), "line 1: Missing: 9H"),
        (PILES + PILES, "must have 8 entries"),
        (ROWS, "line 1: These lines are the rows of a deal"),
        ("Foundations: H5\n" + PILES, "line 1: Unknown foundation"),
        ('\n{\n "variant": "freecell",\n oops\n}', "line 2: Not one JSON position: .*on line 4"),
    ],
    ids=range(6),
)
def test_a_fault_is_named_with_its_line(read, text, message):
    with pytest.raises(CommandError, match=message):
        read(text)
