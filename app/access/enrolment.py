"""Gives the pupils of a roster their accounts, and adds them to their classes.

A row whose username is taken may be another person. It changes that account only if the names agree, or if
the teacher says so.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from enum import StrEnum
from typing import NamedTuple

import sqlalchemy as sa

from app.access.users import default_class, free_username, managed_among
from app.accounts import logic
from app.accounts.logic import name_key
from app.accounts.memberships import (
    class_names,
    join,
    knows,
    leave,
    not_its_teacher,
    open_class,
    own_classes,
    pupils_in,
    require_open,
    shown_to,
)
from app.accounts.passwords import Password, make_password
from app.accounts.roster import IGNORE, SHEET, Roster
from app.accounts.schemas import Credentials, LeftOut, NewUser, RosterReport, User
from app.accounts.tables import Role, users
from app.core.database import Database
from app.core.errors import Conflict, Forbidden, Invalid
from app.core.translation import translate
from app.seats.drawing import hand_over_seats, redraw_users, seating
from judge.model.messages import msg
from judge.packages.sheets import Row


class Step(StrEnum):
    CREATE = "create"
    UPDATE = "update"  # the name or the classes
    NOTHING = "nothing"
    ASK = "ask"  # someone registered this username, and may not be the pupil
    CONFLICT = "conflict"  # the account seems to be another person's
    TAKE_BACK = "take_back"


class Decisions(NamedTuple):
    """What the teacher says of doubtful accounts, by username, and of pupils who are not in the file."""

    keep: Collection[str] = ()
    take_back: Collection[str] = ()
    remove_missing: bool = False


@dataclass
class Enrolment:
    pupil: NewUser
    rows: list[Row] = field(default_factory=list)
    classes: list[str] = field(default_factory=list)
    step: Step = Step.CREATE
    account: User | None = None
    is_known: bool = False  # whether the viewer may be shown whose account it is
    renames: bool = False


class Missing(NamedTuple):
    """A pupil of one of the file's classes whom the file does not list there."""

    class_name: str
    id: int
    username: str
    name: str


class Plan(NamedTuple):
    entries: list[Enrolment]
    missing: list[Missing]
    ignored_classes: list[str]

    def having(self, *steps: Step) -> list[Enrolment]:
        return [entry for entry in self.entries if entry.step in steps]


def preview(database: Database, viewer: User, roster: Roster) -> Plan:
    """What importing the roster would do for each pupil."""
    with database.read() as connection:
        return _plan(connection, viewer, roster, Decisions())


def enrol(
    database: Database, viewer: User, roster: Roster, decisions: Decisions, key: str | None, locale: str
) -> RosterReport:
    """Imports a roster in one transaction. Hashing is slow, so it comes before that."""
    with database.read() as connection:
        new = _plan(connection, viewer, roster, decisions).having(Step.CREATE, Step.TAKE_BACK)
    passwords = {entry.pupil.username: make_password(entry.pupil.password, key) for entry in new}
    with seating(database) as connection:
        plan = _plan(connection, viewer, roster, decisions, lock=True)
        removed = plan.missing if decisions.remove_missing else []
        _carry_out(connection, viewer, plan, removed, passwords)

    def usernames(*steps: Step) -> list[str]:
        return [entry.pupil.username for entry in plan.having(*steps)]

    columns = [column for column in roster.columns.values() if column.key != SHEET or column.field != IGNORE]
    return RosterReport(
        created=[
            Credentials(
                username=entry.pupil.username,
                name=entry.pupil.name,
                class_name=entry.classes[-1] if entry.classes else "",
                password=passwords[entry.pupil.username].made,
            )
            for entry in plan.having(Step.CREATE, Step.TAKE_BACK)
        ],
        existing=usernames(Step.UPDATE, Step.NOTHING, Step.ASK, Step.CONFLICT),
        updated=usernames(Step.UPDATE),
        conflicts=usernames(Step.CONFLICT),
        self_registered=usernames(Step.ASK),
        removed=sorted({each.username for each in removed}),
        columns={column.key: column.field for column in columns if column.field != IGNORE},
        ignored_columns=[column.key for column in columns if column.field == IGNORE],
        ignored_sheets=roster.ignored_sheets,
        ignored_classes=plan.ignored_classes,
        left_out=[
            LeftOut(line=row.line, sheet=row.sheet, text=row.text, reason=translate(reason, locale))
            for row, reason in roster.left_out
        ],
        encoding=roster.encoding,
    )


def _carry_out(
    connection: sa.Connection,
    viewer: User,
    plan: Plan,
    removed: list[Missing],
    passwords: dict[str, Password],
) -> None:
    changed, joining = [each.id for each in removed], dict[str, list[int]]()
    for entry in plan.having(Step.CREATE, Step.TAKE_BACK, Step.UPDATE):
        if entry.account and entry.step is Step.UPDATE:
            id, name = entry.account.id, entry.pupil.name if entry.renames else entry.account.name
            connection.execute(users.update().filter_by(id=id).values(name=name, self_registered=False))
        else:
            id = _create(connection, viewer, entry, passwords.get(entry.pupil.username))
        changed.append(id)
        for name in entry.classes:
            joining.setdefault(name, []).append(id)
    for name, ids in joining.items():
        join(connection, open_class(connection, viewer, name), ids, Role.PUPIL)
    for name in {each.class_name for each in removed}:
        ids = [each.id for each in removed if each.class_name == name]
        leave(connection, [open_class(connection, viewer, name)], ids)
    redraw_users(connection, changed)


