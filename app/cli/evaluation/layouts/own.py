"""Our own layout: the fields of an item of `/executions`, but for its source."""

from typing import ClassVar

from app.cli.evaluation.layouts.layout import Code, Layout, Program
from app.cli.evaluation.lines import Fields
from app.cli.evaluation.replies import code_in
from judge.languages import language_named
from judge.sandbox.runtimes import DEFAULT_LANGUAGE


class Own(Layout, extra="allow"):
    marks: ClassVar = set()

    language: str = DEFAULT_LANGUAGE
    reference: str | None = None

    def checks(self) -> Fields:
        return {**(self.model_extra or {}), "language": self.language}

    def references(self) -> list[Code]:
        return [Code(self.reference, is_whole=True)] if self.reference else []

    def program(self, code: Code) -> Program:
        if language_named(self.language).is_python:
            return super().program(code)
        tags = (self.language, self.language.rstrip("0123456789"), "c++", "js", "rs", "golang")
        if block := code_in(code.text, tags, None):
            return self.whole(block)
        return self.whole(code.text) if code.is_whole else self.continued(code.text)
