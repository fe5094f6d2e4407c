"""The kit that a problem's generator and input validators import, from emberjudge.

A kind, such as `Int(1, 100)`, describes a value: a generator draws from it, and a validator checks against
it. `Cases` prints a generator's inputs, and `Input` reads a validator's. This file needs only Python.
"""

from __future__ import annotations

import json
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable
from decimal import Decimal
from functools import partial
from random import Random
from typing import Any, NamedTuple, NoReturn

_VALID, _INVALID = 42, 43
_MOST_DRAWS = 5000


class Text(NamedTuple):
    """Words in English and in Chinese, for a name that is no mere symbol."""

    en: str
    zh: str


class Kind:
    """The values that one word of an input, or one JSON value, may take. `a | b` allows those of either."""

    rule: Text  # completes "x must be ..."

    def draw(self, rng: Random) -> Any:
        raise NotImplementedError

    def allows(self, value: object) -> bool:
        raise NotImplementedError

    def parse(self, word: str) -> Any:
        """The value that a word spells, or None if it spells none of this kind."""
        return word if self.allows(word) else None

    def array(self, rng: Random, *shape: int) -> Any:
        """Nested lists of drawn values: a row for one size, a matrix for two."""
        return [self.array(rng, *shape[1:]) for _ in range(shape[0])] if shape else self.draw(rng)

    def __or__(self, other: Kind) -> Kind:
        return _Either(self, other)


class Int(Kind):
    """An integer from `low` to `high`."""

    def __init__(self, low: int, high: int) -> None:
        self.low, self.high = low, high
        self.rule = Text(f"an integer from {low} to {high}", f"{low} 到 {high} 之间的整数")

    def draw(self, rng: Random) -> int:
        return rng.randint(self.low, self.high)

    def allows(self, value: object) -> bool:
        return type(value) is int and self.low <= value <= self.high

    def parse(self, word: str) -> int | None:
        return int(word) if re.fullmatch(r"-?[0-9]{1,4000}", word) and self.allows(int(word)) else None


class Real(Kind):
    """A number from `low` to `high` with at most `places` decimals, written with no exponent."""

    def __init__(self, low: float, high: float, places: int = 4) -> None:
        self.low, self.high, self.places = low, high, places
        self._form = re.compile(r"[+-]?[0-9]+" + (rf"(\.[0-9]{{1,{places}}})?" if places else ""))
        least, most = _word(low), _word(high)
        self.rule = Text(
            f"a plain number from {least} to {most} with at most {places} decimals",
            f"{least} 到 {most} 之间、至多 {places} 位小数的数",
        )

    def draw(self, rng: Random) -> float:
        unit: int = 10**self.places
        return rng.randint(round(self.low * unit), round(self.high * unit)) / unit

    def allows(self, value: Any) -> bool:
        is_number = type(value) in (int, float)
        return is_number and self.low <= value <= self.high and round(value, self.places) == value

    def parse(self, word: str) -> float | None:
        return float(word) if self._form.fullmatch(word) and self.low <= float(word) <= self.high else None


class Word(Kind):
    """A string of `shortest` to `longest` characters, each of them in `alphabet`."""

    def __init__(self, alphabet: str, shortest: int, longest: int) -> None:
        self.alphabet, self.length = alphabet, Int(shortest, longest)
        self.rule = Text(
            f'{shortest} to {longest} of the characters "{alphabet}"',
            f"由“{alphabet}”中的 {shortest} 到 {longest} 个字符组成的字符串",
        )

    def draw(self, rng: Random) -> str:
        return "".join(rng.choice(self.alphabet) for _ in range(self.length.draw(rng)))

    def allows(self, value: object) -> bool:
        return isinstance(value, str) and self.length.allows(len(value)) and set(value) <= set(self.alphabet)


class OneOf(Kind):
    """One of the given values."""

    def __init__(self, *values: object) -> None:
        self.values = values
        self._words = {each if isinstance(each, str) else json.dumps(each): each for each in values}
        self.rule = Text(" or ".join(self._words), " 或 ".join(self._words))

    def draw(self, rng: Random) -> Any:
        return rng.choice(self.values)

    def allows(self, value: object) -> bool:
        return repr(value) in map(repr, self.values)  # unlike ==, this finds nan, and tells 1 from True

    def parse(self, word: str) -> Any:
        return self._words.get(word)


class _Either(Kind):
    def __init__(self, first: Kind, second: Kind) -> None:
        self.first, self.second = first, second
        self.rule = Text(f"{first.rule.en}, or {second.rule.en}", f"{first.rule.zh}，或 {second.rule.zh}")

    def draw(self, rng: Random) -> Any:
        return rng.choice((self.first, self.second)).draw(rng)

    def allows(self, value: object) -> bool:
        return self.first.allows(value) or self.second.allows(value)

    def parse(self, word: str) -> Any:
        value = self.first.parse(word)
        return self.second.parse(word) if value is None else value


