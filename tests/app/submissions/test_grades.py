"""A grade sheet is right, or is refused."""

import csv
import io
import secrets

from tests.support.server import A_PLUS_B, submit, sum_problem, wait_until

# It crashes on the output "boom".
CHECKER = """import sys
output = sys.stdin.read().split()
sys.exit(1 if output == ["boom"] else 42 if output == open(sys.argv[2]).read().split() else 43)
"""


def grades(server, slug, **params):
    return server.admin.get("/admin/grades", params={"problem": slug} | params)


def scores(answer, column="total"):
    rows = csv.DictReader(io.StringIO(answer.raise_for_status().content.decode("utf-8-sig")))
    return {row["username"]: row[column] for row in rows}


def name_of(client):
    return client.get("/users/me").json()["username"]


def test_sheet_waits_only_for_work_that_could_change_it(server, user):
    slug, solver = server.add_problem(sum_problem(time_limit_ms=20_000)), server.register()
    submit(solver, slug, A_PLUS_B)
    idle = submit(solver, slug, "import time; time.sleep(50)", wait=0)
    assert scores(grades(server, slug))[name_of(solver)] == "100"
    waiting = submit(user, slug, "import time; time.sleep(51)", wait=0)
    refused = grades(server, slug)
    assert (refused.status_code, refused.json()["code"]) == (409, "grades_pending")
    assert grades(server, slug, before=waiting["created_at"]).status_code == 200
    for each in idle, waiting:
        server.admin.post(f"/submissions/{each['id']}/cancel")
    assert scores(grades(server, slug))[name_of(user)] == "0"


def test_judge_error_holds_the_sheet_even_behind_a_wrong_answer(server, user):
    slug = server.add_problem(sum_problem(checker=CHECKER))
    judged = submit(user, slug, "print(0 if input() == '1 2' else 'boom')")
    refused = grades(server, slug).json()
    assert (judged["verdict"], refused["code"]) == ("WA", "grades_judge_errors")
    assert f"#{judged['id']}" in refused["detail"]
    submit(user, slug, A_PLUS_B)
    assert scores(grades(server, slug))[name_of(user)] == "100"


def test_new_data_needs_a_rejudge_and_new_texts_do_not(server, user):
    slug = server.add_problem(sum_problem(cases=2))
    rejudge = f"/admin/problems/{slug}/rejudge"
    submit(user, slug, "print(5)")
    server.add_problem(sum_problem(cases=2, statement="Reworded.", reference=A_PLUS_B), slug)
    assert scores(grades(server, slug))[name_of(user)] == "100"

    server.add_problem(sum_problem(cases=3), slug)
    refused = grades(server, slug).json()
    assert refused["code"] == "grades_outdated" and slug in refused["detail"]
    assert server.admin.get(rejudge).json() == {"total": 1, "outdated": 1, "judge_errors": 0, "waiting": 0}
    server.admin.post(rejudge)
    wait_until(lambda: not server.admin.get(rejudge).json()["waiting"])
    assert scores(grades(server, slug))[name_of(user)] == "50"


def test_unlisted_problem_stays_in_the_totals(installation):
    server = installation.serve_and_judge()
    slug, untried = server.add_problem(), server.add_problem()
    submit(server.register("ada"), slug, A_PLUS_B)
    for each in slug, untried:
        server.admin.delete(f"/admin/problems/{each}")
    sheet = server.admin.get("/admin/grades")
    assert scores(sheet) == scores(sheet, slug) == {"ada": "100"}
    assert untried not in sheet.text


def test_staff_are_no_pupils_and_pupils_are_found_by_name_class_and_mistake(server, user):
    product = A_PLUS_B.replace("+", "*")
    slug = server.add_problem(sum_problem(mistakes=[{"name": "product", "source": product, "hint": "Add."}]))
    teacher, tag = server.register(), secrets.token_hex(4)
    server.admin.patch(f"/admin/users/{name_of(teacher)}", json={"is_admin": True})
    server.admin.patch(
        f"/admin/users/{name_of(user)}", json={"name": f"Émile {tag}", "class_name": f"c{tag}"}
    )
    staffs, wrong, right = (
        submit(*each)["id"]
        for each in ((teacher, slug, product), (user, slug, product), (user, slug, A_PLUS_B))
    )

    def found(**filters):
        page = server.admin.get("/admin/submissions", params={"problem": slug} | filters).json()
        return [each["id"] for each in page["items"]]

    assert name_of(teacher) not in scores(grades(server, slug))
    assert scores(grades(server, slug, class_name=f"c{tag}")) == {name_of(user): "100"}
    assert server.admin.get(f"/admin/problems/{slug}/mistakes").json()["items"][0]["users"] == 1
    assert (
        found(name=f"éMILE {tag}") == found(class_name=f"c{tag}") == found(pupils_only=True) == [right, wrong]
    )
    assert (found(mistake="product"), found(name="nobody's name")) == ([wrong, staffs], [])
