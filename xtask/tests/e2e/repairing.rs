//! `explain`'s search for an edit, on a problem that has a generator and a reference and no lab.

use std::fs;

use rstest::rstest;
use serde_json::{Value, json};

use crate::fixture::{Fixture, Run, has};
use crate::{SUM, sum_fixture};

const GENERATOR: &str = "import random, sys\nrandom.seed(int(sys.argv[1]))\n\
    print(*[random.randint(1, 99) for _ in range(random.randint(1, 5))])";
const PYTHON: &str = "# 합계\ntotal = 0\nfor x in input().split():\n    total = int(x)  # 더한다\nprint(total)\n";

fn sums() -> Fixture {
    let fixture = Fixture::new().problem("sum", SUM, "generators = [\"gen.py\"]").case("sum/1", "1 2\n", "3\n");
    fixture.write("crates/sum/gen.py", GENERATOR);
    fixture
}

fn explain(fixture: &Fixture, file: &str, source: impl AsRef<[u8]>) -> Run {
    fixture.write(file, source);
    fixture.run(&["explain", "sum", "--solution", file, "--format=json", "--cases=50", "--repair-seconds=300"])
}

fn repair(run: &Run) -> Option<Value> {
    run.json()["findings"].as_array().unwrap().iter().find(|finding| finding["kind"] == "repair").cloned()
}

#[rstest]
#[case::c(
    "gcc",
    "a.c",
    "#include <stdio.h>\nint main() { int total = 0, x;\nwhile (scanf(\"%d\", &x) == 1)\ntotal = x;\nprintf(\"%d\", total); }"
)]
#[case::cpp(
    "g++",
    "a.cpp",
    "#include <iostream>\nint main() { int total = 0, x;\nwhile (std::cin >> x)\ntotal = x;\nstd::cout << total; }"
)]
#[case::cpp_with_a_macro(
    "g++",
    "a.cpp",
    "#include <iostream>\n#define X first\nint main() { int total = 0, x; auto p = std::make_pair(0, 0); while (std::cin >> x)\ntotal = x;\np.X = total; std::cout << p.X; }"
)]
#[case::cpp_that_catches(
    "g++",
    "a.cpp",
    "#include <iostream>\nint main() { int total = 0, x;\ntry { while (std::cin >> x)\ntotal = x;\nthrow total; } catch (int sum) { std::cout << sum; } }"
)]
#[case::java(
    "javac",
    "Main.java",
    "class Main { public static void main(String[] a) { int total = 0;\nvar in = new java.util.Scanner(System.in);\nwhile (in.hasNext())\ntotal = in.nextInt();\nSystem.out.println(total); } }"
)]
#[case::java_with_static_state(
    "javac",
    "Sum.java",
    "public class Sum { static final int ADD = 1; static int total, runs[] = {0}; static java.util.Scanner in;\nstatic { in = new java.util.Scanner(System.in); } public static void main(String[] a) {\nswitch (++runs[0]) { case ADD: while (in.hasNext())\ntotal = in.nextInt();\n} System.out.println(total); System.exit(0); } }"
)]
#[case::python("python3", "a.py", PYTHON)]
#[ignore = "slow"]
fn the_line_is_found_and_a_mended_copy_is_kept(#[case] tool: &str, #[case] file: &str, #[case] source: &str) {
    if has(tool) && has("python3") {
        let fixture = sums();
        let found = repair(&explain(&fixture, file, source).exits(1).says("With `+=` in place of `=` here")).unwrap();
        let old = source.lines().nth(3).unwrap().trim().trim_end_matches(';');
        assert_eq!(found["edits"], json!([{ "line": 4, "old": old, "new": old.replace(" = ", " += ") }]));
        assert_eq!((&found["line"], fixture.read(file).as_str()), (&json!(4), source));
        fixture.run(&["verify", "sum", "--solution", found["file"].as_str().unwrap()]).exits(0);
    }
}

#[test]
#[ignore = "slow"]
fn an_array_that_is_too_short_is_pointed_to() {
    if has("gcc") && has("python3") {
        let source = "#include <stdio.h>\nint a[2];\nint main() { int n = 0, x, total = 0;\n\
            while (scanf(\"%d\", &x) == 1) a[n++] = x;\nwhile (n--) total += a[n];\nprintf(\"%d\", total); }";
        let found = repair(&explain(&sums(), "a.c", source).exits(1).says("With 100 added to the size here")).unwrap();
        assert_eq!(found["edits"], json!([{ "line": 2, "old": "int a[2]", "new": "int a[102]" }]));
    }
}

#[test]
#[ignore = "slow"]
fn longer_arrays_are_no_mend_for_an_index_below_zero() {
    if has("gcc") && has("python3") {
        // `a[1][-1]` is `a[0][1]`, until the rows are longer.
        let source = "#include <stdio.h>\nvolatile int a[2][2];\nint main() { volatile int k = -1; int x;\n\
            while (scanf(\"%d\", &x) == 1) { a[1][k] += x; a[0][1] = 0; }\nprintf(\"%d\", a[1][k]); }";
        let found = repair(&explain(&sums(), "a.c", source).exits(1).says("index -1 is outside")).unwrap();
        let message = found["message"].as_str().unwrap();
        assert!(found["line"] != 2 && !message.contains("is gone"), "{message}");
    }
}

#[test]
#[ignore = "slow"]
fn a_crash_that_an_edit_mends_is_said_to_be_gone() {
    if has("python3") {
        let source = "a = list(map(int, input().split()))\nn = len(a) + 1\nprint(sum(a[i] for i in range(n)))\n";
        explain(&sums(), "a.py", source).says("the crash at a.py:3 is gone");
    }
}

