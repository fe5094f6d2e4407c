"""Carries requests and their replies between sealed tests and their source, which take turns on one socket.

Nothing that arrives is trusted, or unpickled: it is marshalled plain data, from which only the types of
`kinds` are built. A value is written as

    an atom            itself
    a tuple            a tuple of values
    other fixed data   [its type's name, its parts]
    anything else      [its number], or [its type's name] for a trusted class

Both sides keep a table of the numbered objects, so identity and cycles survive. A message describes those
that are new, gives the contents of the mutable ones that have changed, and names those that the sender has
let go. An object that is not data gets a handle on the other side.
"""

from __future__ import annotations

import sys
from _thread import RLock, allocate_lock
from gc import get_referents
from marshal import dumps, loads
from os import O_RDONLY, close, dup2, read, write
from os import open as open_descriptor

from ..linux import IS_PYPY
from ..protocol import LENGTH_BYTES, MARSHAL_VERSION
from . import handles
from .kinds import ATOMS, EXCEPTION, MEMBER, RECORD, SET, attributes_of, kind_of, name_of, set_attributes
from .kinds import trusted_class as _trusted_class

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any, NoReturn

    from .kinds import Kind

ASK, RETURNED, GIVEN, RAISED, PRINTED = range(5)  # what is given is plain data that nothing else holds

_SOCKET = 3
_are_atoms = ATOMS.issuperset
_count_references = getattr(sys, "getrefcount", lambda _: 0)  # PyPy has none, and keeps everything
_ONLY_IN_THE_TABLE, _ONLY_IN_ITS_PARENT = 2, 4  # as the counting functions see it
_are_plain = (ATOMS | {tuple, list, dict}).issuperset
_DEEPEST, _AT_ONCE = 100, 4096
_SHARING_VERSION = 4  # of marshal, which writes a string once however often it occurs
_LARGE_BYTES = 1 << 16
# Either side may change what it was given in an earlier call, so each message looks through the whole table.
# Where that would take most of the time, only some do, and the others look at what their call is about.
_FIRST_CREDIT, _CREDIT_PER_MESSAGE, _BYTES_PER_CREDIT = 50_000, 4, 256


class Form:
    """How the instances of one class cross."""

    def __init__(self, cls: type, is_shared: bool) -> None:
        self.base, self.kind = kind_of(cls)
        if is_shared and hasattr(cls, "_member_map_"):
            self.kind = MEMBER
        elif is_shared and not self.kind:
            self.kind = RECORD
        kind = self.kind
        self.cls = self.base if kind and kind.is_final else cls
        self.has_attributes = kind is RECORD or (is_shared and kind not in (MEMBER, EXCEPTION))
        self.is_mutable = self.has_attributes or bool(kind and kind.contents)
        self.is_data = bool(kind) and kind is not EXCEPTION and (is_shared or self.cls is self.base)
        self.is_inline = self.is_data and not self.is_mutable


class Entry:
    __slots__ = ("digest", "form", "is_built", "is_ours", "number", "size", "value")

    def __init__(self, value: Any, number: int, form: Form | None, is_ours: bool) -> None:
        self.value, self.number, self.is_ours = value, number, is_ours
        self.form = form  # None for a class
        self.digest: int | None = None  # of the contents that the other side has
        self.size = 0
        self.is_built = False  # see `handles`


