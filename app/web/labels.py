"""What the pages call the API's fixed names."""

from app.core.translation import N_, catalogue
from judge.model.results import Verdict

VERDICTS = {
    Verdict.AC: N_("Accepted"),
    Verdict.WA: N_("Wrong answer"),
    Verdict.TLE: N_("Time limit exceeded"),
    Verdict.MLE: N_("Memory limit exceeded"),
    Verdict.OLE: N_("Output limit exceeded"),
    Verdict.RE: N_("Runtime error"),
    Verdict.CE: N_("Syntax error"),
    Verdict.JE: N_("Judge error"),
    Verdict.SK: N_("Skipped"),
}

_FIELDS = {
    "username": N_("Username"),
    "name": N_("Name"),
    "password": N_("Password"),
    "old_password": N_("Old password"),
    "new_password": N_("New password"),
    "source": N_("Code"),
    "stdin": N_("My input"),
}

DIFFICULTIES = {"easy": N_("Easy"), "medium": N_("Medium"), "hard": N_("Hard")}

# Any other tag is shown as its author wrote it.
_TAGS = (
    *(N_("attention"), N_("convolution"), N_("embedding"), N_("matrices"), N_("quantisation")),
    N_("basics"),
    *(N_("arrays"), N_("binary search"), N_("dynamic programming"), N_("geometry"), N_("graphs")),
    *(N_("greedy"), N_("math"), N_("recursion"), N_("simulation"), N_("sorting"), N_("strings"), N_("trees")),
)


def field_labels(locale: str) -> dict[str, str]:
    """What a page calls the API's fields, for refusals that name them."""
    return {field: catalogue(locale).gettext(label) for field, label in _FIELDS.items()}


def tag_label(tag: str, locale: str) -> str:
    return catalogue(locale).gettext(tag) if tag in _TAGS else tag


def with_stored_tags(search: str, locale: str) -> str:
    """A search in which each translated tag is replaced by the tag itself."""
    stored = {tag_label(tag, locale): tag for tag in _TAGS}
    return " ".join(stored.get(word, word) for word in search.split())
