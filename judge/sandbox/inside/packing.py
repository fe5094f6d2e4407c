"""Moves the zygote's memory onto huge pages, at the same addresses, which makes every fork cheaper.

Fork and exit pay for each mapping and each small page, and a child must fault a file's pages in again. So
each well-used *span* of address space is replaced, code, data and gaps alike, by an equal copy on huge
pages. A child that writes to it still copies only the small page that it touches.
"""

from __future__ import annotations

import ctypes
import os

from .linux import call, libc, make_context, map_memory, memory_kib

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    Mapping = tuple[int, int, int, set[str]]  # its bounds, its resident bytes, and its VmFlags
    Span = tuple[int, int, int]  # its bounds and its protection

_TRIES = 3
_BLOCK = 2 << 20  # a huge page
_WELL_USED = 1 / 4
_COST_OF_A_MAPPING = 64 << 10  # to a fork, in resident bytes that cost as much
# Any other flag, such as those of the stack, shared memory and wipe-on-fork, would be lost in a copy.
# What is already packed has the flag of huge pages.
_PLAIN_FLAGS = {"rd", "wr", "ex", "mr", "mw", "me", "ms", "ac", "sd"}
_PROTECTIONS = {"rd": 1, "wr": 2, "ex": 4}
_READ_WRITE, _READ_WRITE_EXECUTE = 3, 7
_MADV_HUGEPAGE = 14
_ANONYMOUS_OVER, _ANONYMOUS_IF_FREE = 0x32, 0x100022
_MOVE_TO_FIXED_ADDRESS = 3
_CONTEXT_BYTES, _STACK_OFFSET = 64 << 10, 8 << 10


def pack_memory() -> None:
    """Packs what it can. Without huge pages, or where such a copy is forbidden, nothing changes.

    After an OSError the process's memory is in an unknown state, and it must run no program.
    """
    if not hasattr(libc, "makecontext"):  # only glibc has it
        return
    for _ in range(_TRIES):  # our own allocations may change a span before its turn comes
        mappings = list(_mappings())
        # Whole blocks go first, so that their copies are aligned. The rest share huge pages.
        spans = sorted(_spans(mappings), key=lambda span: span[1] - span[0] < _BLOCK)
        size = sum(end - start for start, end, _ in spans)
        if not (room := size and _huge_memory(size)):
            return
        copy, is_done = room + _BLOCK, True
        for span in spans:
            is_done &= _replace(span, copy, room, mappings)
            copy += span[1] - span[0]
        call("munmap", room, _BLOCK)  # and no more: the allocator may have taken a copy's old place
        if is_done:
            return


def _mappings() -> Iterator[Mapping]:
    with open("/proc/self/smaps", encoding="utf-8", errors="replace") as lines:
        for line in lines:
            if line[0] in "0123456789abcdef":
                low, high = (int(bound, 16) for bound in line.split()[0].split("-"))
            elif line.startswith("Rss:"):
                resident = int(line.split()[1]) * 1024
            elif line.startswith("VmFlags:"):
                yield low, high, resident, set(line.split()[1:])


def _stretches(mappings: list[Mapping]) -> list[list[Mapping]]:
    """The runs of plain mappings that lie close together."""
    stretches: list[list[Mapping]] = []
    end = 0
    for mapping in mappings:
        low, high, _, flags = mapping
        if is_plain := flags <= _PLAIN_FLAGS:
            if low - end >= _BLOCK or not end:
                stretches.append([])
            stretches[-1].append(mapping)
        end = high if is_plain else 0
    return stretches


