"""Exports of Hydro, QingdaoU and FPS."""

import base64
import html
import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.web.markup import render_markdown
from judge.model.problem import ProblemError, as_case_text
from judge.packages.collection import open_collection
from judge.packages.other_judges import fps_xml
from judge.packages.other_judges.html import Statements
from judge.packages.package import Package
from judge.packages.reading import read_member
from judge.packages.tree import File
from judge.similarity.tokens import _cpu_limit
from tests.judge.packages.building import CURRENT, PNG, MemoryStore, names, read, report, zipped
from tests.judge.packages.test_export import exported
from tests.support.exports import case_files, element, fps, fps_item, hydro, pairs, qingdaou

SEEDED = settings(derandomize=True, max_examples=60, deadline=None, database=None)
CASES = case_files("", pairs())
ENCODED_PNG = base64.b64encode(PNG).decode()
SUBTASKS = """
time: 1500ms
memory: 128m
subtasks:
  - {score: 30, cases: [{input: 1.in, output: 1.out}]}
  - {type: sum, if: [1], cases: [{input: 1.in, output: 1.out, score: 10}, {input: 2.in, output: 2.out}]}
"""


def one_item(*args, **options):
    return fps(fps_item(*args, **options)).encode()


def statement(imported):
    return next(iter(imported.problem.statement.values()))


def scoring(problem):
    return [(group.points, group.rule, group.requires) for group in problem.groups]


def outcomes(upload, tmp_path):
    """The title or the refusal of each problem in a collection."""
    (tmp_path / "upload").write_bytes(upload)
    found = []
    with open_collection(tmp_path / "upload") as members:
        for member in members:
            try:
                found.append(read_member(member, MemoryStore()).problem.title["und"])
            except ProblemError as error:
                found.append(error.message.code)
    return found


@pytest.mark.parametrize(
    "upload",
    [
        one_item(),
        fps(fps_item()).encode("utf-16"),
        {"set/problems.xml": fps(fps_item())},
        qingdaou(),
        qingdaou(""),
        hydro(config="time: 1.5s\nmemory: 128MB"),
        hydro("", config="time: 1500\nmemory: 131072k"),
        case_files("", pairs()) | {"sample.in": "1 2", "sample.out": "3", "config.yaml": SUBTASKS[:26]},
    ],
)
def test_each_format_gives_its_cases_and_limits_and_survives_an_export(upload):
    problem = read(upload, store := MemoryStore()).problem
    data = [(store.read(case.input).decode(), store.read(case.answer).decode()) for case in problem.cases]
    assert data == [("1 2\n", "3\n"), *pairs()]
    assert [case.sample for case in problem.cases] == [True, False, False]
    assert (problem.time_limit_ms, problem.memory_limit_mb, problem.groups) == (1500, 128, ())
    assert read(exported(problem, store)).problem == problem


def test_scores_become_groups():
    problem = read(hydro(config=SUBTASKS), store := MemoryStore()).problem
    assert scoring(problem) == [(30, "all", ()), (10, "share", ("subtask1",)), (60, "share", ("subtask1",))]
    assert read(exported(problem, store)).problem == problem

    by_name = {f"1/testdata/{n}.{end}": "1\n" for n in ("1-1", "1-2", "2-1") for end in ("in", "out")}
    assert scoring(read(hydro(tests=[]) | by_name).problem) == [(50, "all", ())] * 2
    scored = hydro(tests=[], config="subtasks: [{id: 2, score: 70}, {id: 1}]") | by_name
    assert scoring(read(scored).problem) == [(30, "all", ()), (70, "all", ())]
    problem = read(qingdaou(scores=(10, 80, 10), rule_type="OI")).problem
    assert scoring(problem) == [(20, "share", ()), (80, "share", ())]


