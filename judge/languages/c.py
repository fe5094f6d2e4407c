"""C and C++."""

import re
from dataclasses import replace

from judge.languages.c_hints import advise
from judge.languages.language import Language

C = Language(
    name="c",
    title="C",
    family="c",
    endings=(".c",),
    entry="solution.c",
    editor_mode="cpp",
    lexer="c",
    command=("gcc",),
    install="install the package gcc",
    runtime=None,
    telltale=re.compile(r"^#[ \t]*include[ \t]*<\w+\.h>", re.MULTILINE),
    error_line=re.compile(
        r"^solution\.\w+:(\d{1,9}):(?:\d+:)? +(?:(?:fatal )?error|required from)", re.MULTILINE
    ),
    advise=advise,
)
CPP = replace(
    C,
    name="cpp",
    title="C++",
    family="cpp",
    endings=(".cpp", ".cc", ".cxx", ".c++", ".C"),
    entry="solution.cpp",
    lexer="cpp",
    command=("g++",),
    install="install the package g++",
    telltale=re.compile(
        r"^(#[ \t]*include[ \t]*<(\w+|bits/stdc\+\+\.h)>|using namespace std;)", re.MULTILINE
    ),
)
