"""The sum problem, as other judges would export it."""

import json

from tests.support.server import A_PLUS_B


def pairs(base=0, count=2):
    return [(f"{base} {n}\n", f"{base + n}\n") for n in range(10, 10 + count)]


def element(tag, text, **attributes):
    shown = "".join(f' {name}="{value}"' for name, value in attributes.items())
    return f"<{tag}{shown}><![CDATA[{text.replace(']]>', ']]]]><![CDATA[>')}]]></{tag}>\n"


def fps_item(title="Sum", more="", tests=None, sample=("1 2", "3"), description="<p>Add $a$ and $b$.</p>"):
    parts = [
        element("title", title),
        element("time_limit", "1.5", unit="s"),
        element("memory_limit", "131072", unit="KB"),
        element("description", description),
        element("sample_input", sample[0]) + element("sample_output", sample[1]),
        *(
            element("test_input", given) + element("test_output", answer)
            for given, answer in (pairs() if tests is None else tests)
        ),
    ]
    return f"<item>\n{''.join(parts)}{more}</item>\n"


def fps(*items):
    doctype = '<!DOCTYPE fps PUBLIC "-//freeproblemset//EN" "fps.current.dtd">'
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{doctype}\n<fps version="1.4">\n{"".join(items)}</fps>\n'


def case_files(folder, tests):
    return {
        f"{folder}{number}.{ending}": text
        for number, pair in enumerate(tests, 1)
        for ending, text in zip(("in", "out"), pair, strict=True)
    }


def hydro(folder="1/", config=None, tests=None, pid="P1", statement=None):
    sample = "# 样例\n\n```input1\n1 2\n```\n\n```output1\n3\n```\n"
    return case_files(f"{folder}testdata/", pairs() if tests is None else tests) | {
        f"{folder}problem.yaml": f"pid: {pid}\nowner: 2\ntitle: 求和\ntag:\n  - 入门\nnSubmit: 0\n",
        f"{folder}problem_zh.md": statement or f"求 $a+b$。\n\n{sample}",
        f"{folder}testdata/config.yaml": config,
    }


def qingdaou(folder="1/", tests=None, scores=(100, 100), **changes):
    problem = {
        "display_id": "Q1",
        "title": "Sum",
        "description": {"format": "html", "value": "<p>Add them.</p>"},
        "input_description": {"format": "html", "value": "<p>Two numbers.</p>"},
        "hint": {"format": "html", "value": None},
        "tags": ["easy"],
        "time_limit": 1500,
        "memory_limit": 128,
        "samples": [{"input": "1 2", "output": "3"}],
        "test_case_score": [
            {"score": score, "input_name": f"{n}.in", "output_name": f"{n}.out"}
            for n, score in enumerate(scores, 1)
        ],
        "template": {},
        "spj": None,
        "rule_type": "ACM",
        "answers": [{"language": "Python3", "code": A_PLUS_B}],
    }
    files = case_files(f"{folder}testcase/", tests or pairs(count=len(scores)))
    return files | {f"{folder}problem.json": json.dumps(problem | changes, ensure_ascii=False, indent=2)}