def _spans(mappings: list[Mapping]) -> list[Span]:
    """The parts of those runs that are worth packing: some whole blocks, or a part of one."""
    spans: list[Span] = []
    for stretch in _stretches(mappings):
        weights: dict[int, int] = {}
        protections: dict[int, int] = {}
        for low, high, resident, flags in stretch:
            for block in range(low - low % _BLOCK, high, _BLOCK):
                share = resident * (min(high, block + _BLOCK) - max(low, block)) // (high - low)
                weights[block] = weights.get(block, 0) + share + _COST_OF_A_MAPPING
                protections[block] = protections.get(block, 0) | sum(_PROTECTIONS.get(f, 0) for f in flags)
        for block, protection in protections.items():
            start, end = max(block, stretch[0][0]), min(block + _BLOCK, stretch[-1][1])
            if weights[block] >= (end - start) * _WELL_USED:
                goes_on = spans and spans[-1][1:] == (start, protection)
                if goes_on and spans[-1][0] % _BLOCK == end % _BLOCK == 0:
                    start = spans.pop()[0]
                spans.append((start, end, protection))
    return spans


def _huge_memory(size: int) -> int | None:
    """The address of a block of room, followed by that much memory on huge pages. None if we get none."""
    whole = size + -size % _BLOCK
    low = map_memory(whole + 3 * _BLOCK)
    room = low + _BLOCK - low % _BLOCK
    start, before_kib = room + _BLOCK, memory_kib("AnonHugePages")
    try:
        for protection in (_READ_WRITE_EXECUTE, _READ_WRITE):  # a host may forbid code in such memory
            call("mprotect", start, whole, protection)
        call("madvise", start, whole, _MADV_HUGEPAGE)
        for block in range(start, start + whole, _BLOCK):
            ctypes.memset(block, 0, 1)
        if (memory_kib("AnonHugePages") - before_kib) * 1024 < whole * 3 // 4:
            raise OSError("a copy on small pages would slow every fork")
    except OSError:
        call("munmap", low, whole + 3 * _BLOCK)
        return None
    call("munmap", low, room - low)
    call("munmap", start + size, low + whole + 3 * _BLOCK - (start + size))
    return room


def _replace(span: Span, copy: int, room: int, mappings: list[Mapping]) -> bool:
    """Puts the memory at `copy` in the span's place, or else frees it and returns False."""
    start, end, protection = span
    size = end - start
    call("mprotect", copy, size, protection | _READ_WRITE)
    contexts = _chain(
        room, memcpy=(copy, start, size), mremap=(copy, size, size, _MOVE_TO_FIXED_ADDRESS, start)
    )
    try:
        _fill_gaps(start, end, mappings)
        call("msync", start, size, 0)  # fails if the allocator has opened a new gap
    except OSError:
        call("munmap", copy, size)
        return False
    # The chain drops its results, but only `mremap` can fail, and it comes last, so its errno stays.
    ctypes.set_errno(0)
    call("swapcontext", *contexts)
    if code := ctypes.get_errno():
        raise OSError(code, f"mremap: {os.strerror(code)}")
    if protection & _READ_WRITE != _READ_WRITE:
        call("mprotect", start, size, protection)
    return True


def _fill_gaps(start: int, end: int, mappings: list[Mapping]) -> None:
    """Makes a span readable throughout, so that nothing new is placed in it and one call can copy it."""
    for low, high, _, flags in mappings:
        if low < end and high > start:
            if start < low:
                call("mmap", start, low - start, _READ_WRITE, _ANONYMOUS_IF_FREE, -1, 0)
            low, start = max(low, start), min(high, end)
            if "rd" not in flags:  # the padding between a library's segments
                call("mmap", low, start - low, _READ_WRITE, _ANONYMOUS_OVER, -1, 0)
    if start < end:
        call("mmap", start, end - start, _READ_WRITE, _ANONYMOUS_IF_FREE, -1, 0)


def _chain(room: int, **steps: tuple[int, ...]) -> tuple[int, int]:
    """The arguments with which `swapcontext` calls these C functions in turn, and then returns.

    No Python runs in between. Any would change the interpreter's memory after it had been copied.
    """
    contexts = [room + number * _CONTEXT_BYTES for number in range(len(steps) + 1)]
    for number, (name, arguments) in enumerate(steps.items()):
        context, following = contexts[number : number + 2]
        call("getcontext", context)
        stack = context + _STACK_OFFSET, _CONTEXT_BYTES - _STACK_OFFSET
        make_context(context, following, *stack, getattr(libc, name), *arguments)
    return contexts[-1], contexts[0]
