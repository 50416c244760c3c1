//! `explain`: each kind of finding, and a crash's line in each language.

use rstest::rstest;
use serde_json::{Value, json};

use crate::fixture::{Fixture, Run, has, repository, run};
use crate::{SUM, in_repository, sum_fixture};

/// Each finding's kind, with its name or its line.
fn summary(run: &Run) -> Vec<Value> {
    let report = run.json();
    let brief = |finding: &Value| {
        json!([finding["kind"], if finding["name"].is_null() { &finding["line"] } else { &finding["name"] }])
    };
    report["findings"].as_array().unwrap().iter().map(brief).collect()
}

fn sums() -> Fixture {
    sum_fixture().case("sum/2", "5 6 7\n", "18\n").case("sum/3", "40\n", "40\n")
}

fn explain(fixture: &Fixture, file: &str, source: &str) -> Run {
    fixture.write(file, source);
    fixture.run(&["explain", "sum", "--solution", file, "--format=json"])
}

/// Each keeps the numbers in an array of two.
#[rstest]
#[case::cpp(
    "g++",
    "a.cpp",
    "#include <iostream>\nint a[2], n, x;\nint main() { while (std::cin >> x)\na[n++] = x;\nstd::cout << a[0] + a[1]; }",
    "index 2 is outside an array of 2"
)]
#[case::vector(
    "g++",
    "a.cpp",
    "#include <iostream>\n#include <vector>\nint main() { std::vector<int> a(2); int n = 0, x; while (std::cin >> x)\na[n++] = x;\nstd::cout << a[0] + a[1]; }",
    "outside"
)]
#[case::c(
    "gcc",
    "a.c",
    "#include <stdio.h>\nint a[2], n, x;\nint main() { while (scanf(\"%d\", &x) == 1)\na[n++] = x;\nprintf(\"%d\", a[0] + a[1]); }",
    "index 2 is outside an array of 2"
)]
#[case::rust(
    "rustc",
    "a.rs",
    "fn main() {\nlet mut a = [0; 2];\nfor (n, x) in std::io::read_to_string(std::io::stdin()).unwrap().split_whitespace().enumerate() {\na[n] = x.parse().unwrap(); }\nprintln!(\"{}\", a[0] + a[1] + 0_i32); }",
    "an index is outside"
)]
#[case::java(
    "javac",
    "Main.java",
    "class Main { public static void main(String[] z) {\nint[] a = new int[2]; int n = 0;\nfor (var in = new java.util.Scanner(System.in); in.hasNext();)\na[n++] = in.nextInt();\nSystem.out.println(a[0] + a[1]); } }",
    "Index 2 out of bounds for length 2"
)]
#[case::python(
    "python3",
    "a.py",
    "a = [0, 0]\n\nfor n, x in enumerate(input().split()):\n    a[n] = int(x)\nprint(sum(a))",
    "an index is outside a list"
)]
#[case::js(
    "node",
    "a.js",
    "const a = [[0], [0]];\n\nrequire('fs').readFileSync(0, 'utf8').trim().split(' ').forEach((x, n) => {\na[n][0] = +x; });\nconsole.log(a[0][0] + a[1][0]);",
    "undefined"
)]
#[ignore = "slow"]
fn a_crash_has_its_line(#[case] tool: &str, #[case] file: &str, #[case] source: &str, #[case] what: &str) {
    if has(tool) {
        let fixture = sums();
        assert_eq!(summary(&explain(&fixture, file, source).exits(1).says(what))[0], json!(["runtime", 4]));
        let line = source.lines().nth(3).unwrap().trim();
        fixture.run(&["explain", "sum", "--solution", file]).exits(1).says(&format!("{file}:4")).says(line);
    }
}

/// Each goes round line 4 for ever.
#[rstest]
#[case("gcc", "a.c", "#include <stdio.h>\nint main() { volatile int x = 1;\nputs(\"3\");\nwhile (x) x = 1;\n}")]
#[case("g++", "a.cpp", "#include <vector>\nint main() {\nstd::vector<int> v(1);\nwhile (!v.empty()) v[0] = 1;\n}")]
#[case("python3", "a.py", "x = 1\n\ndef f():\n    while x: pass\nf()")]
#[case(
    "javac",
    "A.java",
    "class A {\nstatic volatile int x = 1;\npublic static void main(String[] a) {\nwhile (x > 0) x = 1;\n} }"
)]
#[ignore = "slow"]
fn an_endless_loop_has_its_line(#[case] tool: &str, #[case] file: &str, #[case] source: &str) {
    if has(tool) {
        let fixture = Fixture::new().problem("sum", SUM, "").case("sum/sample-1", "1 2\n", "3\n");
        assert_eq!(summary(&explain(&fixture, file, source).exits(1)), [json!(["loop", 4])]);
    }
}

