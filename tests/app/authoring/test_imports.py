"""Importing collections, by the API and the command line."""

import secrets

from tests.app.authoring.test_jobs import ended
from tests.judge.packages.building import zipped
from tests.support.exports import element, fps, fps_item, hydro, pairs, qingdaou
from tests.support.server import A_PLUS_B, ADMIN_TOKEN, run_command, submit

# Each accepts the sum, with any number of words after it.
HUSTOJ_CHECKER = """import sys
answer, output = (open(name).read().split() for name in sys.argv[2:])
sys.exit(output[:1] != answer)
"""
QINGDAOU_CHECKER = """import sys
given, output = sys.stdin.read().split(), open(sys.argv[2]).read().split()
sys.exit(output[:1] != [str(sum(map(int, given)))])
"""
# C++17 has no such exception specification.
OLD_CHECKER = """#include <cstdio>
int first(char *name) throw(int) { int n = 0; fscanf(fopen(name, "r"), "%d", &n); return n; }
int main(int, char **argv) { return first(argv[2]) != first(argv[3]); }
"""


def imported(server, content, **parameters):
    response = server.admin.post("/admin/imports", content=content, params=parameters)
    assert response.status_code == 200, response.text
    return response.json()["items"]


def statuses(rows):
    return [row["status"] for row in rows]


def test_a_collection_arrives_hidden_and_is_neither_copied_nor_replaced_unasked(server, user):
    name = f"c{secrets.token_hex(4)}"
    stranger = server.add_problem(slug=name)

    def collection(base):
        files = hydro("1/", pid=name, tests=pairs(base)) | hydro("2/", "multi_pass: 2")
        return zipped(files | qingdaou("3/", display_id=f"{name}q", title=name))

    assert statuses(imported(server, collection(1), dry_run=True)) == ["created", "refused", "created"]
    first, bad, third = imported(server, collection(1))
    assert (first["status"], first["slug"], first["title"]) == ("created", f"{name}-2", "求和")
    assert "multi_pass" in bad["error"]["detail"] and third["verified"]
    assert user.get(f"/problems/{first['slug']}").status_code == 404
    assert submit(server.admin, first["slug"], A_PLUS_B)["verdict"] == "AC"

    change = {"visibility": "public", "title": {"und": "Renamed"}}
    server.admin.patch(f"/admin/problems/{third['slug']}", json=change).raise_for_status()
    assert statuses(imported(server, collection(1))) == ["unchanged", "refused", "unchanged"]
    assert statuses(imported(server, collection(2))) == ["exists", "refused", "unchanged"]
    assert server.admin.get(f"/problems/{first['slug']}").json()["version"] == 1
    assert statuses(imported(server, collection(2), replace=True))[0] == "replaced"
    assert server.admin.get(f"/problems/{first['slug']}").json()["version"] == 2
    assert user.get(f"/problems/{first['slug']}").status_code == 404
    assert user.get(f"/problems/{third['slug']}").json()["title"] == "Renamed"
    assert user.get(f"/problems/{stranger}").json()["version"] == 1

    assert statuses(imported(server, collection(2), visibility="public"))[0] == "unchanged"
    assert user.get(f"/problems/{first['slug']}").is_success

    impossible = qingdaou("1/", memory_limit=1) | qingdaou("2/", memory_limit=1)
    assert statuses(imported(server, zipped(impossible))) == ["refused"] * 2
    assert user.post("/admin/imports", content=collection(1)).status_code == 403
    assert server.admin.post("/admin/imports", content=b"text").json()["code"] == "not_a_zip"


def test_checkers_keep_their_conventions_and_wrong_extras_are_done_without(server):
    solution = element("solution", A_PLUS_B, language="Python")
    xml = fps(
        fps_item("Checked", element("spj", HUSTOJ_CHECKER, language="Python")),
        fps_item("Wrong sample", solution, sample=("1 2", "4")),
        fps_item("Wrong solution", element("solution", "print 3", language="Python")),
    )
    no_answers = {"1/testcase/1.out": None, "1/testcase/2.out": None}
    files = qingdaou(spj={"language": "Python3", "code": QINGDAOU_CHECKER}) | no_answers | {"a.xml": xml}
    job = server.admin.post("/admin/imports?background=true", content=zipped(files)).json()
    rows = ended(server, f"/admin/jobs/{job['id']}")["result"]["items"]
    assert statuses(rows) == ["created"] * 4
    for row in rows:
        assert submit(server.admin, row["slug"], A_PLUS_B)["verdict"] == "AC"
    for row in rows[:2]:
        assert submit(server.admin, row["slug"], A_PLUS_B + "print('more')")["verdict"] == "AC"
        assert submit(server.admin, row["slug"], "print(3)")["verdict"] == "WA"
    assert "not judged" in rows[2]["warnings"][-1] and rows[2]["verified"]
    assert "left out" in rows[3]["warnings"][-1]

    response = server.admin.put("/admin/problems/bare-xml/package", content=fps(fps_item()))
    assert response.status_code == 201, response.text


def test_hydros_rules_and_a_checker_in_cpp14_judge_as_at_home(server):
    tests, statement = [("1\n", "1 2\n")], "Count."
    configs = "strict", "testlib\nchecker: uncmp", "hustoj\nchecker: old.cc"
    files = {"2/testdata/old.cc": OLD_CHECKER}
    for n, config in enumerate(configs):
        files |= hydro(f"{n}/", f"checker_type: {config}", tests, f"rules{n}", statement)
    rows = imported(server, zipped(files))
    outputs = ("1 2", "1  2"), ("2 1", "2 2"), ("1 9", "2 2")
    for row, texts in zip(rows, outputs, strict=True):
        results = [submit(server.admin, row["slug"], f"print({text!r}, end='')") for text in texts]
        assert [result["verdict"] for result in results] == ["AC", "WA"], row


def test_the_command_line_prints_a_row_for_each_problem(server, tmp_path):
    (tmp_path / "set.xml").write_text(fps(fps_item("命令行"), fps_item("Empty", tests=[])), "utf-8")
    ran = run_command("problem", "import", tmp_path / "set.xml", url=server.url, token=ADMIN_TOKEN)
    assert ran.returncode == 1, ran.stderr
    for text in ("added: #1  命令行 → p-", "refused: #2  Empty", "no test data", "1 added, 1 refused"):
        assert text in ran.stdout
