"""What the pages call the API's fixed names."""

import re
from collections.abc import Sequence

from app.accounts.tables import Role
from app.core.translation import N_, catalogue
from app.seats import Feedback, Phase, Rules
from judge.languages import language_named
from judge.model.problem import Group
from judge.model.results import Verdict

VERDICTS = {
    Verdict.AC: N_("Accepted"),
    Verdict.WA: N_("Wrong answer"),
    Verdict.TLE: N_("Time limit exceeded"),
    Verdict.MLE: N_("Memory limit exceeded"),
    Verdict.OLE: N_("Output limit exceeded"),
    Verdict.RE: N_("Runtime error"),
    Verdict.CE: N_("Compile error"),
    Verdict.JE: N_("Judge error"),
    Verdict.SK: N_("Skipped"),
}

ROLES = {Role.PUPIL: N_("Pupil"), Role.ASSISTANT: N_("Assistant"), Role.TEACHER: N_("Teacher")}

_FIELDS = {
    "username": N_("Username"),
    "name": N_("Name"),
    "class_name": N_("Class"),
    "time_limit_ms": N_("Time limit"),
    "memory_limit_mb": N_("Memory limit in MB"),
    "password": N_("Password"),
    "old_password": N_("Old password"),
    "new_password": N_("New password"),
    "source": N_("Code"),
    "stdin": N_("My input"),
    "title": N_("Title"),
    "problems": N_("Problems"),
    "participants": N_("Participants"),
    "opens_at": N_("Opens"),
    "closes_at": N_("Closes"),
    "duration_min": N_("Duration"),
    "extra_min": N_("Extra time"),
    "text": N_("Text"),
    "problem": N_("Problem"),
    "points": N_("Points"),
    "classes": N_("Class"),
    "weight": N_("Weight"),
    "access_code": N_("Access code"),
    "addresses": N_("Networks"),
    "languages": N_("Languages"),
    "comment": N_("Comment"),
    "count": N_("Number of problems"),
    "late_min": N_("Take late work for, in minutes"),
    "late_penalty": N_("Penalty for late work, in percent"),
    "max_submissions": N_("Submissions for each problem"),
    "feedback": N_("Feedback while it runs"),
    "slug": N_("Short name"),
    "slugs": N_("Problems"),
    "hint": N_("Hint"),
    "language": N_("Language"),
    "verdict": N_("Result"),
    "q": N_("Search"),
    "cursor": N_("Pages"),
}

PHASES = {
    Phase.UPCOMING: N_("Not open yet"),
    Phase.READY: N_("Open to start"),
    Phase.RUNNING: N_("Under way"),
    Phase.LATE: N_("Late work"),
    Phase.WAITING: N_("Time is up"),
    Phase.OVER: N_("Over"),
}

FEEDBACK = {
    Feedback.SAMPLES: N_("Samples only"),
    Feedback.SCORE: N_("Samples, verdict and score"),
    Feedback.FULL: N_("Everything, with hints"),
}

RULES = {
    Rules.POINTS: N_("The best submission counts"),
    Rules.OI: N_("OI: the last submission counts, and only the samples show until the end"),
    Rules.ICPC: N_("ICPC: problems solved, then time, with 20 min for each rejected try"),
}

DIFFICULTIES = {"easy": N_("Easy"), "medium": N_("Medium"), "hard": N_("Hard")}

_LANGUAGE_TITLES = (N_("Python (no libraries)"), N_("Python (science)"))

# The ICPC format's words for licences, and the authors of the built-in problems.
_CREDITS = {
    "public domain": N_("Public domain"),
    "educational": N_("Free for educational use"),
    "permission": N_("Used with permission"),
    "The emberjudge contributors": N_("The emberjudge contributors"),
}


def field_label(path: str, locale: str) -> str:
    """What a page calls one of the API's fields. `problems.0.points` is "Problems 1 · Points"."""
    gettext = catalogue(locale).gettext
    words: list[str] = []
    for part in path.split("."):
        if part in _FIELDS:
            words.append(gettext(_FIELDS[part]))
        elif part.isdecimal() and words:
            words[-1] += f" {int(part) + 1}"
    return " · ".join(words) or gettext("What you entered")


def language_label(name: str, locale: str) -> str:
    title = language_named(name).title
    return catalogue(locale).gettext(title) if title in _LANGUAGE_TITLES else title


def credit_label(credit: str, locale: str) -> str:
    """A problem's credit line, with the parts that are not its authors' own words translated."""
    parts = credit.split(" · ")
    return " · ".join(
        catalogue(locale).gettext(_CREDITS[part]) if part in _CREDITS else part for part in parts
    )


def group_labels(groups: Sequence[Group], locale: str) -> dict[str, str]:
    """What a page calls each group, and the samples, by name.

    A name in ASCII is a folder's, and reads only as English. Other locales get a number in its place:
    the one in the name, as the statement would say it, if that tells the groups apart.
    """
    gettext = catalogue(locale).gettext
    numbers = [re.sub(r"^\D*0*(?=\d)", "", group.name) for group in groups]
    if len(set(filter(str.isdigit, numbers))) < len(groups):
        numbers = [str(number) for number in range(1, len(groups) + 1)]
    return {"sample": gettext("Samples")} | {
        group.name: gettext("Group %(name)s") % {"name": group.name if locale == "en" else number}
        if group.name.isascii()
        else group.name
        for group, number in zip(groups, numbers, strict=True)
    }
