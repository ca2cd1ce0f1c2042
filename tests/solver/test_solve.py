from games.engine.notation import read_position
from games.solver.solve import solve
from games.solver.verdict import Result
from tests.positions import data


def test_stewart_verdicts_agree_with_a_separate_implementation():
    for line in data("stewart-verdicts"):
        expected = Result.WON if line["winnable"] else Result.LOST
        assert solve(read_position(line["position"])).result is expected
