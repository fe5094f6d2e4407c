"""Quizzes for tests."""

RIGHT = [[1], [0, 2], "ReLU"]
WRONG = [[0], [0], "tanh"]


def quiz(**changes):
    """A quiz as JSON, with a question of each kind."""
    questions = [
        {"text": "The-question: $1 + 1$?", "choices": ["one", "two", "three"], "answer": [1]},
        {"text": "Which are odd?", "choices": ["five", "six", "seven"], "answer": [0, 2], "multiple": True},
        {"text": {"en": "Name `max(x, 0)`.", "zh": "`max(x, 0)` 叫什么？"}, "answer": ["ReLU", "The-key"]},
    ]
    questions[0]["explanation"] = "The-explanation"
    return {"title": "Basics", "questions": questions} | changes


def answer(client, problem, answers, **more):
    response = client.post("/submissions", json={"problem": problem, "answers": answers} | more)
    assert response.status_code == 201, response.text
    return response.json()
