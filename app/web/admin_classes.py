"""The staff's pages for classes: the list, and one class's term at a glance."""

from collections import Counter

from fastapi import APIRouter, Response

from app.access import classes
from app.access.parameters import ClassInPath
from app.accounts.auth import AS_STAFF, SignedIn, StaffRoute
from app.core.database import now
from app.exams import term
from app.web.view import Viewing

router = APIRouter(prefix="/admin/classes", route_class=StaffRoute, dependencies=[AS_STAFF])


@router.get("")
def class_list(view: Viewing, viewer: SignedIn) -> Response:
    return view.page("admin/classes/list.html", classes=classes.list_classes(view.database, viewer))


@router.get("/{name:path}")
def class_page(name: ClassInPath, view: Viewing, viewer: SignedIn) -> Response:
    found = term.get_term(view.database, viewer, name, now())
    tenths = Counter(min(int(row.total // 10), 9) for row in found.items if row.total is not None)
    return view.page(
        "admin/classes/class.html",
        about=classes.get_class(view.database, viewer, name),
        term=found,
        names={row.username: row.name for row in found.items},
        tenths=[tenths[each] for each in range(10)],
        members=classes.list_members(view.database, viewer, name),
        mistakes=term.common_mistakes(view.catalog, viewer, name, view.locale),
    )
