"""The pages. They are rendered here, from what the API's own functions return.

Whatever a script adds to a page, such as a result or a report, it fetches as HTML from /fragments,
so each thing has one template, and users' text is escaped in one place.
"""

from fastapi import FastAPI

from app.web import (
    accounts,
    admin,
    admin_classes,
    admin_exams,
    admin_users,
    assets,
    drafts,
    exams,
    jobs,
    problems,
    quizzes,
    results,
    submissions,
    teaching,
    versions,
)


def add_pages(app: FastAPI) -> None:
    for module in (
        problems,
        drafts,
        versions,
        submissions,
        results,
        exams,
        accounts,
        admin,
        admin_classes,
        admin_exams,
        admin_users,
        jobs,
        teaching,
        quizzes,
    ):
        app.include_router(module.router, include_in_schema=False)
    assets.mount(app)
