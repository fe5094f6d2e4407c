"""A problem that Hydro has exported, or plain cases with Hydro's config.yaml beside them."""

import posixpath
import re
from typing import Any

from judge.checking.testlib import follows_testlib
from judge.model.messages import msg
from judge.model.problem import Comparison, ProblemError, Solution, Source, Text
from judge.packages import limits
from judge.packages.locales import LOCALE, UNSTATED, as_text
from judge.packages.other_judges import draft
from judge.packages.other_judges.checkers import read_checker
from judge.packages.other_judges.html import MAX_HTML_BYTES, Statements
from judge.packages.other_judges.hydro_config import Config, Program
from judge.packages.other_judges.hydro_subtasks import read_subtasks, subtasks_of
from judge.packages.other_judges.samples import Sample
from judge.packages.package import Imported, Package, prefix_errors
from judge.packages.plain import find_pairs, read_case, read_reference, read_statement
from judge.packages.rules import missing_answer
from judge.packages.yaml_files import Section, read_yaml

_MANIFEST, _TESTS = "problem.yaml", "testdata"
_CONFIG = re.compile(r"config\.ya?ml", re.I)
_STATEMENT = re.compile(rf"problem(?:[_.]({LOCALE}))?\.md")
_IS_HTML = re.compile(r"\s*<(?:p|div|h\d)\b", re.I)
_SAMPLE = re.compile(r"^```(input|output)(\d{1,3}) *\n((?:(?!```).*\n)*?)``` *$\n*", re.MULTILINE)
_EMPTY_SECTION = re.compile(
    r"^#+ .{0,20}?(?:sample|example|样例|示例).{0,20}\n\s*(?=^#|\Z)", re.I | re.MULTILINE
)
_CONVENTIONS = {"testlib": "", "kattis": "", "hustoj": "hustoj", "qduoj": "qduoj"}
# Checkers that come with testlib, and are named in place of a file.
_STOCK_CHECKERS = {
    **dict.fromkeys(("wcmp", "ncmp", "icmp", "hcmp", "lcmp", "fcmp"), Comparison()),
    **dict.fromkeys(("yesno", "nyesno"), Comparison(case_sensitive=False)),
    **{
        name: Comparison(absolute_tolerance=error, relative_tolerance=error)
        for name, error in (("rcmp4", 1e-4), ("rcmp6", 1e-6), ("dcmp", 1e-6), ("rcmp9", 1e-9))
    },
}


class _Manifest(Section):
    pid: str = ""
    title: str = ""
    tag: list[str] | str = ""
    owner: Any = None
    difficulty: Any = None
    hidden: Any = None
    nSubmit: Any = None
    nAccept: Any = None


def is_hydro(package: Package) -> bool:
    """Hydro's problem.yaml has the same name as the ICPC format's, and other keys."""
    if _MANIFEST not in package:
        return bool(_config_file(package))
    has_keys = re.search(rb"(?m)^(pid|nSubmit):", package.head(_MANIFEST))
    return bool(package.under(_TESTS) or has_keys) and not package.under("data")


