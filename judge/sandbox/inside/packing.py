"""Moves the zygote's memory onto huge pages, at the same addresses, which makes every fork cheaper.

Fork and exit pay for each mapping and each small page, and a child must fault a file's pages in again. So
each well-used block of address space is replaced, code, data and gaps alike, by an equal copy on one huge
page. A child that writes to it still copies only the small page that it touches.
"""

from __future__ import annotations

import ctypes

from .linux import call, libc, map_memory, memory_kib

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    Mapping = tuple[int, int, int, set[str]]  # its bounds, its resident bytes, and its VmFlags

_TRIES = 3
_BLOCK = 2 << 20
_WELL_USED = 512 << 10
_COST_OF_A_MAPPING = 64 << 10  # to a fork, in resident bytes that cost as much
# Any other flag, such as those of the stack, shared memory and wipe-on-fork, would be lost in a copy.
# What is already packed has the flag of huge pages.
_PLAIN_FLAGS = {"rd", "wr", "ex", "mr", "mw", "me", "ms", "ac", "sd"}
_PROTECTIONS = {"rd": 1, "wr": 2, "ex": 4}
_READ_WRITE = 3
_MADV_HUGEPAGE = 14
_ANONYMOUS_OVER, _ANONYMOUS_IF_FREE = 0x32, 0x100022
_MOVE_TO_FIXED_ADDRESS = 3
_CONTEXT_BYTES, _STACK_OFFSET = 64 << 10, 8 << 10


def pack_memory() -> None:
    """Packs what it can. Without huge pages, or where such a copy is forbidden, nothing changes."""
    if not hasattr(libc, "makecontext"):  # only glibc has it
        return
    for _ in range(_TRIES):  # our own allocations may change a span before its turn comes
        mappings = list(_mappings())
        done = [_replace(start, end, protection, mappings) for start, end, protection in _spans(mappings)]
        if all(done):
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


def _spans(mappings: list[Mapping]) -> list[tuple[int, int, int]]:
    """The bounds and protection of each run of adjoining blocks that is worth packing."""
    weights: dict[int, int] = {}
    flags_in: dict[int, set[str]] = {}
    for low, high, resident, flags in mappings:
        for block in range(low - low % _BLOCK, high, _BLOCK):
            share = resident * (min(high, block + _BLOCK) - max(low, block)) // (high - low)
            weights[block] = weights.get(block, 0) + share + _COST_OF_A_MAPPING
            flags_in.setdefault(block, set()).update(flags)
    heap_end = ctypes.c_size_t.in_dll(libc, "__curbrk").value
    weights.pop(heap_end - heap_end % _BLOCK, None)  # the heap needs the room to grow

    spans: list[tuple[int, int, int]] = []
    for block, weight in weights.items():
        if weight >= _WELL_USED and flags_in[block] <= _PLAIN_FLAGS:
            protection = sum(_PROTECTIONS.get(flag, 0) for flag in flags_in[block])
            start = spans.pop()[0] if spans and spans[-1][1:] == (block, protection) else block
            spans.append((start, block + _BLOCK, protection))
    return spans


def _replace(start: int, end: int, protection: int, mappings: list[Mapping]) -> bool:
    size = end - start
    room = _map_blocks(_BLOCK + size)  # for the chain, and after it the copy
    copy = room + _BLOCK
    try:
        call("mprotect", copy, size, protection)  # fails here, and not in the middle, if the host forbids it
        call("mprotect", copy, size, _READ_WRITE)
        _require_huge_pages(copy, size)
        _fill_gaps(start, end, mappings)
        contexts = _chain(
            room,
            memcpy=(copy, start, size),
            mprotect=(copy, size, protection),
            mremap=(copy, size, size, _MOVE_TO_FIXED_ADDRESS, start),
        )
        call("msync", start, size, 0)  # fails if the allocator has opened a new gap
    except OSError:
        call("munmap", room, _BLOCK + size)
        return False
    libc.swapcontext(*contexts)
    call("munmap", room, _BLOCK)  # and no more: the allocator may already have taken the copy's old place
    return True


def _map_blocks(size: int) -> int:
    """The address of new memory that shares no block with any other mapping."""
    low = map_memory(size + 2 * _BLOCK)
    start = low + _BLOCK - low % _BLOCK
    call("munmap", low, start - low)
    call("munmap", start + size, low + 2 * _BLOCK - start)
    return start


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


def _require_huge_pages(address: int, size: int) -> None:
    call("madvise", address, size, _MADV_HUGEPAGE)
    before_kib = memory_kib("AnonHugePages")
    for block in range(address, address + size, _BLOCK):
        ctypes.memset(block, 0, 1)
    if (memory_kib("AnonHugePages") - before_kib) * 1024 < size:
        raise OSError("a copy on small pages would slow every fork")


def _chain(room: int, **steps: tuple[int, ...]) -> tuple[ctypes.c_long, ctypes.c_long]:
    """The arguments with which `swapcontext` calls these C functions in turn, and then returns.

    No Python runs in between. Any would change the interpreter's memory after it had been copied.
    """
    contexts = [room + number * _CONTEXT_BYTES for number in range(len(steps) + 1)]
    for number, (name, arguments) in enumerate(steps.items()):
        context, following = contexts[number : number + 2]
        call("getcontext", context)
        # After its flags, a `ucontext_t` has the next context, and its stack's address, flags and size.
        stack = context + _STACK_OFFSET, 0, _CONTEXT_BYTES - _STACK_OFFSET
        (ctypes.c_long * 5).from_address(context)[1:] = [following, *stack]
        function, values = getattr(libc, name), map(ctypes.c_long, arguments)
        libc.makecontext(ctypes.c_long(context), function, len(arguments), *values)
    return ctypes.c_long(contexts[-1]), ctypes.c_long(contexts[0])
