from collections import Counter
from datetime import UTC, datetime
from ipaddress import ip_network
from typing import Annotated

from pydantic import AfterValidator, AwareDatetime, BaseModel, BeforeValidator, Field, StringConstraints

from app.accounts.schemas import ClassName, RealName, Username
from app.core.schemas import Word
from app.seats import Feedback, Phase, Rules
from app.submissions.schemas import Points, Submission
from judge.model.messages import msg
from judge.model.strict import StrictModel
from judge.model.validation import InvalidValue, within

MAX_PROBLEMS = 100
MAX_PARTICIPANTS = 10_000
DEFAULT_MAX_SUBMISSIONS = 50
_YEAR_MIN = 366 * 24 * 60


def _in_range(moment: datetime) -> datetime:
    if not datetime(1970, 1, 1, tzinfo=UTC) <= moment < datetime(9000, 1, 1, tzinfo=UTC):
        raise InvalidValue(msg("exam_time_range", "must lie between the years 1970 and 8999"))
    return moment


def _each_once(problems: list["ExamProblem"]) -> list["ExamProblem"]:
    slug, count = Counter(each.problem for each in problems).most_common(1)[0]
    if count > 1:
        raise InvalidValue(msg("exam_problem_repeated", "has {slug!r} more than once", slug=slug))
    return problems


def _network(text: str) -> str:
    """An address within a network, as `ip addr` prints it, stands for that network."""
    try:
        return str(ip_network(text.strip().partition("%")[0], strict=False))
    except ValueError:
        raise InvalidValue(
            msg("not_a_network", "{text!r} is no address or network, such as 10.1.2.0/24", text=text)
        ) from None


_NULL_IS_NONE = BeforeValidator(lambda given: [] if given is None else given)
_ONCE = AfterValidator(lambda given: list(dict.fromkeys(given)))
_Name = Annotated[str, Field(max_length=64)]

AccessCode = Annotated[RealName | None, AfterValidator(lambda code: (code or "").strip() or None)]
Networks = Annotated[
    list[Annotated[_Name, AfterValidator(_network)]], Field(max_length=256), _NULL_IS_NONE, _ONCE
]
Languages = Annotated[list[_Name], Field(max_length=256), _NULL_IS_NONE, _ONCE]
Time = Annotated[AwareDatetime, AfterValidator(_in_range)]
Title = Annotated[RealName, AfterValidator(str.strip), Field(min_length=1)]
Minutes = Annotated[float, Field(ge=0, le=_YEAR_MIN)]
Duration = Annotated[float, Field(gt=0, le=_YEAR_MIN)]
Percent = Annotated[float, Field(ge=0, le=100)]
Weight = Annotated[float, Field(ge=0, le=1000)]
Remark = Annotated[str, StringConstraints(strip_whitespace=True, pattern=r"^[^\x00]*$"), within(4096)]
MaxSubmissions = Annotated[int, Field(ge=1, le=10_000)]
Participants = Annotated[list[Username], Field(max_length=MAX_PARTICIPANTS)]
Classes = Annotated[list[Annotated[ClassName, Field(min_length=1)]], Field(max_length=1000)]


class ExamProblem(StrictModel):
    problem: Word
    points: float = Field(100, ge=0, le=1_000_000)


Problems = Annotated[
    list[ExamProblem], Field(min_length=1, max_length=MAX_PROBLEMS), AfterValidator(_each_once)
]