def test_scores_in_other_judges_files_and_names_are_obeyed():
    named = "".join(
        element("test_input", "1", name=name) + element("test_output", "1", name=name)
        for name in ("a[10]", "b[90]")
    )
    in_folders = {"Input/1.in": "1", "Output/1.out": "1", "Input/2.in": "2", "Output/2.out": "2"}
    for upload in (
        CASES | {"config.yml": "1.in:\n  score: 10\n  timeLimit: 1000\n2.in:\n  score: 90\n"},
        hydro() | {"1/testdata/config.ini": "2\r\n1.in|1.out|1|10\r\n2.in|2.out|1|90|262144\r\n"},
        in_folders | {"Config.ini": "2\n1.in|1.out|1|10|\n2.in|2.out|1|90|\n"},
        {f"{name}.{ending}": "1" for name in ("a[10]", "b[90]") for ending in ("in", "out")},
        one_item(tests=[], more=named),
    ):
        problem = read(upload, store := MemoryStore()).problem
        assert scoring(problem) == [(10, "share", ()), (90, "share", ())]
        assert scoring(read(exported(problem, store)).problem) == scoring(problem)


def test_subtasks_of_luogu_and_hustoj_earn_their_points_as_a_whole():
    luogu = "1.in: {score: 40}\n2.in: {score: 40}\n3.in: {score: 60, subtaskId: 1}"
    for upload in (
        case_files("", pairs(count=3)) | {"config.yml": luogu},
        {f"{n}.{end}": "1" for n in ("a.1[20]", "a.2[20]", "b.1[30]", "b.2[30]") for end in ("in", "out")},
    ):
        assert scoring(read(upload).problem) == [(40, "all", ()), (60, "all", ())]


def test_fps_tests_pair_up_by_their_names():
    tests = [("input", "a"), ("input", "b"), ("output", "b"), ("output", "a")]
    more = "".join(element(f"test_{side}", name, name=name) for side, name in tests)
    cases = read(one_item(tests=[], more=more)).problem.cases
    assert cases[-1].input == cases[-1].answer != cases[-2].answer


def test_several_fps_files_in_one_zip_keep_their_own_texts(tmp_path):
    files = {f"{title}.xml": fps(fps_item(title)) for title in ("A", "Bb", "Ccc")}
    assert outcomes(zipped(files), tmp_path) == ["A", "Bb", "Ccc"]


def test_a_stray_input_in_a_hydro_export_is_passed_over_with_a_warning():
    imported = read(hydro() | {"1/testdata/gen.in": "5"})
    assert names(imported) == ["sample/1", "secret/1", "secret/2"]
    assert "gen.in" in str(imported.warnings[0])


def test_samples_in_html_become_cases():
    blocks = (
        '<pre><code class="language-input1"><pre><div>1 2</div></pre></code></pre>\n\n'
        '<pre><code class="language-output1">3\n</code></pre>'
    )
    for text in (f"<p>Add.</p>{blocks}", f"# Add\n\n{blocks}"):
        imported = read(hydro(statement=text), store := MemoryStore())
        assert store.read(imported.problem.cases[0].input) == b"1 2\n"
        assert "```" not in statement(imported)


@pytest.mark.parametrize(
    "text", ["@[pdf](file://{})", "[题面](file://{})", '<iframe src="file://{}"></iframe>']
)
def test_an_embedded_document_is_shown_or_warned_of(text):
    imported = read(hydro(statement=text.format("a.pdf")) | {"1/additional_file/a.pdf": b"%PDF-1.4"})
    assert list(imported.problem.images) == ["a.pdf"]
    assert "<object" in render_markdown(statement(imported))
    assert "a.doc" in str(read(hydro(statement=text.format("a.doc"))).warnings[0])


def test_images_are_kept():
    listed = f"<img>{element('src', '/upload/a 1.png')}{element('base64', ENCODED_PNG)}</img>"
    for upload in (
        one_item(more=listed, description='<img src="/upload/a 1.png">'),
        qingdaou(description={"format": "html", "value": f'<img src="data:image/png;base64,{ENCODED_PNG}">'}),
        hydro(statement="![图](file://a.png?type=additional_file)") | {"1/additional_file/a.png": PNG},
        hydro(statement='见 <img src="file://a.png" width="9">') | {"1/additional_file/a.png": PNG},
    ):
        imported = read(upload, store := MemoryStore())
        ((name, image),) = imported.problem.images.items()
        assert store.read(image) == PNG
        assert f'src="{name}"' in render_markdown(statement(imported))
    assert "/upload/b.png will not show" in report(read(one_item(description='<img src="/upload/b.png">')))


