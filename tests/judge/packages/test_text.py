import random

import pytest

from judge.model.blobs import CHUNK_BYTES
from judge.model.problem import ProblemError
from judge.packages import decode_text
from tests.judge.packages.building import CURRENT, MemoryStore, read, report, zipped

TEXT = "# 读入两个整数，输出它们的和\nprint('你好')\n"
SAVED = {
    "utf-8": lambda text: text.encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "gbk": lambda text: text.encode("gbk"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
}
CHINESE = "男女是否郑伟王芳李娜张敏刘静陈强杨磊赵军小学校长天山水平时间语文数一二三四无解"


def with_answers(answers, others=None, **options):
    """Imports a plain zip, and returns its answers as stored."""
    files = {f"{number}.in": "1\n" for number in range(len(answers))}
    files |= {f"{number}.out": answer for number, answer in enumerate(answers)}
    store = MemoryStore()
    imported = read(files | (others or {}), store, **options)
    return [store.read(case.answer).decode() for case in imported.problem.cases], imported


@pytest.mark.parametrize("form", SAVED)
@pytest.mark.parametrize("text", [TEXT, "", "1\n", "x，y\n", "# 注释\n" + "print(1)\n" * 500])
def test_saved_forms_give_the_same_text(form, text):
    assert decode_text(SAVED[form](text))[0] == text


@pytest.mark.parametrize("word", ["müller", "José", "café", "Søren Weiß", "naïve “quotes”"])
def test_windows_1252_is_not_taken_for_chinese(word):
    text, encoding = decode_text(f"username\n{word}\n".encode("cp1252"))
    assert (text, encoding.name) == (f"username\n{word}\n", "Windows-1252")


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n\0\0", b"1\0002\n", b"\x81 \x8d"])
def test_binary_data_is_not_text(data):
    with pytest.raises(ProblemError, match="save it as UTF-8, or state its encoding"):
        decode_text(data)


@pytest.mark.parametrize("declared", ["utf-8", "gbk", "latin-1", "punycode", "hex", "nonsense"])
@pytest.mark.parametrize("form", ["utf-8", "gbk"])
def test_coding_line_is_only_a_comment(declared, form):
    source = f"# coding: {declared}\n{TEXT}-{'9' * 300_000}"
    assert decode_text(SAVED[form](source))[0] == source


@pytest.mark.parametrize(
    ("stated", "text"),
    [("GBK", "女"), ("cp936", "郑伟"), ("big5", "資料" + TEXT[:2]), ("Shift-JIS", "これは日本語の文章です"),
     ("latin1", "Ã©"), ("windows-1251", "Привет, как твои дела"), ("utf-16-le", "1 2\n"), ("utf8", "Ů")],
)  # fmt: skip
def test_stated_encoding_is_obeyed(stated, text):
    assert decode_text(text.encode(stated), stated)[0] == text


@pytest.mark.parametrize("stated", ["punycode", "idna", "rot13", "hex", "utf-7", "unicode_escape", "中"])
def test_only_text_encodings_may_be_stated(stated):
    with pytest.raises(ProblemError, match="not a text encoding that can be stated"):
        decode_text(b"1", stated)
    with pytest.raises(ProblemError, match="not a text encoding that can be stated"):
        read(CURRENT, encoding=stated)


def test_any_text_is_read_in_its_stated_encoding():
    chance = random.Random(3)
    alphabets = {"gbk": CHINESE, "cp437": "üéâäàåçêëèïî░▒▓", "cp1251": "ЃђЌЏабвгдежзик", "utf-16-be": CHINESE}
    for _ in range(200):
        stated, alphabet = chance.choice(list(alphabets.items()))
        text = "\n" + "".join(chance.choices(alphabet + "a \n\x01\x02", k=chance.choice([0, 3, 200])))
        assert decode_text(text.encode(stated), stated)[0] == text


def test_file_that_is_not_in_the_stated_encoding_is_refused_by_name():
    with pytest.raises(ProblemError, match=r"0\.out: not text in UTF-8"):
        with_answers(["男\n".encode("gbk")], encoding="utf-8")


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(("text", "form"), [("女\n", "gbk"), ("你好\n", "utf-8")])
def test_short_file_that_reads_in_two_ways_is_refused_beside_one_that_is_not_utf8(text, form, order):
    saved = [text.encode(form), "男\n".encode("gbk")][::order]
    with pytest.raises(ProblemError, match=rf"\.out: this reads .*“{text.strip()}”.*state its encoding"):
        with_answers(saved)
    answers, imported = with_answers(saved, encoding="gbk")
    assert answers == [text, "男\n"][::order]
    assert ".out: converted from GBK to UTF-8" in report(imported)


@pytest.mark.parametrize("name", ["张三", "欧阳修文", "José", "Créé", "Weiß", "阿里·艾力", "Иванов Пётр"])
def test_names_in_utf8_are_read_unasked(name):
    assert decode_text(f"id,name\n1,{name}\n".encode(), holds_names=True)[0] == f"id,name\n1,{name}\n"


def test_names_in_gbk_are_read_rightly_or_refused():
    chance, refused = random.Random(4), 0
    for _ in range(300):
        names = (
            "".join(chance.choices(CHINESE, k=chance.randint(1, 3))) for _ in range(chance.randint(1, 3))
        )
        text = "".join(f"u1,{name}\n" for name in names)
        try:
            assert decode_text(text.encode("gbk"), holds_names=True)[0] == text
        except ProblemError:
            refused += 1
            assert decode_text(text.encode("gbk"), "gbk", holds_names=True)[0] == text
    assert 0 < refused < 45


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode() + b"\xe4\xbd\n",
        "輸入兩個整數，輸出它們的和".encode("big5"),
        "これは日本語です".encode("cp932"),
        "안녕하세요 두 정수의 합을 출력".encode("euc-kr"),
        "Привет мир, сумма чисел".encode("cp1251"),
        "print('它')".encode("gbk"),
    ],
)
def test_damaged_utf8_other_encodings_and_doubtful_text_are_not_guessed(data):
    with pytest.raises(ProblemError, match="state its encoding"):
        decode_text(data)


