"""`problem new` and `problem build`."""

SECRET = "271828182845904523536028747135"


def hidden_inputs(package):
    return {path.name: path.read_text() for path in package.glob("data/secret/*.in")}


def test_a_new_quiz_is_not_told_to_build_its_cases(emberjudge):
    made = emberjudge("problem", "new", "mine", "--example", "quiz")
    assert made.stdout.splitlines()[1:] == ["  emberjudge problem verify mine"]


def test_a_secret_seed_is_kept_until_another_is_given_and_is_never_shown(emberjudge, tmp_path):
    assert "problem build mine" in emberjudge("problem", "new", "mine").stdout
    package = tmp_path / "mine"
    public, pool = hidden_inputs(package), (package / "tutor/pool.jsonl").read_text()

    first = emberjudge("problem", "build", "mine", "--seed", SECRET)
    private = hidden_inputs(package)
    again = emberjudge("problem", "build", "mine")
    assert public != private == hidden_inputs(package)
    assert "generators/seed.txt" in again.stdout
    assert SECRET not in first.stdout + first.stderr + again.stdout + again.stderr
    assert (package / "tutor/pool.jsonl").read_text() == pool

    emberjudge("problem", "build", "mine", "--seed", 0)
    assert (hidden_inputs(package), (package / "generators/seed.txt").exists()) == (public, False)

    (package / "generators/seed.txt").write_text("")
    assert "seed.txt: must hold one integer" in emberjudge("problem", "build", "mine").stderr


def test_building_removes_the_examples_cases_and_keeps_the_authors(emberjudge, tmp_path):
    emberjudge("problem", "new", "mine", "--example", "function")
    package = tmp_path / "mine"
    (package / "data/secret/by-hand.in").write_text("[[1], 1]\n")
    generator = "from emberkit import Cases\nwith Cases() as cases:\n    cases.hidden('own', '[[2], 1]')\n"
    (package / "generators/generate.py").write_text(generator)
    assert "secret/by-hand" in emberjudge("problem", "build", "mine").stdout
    assert hidden_inputs(package).keys() == {"01-own.in", "by-hand.in"}
