//! What is never offered: it would not compile, or might do harm.

use rstest::rstest;

use super::{edited, program};
use crate::scope::Scope;
use crate::syntax::Language::{self, Cpp, Java, Python};
use crate::syntax::Source;

#[rstest]
#[case(Cpp, "if (r == 1) system(\"rm x\");")]
#[case(Cpp, "if (r == 1) remove(\"x\");")]
#[case(Java, "if (r == 1) new File(\"x\").delete();")]
#[case(Python, "if r == 1: os.remove('x')")]
fn what_reaches_outside_a_run_is_left_alone_with_its_guard(#[case] language: Language, #[case] line: &str) {
    let all = edited(language, &program(language, &format!("{line}\nr = 2;")));
    assert!(!all.is_empty());
    for (text, ..) in all {
        assert!(
            text.matches("r == 1").count() == 1 && text.contains(line.rsplit(['(', ' ']).next().unwrap()),
            "{text}"
        );
    }
}

#[rstest]
#[case::a_stream("cout << r << endl;", "endl + 1")]
#[case::what_is_read("cin >> r;", "r + 1")]
#[case::a_constant("const int k = 2;\nr = c;", "\nk = c")]
#[case::an_untied_stream("cin.tie(0);\nr = c;", "tie(1)")]
#[case::arguments_of_two_types("g(r, a);", "g(a, r)")]
#[case::half_an_iterator("v.erase(v.begin() + r);", "erase(r)")]
#[case::a_table_of_constants("const int t[2] = {0, 1};\nint d = t[r];\nd++;", "t[r] = d")]
#[case::a_key_out_of_sight("for (int i = 0; i < 9; i++) if (i < r) break;\nif (c < nc) return;", "i == r && c < nc")]
#[case::min_which_c_lacks("a[r][c] -= nr;", "min(")]
#[case::max_which_c_lacks("r = abs(nr) + abs(nc);", "max(")]
#[case::an_else_taken_over("if (c) while (r > 0) r--; else c = 1;", "if (c) if (r > 0) r--; else")]
#[case::a_templates_argument("r = get<0>(t);", "get<-1>")]
#[case::an_array_assigned("int now[9], next_now[9];\nwhile (r--) {\nnext_now[r] = now[c];\n}", "now = next_now")]
#[case::structs_compared("P a = f(r);\nP b = f(c);", "a == b")]
#[case::the_other_half("pair<int, P> p = f(r);\nr = p.first;", "r = p.second")]
#[case::a_half_that_is_no_number("pair<int, P> p = f(r);\ng(p.second);", "p.second + 1")]
#[case::an_array_as_a_size("int *u, *v;\nu = g(r);\nv = g(r);", "g(v)")]
fn what_cannot_compile_is_not_offered(#[case] body: &str, #[case] unfit: &str) {
    let all = edited(Cpp, &program(Cpp, body));
    assert!(!all.is_empty() && all.iter().all(|(text, ..)| !text.contains(unfit)), "{all:#?}");
}

#[rstest]
#[case::the_else_of_a_loop("for r in a:\n  c = 1\nelse:\n  c = 2", "c = 2\n    break")]
#[case::a_loop_whose_else_leaves("while r:\n  for c in a:\n    nr = 1\n  else:\n    break\nnc = 1", "\n  for c in a:")]
#[case::a_lambdas_parameter("c = a[r]\nnr = map(lambda x: x + 1, a)", "lambda a[r]")]
fn what_is_not_python_is_not_offered(#[case] body: &str, #[case] unfit: &str) {
    let all = edited(Python, &program(Python, body));
    assert!(!all.is_empty() && all.iter().all(|(text, ..)| !text.contains(unfit)), "{all:#?}");
}

#[test]
fn java_gets_no_loop_inside_another_with_its_counter() {
    let body = "for (int i = 0; i < r; i++) {\nnr++;\n}\nfor (int i = 0; i < c; i++) nc++;";
    let nests = |language| {
        let all = edited(language, &program(language, body));
        all.iter().any(|(text, ..)| text.contains("i++) {\nnr++;\nfor (int i"))
    };
    assert_eq!([Cpp, Java].map(nests), [true, false]);
}

#[rstest]
#[case("#define min(a, b) a", false)]
#[case("int min(int a, int b) { return a; }", false)]
#[case("#define min(a, b) a\n#define max(a, b) b", true)]
#[case("using namespace std;", true)]
fn max_is_only_offered_where_it_exists(#[case] head: &str, #[case] is_offered: bool) {
    let all = edited(Cpp, &format!("{head}\nvoid f(int r, int c) {{\nr = min(r, c);\n}}"));
    assert_eq!(all.iter().any(|(text, ..)| text.contains("r = max(r, c)")), is_offered);
}

#[test]
fn a_prototypes_parameter_is_no_variable() {
    let all = edited(Cpp, "void g(int ghost);\nvoid f(int r, int c) {\nr = c;\n}");
    assert!(!all.is_empty() && all.iter().all(|(.., words)| !words.contains("ghost")), "{all:#?}");
}

#[test]
fn a_source_that_is_mostly_not_understood_is_refused() {
    let unreadable = |text: &str| Source::parse(Cpp, text.to_owned()).unreadable_line();
    assert_eq!(unreadable("int main() {}\n@@@ ))) ]]] @@@"), Some(2));
    assert_eq!(unreadable("int main() {}"), None);
}

#[test]
fn a_statement_is_no_twin_of_one_that_it_holds() {
    let all = edited(Python, &program(Python, "for r in a:\n  if r: break\n  c += 1\n  if r: break"));
    let twins = all.iter().filter(|(.., words)| words.contains(" left out, and"));
    assert_eq!(Vec::from_iter(twins.map(|(text, ..)| text.matches("if r:").count())), [0, 2]);
}

#[test]
fn like_places_that_lie_inside_each_other_are_not_edited_together() {
    // Cut to the length of a quote, the chain and its first parts read the same.
    let chain = ["a[nr][nc] == r"; 9].join(" && ");
    let all = edited(Cpp, &program(Cpp, &format!("if ({chain}) r = 0;")));
    assert!(all.iter().any(|(text, ..)| text.matches("a[nr][nc] == r").count() == 8));
}

/// Even behind a switch that is off, that would hide the global from the whole function.
#[test]
fn no_edit_makes_a_global_local_in_python() {
    let text = "n, c, steps = 5, 2, [1, 2]\ndef f(r, best):\n  for i in range(n):\n    nr = r + steps[i] * c\n    \
        row = [c for c in steps]\n    if 0 <= nr < n and i < nr:\n      best = nr\n      row[i] = n\n  return best";
    for (text, ..) in edited(Python, text) {
        let source = Source::parse(Python, text);
        let scope = Scope::of(&source);
        let locals = scope.variables.iter().filter(|it| it.home.is(&["function_definition"]));
        assert!(locals.map(|it| it.name).all(|name| !["n", "c", "steps"].contains(&name)), "{}", source.text);
    }
}
