"""A runtime that was linked ahead, the header's common part and Node's direct console change no result."""

import pytest

from judge.sandbox import build
from judge.sandbox.model import CompileError
from tests.conftest import require
from tests.judge.languages.conftest import rust

ALL = "#include <bits/stdc++.h>\nusing namespace std;\n"
# Each with its language, and whether the quicker commands suit it.
BUILDS = {
    "usual C": (
        "c",
        True,
        r"""#include <stdio.h>
        #include <stdlib.h>
        #include <math.h>
        int index[9], link; _Thread_local int own = 7;
        int read(void) { int n; scanf("%d", &n); return n; }
        __attribute__((constructor)) void first(void) { puts("first"); }
        void last(void) { printf("last %d", fgetc(tmpfile())); }
        int main(void) { atexit(last); printf("%.3f %d\n", cbrt(read() + read()), own); return 3; }""",
    ),
    "its own qsort": ("c", False, 'int qsort(int n) { return n; }\nint main() { printf("%d", qsort(4)); }'),
    "usual C++": (
        "cpp",
        True,
        ALL
        + """struct Last { ~Last() { cout << "last"; } } last;
        int main() {
            ios::sync_with_stdio(false);
            map<string, vector<double>> all; string word;
            while (cin >> word) all[word].push_back(sqrt(stod(word)));
            for (auto &[key, roots] : all) cout << key << fixed << setprecision(3) << roots[0] << abs(-.5);
            try { all.at("none"); } catch (const exception &error) { cout << error.what(); }
        }""",
    ),
    "an inline operator": (
        "cpp",
        False,
        """#include <cstdio>
        char pool[64]; int used;
        __attribute__((noinline)) inline void *operator new(size_t size) { used += size; return pool; }
        int main() { int *volatile kept = new int; printf("%d", used); }""",
    ),
    "a slip": ("c", False, "int main() { return missing; }"),
    "usual Rust": (
        "rust",
        True,
        rust(
            """let line = io::stdin().lines().next().unwrap().unwrap();
            let root = thread::spawn(move || (line.len() as f64).cbrt()).join().unwrap();
            println!("{root} {}", panic::catch_unwind(|| panic::resume_unwind(Box::new(1))).is_err());
            process::exit(3)"""
        ),
    ),
}
CONSOLES = {
    "plain": """console.log("%s é", 1, {a: [1n, "中"]}); console.group("g"); console.table([1]);
        console.error(2); console.log("x".repeat(200000)); process.exit(3)""",
    "mixed": """console.log(1); require("fs").writeSync(1, "2"); process.stdout.write("3"); console.log(4);
        const write = process.stdout.write;
        process.stdout.write = (text) => write.call(process.stdout, "!" + text);
        console.log(5)""",
    "module": """import readline from "readline"; console.log(0);
        for await (const line of readline.createInterface(process.stdin, process.stdout))
            console.log(line)""",
}


def outcome(sandbox, source, language):
    try:
        return sandbox.run(source, b"1 2\n", language=language)._replace(cpu_ms=0, memory_bytes=0)
    except CompileError as error:
        return str(error)


def toolchain_of(sandbox, language):
    require(language in sandbox.host.runtimes, language)
    return sandbox.call(sandbox.host.prepare, language).toolchain


@pytest.mark.parametrize(("language", "is_quick", "source"), BUILDS.values(), ids=BUILDS)
def test_a_program_is_the_same_however_it_was_built(sandbox, monkeypatch, language, is_quick, source):
    toolchain = toolchain_of(sandbox, language)
    if language == "cpp":
        assert toolchain.common_part.wait() and toolchain.header.wait()
    plans, attempt = [], build._build
    monkeypatch.setattr(build, "_build", lambda *given: plans.append(given[2]) or attempt(*given))
    first = outcome(sandbox, source, language)
    assert [bool(plan.quicker) for plan in plans] == ([True] if is_quick else [True, False])

    monkeypatch.setitem(vars(toolchain), "with_runtime" if language == "rust" else "quicker", ())
    assert outcome(sandbox, source, language) == first
    assert "undeclared" in first if isinstance(first, str) else first.stdout


@pytest.mark.parametrize(
    ("text", "suffices"),
    [
        ("int n, path[9]; priority_queue<pair<int, int>> queue; mt19937 random; bitset<9> seen;", True),
        ("regex pattern;", False),
        ("int beta;", False),  # the whole header makes it ambiguous
        ("auto f = filesystem::exists;", False),
        ("#define JOIN(a, b) a##b", False),
        ("#include <ext/rope>", False),
    ],
)
def test_the_common_part_serves_only_a_source_that_names_nothing_else(sandbox, text, suffices):
    part = toolchain_of(sandbox, "cpp").common_part
    assert part.wait()
    assert bool(part.folder_for([(ALL + text).encode()])) == suffices


@pytest.mark.parametrize("source", CONSOLES.values(), ids=CONSOLES)
def test_node_prints_the_same_without_its_shortcuts(sandbox, monkeypatch, source):
    toolchain = toolchain_of(sandbox, "javascript")
    first = outcome(sandbox, source, "javascript")
    plain = tuple(word for word in toolchain.run if not word.startswith(("--require", "--no-rehash")))
    monkeypatch.setitem(vars(toolchain), "run", plain)
    assert outcome(sandbox, source, "javascript") == first
    assert first.stdout


def test_node_prints_without_streams_and_draws_its_own_random_numbers(sandbox):
    source = 'console.log(Math.random()); console.log(process.moduleLoadList.includes("NativeModule net"))'
    first, second = (sandbox.output(source, language="javascript").split() for _ in range(2))
    assert first[0] != second[0]
    assert first[1] == "false"