@pytest.mark.parametrize("stated", [None, "gbk"])
@pytest.mark.parametrize("form", ["gbk", "utf-16"])
def test_utf8_statement_imports_beside_other_cases(form, stated):
    statement = "判断这位同学的性别。\n"
    answers, imported = with_answers(
        [SAVED[form]("男\n"), SAVED[form]("否\n")], {"statement.md": statement}, encoding=stated
    )
    assert (answers, imported.problem.statement) == (["男\n", "否\n"], {"und": statement})


def test_marked_and_longer_files_keep_their_own_encoding_among_others():
    texts = {"gbk": "男\n", "bom": "女\n", "utf-16": "是\n", "utf-8": TEXT}
    assert with_answers([SAVED[form](text) for form, text in texts.items()])[0] == list(texts.values())


def test_module_that_python_would_import_as_other_characters_is_refused():
    checker = {"output_validator/main.py": "import words", "output_validator/words.py": "YES = '正确答案'"}
    read(CURRENT | checker)
    checker["output_validator/words.py"] = "# coding: gbk\nYES = '正确答案'".encode("gbk")
    with pytest.raises(ProblemError, match=r"words\.py: .*remove its coding line"):
        read(CURRENT | checker)


def test_names_in_a_zip_that_read_in_two_ways_need_their_encoding():
    upload = zipped({"QQ.in": "1\n", "QQ.out": "1\n"}).replace(b"QQ.", "女.".encode("gbk"))
    with pytest.raises(ProblemError, match=r"names in the zip: this reads “Ů\.in"):
        read(upload)
    assert read(upload, encoding="gbk").problem.cases[0].name == "secret/女"


def test_any_utf8_is_stored_unchanged():
    chance = random.Random(1)
    ranges = [(0x20, 0x7E), (0xA0, 0x7FF), (0x800, 0xD7FF), (0x2500, 0x259F), (0x1F600, 0x1F64F)]
    for _ in range(100):
        alphabet = [chr(chance.randint(*chance.choice(ranges))) for _ in range(chance.choice([1, 3, 50]))]
        texts = ["".join(chance.choices(alphabet, k=chance.choice([1, 5, 3000]))) + "\n" for _ in range(3)]
        assert with_answers(texts)[0] == texts


@pytest.mark.parametrize("form", SAVED)
def test_large_case_is_converted_across_chunk_borders(form):
    text = "7" * (CHUNK_BYTES - 1) + "\n" + "你好，世界\n" * 120_000
    answers, imported = with_answers([SAVED[form](text)])
    assert answers == [text]
    assert ("0.out: " in report(imported)) == (form != "utf-8")


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
def test_first_character_may_lie_across_a_chunk_border(encoding):
    text = "7" * (CHUNK_BYTES - 1) + "你好，世界" * 20_000 + "\n"
    assert with_answers([text.encode(encoding)])[0] == [text]
