"""How the access table calls each route. A route with no row here fails the test.

Routes for staff have their rows in `staff_routes.py`. For any other, add the requests
that would get the most out of it: each is the keyword arguments of a request. PROBLEM and EXAM stand for
slugs, and a path's `{slug}` and `{id}` are filled in.
"""

PROBLEM, EXAM = "<problem>", "<exam>"
WRONG = "a, b = map(int, input().split())\nprint(a * b)\n"
OWN_INPUT, INVALID_INPUT = "40000000 321987\n", "-1 1\n"

PLAIN = [{}]
ENDS_THE_SESSION = []

_WORK = {"problem": PROBLEM, "source": WRONG}
_SUBMISSIONS = [_WORK, _WORK | {"exam": EXAM}]
_RUNS = [{"json": _WORK | {"stdin": stdin}} for stdin in ("1 2\n", OWN_INPUT, INVALID_INPUT)]
_SEARCHES = [{}, {"params": {"q": PROBLEM}}, {"params": {"solved": True}}]
_FILTERS = [{}, {"params": {"problem": PROBLEM}}, {"params": {"verdict": "WA"}}]

ROUTES = {
    "GET /api/v1/problems": _SEARCHES,
    "GET /api/v1/problems/{slug}": PLAIN,
    "GET /api/v1/problems/{slug}/images/{name:path}": [
        {"path": {"name": f"{name}.png"}} for name in ("statement", "pitfalls", "editorial")
    ],
    "POST /api/v1/submissions": [{"json": each, "params": {"wait": 60}} for each in _SUBMISSIONS],
    "POST /api/v1/submissions/batch": [
        {"json": {"submissions": [each]}, "params": {"wait": 60}} for each in _SUBMISSIONS
    ],
    "GET /api/v1/submissions": [*_FILTERS, {"params": {"exam": EXAM}}],
    "GET /api/v1/submissions/{id}": PLAIN,
    "GET /api/v1/submissions/{id}/events": PLAIN,
    "POST /api/v1/submissions/{id}/cancel": PLAIN,
    "POST /api/v1/submissions/{id}/counterexample": PLAIN,
    "POST /api/v1/runs": _RUNS,
    "POST /api/v1/executions": PLAIN,
    "GET /api/v1/paths": PLAIN,
    "GET /api/v1/papers": PLAIN,
    "GET /api/v1/mistakes": PLAIN,
    "GET /api/v1/progress": PLAIN,
    "GET /api/v1/languages": PLAIN,
    "GET /api/v1/classes": PLAIN,
    "GET /api/v1/exams": PLAIN,
    "GET /api/v1/exams/{slug}": PLAIN,
    "POST /api/v1/exams/{slug}/start": PLAIN,
    "GET /api/v1/exams/{slug}/news": PLAIN,
    "GET /api/v1/exams/{slug}/scoreboard": PLAIN,
    "GET /api/v1/exams/{slug}/review": PLAIN,
    "POST /api/v1/mocks": [{"json": {"problems": [{"problem": PROBLEM}], "duration_min": 1e-6}}],
    "POST /api/v1/mocks/{slug}/finish": PLAIN,
    "DELETE /api/v1/mocks/{slug}": PLAIN,
    "POST /api/v1/users": PLAIN,
    "POST /api/v1/tokens": PLAIN,
    "DELETE /api/v1/tokens/current": ENDS_THE_SESSION,
    "GET /api/v1/users/me": PLAIN,
    "PUT /api/v1/users/me/password": PLAIN,
    # Pages and their fragments.
    "GET /": _SEARCHES,
    "GET /paths/{slug}": [{"path": {"slug": "written-exam"}}],
    "GET /mistakes": PLAIN,
    "GET /problems/{slug}": PLAIN,
    "GET /submissions": _FILTERS,
    "GET /submissions/{id}": PLAIN,
    "GET /fragments/submissions/{id}": PLAIN,
    "POST /fragments/submissions/{id}/counterexample": PLAIN,
    "POST /fragments/problems/{slug}/runs": [*_RUNS, {"json": {"source": WRONG}}],
    "POST /fragments/source": PLAIN,
    "GET /exams": PLAIN,
    "GET /classes": PLAIN,
    "GET /mock": PLAIN,
    "GET /exams/{slug}": PLAIN,
    "GET /exams/{slug}/problems/{problem}": PLAIN,
    "GET /exams/{slug}/scoreboard": PLAIN,
    "GET /fragments/exams/{slug}/news": PLAIN,
    "GET /login": PLAIN,
    "POST /login": PLAIN,
    "GET /register": PLAIN,
    "POST /register": PLAIN,
    "POST /logout": ENDS_THE_SESSION,
    "GET /account": PLAIN,
    "POST /account": PLAIN,
    # Other judges' APIs, which know no problems.
    "POST /sandboxfusion/run_code": PLAIN,
    "GET /sandboxfusion/v1/ping": PLAIN,
    "POST /judge0/submissions/": PLAIN,
    "POST /judge0/submissions": PLAIN,
    "POST /judge0/submissions/batch": PLAIN,
    "GET /judge0/submissions/batch": PLAIN,
    "GET /judge0/submissions/{token}": PLAIN,
    "DELETE /judge0/submissions/{token}": PLAIN,
    "GET /judge0/languages/all": PLAIN,
    "GET /judge0/languages/": PLAIN,
    "GET /judge0/languages": PLAIN,
    "GET /judge0/languages/{id}": PLAIN,
    "GET /judge0/statuses": PLAIN,
    "GET /judge0/about": PLAIN,
    "GET /judge0/version": PLAIN,
    "GET /judge0/isolate": PLAIN,
    "GET /judge0/license": PLAIN,
    "POST /judge0/authenticate": PLAIN,
    "GET /judge0/config_info": PLAIN,
    "GET /judge0/workers": PLAIN,
    # For operators and programmers.
    "GET /healthz": PLAIN,
    "GET /readyz": PLAIN,
    "GET /metrics": PLAIN,
    "GET /openapi.json": PLAIN,
    "GET /docs": PLAIN,
    "GET /docs/oauth2-redirect": PLAIN,
}
