"""Questions written in Markdown, in a file for each locale. docs/quizzes.md shows the form.

A line that would read as a part of that form is text if it lies in a block of code or a displayed formula,
or if a backslash goes before it.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field

from judge.checking.quiz import number_in
from judge.model.messages import msg
from judge.model.problem import ProblemError, Question, Text
from judge.packages.locales import as_text
from judge.packages.package import prefix_errors
from judge.packages.quiz.questions import check_question_count, checked, question_place

_INDENTS = ("  ", "\t")
_HEADING = re.compile(r"(#{2,3})(?:\s+|$)(?:\d+(?:[.、)](?!\d)|\s*$))?\s*(.*)")
_TOPIC = re.compile(r"# +(?:topic|主题|知识点) ?[:：](.*)", re.I)
_ITEM = re.compile(r" ?[-*+]\s?(?:[(（]([\sxX=]?)[)）]|\[([\sxX]?)\])(?:\s+|$|(?=[\w$`]|[^\x00-\x7f]))(.*)")
_FENCE = re.compile(r"\s*(`{3,}(?=[^`]*$)|~{3,}|\$\$(?!.*\$\$))")
_TOLERANCE = re.compile(r"(\S+?) ?(?:±|\+-|\+/-) ?(\d{1,20}(?:\.\d{0,20})?(?:[eE]-?\d{1,3}|[eE]\+\d\d)?)")


@dataclass
class _Written:
    """One question of one file, in lines."""

    topic: str
    follows: bool
    text: list[str]
    items: list[list[str]] = field(default_factory=list)
    marks: list[str] = field(default_factory=list)  # of each item: x, = or nothing
    boxes: set[bool] = field(default_factory=set)  # whether items have square brackets
    explanation: list[str] = field(default_factory=list)

    @property
    def form(self) -> object:
        """What its translations must share. They may accept other words in a blank."""
        return self.follows, self.boxes, len(self.marks) - self.marks.count("=")


def looks_like_questions(text: str) -> bool:
    lines = text.split("\n")
    return any(map(_HEADING.fullmatch, lines)) and any(map(_ITEM.fullmatch, lines))


def outside_blocks(lines: Sequence[str]) -> Iterator[bool]:
    """For each line, whether it lies outside the fences of code and formulas."""
    fence = ""
    for line in lines:
        if fence:
            end = line.strip()
            is_closed = "$$" in end if fence == "$$" else end.startswith(fence) and not end.strip(fence[0])
            fence = "" if is_closed else fence
            yield False
        else:
            fence = found[1] if (found := _FENCE.match(line)) else ""
            yield not fence


def split_tolerance(answer: str) -> tuple[str, float | None]:
    """Reads `0.69 ± 0.01` as a number and its tolerance. Any other text has none."""
    found = _TOLERANCE.fullmatch(answer)
    is_number = found and number_in(found[1]) is not None and float(found[2]) < 1e100
    return (found[1], float(found[2])) if found and is_number else (answer, None)


def read_questions(texts: Text, names: Mapping[str, str]) -> list[Question]:
    """The questions in these files' texts, which are given by locale, as the files' names are."""
    files = {}
    check_question_count(len(texts))
    for locale, text in texts.items():
        with _in_file(names[locale]):
            files[locale] = _split(text)
            check_question_count(len(files[locale]))
    if len({len(each) for each in files.values()}) > 1:
        raise ProblemError(
            msg(
                "question_counts_differ",
                "each language needs the same questions, but their numbers differ: {counts}",
                counts=[f"{names[locale]} {len(each)}" for locale, each in files.items()],
            )
        )
    questions = []
    for number, forms in enumerate(zip(*files.values(), strict=True), 1):
        with _in_file(names[next(iter(files))]), prefix_errors(question_place(number)):
            questions.append(checked(_question(dict(zip(files, forms, strict=True)))))
    return questions


def question_texts(questions: Sequence[Question]) -> Text:
    """The files' texts by locale, which read back as these questions."""
    return {locale: "\n".join(_parts(questions, locale)) for locale in questions[0].text}


def _parts(questions: Sequence[Question], locale: str) -> Iterator[str]:
    topic = ""
    for number, question in enumerate(questions, 1):
        if question.topic != topic:
            topic = question.topic
            yield f"# Topic: {topic}".strip() + "\n"
        yield _written(number, question, locale)


def _in_file(name: str) -> AbstractContextManager[None]:
    return prefix_errors(name) if name else nullcontext()


def _may_be_form(lines: Sequence[str]) -> Iterator[bool]:
    """As `outside_blocks`, but indented lines are a choice's, so a fence among them opens nothing."""
    return outside_blocks(["" if line.startswith(_INDENTS) else line for line in lines])


