"""What a teacher reads from a problem's submissions: common mistakes, and whether they need a rejudge."""

import sqlalchemy as sa

from app.access.users import in_class
from app.accounts.schemas import User
from app.accounts.tables import IS_PUPIL, users
from app.problems.catalog import Catalog, Version
from app.seats import Feedback
from app.submissions.schemas import MistakeCount, RejudgeStatus
from app.submissions.scope import visible_to
from app.submissions.tables import IS_PENDING, submissions
from judge.model.problem import in_locale


def rejudge_status(catalog: Catalog, slug: str) -> RejudgeStatus:
    live = catalog.live(slug)
    counts = sa.select(
        submissions.c.problem_version,
        sa.func.count(),
        sa.func.count().filter(IS_PENDING, submissions.c.rejudges > 0),
        sa.func.count().filter(submissions.c.has_judge_error),
    )
    with catalog.database.read() as connection:
        rows = connection.execute(
            counts.where(submissions.c.problem == slug).group_by(submissions.c.problem_version)
        ).all()
    status = RejudgeStatus()
    for version, total, waiting, failed in rows:
        status.total += total
        status.waiting += waiting
        status.judge_errors += failed
        if not catalog.judge_alike(Version(slug, version), live):
            status.outdated += total
    return status


def mistake_hints(catalog: Catalog, slug: str, locale: str) -> dict[str, str]:
    return {name: in_locale(mistake.hint, locale) for name, mistake in catalog.known_mistakes(slug).items()}


def common_mistakes(
    catalog: Catalog, viewer: User, slug: str, locale: str, class_name: str = ""
) -> list[MistakeCount]:
    """The known mistakes that the viewer's pupils made, or those of one class. The commonest comes first."""
    _, access = catalog.open(viewer, slug)
    if access.feedback is not Feedback.FULL:  # an assistant who is sitting an exam on it
        return []
    hints = mistake_hints(catalog, slug, locale)
    with catalog.database.read() as connection:
        rows = connection.execute(
            sa.select(submissions.c.mistake, sa.func.count(), sa.func.count(submissions.c.user_id.distinct()))
            .join(users)
            .where(submissions.c.problem == slug, submissions.c.mistake.is_not(None), IS_PUPIL)
            .where(visible_to(viewer), in_class(connection, viewer, class_name))
            .group_by(submissions.c.mistake)
        )
        counts = [
            MistakeCount(mistake=name, submissions=made, users=makers, hint=hints.get(name))
            for name, made, makers in rows
        ]
    return sorted(counts, key=lambda count: (-count.users, -count.submissions, count.mistake))