@pytest.mark.parametrize(
    ("given", "wanted"),
    [
        (r"<p>$a_1 * b_2 &lt; \{x\}$, $i<j$ and a_1</p>", r"$a_1 * b_2 < \{x\}$, $i<j$ and a\_1"),
        (r'<span class="math-tex">\(x_i\)</span>', "$x_i$"),
        ('<script type="math/tex">a<b</script>', "$a<b$"),
        ('<span class="katex"><math><mi>x</mi><annotation>x^2</annotation></math><i>x2</i></span>', "$x^2$"),
        ("<p>n≤10<sup>9</sup>, a<sub>i</sub><sup>2</sup></p>", "n≤$10^{9}$, $a_{i}^{2}$"),
        ("<p>vector<int> v<!-- no --><script>no()</script></p>", r"vector\<int> v"),
        ('<ol start="²"><li>a</li></ol>', "1. a"),
        ('<table><tr><td colspan="²">n</td></tr></table>', "| n |\n| --- |"),
        ("one\ntwo", "one  \ntwo"),
        ("<table><tr><td>n</td></tr><tr><td>$|x|$</td></tr></table>", "| n |\n| --- |\n| $|x|$ |"),
        ("<span class='md'>\n# A\n\n- $a&lt;b$\n</span><p>c_d</p>", "# A\n\n- $a<b$\n\nc\\_d"),
        (
            '<span class="katex"><span class="katex-mathml">AiA_i</span>'
            '<span class="katex-html"><span class="ba<x>se">Ai</span></span></span>',
            "$A_i$",
        ),
        ("[md]**a** `<b>x</b>` 10<sup>5</sup>[/md]", "**a** `<b>x</b>` $10^{5}$"),
    ],
)
def test_html_becomes_markdown_with_its_formulas(given, wanted):
    assert statement(read(one_item(description=given))).strip() == wanted


@SEEDED
@given(st.text("ab1 .*_`#[]()<>&|~!-+=;中", max_size=30))
def test_text_in_html_is_shown_as_it_was(text):
    markdown = Statements(Package({}, MemoryStore())).from_html(f"<p>{html.escape(text)}</p>")
    assert html.unescape(re.sub("</?p>", "", render_markdown(markdown))).split() == text.split()


@SEEDED
@given(
    st.lists(st.tuples(*[st.text("1 \n<>&]\x1a中", max_size=12)] * 2), min_size=1, max_size=3),
    st.integers(1, 99),
)
def test_fps_tests_are_read_exactly_wherever_the_file_is_cut(tmp_path_factory, tests, size):
    data = fps(fps_item(tests=tests), fps_item(tests=tests)).encode()
    file = File(len(data), lambda: (data[at : at + size] for at in range(0, len(data), size)))
    with (tmp_path_factory.mktemp("fps") / "spool").open("w+b") as spool:
        items = fps_xml.read_items(file, spool, "UTF-8")
        found = [b"".join(each.file.chunks()).decode() for each in items[1].elements if "test" in each.tag]
    assert found == [text for pair in tests for text in pair]
    store = MemoryStore()
    last = read(one_item(tests=tests), store).problem.cases[-1]
    assert store.read(last.input).decode() == as_case_text(tests[-1][0])


