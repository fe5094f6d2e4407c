"""A program's command line, and where its stderr goes."""

import pytest
from pydantic import ValidationError

from judge.executions.model import Item
from judge.executions.running import execute_some
from tests.conftest import require

ONCE = [{"answer": None}]
# Each writes its arguments to stdout, and a bar to stderr after each of them.
ECHOES = {
    "python": """import sys
for word in sys.argv[1:]:
    print(word, end="", flush=True)
    print("|", end="", file=sys.stderr, flush=True)""",
    "c": """#include <stdio.h>
int main(int count, char **words) {
    for (int i = 1; i < count; i++) fputs(words[i], stdout), fflush(stdout), fputs("|", stderr);
}""",
    "java": """public class Main { public static void main(String[] words) {
    for (String word : words) { System.out.print(word); System.out.flush(); System.err.print("|"); }
} }""",
}


@pytest.mark.parametrize("language", ECHOES)
def test_a_program_gets_its_arguments_and_may_merge_its_streams(scheduler, language):
    require(language in scheduler.host.runtimes, language)

    def streams(**fields):
        item = Item(source=ECHOES[language], language=language, cases=ONCE, **fields)
        [case] = scheduler.run(execute_some([item]))[0].cases
        return case.stdout.decode(), case.stderr.decode()

    assert streams(args=["-x", "a b", "", "你😀"], merge_stderr=True) == ("-x|a b||你😀|", "")
    assert streams(args=["several"]) == ("several", "|")


def test_a_merged_traceback_follows_the_output_and_the_next_run_has_neither(scheduler):
    source = "import sys; print(sys.argv[1:], flush=True); 1 / 0"
    items = [Item(source=source, cases=ONCE, args=["a"], merge_stderr=True), Item(source=source, cases=ONCE)]
    results = scheduler.run(execute_some(items * 4))
    for merged, plain in zip(results[::2], results[1::2], strict=True):
        assert merged.cases[0].stdout == b"['a']\n" + plain.cases[0].stderr
        assert plain.cases[0].stdout == b"[]\n"
        assert b"ZeroDivisionError" in plain.cases[0].stderr


@pytest.mark.parametrize(
    "fields",
    [
        {"args": ["a\0b"], "cases": ONCE},
        {"args": ["\ud800"], "cases": ONCE},
        {"args": ["a"] * 257, "cases": ONCE},
        {"args": ["a"], "tests": "pass"},
        {"merge_stderr": True, "cases": ONCE, "function": {"name": "f", "parameters": {}}},
    ],
)
def test_what_cannot_be_obeyed_is_refused(fields):
    with pytest.raises(ValidationError):
        Item(source="pass", **fields)
