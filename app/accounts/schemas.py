import hmac
import re
import unicodedata
from datetime import datetime
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, SecretStr

from app.accounts.tables import Role
from app.core.schemas import Word
from judge.model.messages import msg
from judge.model.strict import StrictModel
from judge.model.validation import InvalidValue


def _username(name: str) -> str:
    name = unicodedata.normalize("NFKC", name)
    if not re.fullmatch(r"\w[\w.@-]{0,63}", name):
        raise InvalidValue(
            msg(
                "bad_username",
                "must be 1 to 64 letters, digits or any of _ . @ -, and not start with . @ or -",
            )
        )
    return name


def _printable(text: str) -> str:
    if re.search(r"[\x00-\x1f]", text):
        raise InvalidValue(msg("name_has_control", "must not have line breaks or other control characters"))
    return text


Username = Annotated[Word, AfterValidator(_username)]
Password = Annotated[str, Field(min_length=8, max_length=256)]
RealName = Annotated[str, Field(max_length=100), AfterValidator(_printable)]
ClassName = Annotated[RealName, AfterValidator(str.strip)]

_EXAMPLE = ConfigDict(json_schema_extra={"examples": [{"username": "xiaoming", "password": "a long phrase"}]})


class Registration(StrictModel):
    model_config = _EXAMPLE
    username: Username
    password: Password


class Login(StrictModel):
    model_config = _EXAMPLE
    username: Word
    password: Word


class Session(BaseModel):
    username: str
    token: str


class PasswordChange(StrictModel):
    old_password: Word
    new_password: Password


class User(BaseModel, frozen=True):
    id: int
    username: str
    name: str
    role: Role = Field(description="Their highest in any class.")
    is_admin: bool
    is_service: bool
    disabled: bool
    self_registered: bool = Field(description="They chose the username, and no teacher has vouched for them.")
    password_unused: bool = Field(description="Staff set the password, and nobody has logged in with it.")
    created_at: datetime

    @property
    def is_trusted(self) -> bool:
        """Whether the user is free of the limits that keep a learner from hogging or from probing cases."""
        return self.is_admin or self.is_service

    @property
    def is_staff(self) -> bool:
        return self.is_admin or self.role is not Role.PUPIL

    @property
    def may_teach(self) -> bool:
        return self.is_admin or self.role is Role.TEACHER

    @property
    def owner_id(self) -> int | None:
        """What marks an account, a draft or a job as theirs. The admins share what they make."""
        return None if self.is_admin else self.id


class Account(User, frozen=True):
    classes: list[str] = Field(description="Those in which they are a pupil, in the order of joining.")
    class_name: str = Field(description="The last of them.")


class AdminToken(NamedTuple):
    secret: SecretStr
    user: User  # whom it stands for

    def sign(self, text: str) -> str:
        """Marks a session as begun with this token, so that replacing the token ends the session."""
        return (
            f"{text}.{hmac.new(self.secret.get_secret_value().encode(), text.encode(), 'sha256').hexdigest()}"
        )

    def has_signed(self, session: str) -> bool:
        return hmac.compare_digest(session, self.sign(session.partition(".")[0]))


class NewUser(StrictModel):
    username: Username
    password: Password | None = Field(None, description="Left out, one is made and returned.")
    name: RealName = ""
    class_name: ClassName = ""
    is_admin: bool = False
    is_service: bool = Field(False, description="A program's account: no limits, grades or admin rights.")


class UserChange(StrictModel):
    is_admin: bool | None = None
    is_service: bool | None = None
    disabled: bool | None = None
    name: RealName | None = None
    class_name: ClassName | None = Field(None, description="Moves them there from their other classes.")


class PasswordReset(StrictModel):
    password: Password | None = Field(None, description="Left out, one is made and returned.")


class PasswordReissue(StrictModel):
    class_name: ClassName = Field(description="Empty for the pupils who are in no class.")


class Credentials(BaseModel):
    username: str
    name: str
    class_name: str
    password: str | None = Field(description="Only when it was made here. It is shown this once.")


class SchoolClass(BaseModel):
    name: str
    archived: bool
    role: Role | None = Field(description="Your own in it.")
    pupils: int
    teachers: list[str] = Field(description="Their names, or else their usernames.")


class ClassChange(StrictModel):
    name: Annotated[ClassName, Field(min_length=1)] | None = None
    archived: bool | None = Field(None, description="An archived class takes no new members or exams.")


class Membership(StrictModel):
    role: Role = Role.PUPIL


class Member(BaseModel):
    username: str
    name: str
    role: Role


class LeftOut(BaseModel):
    line: int
    sheet: str = Field(description="Empty for CSV.")
    text: str
    reason: str


class RosterReport(BaseModel):
    created: list[Credentials]
    existing: list[str] = Field(description="Usernames that had an account, whose password stays.")
    updated: list[str] = Field(description="Those of `existing` who got a name or a class from the roster.")
    conflicts: list[str] = Field(
        description="Those of `existing` whose account seems to be another person's. They are unchanged: "
        "import again with `keep` or `prefix`."
    )
    removed: list[str] = Field(description="Those whom `remove_missing` took out of a class.")
    ignored_classes: list[str] = Field(description="Classes that the file names and you do not teach.")
    self_registered: list[str] = Field(
        description="Those of `existing` that someone registered for themselves. They are unchanged: "
        "import again with `keep` or `take_back`."
    )
    columns: dict[str, str] = Field(description="The field that each heading was read as.")
    ignored_columns: list[str]
    ignored_sheets: list[str]
    left_out: list[LeftOut] = Field(description="Rows that are no pupil.")
    encoding: str | None = Field(description="The encoding that the roster was read in. Null for a workbook.")
