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
    if has_branches := settings["has_branches"]:
        from . import branch, own_files  # which would make other zygotes bigger
    isolation.isolate(settings)
    confine = own_files.confine_zygote(settings) if has_branches else None
    if not settings["huge_pages"]:
        linux.call("prctl", linux.PR_SET_THP_DISABLE, 1, 0, 0, 0)
    if settings["max_int_digits"] and hasattr(sys, "set_int_max_str_digits"):  # from 3.9.14
        sys.set_int_max_str_digits(settings["max_int_digits"])
    recursion.lift_c_limit()
    program.require_paths_to_exist()
    _forget_how_we_started(settings["import_path"])
    # A bare PyPy is several times the size of CPython, and would take much of a small memory limit.
    bare_kib = 0 if linux.IS_PYPY else linux.memory_kib("Anonymous")
    _preload(settings["preload"])
    preloaded = [name for name in settings["preload"] if name in sys.modules]
    is_rehearsed = tuning.rehearse(preloaded)
    program.hide_our_frames()
    gc.collect()
    if settings["shortcuts"] and is_rehearsed and not linux.IS_PYPY:  # the rehearsal is packing's test
        _pack_and_test(preloaded)
    # A child starts with our anonymous pages, and maps a file's pages only when it touches them.
    preloaded_kib = max(linux.memory_kib("Anonymous") - bare_kib, 0)
    if has_branches:
        branch.list_modules()
    become_child = child.prepare(settings, confine=confine)
    replaced = []  # freeing one would close the socket that has taken its own one's number

    # wait4 writes where children cannot look, so that none learns how the one before it ended.
    record = linux.private_memory(4096)
    ending = (ctypes.c_char * (8 + 5 * ctypes.sizeof(ctypes.c_long))).from_address(record)
    pid_field = memoryview(ending).cast("B").cast("i")
    status_field, usage_field = ctypes.c_void_p(record + 4), ctypes.c_void_p(record + 8)
    # With one thread and no lock held, the interpreter needs none of the repairs that os.fork makes.
    fork, wait4, write, endings = linux.libc.fork, linux.libc.wait4, os.write, protocol.ENDINGS_FD
    poll, request_waiting = linux.libc.poll, ctypes.byref(linux.Poll(protocol.REQUESTS_FD, linux.POLLIN))

    linux.load_filter(settings["zygote_filter"])
    _settle(settings["usual_invocation"])
    write(endings, preloaded_kib.to_bytes(protocol.LENGTH_BYTES, "little"))
    while True:
        poll(request_waiting, 1, -1)  # it looks, but leaves the request for the child to read
        if has_branches and branch.is_asked_for():
            if branch.fork():
                _forget_finalisers()
                replaced.append(become_child)
                become_child = child.prepare(settings, confine=confine)
                _settle(settings["usual_invocation"])
                branch.report(0)
            continue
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


def _settle(invocation: protocol.Invocation) -> None:
    if not linux.IS_PYPY:
        gc.freeze()
    program.make_main(invocation)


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
    sys.meta_path[:] = [finder for finder in sys.meta_path if _comes_from(import_path, finder)]
    sys.dont_write_bytecode = True
    for name in [name for name in sys.modules if name.partition(".")[0] == __package__]:
        del sys.modules[name]


def _comes_from(import_path: list[str], finder: object) -> bool:
    """A `.pth` file's hook stays only where programs may import its whole folder of packages."""
    file = getattr(sys.modules.get(finder.__module__), "__file__", None)
    return not file or any(file.startswith(f"{folder}/") for folder in import_path)


def _pack_and_test(preloaded: list[str]) -> None:
    """Packs our memory, and has a child run a usual program on it, so that damage is no program's verdict."""
    os.write(2, protocol.SHORTCUT)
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
    _forget_finalisers()
    if linux.thread_count() > 1:
        raise SystemExit("a preloaded module started a thread, which a fork would lose")


def _forget_finalisers() -> None:
    """PyTorch would take itself apart at every exit, which costs five cases and shows nothing."""
    if "weakref" in sys.modules:
        for finaliser in sys.modules["weakref"].finalize._registry:
            finaliser.atexit = False
