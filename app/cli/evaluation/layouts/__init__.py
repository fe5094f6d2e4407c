"""A reader for each layout of tasks. A line's own fields show which it is in."""

from app.cli.evaluation.layouts.apps import APPS
from app.cli.evaluation.layouts.evalplus import EvalPlus
from app.cli.evaluation.layouts.layout import Layout
from app.cli.evaluation.layouts.own import Own
from app.cli.evaluation.layouts.python import DS1000, MBPP, BigCodeBench, HumanEval
from app.cli.evaluation.layouts.translations import HumanEvalX, MultiPLE
from app.cli.evaluation.lines import Fields, refuse_unobeyed

_LAYOUTS = (EvalPlus, MBPP, BigCodeBench, DS1000, APPS, MultiPLE, HumanEvalX, HumanEval)


def read_task(fields: Fields) -> Layout:
    layout = next((each for each in _LAYOUTS if each.marks <= fields.keys()), None)
    if not layout:
        return Own.model_validate(fields)  # an item refuses every field that it does not know
    refuse_unobeyed(fields, {*layout.model_fields, *layout.notes})
    return layout.model_validate(fields)
