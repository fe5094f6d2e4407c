"""Study paths, mock papers, the list's filters, and a learner's own mistakes."""

from app.core.bundled import built_in_packages
from tests.support.installation import WRONG, get, refusal, unique
from tests.support.server import A_PLUS_B, submit, sum_problem

ZERO = {"name": "zero", "hint": "Do not print zero.", "source": WRONG}


def reference_of(slug):
    return (built_in_packages()[slug] / "submissions/accepted/reference.py").read_text()


def slugs(client, **params):
    return {each["slug"] for each in get(client, "/problems", **params)["items"]}


def test_every_built_in_problem_is_on_one_path_from_easy_to_hard(server, user):
    paths = get(server.client(), "/paths")["items"]
    assert sorted(slug for path in paths for slug in path["problems"]) == sorted(built_in_packages())
    assert (paths[0]["problems"][0], paths[0]["solved"]) == ("moving-average", None)
    for path, style in zip(paths, ("stdio", "function"), strict=True):
        problems = [get(user, f"/problems/{slug}") for slug in path["problems"]]
        levels = [each["difficulty"] for each in problems]
        assert levels == sorted(levels, key=["easy", "medium", "hard"].index)
        assert {each["style"] for each in problems} == {style}
    submit(user, "moving-average", reference_of("moving-average"))
    assert [path["solved"] for path in get(user, "/paths")["items"]] == [["moving-average"], []]


def test_papers_start_and_like_paths_show_only_public_built_in_problems(embedded):
    server = embedded.serve(slots=1)
    user = server.register()
    first, second, third = get(user, "/papers")["items"]
    hidden, unlisted = first["problems"][0]["problem"], second["problems"][0]["problem"]
    server.admin.patch(f"/admin/problems/{hidden}", json={"visibility": "hidden"})
    server.admin.delete(f"/admin/problems/{unlisted}")
    for client in (user, server.admin):
        shown = {slug for path in get(client, "/paths")["items"] for slug in path["problems"]}
        assert built_in_packages().keys() - shown == {hidden, unlisted}
    assert get(user, "/papers")["items"] == [third]
    assert "no mock paper" in refusal(user.post("/mocks", json={"paper": first["slug"]}), 404)
    mock = user.post("/mocks", json={"paper": third["slug"]}).raise_for_status().json()
    assert mock["title"] == third["title"]
    assert [{key: each[key] for key in ("problem", "points")} for each in mock["problems"]] == third[
        "problems"
    ]


def test_list_is_filtered(server, user):
    tag = unique("tag")
    easy = server.add_problem(sum_problem(tags=[tag, "math"], difficulty="easy"))
    hard = server.add_problem(sum_problem(tags=[tag], difficulty="hard"))
    server.add_problem(sum_problem(tags=[tag + "s"], difficulty="hard"))
    server.add_problem(sum_problem(tags=[tag], visibility="hidden"))
    submit(user, easy, A_PLUS_B)
    assert slugs(user, tag=tag, difficulty="", style="stdio", solved="") == {easy, hard}
    assert slugs(user, tag=tag, difficulty="hard") == slugs(user, tag=tag, solved=False) == {hard}
    assert slugs(user, solved=True) == {easy}
    assert slugs(user, tag=tag, style="function") == slugs(server.client(), solved=True) == set()
    server.admin.patch(f"/admin/problems/{hard}", json={"tags": ["other"]}).raise_for_status()
    assert slugs(user, tag=tag) == {easy}
    assert "difficulty" in refusal(user.get("/problems", params={"difficulty": "tricky"}), 422)


def test_own_mistakes_are_gathered_mended_and_withheld_during_an_exam(server, user):
    first, second = (server.add_problem(sum_problem(mistakes=[ZERO])) for _ in range(2))
    submit(server.register(), first, WRONG)
    submit(user, second, A_PLUS_B)
    made = [submit(user, slug, WRONG)["id"] for slug in (first, first, second)]
    mending = submit(user, first, A_PLUS_B)["id"]

    def seen(**params):
        items = get(user, "/mistakes", **params)["items"]
        return [(each["submission"], each["hint"], each["times"], each["mended_by"]) for each in items]

    both = [(made[2], ZERO["hint"], 1, None), (made[1], ZERO["hint"], 2, mending)]
    assert seen() == both
    assert seen(cursor=get(user, "/mistakes", limit=1)["next"]) == both[1:]
    mock = user.post("/mocks", json={"problems": [{"problem": second}]}).json()["slug"]
    assert seen() == both[1:]
    assert get(user, "/mistakes", limit=1)["next"] is None
    user.post(f"/mocks/{mock}/finish").raise_for_status()
    assert seen() == both


def test_own_mistakes_include_those_that_a_general_hint_explained(server, user):
    slug = server.add_problem()
    silent = [submit(user, slug, "pass") for _ in range(2)]
    submit(user, slug, "print(123456)")
    [mistake] = get(user, "/mistakes")["items"]
    assert (mistake["hint"], mistake["times"]) == (silent[1]["hint"]["text"], 2)
