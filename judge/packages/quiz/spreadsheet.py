"""Questions in a spreadsheet: a row for each, under headings in English or Chinese."""

import re
from collections.abc import Iterable
from string import ascii_lowercase

from judge.checking.quiz import folded, number_in
from judge.model.messages import msg
from judge.model.problem import ProblemError, Question, Text, tidy_text
from judge.packages import limits
from judge.packages.locales import UNSTATED, as_text, likely_locale
from judge.packages.package import Package, prefix_errors
from judge.packages.quiz.markdown import split_tolerance
from judge.packages.quiz.questions import EQUAL_WEIGHTS, check_question_count, checked, without_letters
from judge.packages.sheets import Row, csv_rows, workbook_rows

_HEADINGS = {
    "text": r"question(s|text)?|text|stem|prompt|(试题|题目|问题|题干)(内容|描述|题干)?",
    "answer": r"(correct|right)?(answers?|key)(key)?|correct(option|choice)?|(正确|参考|标准)?答案|正确选项",
    "explanation": r"explanation|feedback|rationale|(答案|试题|题目)?(解析|解释)",
    "type": r"(question)?(type|kind)|题型|(题目|试题)?类型",
    "tolerance": r"tolerance|(允许)?误差|容差",
    "topic": r"topic|主题|知识点|考点",
    "points": r"points?|scores?|marks?|分值|分数",
}
_CHOICE = re.compile(r"(?:option|choice|answer|选项|答案)?([a-z])(?:选项)?|(?:option|choice|选项)(\d\d?)")
_LOCALES = {"en": "en", "english": "en", "英文": "en", "zh": "zh", "chinese": "zh", "中文": "zh"}
_WITH_LOCALE = re.compile(rf"(.+?)[ _.(]+({'|'.join(_LOCALES)})\)?")
_TRUTHS = {
    **dict.fromkeys(("true", "t", "yes", "对", "正确", "是", "√", "✓"), 0),
    **dict.fromkeys(("false", "f", "no", "错", "错误", "否", "×", "x", "✗"), 1),
}
_TRUE_OR_FALSE = ({"en": "True", "zh": "正确"}, {"en": "False", "zh": "错误"})
_DATE = re.compile(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d")
_HEADING_WITHIN_ROWS = 30
_CELL_CHARS = limits.MAX_QUIZ_BYTES + 1  # so a cell that is cut is refused

_Column = tuple[str | int, str]  # a role or the index of a choice, and a locale
_Cells = dict[str | int, Text]


def csv_tables(text: str) -> list[list[Row]]:
    """The rows of a CSV file as the one sheet that it is, or no sheet if they are not questions."""
    rows = csv_rows(text, _has_heading, _CELL_CHARS)
    return [rows] if _has_heading(rows) else []


def read_spreadsheet(package: Package, name: str) -> list[Question]:
    text = package.text(name, limits.MAX_SHEET_BYTES) if name.endswith(".csv") else None
    data = package.load(name, limits.MAX_SHEET_BYTES) if text is None else b""
    with prefix_errors(name):
        sheets = workbook_rows(data, _CELL_CHARS, whole_dates=True) if text is None else csv_tables(text)
        rows = [each for sheet in sheets if _has_heading(sheet) for each in _below_heading(package, sheet)]
        if not any(map(_has_heading, sheets)):
            raise ProblemError(
                msg(
                    "sheet_lacks_headings",
                    "a quiz needs a row of headings: question, A, B, C and so on, answer, explanation",
                )
            )
        check_question_count(len(rows))
        questions = []
        for row, cells in rows:
            with prefix_errors(row.place):
                topic = " ".join(_plain(cells, "topic").split())
                questions.append(checked(_question(cells).model_copy(update={"topic": topic})))
    if len({_plain(cells, "points") for _, cells in rows}) > 1:
        package.warnings.append(EQUAL_WEIGHTS)
    return questions


def _column(heading: str) -> _Column | None:
    heading, locale = folded(heading[:100]), UNSTATED
    if found := _WITH_LOCALE.fullmatch(heading):
        heading, locale = found[1], _LOCALES[found[2]]
    heading = re.sub(r"\([^()]*\)|[\s_*:.-]", "", heading)
    if role := next((role for role, names in _HEADINGS.items() if re.fullmatch(names, heading)), None):
        return role, locale  # first, or `answers` would be the choice S
    if found := _CHOICE.fullmatch(heading):
        return ascii_lowercase.index(found[1]) if found[1] else int(found[2]) - 1, locale
    return None


def _is_heading(row: Row) -> bool:
    return {"text", "answer"} <= {column[0] for cell in row.cells if cell and (column := _column(cell))}


def _has_heading(rows: list[Row]) -> bool:
    return any(map(_is_heading, rows[:_HEADING_WITHIN_ROWS]))


def _below_heading(package: Package, rows: list[Row]) -> Iterable[tuple[Row, _Cells]]:
    start = next(at for at, row in enumerate(rows) if _is_heading(row))
    heading = rows[start]
    columns: dict[_Column, int] = {}
    for at, cell in enumerate(heading.cells):
        if (column := _column(cell)) and columns.setdefault(column, at) != at:
            raise ProblemError(msg("column_repeated", "two columns are both read as {name}", name=cell[:80]))
        if cell and not column:
            package.warnings.append(msg("column_not_used", "the column {name} is not used", name=cell[:80]))
    choices = {role: at for (role, _), at in columns.items() if isinstance(role, int)}
    if strays := [at for index, at in choices.items() if index not in range(len(choices))]:
        raise ProblemError(
            msg(
                "choice_column_misplaced",
                "the column {name} is read as a choice, but choices need a column each, in a run from A or 1",
                name=heading.cells[strays[0]][:80],
            )
        )
    for row in rows[start + 1 :]:
        if not row.sheet and any(row.cells[len(heading.cells) :]):
            with prefix_errors(row.place):
                raise ProblemError(
                    msg("row_too_wide", "it has more cells than headings; put a text with a comma in quotes")
                )
        cells: _Cells = {}
        for (role, locale), at in columns.items():
            if at < len(row.cells) and row.cells[at]:
                cells.setdefault(role, {})[locale] = tidy_text(row.cells[at])
        if cells and not _is_heading(row):
            yield row, cells


def _plain(cells: _Cells, role: str) -> str:
    return next(iter(cells.get(role, {}).values()), "")


def _markdown(text: Text) -> Text:
    """A line break in a cell is meant to show, and Markdown would join the lines."""
    return as_text(
        {
            code: each if re.search(r"```|\$\$", each) else each.replace("\n", "  \n")
            for code, each in text.items()
        }
    )


def _question(cells: _Cells) -> Question:
    if date := next(
        (each for text in cells.values() for each in text.values() if _DATE.fullmatch(each)), None
    ):
        raise ProblemError(
            msg(
                "cell_became_date",
                "a cell has turned into the date {date}; format it as text, and type it again",
                date=date[:10],
            )
        )
    kind, answer = folded(_plain(cells, "type")), _plain(cells, "answer")
    if not answer:
        raise ProblemError(msg("row_lacks_answer", "it has no answer"))
    texts = {"text": _markdown(cells.get("text", {})), "explanation": _markdown(cells.get("explanation", {}))}
    indices = sorted(role for role in cells if isinstance(role, int))
    if not indices and folded(answer) in _TRUTHS and _is_true_or_false(kind, answer):
        return Question(**texts, choices=_true_or_false(texts["text"]), right=(_TRUTHS[folded(answer)],))
    if not indices and not re.search("choice|single|multi|选", kind):
        accepted, tolerance = _accepted(cells)
        return Question(**texts, accepted=accepted, tolerance=tolerance)
    choices = [dict(cells[index]) for index in indices]
    for locale in {locale for each in choices for locale in each}:
        for choice, text in zip(
            choices, without_letters([each.get(locale, "") for each in choices]), strict=False
        ):
            choice[locale] = text
    right = _right(answer, indices, choices)
    # In English, "multiple choice" is a question with one answer.
    multiple = len(right) > 1 or bool(re.search(r"多|不定|several|check|multi(?!ple.?choice)", kind))
    if re.search("single|单", kind):
        multiple = False
    return Question(**texts, choices=tuple(map(_markdown, choices)), right=right, multiple=multiple)


def _is_true_or_false(kind: str, answer: str) -> bool:
    """Without a type, `True` may be what a program prints, and so stays a blank."""
    return (
        bool(re.search("判断|是非|true|bool|t/?f", kind))
        if kind
        else answer in ("对", "错", "正确", "错误", "√", "×")
    )


def _true_or_false(text: Text) -> tuple[Text, ...]:
    def word(choice: Text, locale: str) -> str:
        return choice.get(locale) or choice[likely_locale(text[locale])]

    return tuple({locale: word(choice, locale) for locale in text} for choice in _TRUE_OR_FALSE)


def _accepted(cells: _Cells) -> tuple[tuple[str, ...], float | None]:
    """A blank's answers stand on lines of their own, or with bars between them. `|x|` is one answer."""
    lines = [line.strip() for text in cells["answer"].values() for line in text.split("\n") if line.strip()]
    parts = [[each.strip() for each in re.split("[|｜]", line)] for line in lines]
    texts = [
        text for line, each in zip(lines, parts, strict=True) for text in (each if all(each) else [line])
    ]
    answers = list(map(split_tolerance, texts))
    tolerance = next((each for _, each in answers if each is not None), None)
    if stated := _plain(cells, "tolerance"):
        number = number_in(stated.lstrip("±"))
        if number is None or not 0 <= number < 10**100:
            raise ProblemError(
                msg(
                    "tolerance_unreadable",
                    "the tolerance {given} is no number such as 0.01",
                    given=stated[:40],
                )
            )
        tolerance = float(number)
    return tuple(text for text, _ in answers), tolerance


def _right(answer: str, indices: list[int], choices: list[Text]) -> tuple[int, ...]:
    """An answer is letters, or else a choice's own text. A number could be either that or a position."""
    letters = re.sub(r"\band\b|[\s,;、|/+&.。()和]", "", folded(answer))
    named = [ascii_lowercase.find(letter) for letter in letters]
    by_letter = [indices.index(each) for each in named] if set(named) <= set(indices) else []
    by_text = [at for at, choice in enumerate(choices) if folded(answer) in map(folded, choice.values())]
    if by_letter and len(set(named)) == len(named) and (len(named) == 1 or not by_text):
        return tuple(by_letter)
    is_position = letters.isdecimal() and len(letters) == 1 and 0 < int(letters) <= len(choices)
    if len(by_text) == 1 and not by_letter and not (is_position and int(letters) != by_text[0] + 1):
        return tuple(by_text)
    raise ProblemError(
        msg(
            "key_unreadable",
            "the answer {given} does not plainly name its choices; give their letters, such as B or AC",
            given=answer[:40],
        )
    )
