import asyncio
from concurrent.futures import ThreadPoolExecutor

from games.live.batches import Batcher


def test_cancelling_one_waiter_leaves_the_others_and_later_ones_their_answers():
    async def ask_thrice():
        doubler = Batcher(lambda numbers: [2 * number for number in numbers], most=10)
        cancelled, kept = doubler.ask(1), doubler.ask(2)
        cancelled.cancel()
        return await kept, await doubler.ask(3)

    with ThreadPoolExecutor() as pool:  # Playwright may have a loop running in this thread.
        assert pool.submit(asyncio.run, asyncio.wait_for(ask_thrice(), 10)).result() == (4, 6)
