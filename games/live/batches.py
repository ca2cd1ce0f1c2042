"""Many sockets' database work, done in one go."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from contextvars import Context
from typing import Generic, TypeVar

from games.live.threads import in_thread, own_thread

Question = TypeVar("Question")
Answer = TypeVar("Answer")

# A batch costs as much as several moves, so a crowd's next one is left to fill. From the start
# of one to the next is this long for each of those who have asked lately, up to the longest.
GATHER_SECONDS_EACH, MOST_GATHER_SECONDS = 0.00025, 0.05
LATELY_SECONDS = 2
FEWEST_IN_A_CROWD = 30


class Batcher(Generic[Question, Answer]):
    """Gathers the questions that are asked while one batch runs, and runs them as the next.

    So a lone question waits for nothing, and the busier the server, the less each one costs.
    `work` runs on a thread of its own, and gives an answer or an error for each question.
    A batch has at `most` so many questions, and no two with the same `apart`.
    """

    def __init__(
        self,
        work: Callable[[Sequence[Question]], Sequence[Answer | Exception]],
        most: int,
        apart: Callable[[Question], Hashable] = lambda _: object(),
        urgent: bool = False,
    ) -> None:
        self._work, self._most, self._apart = work, most, apart
        self._thread = own_thread(work.__name__, urgent)
        self._waiting: list[tuple[Question, asyncio.Future[Answer]]] = []
        self._asked_at: OrderedDict[Hashable, float] = OrderedDict()  # The earliest first.
        # Set but while a batch is left to fill. Work done after waiting for it is done back to
        # back, which costs less than waking for each piece.
        self.is_open = asyncio.Event()
        self.is_open.set()
        self._runner: asyncio.Task[None] | None = None

    def ask(self, question: Question) -> asyncio.Future[Answer]:
        answer = asyncio.get_running_loop().create_future()
        self._waiting.append((question, answer))
        if self._runner is None or self._runner.done():
            self._runner = asyncio.create_task(self._run_all(), context=Context())
        return answer

    async def _run_all(self) -> None:
        while self._waiting:
            began = time.monotonic()
            questions, futures = zip(*self._next_batch(), strict=True)
            try:
                answers = await in_thread(self._work, questions, on=self._thread)
            except Exception as error:
                answers = [error] * len(questions)
            for future, answer in zip(futures, answers, strict=True):
                if future.cancelled():
                    continue
                if isinstance(answer, Exception):
                    future.set_exception(answer)
                else:
                    future.set_result(answer)
            if (crowd := self._count_askers(questions)) >= FEWEST_IN_A_CROWD:
                due = began + min(crowd * GATHER_SECONDS_EACH, MOST_GATHER_SECONDS)
                self.is_open.clear()
                try:
                    await asyncio.sleep(due - time.monotonic())
                finally:
                    self.is_open.set()
                await asyncio.sleep(0)

    def _count_askers(self, latest: Sequence[Question]) -> int:
        now = time.monotonic()
        for asker in map(self._apart, latest):
            self._asked_at[asker] = now
            self._asked_at.move_to_end(asker)
        while next(iter(self._asked_at.values())) < now - LATELY_SECONDS:
            self._asked_at.popitem(last=False)
        return len(self._asked_at)

    def _next_batch(self) -> list[tuple[Question, asyncio.Future[Answer]]]:
        batch: dict[Hashable, tuple[Question, asyncio.Future[Answer]]] = {}
        waiting, self._waiting = self._waiting, []
        for item in waiting:
            if len(batch) >= self._most or batch.setdefault(self._apart(item[0]), item) is not item:
                self._waiting.append(item)
        return list(batch.values())