class ExamPlan(StrictModel):
    """An exam as its teacher sets it."""

    title: Title
    problems: Problems
    opens_at: Time
    closes_at: Time
    duration_min: Duration | None = Field(None, description="Each participant's time, from their start.")
    participants: Participants | None = Field(
        None,
        description="Usernames. With neither these nor `classes`: all of a teacher's classes or, for an "
        "admin, every pupil whose account staff made.",
    )
    classes: Classes = Field([])
    open_to_all: bool = Field(
        False,
        description="With neither `participants` nor `classes`, self-registered accounts take part too.",
    )
    rules: Rules = Field(Rules.POINTS, description="Under `oi`, `feedback` is always `samples`.")
    freeze_min: Minutes = Field(
        0,
        description="Under `icpc`, others' results from the last minutes are hidden until this is set to 0.",
    )
    feedback: Feedback = Feedback.SCORE
    max_submissions: MaxSubmissions = Field(DEFAULT_MAX_SUBMISSIONS, description="For each problem.")
    late_min: Minutes = Field(0, description="For how long after a participant's deadline work is taken.")
    late_penalty: Percent = Field(0, description="The percentage of its score that late work loses.")
    open_scoreboard: bool = Field(False, description="Participants see the scoreboard while it runs.")
    weight: Weight = Field(1, description="Its share of the total on a class's sheet.")
    access_code: AccessCode = Field(None, description="Needed to start. It puts the exam in a lab.")
    addresses: Networks = Field([], description="The networks that it is sat from. They put it in a lab.")
    languages: Languages = Field([], description="Those in which programs are taken. With none, all.")


class ExamChange(StrictModel):
    """Only what is given changes. Null removes `duration_min`, `participants` or one of the last three."""

    title: Title | None = None
    problems: Problems | None = None
    opens_at: Time | None = None
    closes_at: Time | None = None
    duration_min: Duration | None = None
    participants: Participants | None = None
    classes: Classes | None = None
    open_to_all: bool | None = None
    rules: Rules | None = None
    freeze_min: Minutes | None = None
    feedback: Feedback | None = None
    max_submissions: MaxSubmissions | None = None
    late_min: Minutes | None = None
    late_penalty: Percent | None = None
    open_scoreboard: bool | None = None
    weight: Weight | None = None
    access_code: AccessCode = None
    addresses: Networks = Field([])
    languages: Languages = Field([])

    def values(self) -> dict[str, object]:
        given = {name: getattr(self, name) for name in self.model_fields_set}
        removable = "duration_min", "participants", "access_code"
        return {name: value for name, value in given.items() if value is not None or name in removable}


class SavedExam(ExamPlan):
    slug: str
    opens_at: datetime
    closes_at: datetime
    participants: list[str] | None
    for_everyone: bool = Field(description="It admits every pupil, beside any `participants`.")
    may_change: bool = Field(description="You teach all of its classes.")
    over_at: datetime = Field(description="When everyone's time is over, extra time and late work included.")
    admitted: int = Field(description="How many pupils take part. It is settled once the exam opens.")
    warnings: list[str]
    consequences: list[str] = Field([], description="What this edit does to pupils, with the numbers.")


class NewMock(StrictModel):
    paper: Word | None = Field(None, description="One of `GET /papers`. It fills in what you leave out.")
    title: Title | None = None
    problems: Problems | None = Field(None, description="Public ones. By default they are drawn.")
    count: int | None = Field(
        None,
        ge=1,
        le=MAX_PROBLEMS,
        description="Of programs to draw. By default, a quiz and two programs for 150, 150 and 300 points.",
    )
    duration_min: Duration = 120


class Start(StrictModel):
    access_code: Annotated[str, Field(max_length=1000)] | None = Field(None, description="If it has one.")


class ExtraTime(StrictModel):
    extra_min: Minutes = Field(description="In all, so that sending it twice does no harm.")


class Sitting(StrictModel):
    """With no times, the pupil sits the exam with the others."""

    opens_at: Time | None = Field(None, description="Of a make-up sitting. By default, now.")
    closes_at: Time | None = None


class NewMark(StrictModel):
    points: float | None = Field(None, ge=0, description="In place of the judge's. Null leaves those.")
    comment: Remark = ""


class Mark(BaseModel):
    points: Points | None
    comment: str
    marked_by: str
    marked_at: datetime


class PupilsMark(Mark):
    username: str
    problem: str


class NewNotice(StrictModel):
    text: Annotated[
        str, StringConstraints(strip_whitespace=True, min_length=1, pattern=r"^[^\x00]*$"), within(4096)
    ]
    before_start: bool = Field(False, description="Those who have not started see it too.")


