"""Precompiles a language's big header in the background, and keeps it for later servers.

Builds can only read it. It is made outside the sandbox, since nothing of a user's goes into it.
"""

import hashlib
import logging
import os
import re
import shutil
import signal
import subprocess
import tempfile
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from judge.languages import common_header
from judge.languages.probing import ask
from judge.sandbox.toolchain import Command

KEPT_HEADERS = 10  # of 90 to 120 MB each
UNFINISHED = "unfinished-"  # begins the name of the folder in which one is being made

_RARE_NAMES = "rare-names"  # the file that lists them, beside a header's common part
_NEEDED_BYTES = 200 << 20  # with less room, making one would fill the disk under builds
_RETRY_S = 5  # after a failure, and 20 times as long as that took
_SEARCH_S = 1  # the first build waits this long to learn whether an earlier server left the header
# Other options change what the header means. A client can choose many, and only these few get a copy.
_HARMLESS = ("-fsanitize", "-fno-isolate", "-l", "-static")
_USUAL = re.compile(r"(-std=(gnu\+\+1[47]|c\+\+17))?( -O0 -UONLINE_JUDGE)?")
# Space and comments, but for those that a backslash or a trigraph could make longer than they look.
# The groups are atomic, since before Python 3.11.5 a possessive one keeps what its failed last round took.
_LINE_COMMENT = rb"//(?>(?:[^\\?\r\n]+|\?(?!\?))*)[\r\n]"
_BLOCK_COMMENT = rb"/\*(?>(?:[^\\?*]+|\?(?!\?)|\*(?!/))*)\*/"
_NOTHING = rb"(?>(?:[ \t\r\n]+|%b|%b)*)" % (_LINE_COMMENT, _BLOCK_COMMENT)

log = logging.getLogger(__name__)