def _split(text: str) -> list[_Written]:
    found: list[_Written] = []
    last, topic = None, ""
    lines = text.split("\n")
    for number, (line, may_be_form) in enumerate(zip(lines, _may_be_form(lines), strict=True), 1):
        if may_be_form and (heading := _HEADING.fullmatch(line)):
            found.append(last := _Written(topic, heading[1] == "###", [heading[2]]))
        elif may_be_form and (named := _TOPIC.fullmatch(line)):
            last, topic = None, named[1].strip()
        elif not last:
            if line.strip() and not line.startswith("# "):
                raise ProblemError(
                    msg("text_before_questions", "line {line}: begin each question with ##", line=number)
                )
        elif may_be_form and (item := _ITEM.fullmatch(line)):
            if last.explanation:
                raise ProblemError(
                    msg(
                        "choice_after_explanation",
                        "line {line}: a choice comes after the explanation. Begin a new question with ##, "
                        "and indent the further lines of a choice",
                        line=number,
                    )
                )
            last.items.append([item[3]])
            last.marks.append((item[1] or item[2] or "").strip().lower())
            last.boxes.add(item[2] is not None)
        elif last.items and not last.explanation and (line.startswith(_INDENTS) or not line.strip()):
            last.items[-1].append(re.sub(r"^(  |\t)", "", line))
        else:
            plain = line[1:] if may_be_form and line.startswith("\\") and _needs_escape(line) else line
            (last.explanation if last.items else last.text).append(plain)
    return found


def _question(forms: Mapping[str, _Written]) -> Question:
    first = next(iter(forms.values()))
    keys = {tuple(at for at, mark in enumerate(each.marks) if mark == "x") for each in forms.values()} - {()}
    if len(keys) > 1 or any(each.form != first.form for each in forms.values()):
        raise ProblemError(
            msg(
                "question_locales_differ",
                "its choices or its key differ between languages; make them the same in: {locales}",
                locales=list(forms),
            )
        )
    topics = sorted({each.topic for each in forms.values()} - {""})
    if len(topics) > 1:
        raise ProblemError(
            msg(
                "question_topics_differ",
                "its topic differs between languages: {topics}. Name it in one, or the same in all",
                topics=[each[:40] for each in topics],
            )
        )
    if len(first.boxes) > 1:
        raise ProblemError(msg("brackets_mixed", "write all its choices with ( ), or all with [ ]"))

    def items(written: _Written, *, accepted: bool) -> list[str]:
        pairs = zip(written.items, written.marks, strict=True)
        return [_joined(lines) for lines, mark in pairs if (mark == "=") == accepted]

    answers = [
        (text[1:], None) if text.startswith("\\") and _needs_escape_as_key(text) else split_tolerance(text)
        for each in forms.values()
        for text in items(each, accepted=True)
    ]
    tolerances = {tolerance for _, tolerance in answers} - {None}
    if len(tolerances) > 1:
        raise ProblemError(msg("tolerances_differ", "its answers need the same tolerance"))
    choices = zip(*(items(each, accepted=False) for each in forms.values()), strict=True)
    return Question(
        text=as_text({locale: _joined(each.text) for locale, each in forms.items()}),
        choices=tuple(as_text(dict(zip(forms, each, strict=True))) for each in choices),
        multiple=True in first.boxes,
        right=next(iter(keys), ()),
        accepted=tuple(text for text, _ in answers),
        tolerance=next(iter(tolerances), None),
        follows=first.follows,
        explanation=as_text({locale: _joined(each.explanation) for locale, each in forms.items()}),
        topic=next(iter(topics), ""),
    )


def _joined(lines: list[str]) -> str:
    return "\n".join(lines).strip()


def _needs_escape(line: str) -> bool:
    bare = line.lstrip("\\")
    is_form = any(pattern.match(bare) for pattern in (_HEADING, _TOPIC, _ITEM, _FENCE))
    return is_form and not bare.startswith(_INDENTS)


def _needs_escape_as_key(answer: str) -> bool:
    return split_tolerance(answer.lstrip("\\"))[1] is not None


def _escaped(text: str) -> str:
    """A fence that is never closed would take in the rest of the file, so then every fence is escaped."""
    lines = text.split("\n")
    *outside, is_closed = _may_be_form([*lines, ""])
    return "\n".join(
        f"\\{line}" if (is_outside or not is_closed) and _needs_escape(line) else line
        for line, is_outside in zip(lines, outside, strict=True)
    )


def _written(number: int, question: Question, locale: str) -> str:
    items = []
    for index, choice in enumerate(question.choices):
        mark = "x" if index in question.right else " "
        lines = choice[locale].replace("\n", "\n  ")
        items.append(f"- [{mark}] {lines}" if question.multiple else f"- ({mark}) {lines}")
    for each in question.accepted:
        if question.tolerance is not None and number_in(each) is not None:
            each = f"{each} ± {question.tolerance!r}"
        elif _needs_escape_as_key(each):
            each = f"\\{each}"
        items.append(f"- (=) {each}")
    parts = [
        f"{'###' if question.follows else '##'} {number}",
        _escaped(question.text[locale]),
        "\n".join(items),
        _escaped(question.explanation.get(locale, "")),
    ]
    return "\n\n".join(filter(None, parts)) + "\n"
