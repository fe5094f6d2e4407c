"""YAML files into pydantic models, with bounds on their size and errors that name the key."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from judge.model.messages import Message, msg
from judge.model.problem import ProblemError
from judge.model.validation import describe_finding
from judge.packages import limits
from judge.packages.package import Package, prefix_errors, prefixed

_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_NOT_TEXT = re.compile(r"[\0\ud800-\udfff]")
_NULLS = ("~", "null", "Null", "NULL")
_TYPING_SLIPS = {
    "\n\t": msg("yaml_tabs", "; indent with spaces, not tabs"),
    "\xa0": msg(
        "yaml_no_break_spaces",
        "; the file has no-break spaces, as text copied from a web page does: retype them",
    ),
}


class Section(BaseModel):
    """A YAML mapping. Scalars arrive as strings and each field's type decides what they mean.

    So a title of `2048`, the language `no` and the tolerance `1e-6` all are what their author meant.
    """

    model_config = ConfigDict(extra="allow", allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _without_blank_values(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        return {key: value for key, value in data.items() if value != ""}


S = TypeVar("S", bound=Section)


def read_yaml(
    package: Package, name: str, model: type[S], *, strict: bool = False, last_wins: bool = False
) -> S:
    """A missing file reads as an empty one. Unknown keys are warnings, or errors when `strict`.

    A key that is given two values is an error, or a warning when `last_wins`.
    """
    if name not in package:
        return model()
    text = package.text(name, limits.MAX_YAML_BYTES)
    with prefix_errors(name):
        package.yaml_bytes += _expanded_size(text)
        if package.yaml_bytes > limits.MAX_YAML_TOTAL_BYTES:
            total = limits.in_units(limits.MAX_YAML_TOTAL_BYTES)
            raise ProblemError(
                msg("yaml_total_too_large", "the package's YAML files come to more than {limit}", limit=total)
            )
        repeats: list[Message] = []
        data = _parse(text, repeats)
        if repeats and not last_wins:
            raise ProblemError(repeats[0])
        package.warnings += [
            prefixed(name, msg("yaml_last_value_counts", "{repeat}; the last value counts", repeat=repeat))
            for repeat in repeats[:20]
        ]
        section = validated(data, model)
        for count, complaint in enumerate(_unknown_keys(section, "")):
            if strict:
                raise ProblemError(complaint)
            if count == 20:
                break
            package.warnings.append(prefixed(name, complaint))
    return section


def parse_yaml(text: str) -> object:
    """A document as mappings, lists and texts, for a caller that edits it. Raises ProblemError."""
    _expanded_size(text)
    return _parse(text, [])


def describe(error: ValidationError) -> Message:
    # Of a union's branches, the one that got furthest says the most. Their labels are not keys.
    detail = max(error.errors(include_url=False), key=lambda each: len(each["loc"]))
    keys = [
        str(key) for key in detail["loc"] if "[" not in str(key) and key not in ("str", "constrained-str")
    ]
    message = describe_finding(detail)
    if detail["type"] == "model_type":
        message = msg("yaml_not_a_mapping", "expected keys with values, such as `key: value`")
    return prefixed(".".join(keys), message) if keys else message


def _expanded_size(text: str) -> int:
    """Measure the document from the parser's events, before anything is built from it."""
    size = 0
    sizes: dict[str | None, int] = {}  # by anchor
    opened: list[tuple[str | None, int]] = []
    try:
        for event in yaml.parse(text, _Loader):
            if isinstance(event, yaml.CollectionStartEvent):
                opened.append((event.anchor, size))
                size += 4
            elif isinstance(event, yaml.CollectionEndEvent):
                anchor, before = opened.pop()
                sizes[anchor] = size - before
            elif isinstance(event, yaml.ScalarEvent):
                sizes[event.anchor] = len(event.value) + 4
                size += sizes[event.anchor]
            elif isinstance(event, yaml.AliasEvent):
                if any(anchor == event.anchor for anchor, _ in opened):
                    raise ProblemError(
                        msg("yaml_alias_loop", "a YAML bomb: an alias refers to the value that holds it")
                    )
                size += sizes.get(event.anchor, 4)
            if len(opened) > limits.MAX_YAML_DEPTH:
                raise ProblemError(
                    msg(
                        "yaml_too_deep",
                        "YAML nested more than {depth} levels deep",
                        depth=limits.MAX_YAML_DEPTH,
                    )
                )
            if size > limits.MAX_YAML_BYTES:
                largest = limits.in_units(limits.MAX_YAML_BYTES)
                raise ProblemError(
                    msg(
                        "yaml_too_large",
                        "too large, or a YAML bomb: with its aliases it is over {limit}",
                        limit=largest,
                    )
                )
    except (yaml.YAMLError, ValueError) as error:
        raise _invalid(error, text) from error
    return size


