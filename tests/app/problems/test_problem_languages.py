"""A problem's own choice of languages."""

from tests.support.installation import get, refusal
from tests.support.server import A_PLUS_B, submit, sum_problem


def test_problem_refuses_the_languages_that_it_leaves_out(server):
    starters = {"starter": "# here", "starters": {"cpp": {"en": "// here", "zh": "// 这里"}}}
    closed = server.add_problem(sum_problem() | {"languages": ["cpp"]})
    opened = server.add_problem(sum_problem() | {"languages": ["python"]} | starters)
    user = server.register()

    for path in ("/submissions", "/runs"):
        answer = user.post(path, json={"problem": closed, "source": A_PLUS_B})
        assert "It allows: cpp" in refusal(answer, 422)
    assert submit(user, opened, A_PLUS_B)["verdict"] == "AC"

    shown = get(user, f"/problems/{opened}")
    assert shown["languages"] == ["python"]
    assert (shown["starter"], shown["starters"]) == ("# here", {"python": "# here", "cpp": "// here"})
    every = [each["name"] for each in get(user, "/languages")["items"]]
    assert get(user, f"/problems/{server.add_problem()}")["languages"] == every
