"""Readers for the exports of Hydro, QingdaoU and FPS. Each maps a problem onto a `ForeignProblem`."""
