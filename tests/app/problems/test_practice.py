"""Study paths, mock papers, the list's filters, and a learner's own progress and mistakes."""

from itertools import product

from app.core.bundled import built_in_packages
from judge.model.blobs import MemoryStore
from judge.packages import read_package
from tests.support.exams import add_exam, close_exam
from tests.support.installation import WRONG, get, refusal, unique
from tests.support.quizzes import RIGHT, answer, quiz
from tests.support.server import A_PLUS_B, submit, sum_problem

LEVELS = ["easy", "medium", "hard"]
ZERO = {"name": "zero", "hint": "Do not print zero.", "source": WRONG}


def reference_of(slug):
    return (built_in_packages()[slug] / "submissions/accepted/reference.py").read_text()


def slugs(client, **params):
    return {each["slug"] for each in get(client, "/problems", **params)["items"]}


def test_every_built_in_problem_is_on_one_path_from_easy_to_hard(server, user):
    paths = get(server.client(), "/paths")["items"]
    assert sorted(slug for path in paths for slug in path["problems"]) == sorted(built_in_packages())
    assert (paths[0]["problems"][0], paths[0]["solved"]) == ("reading-input", None)
    styles = {"written-exam": "stdio", "algorithms": "stdio", "quizzes": "quiz", "interview": "function"}
    assert [path["slug"] for path in paths] == list(styles)
    for path in paths:
        problems = [get(user, f"/problems/{slug}") for slug in path["problems"]]
        levels = [each["difficulty"] for each in problems]
        assert levels == sorted(levels, key=LEVELS.index), path["slug"]
        assert {each["style"] for each in problems} == {styles[path["slug"]]}
    submit(user, "moving-average", reference_of("moving-average"))
    assert [path["solved"] for path in get(user, "/paths")["items"]] == [["moving-average"], [], [], []]


def assert_real_shape(client, paper):
    quiz, easier, harder = (get(client, f"/problems/{each['problem']}") for each in paper["problems"])
    assert [each["style"] for each in (quiz, easier, harder)] == ["quiz", "stdio", "stdio"]
    assert LEVELS.index(easier["difficulty"]) < LEVELS.index(harder["difficulty"])
    assert ([each["points"] for each in paper["problems"]], paper["pass_mark"]) == ([150, 150, 300], 200)


def test_eight_papers_have_the_real_shape_and_share_no_problem(server, user):
    papers = get(user, "/papers")["items"]
    assert [(each["slug"], each["duration_min"]) for each in papers] == [
        (f"paper-{n}", 120) for n in range(1, 9)
    ]
    assert len({each["problem"] for paper in papers for each in paper["problems"]}) == 24
    for paper in papers:
        assert_real_shape(user, paper)


def test_a_paper_is_passed_by_the_quiz_and_a_program_and_says_so_only_at_its_end(server, user):
    def sit(right_answers):
        mock = user.post("/mocks", json={"paper": "paper-1"}).raise_for_status().json()
        quiz, easier, _ = (each["problem"] for each in mock["problems"])
        key = [
            list(each.right)
            for each in read_package(built_in_packages()[quiz], MemoryStore()).problem.questions
        ]
        answer(user, quiz, dict(enumerate(key[:right_answers])), exam=mock["slug"])
        submit(user, easier, reference_of(easier), exam=mock["slug"])
        running = get(user, f"/exams/{mock['slug']}")
        assert (running["pass_mark"], running["passed"]) == (200, None)
        review = user.post(f"/mocks/{mock['slug']}/finish").json()
        return review["total"], review["passed"]

    assert [sit(6), sit(7)] == [(195, False), (202.5, True)]
    assert "Last time: 202.5 points" in user.get(f"{server.url}/mock").text


def test_a_drawn_paper_has_the_real_shape_and_nothing_of_the_last_ones(server, user):
    seen = []
    for _ in range(3):
        mock = user.post("/mocks", json={}).raise_for_status().json()
        assert user.post("/mocks", json={}).json()["slug"] == mock["slug"]
        assert_real_shape(user, mock)
        seen += [each["problem"] for each in mock["problems"]]
        user.post(f"/mocks/{mock['slug']}/finish").raise_for_status()
    assert len(set(seen)) == 9
    counted = user.post("/mocks", json={"count": 40}).json()
    assert counted["pass_mark"] is None
    assert {(each["points"], each["is_quiz"], each["problem"] in seen) for each in counted["problems"]} == {
        (100, False, False)
    }