class Notice(BaseModel):
    id: int
    text: str
    created_at: datetime
    before_start: bool


class ExamSummary(BaseModel):
    """An exam, with the caller's own times in it."""

    slug: str
    title: str
    is_mock: bool
    is_participant: bool
    is_staff: bool
    is_make_up: bool = Field(description="The times are those of your own make-up sitting.")
    opens_at: datetime
    closes_at: datetime
    over_at: datetime = Field(description="When everyone's time is over, and results show in full.")
    duration_min: float | None
    late_min: float
    late_penalty: float
    rules: Rules
    freeze_min: float
    feedback: Feedback
    max_submissions: int
    languages: list[str] = Field(description="Those in which programs are taken. With none, all.")
    is_in_lab: bool = Field(description="Once you start, you have one session, and can open nothing else.")
    needs_access_code: bool
    phase: Phase
    started_at: datetime | None
    extra_min: float
    deadline: datetime = Field(description="Work that arrives before this is on time.")
    late_until: datetime = Field(description="No work is taken from then on.")
    sees_scoreboard: bool
    now: datetime = Field(description="The server's clock, for a countdown.")
    revision: int = Field(description="Grows with each notice and each change by the teacher.")


class ExamNews(ExamSummary):
    notices: list[Notice]
    withheld_notices: int = Field(description="How many more you get when you start.")


class ProblemStanding(BaseModel):
    problem: str
    title: str
    points: float
    earned: Points | None = Field(description="Null while the exam withholds scores.")
    submissions: int = Field(description="Those that count towards `max_submissions`.")
    pending: int
    mark: Mark | None = Field(description="From your teacher. Its points are in `earned`.")
    is_quiz: bool = Field(description="Then your last answers count, and saving them uses no submission.")
    may_open: bool


class Passing(BaseModel):
    pass_mark: int | None = Field(description="Of a mock paper with the real exam's points.")
    passed: bool | None = Field(description="Null with no pass mark, and until that is known.")


class Exam(ExamNews, Passing):
    problems: list[ProblemStanding] = Field(description="Empty until the exam has begun for you.")
    total: Points | None


class ProblemReview(ProblemStanding):
    counted: Submission | None = Field(description="The submission that counts, with its hint.")
    minutes: float | None = Field(description="From your start until that submission.")


class Review(Passing):
    total: Points | None
    points: Points
    problems: list[ProblemReview]


class Tries(BaseModel):
    """A participant's submissions to one problem, up to the first that was accepted."""

    minutes: int | None = Field(default=None, description="From their start until the accepted one.")
    rejected: int = Field(default=0, description="Compile errors are not counted.")
    pending: int = Field(default=0, description="Not yet judged, or hidden by the freeze.")
    is_first: bool = Field(default=False, description="Nobody solved it sooner.")


class Standing(BaseModel):
    rank: int = Field(description="Equal results share one.")
    username: str
    name: str | None = Field(description="Only for staff, like the class.")
    class_name: str | None
    total: Points
    points: dict[str, Points] = Field(description="By problem.")
    submissions: int
    marked: list[str] = Field(description="For staff, the problems that have a mark or a comment.")
    pending: int = Field(description="Submissions that wait to be judged or rejudged.")
    solved: int | None = Field(description="Only under `icpc`, like the next two.")
    penalty: int | None = Field(description="In minutes.")
    tries: dict[str, Tries] = Field(description="By problem.")


class Scoreboard(BaseModel):
    problems: list[ExamProblem]
    items: list[Standing]
    is_frozen: bool = Field(description="Others' results from their last `freeze_min` are hidden from you.")
    next: None = None


class Participant(BaseModel):
    username: str
    name: str
    class_name: str
    phase: Phase
    started_at: datetime | None
    extra_min: float
    is_make_up: bool
    opens_at: datetime
    deadline: datetime
    address: str | None = Field(description="In a lab, where the session that holds their seat started.")


class ExamMistake(BaseModel):
    problem: str
    mistake: str
    hint: str | None
    submissions: int
    usernames: list[str]
