"""The cases of a package: their data, how each is checked, and what it is called."""

import posixpath
from collections import Counter
from dataclasses import dataclass

from judge.model.blobs import Blob
from judge.model.messages import msg
from judge.model.problem import (
    Case,
    Comparison,
    Group,
    ProblemError,
    Rules,
    Source,
    Text,
    Transcript,
    Validator,
)
from judge.model.transcripts import turns_of
from judge.packages import limits
from judge.packages.extras import EXTRAS, ExtrasYaml
from judge.packages.icpc.data import CaseFiles, DataFolder, judging_order
from judge.packages.icpc.flags import comparison_from
from judge.packages.icpc.manifest import MANIFEST, Manifest, words
from judge.packages.icpc.scoring import SCORED_SAMPLES, Scored
from judge.packages.locales import read_markdown
from judge.packages.names import check_name
from judge.packages.package import Package, prefix_errors
from judge.packages.rules import check_case_count

INTERACTION = ".interaction"


@dataclass(frozen=True)
class CaseReader:
    package: Package
    manifest: Manifest
    extras: ExtrasYaml
    output_validator: Source | None
    validators: tuple[Validator, ...]

    def read(self, data: DataFolder, scoring: list[Scored]) -> tuple[tuple[Case, ...], tuple[Group, ...]]:
        groups = tuple(scored.group(self.extras.group_names) for scored in scoring)
        group_of = {
            name: group.name for scored, group in zip(scoring, groups, strict=True) for name in scored.cases
        }
        listed = {name: index for index, name in enumerate(self.extras.case_names)}

        def order(case: CaseFiles) -> tuple[bool, int, list[str]]:
            return (
                case.name.startswith("secret/"),
                listed.get(case.name, len(listed)),
                judging_order(case.name),
            )

        with prefix_errors(EXTRAS):
            for name in (*self.extras.case_names.values(), *self.extras.group_names.values()):
                check_name(name)
        cases = _with_scored_samples_apart(
            [self._case(files, group_of.get(files.name)) for files in sorted(data.all_cases(), key=order)]
        )
        for names in ([case.name for case in cases], ["sample", *(group.name for group in groups)]):
            if repeated := [name for name, count in Counter(names).items() if count > 1]:
                raise ProblemError(
                    msg(
                        "name_used_twice",
                        "{file}: the name {name} is used twice",
                        file=EXTRAS,
                        name=repeated[0],
                    )
                )
        return cases, groups

    def transcripts(self) -> tuple[Transcript, ...]:
        """The samples' `.interaction` files. One need not belong to a case."""
        package, transcripts, turns = self.package, [], 0
        names = [name for name in package.under("data/sample") if name.endswith(INTERACTION)]
        check_case_count(len(names))
        for name in names:
            with prefix_errors(name):
                if not self.manifest.interactive:
                    raise ProblemError(
                        msg(
                            "transcript_not_interactive", "problem.yaml does not call the problem interactive"
                        )
                    )
            text = package.text(name)
            with prefix_errors(name):
                if (turns := turns + len(turns_of(text))) > limits.MAX_TURNS:
                    raise ProblemError(
                        msg(
                            "too_many_turns",
                            "the sample conversations have more than {most} turns in all",
                            most=limits.MAX_TURNS,
                        )
                    )
            path = name.removeprefix("data/").removesuffix(INTERACTION)
            if f"data/{path}.in" in package:
                transcripts.append(Transcript(name=self.extras.case_names.get(path, path), text=text))
            else:
                transcripts.append(Transcript(name=path, text=text, explanation=self._explanation(path)))
        return tuple(sorted(transcripts, key=lambda each: each.name))

    def _explanation(self, path: str) -> Text:
        return read_markdown(self.package, f"tutor/samples/{path.removeprefix('sample/')}")

    def _case(self, files: CaseFiles, group: str | None) -> Case:
        sample = files.name.startswith("sample/")
        rules = self._rules(files)
        given, answer = self._data(files.input), self._data(files.answer) if files.answer else None
        if self.manifest.interactive and answer is None:
            answer = self.package.empty_data()
        return Case(
            name=self.extras.case_names.get(files.name, files.name),
            group=group,
            sample=sample,
            input=given,
            answer=answer,
            rules=rules,
            shown_input=self._stand_in(files.shown_input, given),
            shown_answer=self._stand_in(files.shown_answer, answer),
            explanation=self._explanation(files.name) if sample else {},
        )

    def _stand_in(self, name: str | None, real: Blob | None) -> Blob | None:
        """The data to show in place of a sample's own, unless it is the same."""
        shown = self._data(name) if name else None
        return None if shown == real else shown

    def _rules(self, files: CaseFiles) -> Rules:
        own = words(files.settings.output_validator_args or [])
        arguments = _bounded([*words(self.manifest.validator_flags), *own], files.origin)
        validator_args = self._validator_arguments(files)
        if self.output_validator:
            return Rules(checker_args=arguments, validator_args=validator_args)
        return Rules(comparison=self._comparison(arguments, files.origin), validator_args=validator_args)

    def _comparison(self, arguments: tuple[str, ...], origin: str) -> Comparison:
        with prefix_errors(MANIFEST):
            comparison_from(words(self.manifest.validator_flags))
        with prefix_errors(origin):
            return comparison_from(arguments)

    def _validator_arguments(self, files: CaseFiles) -> tuple[str, ...]:
        each = {_arguments_for(validator, files) for validator in self.validators if validator.takes_args}
        if len(each) > 1:
            raise ProblemError(
                msg(
                    "validator_arguments_differ",
                    "{file}: different arguments for each input validator are not supported",
                    file=files.origin,
                )
            )
        return each.pop() if each else ()

    def _data(self, name: str) -> Blob:
        if name in self.extras.verbatim:
            return self.package.verbatim(name, limits.MAX_CASE_BYTES)
        return self.package.case_data(name)


