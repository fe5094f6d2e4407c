from fastapi import APIRouter, Response

from app.access import classes
from app.access.parameters import ClassInPath
from app.accounts.auth import AS_ADMIN, AS_STAFF, SignedIn, StaffRoute
from app.accounts.schemas import ClassChange, Member, Membership, SchoolClass
from app.core.parts import DatabaseDep
from app.core.schemas import Page

router = APIRouter(prefix="/admin/classes", tags=["classes"], route_class=StaffRoute, dependencies=[AS_STAFF])


@router.get("")
def list_classes(viewer: SignedIn, database: DatabaseDep) -> Page[SchoolClass]:
    """Your own, or all for an admin."""
    return Page(items=classes.list_classes(database, viewer))


@router.get("/{name:path}/members")
def list_members(name: ClassInPath, viewer: SignedIn, database: DatabaseDep) -> Page[Member]:
    return Page(items=classes.list_members(database, viewer, name))


@router.put("/{name:path}/members/{username}", responses={201: {"model": Member, "description": "A new one"}})
def put_member(
    name: ClassInPath,
    username: str,
    given: Membership,
    viewer: SignedIn,
    database: DatabaseDep,
    response: Response,
) -> Member:
    """Adds a member, or changes their role. A new pupil sits the exams that have yet to open."""
    member, is_new = classes.put_member(database, viewer, name, username, given.role)
    response.status_code = 201 if is_new else 200
    return member


@router.delete("/{name:path}/members/{username}", status_code=204)
def remove_member(name: ClassInPath, username: str, viewer: SignedIn, database: DatabaseDep) -> None:
    """A pupil keeps the exams that have opened, and their grades."""
    classes.remove_member(database, viewer, name, username)


# A name may hold a slash, so these must come after every longer path.


@router.get("/{name:path}")
def get_class(name: ClassInPath, viewer: SignedIn, database: DatabaseDep) -> SchoolClass:
    return classes.get_class(database, viewer, name)


@router.put("/{name:path}", responses={201: {"model": SchoolClass, "description": "A new class"}})
def put_class(
    name: ClassInPath,
    viewer: SignedIn,
    database: DatabaseDep,
    response: Response,
    change: ClassChange | None = None,
) -> SchoolClass:
    """Makes a class unless it exists. Only an admin makes one."""
    saved, is_new = classes.put_class(database, viewer, name, change or ClassChange())
    response.status_code = 201 if is_new else 200
    return saved


@router.patch("/{name:path}")
def change_class(
    name: ClassInPath, change: ClassChange, viewer: SignedIn, database: DatabaseDep
) -> SchoolClass:
    """Archives a class, or brings it back. Only an admin renames one."""
    return classes.change_class(database, viewer, name, change)


@router.delete("/{name:path}", status_code=204, dependencies=[AS_ADMIN])
def delete_class(name: ClassInPath, viewer: SignedIn, database: DatabaseDep) -> None:
    """Deletes a class that has no exams. Its members keep their accounts."""
    classes.delete_class(database, viewer, name)
