"""A change of the stored format must not make an unchanged problem a new version."""

from tests.app.main.test_upgrading import restore
from tests.support.server import A_PLUS_B

# The live version of `sum` in the dump of the first release.
UNCHANGED = {
    "title": {"en": "Sum", "zh": "求和"},
    "statement": "Print $a + b$.",
    "tags": ["basics"],
    "time_limit_ms": 500,
    "float_tolerance": 1e-6,
    "cases": [
        {"input": "1 2\n", "sample": True},
        {"input": "2 3\n", "group": "a"},
        {"input": "3 4\n", "group": "b"},
    ],
    "validator": "exit(42 if len(input().split()) == 2 else 43)\n",
    "reference": A_PLUS_B,
    "mistakes": [
        {"name": "multiplies", "hint": {"en": "Add.", "zh": "加。"}, "source": A_PLUS_B.replace("+", "*")}
    ],
    "editorial": "Add them.",
}


def test_problem_of_the_first_release_keeps_its_version_until_it_changes(embedded):
    restore(embedded)
    admin = embedded.serve().admin

    def publish(problem):
        published = admin.put("/admin/problems/sum", json=problem).json()
        return published["version"], published["changed"]

    assert publish(UNCHANGED) == (2, False)
    assert publish(UNCHANGED | {"float_tolerance": 1e-3}) == (3, True)
