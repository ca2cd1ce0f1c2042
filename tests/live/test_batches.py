import asyncio

from games.live.batches import FEWEST_IN_A_CROWD, Batcher
from tests.consumers import run


def test_cancelling_one_waiter_leaves_the_others_and_later_ones_their_answers():
    async def ask_thrice():
        doubler = Batcher(lambda numbers: [2 * number for number in numbers], most=10)
        cancelled, kept = doubler.ask(1), doubler.ask(2)
        cancelled.cancel()
        return await kept, await doubler.ask(3)

    assert run(asyncio.wait_for(ask_thrice(), 10)) == (4, 6)


def test_a_batch_is_left_to_fill_for_a_crowd_and_never_for_one_who_asks_often():
    async def is_open_after(askers):
        batcher = Batcher(lambda questions: questions, most=100, apart=lambda asker: asker)
        *_, last = map(batcher.ask, askers)
        await last
        return batcher.is_open.is_set()

    assert run(is_open_after(["Ann"] * FEWEST_IN_A_CROWD))
    assert not run(is_open_after(range(FEWEST_IN_A_CROWD)))