def lines(*rows: Any, sep: str = " ", places: int | None = None) -> str:
    """The text of an input, with a line for each row: a list of values, or one value.

    A float is written with `places` decimals, or else with as few as it needs.
    """
    listed = (row if isinstance(row, Iterable) and not isinstance(row, str) else [row] for row in rows)
    return "".join(sep.join(_word(value, places) for value in row) + "\n" for row in listed)


def arguments(*values: object) -> str:
    """The input of a function problem, which is the JSON list of the arguments."""
    return json.dumps(values, ensure_ascii=False) + "\n"


def _word(value: object, places: int | None = None) -> str:
    if not isinstance(value, float):
        return str(value)
    # Fifteen digits drop the noise of a sum such as 0.1 + 0.2, and adding zero drops the sign of -0.0.
    if places is None:
        return format(Decimal(f"{value + 0.0:.15g}"), "f")
    return f"{round(value, places) + 0.0:.{places}f}"


class Cases:
    """Collects a generator's cases, and prints them as JSON lines when its `with` block ends.

    A recipe is an input's text, or a function that is called with a `Random` and the further arguments. It
    returns the text, or None to be called again. No two inputs are equal.
    """

    def __init__(self) -> None:
        self._hidden: dict[str, Callable[[Random], str | None]] = {}
        self._pool: list[Callable[[Random], str | None]] = []
        self._counts: Counter[str] = Counter()
        self._seen: set[str] = set()

    def hidden(self, label: str, recipe: Any, /, *args: Any, **kwargs: Any) -> None:
        """Adds a hidden case. Cases are numbered in order, and the label `small/ties` is in a group."""
        group, slash, label = label.rpartition("/")
        self._counts[group] += 1
        name = f"secret/{group}{slash}{self._counts[group]:02}-{label}"
        self._hidden[name] = partial(_follow, recipe, args, kwargs)

    def pool(self, count: int, recipe: Any, /, *args: Any, **kwargs: Any) -> None:
        """Adds small public inputs, which may be shown to a learner whose program fails on them."""
        self._pool += [partial(_follow, recipe, args, kwargs)] * count

    def __enter__(self) -> Cases:
        return self

    def __exit__(self, error: object, *_: object) -> None:
        if error:
            return
        seed = int(sys.argv[1]) if len(sys.argv) > 1 else 0
        # The pool is drawn first and without the seed, so that it tells nothing about a secret one.
        public = Random("pool")
        pool = [self._draw(f"pool input {n}", recipe, public) for n, recipe in enumerate(self._pool, 1)]
        for name, recipe in self._hidden.items():
            print(json.dumps({"name": name, "input": self._draw(name, recipe, Random(f"{seed}/{name}"))}))
        for text in pool:
            print(json.dumps({"name": "pool", "input": text}))

    def _draw(self, name: str, recipe: Callable[[Random], str | None], rng: Random) -> str:
        for _ in range(_MOST_DRAWS):
            text = recipe(rng)
            if text is not None and text not in self._seen:
                self._seen.add(text)
                return text
        sys.exit(f"{name}: {_MOST_DRAWS} draws gave only None, or inputs that other cases have")


def _follow(recipe: Any, args: tuple[Any, ...], kwargs: dict[str, Any], rng: Random) -> str | None:
    text: str | None = recipe if isinstance(recipe, str) else recipe(rng, *args, **kwargs)
    return text


