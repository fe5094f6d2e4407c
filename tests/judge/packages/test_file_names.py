"""Problems that are judged through files, in each format."""

import pytest

from judge.model.problem import ProblemError
from tests.judge.packages.building import CURRENT, MANIFEST, MemoryStore, read
from tests.judge.packages.test_export import exported
from tests.support.exports import element, fps, fps_item, hydro

BOTH = "sum.in", "sum.out"
REDIRECTS = 'int main() { freopen("sum.in", "r", stdin); freopen("sum.out", "w", stdout); }'
PLAIN = {"1.in": "1 2", "1.out": "3"}
IN_FOLDERS = {
    name: content
    for given, text in CURRENT.items()
    for name, content in (
        {given: "", f"{given[:-3]}.files/sum.in": text} if given.endswith(".in") else {given: text}
    ).items()
}


def solved(code, description):
    return fps(fps_item(more=element("solution", code, language="C++"), description=description)).encode()


@pytest.mark.parametrize(
    ("upload", "names"),
    [
        (hydro(config="filename: sum"), BOTH),
        (PLAIN | {"input.name": "sum.in\r\n", "output.name": "\ufeffsum.out", "std.cpp": REDIRECTS}, BOTH),
        (PLAIN | {"output.name": "答案.txt\n"}, (None, "答案.txt")),
        (CURRENT | {"emberjudge.yaml": "input_file: sum.in\noutput_file: sum.out"}, BOTH),
        (CURRENT | {"problem.yaml": MANIFEST + "allow_file_writing: true"}, (None, None)),
        (IN_FOLDERS, ("sum.in", None)),
        (solved(REDIRECTS, "输入文件 sum.in，输出文件 sum.out"), BOTH),
        (solved(REDIRECTS, "Add them."), (None, None)),
        (solved(f"/* {REDIRECTS} */", "sum.in, sum.out"), (None, None)),
        (solved(f"#ifndef ONLINE_JUDGE\n{REDIRECTS}\n#endif", "sum.in, sum.out"), (None, None)),
    ],
    ids=range(10),
)
def test_the_names_are_read_and_survive_an_export(upload, names):
    store = MemoryStore()
    problem = read(upload, store).problem
    assert (problem.input_file, problem.output_file) == names
    assert all(case.input.size for case in problem.cases)
    assert read(exported(problem, store)).problem.judging_fingerprint() == problem.judging_fingerprint()


@pytest.mark.parametrize(
    ("upload", "cause"),
    [
        (hydro(config="filename: ../sum"), "filename: .* is not a plain name"),
        (PLAIN | {"input.name": ""}, "input.name: '' is not a plain name"),
        (CURRENT | {"emberjudge.yaml": "output_file: /tmp/a"}, "output_file.* plain name"),
        (CURRENT | {"data/secret/1.files/a.txt": "x"}, "1.files/: files for a case"),
        (CURRENT | {"data/secret/9.files/a.txt": "x"}, "9.files/: files for a case"),
        (IN_FOLDERS | {"data/secret/1.files/more": "x"}, "1.files/: files for a case"),
        (IN_FOLDERS | {"data/secret/9.in": "1 2", "data/secret/9.ans": "3"}, "9.files/: files for a case"),
    ],
    ids=range(7),
)
def test_what_cannot_be_obeyed_is_refused(upload, cause):
    with pytest.raises(ProblemError, match=cause):
        read(upload)