def _parse(text: str, repeats: list[Message]) -> object:
    try:
        node = yaml.compose(text, _Loader)
        return {} if node is None else _value(node, 0, repeats) or {}
    except yaml.YAMLError as error:
        raise _invalid(error, text) from error


def _value(node: yaml.Node, depth: int, repeats: list[Message]) -> Any:
    """Unlike PyYAML's constructors, this reports each key that is given two values."""
    if depth > limits.MAX_YAML_DEPTH:
        raise ProblemError(
            msg(
                "yaml_aliases_too_deep",
                "YAML aliases nested more than {depth} levels deep",
                depth=limits.MAX_YAML_DEPTH,
            )
        )
    if isinstance(node, yaml.SequenceNode):
        return [_value(item, depth + 1, repeats) for item in node.value]
    if isinstance(node, yaml.ScalarNode):
        if _NOT_TEXT.search(node.value):
            raise ProblemError(
                msg(
                    "yaml_bad_escape",
                    "line {line}: an escape here is not a character of text",
                    line=node.start_mark.line + 1,
                )
            )
        return node.value
    mapping: dict[str, Any] = {}
    for key_node, value_node in node.value:
        key, line = _value(key_node, depth + 1, repeats), key_node.start_mark.line + 1
        if not isinstance(key, str):
            raise ProblemError(
                msg("yaml_key_not_text", "line {line}: a key must be plain text; put it in quotes", line=line)
            )
        null = isinstance(value_node, yaml.ScalarNode) and not value_node.style and value_node.value in _NULLS
        value = "" if null else _value(value_node, depth + 1, repeats)
        if mapping.get(key, value) != value:
            repeats.append(
                msg("yaml_key_repeated", "line {line}: the key {key} is given twice", line=line, key=key[:80])
            )
        mapping[key] = value
    return mapping.pop("<<") | mapping if isinstance(mapping.get("<<"), dict) else mapping


def _invalid(error: Exception, text: str) -> ProblemError:
    if not isinstance(error, yaml.MarkedYAMLError) or not error.problem_mark:
        return ProblemError(msg("yaml_invalid", "not valid YAML: {cause}", cause=str(error).splitlines()[0]))
    index = error.problem_mark.line
    line = "".join(text.splitlines()[index : index + 1])
    advice = next((advice for found, advice in _TYPING_SLIPS.items() if found in text), "")
    return ProblemError(
        msg(
            "yaml_invalid_line",
            "line {line}: not valid YAML: {cause} in {text!r}{advice}",
            line=index + 1,
            cause=str(error.problem),
            text=line[:60],
            advice=advice,
        )
    )


def validated(data: object, model: type[S]) -> S:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise ProblemError(describe(error)) from error


def _unknown_keys(value: object, path: str) -> Iterator[Message]:
    if isinstance(value, list):
        for index, item in enumerate(value):
            yield from _unknown_keys(item, f"{path}{index}.")
    elif isinstance(value, Section):
        fields = type(value).model_fields
        for key in value.model_extra or {}:
            nearest = get_close_matches(
                key[:80].lower(), [each.alias or name for name, each in fields.items()], n=1
            )
            shown = path + key[:80]
            if nearest:
                yield msg(
                    "yaml_key_misspelt",
                    "{key} is unknown; did you mean {nearest}?",
                    key=shown,
                    nearest=nearest[0],
                )
            else:
                yield msg("yaml_key_unknown", "{key} is unknown", key=shown)
        for key in fields:
            yield from _unknown_keys(getattr(value, key), f"{path}{key}.")
