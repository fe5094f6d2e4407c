"""An admin's look into hidden cases, and the way from a group of wrong submissions to a hint."""

import json

import pytest

from tests.app.authoring.test_drafts import Draft
from tests.app.main.test_upgrading import restore
from tests.support.installation import current, get, refusal, unique
from tests.support.server import A_PLUS_B, PASSWORD, submit, sum_problem, wait_until

PRODUCT = "a, b = map(int, input().split())\nprint(a * b)\n"
PRODUCT_TOO = "import math\nprint(math.prod(map(int, input().split())))\n"
DIFFERENCE = "a, b = map(int, input().split())\nprint(a - b)\n"
CHECKER = """import sys
open(sys.argv[3] + "judgemessage.txt", "w").write("got " + input()[:3])
sys.exit(43)
"""
HINT = "Add them; do not multiply."


def finished_job(server, path, body=None):
    response = server.admin.post(path, json=body)
    assert response.status_code == 202, response.text

    def ended():
        job = get(server.admin, f"/admin/jobs/{response.json()['id']}")
        return job["status"] != "running" and job

    return wait_until(ended, 120)


def grouped(server, slug):
    job = finished_job(server, f"/admin/problems/{slug}/groups")
    assert job["status"] == "done", job
    return job["result"]


def teach(server, slug, **mistake):
    return finished_job(server, f"/admin/problems/{slug}/mistakes", {"hint": HINT} | mistake)


def test_admin_alone_sees_a_hidden_case(server, user, slug):
    id = submit(user, slug, PRODUCT)["id"]
    seen = server.admin.post(f"/admin/submissions/{id}/cases/3").json()
    assert (seen["input"], seen["expected"], seen["stdout"]) == ("3 4\n", "7\n", "12\n")
    assert (seen["verdict"], seen["verdict_differs"], seen["difference"]["got"]) == ("WA", False, "12")
    refusal(user.post(f"/admin/submissions/{id}/cases/3"), 403)
    for number in (0, 4):
        assert "1 to 3" in refusal(server.admin.post(f"/admin/submissions/{id}/cases/{number}"), 404)

    checked = server.add_problem(sum_problem(checker=CHECKER))
    id = submit(user, checked, "print('x' * 100_000)")["id"]
    seen = server.admin.post(f"/admin/submissions/{id}/cases/2").json()
    assert seen["truncated"] and len(seen["stdout"]) < 70_000 and "got xxx" in seen["staff_message"]

    id = submit(user, slug, f"import os\nif os.urandom(1)[0] % 2: exit(1)\n{A_PLUS_B}")["id"]
    wait_until(lambda: server.admin.post(f"/admin/submissions/{id}/cases/2").json()["verdict_differs"])


def test_hint_for_a_group_names_it_for_everyone_and_outlives_uploads(server, user):
    problem = sum_problem(5, reference=A_PLUS_B)
    slug, name = server.add_problem(problem), unique("ann")
    author, api = server.register(name), f"/admin/problems/{slug}"
    others = [submit(user, slug, source) for source in (DIFFERENCE, DIFFERENCE, DIFFERENCE, "print(end='')")]
    submit(server.admin, slug, PRODUCT)
    first = submit(user, slug, PRODUCT_TOO)
    second = submit(author, slug, f'"""Homework."""\nby = "{name}"  # tired\n{PRODUCT}')

    found = grouped(server, slug)
    group, smaller = found["groups"]
    assert (group["submissions"], group["users"]) == ([second["id"], first["id"]], 2)
    assert (len(smaller["submissions"]), found["ungrouped"], found["left_out"]) == (3, 1, 0)
    assert group["source"] == f"by = 'pupil1'\n{PRODUCT}"

    members = {"submissions": group["submissions"]}
    assert teach(server, slug, source=A_PLUS_B, **members)["error"]["code"] == "mistake_passes"
    assert teach(server, slug, source=DIFFERENCE, **members)["error"]["code"] == "mistake_names_none"
    taught = teach(server, slug, source=group["source"], **members)["result"]
    assert taught == {"slug": slug, "version": 1, "name": "mistake-1", "named": 2}
    hint = {"text": HINT, "mistake": "mistake-1", "mistakes": ["mistake-1"]}
    named = {"hint": hint, "mistake": "mistake-1", "first_failure": first["first_failure"] | {"hint": hint}}
    assert current(user, first) == first | named
    assert current(user, others[0]) == others[0]
    assert get(server.admin, f"{api}/rejudge")["outdated"] == 0
    assert [each["submissions"] for each in grouped(server, slug)["groups"]] == [smaller["submissions"]]

    package = server.admin.get(f"{api}/package").content
    assert server.admin.put(f"{api}/package", content=package).json()["changed"] is False
    copy = unique("copy")
    server.admin.put(f"/admin/problems/{copy}/package", content=package).raise_for_status()
    assert submit(user, copy, PRODUCT)["hint"] == hint
    server.admin.put(api, json=problem | {"statement": "Newer."}).raise_for_status()
    assert submit(user, slug, PRODUCT)["hint"] == hint
    clash = problem | {"mistakes": [{"name": "mistake-1", "hint": "Other.", "source": DIFFERENCE}]}
    assert "mistake-1" in refusal(server.admin.put(api, json=clash), 409)

    server.admin.delete(f"{api}/mistakes/mistake-1").raise_for_status()
    assert current(user, first)["mistake"] is submit(user, slug, PRODUCT)["mistake"] is None
    refusal(server.admin.delete(f"{api}/mistakes/mistake-1"), 404)
    server.add_problem(sum_problem(6), slug)
    assert grouped(server, slug) == {"groups": [], "named": 0, "ungrouped": 0, "left_out": 8}


