"""A problem that Hydro has exported, or plain cases with a file of settings beside them."""

import posixpath
import re
from dataclasses import replace
from typing import Any

from judge.checking.testlib import follows_testlib
from judge.model.messages import msg
from judge.model.problem import Comparison, ProblemError, Solution, Source, Text
from judge.packages import limits
from judge.packages.file_names import stated_by_hustoj
from judge.packages.foreign import refuse_beside_cases
from judge.packages.icpc.manifest import MANIFEST
from judge.packages.images import read_images
from judge.packages.locales import LOCALE, UNSTATED, as_text
from judge.packages.other_judges import conversion
from judge.packages.other_judges.checkers import checker_from_text, read_checker
from judge.packages.other_judges.config_files import CONFIG, read_config
from judge.packages.other_judges.html import MAX_HTML_BYTES, Statements
from judge.packages.other_judges.hydro_config import BUILT_IN, Config, Program
from judge.packages.other_judges.hydro_subtasks import read_subtasks, subtasks_of
from judge.packages.other_judges.samples import TypedSample
from judge.packages.package import Imported, Package, prefix_errors
from judge.packages.plain import Pair, find_pairs, read_case, read_reference, read_statement
from judge.packages.programs import family_of
from judge.packages.quiz.hydro import read_objective
from judge.packages.quiz.questions import quiz_problem
from judge.packages.rules import missing_answer
from judge.packages.yaml_files import Section, read_yaml

_TESTS = "testdata"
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
    **dict.fromkeys(("casewcmp", "casencmp", "caseicmp"), Comparison()),
    **dict.fromkeys(("yesno", "nyesno"), Comparison(case_sensitive=False)),
    **dict.fromkeys(("acmp", "rcmp"), Comparison(absolute_tolerance=1.5e-6)),
    "rncmp": Comparison(absolute_tolerance=1.5e-5),
    **{
        name: Comparison(absolute_tolerance=error, relative_tolerance=error)
        for name, error in (("rcmp4", 1e-4), ("rcmp6", 1e-6), ("dcmp", 1e-6), ("rcmp9", 1e-9))
    },
}
_ANY_ORDER = """import sys

answer, output = (sorted(open(path, "rb").read().split()) for path in sys.argv[2:4])
sys.exit(0 if output == answer else 1)
"""
_FILE_ADDRESS = re.compile(r"(?<=\]\()file://([^()\s?]+)(?:\?[^()\s]*)?(?: =\d*%?x\d*%?)?")
# Hydro embeds a document or a video as `@[kind](address)`. As an image, it is shown or else warned of.
_EMBEDDED = re.compile(r"@(?=\[\w{1,20}\]\()|(?<![!@\\])(?=\[[^\[\]]{0,200}\]\(file://)")


class _Manifest(Section):
    pid: str = ""
    title: str = ""
    tag: list[str] | str = ""
    owner: Any = None
    difficulty: Any = None
    hidden: Any = None
    nSubmit: Any = None
    nAccept: Any = None

    @property
    def tags(self) -> list[str]:
        return [self.tag] if isinstance(self.tag, str) else self.tag


def is_hydro(package: Package) -> bool:
    """Hydro's problem.yaml has the same name as the ICPC format's, and other keys."""
    if MANIFEST not in package:
        return bool(_config_file(package))
    has_keys = re.search(rb"(?m)^(pid|nSubmit):", package.head(MANIFEST))
    return bool(package.under(_TESTS) or has_keys) and not package.under("data")


def read_hydro(package: Package, time_limit_ms: int | None, title: str) -> Imported:
    is_export, config_file = MANIFEST in package, _config_file(package)
    manifest = read_yaml(package, MANIFEST, _Manifest)
    folder = _TESTS if is_export else posixpath.dirname(config_file)
    files = package.under(folder) if folder else list(package.files)
    pairs = _without_strays(package, find_pairs(package, files), is_export=is_export)
    sample_pairs = [pair for pair in pairs if not is_export and pair.name.startswith("sample/")]
    pairs = [pair for pair in pairs if is_export or not pair.name.startswith("sample/")]
    # Hydro has passed over the keys of its own export that it does not know. Other files may be any judge's.
    config = read_config(package, config_file, pairs, strict=not is_export)
    if config.type == "objective":
        return _read_quiz(package, manifest, config, title)
    with prefix_errors(config_file or _TESTS):
        config.refuse_unsupported()
        file_names = config.file_names() or stated_by_hustoj(package, files)
        subtasks = subtasks_of(config, pairs)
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
        for name in package.untouched():
            refuse_beside_cases(package, name)
        (titles, statement, folders), samples = read_statement(package), []
        reference = read_reference(package, package.untouched(), names_files=bool(file_names))
    cases = [*(read_case(package, pair) for pair in sample_pairs), *cases]
    if not reference and (unanswered := next((case for case in cases if case.answer is None), None)):
        raise missing_answer(unanswered.name)
    problem = conversion.ForeignProblem(
        format="Hydro",
        name=manifest.pid,
        title=manifest.title or next(iter(titles.values()), ""),
        statement=statement,
        image_folders=["", *folders],
        tags=manifest.tags,
        time_limit_ms=limit_ms,
        memory_limit_mb=memory_mb,
        cases=cases,
        groups=groups,
        samples=samples,
        file_names=file_names,
        comparison=comparison,
        checker=None if is_interactive else tool,
        interactor=tool if is_interactive else None,
        reference=reference,
        families=config.families(),
    )
    return conversion.finish(package, problem, time_limit_ms, title)


