"""How long to wait before trying again."""

import asyncio
import random


class Backoff:
    """Doubles up to a cap, with jitter so that those who failed together do not return together."""

    def __init__(self, first: float = 0.1, cap: float = 3.0) -> None:
        self._first = first
        self._cap = cap
        self._next = first

    async def wait(self) -> None:
        delay, self._next = self._next, min(self._next * 2, self._cap)
        await asyncio.sleep(random.uniform(delay / 2, delay))

    def reset(self) -> None:
        self._next = self._first
