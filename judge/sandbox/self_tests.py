"""Which of a host's languages work. Each is tested when first asked about, and again until it passes."""

import threading
import time
from collections.abc import Callable
from contextlib import closing

from judge.sandbox.host import Host
from judge.sandbox.model import SandboxError
from judge.sandbox.runtimes import DEFAULT_LANGUAGE
from judge.sandbox.slot import SHUTTING_DOWN, Slot

RETRY_S = 2  # after a failure, and 20 times as long as that took: its cause may be a full disk


class SelfTests:
    """Any thread may ask. A test has a slot of its own, so it takes nobody's turn and leaves no zygote."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._locks = {language: threading.Lock() for language in host.runtimes}
        # A scheduler does not start unless each of its slots has passed the default language's test.
        self._failures: dict[str, str | None] = {DEFAULT_LANGUAGE: None}
        self._retry_at: dict[str, float] = {}
        self._slots: set[Slot] = set()
        self._closed = threading.Event()

    def failure(self, language: str) -> str | None:
        """Returns why an installed language does not work, or None. It waits for the test."""
        with self._locks[language]:
            began = time.monotonic()
            if self._failures.get(language, "untested") and began >= self._retry_at.get(language, 0):
                self._failures[language] = self._test(language)
                self._retry_at[language] = time.monotonic() + RETRY_S + 20 * (time.monotonic() - began)
            return self._failures[language]

    def passes(self, language: str) -> bool:
        """Whether the language is installed and works. It waits for the test."""
        return language in self._locks and self.failure(language) is None

    def passed(self) -> list[str]:
        """Returns the languages that have passed so far, without waiting."""
        return [language for language in self._locks if self._failures.get(language, "untested") is None]

    def untested(self) -> list[str]:
        return [language for language in self._locks if language not in self._failures]

    def run_in_background(self, after_s: float, on_failure: Callable[[str], object]) -> None:
        """Tests each language after a delay, until all have passed. It passes on each one's first failure."""

        def run_all() -> None:
            self._closed.wait(after_s)
            for language in self._locks:
                if (failure := self.failure(language)) and not self._closed.is_set():
                    on_failure(failure)
            while len(self.passed()) < len(self._locks) and not self._closed.wait(RETRY_S):
                for language in self._locks:
                    self.failure(language)

        threading.Thread(target=run_all, name="self-tests", daemon=True).start()

    def close(self) -> None:
        self._closed.set()
        for slot in self._slots.copy():
            slot.interrupt()
        for lock in self._locks.values():
            with lock:  # its test has ended
                pass

    def _test(self, language: str) -> str | None:
        with closing(Slot(self._host)) as slot:
            self._slots.add(slot)
            try:
                if self._closed.is_set():
                    return SHUTTING_DOWN
                slot.self_test(language)
            except SandboxError as error:
                return str(error)
            finally:
                self._slots.remove(slot)
        return None