class Link:
    """One side's end. A subclass says what it does when asked, and when the other side prints or breaks."""

    is_tests: bool

    def __init__(self) -> None:
        self.names: dict[str, Any] = {}
        self.shared: Iterable[str] = ()  # the prompt's classes, which both sides have in `names`
        self._turn, self._writing = RLock(), allocate_lock()
        self._entries: dict[int, Entry] = {}  # by number
        self._by_id: dict[int, Entry] = {}
        self._last_number = int(self.is_tests)  # the two sides count by twos
        self._forms = {cls: Form(cls, False) for cls in (*_CODES, handles.FUNCTION)}
        self._credit = _FIRST_CREDIT
        self._new: dict[int, Any] = {}  # of the message that is being written
        self._visited: dict[int, Entry] = {}
        self._queue: list[Entry] = []
        self._described: dict[int, Any] = {}  # of the message that is being read
        self._met: list[Entry] = []
        self._is_reading = False

    def connect(self) -> None:
        """Moves the socket away from standard input. Call this in the child; the rest is ready before."""
        dup2(0, _SOCKET)
        close(0)
        open_descriptor("/dev/null", O_RDONLY)  # which gets the lowest free number
        self.names = sys.modules["__main__"].__dict__
        handles.connect(self)

    def perform(self, operation: str, *arguments: Any) -> Any:
        raise NotImplementedError

    def explain(self, error: BaseException) -> tuple[Any, ...]:
        """What goes with an exception that `perform` raised."""
        return ()

    def raised(self, request: tuple[Any, ...], error: BaseException, *explanation: Any) -> NoReturn:
        raise error

    def printed(self, stream: int, text: str) -> None:
        raise ValueError("only the source prints")

    def broken(self, error: BaseException | None) -> NoReturn:
        """Ends the process, as the other has gone or makes no sense. Nobody may catch that."""
        raise NotImplementedError

    def entry_of(self, value: object) -> Entry | None:
        return self._by_id.get(id(value))

    def ask(self, *request: Any) -> Any:
        """Has the other side perform something, and serves its requests until it has."""
        with self._turn:
            self._send(ASK, [request], (), self._is_reading)
            while True:
                verb, box, met, is_aside = self._receive()
                if verb in (RETURNED, GIVEN):
                    return box[0]
                if verb == RAISED:
                    self.raised(request, *box[0])
                self._send(*self._reply_to(box), met, is_aside)

    def serve(self) -> NoReturn:
        """Serves requests for good. Other threads may ask for something while one is being performed."""
        self._turn.acquire()
        while True:
            _, box, met, is_aside = self._receive()
            self._turn.release()
            verb, box = self._reply_to(box)
            self._turn.acquire()
            self._send(verb, box, met, is_aside)

    def print(self, stream: int, text: str) -> None:
        self._write((PRINTED, stream, text))

    def before_sending(self) -> None:
        pass

    def _reply_to(self, box: list[Any]) -> tuple[int, list[Any]]:
        """Values travel in a box, so that no variable keeps alive what their owner has let go."""
        try:
            return RETURNED, [self.perform(*box.pop())]
        except BaseException as error:
            return RAISED, [(error, *self.explain(error))]

    def _send(self, verb: int, box: list[Any], met: Iterable[Entry], is_aside: bool) -> None:
        """An aside, as for a key's hash, is sent while objects are half filled, and leaves them alone."""
        self.before_sending()
        try:
            self._new, self._visited, self._queue = {}, {}, []
            if verb == RETURNED and type(box[0]) not in ATOMS and _is_plain_tree(box[:]):
                verb = GIVEN
            value = box.pop() if verb == GIVEN else self._encode(box.pop())
            changed = self._changes(met, is_aside)
            released = () if is_aside else self._release()
            self._write((verb, value, self._new, changed, released, is_aside))
        except Exception as error:
            self.broken(error)

    def _changes(self, met: Iterable[Entry], is_aside: bool) -> list[tuple[int, bytes]]:
        changed: list[tuple[int, bytes]] = []
        queue, visited = self._queue, self._visited
        if not is_aside:
            self._credit += _CREDIT_PER_MESSAGE
            sweeps = self._credit > 0
            for entry in met:
                if entry.number not in visited and entry.number in self._entries:
                    visited[entry.number] = entry
                    queue.append(entry)
            if sweeps and len(visited) < len(self._entries):
                for entry in self._entries.values():
                    if entry.form and entry.number not in visited:
                        self._credit -= 1 + entry.size // _BYTES_PER_CREDIT
                        visited[entry.number] = entry
                        queue.append(entry)
        for entry in queue:  # which grows as contents are written
            if entry.form and entry.form.is_mutable and (not is_aside or entry.number in self._new):
                data = self._contents(entry)
                if (digest := hash(data)) != entry.digest:
                    entry.digest, entry.size = digest, len(data)
                    changed.append((entry.number, data))
        return changed

    def _contents(self, entry: Entry) -> bytes:
        form: Any = entry.form
        contents = form.kind.contents(form.base, entry.value) if form.kind.contents else []
        if form.has_attributes:
            contents.append(attributes_of(entry.value))
        if not _are_fixed(contents):
            contents = list(map(self._encode, contents))
        return dumps(contents, MARSHAL_VERSION)

    def _release(self) -> list[int]:
        """Forgets what only the table holds, unless the other side has a handle on it."""
        released = []
        for entry in self._queue:
            if (
                entry.form
                and (entry.form.is_data or not entry.is_ours)
                and _count_references(entry.value) == _ONLY_IN_THE_TABLE
            ):
                released.append(entry.number)
                self._forget(entry)
        return released

    def _forget(self, entry: Entry) -> None:
        del self._entries[entry.number], self._by_id[id(entry.value)]
        entry.value = None

    def _encode(self, value: Any) -> Any:
        cls = type(value)
        if cls in ATOMS:
            return value
        if cls is tuple:
            return value if _are_atoms(map(type, value)) else tuple(map(self._encode, value))
        if not (entry := self._by_id.get(id(value))):
            if type in cls.__mro__:
                return self._encode_class(value)
            form = self._forms.get(cls) or self._form_of(cls)
            if form.is_inline:
                return [self._encode(form.cls), self._encode_parts(form, value)]
            handles.require_sendable(value)
            entry = self._add(value, self._next_number(), form, is_ours=True)
            self._new[entry.number] = self._encode(form.cls), self._encode_parts(form, value)
        if entry.number not in self._visited:
            self._visited[entry.number] = entry
            self._queue.append(entry)
        return [entry.number]

    def _encode_parts(self, form: Form, value: Any) -> Any:
        return tuple(map(self._encode, form.kind.parts(form.base, value))) if form.kind else ()

    def _encode_class(self, cls: type) -> list[Any]:
        if code := _CODES.get(cls):
            return code
        name = name_of(cls)
        if self._is_shared(cls) or (cls.__module__ == "builtins" and _trusted_class(name) is cls):
            return [name]
        entry = self._add(cls, self._next_number(), None, is_ours=True)
        self._new[entry.number] = None, (name, self._encode(cls.__bases__), *handles.describe(cls))
        return [entry.number]

    def _is_shared(self, cls: type) -> bool:
        is_named = cls.__module__ == "solution" and cls.__qualname__ in self.shared
        return is_named and not isinstance(cls, handles.HandleClass)

    def _form_of(self, cls: type) -> Form:
        self._forms[cls] = form = Form(cls, self._is_shared(cls))
        if not form.kind and any(map(self._is_shared, cls.__mro__)):
            form.kind, form.has_attributes, form.is_mutable = RECORD, True, True
        return form

    def _next_number(self) -> int:
        self._last_number += 2
        return self._last_number

    def _add(self, value: Any, number: int, form: Form | None, is_ours: bool) -> Entry:
        self._entries[number] = self._by_id[id(value)] = entry = Entry(value, number, form, is_ours)
        return entry

    def _write(self, message: tuple[Any, ...]) -> None:
        body = dumps(message, _SHARING_VERSION if message[0] == GIVEN else MARSHAL_VERSION)
        length = len(body).to_bytes(LENGTH_BYTES, "little")
        with self._writing:
            try:
                data: Any
                for data in (length, body) if len(body) > _LARGE_BYTES else (length + body,):
                    while (sent := write(_SOCKET, data)) < len(data):
                        data = memoryview(data)[sent:]
            except OSError:
                self.broken(None)

    def _receive(self) -> tuple[int, list[Any], list[Entry], bool]:
        before = self._described, self._met, self._is_reading
        try:
            while (message := self._read())[0] == PRINTED:
                self.printed(*message[1:])
            verb, value, self._described, changed, released, is_aside = message
            if is_aside and before[2]:
                self._described |= before[0]
            self._met, self._is_reading = [], True
            box = [value if verb == GIVEN else self._decode(value)]
            # What an object holds was found after it, and a key must be whole before it is hashed.
            for number, data in reversed(changed):
                self._fill(self._entry(number), data)
            for number in list(self._described) if not is_aside else ():
                self._entry(number)
            for number in released:
                self._forget(self._entries[number])
            return verb, box, self._met, is_aside
        except Exception as error:
            self.broken(error)
        finally:
            self._described, self._met, self._is_reading = before

    def _read(self) -> Any:
        return loads(self._take(int.from_bytes(self._take(LENGTH_BYTES), "little")))

    def _take(self, count: int) -> Any:
        try:
            data: Any = read(_SOCKET, min(count, _LARGE_BYTES))
            if len(data) < count:
                data = bytearray(data)
                while more := read(_SOCKET, min(count - len(data), _LARGE_BYTES)):
                    data += more
        except OSError:
            self.broken(None)
        if len(data) < count:
            self.broken(None)
        return data

    def _fill(self, entry: Entry, data: bytes) -> None:
        form: Any = entry.form
        if not _are_fixed(contents := loads(data)):
            contents = list(map(self._decode, contents))
        if form.has_attributes:
            set_attributes(entry.value, contents.pop())
        if form.kind.fill:
            form.kind.fill(form.base, entry.value, contents)
        if form.kind is SET:  # its order may be another here
            data = self._contents(entry)
        entry.digest, entry.size = hash(data), len(data)

    def _decode(self, code: Any) -> Any:
        if type(code) in ATOMS:
            return code
        if type(code) is tuple:
            return code if _are_atoms(map(type, code)) else tuple(map(self._decode, code))
        if type(code) is not list:
            raise ValueError("not a value")
        if len(code) == 2:
            return self._make(*code)[0]
        if type(code[0]) is str:
            return self._class_named(code[0])
        entry = self._entry(code[0])
        entry.is_built = False
        return entry.value

    def _class_named(self, name: str) -> Any:
        if cls := _CLASSES.get(name):
            return cls
        module, _, own_name = name.partition(".")
        if cls := self.names[own_name] if module == "solution" and own_name in self.shared else None:
            return cls
        if not (cls := _trusted_class(name)):
            raise ValueError(f"{name} cannot cross")
        return cls

    def _entry(self, number: int) -> Entry:
        if not (entry := self._entries.get(number)):
            cls, parts = self._described.pop(number)
            if cls is not None:
                entry = self._add_theirs(*self._make(cls, parts), number)
            else:
                name, bases, *description = parts
                made = _trusted_class(name) or handles.mirror(name, self._decode(bases), *description)
                entry = self._add_theirs(made, None, number)
        self._met.append(entry)
        return entry

    def _add_theirs(self, value: Any, form: Form | None, number: int) -> Entry:
        if known := self._by_id.get(id(value)):  # a trusted class that we have named too
            self._entries[number] = known
            return known
        return self._add(value, number, form, is_ours=False)

    def _make(self, code: Any, parts: Any) -> tuple[Any, Form]:
        cls = self._decode(code)
        if not self.may_make(cls):
            raise ValueError("not a class of the other side's")
        form = self._forms.get(cls) or self._form_of(cls)
        kind: Kind = form.kind or RECORD
        return kind.make(form.base, cls, *map(self._decode, parts)), form

    def may_make(self, cls: Any) -> bool:
        return type in type(cls).__mro__


