"""The API refuses in English, for programmers. This words the common refusals for a page's reader."""

import re

from app.translation import N_, catalogue

_TRANSLATED = (
    N_("Wrong username or password."),
    N_("The old password is wrong."),
    N_("This account is disabled."),
    N_("The username %(name)s is taken."),
    N_("Registration is closed. Ask your teacher for an account."),
    N_("Only an admin may do this."),
    N_("There is no problem %(name)s."),
    N_("There is no user %(name)s."),
    N_("You have no submission %(id)s."),
    N_("You have %(count)s submissions waiting, and may have at most %(most)s."),
    N_("You already have %(count)s runs in progress."),
    N_("The judge could not run this. Try again."),
    N_("This server was started with no slots, so it runs no programs."),
    N_("The roster has no users below its heading."),
)
_SHORT_PASSWORD = N_("A password needs at least %(count)s characters.")
_REWORDED = {
    "password: String should have at least %(count)s characters": _SHORT_PASSWORD,
    "new_password: String should have at least %(count)s characters": _SHORT_PASSWORD,
    "username: must be 1 to %(count)s letters%(rest)s": N_(
        "A username has 1 to %(count)s letters, digits or any of _ . @ -, and does not start with . @ or -."
    ),
    "source: is empty": N_("The editor is empty. Write your program first."),
    "source: is too large%(rest)s limit of %(size)s": N_("The program is too long: the limit is %(size)s."),
    "Too many %(rest)s Try again in %(seconds)s s.": N_("Too many attempts. Try again in %(seconds)s s."),
    "This needs a valid token%(rest)s": N_("You are logged out. Reload the page and log in again."),
    "The CSRF token %(rest)s": N_("This page has expired. Reload it and try again."),
    "not text in an encoding %(rest)s": N_("That file is not text. Choose a .py file, saved as UTF-8."),
    "The roster must be CSV%(rest)s": N_(
        "Save the roster as CSV, with a heading row that has a username column."
    ),
    "Not Found": N_("There is no page at this address."),
}
_MESSAGES = {
    re.compile(re.sub(r"%\\\((\w+)\\\)s", r"(?P<\1>.*)", re.escape(detail)), re.DOTALL): message
    for detail, message in ({message: message for message in _TRANSLATED} | _REWORDED).items()
}


def reword(detail: str, locale: str) -> str:
    """A refusal that is not known here stays as it is."""
    parts = [_known(part, locale) for part in detail.split("; ")]  # one for each invalid field
    if all(parts):
        return " ".join(parts)
    return _known(detail, locale) or detail


def _known(detail: str, locale: str) -> str:
    for pattern, message in _MESSAGES.items():
        if match := pattern.fullmatch(detail):
            return catalogue(locale).gettext(message) % match.groupdict()
    return ""
