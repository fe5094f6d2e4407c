"""Runs Java through JNI, in a JVM that the launcher has loaded.

Where it can, the launcher also starts that JVM and has it rehearse, and each child is a fork of it. Only our
own classes run in the launcher, so it never holds a source or an input. Otherwise each child starts its own.

A command is the JVM's options, a class and its arguments. The class's `run` returns the exit status.
"""

from __future__ import annotations

import _thread
import codecs
import ctypes
import marshal
import os
import signal
import sys
from contextlib import suppress
from ctypes import CFUNCTYPE, POINTER, byref, c_char_p, c_int, c_void_p

from . import child, frozen, linux, protocol

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_JNI_VERSION = 0x000A0000
# Indexes in JNI's two tables of functions.
_FIND_CLASS, _GET_STATIC_METHOD, _CALL_STATIC_INT, _NEW_STRING, _HAS_EXCEPTION = 6, 113, 131, 163, 228
_DESTROY_VM = 3
_TRIAL_S = 30


class _Option(ctypes.Structure):
    _fields_ = (("text", c_char_p), ("extra", c_void_p))


class _Arguments(ctypes.Structure):
    _fields_ = (("version", c_int), ("count", c_int), ("options", POINTER(_Option)), ("lenient", c_int))


class _Machine:
    """A JVM. The thread that makes it is its main thread."""

    def __init__(self, library: ctypes.CDLL, options: list[str]) -> None:
        listed = (_Option * len(options))(*(_Option(os.fsencode(option)) for option in options))
        self._machine, self._env = c_void_p(), c_void_p()
        arguments = _Arguments(_JNI_VERSION, len(options), listed, True)
        if library.JNI_CreateJavaVM(byref(self._machine), byref(self._env), byref(arguments)):
            raise OSError("The JVM could not start.")

    def call(self, class_name: str, *args: str) -> int:
        env = self._env
        owner = c_void_p(_call(env, _FIND_CLASS, c_char_p(class_name.encode())))
        if not owner:
            raise OSError(f"The JVM could not load {class_name}.")
        signature = c_char_p(b"(Ljava/lang/String;)I")
        method = c_void_p(_call(env, _GET_STATIC_METHOD, owner, c_char_p(b"run"), signature))
        argv = "\0".join(args).encode("utf-16")[2:]
        text = c_void_p(_call(env, _NEW_STRING, c_char_p(argv), c_int(len(argv) // 2)))
        status = _call(env, _CALL_STATIC_INT, owner, method, ctypes.pointer(text)) & 0xFF
        return 1 if _call(env, _HAS_EXCEPTION) & 0xFF else status

    def run(self, class_name: str, *args: str) -> int:
        """Calls a class, and then waits for the other threads and shuts down."""
        status = self.call(class_name, *args)
        _call(self._machine, _DESTROY_VM)
        return status


def serve(settings: protocol.Settings, path: str, loop: Callable[[Callable[[], int]], None]) -> None:
    """Calls `loop` with a function that starts a child for the next request."""
    codecs.lookup("utf-16")  # a child cannot read the standard library
    library = ctypes.CDLL(os.path.realpath(path), ctypes.RTLD_GLOBAL)
    folder = settings["usual_invocation"][0]  # this path leads every run to its own

    def parted(command: list[str]) -> tuple[list[str], list[str]]:
        count = next(index for index, word in enumerate(command) if not word.startswith("-"))
        return [word.replace(protocol.LASTING_FOLDER, folder) for word in command[:count]], command[count:]

    def start_anew(code: bytes) -> int:
        options, words = parted(marshal.loads(code)[2][1:])
        return _in_main_thread(options, lambda: _Machine(library, options).run(*words))

    def warm_and_loop() -> int:
        machine = _Machine(library, options)
        if machine.call(*rehearsal):
            raise OSError("its rehearsal failed")
        threads, files = frozen.Threads(), _open_files()

        def resume(words: list[str]) -> int:
            _reopen(files)
            threads.revive()
            return machine.run(*words)

        become_child = child.prepare(settings, lambda code: resume(parted(marshal.loads(code)[2][1:])[1]))
        first, second = (_trial(lambda: resume(rehearsal[:1])) for _ in range(2))
        if first & second:
            raise OSError("its forks draw the same random numbers")
        loop(child.forking("_Fork", become_child))
        return 1

    if settings["preload"] and settings["shortcuts"] and frozen.IS_POSSIBLE:
        os.write(2, protocol.SHORTCUT)
        options, rehearsal = parted(settings["preload"])
        _in_main_thread(options, warm_and_loop)
    loop(child.forking("fork", child.prepare(settings, start_anew)))


def _in_main_thread(options: list[str], function: Callable[[], int]) -> int:
    """Ends the process with the function's status.

    The JVM gets a new thread, as it could not learn the bounds of the first one's stack without /proc.
    """

    def run_and_exit() -> None:
        status = 1
        try:
            status = function()
        except BaseException as error:
            print(error, file=sys.stderr, flush=True)
        finally:
            os._exit(status)

    _thread.stack_size(next(int(word[4:-1]) << 10 for word in options if word.startswith("-Xss")))
    _thread.start_new_thread(run_and_exit, ())
    forever = _thread.allocate_lock()
    while True:
        forever.acquire()


def _open_files() -> dict[int, str]:
    """Returns the paths of what the JVM holds open. It keeps a socket too, but only for closing others."""
    files = {}
    for number in range(protocol.RULESET_FD + 1, protocol.REPORT_FD):
        with suppress(FileNotFoundError):
            path = os.readlink(f"/proc/self/fd/{number}")
            files[number] = path if path.startswith("/") else os.devnull
    return files


def _reopen(files: dict[int, str]) -> None:
    """Gives a child the JVM's files anew, since inherited ones would share their offsets with other runs."""
    for number, path in files.items():
        if (opened := os.open(path, os.O_RDONLY)) != number:
            os.dup2(opened, number)
            os.close(opened)


def _trial(function: Callable[[], int]) -> set[bytes]:
    """Returns the words that a child prints. A JVM that does not survive a fork must be no verdict."""
    reader, writer = os.pipe()
    if not (pid := linux.call("_Fork")):
        try:
            signal.alarm(_TRIAL_S)
            os.dup2(writer, 1)
            os._exit(function())
        finally:
            os._exit(1)
    os.close(writer)
    with open(reader, "rb") as pipe:
        words = set(pipe.read().split())
    if status := os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]):
        raise OSError(f"a trial run ended with status {status}")
    return words


def _call(interface: c_void_p, index: int, *args: object) -> int:
    address = ctypes.cast(interface, POINTER(POINTER(c_void_p)))[0][index]
    result: int = CFUNCTYPE(ctypes.c_size_t)(address)(interface, *args)
    return result
