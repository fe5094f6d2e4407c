"""The layouts of Python sets whose tests are a text."""

import re
from typing import ClassVar

from pydantic import AliasChoices, AliasPath, Field

from app.cli.evaluation.layouts.layout import (
    PYTHON_TAGS,
    Code,
    Layout,
    Program,
    declared_imports,
    python_definition,
)
from app.cli.evaluation.lines import Fields
from app.cli.evaluation.replies import code_in

_UNASSERTED = "exact_match = exp == (out is not None)\n\n"


class HumanEval(Layout):
    """Also HumanEval+ in its `OriginFmt`."""

    marks: ClassVar = {"entry_point"}

    test: str
    entry_point: str
    canonical_solution: str | None = None

    def checks(self) -> Fields:
        has_check = re.search(r"(?m)^def +check *\(", self.test)
        return {"tests": f"{self.test}\ncheck({self.entry_point})\n" if has_check else self.test}

    def references(self) -> list[Code]:
        return [Code(self.canonical_solution, is_whole=False)] if self.canonical_solution else []

    def whole(self, source: str) -> Program:
        """Some tests call helpers of the prompt, which a whole program may lack, or may have changed."""
        head = self.prompt[: max(0, self.prompt.rfind(f"\ndef {self.entry_point}("))]
        is_needed = any(f"{name}(" in self.test for name in re.findall(r"(?m)^def +(\w+)", head))
        return Program(source, f"{head}\n" if is_needed and "from __future__" not in source else "")

    def definition(self) -> re.Pattern[str]:
        return python_definition(self.entry_point)


class BigCodeBench(HumanEval):
    marks: ClassVar = {"entry_point", "libs"}

    prompt: str = Field(validation_alias=AliasChoices("prompt", "complete_prompt"))

    def checks(self) -> Fields:
        """As in its harness, the tests run in order, in the process of the source."""
        return {"tests": self.test, "sealed": False, "stop_at_first_failure": True}

    def whole(self, source: str) -> Program:
        """Its harness puts the prompt's imports and constants before a whole program too."""
        return Program(source) if "from __future__" in source else self.continued(f"\n{source}")


class MBPP(Layout):
    """Also MBPP+ in its `OriginFmt`. The prompt is prose, so every sample is a whole program."""

    marks: ClassVar = {"test_list"}
    notes: ClassVar = {"challenge_test_list", "source_file"}

    code: str | None = None
    test_list: list[str]
    test_imports: tuple[str, ...] = ()
    test_setup_code: str = ""
    test: str = ""  # MBPP+ has all of its tests here

    def checks(self) -> Fields:
        # Three tasks of MBPP+ work out whether a result is right, and forget to assert it.
        test = self.test.replace(_UNASSERTED, f"{_UNASSERTED}    assert exact_match\n")
        parts = [*self.test_imports, self.test_setup_code, *([test] if test else self.test_list)]
        return {"tests": "\n".join(filter(None, parts))}

    def references(self) -> list[Code]:
        return [Code(self.code, is_whole=True)] if self.code else []

    def continued(self, completion: str) -> Program:
        return Program(completion)

    def definition(self) -> re.Pattern[str] | None:
        defined = re.findall(r"(?m)^def +(\w+)", self.code or "")
        called = [name for name in defined if any(name in test for test in self.test_list)]
        return python_definition(called[-1]) if called else None


class DS1000(Layout):
    """Its tests take the code as a text, and run it in their midst."""

    marks: ClassVar = {"code_context"}

    task_id: str | int = Field(validation_alias=AliasChoices("task_id", AliasPath("metadata", "problem_id")))
    code_context: str
    reference_code: str | None = None

    def checks(self) -> Fields:
        calls = [name for name in ("test_execution", "test_string") if f"def {name}(" in self.code_context]
        tests = self.code_context + "".join(f"\n{name}(_solution)" for name in calls)
        return {"tests": tests, "sealed": False}

    def references(self) -> list[Code]:
        return [Code(self.reference_code, is_whole=True)] if self.reference_code else []

    def program(self, code: Code) -> Program:
        text = code_in(code.text, PYTHON_TAGS, None) or code.text
        text = re.split("</code>|\nEND SOLUTION", text)[0].replace("<code>", "")
        context = self.code_context.partition("\nexec_context = ")[2].replace('"""', "\n")
        return Program(f"_solution = {text!r}\n{declared_imports(text)}{declared_imports(context)}")