def _read_quiz(package: Package, manifest: _Manifest, config: Config, title: str) -> Imported:
    preface, questions = read_objective(package, _statement(package, takes_samples=False)[0], config.answers)
    shown = [preface, *(text for each in questions for text in each.texts)]
    problem = quiz_problem(
        questions,
        title=as_text(conversion.one_line(manifest.title) or title),
        statement=preface,
        images=read_images(package, ["", "additional_file"], shown),
        tags=conversion.as_tags(manifest.tags),
    )
    imported = package.finish(problem, "Hydro", title=manifest.title.strip(), reveal=False)
    return replace(imported, name=manifest.pid)


def _config_file(package: Package) -> str:
    names = package.under(_TESTS) if MANIFEST in package else package.files
    found = [name for name in names if CONFIG.fullmatch(posixpath.basename(name))]
    return min(found, key=lambda name: (name.count("/"), name.lower().endswith(".ini"), name), default="")


def _without_strays(package: Package, pairs: list[Pair], *, is_export: bool) -> list[Pair]:
    """Hydro passes over an input that has no answer, such as a generator's. A reference could answer it."""
    answered = [pair for pair in pairs if pair.answers]
    if not answered or (not is_export and any(map(family_of, package.files))):
        return pairs
    for pair in pairs:
        if not pair.answers:
            package.skip(pair.inputs[0], msg("input_passed_over", "an input with no answer"), warn=True)
    return answered


def _checking(package: Package, config: Config, folder: str) -> tuple[Comparison, Source | None]:
    """How outputs are compared, or else the checker or interactor."""
    is_interactive = config.type == "interactive"
    kind, given = ("testlib", config.interactor) if is_interactive else (config.checker_type, config.checker)
    name = given.file if isinstance(given, Program) else given
    if kind in BUILT_IN:
        if name:
            reason = msg("checker_not_chosen", "{name} is not used, since no checker_type is set", name=name)
            package.warnings.append(reason)
        return Comparison(space_sensitive=kind == "strict"), None
    if kind not in _CONVENTIONS:
        raise conversion.unsupported(f"checker_type: {kind}")
    if name in _STOCK_CHECKERS and not is_interactive:
        return _STOCK_CHECKERS[name], None
    if name == "uncmp" and not is_interactive:
        return Comparison(), checker_from_text(package, _ANY_ORDER, "python", "hustoj")
    if "." not in name:
        raise conversion.unsupported(f"{'interactor' if is_interactive else 'checker'}: {name}")
    tool = read_checker(package, package.require(posixpath.join(folder, name)), _CONVENTIONS[kind])
    if kind == "testlib" and not follows_testlib(tool):
        raise ProblemError(
            msg("testlib_not_used", "{name} is said to use testlib, but does not include it", name=name)
        )
    if unread := [each for each in config.judge_extra_files if each not in tool.files]:
        raise conversion.unsupported(f"judge_extra_files: {unread[0]}")
    return Comparison(), tool


def _statement(package: Package, *, takes_samples: bool) -> tuple[Text, list[TypedSample]]:
    statements, texts = Statements(package), {}
    samples: list[TypedSample] = []
    for name in list(filter(_STATEMENT.fullmatch, package.files))[: limits.MAX_LOCALES]:
        text = package.text(name, MAX_HTML_BYTES)
        is_html = _IS_HTML.match(text) and not re.search(r"(?m)^(#+ |```)", text)
        text = statements.from_html(text) if is_html else statements.from_markdown(text)
        text = _FILE_ADDRESS.sub(r"\1", _EMBEDDED.sub("!", text))
        if takes_samples:
            text, found = _without_samples(text)
            samples = samples or found
        texts[name.removeprefix("problem").removesuffix(".md")[1:] or UNSTATED] = text.strip() + "\n"
    return as_text(texts), samples


def _without_samples(text: str) -> tuple[str, list[TypedSample]]:
    """Takes out the code blocks that are marked like `input1` and `output1`, if they pair up."""
    found = _SAMPLE.findall(text)
    blocks = {(side, number): content for side, number, content in found}
    numbers = list(dict.fromkeys(number for _, number in blocks))
    if not found or len(found) != len(blocks) or len(blocks) != 2 * len(numbers):
        return text, []
    samples = [TypedSample(blocks["input", number], blocks["output", number]) for number in numbers]
    return _EMPTY_SECTION.sub("", _SAMPLE.sub("", text)), samples