def test_a_damaged_export_is_read_or_refused_but_never_crashes():
    generator = random.Random(1)
    uploads = [{"a.xml": fps(fps_item())}, qingdaou(), hydro(config=SUBTASKS)]
    noise = ["", "<", "]]>", '"', "null", "[]", "-1", "1e999", "\n", "\0", "中", "\\ud800", "{}", "../"]
    refused = 0
    for _ in range(300):
        files = generator.choice(uploads)
        name = generator.choice([name for name in files if not name.endswith((".in", ".out"))])
        pieces = re.split(r"(\w+)", files[name])
        pieces[generator.randrange(len(pieces))] = generator.choice(noise)
        try:
            read(files | {name: "".join(pieces)}).problem.fingerprint()
        except ProblemError:
            refused += 1
    assert 0 < refused < 300


@pytest.mark.parametrize("sample", [("无", "3"), ("1 2 ...", "3"), ("0 10", "11")])
def test_a_sample_that_would_fail_right_programs_is_only_shown(sample):
    imported = read(one_item(sample=sample))
    assert names(imported) == ["secret/1", "secret/2"]
    assert f"```\n{sample[0]}\n```" in statement(imported)


def test_a_language_whose_code_is_wrapped_is_not_offered():
    template = {"C++": {"prepend": "", "template": "int f();", "append": "int main() {}"}}
    for upload in (qingdaou(template=template), one_item(more=element("append", "x", language="C++"))):
        problem = read(upload).problem
        assert problem.allows("python") and problem.allows("c") and not problem.allows("cpp")
        assert not problem.starters
    assert read(one_item(more=element("template", "n = 1", language="Python"))).problem.starter
    assert read(hydro(config="langs: [cc.cc14o2, pas]")).problem.languages == ("cpp", "cpp17", "cpp14")


TESTLIB_CHECKER = hydro(config="checker_type: testlib\nchecker: c.cc") | {
    "1/testdata/c.cc": '#include "testlib.h"'
}
BOMB = b'<!DOCTYPE fps [<!ENTITY a "b"><!ENTITY c "&a;&a;">]><fps><item><title>&c;</title></item></fps>'
REFUSED = [
    (hydro(config="multi_pass: 2"), "multi_pass"),
    (hydro(config="type: submit_answer", tests=[]), "type: submit_answer"),
    (hydro(config="checker_type: lemon\nchecker: a.cc"), "checker_type: lemon"),
    (hydro(config="user_extra_files: [compile.sh]"), "user_extra_files"),
    (hydro(config="time_limit_rate: {py.py3: 2}"), "time_limit_rate"),
    (hydro(config=SUBTASKS.replace("score: 30", "time: 3s")), "differs by subtask"),
    (hydro(config=SUBTASKS.replace("sum", "max")), "type: max"),
    (hydro(config=SUBTASKS.replace("2.in", "9.in")), "9.in is not in the package"),
    (hydro(config="time: soon"), "'soon'"),
    (hydro(config="langs: [pas]"), "no whole program"),
    (TESTLIB_CHECKER, "needs testlib.h"),
    (
        hydro(config="{type: interactive, interactor: i.cc, checker_type: testlib, checker: c.cc}"),
        "beside an",
    ),
    (hydro(config="checker_type: testlib\nchecker: pointscmp"), "checker: pointscmp"),
    (CASES | {"config.yml": "time_limit: 5"}, "time_limit is unknown"),
    (CASES | {"config.yml": "1.in: {score: 10}", "checker.cpp": "int main() {}"}, "cannot have a checker"),
    (CASES | {"config.yml": "1.in: {score: 10, subtaskId: 1}"}, "rule is unclear"),
    (CASES | {"config.yml": "3.in: {score: 10}"}, "3.in is not in"),
    (CASES | {"config.ini": "3\n1.in|1.out|1|10"}, "number of cases"),
    (CASES | {"info": '{"spj": true, "test_cases": {}}'}, "needs a checker"),
    (one_item(tests=[], more=element("test_input", "1") * 2), "2 inputs but 0 answers"),
    (qingdaou(time_limit="x"), "time_limit"),
    (qingdaou() | {"1/testcase/2.out": None}, "2.in: this input has no answer"),
    (one_item(tests=[]), "no test data"),
    (one_item(tests=[], more=element("remote_oj", "hdu")), "judged on hdu"),
    (one_item(more=element("spj", "begin end.", language="Pascal")), "checker is in Pascal"),
    (one_item(more=element("test_input", "1")), "3 inputs but 2 answers"),
    (one_item(description="<div>" * 5000), "too deeply nested"),
    (BOMB, "declares entities"),
    (fps(fps_item(), fps_item()).encode(), "several problems"),
]


