import gzip
import io
import os
import struct
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.model.problem import ProblemError
from judge.packages import limits, read_package, zip_folder
from judge.packages.icpc.data import Settings
from judge.packages.icpc.manifest import Manifest
from judge.packages.tree import Link, check_path
from tests.judge.packages.building import (
    CURRENT,
    HEADER,
    LEGACY,
    MANIFEST,
    MemoryStore,
    as_folder,
    read,
    report,
    zipped,
)

PLAIN = {"1.in": "1\n", "1.out": "1\n"}
YAML_BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12))


def manifest(text):
    return CURRENT | {"problem.yaml": text}


def with_index_field(upload, offset, value):
    """Overwrite a field of the first entry in the zip's index."""
    at = upload.index(b"PK\1\2") + offset
    return upload[:at] + value + upload[at + len(value) :]


UNSUPPORTED = [
    (CURRENT | {"output_validator/v.pas": ""}, "v.pas is in no language"),
    (
        manifest("validation: custom") | {"output_validators/v/v.cc": "", "output_validators/v/a.py": ""},
        "several languages",
    ),
    (manifest("validation: custom"), "holds no checker"),
    (
        manifest("validation: custom") | {"output_validators/a.py": "", "output_validators/b.py": ""},
        "more than one",
    ),
    (CURRENT | {"output_validator/v.py": "", "output_validator/run": ""}, "run script"),
    (CURRENT | {"output_validator/v.py": "open(folder + 'score.txt')"}, "partial scores"),
    (manifest("validation: custom score"), "partial scores"),
    (manifest("validation: custom interactive"), "holds no interactor"),
    (manifest(HEADER + "type: [scoring, interactive]"), "holds no interactor"),
    (manifest(HEADER + "type: multi-pass"), "multi-pass"),
    (manifest(HEADER + "type: submit-answer"), "submit-answer"),
    (CURRENT | {"data/secret/1.yaml": "args: [x]"}, "command-line arguments"),
    (CURRENT | {"include/python3/main.py": ""}, "code templates"),
    (LEGACY | {"graders/g.py": ""}, "custom graders"),
    (CURRENT | {"static_validator/v.py": ""}, "static validators"),
    (PLAIN | {"spj.cpp": ""}, "spj.cpp: a plain zip cannot have a checker"),
    (PLAIN | {"checker.py": ""}, "cannot have a checker"),
    (PLAIN | {"interactor.cpp": ""}, "interactive"),
]
MISTAKEN = [
    (manifest("problem_format_version: 2031-01"), "2031-01 is unknown"),
    (manifest(HEADER + "limits: {time_limit: 1000}"), "problem.yaml: the time limit must be"),
    (manifest(HEADER + "limits: {time_limit: nan}"), "limits.time_limit: .*finite"),
    (manifest(HEADER + "limits: {memory: 99999}"), "limits.memory: .*4096"),
    (manifest("limits:\n\tmemory: 5"), "line 2: .*not tabs"),
    (manifest("a: b\nname:\xa0Sum\nc: d"), "no-break spaces"),
    (manifest("name: a\nname: b"), "line 2: the key name is given twice"),
    (manifest("name：Sum"), "problem.yaml: expected keys with values"),
    (manifest("validator_flags: float_tolerence 1"), "problem.yaml: .*did you mean float_tolerance"),
    (manifest("validator_flags: float_tolerance nan"), "followed by a number"),
    (LEGACY | {".timelimit": "2s"}, ".timelimit: .*number of seconds"),
    (CURRENT | {"problem.yaml": None, "problem.yaml.txt": MANIFEST}, "named problem.yaml"),
    (CURRENT | {"problem.yaml": None, "Problem.yml": MANIFEST}, "named problem.yaml"),
    (CURRENT | {"data/secret/testdata.yaml": ""}, "named test_group.yaml"),
    (
        CURRENT | {"data/secret/1.ans": None, "submissions/accepted/sum.py": None},
        "1.in: this input has no answer",
    ),
    ({"a/problem.yaml": "", "b/problem.yaml": ""}, "several problems"),
    (CURRENT | {"statement/problem.sv.tex": r"\input{problem.sv}"}, "includes itself"),
]
DAMAGED = [
    (b"", "empty"),
    (b"hello", "not a zip"),
    (b"Rar!\x1a\x07\x01\x00", "RAR"),
    (b"7z\xbc\xaf\x27\x1c", "7z"),
    (gzip.compress(b"x"), "not a zip"),
    (zipped(CURRENT)[:-30], "truncated"),
    (with_index_field(zipped(PLAIN), 16, b"\0\0\0\0"), "1.in: the zip is truncated or damaged"),
    (with_index_field(zipped(PLAIN), 8, b"\1\0"), "encrypted"),
    (b"PK\6\7".rjust(99) + b"\1" * 16 + b"PK\5\6" + bytes(18), "not a zip"),
    (with_index_field(zipped(PLAIN), 24, struct.pack("<I", 2 << 30)), "zip bomb.*2 GB"),
    (with_index_field(zipped(PLAIN), 24, struct.pack("<I", 300 << 20)), "1.in: too large at 300 MB"),
    (with_index_field(zipped(PLAIN), 20, struct.pack("<I", 1 << 20)), "entries overlap"),
    (with_index_field(zipped(PLAIN | {"1.in": "0" * 99_999}), 24, struct.pack("<I", 9)), "damaged"),
    (zipped(PLAIN, zipfile.ZIP_BZIP2), "compression method"),
    (PLAIN | {"./1.in": ""}, "duplicate entry"),
    (PLAIN | {"1.in/2.in": ""}, "both a folder and a file"),
    *[(PLAIN | {name: ""}, "leaves the package") for name in ("../a", "/a", "a\\..\\..\\b", "C:/a", "./C:a")],
    (PLAIN | {"a/" * 30 + "b": ""}, "deeply nested"),
    (manifest(YAML_BOMB), "YAML bomb"),
    (manifest("a: &a [*a, *a]"), "YAML bomb"),
    (manifest("a: " + "[" * 30 + "]" * 30), "nested more than"),
    (manifest("a: " + "[" * 100_000), "nest"),
    (manifest("#" * (limits.MAX_YAML_BYTES + 1)), "problem.yaml: too large"),
    (CURRENT | {"statement/problem.en.md": "x" * (limits.MAX_TEXT_BYTES + 1)}, "problem.en.md: too large"),
    (CURRENT | {"submissions/accepted/sum.py": "#" * 300_000}, "sum.py: too large"),
    (CURRENT | {f"generators/{n}.py": "" for n in ["generate", *range(100)]}, "at most 100 files"),
]
BAD_LINKS = [
    ({"data/secret/2.in": Link("../../../outside.txt")}, "2.in: this link leaves the package"),
    ({"data/secret/2.in": Link("/outside.txt")}, "2.in: this link leaves the package"),
    ({"data/up": Link("../..")}, "leaves the package"),
    ({"data/secret/2.in": Link("gone.in")}, "not in the package"),
    ({"a": Link("b"), "b": Link("a")}, "loop"),
    ({"data/secret/all": Link("..")}, "loop"),
    ({"a/x": Link("../b"), "b/x": Link("../a")}, "loop"),
]
REFUSALS = UNSUPPORTED + MISTAKEN + DAMAGED


