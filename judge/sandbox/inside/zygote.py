"""The zygote's life: isolate, warm up, then fork a child for each request and reap it."""

from __future__ import annotations

import ctypes
import gc
import marshal
import os
import sys

from . import child, isolation, linux, packing, program, protocol, recursion, tuning


def main() -> None:
    settings: protocol.Settings = marshal.loads(os.pread(0, 1 << 20, 0))
    renumber(settings["descriptors"])
    isolation.isolate(settings)
    if not settings["huge_pages"]:
        linux.call("prctl", linux.PR_SET_THP_DISABLE, 1, 0, 0, 0)
    if settings["max_int_digits"] and hasattr(sys, "set_int_max_str_digits"):  # from 3.9.14
        sys.set_int_max_str_digits(settings["max_int_digits"])
    recursion.lift_c_limit()
    _forget_how_we_started(settings["import_path"])
    # A bare PyPy is several times the size of CPython, and would take much of a small memory limit.
    bare_kib = 0 if linux.IS_PYPY else linux.memory_kib("Anonymous")
    _preload(settings["preload"])
    preloaded = [name for name in settings["preload"] if name in sys.modules]
    is_rehearsed = tuning.rehearse(preloaded)
    program.hide_our_frames()
    gc.collect()
    if settings["pack"] and is_rehearsed and not linux.IS_PYPY:  # the rehearsal is packing's test
        _pack_and_test(preloaded)
    # A child starts with our anonymous pages, and maps a file's pages only when it touches them.
    preloaded_kib = max(linux.memory_kib("Anonymous") - bare_kib, 0)
    become_child = child.prepare(settings)

    # wait4 writes where children cannot look, so that none learns how the one before it ended.
    record = linux.private_memory(4096)
    ending = (ctypes.c_char * (8 + 5 * ctypes.sizeof(ctypes.c_long))).from_address(record)
    pid_field = memoryview(ending).cast("B").cast("i")
    status_field, usage_field = ctypes.c_void_p(record + 4), ctypes.c_void_p(record + 8)
    # With one thread and no lock held, the interpreter needs none of the repairs that os.fork makes.
    fork, wait4, write, endings = linux.libc.fork, linux.libc.wait4, os.write, protocol.ENDINGS_FD
    poll, request_waiting = linux.libc.poll, ctypes.byref(linux.Poll(protocol.REQUESTS_FD, linux.POLLIN))

    linux.load_filter(settings["zygote_filter"])
    if not linux.IS_PYPY:
        gc.freeze()
    program.make_main(settings["usual_invocation"])
    write(endings, preloaded_kib.to_bytes(protocol.LENGTH_BYTES, "little"))
    while True:
        poll(request_waiting, 1, -1)  # it looks, but leaves the request for the child to read
        pid = fork()
        if not pid:
            become_child()
        if pid < 0:
            raise SystemExit("fork failed")
        pid_field[0] = wait4(pid, status_field, 0, usage_field)
        try:
            write(endings, ending)
        except BrokenPipeError:
            os._exit(0)  # the server has let go of us


def renumber(descriptors: list[int]) -> None:
    """Moves the descriptors to their fixed numbers, whichever they had in the server."""
    numbers = protocol.REQUESTS_FD, protocol.ENDINGS_FD, protocol.RULESET_FD, protocol.REPORT_FD
    spare = max(*descriptors, *numbers) + 1
    for offset, descriptor in enumerate(descriptors):
        os.dup2(descriptor, spare + offset)
        os.close(descriptor)
    for offset, number in enumerate(numbers):
        os.dup2(spare + offset, number)
        os.close(spare + offset)


def _forget_how_we_started(import_path: list[str]) -> None:
    sys.path[:] = ["/nonexistent", *import_path]  # each child puts its own folder first
    sys.path_importer_cache.clear()
    sys.meta_path[:] = [finder for finder in sys.meta_path if isinstance(finder, type)]  # no .pth hooks
    sys.dont_write_bytecode = True
    for name in [name for name in sys.modules if name.partition(".")[0] == __package__]:
        del sys.modules[name]


def _pack_and_test(preloaded: list[str]) -> None:
    """Packs our memory, and has a child run a usual program on it, so that damage is no program's verdict."""
    os.write(2, protocol.PACKING)
    packing.pack_memory()
    if not (pid := linux.call("fork")):
        try:
            os._exit(0 if tuning.rehearse(preloaded) else 1)
        finally:
            os._exit(1)
    if status := os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]):
        raise SystemExit(f"a trial run ended with status {status}")


def _preload(names: list[str]) -> None:
    for name in names:
        try:
            __import__(name)
        except ModuleNotFoundError as error:
            if error.name != name:  # an operator's interpreter need not have numpy
                raise
    # PyTorch would take itself apart at every exit, which costs five cases and shows nothing.
    if "weakref" in sys.modules:
        for finaliser in sys.modules["weakref"].finalize._registry:
            finaliser.atexit = False
    if len(os.listdir("/proc/self/task")) > 1:
        raise SystemExit("a preloaded module started a thread, which a fork would lose")
