import hashlib
import json

import pytest

from games.cards.engine.notation import BadPosition, read_position, write_position
from games.cards.engine.rules import STEWART, VARIANTS
from games.cards.engine.shuffle import deal
from tests.positions import data


def digest(deals):
    return hashlib.sha256(json.dumps(deals).encode()).hexdigest()[:16]


def shape(written):
    return [[card.startswith("-") for card in pile] for pile in written["tableau"]]


def test_a_seed_gives_the_same_deal_for_ever():
    deals = [write_position(deal(rules, "1")) for rules in VARIANTS.values()]
    assert digest(deals[:10]) == "c6ff5abf7b73eb6d"
    assert digest(deals[10:14]) == "c4c8ccc6952f36a1"
    assert digest(deals[14:]) == "89449d05d1a018a8"


@pytest.mark.parametrize("rules", VARIANTS.values(), ids=VARIANTS)
def test_a_deal_holds_every_card_and_reads_back(rules):
    position = deal(rules, "any")
    assert read_position(write_position(position)) == position
    assert position != deal(rules, "another")


def test_stewart_is_dealt_like_the_reference_deals():
    reference, ours = data("stewart-verdicts")[0]["position"], write_position(deal(STEWART, "1"))
    assert shape(ours) == shape(reference)
    assert ours["foundations"] == reference["foundations"]


def test_letter_case_and_spaces_do_not_change_a_position():
    written = write_position(deal(STEWART, "1"))
    typed = written | {
        "variant": " Stewart ",
        "tableau": [[f" {card.lower()} " for card in pile] for pile in written["tableau"]],
    }
    assert read_position(typed) == read_position(written)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"stock": ["KS"]}, "Stewart has no stock"),
        ({"foundations": ["2C", "AD", "AH", "AS"]}, "Doubled: 2C"),
        ({"foundations": ["AC", None, "AH", "AS"]}, "Missing: AD"),
        ({"foundations": ["AC", "1D", "AH", "AS"]}, "Unknown card '1D'"),
        ({"foundations": ["AD", "AC", "AH", "AS"]}, "Foundation 1 takes"),
        ({"tableau": [["??"]] * 12}, r"Unknown card '\?\?'"),
        ({"tableau": [["-KS"]] * 12}, "Pile 1 ends with -KS"),
        ({"tableau": [[]] * 7}, "must have 12 entries"),
        ({"tableau": None}, "must be a list"),
        ({"variant": "spider"}, "no game called 'spider'"),
    ],
)
def test_a_bad_position_is_refused_by_name(change, cause):
    with pytest.raises(BadPosition, match=cause):
        read_position(write_position(deal(STEWART, "1")) | change)
