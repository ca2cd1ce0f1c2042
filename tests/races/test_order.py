from hypothesis import given
from hypothesis import strategies as st

from benchmarks.ratings import through_the_queue
from games.races.order import Standing, deciding_score, is_final, ranks
from games.races.skill import Skill, after_race, pairs

CARDS = 5
standings = st.builds(
    lambda score, ms, over: Standing(score, ms, over=over or score == CARDS),
    st.integers(0, CARDS),
    st.integers(0, 2),
    st.booleans(),
)


def test_score_then_time_then_moves_and_full_ties_share_a_rank():
    results = [(9, 50, 9), (8, 10, 3), (8, 10, 3), (8, 10, 4), (8, 11, 1)]
    assert ranks([Standing(*result) for result in results]) == [1, 2, 2, 4, 5]


@given(st.lists(standings, min_size=2, max_size=4))
def test_a_race_is_final_just_when_no_racer_can_change_the_order(field):
    def with_score(index, score):
        return [*field[:index], Standing(score, 99), *field[index + 1 :]]

    def above(field):
        return [[a.order < b.order for b in field] for a in field]

    playing = [index for index, standing in enumerate(field) if not standing.over]
    futures = [with_score(i, s) for i in playing for s in range(field[i].score + 1, CARDS + 1)]
    assert is_final(field, CARDS) == all(above(future) == above(field) for future in futures)
    if len(playing) == 1 and not is_final(field, CARDS):
        deciding = [future[playing[0]].score for future in futures if is_final(future, CARDS)]
        assert deciding_score(field, CARDS) == min(deciding)


def test_the_nearest_ratings_are_paired_first():
    assert pairs([(1500, 0), (1590, 0), (1600, 0)]) == [(1, 2)]


def test_the_window_widens_while_someone_waits():
    assert pairs([(1200, 5), (1700, 0)]) == []
    assert pairs([(1200, 8), (1700, 0)]) == [(0, 1)]


def test_an_upset_moves_ratings_further_and_a_tie_draws_them_together():
    weak, strong = Skill(1300, 150), Skill(1700, 150)
    upset, expected, tie = (after_race([weak, strong], r) for r in ([1, 2], [2, 1], [1, 1]))
    assert upset[0].mu - weak.mu > weak.mu - expected[0].mu > 0
    assert weak.mu < tie[0].mu < tie[1].mu < strong.mu


def test_thirty_races_settle_ratings_in_nearly_the_order_of_skill():
    season = through_the_queue(seed=0, arrivals_a_minute=60, players=150)
    assert season.recovery(lambda person: person.skill.value) > 0.9
    assert Skill().provisional
    assert sum(person.skill.provisional for person in season.people) < 5


def test_pairing_passes_over_a_neighbour_who_may_not_be_met():
    waiting = [(1500, 0), (1510, 0), (1700, 0), (1520, 0)]
    assert pairs(waiting, lambda a, b: 1 not in (a, b)) == [(0, 3)]
