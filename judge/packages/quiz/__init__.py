"""Quizzes in and out: questions in Markdown, in a spreadsheet, in JSON, or in Hydro's `objective` form."""

QUESTIONS = "questions"  # the stem of the files that hold them
