"""HumanEval-X and MultiPL-E. Outside Python, the code and its tests are one program, which must end well."""

import re
from typing import ClassVar, NamedTuple

from pydantic import field_validator

from app.cli.evaluation.layouts.layout import Code, Layout, Program, implied_imports, python_definition
from app.cli.evaluation.lines import Fields
from app.cli.evaluation.replies import code_in
from judge.model.messages import msg
from judge.model.validation import InvalidValue


class _Language(NamedTuple):
    tags: tuple[str, ...]  # what the sets and the fences call it
    humaneval_x: Fields  # how that set's harness runs it, as fields of an item
    multipl_e: Fields


_ENDS_WELL = {"cases": [{"answer": None}]}
_PRINTS_NOTHING = {"cases": [{"answer": ""}], "merge_stderr": True}  # `console.assert` only complains
_GO_TEST = {"language": "go", "compiler_options": ["-test"]}
_LANGUAGES = {
    "python": _Language(("python", "py"), {}, {}),
    "cpp": _Language(
        ("cpp", "c++"),
        {"language": "cpp14", "compiler_options": ["-std=c++11", "-O0"]},
        {"language": "cpp17", "compiler_options": ["-O0"]},
    ),
    "java": _Language(("java",), {"language": "java"}, {"language": "java"}),
    "js": _Language(
        ("javascript", "js"), {"language": "javascript", **_PRINTS_NOTHING}, {"language": "javascript"}
    ),
    "go": _Language(("go", "golang", "go_test.go"), _GO_TEST, _GO_TEST),
    "rust": _Language(
        ("rust", "rs"),
        {"language": "rust", "compiler_options": ["--test", "-Copt-level=0"]},
        {"language": "rust", "compiler_options": ["-Copt-level=0"]},
    ),
}
_NAME_OF = {tag: name for name, each in _LANGUAGES.items() for tag in each.tags}

# What HumanEval-X's harness lets a sample use without asking.
_PYTHON_MODULES = (
    "math re sys copy datetime itertools collections heapq statistics functools hashlib numpy string"
)
_CPP_HEADERS = "stdlib.h algorithm math.h stdio.h vector string climits cstring iostream"
_GO_PACKAGES = "math strings fmt strconv time bytes regexp sort math/rand crypto/md5"

_BEFORE_PARAMETERS = r" *+(?:= *+(?:function *+)?|<[^(\n]{0,200}>)?"
_IMPORT = re.compile(r"(?m)^(?:#include|using namespace|import |use ).*\n")
_GO_HEADER = re.compile(r'(?m)^(?:package \w+|import *(?:\([^()]*\)|"[^"\n]*"))')
_OWN_TESTS = re.compile(
    r"(?m)^([ \t]*+)(?:(?:int|fn|func|public static void) main *\(|(?:public )?class Main\b"
    r"|func Test\w*\(|(?:#\[cfg\(test\)\]\s*)?mod tests\b)"
    r"(?:.*\}[ \t\r]*$|(?s:.*?)(?:^\1\}|\Z))"
)


class _Translation(Layout):
    takes_language: ClassVar = False  # a sample repeats the set's own name for it

    declaration: str = ""

    @property
    def _language(self) -> str:
        raise NotImplementedError

    @property
    def _opening(self) -> str:
        """The text that a completion follows."""
        return self.prompt

    @property
    def _name(self) -> str:
        """Of the function, which the last line of the declaration opens."""
        last_line = (self.declaration or self.prompt).rstrip().rpartition("\n")[2]
        found = re.search(rf"\b(\w++){_BEFORE_PARAMETERS}\(", last_line)
        return found[1] if found else ""

    def program(self, code: Code) -> Program:
        if self._language == "python":
            return super().program(code)
        definition = self.definition()
        if (block := code_in(code.text, _LANGUAGES[self._language].tags, definition)) is None:
            return self.whole(code.text) if code.is_whole else self.continued(code.text)
        return self.whole(block) if definition.search(block) else self.continued(block)

    def definition(self) -> re.Pattern[str]:
        if self._language == "python":
            return python_definition(["", *re.findall(r"(?m)^def +(\w+)", self.prompt)][-1])
        # A call has no brace or arrow after its parameters.
        return re.compile(rf"\b{self._name}{_BEFORE_PARAMETERS}\([^;{{}}]{{0,500}}(?:\{{|\) *=>)")

    def _without_own_tests(self, source: str) -> str:
        """Gives a whole program the prompt's imports, and drops its own `main` and tests."""
        source = _OWN_TESTS.sub("", source)
        if self._language == "java" and not re.search(r"\bclass \w+", source):
            return self.prompt.rstrip().rpartition("\n")[0] + f"\n{source}\n}}\n"
        if self._language == "go":
            return source
        imports = _IMPORT.findall(self._opening)
        if self._language == "rust":  # it refuses a name that is imported twice
            imports = [] if _IMPORT.search(source) else imports
        return "".join(imports) + source


