# ruff: noqa: E501
import ast
import random

import pytest

from judge.tutor.anonymity import anonymous

NAMES = ["20230417", "Zhang Wei", "张伟"]


@pytest.mark.parametrize(
    ("language", "source", "kept"),
    [
        ("python", '"""Mine."""\nprint("# kept")  # mine\n', "print('# kept')\n"),
        ("pypy", 'def f():\n    "doc"\nif 1:\n    f()\nelse:\n    """x"""', "def f():\n    pass\nif 1:\n    f()\nelse:\n    pass\n"),
        ("python", "wei = zhang_wei = weight = 20230417", "pupil1 = pupil2 = weight = 1\n"),
        ("python", "__author__ = 'WeiZhang 张伟'", "__author__ = 'pupil1 pupil2'\n"),
        ("python", "-" * 100_000 + "1", ""),
        ("c", '// a \\\n b\r\nint/**/x = \'"\'; // c\n#define U "http://x" /* d\n */\n', 'int x = \'"\';\n#define U "http://x"\n'),
        ("cpp17", 'n = 1\'000; // a\ns = R"x(" // )x"; // b', 'n = 1\'000;\ns = R"x(" // )x";\n'),
        ("java", '/** @author me */\nclass ZhangWeiSum { String s = """\n " // kept"""; } // a', 'class pupil1Sum { String s = """\n " // kept"""; }\n'),
        ("javascript", "a = `\n// kept`; // a\nb = /\\//; /* b */", "a = `\n// kept`;\nb = /\\//;\n"),
        ("go", "a := `\\` + \"//\" // a", "a := `\\` + \"//\"\n"),
        ("rust", "fn f<'a>() { // a\nr#\"\" //\"#; '\"'; // b", "fn f<'a>() {\nr#\"\" //\"#; '\"';\n"),
    ],
    ids=lambda value: value[:12],
)  # fmt: skip
def test_comments_and_names_are_left_out(language, source, kept):
    assert anonymous(source, language, NAMES) == kept


def test_name_that_the_language_needs_stays():
    assert (
        anonymous("long n = max(1, 2), MaxLong;", "cpp", ["Max Long", "n"]) == "long n = max(1, 2), pupil1;\n"
    )


def test_any_mixture_keeps_its_code_and_loses_its_comments():
    rng = random.Random(1)
    code = ['"//"', "'\"'", '"\\"/*"', "x", "1'0", "'\\''", "a / b"]
    comments = ['/* " secret */', "// ' secret /*\n", "/*/ secret // */"]
    for _ in range(200):
        pieces = rng.choices(code + comments, k=12)
        kept = " ".join(piece for piece in pieces if piece in code)
        assert anonymous(" ".join(pieces), "cpp", []).split() == kept.split()
        lines = rng.choices(["x = '#'", "y = 1", "# secret", "'''secret'''"], k=6)
        result = anonymous("\n".join(["x = 0", *lines]), "python", [])
        assert len(ast.parse(result).body) == 1 + sum("secret" not in line for line in lines)
        assert "secret" not in result