def read_hydro(package: Package, time_limit_ms: int | None, title: str) -> Imported:
    is_export, config_file = _MANIFEST in package, _config_file(package)
    manifest = read_yaml(package, _MANIFEST, _Manifest)
    config = read_yaml(package, config_file, Config)
    folder = _TESTS if is_export else posixpath.dirname(config_file)
    files = package.under(folder) if folder else list(package.files)
    pairs = find_pairs(package, files)
    sample_pairs = [] if is_export else [pair for pair in pairs if pair.name.startswith("sample/")]
    with prefix_errors(config_file or _TESTS):
        config.refuse_unsupported()
        subtasks = subtasks_of(config, [pair for pair in pairs if pair not in sample_pairs])
        limit_ms = time_limit_ms or config.time_limit_ms(subtasks)
        memory_mb = config.memory_limit_mb(subtasks)
        comparison, tool = _checking(package, config, folder)
        cases, groups = read_subtasks(package, folder, subtasks, has_tool=tool is not None)
    is_interactive = config.type == "interactive"
    titles: Text = {}
    reference: tuple[Solution, ...] = ()
    if is_export:
        folders = ["additional_file"]
        statement, samples = _statement(package, takes_samples=not is_interactive)
    else:
        (titles, statement, folders), samples = read_statement(package), []
        reference = read_reference(package, package.untouched())
    cases = [*(read_case(package, pair) for pair in sample_pairs), *cases]
    if not reference and (unanswered := next((case for case in cases if case.answer is None), None)):
        raise missing_answer(unanswered.name)
    problem = draft.Draft(
        format="Hydro",
        name=manifest.pid,
        title=manifest.title or next(iter(titles.values()), ""),
        statement=statement,
        image_folders=["", *folders],
        tags=[manifest.tag] if isinstance(manifest.tag, str) else manifest.tag,
        time_limit_ms=limit_ms,
        memory_limit_mb=memory_mb,
        cases=cases,
        groups=groups,
        samples=samples,
        comparison=comparison,
        checker=None if is_interactive else tool,
        interactor=tool if is_interactive else None,
        reference=reference,
        families=config.families(),
    )
    return draft.finish(package, problem, time_limit_ms, title)


def _config_file(package: Package) -> str:
    names = package.under(_TESTS) if _MANIFEST in package else package.files
    return min((name for name in names if _CONFIG.fullmatch(posixpath.basename(name))), key=len, default="")


def _checking(package: Package, config: Config, folder: str) -> tuple[Comparison, Source | None]:
    """How outputs are compared, or else the checker or interactor."""
    is_interactive = config.type == "interactive"
    kind, given = ("testlib", config.interactor) if is_interactive else (config.checker_type, config.checker)
    name = given.file if isinstance(given, Program) else given
    if kind in ("default", "strict"):
        return Comparison(space_sensitive=kind == "strict"), None
    if kind not in _CONVENTIONS:
        raise draft.unsupported(f"checker_type: {kind}")
    if name in _STOCK_CHECKERS and not is_interactive:
        return _STOCK_CHECKERS[name], None
    if "." not in name:
        raise draft.unsupported(f"{'interactor' if is_interactive else 'checker'}: {name}")
    tool = read_checker(package, package.require(posixpath.join(folder, name)), _CONVENTIONS[kind])
    if kind == "testlib" and not follows_testlib(tool):
        raise ProblemError(
            msg("testlib_not_used", "{name} is said to use testlib, but does not include it", name=name)
        )
    return Comparison(), tool


def _statement(package: Package, *, takes_samples: bool) -> tuple[Text, list[Sample]]:
    statements, texts = Statements(package), {}
    samples: list[Sample] = []
    for name in list(filter(_STATEMENT.fullmatch, package.files))[: limits.MAX_LOCALES]:
        text = package.text(name, MAX_HTML_BYTES)
        is_html = _IS_HTML.match(text) and not re.search(r"(?m)^(#+ |```)", text)
        text = statements.from_html(text) if is_html else statements.from_markdown(text)
        text = re.sub(r"(?<=\]\()file://([^()\s?]+)(?:\?[^()\s]*)?(?: =\d*%?x\d*%?)?", r"\1", text)
        if takes_samples:
            text, found = _without_samples(text)
            samples = samples or found
        texts[name.removeprefix("problem").removesuffix(".md")[1:] or UNSTATED] = text.strip() + "\n"
    return as_text(texts), samples


def _without_samples(text: str) -> tuple[str, list[Sample]]:
    """Takes out the code blocks that are marked like `input1` and `output1`, if they pair up."""
    found = _SAMPLE.findall(text)
    blocks = {(side, number): content for side, number, content in found}
    numbers = list(dict.fromkeys(number for _, number in blocks))
    if not found or len(found) != len(blocks) or len(blocks) != 2 * len(numbers):
        return text, []
    samples = [Sample(blocks["input", number], blocks["output", number]) for number in numbers]
    return _EMPTY_SECTION.sub("", _SAMPLE.sub("", text)), samples