#[test]
#[ignore = "slow"]
fn a_queue_that_never_empties_is_spared_most_cases() {
    if has("g++") {
        let mut fixture = sums();
        for number in 100..160 {
            fixture = fixture.case(&format!("sum/{number}"), format!("{number}\n"), format!("{number}\n"));
        }
        fixture.write("a.cpp", "#include <deque>\nint main() { std::deque<long long> q;\nfor (;;) q.push_back(1); }");
        let mut explain = fixture.command(&["explain", "sum", "--solution=a.cpp", "--memory-limit=32"]);
        let run = run(explain.env("XTASK_LOG", "1"), b"").exits(1).says("MLE");
        let stopped = run.stderr.matches("ran out of memory after").count();
        assert!((1..20).contains(&stopped), "{stopped} runs used up the memory");
    }
}

#[test]
fn what_passes_by_luck_is_a_finding_but_no_failure() {
    let fixture = sums();
    let wraps = SUM.replace("println!(\"{sum}\")", "println!(\"{}\", sum + std::hint::black_box(i64::MAX) - i64::MAX)");
    assert_eq!(
        summary(&explain(&fixture, "a.rs", &wraps).exits(0).says("on a judge it may not")),
        [json!(["runtime", 5])]
    );
    fixture.write("crates/sum/src/main.rs", wraps);
    fixture.run(&["explain", "sum"]).exits(0).says("crates/sum/src/main.rs:5");
    fixture.run(&["verify", "sum"]).exits(0);
}

#[rstest]
#[case("if (x = 40) sum += x;")]
#[case("std::move(x);")]
#[ignore = "slow"]
fn a_warning_that_is_the_bug_is_shown(#[case] line: &str) {
    if has("g++") {
        let source = format!(
            "#include <iostream>\nint main() {{ int sum = 0, x;\nwhile (std::cin >> x) {{\n{line} }}\nstd::cout << sum; }}"
        );
        assert_eq!(summary(&explain(&sums(), "a.cpp", &source).exits(1)), [json!(["warning", 4])]);
    }
}

#[rstest]
#[case::input_file(
    "import sys\nsys.stdin = open('input.txt')\nprint(sum(map(int, input().split())))",
    "habit",
    "input.txt"
)]
#[case::flaky("import os\nprint(os.getpid())", "flaky", "different outputs")]
#[ignore = "slow"]
fn a_habit_is_confirmed_by_running(#[case] source: &str, #[case] kind: &str, #[case] words: &str) {
    if has("python3") {
        let report = explain(&sums(), "a.py", source).exits(1).json();
        assert_eq!(report["findings"][0]["kind"], kind, "{report}");
        assert!(report["findings"].to_string().contains(words), "{report}");
    }
}

#[rstest]
#[case::only_the_layout("print(*input().split(), sep='\\n')", true)]
#[case::a_value_too("print(*input().replace('6', '7').split(), sep='\\n')", false)]
#[ignore = "slow"]
fn right_values_on_other_lines_are_called_that(#[case] source: &str, #[case] is_said: bool) {
    if has("python3") {
        let fixture = sum_fixture().case("sum/1", "1 2\n", "1 2\n").case("sum/2", "3 4\n", "3 4\n");
        let report = explain(&fixture.case("sum/3", "5 6\n", "5 6\n"), "a.py", source).exits(1).json();
        let said = "In all 3 failing cases, the values are right. Only spaces or line breaks differ.";
        assert_eq!(report["findings"][0]["message"] == said, is_said, "{report}");
    }
}

#[test]
#[ignore = "slow"]
fn a_file_that_is_only_mentioned_is_no_habit() {
    if has("python3") {
        let fixture = sums();
        let source = "# sys.stdin = open('input.txt')\nprint(1 + sum(map(int, input().split())))";
        assert_eq!(summary(&explain(&fixture, "a.py", source).exits(1)), [] as [Value; 0]);
        fixture.run(&["verify", "sum", "--solution", "a.py"]).exits(1).says("cargo xtask explain sum --solution a.py");
        fixture.write("a.py", "import sys\n".to_owned() + &source[2..].replace("1 + ", ""));
        fixture.run(&["verify", "sum", "--solution", "a.py"]).exits(1).says("reads the file input.txt, and passes");
    }
}

