"""`emberjudge eval`: runs a model's samples against their tasks, and scores them. See docs/eval.md."""