def _create(connection: sa.Connection, viewer: User, entry: Enrolment, password: Password | None) -> int:
    if entry.account:
        free_username(connection, entry.account)
    id = password and logic.insert_user(connection, entry.pupil, password, made_by=viewer.owner_id)
    if not id:
        raise Conflict(
            msg("roster_raced", "The accounts changed during the import. Import the roster again.")
        )
    if entry.account:
        hand_over_seats(connection, entry.account.id, id)
    return id


def _plan(
    connection: sa.Connection, viewer: User, roster: Roster, decisions: Decisions, lock: bool = False
) -> Plan:
    entries, ignored_classes = _entries(connection, viewer, roster)
    keep, take_back = _checked_decisions(viewer, decisions, entries.keys())
    accounts = logic.find_users(connection, entries, lock=lock)
    ids = [account.id for account in accounts.values()]
    joined, managed = class_names(connection, ids, shown_to(viewer)), managed_among(connection, viewer, ids)
    known = set(connection.scalars(sa.select(users.c.id).where(users.c.id.in_(ids), knows(viewer))))
    in_both = {_comparable(each.pupil.name) for each in entries.values()} & {
        _comparable(each.name) for each in accounts.values()
    }
    for key, account in accounts.items():
        entry, name = entries[key], entries[key].pupil.name
        is_joining = not set(entry.classes) <= set(joined.get(account.id, ()))
        entry.account, entry.is_known = account, account.id in known
        entry.renames = name not in ("", account.name) and (account.id in managed or account.self_registered)
        if account.is_trusted or account.may_teach:  # a teacher may be on the list, and is still no pupil
            entry.step = Step.NOTHING
        elif account.self_registered:
            entry.step = Step.TAKE_BACK if key in take_back else Step.UPDATE if key in keep else Step.ASK
        elif key in keep or _is_same_person(entry.pupil, account, is_joining, in_both):
            entry.step = Step.UPDATE if is_joining or entry.renames else Step.NOTHING
        else:
            entry.step = Step.CONFLICT
    listed = list(entries.values())
    return Plan(listed, _missing(connection, viewer, listed), ignored_classes)


def _entries(
    connection: sa.Connection, viewer: User, roster: Roster
) -> tuple[dict[str, Enrolment], list[str]]:
    """An entry for each username, and the classes that were passed over.

    A course's list often names each pupil's home class too, which is not its teacher's to fill.
    """
    own, chosen = own_classes(connection, viewer), roster.layout.class_name
    named = {pupil.class_name for pupil in roster.pupils} | {chosen}
    others = {name for name in named - {""} if not (viewer.is_admin or (name in own and own[name].is_taught))}
    if others and (not chosen or chosen in others):
        raise not_its_teacher(chosen or min(others))
    for name in (named - others) & own.keys():
        require_open(own[name])
    is_classless = not chosen and any(not pupil.class_name for pupil in roster.pupils)
    usual = default_class(connection, viewer) if is_classless else ""
    entries: dict[str, Enrolment] = {}
    for row, pupil in zip(roster.rows, roster.pupils, strict=True):
        entry = entries.setdefault(name_key(pupil.username), Enrolment(pupil))
        entry.rows.append(row)
        wanted = dict.fromkeys([*entry.classes, pupil.class_name or usual, chosen])
        entry.classes = [name for name in wanted if name and name not in others]
    return entries, sorted(others)


def _checked_decisions(
    viewer: User, decisions: Decisions, listed: Collection[str]
) -> tuple[set[str], set[str]]:
    keep, take_back = set(map(name_key, decisions.keep)), set(map(name_key, decisions.take_back))
    if take_back and not viewer.is_admin:
        raise Forbidden(msg("take_back_by_admin", "Only an admin may take a username from its holder."))
    if unclear := (keep | take_back).difference(listed) | (keep & take_back):
        raise Invalid(
            msg(
                "roster_decision_unclear",
                "A username to keep or take back must be in the roster, and be named once: {names}",
                names=sorted(unclear),
            )
        )
    return keep, take_back


def _is_same_person(pupil: NewUser, account: User, is_joining: bool, in_both: Collection[str]) -> bool:
    """`in_both` are the names that the file and its accounts share, in whichever rows."""
    new, old = _comparable(pupil.name), _comparable(account.name)
    if not (new and old):  # then only the username tells, and every class has a number 1
        return not (is_joining and re.fullmatch(r"\d{1,3}", pupil.username))
    # A slip is mended only in its own class, before the first login, and not in a list whose rows have moved.
    may_mend = not is_joining and account.password_unused and new not in in_both and old not in in_both
    return new == old or (
        may_mend and SequenceMatcher(None, new, old).ratio() >= (0.8 if new.isascii() else 0.5)
    )


def _comparable(name: str) -> str:
    """The same for "Byron, Ada" and "Ada Byron"."""
    words = re.findall(r"\w+", name_key(name))
    return "".join(sorted(words) if name.isascii() else words)


def _missing(connection: sa.Connection, viewer: User, entries: Sequence[Enrolment]) -> list[Missing]:
    own = own_classes(connection, viewer)
    listed = {(name, entry.account.id if entry.account else 0) for entry in entries for name in entry.classes}
    people = sa.select(users.c.id, users.c.username, users.c.name).order_by(users.c.username_key)
    return [
        Missing(name, *row)
        for name in sorted({name for name, _ in listed} & own.keys())
        for row in connection.execute(people.where(users.c.id.in_(pupils_in([own[name].id]))))
        if (name, row.id) not in listed
    ]
