"""What the pages call the API's fixed names."""

from app.translation import N_, catalogue
from judge.results import Verdict

VERDICTS = {
    Verdict.AC: N_("Accepted"),
    Verdict.WA: N_("Wrong answer"),
    Verdict.TLE: N_("Time limit exceeded"),
    Verdict.MLE: N_("Memory limit exceeded"),
    Verdict.OLE: N_("Output limit exceeded"),
    Verdict.RE: N_("Runtime error"),
    Verdict.CE: N_("Syntax error"),
    Verdict.JE: N_("Judge error"),
}

ADVICE = {
    Verdict.WA: N_("The output differs from the answer. Look at the first case that failed."),
    Verdict.TLE: N_("Look for a loop that never ends, or find a way that does less work."),
    Verdict.MLE: N_("Look for a list that keeps growing, or keep less data at once."),
    Verdict.OLE: N_("Look for a print inside a loop that never ends, and remove debugging output."),
    Verdict.RE: N_("The program raised an exception, or exited with a code other than 0."),
    Verdict.CE: N_("Python could not read the program. Mend the line that it names."),
    Verdict.JE: N_("The judge itself failed. This does not count against you: try again, or tell an admin."),
}

DIFFICULTIES = {"easy": N_("Easy"), "medium": N_("Medium"), "hard": N_("Hard")}

# Any other tag is shown as its author wrote it.
_TAGS = (
    *(N_("attention"), N_("convolution"), N_("embedding"), N_("matrices"), N_("quantisation")),
    N_("basics"),
    *(N_("arrays"), N_("binary search"), N_("dynamic programming"), N_("geometry"), N_("graphs")),
    *(N_("greedy"), N_("math"), N_("recursion"), N_("simulation"), N_("sorting"), N_("strings"), N_("trees")),
)


def tag_label(tag: str, locale: str) -> str:
    return catalogue(locale).gettext(tag) if tag in _TAGS else tag


def with_stored_tags(search: str, locale: str) -> str:
    """A search in which each translated tag is replaced by the tag itself."""
    stored = {tag_label(tag, locale): tag for tag in _TAGS}
    return " ".join(stored.get(word, word) for word in search.split())
