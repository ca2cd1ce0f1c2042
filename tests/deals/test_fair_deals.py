from statistics import mean

import pytest

from games.cards.building.computer.fallible import GAMES, wins
from games.cards.building.computer.fallible_in_suit import HABITS, appeal
from games.cards.computer.grade import grade
from games.cards.computer.levels import LEVELS
from games.cards.computer.player import play
from games.cards.computer.prove import blind_win, prove_fair
from games.cards.engine.rules import FREECELL, SPIDER_1, SPIDER_4, STEVE, STEWART, VARIANTS
from games.cards.engine.shuffle import deal
from games.cards.engine.steps import play_all
from games.cards.solver.prove import prove
from games.cards.solver.verdict import Difficulty
from tests.deals.tips import share_won
from tests.positions import ending

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("rules", VARIANTS.values(), ids=VARIANTS)
def test_a_fair_deal_is_its_seeds_shuffle_and_some_level_wins_it_blind(rules):
    proof = prove_fair(rules, "fair")
    assert proof.position == deal(rules, proof.seed)
    assert proof.difficulty is grade(proof.position)
    assert play_all(proof.position, proof.solution).is_won
    assert any(play(proof.position, level).won for level in LEVELS)


def test_a_deal_that_only_the_solver_wins_is_passed_over():
    proofs = ((seed, prove(STEWART, seed)) for seed in map(str, range(20)))
    seed, unfair = next((seed, proof) for seed, proof in proofs if not blind_win(proof.position))
    assert prove_fair(STEWART, seed).position != unfair.position


@pytest.mark.parametrize("rules", [STEVE, FREECELL, SPIDER_1, SPIDER_4], ids=lambda rules: rules.id)
def test_a_seed_gives_the_same_deal_of_each_grade_and_weak_players_win_the_easier_more(rules):
    proofs = [prove_fair(rules, "again", [each]) for each in Difficulty]
    assert [proof.difficulty for proof in proofs] == [*Difficulty]
    easy, medium, hard = (wins(proof.position) for proof in proofs)
    assert easy > medium > hard
    assert prove_fair(rules, "again", [Difficulty.EASY]) == proofs[0]


def test_the_weak_players_always_win_what_plays_itself_and_never_what_is_lost():
    assert wins(ending("stewart", "-KC QC", "KD")) == GAMES
    assert wins(ending("stewart", "-QC KC")) == 0


@pytest.mark.parametrize("habit", HABITS)
def test_a_weak_stewart_player_chooses_without_knowing_what_a_face_down_card_is(habit):
    would_bury, would_not = (["-KD", "QC"], ["-JC", "KC"]), (["-JC", "QC"], ["-KD", "KC"])
    assert appeal(habit, *would_bury) == appeal(habit, *would_not)
    assert appeal(habit, ["QC"], ["JC", "KC"]) < appeal(habit, ["QC"], ["JD", "KC"])


def test_someone_who_follows_the_tips_wins_easy_stewart_seven_times_in_ten():
    def share(difficulty, deals):
        proofs = (prove_fair(STEWART, f"tips{number}", [difficulty]) for number in range(deals))
        return mean(share_won(proof.position, tries=10) for proof in proofs)

    assert share(Difficulty.EASY, 4) >= 0.7 > share(Difficulty.HARD, 3)
