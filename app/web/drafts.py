"""The problem editor. Its page shows one part of a draft at a time, and its script saves through the API."""

import re
from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Body, Query, Response
from fastapi.responses import HTMLResponse
from markupsafe import Markup

from app.accounts.auth import TeacherRoute
from app.authoring.drafts import cases, programs
from app.authoring.drafts.fields import read_field, titles_of
from app.authoring.drafts.findings import CASE, MISTAKE, Labels
from app.authoring.drafts.parameters import AS_OWNER, DraftDep
from app.authoring.drafts.programs import Role
from app.authoring.drafts.schemas import DraftId, DraftResult, DraftSummary
from app.authoring.drafts.storage import Draft
from app.authoring.drafts.tree import Tree
from app.authoring.drafts.work import KIND
from app.authoring.job_parameters import JobsDep
from app.core.translation import LOCALES
from app.problems.schemas import QuestionWithKey
from app.submissions.reports import rejudge_status
from app.web.language_menu import ace_mode
from app.web.markup import render_markdown
from app.web.view import View, Viewing
from judge.languages import FAMILIES, language_named
from judge.model.messages import MessageError
from judge.model.problem import ProblemError
from judge.packages.json_problem import Markdown
from judge.packages.locales import LOCALE, UNSTATED
from judge.packages.programs import family_of
from judge.packages.quiz.markdown import read_questions

_CASES_PER_PAGE = 20
_TYPED_CASE_BYTES = 16 * 1024  # a larger one is not loaded into the page
_SHOWN_CHARS = 200
_TEXT = re.compile(rf"(?:statement/problem|solution/solution|tutor/pitfalls|questions)\.({LOCALE})\.md")

Part = Literal["statement", "questions", "cases", "programs", "mistakes", "settings", "files", "try"]

router = APIRouter(route_class=TeacherRoute, dependencies=[AS_OWNER])


@router.get("/admin/drafts/{id}")
def editor_page(draft: DraftDep, view: Viewing, jobs: JobsDep) -> Response:
    return view.page(
        "admin/draft.html",
        ace_modes=dict.fromkeys(ace_mode(each.editor_mode) for each in FAMILIES.values()),
        draft=DraftSummary.of(draft, view.locale),
        current=view.catalog.current(draft.slug) if draft.based_on else None,
        job=jobs.latest(KIND, draft.id, view.locale),
        is_quiz=draft.is_quiz,
    )


@router.get("/fragments/drafts/{id}/parts/{part}")
def editor_part(
    draft: DraftDep, part: Part, view: Viewing, at: Annotated[str, Query(max_length=1100)] = ""
) -> Response:
    """`at` is the locale, case, mistake or file to show."""
    try:
        return _render_part(view, draft, part, at)
    except MessageError as error:  # a file that the forms read cannot be parsed
        return view.fragment("admin/draft/unreadable.html", draft=draft, cause=error.message)


@router.get("/fragments/drafts/{id}/outcome")
def outcome_of_work(draft: DraftDep, view: Viewing, jobs: JobsDep) -> Response:
    job = jobs.latest(KIND, draft.id, view.locale)
    outcome = DraftResult.model_validate((job and job.result) or {"revision": draft.revision})
    return view.fragment(
        "admin/draft/outcome.html",
        draft=draft,
        outcome=outcome,
        offers=cases.still_wanted(draft.tree, outcome.offers),
        status=rejudge_status(view.catalog, draft.slug) if outcome.version else None,
        locate=_locate,
        labelled=Labels(draft.tree).put_into,
    )


@router.post("/fragments/drafts/{id}/preview")
def preview(
    id: DraftId,
    view: Viewing,
    text: Annotated[Markdown, Body(embed=True)],
    kind: Literal["", "questions"] = "",
) -> Response:
    return HTMLResponse(_preview(view, id, text, kind))


def _render_part(view: View, draft: Draft, part: Part, at: str) -> Response:
    tree = draft.tree
    context: dict[str, object] = {}
    if part != "files":
        context["locales"] = _locales(draft, view.locale)
    if part in ("programs", "settings", "try"):
        is_function = bool(read_field(draft, "function"))

        def can_solve(language: str) -> bool:
            return not is_function or language_named(language).is_python

        context["languages"] = [each for each in view.queue.languages() if can_solve(each.name)]
        context["families"] = [each for each in FAMILIES.values() if can_solve(each.name)]
    if part in ("cases", "try"):
        names = cases.names_of(tree)
        listed = list(names)
        pages = [listed[start : start + _CASES_PER_PAGE] for start in range(0, len(listed), _CASES_PER_PAGE)]
        shown = next((page for page in pages if at in page), pages[0] if pages else [])
        context |= {"names": names, "pages": pages, "shown": shown, "groups": cases.groups_of(tree)}
    return view.fragment(
        f"admin/draft/{part}.html",
        draft=draft,
        tree=tree,
        at=at,
        value=partial(read_field, draft),
        rendered=partial(_preview, view, draft.id),
        files_of=lambda role: programs.files_of(tree, Role(role)),
        mistakes=partial(programs.mistakes_of, tree),
        can_type=partial(tree.is_text, limit=_TYPED_CASE_BYTES),
        start_of=partial(_start_of, tree),
        mode_of=lambda path: (
            ace_mode(language_named(family).editor_mode) if (family := family_of(path)) else ""
        ),
        ace_mode=ace_mode,
        **context,
    )


def _locales(draft: Draft, readers: str) -> list[str]:
    """The reader's first, unless the problem is written only in others."""
    paths = (path for path, entry in draft.tree.entries.items() if entry.blob.size)
    written = [*titles_of(draft), *(match[1] for match in map(_TEXT.fullmatch, paths) if match)]
    first = [readers] if readers in written or not written else []
    return list(dict.fromkeys([*first, *sorted(written), *LOCALES]))


def _preview(view: View, id: str, text: str, kind: str = "") -> Markup:
    if kind != "questions" or not text.strip():
        return _markdown(id, text)
    questions, cause = [], None
    try:
        questions = read_questions({UNSTATED: text}, {UNSTATED: ""})
    except ProblemError as error:
        cause = error.message
    drawn = view.fragment(
        "admin/draft/questions_preview.html",
        questions=[QuestionWithKey.of(each, view.locale) for each in questions],
        cause=cause,
        render=partial(_markdown, id),
    )
    return Markup(bytes(drawn.body).decode())


def _markdown(id: str, text: str) -> Markup:
    return Markup(render_markdown(text, f"/api/v1/admin/drafts/{id}/files/statement/"))


def _start_of(tree: Tree, path: str) -> str:
    return tree.file(path).head().decode(errors="replace")[:_SHOWN_CHARS]


def _locate(place: str) -> tuple[Part, str]:
    """The part of the editor that has a finding's place, and what to show of it."""
    kind, colon, name = place.partition(":")
    if found := re.fullmatch(rf"file:questions\.({LOCALE})\.md", place):
        return "questions", found[1]
    if colon:
        parts: dict[str, Part] = {CASE: "cases", MISTAKE: "mistakes"}
        return parts.get(kind + colon, "files"), name
    if place in set(Role):
        return "programs", ""
    return "statement" if place == "statement" else "cases" if place == "cases" else "settings", ""