def _with_scored_samples_apart(cases: list[Case]) -> tuple[Case, ...]:
    """Only hidden cases earn points here, so a sample that does is run once more as one."""
    samples = [case for case in cases if case.sample]
    copies = [
        Case(
            name=f"secret/{SCORED_SAMPLES}/{case.name.removeprefix('sample/')}",
            group=case.group,
            input=case.input,
            answer=case.answer,
            rules=case.rules,
        )
        for case in samples
        if case.group
    ]
    return (*(case.model_copy(update={"group": None}) for case in samples), *copies, *cases[len(samples) :])


def mark_those_without_arguments(
    validators: tuple[Validator, ...], data: DataFolder
) -> tuple[Validator, ...]:
    """A package may give arguments to some of its validators, by name, and none to the rest."""
    given = [any(_arguments_for(each, files) for files in data.all_cases()) for each in validators]
    if not any(given):
        return validators
    return tuple(
        each.model_copy(update={"takes_args": gets}) for each, gets in zip(validators, given, strict=True)
    )


def _arguments_for(validator: Validator, files: CaseFiles) -> tuple[str, ...]:
    given = files.settings.input_validator_args or []
    if isinstance(given, dict):
        if given.keys() == {"name", "flags"}:
            given = {str(given["name"]): given["flags"]}
        given = given.get(validator.name) or given.get(posixpath.splitext(validator.name)[0], [])
    return _bounded(words(given), files.origin)


def _bounded(arguments: list[str], origin: str) -> tuple[str, ...]:
    if len(arguments) + sum(map(len, arguments)) > limits.MAX_ARGUMENT_CHARS:
        raise ProblemError(
            msg(
                "arguments_too_long",
                "{file}: validator arguments are longer than {most} characters",
                file=origin,
                most=limits.MAX_ARGUMENT_CHARS,
            )
        )
    return tuple(arguments)
