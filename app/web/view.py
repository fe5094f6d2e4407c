"""One reader's view of the site: who they are, their locale, and how a template becomes their page."""

import functools
import secrets
from dataclasses import dataclass
from typing import Annotated
from urllib.parse import quote, urlencode

import jinja2
from fastapi import Depends, Request, Response
from fastapi.responses import HTMLResponse

from app.accounts.auth import Visitor, csrf_token, set_cookie, token_of
from app.accounts.limits import UserLimits
from app.accounts.schemas import AdminToken, User
from app.core.database import Database
from app.core.locale import LOCALE_COOKIE, locale_of
from app.core.parts import part_of
from app.core.settings import Settings
from app.core.translation import LOCALES, catalogue, translate
from app.problems.catalog import Catalog
from app.problems.sharing import may_edit
from app.problems.tags import tag_label
from app.queue.queue import Queue
from app.seats.gate import LAB, Lab
from app.web import display, labels
from judge.languages import has_one_of, titles_of
from judge.model.function import named_arguments
from judge.tutor.advice import ADVICE

DAY_S = 24 * 60 * 60

# The nonce is for the style sheets that Ace makes, and data: for its icons.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'nonce-{nonce}'; img-src 'self' data:; "
    "object-src 'self'; frame-src 'self'; "  # a statement that is a PDF
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


@dataclass(frozen=True)
class View:
    request: Request
    user: User | None

    @property
    def database(self) -> Database:
        return part_of(self.request, Database)

    @property
    def catalog(self) -> Catalog:
        return part_of(self.request, Catalog)

    @property
    def queue(self) -> Queue:
        return part_of(self.request, Queue)

    @property
    def limits(self) -> UserLimits:
        return part_of(self.request, UserLimits)

    @property
    def settings(self) -> Settings:
        return part_of(self.request, Settings)

    @property
    def token_admin(self) -> User:
        """The user whom the admin token stands for."""
        return part_of(self.request, AdminToken).user

    @property
    def locale(self) -> str:
        wanted = locale_of(self.request)
        return wanted if wanted in LOCALES else "en"

    @property
    def csrf_token(self) -> str:
        return csrf_token(token_of(self.request)) if self.user else ""

    @property
    def lab(self) -> Lab | None:
        """The exam that keeps the reader, or their browser, from the rest of the site."""
        return self.request.scope.get(LAB)

    @property
    def is_for_script(self) -> bool:
        """Whether a page's script is asking, and not the browser itself or a program."""
        return self.request.headers.get("x-requested-with") == "emberjudge"

    @property
    def path(self) -> str:
        path: str = self.request.scope["path"]
        return quote("/" + path.lstrip("/"))  # two slashes would name another site

    def may_edit(self, slug: str) -> bool:
        return self.user is not None and self.user.may_teach and may_edit(self.database, self.user, slug)

    def here(self, **changes: object) -> str:
        """This page's address, with some parameters changed.

        An empty one is left out, and so are those that act once: to choose a locale, or reopen a submission.
        """
        parameters = {**self.request.query_params, "lang": None, "submission": None, **changes}
        query = urlencode({name: value for name, value in parameters.items() if value})
        return f"{self.path}?{query}" if query else self.path

    def fragment(self, template: str, /, **context: object) -> HTMLResponse:
        nonce = secrets.token_urlsafe(16)
        html = _templates(self.locale).get_template(template).render(context, view=self, nonce=nonce)
        headers = {
            "Content-Security-Policy": _POLICY.format(nonce=nonce),
            "Referrer-Policy": "same-origin",
            "Cache-Control": "no-store",  # the next person at this computer may press Back
        }
        return HTMLResponse(html.encode(errors="replace"), headers=headers)

    def page(self, template: str, status: int = 200, /, **context: object) -> HTMLResponse:
        """Renders a whole page, and remembers a locale that `?lang=` chose."""
        response = self.fragment(template, **context)
        response.status_code = status
        if self.request.query_params.get("lang"):
            self.set_cookie(response, LOCALE_COOKIE, self.locale, 365 * DAY_S)
        return response

    def set_cookie(self, response: Response, name: str, value: str, max_age_s: int | None = None) -> None:
        set_cookie(self.request, response, name, value, max_age_s)


async def _view(request: Request, user: Visitor) -> View:
    return View(request, user)


Viewing = Annotated[View, Depends(_view)]


@functools.cache
def _templates(locale: str) -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("app.web"),
        extensions=["jinja2.ext.i18n"],
        undefined=jinja2.StrictUndefined,
        autoescape=True,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.install_gettext_translations(catalogue(locale), newstyle=True)  # type: ignore[attr-defined]
    templates.globals.update(
        labels=labels, ADVICE=ADVICE, mark_difference=display.mark_difference, mark_value=display.mark_value
    )
    templates.globals.update(has_one_of=has_one_of, titles_of=titles_of)
    templates.filters.update(
        markdown=display.markdown,
        highlighted=display.highlighted,
        with_marked_lines=display.with_marked_lines,
        excerpt=display.excerpt,
        named_arguments=named_arguments,
        translated=functools.partial(translate, locale=locale),
    )
    for label in (tag_label, labels.language_label, labels.credit_label, labels.group_labels):
        templates.filters[label.__name__] = functools.partial(label, locale=locale)
    return templates