@pytest.mark.parametrize(("upload", "message"), REFUSALS, ids=[message for _, message in REFUSALS])
def test_refusal_names_the_cause(upload, message):
    with pytest.raises(ProblemError, match=message):
        read(upload)


@pytest.mark.parametrize(("links", "message"), BAD_LINKS)
def test_bad_link_is_refused_in_zips_and_folders_and_when_zipping(links, message, tmp_path):
    files = {f"sum/{name}": content for name, content in (CURRENT | links).items()} | {"outside.txt": "1\n"}
    folder = as_folder(files, tmp_path) / "sum"
    with pytest.raises(ProblemError, match=message):
        read(files)
    with pytest.raises(ProblemError, match=message):
        read_package(folder, MemoryStore())
    with pytest.raises(ProblemError, match=message):
        zip_folder(folder, out := io.BytesIO())
        read(out.getvalue())


def test_bad_link_to_a_file_that_is_not_needed_is_skipped(tmp_path):
    names = "attachments/tool", "data/secret/1.desc", "submissions/wrong_answer/a.py"
    folder = as_folder(CURRENT | dict.fromkeys(names, Link("../../../outside")), tmp_path / "sum")
    zip_folder(folder, out := io.BytesIO())
    for imported in (read_package(folder, MemoryStore()), read(out.getvalue())):
        assert imported.problem == read(CURRENT).problem
        assert all(f"{name}: skipped" in report(imported) for name in names)


