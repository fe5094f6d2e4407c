"""Exams, homework and mock papers. `app.access` decides who sits them, and what they may see."""
