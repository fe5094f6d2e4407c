"""A problem that QingdaoU has exported: problem.json, and its tests in testcase/."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, Field, ValidationError, model_validator

from judge.model.problem import MAX_SOURCE_BYTES, Case, ProblemError, tidy_text
from judge.model.validation import require_no_nul, within
from judge.packages.json_files import parse_json
from judge.packages.other_judges import conversion
from judge.packages.other_judges.checkers import checker_from_text
from judge.packages.other_judges.html import MAX_HTML_BYTES, Statements
from judge.packages.other_judges.samples import TypedSample
from judge.packages.package import Imported, Package, prefixed
from judge.packages.plain import find_pairs
from judge.packages.rules import check_case_count, missing_answer
from judge.packages.yaml_files import describe

PROBLEM_JSON = "problem.json"
_TESTS = "testcase"

Text = Annotated[str, AfterValidator(tidy_text), AfterValidator(require_no_nul)]
Code = Annotated[Text, within(MAX_SOURCE_BYTES)]


class _Part(BaseModel, coerce_numbers_to_str=True, allow_inf_nan=False):
    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, data: Any) -> Any:
        return (
            {key: each for key, each in data.items() if each is not None} if isinstance(data, dict) else data
        )


class _Section(_Part):
    format: Literal["html", "markdown"] = "html"
    value: Text = ""


class _Sample(_Part):
    input: Text = ""
    output: Text = ""


class _Test(_Part):
    input_name: str
    output_name: str = ""
    score: float = Field(0, ge=0, le=1e9)


class _Template(_Part):
    prepend: str = ""
    template: Code = ""
    append: str = ""


class _Program(_Part):
    language: str
    code: Code = ""


class _Export(_Part):
    display_id: str = ""
    title: str
    tags: list[str] = []
    source: str = ""
    time_limit: float
    memory_limit: float
    description: _Section = _Section()
    input_description: _Section = _Section()
    output_description: _Section = _Section()
    hint: _Section = _Section()
    samples: list[_Sample] = []
    rule_type: Literal["ACM", "OI"] = "ACM"
    test_case_score: list[_Test] = []
    template: dict[str, _Template] = {}
    answers: list[_Program] = []
    spj: _Program | None = None


def read_qingdaou(package: Package, time_limit_ms: int | None, title: str) -> Imported:
    try:
        export = parse_json(package.text(PROBLEM_JSON, MAX_HTML_BYTES), _Export, PROBLEM_JSON)
    except ValidationError as error:
        raise ProblemError(prefixed(PROBLEM_JSON, describe(error))) from error
    statements = Statements(package)
    sections = export.description, export.input_description, export.output_description, export.hint
    texts = [
        statements.from_html(each.value) if each.format == "html" else statements.from_markdown(each.value)
        for each in sections
    ]
    templates = {conversion.family_named(name): each for name, each in export.template.items()}
    wrapped = [name for name, each in templates.items() if (each.prepend + each.append).strip()]
    spj = export.spj
    checker = checker_from_text(package, spj.code, spj.language, "qingdaou") if spj else None
    tests = export.test_case_score or [
        _Test(input_name=pair.inputs[0].removeprefix(f"{_TESTS}/"))
        for pair in find_pairs(package, package.under(_TESTS))
    ]
    check_case_count(len(tests))
    is_scored = export.rule_type == "OI" and any(test.score for test in tests)
    groups, names = conversion.groups_by_score("tests", [test.score if is_scored else 1 for test in tests])
    problem = conversion.ForeignProblem(
        format="QingdaoU",
        name=export.display_id,
        title=export.title,
        statement=conversion.from_sections(*texts),
        tags=export.tags,
        credit=export.source,
        time_limit_ms=export.time_limit,
        memory_limit_mb=export.memory_limit,
        cases=[_case(package, export, n + 1, test, names[n]) for n, test in enumerate(tests)],
        groups=groups,
        samples=[TypedSample(each.input, each.output) for each in export.samples],
        checker=checker,
        families=conversion.unwrapped_families(package, wrapped),
        solutions={conversion.family_named(each.language): each.code for each in reversed(export.answers)},
        starters={name: each.template for name, each in templates.items()},
    )
    return conversion.finish(package, problem, time_limit_ms, title)


def _case(package: Package, export: _Export, number: int, test: _Test, group: str) -> Case:
    input_file = package.require(f"{_TESTS}/{test.input_name}")
    answer_file = f"{_TESTS}/{test.output_name or test.input_name.removesuffix('.in') + '.out'}"
    if answer_file not in package and not export.spj:  # a checker of theirs is given no answer
        raise missing_answer(input_file)
    answer = package.case_data(answer_file) if answer_file in package else package.empty_data()
    return Case(name=f"secret/{number}", group=group, input=package.case_data(input_file), answer=answer)