def _are_fixed(values: list[Any]) -> bool:
    """Whether they are all atoms, or all tuples of atoms, which are written as they are."""
    if _are_atoms(map(type, values)):
        return True
    is_worth_a_look = len(values) > _DEEPEST and not IS_PYPY and set(map(type, values)) == {tuple}
    return is_worth_a_look and _are_atoms(map(type, get_referents(*values)))


def _is_plain_tree(values: list[Any], depth: int = 0) -> bool:
    """Whether they are atoms, tuples, lists and dicts throughout, and nothing else holds a list or dict.

    Such a result needs no table, and marshal writes it many times faster than we could.
    """
    types = set(map(type, values))
    if _are_atoms(types):
        return True
    if IS_PYPY or depth > _DEEPEST or not _are_plain(types):
        return False
    mutable = [each for each in values if type(each) in (list, dict)] if types & {list, dict} else ()
    if max(map(_count_references, mutable), default=0) > _ONLY_IN_ITS_PARENT:
        return False
    starts = range(0, len(values), _AT_ONCE)
    return all(_is_plain_tree(get_referents(*values[at : at + _AT_ONCE]), depth + 1) for at in starts)


_CLASSES: dict[str, Any] = {name_of(each): each for each in (list, dict, set)}
_CODES = {cls: [name] for name, cls in _CLASSES.items()} | {type(_trusted_class): ["builtins.function"]}
_CLASSES["builtins.function"] = handles.FUNCTION
