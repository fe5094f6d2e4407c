"""How a class chose on each question of a quiz."""

from collections import Counter

import sqlalchemy as sa
from pydantic import BaseModel, Field

from app.access.users import in_class
from app.accounts.schemas import User
from app.accounts.tables import IS_PUPIL, users
from app.core.errors import Forbidden, NotFound
from app.problems.catalog import Catalog
from app.problems.schemas import QuestionWithKey
from app.seats.tables import exams
from app.submissions.answers import answers_in
from app.submissions.scope import visible_to
from app.submissions.tables import contents, submissions
from judge.checking.quiz import folded, is_right
from judge.model.messages import msg
from judge.model.problem import Answer, Question

_COMMONEST_TEXTS = 10


class TypedText(BaseModel):
    text: str
    pupils: int
    is_right: bool


class QuestionChoices(QuestionWithKey):
    answered: int = Field(description="How many pupils gave an answer.")
    right: int
    chosen: list[int] = Field(description="How many made each choice.")
    typed: list[TypedText] = Field(description="The commonest texts in a blank.")


class ClassChoices(BaseModel):
    pupils: int
    questions: list[QuestionChoices]


def class_choices(
    catalog: Catalog, viewer: User, slug: str, locale: str, exam: str | None, class_name: str
) -> ClassChoices:
    """Each of the viewer's pupils counts once, by their first submission: later ones have seen the key."""
    version, access = catalog.open(viewer, slug)
    if not (questions := catalog.problem(version).questions):
        raise NotFound(msg("not_a_quiz", "The problem {slug} is no quiz.", slug=slug))
    if not access.sees_key:
        raise Forbidden(msg("key_withheld", "This quiz's answers are withheld until its exams are over."))
    firsts = sa.select(sa.func.min(submissions.c.id)).join(users).group_by(submissions.c.user_id)
    firsts = firsts.where(submissions.c.problem == slug, IS_PUPIL, visible_to(viewer))
    if exam:
        firsts = firsts.where(
            submissions.c.exam_id.in_(sa.select(exams.c.id).filter_by(slug=exam).correlate(None))
        )
    with catalog.database.read() as connection:
        firsts = firsts.where(in_class(connection, viewer, class_name))
        sources = connection.scalars(sa.select(contents.c.source).where(contents.c.id.in_(firsts))).all()
    papers = [answers_in(catalog, source, version) for source in sources]
    return ClassChoices(
        pupils=len(papers),
        questions=[
            _counted(each, [paper[at] for paper in papers], locale) for at, each in enumerate(questions)
        ],
    )


def _counted(question: Question, answers: list[Answer], locale: str) -> QuestionChoices:
    chosen = Counter(index for each in answers if isinstance(each, list) for index in each)
    typed = Counter(folded(each) for each in answers if isinstance(each, str))
    return QuestionChoices(
        **vars(QuestionWithKey.of(question, locale)),
        answered=sum(map(bool, answers)),
        right=sum(is_right(question, each) for each in answers),
        chosen=[chosen[index] for index in range(len(question.choices))],
        typed=[
            TypedText(text=text, pupils=count, is_right=is_right(question, text))
            for text, count in typed.most_common(_COMMONEST_TEXTS)
        ],
    )