class Input:
    """Reads standard input line by line, and ends the validator when its `with` block ends.

    The exit code is 42 for a valid input, and otherwise 43, with the reason on standard error. Spacing
    within a line, CRLF and blank lines at the end do not matter. A size is a number, or an `Int` for a range.
    """

    def __init__(self) -> None:
        self._lines = [
            line.decode(errors="replace") for line in sys.stdin.buffer.read().rstrip().splitlines()
        ]
        self._number = 0  # of the last line read
        self._place = Text("", "")

    def __enter__(self) -> Input:
        return self

    def __exit__(self, error: object, *_: object) -> None:
        if error:
            return
        if self._number < len(self._lines):
            self._next_line()
            self.reject("the input should have ended, but goes on", "输入应当已经结束，这里却还有内容")
        sys.exit(_VALID)

    def reject(self, en: str, zh: str = "") -> NoReturn:
        """Refuses the input at the line last read."""
        # A name is set off by spaces, which Chinese wants only beside Latin letters and digits.
        zh = re.sub(r"(?<=[^\x00-\x7f]) (?=[^\x00-\x7f])", "", zh or en)
        reasons = f"[zh] {self._place.zh}{zh}。\n{self._place.en}{en}.\n"
        sys.stderr.buffer.write(reasons.encode())
        sys.exit(_INVALID)

    def require(self, condition: object, en: str, zh: str = "") -> None:
        """Refuses the input unless a condition of your own holds."""
        if not condition:
            self.reject(en, zh)

    def text(self, name: str | Text) -> str:
        """The next line as it is."""
        line = self._next_line()
        if line is None:
            en, zh = _text(name)
            self.reject(f"the input ends where {en} should be", f"这里应当是 {zh}，但输入已经结束")
        return line

    def words(self, name: str | Text, count: int | Int, sep: str | None = None) -> list[str]:
        """The words of the next line, which lie between spaces or else between each `sep`."""
        may_be_blank = _size(count).allows(0)
        line = ((self._next_line() or "") if may_be_blank else self.text(name)).strip(" \t")
        words = [word.strip(" \t") for word in re.split(re.escape(sep) if sep else "[ \t]+", line) if line]
        if not _size(count).allows(len(words)):
            (en, zh), expected = _text(name), _count(count)
            between = Text(f'"{sep}"', f"“{sep}”") if sep else Text("spaces", "空格")
            self.reject(
                f"expected {expected.en} for {en}, separated by {between.en}, but found {len(words)}",
                f"{zh} 应当有 {expected.zh}（用{between.zh}分隔），实际有 {len(words)} 个",
            )
        return words

    def parse(self, name: str | Text, word: str, kind: Kind) -> Any:
        """The value of a word that you have cut from a line yourself."""
        value = kind.parse(word)
        return self._refuse(name, kind) if value is None else value

    def values(self, sep: str | None = None, /, **kinds: Kind) -> list[Any]:
        """A line of named values, as in `n, d = read.values(n=Int(1, 128), d=Int(1, 64))`."""
        words = self.words(" ".join(kinds), len(kinds), sep)
        return [self.parse(name, words[index], kinds[name]) for index, name in enumerate(kinds)]

    def value(self, **kind: Kind) -> Any:
        """A line of one named value, as in `n = read.value(n=Int(1, 128))`."""
        (value,) = self.values(**kind)
        return value

    def row(self, name: str | Text, kind: Kind, count: int | Int, sep: str | None = None) -> list[Any]:
        """A line of `count` values."""
        values = [kind.parse(word) for word in self.words(name, count, sep)]
        if None in values:
            (en, zh), position = _text(name), values.index(None) + 1
            self._refuse(Text(f"value {position} of {en}", f"{zh} 的第 {position} 个值"), kind)
        return values

    def matrix(
        self, name: str | Text, kind: Kind, rows: int, columns: int, sep: str | None = None
    ) -> list[list[Any]]:
        """A line for each row."""
        en, zh = _text(name)
        names = (Text(f"row {number} of {en}", f"{zh} 第 {number} 行") for number in range(1, rows + 1))
        return [self.row(each, kind, columns, sep) for each in names]

    def json(self, name: str | Text, *, to_end: bool = False) -> Any:
        """The next line as JSON, such as `[[1, 2], [3, 4]]`, or all the lines that are left."""
        text = self.text(name)
        if to_end:
            text = "\n".join([text, *self._lines[self._number :]])
            self._number, self._place = len(self._lines), Text("", "")
        try:
            return json.loads(text)
        except (ValueError, RecursionError):
            en, zh = _text(name)
            self.reject(f"{en} must be valid JSON", f"{zh} 必须是合法的 JSON")

    def arguments(self, *names: str) -> list[Any]:
        """The input of a function problem. Pass each argument to `check`."""
        name = f"[{', '.join(names)}]"
        values: list[Any] = self.json(name, to_end=True)
        self.check(name, values, None, len(names))
        return values

    def fields(self, name: str, value: Any, *keys: str) -> list[Any]:
        """The values of a JSON object, which must have exactly these keys."""
        self.require(
            isinstance(value, dict) and value.keys() == set(keys),
            f"{name} must be an object with exactly the keys {', '.join(keys)}",
            f"{name} 必须是一个对象，且恰好包含这些键：{'、'.join(keys)}",
        )
        return [value[key] for key in keys]

    def check(self, name: str, value: Any, kind: Kind | None, *shape: int | Int) -> list[int]:
        """Checks a JSON value, or rectangular lists of them, and returns the sizes. None is any kind."""
        if not shape:
            return [] if kind is None or kind.allows(value) else self._refuse(name, kind)
        if not isinstance(value, list) or not _size(shape[0]).allows(len(value)):
            expected = _count(shape[0])
            self.reject(f"{name} must be a list of {expected.en}", f"{name} 必须是含 {expected.zh}的列表")
        inner: list[Any] = list(shape[1:])
        for index, item in enumerate(value):
            inner = self.check(f"{name}[{index}]", item, kind, *inner)
        return [len(value), *(_size(size).low for size in inner)]

    def _next_line(self) -> str | None:
        self._number += 1
        self._place = Text(f"Line {self._number}: ", f"第 {self._number} 行：")
        return self._lines[self._number - 1] if self._number <= len(self._lines) else None

    def _refuse(self, name: str | Text, kind: Kind) -> NoReturn:
        en, zh = _text(name)
        self.reject(f"{en} must be {kind.rule.en}", f"{zh} 必须是 {kind.rule.zh}")


def _text(name: str | Text) -> Text:
    return Text(name, name) if isinstance(name, str) else name


def _size(size: int | Int) -> Int:
    return size if isinstance(size, Int) else Int(size, size)


def _count(count: int | Int) -> Text:
    size = _size(count)
    if size.low < size.high:
        return Text(f"{size.low} to {size.high} values", f"{size.low} 到 {size.high} 个值")
    return Text(f"{size.low} value{'' if size.low == 1 else 's'}", f"{size.low} 个值")