class HumanEvalX(_Translation):
    marks: ClassVar = {"declaration", "test"}
    notes: ClassVar = {"example_test", "import", "test_setup"}

    test: str
    test_setup: str = ""
    canonical_solution: str | None = None

    @field_validator("task_id")
    @classmethod
    def _names_a_language(cls, given: str | int) -> str | int:
        _language_named(str(given).partition("/")[0])
        return given

    @property
    def _language(self) -> str:
        return _language_named(str(self.task_id).partition("/")[0])

    @property
    def _opening(self) -> str:
        return self.prompt + self.declaration if self._language == "rust" else self.prompt

    def checks(self) -> Fields:
        if self._language == "python":
            return {"tests": self.test}
        return _ENDS_WELL | _LANGUAGES[self._language].humaneval_x

    def references(self) -> list[Code]:
        return [Code(self.canonical_solution, is_whole=False)] if self.canonical_solution else []

    def continued(self, completion: str) -> Program:
        if self._language == "python":
            return Program(completion, _python_imports(completion) + self.prompt)
        return self._with_tests(self._opening + completion)

    def whole(self, source: str) -> Program:
        if self._language == "python":
            return self.continued(f"\n{source}")
        return self._with_tests(self._without_own_tests(source).replace("public class ", "class "))

    def _with_tests(self, source: str) -> Program:
        source = f"{source}\n{self.test}"
        if self._language == "go":
            return Program(_with_go_imports(self.test_setup + source))
        headers = _CPP_HEADERS.split() if self._language == "cpp" else ()
        return Program("".join(f"#include<{name}>\n" for name in headers) + source)


class MultiPLE(_Translation):
    marks: ClassVar = {"stop_tokens", "tests"}

    language: str
    tests: str
    stop_tokens: list[str]

    @field_validator("language")
    @classmethod
    def _is_known(cls, given: str) -> str:
        return _language_named(given)

    @property
    def _language(self) -> str:
        return self.language

    def checks(self) -> Fields:
        if self.language == "python":
            return {"tests": self.tests}
        return _ENDS_WELL | _LANGUAGES[self.language].multipl_e

    def probe(self) -> str | None:
        """The set has no solutions, and without the javatuples that it imports every sample would fail."""
        if self.language != "java":
            return None
        return (
            "".join(_IMPORT.findall(self.prompt)) + "class Problem { public static void main(String[] a) {} }"
        )

    def program(self, code: Code) -> Program:
        is_raw = not code.is_whole and "```" not in code.text
        return super().program(Code(self._cut(code.text), is_whole=False) if is_raw else code)

    def continued(self, completion: str) -> Program:
        if self.language == "python":
            return super().continued(completion)
        return Program(f"{self.prompt}{self._cut(completion)}\n{self.tests}")

    def whole(self, source: str) -> Program:
        """The tests begin by closing the function, and in Java they are the rest of its class."""
        if self.language == "python":
            return super().whole(source)
        source, tests = self._without_own_tests(source), self.tests.lstrip().removeprefix("}")
        if self.language == "java":
            source = source.rpartition("}")[0]
        if self.language == "go":
            return Program(_with_go_imports(f'import "testing"\n{source}\n{tests}'))
        return Program(f"{source}\n{tests}")

    def _cut(self, completion: str) -> str:
        for token in filter(None, self.stop_tokens):
            completion = completion.partition(token)[0]
        return completion


def _language_named(tag: str) -> str:
    if tag.lower() not in _NAME_OF:
        raise InvalidValue(
            msg(
                "eval_set_language",
                "names the language {name!r}, and this set is read only in {known}. "
                "For another, write the tasks in emberjudge's own layout.",
                name=tag,
                known=list(_LANGUAGES),
            )
        )
    return _NAME_OF[tag.lower()]


def _python_imports(source: str) -> str:
    return implied_imports(source, _PYTHON_MODULES, {"typing": "*", "collections": "*"})


def _with_go_imports(source: str) -> str:
    """Go refuses an import that is unused or repeated, so the header is written anew."""
    named = re.findall(r'"([^"\n]+)"', "".join(_GO_HEADER.findall(source)))
    body = _GO_HEADER.sub("", source)
    used = set(re.findall(r"(?<![\w.])(\w+)\.[A-Z]", re.sub(r'//.*|"(?:[^"\\\n]|\\.)*+"', "", body)))
    by_name = {path.rpartition("/")[2]: path for path in (*_GO_PACKAGES.split(), *named)}
    return (
        "package main\n" + "".join(f'import "{by_name[name]}"\n' for name in by_name if name in used) + body
    )
