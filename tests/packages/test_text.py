import pytest

from judge.blobs import CHUNK_BYTES
from judge.packages import decode_source, decode_text
from judge.problem import ProblemError
from tests.packages.building import MemoryStore, read, report

TEXT = "# 读入两个整数，输出它们的和\nprint('你好')\n"
SAVED = {
    "utf-8": lambda text: text.encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "gbk": lambda text: text.encode("gbk"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
}


@pytest.mark.parametrize("form", SAVED)
@pytest.mark.parametrize("text", [TEXT, "", "1\n", "x，y\n", "# 注释\n" + "print(1)\n" * 500])
def test_saved_forms_give_the_same_text(form, text):
    assert decode_text(SAVED[form](text)) == text
    assert decode_source(SAVED[form](text)) == text


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n\0\0", b"1\0002\n", b"\xff\xff\xff", b"ab\xe4"])
def test_binary_data_is_not_text(data):
    with pytest.raises(ProblemError, match="save it as UTF-8"):
        decode_text(data)


@pytest.mark.parametrize(("encoding", "word"), [("latin-1", "café"), ("gbk", "你好"), ("big5", "資料")])
def test_coding_line_is_obeyed_and_then_says_utf8(encoding, word):
    source = "#!/usr/bin/env python3\n# -*- coding: {} -*-\nword = '{}'\n"
    decoded = decode_source(source.format(encoding, word).encode(encoding))
    assert decoded == source.format("utf-8", word)
    assert decode_source(decoded.encode()) == decoded


@pytest.mark.parametrize("declared", ["utf-8", "hex", "nonsense"])
def test_wrong_coding_line_does_not_stop_a_source_from_being_read(declared):
    assert decode_source(f"# coding: {declared}\n{TEXT}".encode("gbk")).endswith(TEXT)


@pytest.mark.parametrize("form", SAVED)
def test_large_case_is_converted_across_chunk_borders(form):
    text = "7" * (CHUNK_BYTES - 1) + "\n" + "你好，世界\n" * 120_000
    store = MemoryStore()
    imported = read({"1.in": SAVED[form](text), "1.out": "1\n"}, store)
    assert store.read(imported.problem.cases[0].input) == text.encode()
    assert ("1.in: " in report(imported)) == (form != "utf-8")