#[test]
#[ignore = "slow"]
fn the_copy_is_saved_as_the_users_file_is() {
    if has("python3") {
        let saved = |text: &str| encoding_rs::EUC_KR.encode(&text.replace('\n', "\r\n")).0.into_owned();
        let fixture = sums();
        let found = repair(&explain(&fixture, "a.py", saved(PYTHON))).unwrap();
        assert_eq!(fs::read(found["file"].as_str().unwrap()).unwrap(), saved(&PYTHON.replace("= int", "+= int")));
    }
}

#[rstest]
#[case::no_small_edit("a.py", "input()\nprint(3)".to_owned(), "No small edit mends it: ")]
#[case::rust("a.rs", SUM.replace("{sum}", "{sum}0"), "No edit was searched for: that takes a source file in C")]
#[ignore = "slow"]
fn it_says_why_it_has_no_line(#[case] file: &str, #[case] source: String, #[case] why: &str) {
    if has("python3") {
        assert_eq!(repair(&explain(&sums(), file, source).exits(1).says(why)), None);
    }
}

#[test]
#[ignore = "slow"]
fn too_few_cases_are_not_searched_with() {
    if has("python3") {
        explain(&sum_fixture(), "a.py", PYTHON).exits(1).says("that takes a generator and a reference");
        let fixture = sums();
        fixture.write("crates/sum/gen.py", "import sys\nprint(1, int(sys.argv[1]) % 9)");
        assert_eq!(repair(&explain(&fixture, "a.py", PYTHON).exits(1).says("with only 9 distinct cases")), None);
    }
}

#[test]
#[ignore = "slow"]
fn a_slow_generator_still_gives_enough_cases() {
    if has("python3") {
        let fixture = sums();
        fixture.write("crates/sum/gen.py", format!("import time\ntime.sleep(0.1)\n{GENERATOR}"));
        fixture.write("a.py", PYTHON);
        let flags = ["--format=json", "--cases=5", "--jobs=1", "--repair-seconds=300"];
        let run = fixture.run(&[&["explain", "sum", "--solution", "a.py"], &flags[..]].concat()).exits(1);
        assert_eq!(repair(&run).unwrap_or_else(|| panic!("{}", run.stdout))["line"], 4);
    }
}

#[test]
#[ignore = "slow"]
fn a_fresh_case_that_is_slow_but_within_the_limit_loses_no_line() {
    if has("python3") {
        let fixture = sums();
        // Only the proof gets to these seeds.
        let rare = "import sys\nif int(sys.argv[1]) in range(3_000_250, 4_000_000, 100):\n    print(777, sys.argv[1])\n    sys.exit()";
        fixture.write("crates/sum/gen.py", format!("{rare}\n{GENERATOR}"));
        fixture.write("slow.py", "import time\ndef on(x):\n    while x == '777' and time.process_time() < 2: pass\n");
        let source =
            "import slow\ntotal = 0\nfor x in input().split():\n    slow.on(x); total = int(x)\nprint(total)\n";
        let found = repair(&explain(&fixture, "a.py", source)).unwrap();
        assert_eq!(
            found["edits"],
            json!([{ "line": 4, "old": "slow.on(x); total = int(x)", "new": "slow.on(x); total += int(x)" }])
        );
    }
}

#[test]
#[ignore = "slow"]
fn the_count_of_failures_says_that_a_habit_was_set_aside() {
    if has("python3") {
        let source = "a = list(map(int, input().split()))\nprint(a)\nprint(sum(x for x in a if x < 90))\n";
        let fixture = sums().case("sum/2", "2 2\n", "4\n").case("sum/3", "95 1\n", "96\n");
        let found = repair(&explain(&fixture, "a.py", source)).unwrap();
        let message = found["message"].as_str().unwrap();
        assert!(message.contains("of which it fails with only the habit set aside"), "{message}");
    }
}

#[test]
#[ignore = "slow"]
fn a_right_solution_gets_no_repair() {
    if has("python3") {
        assert_eq!(repair(&explain(&sums(), "a.py", PYTHON.replace("= int", "+= int")).exits(0)), None);
    }
}

#[test]
#[ignore = "slow"]
fn several_edits_are_told_line_by_line() {
    if has("python3") {
        let source = "total = 0\nfor x in map(int, input().split()):\n    if x > 80:\n        total -= x\n\
            \x20   elif x < 20:\n        total += x + 1\n    else:\n        total += x\nprint(total)\n";
        let found = repair(&explain(&sums(), "a.py", source)).unwrap();
        let message = found["message"].as_str().unwrap();
        assert!(
            message.starts_with("With 2 edits, it passes")
                && message.contains(" Line 4: ")
                && message.contains(" Line 6: "),
            "{message}"
        );
    }
}

#[test]
#[ignore = "slow"]
fn a_line_that_has_the_edited_text_twice_is_shown_as_it_becomes() {
    if has("python3") {
        let source = "a = list(map(int, input().split()))\nprint(a[0] + sum(a[0:]))\n";
        explain(&sums(), "a.py", source).says("Line 2 then reads `print(a[0] + sum(a[1:]))`.");
    }
}

#[test]
#[ignore = "slow"]
fn a_line_with_two_edits_is_not_shown_with_only_one() {
    if has("python3") {
        let source = "a = list(map(int, input().split()))\nx = -a[0] * (a[0] > 50); y = (a[0] - 1) * (a[0] <= 50)\n\
            print(x + y + sum(a[1:]))\n";
        let found = repair(&explain(&sums(), "a.py", source)).unwrap();
        let message = found["message"].as_str().unwrap();
        assert!(message.matches(" Line 2: ").count() == 2 && !message.contains("then reads"), "{message}");
    }
}
