"""Pydantic's findings as messages. They leave out the value that was given, which may be a password."""

from pydantic import AfterValidator
from pydantic_core import ErrorDetails

from judge.model.messages import Message, MessageError, msg


class InvalidValue(MessageError, ValueError):
    """What our own validators raise."""


def within(limit_bytes: int) -> AfterValidator:
    """Text that can be written as UTF-8, in at most this many bytes."""
    return AfterValidator(lambda text: require_text(text, limit_bytes))


def require_text(text: str, limit_bytes: int) -> str:
    try:
        require_size(len(text.encode()), limit_bytes)
    except UnicodeEncodeError as error:
        cause = msg(
            "lone_surrogate_in_field",
            "has a lone surrogate at character {position}, so it is not valid Unicode",
            position=error.start + 1,
        )
        raise InvalidValue(cause) from error
    return text


def require_no_nul(text: str) -> str:
    """Refuses what could not be exported: a file with a NUL is not read as text."""
    if "\0" in text:
        raise InvalidValue(msg("text_has_nul", "must not have a NUL character"))
    return text


def require_size(size: int, limit_bytes: int) -> None:
    if size > limit_bytes:
        cause = msg(
            "field_too_large",
            "is too large: {size} bytes, over the limit of {kib} KiB",
            size=size,
            kib=limit_bytes // 1024,
        )
        raise InvalidValue(cause)


def describe_finding(finding: ErrorDetails) -> Message:
    """What is wrong with one value, worded to follow its name and a colon."""
    kind, context = finding["type"], finding.get("ctx", {})
    if isinstance(error := context.get("error"), MessageError):
        return error.message
    if context.get("field_type") == "Value" and isinstance(finding["input"], str):
        kind = f"string_{kind}"  # a text that another validator has handled is counted as a list is
    match kind:
        case "string_too_short" | "too_short" if context["min_length"] == 1:
            return msg("value_empty", "must not be empty")
        case "missing":
            return msg("value_missing", "is required")
        case "extra_forbidden":
            return msg("value_unknown", "is unknown")
        case "string_too_short":
            return msg("text_too_short", "must have at least {count} characters", count=context["min_length"])
        case "string_too_long":
            return msg("text_too_long", "must have at most {count} characters", count=context["max_length"])
        case "too_short":
            return msg("too_few_items", "must have at least {count} items", count=context["min_length"])
        case "too_long":
            return msg("too_many_items", "must have at most {count} items", count=context["max_length"])
        case "greater_than":
            return msg("number_not_above", "must be greater than {bound}", bound=str(context["gt"]))
        case "greater_than_equal":
            return msg("number_too_small", "must be at least {bound}", bound=str(context["ge"]))
        case "less_than":
            return msg("number_not_below", "must be less than {bound}", bound=str(context["lt"]))
        case "less_than_equal":
            return msg("number_too_large", "must be at most {bound}", bound=str(context["le"]))
        case "enum" | "literal_error":
            choices = context["expected"].replace(" or ", ", ")
            return msg("not_a_choice", "must be one of {choices}", choices=choices)
        case "string_pattern_mismatch":
            return msg("pattern_mismatch", "must match the pattern {pattern}", pattern=context["pattern"])
        case "string_unicode":
            return msg("not_unicode", "is not valid Unicode")
        case "timezone_aware":
            return msg("zone_missing", "must have a timezone, such as +08:00")
        case "finite_number":
            return msg("not_finite", "must be a finite number")
    match kind.partition("_")[0]:
        case "string":
            return msg("not_a_string", "must be a string")
        case "int":
            return msg("not_an_integer", "must be an integer")
        case "float":
            return msg("not_a_number", "must be a number")
        case "bool":
            return msg("not_a_boolean", "must be true or false")
        case "list" | "tuple" | "set":
            return msg("not_a_list", "must be a list")
        case "dict" | "model":
            return msg("not_a_mapping", "must be keys with values")
        case "datetime":
            return msg("not_a_time", "must be a time, such as 2027-01-31T18:00:00+08:00")
    return msg("value_invalid", "is not valid: {cause}", cause=finding["msg"].removeprefix("Value error, "))
