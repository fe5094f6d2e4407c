"""Gives the pupils of a roster their accounts."""

from collections.abc import Collection
from enum import StrEnum
from typing import NamedTuple

import sqlalchemy as sa

from app.accounts import logic
from app.accounts.logic import name_key
from app.accounts.memberships import record_membership
from app.accounts.roster import Roster
from app.accounts.schemas import LeftOut, NewUser, RosterReport, User, UserChange
from app.accounts.tables import users
from app.core.database import Database
from app.core.errors import Conflict, Invalid
from app.core.translation import translate
from app.seats import hand_over_seats
from judge.model.messages import msg


class Step(StrEnum):
    CREATE = "create"
    UPDATE = "update"  # the name or the class
    NOTHING = "nothing"
    ASK = "ask"  # someone registered this username, and may not be the pupil
    TAKE_BACK = "take_back"


class Decisions(NamedTuple):
    """What the teacher says of self-registered accounts, by username."""

    keep: Collection[str] = ()
    take_back: Collection[str] = ()


class Enrolment(NamedTuple):
    pupil: NewUser
    account: User | None
    step: Step


def preview(database: Database, roster: Roster) -> list[Enrolment]:
    """What importing the roster would do for each pupil."""
    with database.read() as connection:
        return _plan(connection, roster, Decisions())


def enrol(database: Database, roster: Roster, decisions: Decisions, locale: str) -> RosterReport:
    """Imports a roster in one transaction. Hashing is slow, so it comes before that."""
    with database.read() as connection:
        new = _newcomers(_plan(connection, roster, decisions))
    passwords = {pupil.username: logic.make_password(pupil.password) for pupil, _, _ in new}
    with database.write() as connection:
        entries = _plan(connection, roster, decisions, lock=True)
        for pupil, account, step in entries:
            if account and step is Step.TAKE_BACK:
                logic.vacate(connection, account)
            elif account and step is Step.UPDATE:
                logic.apply_change(connection, account, _change(pupil))
                connection.execute(users.update().filter_by(id=account.id).values(self_registered=False))
                record_membership(connection, account.id)
        created = []
        for pupil, account, _ in _newcomers(entries):
            password = passwords.get(pupil.username)
            if not (password and (id := logic.insert_user(connection, pupil, password.hash))):
                raise Conflict(
                    msg("roster_raced", "The accounts changed during the import. Import the roster again.")
                )
            if account:
                hand_over_seats(connection, account.id, id)
            created.append(logic.credentials(pupil, password))

    def usernames(*steps: Step) -> list[str]:
        return [entry.pupil.username for entry in entries if entry.step in steps]

    return RosterReport(
        created=created,
        existing=usernames(Step.UPDATE, Step.NOTHING, Step.ASK),
        updated=usernames(Step.UPDATE),
        self_registered=usernames(Step.ASK),
        columns=roster.columns,
        ignored_columns=[translate(column, locale) for column in roster.ignored_columns],
        ignored_sheets=roster.ignored_sheets,
        left_out=[
            LeftOut(line=row.line, sheet=row.sheet, text=row.text, reason=translate(reason, locale))
            for row, reason in roster.left_out
        ],
        encoding=roster.encoding,
    )


def _plan(
    connection: sa.Connection, roster: Roster, decisions: Decisions, lock: bool = False
) -> list[Enrolment]:
    keep, take_back = set(map(name_key, decisions.keep)), set(map(name_key, decisions.take_back))
    pupils = {name_key(pupil.username): pupil for pupil in roster.pupils}
    if unclear := ((keep | take_back) - pupils.keys()) | (keep & take_back):
        raise Invalid(
            msg(
                "roster_decision_unclear",
                "A username to keep or take back must be in the roster, and be named once: {names}",
                names=sorted(unclear),
            )
        )
    accounts = logic.find_users(connection, pupils, lock=lock)

    def step(key: str) -> Step:
        if (account := accounts.get(key)) is None:
            return Step.CREATE
        if account.is_trusted:  # a teacher may be on the class's list, and is still no pupil
            return Step.NOTHING
        if account.self_registered:
            return Step.TAKE_BACK if key in take_back else Step.UPDATE if key in keep else Step.ASK
        mended = account.model_copy(update=_change(pupils[key]).model_dump(exclude_none=True))
        return Step.NOTHING if mended == account else Step.UPDATE

    return [Enrolment(pupil, accounts.get(key), step(key)) for key, pupil in pupils.items()]


def _newcomers(entries: list[Enrolment]) -> list[Enrolment]:
    return [entry for entry in entries if entry.step in (Step.CREATE, Step.TAKE_BACK)]


def _change(pupil: NewUser) -> UserChange:
    """An empty cell removes nothing."""
    return UserChange(name=pupil.name or None, class_name=pupil.class_name or None)
