"""Says for a person at a form what the API says for programmers."""

from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError

from app.core.errors import Invalid, Refusal
from app.core.failures import about, describe_invalid
from app.web.labels import field_label
from judge.model.messages import Message, msg

_LOGGED_OUT = msg("logged_out", "You are logged out. Reload the page and log in again.")
_NOT_A_TIME = msg("form_not_a_time", "must be a date with a time")
_WRONG_FORM = msg("form_wrong_form", "is not in the expected form")
_OUTDATED = msg("form_outdated", "This page is out of date. Reload it and try again.")

# These speak of headers, JSON, patterns and the API's own words.
_PLAIN = {
    "token_required": _LOGGED_OUT,
    "csrf_stale": _OUTDATED,
    "invalid_json": _OUTDATED,
    "body_not_json": _OUTDATED,
    "method_not_allowed": _OUTDATED,
    "request_malformed": _OUTDATED,
    "not_a_time": _NOT_A_TIME,
    "zone_missing": _NOT_A_TIME,
    "not_a_string": _WRONG_FORM,
    "not_a_list": _WRONG_FORM,
    "not_a_mapping": _WRONG_FORM,
    "not_a_boolean": _WRONG_FORM,
    "value_invalid": _WRONG_FORM,
    "not_a_choice": msg("form_not_a_choice", "must be one of the choices that are offered"),
    "pattern_mismatch": msg("form_pattern", "is too long, or has a character that is not allowed there"),
}


def for_a_person(error: Exception, locale: str) -> Exception:
    """Rewords any error that has a message for the API's callers."""
    return as_refusal(error, locale) if isinstance(error, RequestValidationError | Refusal) else error


def as_refusal(error: RequestValidationError | ValidationError | Refusal, locale: str) -> Refusal:
    """The same refusal in plain words, with fields named by their labels. Its status and its code stay."""
    refusal = error if isinstance(error, Refusal) else Invalid(describe_invalid(error.errors()))
    text = _reworded(refusal.message, locale)
    worded = Message(code=refusal.message.code, template="{text}", parameters={"text": text})
    return type(refusal)(worded, refusal.retry_after_s)


def _reworded(message: Message, locale: str) -> Message:
    parameters = {
        name: _reworded(value, locale) if isinstance(value, Message) else value
        for name, value in message.parameters.items()
    }
    if message.code == "field_finding" and isinstance(cause := parameters["cause"], Message):
        return about(field_label(str(parameters["name"]), locale), cause)
    return _PLAIN.get(message.code) or message.model_copy(update={"parameters": parameters})