def test_hint_is_shown_as_it_now_is_whatever_happens_to_the_versions(server, user):
    slug = server.add_problem(sum_problem(reference=A_PLUS_B))
    api, wrong = f"/admin/problems/{slug}", submit(user, slug, PRODUCT)
    draft = Draft(server, slug)
    program = draft.post("programs", json={"role": "mistake"}).json()["name"]
    draft.type({f"file:{program}": DIFFERENCE, f"mistake.hint.en:{program}": "Not minus."})
    teach(server, slug, source=PRODUCT, submissions=[wrong["id"]], hint={"en": HINT, "zh": "加。"})
    assert draft.work("try", source=PRODUCT)["trial"]["hint"]["text"] == HINT
    assert draft.work("publish")["version"] == 2
    subtracted = submit(user, slug, DIFFERENCE)
    draft.type({f"mistake.hint.en:{program}": "Plus."})
    draft.work("publish")
    assert current(user, subtracted)["hint"]["text"] == "Plus."

    server.admin.post(f"{api}/versions/1/restore").raise_for_status()
    server.admin.patch(f"{api}/mistakes/mistake-1", json={"hint": "Add."}).raise_for_status()
    assert current(user, wrong)["hint"] == submit(user, slug, PRODUCT)["hint"]
    own = {each["mistake"]: each["hint"] for each in get(user, "/mistakes")["items"]}
    assert current(user, wrong)["hint"]["text"] == own["mistake-1"] == "Add."
    assert get(user, f"/submissions/{wrong['id']}", lang="zh")["hint"]["text"] == "加。"
    taken = teach(server, slug, source=DIFFERENCE, name=subtracted["mistake"])
    assert taken["error"]["code"] == "mistake_name_taken"

    server.admin.delete(f"{api}/mistakes/mistake-1").raise_for_status()
    teach(server, slug, source="print(0)")
    assert current(user, wrong)["hint"] is None


@pytest.mark.parametrize("was_taken_back", [False, True])
def test_hints_that_the_second_release_taught_come_across(installation, was_taken_back):
    """That release marked a mistake as taught among the problem's edits, and left the mark on a restore."""
    edits = json.dumps([["mistakes", "multiplies"], ["reveal"]])
    then = f"UPDATE public.problems SET edits = '{edits}', hidden = false WHERE slug = 'sum';"
    if was_taken_back:
        then += "UPDATE public.problem_versions SET body = replace(body, 'multiplies', 'other');"
    restore(installation, then if installation.database_url else then.replace("public.", ""), "0.2.0")
    server = installation.serve()
    login = server.client().post("/tokens", json={"username": "小明", "password": PASSWORD})
    user, path = server.client(login.json()["token"]), "/admin/problems/sum/mistakes/multiplies"

    refused = server.admin.put("/admin/problems/sum", json=sum_problem(reveal="never"))
    assert "on the server: when to reveal the solution." in refusal(refused, 409)
    if not was_taken_back:
        assert get(user, "/submissions/1")["hint"] == {
            "text": "Add.",
            "mistake": "multiplies",
            "mistakes": ["multiplies"],
        }
        server.admin.patch(path, json={"hint": HINT}).raise_for_status()
        assert get(user, "/submissions/1")["hint"] == submit(user, "sum", PRODUCT)["hint"]
        assert get(user, "/submissions/1")["hint"]["text"] == HINT
        server.admin.delete(path).raise_for_status()
        assert submit(user, "sum", PRODUCT)["mistake"] is None
    assert get(user, "/submissions/1")["hint"] is get(user, "/submissions/1")["mistake"] is None
