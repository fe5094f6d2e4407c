"""A semaphore that counts bytes."""

import asyncio


class ByteSemaphore:
    """Lends bytes in order of arrival. For the event loop only."""

    def __init__(self, total: int) -> None:
        self.free = total
        self._line = asyncio.Lock()
        self._released = asyncio.Event()

    @property
    def has_waiters(self) -> bool:
        return self._line.locked()

    async def acquire(self, size: int, overdraft: int = 0) -> None:
        """Goes past the line if `overdraft` more bytes would be enough now. `size` must fit in the total."""
        if overdraft and size <= self.free + overdraft:
            self.free -= size
            return
        async with self._line:
            while size > self.free + overdraft:
                self._released.clear()
                await self._released.wait()
            self.free -= size

    def release(self, size: int) -> None:
        self.free += size
        self._released.set()