def test_paths_and_papers_offer_only_what_is_public_and_can_be_run(embedded):
    server = embedded.serve(slots=1)  # with no language but Python
    user = server.register()
    first, second, *others = get(user, "/papers")["items"]
    hidden, unlisted = first["problems"][0]["problem"], second["problems"][0]["problem"]
    server.admin.patch(f"/admin/problems/{hidden}", json={"visibility": "hidden"})
    server.admin.delete(f"/admin/problems/{unlisted}")
    for client in (user, server.admin):
        paths = get(client, "/paths")["items"]
        assert built_in_packages().keys() - {slug for path in paths for slug in path["problems"]} == {
            hidden,
            unlisted,
        }
    assert get(user, "/papers")["items"] == others
    assert "no mock paper" in refusal(user.post("/mocks", json={"paper": first["slug"]}), 404)

    unavailable = [slug for path in paths for slug in path["unavailable"]]
    slug, how = unavailable[0], "pip install torch"
    assert how in get(user, f"/problems/{slug}")["unavailable"]
    assert how in user.get(f"{server.url}/problems/{slug}").text
    assert user.get(f"{server.url}/paths/interview").text.count("Needs PyTorch") == len(unavailable)
    for route, language in product(("/submissions", "/runs"), ("python", "pytorch")):
        assert how in refusal(
            user.post(route, json={"problem": slug, "source": "1", "language": language}), 422
        )

    # With only these left, there is no quiz to draw, and one problem that this judge can run.
    rest = built_in_packages().keys() - {*unavailable, "layer-norm"}
    server.admin.patch("/admin/problems", json={"slugs": sorted(rest), "listed": False}).raise_for_status()
    assert get(user, "/progress")["next"]["problem"] == "layer-norm"
    submit(user, "layer-norm", reference_of("layer-norm"))
    assert get(user, "/progress")["next"] is None
    assert [each["problem"] for each in user.post("/mocks", json={}).json()["problems"]] == ["layer-norm"]


def test_the_next_step_follows_the_learners_results(server, user):
    def step():
        found = get(user, "/progress")["next"]
        return found["reason"], found["problem"]

    assert step() == ("begin", "reading-input")
    submit(user, "k-means", WRONG)
    assert step() == ("unfinished", "k-means")
    submit(user, "moving-average", reference_of("moving-average"))
    assert step() == ("path", "fill-and-standardise")
    for slug in ("dbscan", "anchor-boxes", "moving-average"):
        submit(user, slug, WRONG)
    reason, slug = step()
    assert reason == "weak_programs" and "clustering" in get(user, f"/problems/{slug}")["tags"]


def test_strength_counts_own_results_except_those_that_an_exam_withholds(server, user):
    given = quiz()
    for question in given["questions"]:
        question["topic"] = "probability"
    questions = server.add_problem(given)
    first, second = (server.add_problem(sum_problem(tags=["math"])) for _ in range(2))
    submit(server.register(), second, A_PLUS_B)
    submit(user, first, A_PLUS_B)
    submit(user, second, WRONG)
    answer(user, questions, [RIGHT[0], [0], "tanh"])

    def topics():
        return [(each["topic"], each["right"], each["tried"]) for each in get(user, "/progress")["topics"]]

    assert topics() == [("probability", 1, 3), ("math", 1, 2)]
    assert (
        get(user, "/progress")["next"].items() >= {"reason": "weak_questions", "problem": questions}.items()
    )
    exam = add_exam(server, [second, questions], [user], feedback="samples")
    before = get(user, "/progress")
    submit(user, second, A_PLUS_B, exam=exam)
    answer(user, questions, [*RIGHT[:2], None], exam=exam)
    assert get(user, "/progress") == before and topics() == [("math", 1, 1)]
    close_exam(server, exam)
    assert sorted(topics()) == [("math", 2, 2), ("probability", 2, 2)]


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