def test_links_cannot_multiply_without_bound():
    links = {f"{level}/{n}": Link(f"../{level + 1}") for level in range(6) for n in range(9)}
    with pytest.raises(ProblemError, match="more than 40,000 files"):
        read(PLAIN | links | {"6/x": ""})


def test_too_many_cases_are_refused_before_any_is_stored():
    store = MemoryStore()
    with pytest.raises(ProblemError, match="10,001 cases"):
        read({f"{n}.in": "" for n in range(limits.MAX_CASES + 1)}, store)
    assert store.puts == 0


@pytest.mark.parametrize("name", ["tutor/pool.jsonl", "leeway.jsonl", "problem.json"])
def test_json_of_countless_values_is_refused_before_each_is_found_faulty(name):
    others = {} if name == "problem.json" else CURRENT
    with pytest.raises(ProblemError, match=f"{name}: the JSON has more than"):
        read(others | {name: "[" + "0," * limits.MAX_JSON_VALUES + "0]"})


def test_commas_in_a_json_text_are_no_values():
    line = '{"input": "\\"' + "0," * limits.MAX_JSON_VALUES + '", "answer": ""}'
    assert len(read(CURRENT | {"tutor/pool.jsonl": line}).problem.pool) == 1


def test_huge_index_is_refused_before_it_is_loaded():
    size = limits.MAX_ZIP_INDEX_BYTES + 1
    with pytest.raises(ProblemError, match="index is too large"):
        read(bytes(size) + struct.pack("<4s4H2IH", b"PK\5\6", 0, 0, 1, 1, size, 0, 0))


def test_pipe_in_a_folder_is_refused_not_waited_on(tmp_path):
    os.mkfifo(as_folder(PLAIN, tmp_path) / "2.in")
    with pytest.raises(ProblemError, match="not a regular file"):
        read_package(tmp_path, MemoryStore())


def read_or_refuse(upload):
    try:
        read(upload).problem.fingerprint()
    except ProblemError as error:
        assert str(error).encode()


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.tuples(st.integers(0, 9999), st.integers(0, 255)), min_size=1, max_size=4))
def test_corrupted_zip_is_read_or_refused(changes):
    upload = bytearray(zipped(CURRENT | {"说明.txt": "", "link": Link("data")}))
    for place, byte in changes:
        upload[place % len(upload)] = byte
    read_or_refuse(bytes(upload))


SCALARS = st.sampled_from(
    ["0", "-1", "1e999", "x", "''", "min", "scoring", "sample", "~", '"\\0"', "*a", "名"]
)
KEYS = st.sampled_from(["name", "en", "flags", "memory", "time_limit", "authors", "<<", "[a]"])
VALUES = st.recursive(
    SCALARS,
    lambda inner: (
        st.lists(inner, max_size=2).map(lambda items: f"[{', '.join(items)}]")
        | st.builds("{{{}: {}}}".format, KEYS, inner)
    ),
    max_leaves=3,
)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.sampled_from([*Manifest.model_fields, *Settings.model_fields, "mistakes"]), VALUES, st.booleans())
def test_any_value_of_any_key_is_read_or_refused(key, value, legacy):
    settings_file = "data/secret/testdata.yaml" if legacy else "data/secret/test_group.yaml"
    base = manifest("type: scoring\n" + ("" if legacy else "problem_format_version: 2025-09\n"))
    base |= {"input_validators/v.py": ""}
    for name in ("problem.yaml", "emberjudge.yaml", settings_file):
        read_or_refuse(base | {name: base.get(name, "") + f"{key}: {value}"})


def test_name_that_no_file_system_takes_is_refused():
    check_path("output_validator/" + "a" * 255)
    with pytest.raises(ProblemError, match="too long"):
        check_path("output_validator/" + "长" * 86)