/// `edit` changes the fixture's text first.
fn on_a_fixture(problem: &str, file: &str, edit: fn(String) -> String) -> Run {
    let source = std::fs::read_to_string(repository().join("xtask/tests/fixtures/wrong").join(file)).unwrap();
    let folder = Fixture::new();
    let path = folder.write(file, edit(source));
    in_repository(&["explain", problem, "--solution", path.to_str().unwrap(), "--format=json", "--repair-seconds=0"])
        .exits(1)
}

#[test]
#[ignore = "slow"]
fn a_known_mistake_is_named_with_its_rule() {
    if has("g++") {
        let run = on_a_fixture("chess", "pawns_do_not_block.cpp", |source| source).says("by rule 1");
        assert_eq!(summary(&run), [json!(["mistake", "PawnsDoNotBlock"])]);
    }
}

#[test]
#[ignore = "slow"]
fn an_unknown_mistake_gets_what_its_failures_share() {
    if has("python3") {
        let turns_left = |source: String| source.replace("loser.d + 1", "loser.d + 3");
        let run = on_a_fixture("battle-ground", "loser_turns_once.py", turns_left).says("a loser that turns");
        assert_eq!(summary(&run), [json!(["situation", null])]);
    }
}

#[rstest]
#[ignore = "slow"]
fn a_right_solution_gets_no_finding(#[values("battle-ground", "chess", "ward")] problem: &str) {
    assert_eq!(
        summary(&in_repository(&["explain", problem, "--cases=50", "--format=json"]).exits(0)),
        [] as [Value; 0]
    );
}

#[rstest]
#[case::a_comment(
    "gcc",
    "a.c",
    "#include <stdio.h>\n// freopen(\"/home/me/input.txt\", \"r\", stdin);\nint main() { puts(\"0\"); }",
    1,
    "[]"
)]
#[case::deep_and_right("g++", "a.cpp", DEEP, 0, "With checks it ran out of stack")]
#[case::endless(
    "gcc",
    "a.c",
    "int f(volatile int n) {\nreturn f(n + 1) + f(n) + n; }\nint main() { return f(0); }",
    1,
    "the recursion does not end"
)]
#[case::slow_with_checks("gcc", "a.c", SLOW_WITH_CHECKS, 0, "With checks it ran out of time")]
#[case::own_assertion(
    "g++",
    "a.cpp",
    "#include <cassert>\n#include <vector>\nint main() { assert(std::vector<int>(1).empty()); }",
    1,
    "3,\"message\":\"On the input below, its own assertion"
)]
#[case::a_short_name(
    "g++",
    "e.cpp",
    "int main() { int *volatile p = new int;\ndelete p;\ndelete p; }",
    1,
    "3,\"message\":\"On the input below, it frees the same memory twice"
)]
#[case::a_thread(
    "python3",
    "a.py",
    "import threading\nthreading.Thread(target=lambda: [][0]).start()",
    1,
    "\"line\":2"
)]
#[case::a_thread(
    "javac",
    "a.java",
    "class A { public static void main(String[] a) {\nnew Thread(() -> a[3] = \"\").start(); } }",
    1,
    "\"line\":2"
)]
#[case::windows_line_ends(
    "python3",
    "a.py",
    "import sys\nsys.stderr.reconfigure(newline='\\r\\n')\n[][0]",
    1,
    "\"line\":3"
)]
#[case::fails_by_hash_order(
    "python3",
    "a.py",
    "import sys\nprint(sum(map(int, input().split())) + sys.flags.hash_randomization)",
    0,
    "fails with PYTHONHASHSEED=1"
)]
#[ignore = "slow"]
fn what_is_said_was_measured(
    #[case] tool: &str,
    #[case] file: &str,
    #[case] source: &str,
    #[case] code: i32,
    #[case] said: &str,
) {
    if has(tool) {
        let run = explain(&sums(), file, source).exits(code).says(said);
        assert!(!(said == "[]" || said.starts_with("With checks")) || summary(&run).is_empty(), "{}", run.stdout);
    }
}

const DEEP: &str = "#include <cstdio>\nint down(int n) { int next[4] = {n, n, n, n};\n\
    return n ? (down(next[n & 3] - 1) + next[(n + 1) & 3]) % 7 : 0; }\n\
    int main() { int sum = 0, x; while (scanf(\"%d\", &x) == 1) sum += x; printf(\"%d\", sum + (down(2500000) > 9)); }";
const SLOW_WITH_CHECKS: &str = "#include <stdio.h>\nint main() { int sum = 0, x; for (long n = 0; n < 1L << 50; n++);\n\
    while (scanf(\"%d\", &x) == 1) sum += x; printf(\"%d\", sum); }";