class PrecompiledHeader:
    def __init__(
        self, name: str, command: Command, programs: Sequence[str], cache: Path, is_part: bool = False
    ) -> None:
        """`command` compiles a header, and starts `programs`. With `is_part`, it is only the common part."""
        self._name, self._command, self._programs, self._is_part = name, command, programs, is_part
        self._variants: dict[Command, PrecompiledHeader] = {(): self}
        self._rare: frozenset[bytes] = frozenset()
        self.cache = cache
        self._opening = re.compile(_NOTHING + rb"#[ \t]*include[ \t]*<%b>" % re.escape(self._name.encode()))
        self._folder: Path | None = None
        self._lock = threading.Lock()
        self._is_closed = False
        self._process: subprocess.Popen[bytes] | None = None
        self._thread: threading.Thread | None = None
        self._searched = threading.Event()
        self._retry_at = 0.0
        self._failure = ""

    def folder_for(self, sources: Sequence[bytes], options: Command = ()) -> Path | None:
        """Returns the folder to search first, if the header is ready and is the very start of each source.

        After a macro or a pragma, the header could mean something other than what was precompiled.
        """
        including = [source for source in sources if self._name.encode() in source]
        defining = tuple(option for option in options if not option.startswith(_HARMLESS))
        if not (
            including and all(map(self._opening.match, including)) and _USUAL.fullmatch(" ".join(defining))
        ):
            return None
        with self._lock:
            if defining not in self._variants:
                command = self._command + defining
                self._variants[defining] = PrecompiledHeader(
                    self._name, command, self._programs, self.cache, self._is_part
                )
        variant = self._variants[defining]
        if variant._start():
            variant._searched.wait(_SEARCH_S)
        folder = variant._folder  # the names are set before it
        if self._is_part and not all(common_header.suffices_for(each, variant._rare) for each in sources):
            return None
        return folder

    def wait(self) -> bool:
        """Has the header made, and returns whether that worked."""
        self._start()
        if self._thread:
            self._thread.join()
        return self._folder is not None

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            if self._process and self._process.returncode is None:
                with suppress(ProcessLookupError):
                    os.killpg(self._process.pid, signal.SIGKILL)
            for variant in list(self._variants.values())[1:]:
                variant.close()

    def _start(self) -> bool:
        """Starts to provide the header if this is its first use, if it was removed, or after a failure."""
        with self._lock:
            if self._folder and self._file_in(self._folder).exists():
                return False
            self._folder = None
            if (self._thread and self._thread.is_alive()) or time.monotonic() < self._retry_at:
                return False
            self._thread = threading.Thread(target=self._provide, name="precompiler", daemon=True)
            self._thread.start()
            return True

    def _file_in(self, folder: Path) -> Path:
        return folder / f"{self._name}.gch"

    def _is_in(self, folder: Path) -> bool:
        return self._file_in(folder).exists() and (not self._is_part or (folder / _RARE_NAMES).exists())

    def _provide(self) -> None:
        import fcntl  # which Windows lacks, where the table of languages is read too

        began = time.monotonic()
        try:
            cache = os.open(self.cache, os.O_RDONLY)
            try:
                fcntl.flock(cache, fcntl.LOCK_EX)  # so that servers that start together make it once
                folder = self._find_or_make()
                if self._is_part:
                    self._rare = frozenset((folder / _RARE_NAMES).read_bytes().split())
                self._folder = folder
            finally:
                os.close(cache)
        except (OSError, subprocess.SubprocessError) as error:
            self._retry_at = time.monotonic() + _RETRY_S + 20 * (time.monotonic() - began)
            failure = re.sub(rf"{UNFINISHED}\w+", "…", str(error))
            if not self._is_closed and failure != self._failure:
                log.warning("Builds are slow until <%s> can be precompiled: %s", self._name, failure)
            self._failure = failure
        finally:
            self._searched.set()

    def _find_or_make(self) -> Path:
        for abandoned in self.cache.glob(f"{UNFINISHED}*"):
            shutil.rmtree(abandoned, ignore_errors=True)
        work = Path(tempfile.mkdtemp(prefix=UNFINISHED, dir=self.cache))
        try:
            self._file_in(work).parent.mkdir(parents=True, exist_ok=True)
            source = work / "all.h"
            source.write_text(f"#include <{self._name}>\n")
            folder = self.cache / self._fingerprint(source)
            if not self._is_in(folder):
                self._searched.set()
                if shutil.disk_usage(self.cache).free < _NEEDED_BYTES:
                    raise OSError(f"{self.cache} has less than {_NEEDED_BYTES >> 20} MB free")
                if self._is_part:
                    self._cut_down(source)
                self._compile(source, self._file_in(work))
                source.unlink()  # or a build could include it
                for path in (work, *work.rglob("*")):
                    path.chmod(0o755 if path.is_dir() else 0o644)
                shutil.rmtree(folder, ignore_errors=True)
                work.rename(folder)
        finally:
            shutil.rmtree(work, ignore_errors=True)
        os.utime(folder)
        for old in sorted(self.cache.iterdir(), key=os.path.getmtime)[:-KEPT_HEADERS]:
            shutil.rmtree(old)
        return folder

    def _cut_down(self, source: Path) -> None:
        """Leaves the common part in the source, and lists beside it the names that this lacks."""
        listing = [*self._command, "-E", "-P", "-dD", str(source)]
        whole = ask(listing)
        source.write_text(common_header.TEXT)
        with source.with_name(_RARE_NAMES).open("w") as file:
            print(*common_header.rare_names(whole, ask(listing)), file=file, flush=True)
            os.fsync(file.fileno())

    def _fingerprint(self, source: Path) -> str:
        """Returns a name that changes with the compiler, its options, and each header that is included."""
        included = [word for word in ask([*self._command, "-M", str(source)]).split() if os.path.isfile(word)]
        files = [path for path in (*self._programs, *included) if path != str(source)]
        versions = [(path, os.path.getsize(path), os.path.getmtime(path)) for path in files]
        part = [common_header.TEXT] * self._is_part
        return hashlib.sha256(repr((self._command, versions, *part)).encode()).hexdigest()[:16]

    def _compile(self, source: Path, product: Path) -> None:
        with self._lock:
            if self._is_closed:
                raise subprocess.SubprocessError("the judge is shutting down")
            process = self._process = subprocess.Popen(
                ["nice", *self._command, source, "-o", product],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                env={"PATH": os.environ.get("PATH", os.defpath), "TMPDIR": str(source.parent)},
                start_new_session=True,
            )
        messages = process.communicate()[1]
        if process.returncode:
            raise subprocess.SubprocessError(messages.decode(errors="replace"))
        with product.open("rb") as file:
            os.fsync(file.fileno())  # a header torn by a power cut would fail right programs
