"""Which of a host's languages work. Each is tested once, when it is first asked about."""

import threading
from collections.abc import Callable
from contextlib import closing
from typing import TYPE_CHECKING

from judge.sandbox.model import SandboxError
from judge.sandbox.runtimes import DEFAULT_LANGUAGE

if TYPE_CHECKING:
    from judge.sandbox.host import Host
    from judge.sandbox.slot import Slot


class SelfTests:
    """Any thread may ask. A test has a slot of its own, so it takes nobody's turn and leaves no zygote."""

    def __init__(self, host: "Host") -> None:
        self._host = host
        self._locks = {language: threading.Lock() for language in host.runtimes}
        # A scheduler does not start unless each of its slots has passed the default language's test.
        self._failures: dict[str, str | None] = {DEFAULT_LANGUAGE: None}
        self._slots: set[Slot] = set()
        self._closed = threading.Event()

    def failure(self, language: str) -> str | None:
        """Returns why an installed language does not work, or None. It waits for the test."""
        with self._locks[language]:
            if language not in self._failures:
                self._failures[language] = self._test(language)
            return self._failures[language]

    def passed(self) -> list[str]:
        """Returns the languages that have passed so far, without waiting."""
        return [language for language in self._locks if self._failures.get(language, "untested") is None]

    def untested(self) -> list[str]:
        return [language for language in self._locks if language not in self._failures]

    def run_in_background(self, after_s: float, on_failure: Callable[[str], object]) -> None:
        """Tests each language in turn after a delay, and passes on why any fails."""

        def run_all() -> None:
            self._closed.wait(after_s)
            for language in self._locks:
                if (failure := self.failure(language)) and not self._closed.is_set():
                    on_failure(failure)

        threading.Thread(target=run_all, name="self-tests", daemon=True).start()

    def close(self) -> None:
        self._closed.set()
        for slot in self._slots.copy():
            slot.interrupt()
        for lock in self._locks.values():
            with lock:  # its test has ended
                pass

    def _test(self, language: str) -> str | None:
        from judge.sandbox.slot import Slot  # which imports the host, which imports this

        with closing(Slot(self._host)) as slot:
            self._slots.add(slot)
            try:
                if self._closed.is_set():
                    return "The judge is shutting down."
                slot.self_test(language)
            except (SandboxError, OSError) as error:
                return str(error)
            finally:
                self._slots.remove(slot)
        return None