@pytest.mark.parametrize(("upload", "cause"), REFUSED, ids=[cause for _, cause in REFUSED])
def test_what_cannot_be_judged_faithfully_is_refused_by_name(upload, cause):
    with pytest.raises(ProblemError, match=cause):
        read(upload)


def test_checkers_of_testlib():
    assert "testlib.h" in read(TESTLIB_CHECKER | {"testlib.h": "// a copy"}).problem.checker.files
    problem = read(hydro(config="checker_type: testlib\nchecker: rcmp6")).problem
    assert problem.comparison.absolute_tolerance == 1e-6
    rule = read(hydro(config="checker_type: testlib\nchecker: acmp")).problem.comparison
    assert (rule.absolute_tolerance, rule.relative_tolerance) == (1.5e-6, None)


def test_one_bad_problem_leaves_the_others_readable(tmp_path):
    items = fps_item("甲"), fps_item(more="<hint>a & b</hint>"), fps_item("丙"), fps_item(tests=[("\0", "1")])
    data = fps(*items, fps_item("戊"), fps_item()).encode()[:-40]
    assert outcomes(data, tmp_path) == ["甲", "xml_malformed", "丙", "in_package_file", "戊", "xml_malformed"]

    icpc = {f"a/{name}": content for name, content in CURRENT.items() if "statement" not in name}
    files = (
        hydro("10/")
        | qingdaou("2/")
        | hydro("3/", "multi_pass: 2")
        | icpc
        | case_files("b/testdata/", pairs())
    )
    found = outcomes(zipped(files | {"c.xml": BOMB, "d.zip": "x"}), tmp_path)
    assert found[:4] == ["Sum", "in_package_file", "求和", "Sum"]
    assert found[4:] == ["xml_entities", "archive_in_archive", "folder_lacks_manifest"]

    plain = case_files("a/", pairs()) | case_files("b/", pairs()) | {"a/config.yaml": "", "b/config.yaml": ""}
    assert outcomes(zipped(plain), tmp_path) == ["Untitled problem"] * 2


@pytest.mark.parametrize("text", ["1" * 100_000, "[md]a < " + "`" * 250_001], ids=["digits", "ticks"])
def test_long_runs_of_one_character_convert_in_linear_time(text):
    with _cpu_limit(2):
        assert statement(read(one_item(description=text))).strip() == text.removeprefix("[md]")


@pytest.mark.parametrize(
    "text",
    [
        "[md]<\n\n" + "> a\n> ***\nb\n" * 20_000,
        "<!--" + "data:image/png;base64,AAAA " * 20_001 + "-->",
        "<script type='math/tex'>" * 500_000,
    ],
    ids=["quotes", "images", "formulas"],
)
def test_costly_statement_is_refused_early(text):
    with _cpu_limit(10), pytest.raises(ProblemError, match="too long"):
        read(one_item(description=text))


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("answers", [{"language": "Python3", "code": "pr\0int(3)"}]),
        ("template", {"C": {"template": "\0"}}),
        ("description", {"format": "markdown", "value": "A\0"}),
    ],
)
def test_a_nul_that_could_not_be_exported_is_refused_by_its_field(field, value):
    with pytest.raises(ProblemError, match=f"{field}.*NUL"):
        read(qingdaou(**{field: value}))


def test_a_byte_order_mark_inside_an_export_does_not_change_on_the_way_out():
    store = MemoryStore()
    problem = read(one_item(description="<p>\ufeffAdd.</p>"), store).problem
    assert problem.statement == read(exported(problem, store)).problem.statement == {"und": "Add.\n"}
