"""One item of an FPS file, which HUSTOJ and many other judges export."""

import html
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping

from judge.model.messages import msg
from judge.model.problem import MAX_SOURCE_BYTES, Case, Group, ProblemError, Source
from judge.packages import limits
from judge.packages.file_names import FileNames, opened_by
from judge.packages.other_judges import conversion
from judge.packages.other_judges.checkers import checker_from_text
from judge.packages.other_judges.conversion import unreadable_limit, unsupported
from judge.packages.other_judges.fps_xml import Item
from judge.packages.other_judges.html import MAX_HTML_BYTES, Statements
from judge.packages.other_judges.hustoj_scores import scored_by_names
from judge.packages.other_judges.samples import TypedSample
from judge.packages.package import Imported, Package
from judge.packages.rules import check_case_count

_MILLISECONDS = {"": 1000, "s": 1000, "ms": 1}
_MEGABYTES = {"": 1, "mb": 1, "kb": 1 / 1024}
_MARKDOWN = re.compile(r"\[md\](.*?)(?:\[/md\]|$)", re.DOTALL)
_CONTAINER = re.compile(r"<(/?)(?:span|div)\b[^<>]{0,999}>", re.I)
_MARKDOWN_CLASS = re.compile(r"""class=["']?(?:[\w -]{0,99} )?md["' >]""")
_FILTER_MARK = re.compile(r"(?<=[a-z]{2})<x>(?=[a-z]{2})")  # HUSTOJ's filter writes `sc<x>ript`


class _Fields:
    """An item's elements, as files of a package that are named like `test_input 2`."""

    def __init__(self, package: Package, item: Item) -> None:
        self.package = package
        self.names: dict[str, list[str]] = defaultdict(list)
        self.settings: dict[str, str] = {}
        for tag, setting, file in item.elements:
            name = f"{tag} {len(self.names[tag]) + 1}"
            self.names[tag].append(name)
            self.settings[name] = setting
            package.add(name, file)

    def texts(self, tag: str, limit: int = limits.MAX_TEXT_BYTES) -> list[str]:
        return [self.package.text(name, limit) for name in self.names[tag]]

    def text(self, tag: str, limit: int = limits.MAX_TEXT_BYTES) -> str:
        return " ".join(self.texts(tag, limit)).strip()

    def code(self, tag: str) -> dict[str, str]:
        """By family of languages."""
        families = (conversion.family_named(self.settings[name]) for name in self.names[tag])
        programs = list(zip(families, self.texts(tag, MAX_SOURCE_BYTES), strict=True))
        return {family: code for family, code in reversed(programs) if code.strip()}

    def quantity(self, tag: str, units: Mapping[str, float]) -> float:
        given, unit = self.text(tag), self.settings.get(f"{tag} 1", "").strip().lower()
        try:
            return float(given) * units[unit]
        except (ValueError, KeyError):
            raise unreadable_limit(tag, f"{given} {unit}") from None


def title_of(item: Item) -> str:
    titles = (each.file.head() for each in item.elements if each.tag == "title")
    return html.unescape(next(titles, b"").decode(errors="replace")).strip()


def read_fps(package: Package, time_limit_ms: int | None, title: str, *, item: Item) -> Imported:
    if item.error:
        raise ProblemError(item.error)
    fields, statements = _Fields(package, item), Statements(package)
    cases, groups = _cases(fields)
    if not cases and (judge := fields.text("remote_oj")):
        raise ProblemError(
            msg("judged_elsewhere", "the problem is judged on {judge}, and has no tests", judge=judge[:40])
        )
    for address, image in zip(fields.texts("src"), fields.names["base64"], strict=False):
        statements.add_image(package.text(image, 2 * limits.MAX_IMAGE_BYTES), address.strip())
    sections = [fields.text(tag, MAX_HTML_BYTES) for tag in ("description", "input", "output", "hint")]
    solutions = fields.code("solution")
    samples = zip(fields.texts("sample_input"), fields.texts("sample_output"), strict=False)
    problem = conversion.ForeignProblem(
        format="FPS",
        title=html.unescape(fields.text("title")),
        statement=conversion.from_sections(*(_markdown(statements, text) for text in sections)),
        credit=html.unescape(fields.text("source")),
        time_limit_ms=time_limit_ms or fields.quantity("time_limit", _MILLISECONDS),
        memory_limit_mb=fields.quantity("memory_limit", _MEGABYTES),
        cases=cases,
        groups=groups,
        samples=[TypedSample(*each) for each in samples],
        file_names=_file_names(package, "".join(sections), solutions.values()),
        checker=_checker(fields),
        families=conversion.unwrapped_families(package, [*fields.code("prepend"), *fields.code("append")]),
        solutions=solutions,
        starters=fields.code("template"),
    )
    return conversion.finish(package, problem, time_limit_ms, title)


def _markdown(statements: Statements, text: str) -> str:
    """Markdown lies between [md] and [/md], or in an element of the class `md`. The rest is HTML."""
    text = _FILTER_MARK.sub("", text)
    pieces, start, depth = [], 0, 0
    for tag in _CONTAINER.finditer(text):
        if depth:
            depth += -1 if tag[1] else 1
            if not depth:
                pieces.append(f"[md]{html.unescape(text[start : tag.start()])}[/md]")
                start = tag.end()
        elif _MARKDOWN_CLASS.search(tag[0]):
            pieces.append(text[start : tag.start()])
            start, depth = tag.end(), 1
    text = "".join(pieces) + ("[md]" if depth else "") + text[start:]
    parts = (
        statements.from_markdown(part) if index % 2 else statements.from_html(part)
        for index, part in enumerate(_MARKDOWN.split(text, maxsplit=100))
    )
    return "\n\n".join(filter(None, parts))


def _cases(fields: _Fields) -> tuple[list[Case], list[Group]]:
    """Pairs inputs with answers by their names, as HUSTOJ does, or in order where those do not pair up."""
    inputs, answers = fields.names["test_input"], fields.names["test_output"]
    if len(inputs) != len(answers):
        raise ProblemError(
            msg(
                "tests_unpaired",
                "the tests have {inputs} inputs but {answers} answers",
                inputs=len(inputs),
                answers=len(answers),
            )
        )
    check_case_count(len(inputs))
    names = [fields.settings[each] for each in inputs]
    named = {fields.settings[each]: each for each in answers}
    if sorted(named) == sorted(names):
        answers = [named[name] for name in names]
    data = fields.package.case_data
    cases = [
        Case(name=f"secret/{number}", input=data(given), answer=data(answer))
        for number, (given, answer) in enumerate(zip(inputs, answers, strict=True), 1)
    ]
    return scored_by_names(cases, names)


def _file_names(package: Package, statement: str, solutions: Iterable[str]) -> FileNames:
    """FPS has no place for these. They are taken from a solution, if the statement names the same."""
    for names in map(opened_by, solutions):
        if names and all(str(name) in statement for name in names.values()):
            package.notes.append(
                msg(
                    "files_from_solution",
                    "programs use the files {names}, as the statement and the solution say",
                    names=[str(name) for name in names.values()],
                )
            )
            return names
    return {}


def _checker(fields: _Fields) -> Source | None:
    if fields.text("interactor"):
        raise unsupported("interactor")
    for name in fields.names["tpj"] + fields.names["spj"]:
        code, language = fields.package.source(name), fields.settings[name]
        if code.strip() or language:
            return checker_from_text(fields.package, code, language or "C++", "hustoj")
    return None
