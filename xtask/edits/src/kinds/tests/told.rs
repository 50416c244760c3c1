//! An edit's words, its place, and its turn.

use rstest::rstest;

use super::{edited, program};
use crate::kinds::all_edits;
use crate::outline::Outline;
use crate::syntax::Language::{Cpp, Python};
use crate::syntax::Source;

#[test]
fn an_index_is_shifted_first_where_its_list_is_read_that_way() {
    let all = edited(Python, &program(Python, "nr[r] = 1\na[r] = 2\nc = a[r - 1]"));
    let shifted = all.iter().filter(|(.., words)| words == "`r - 1` in place of `r` here");
    assert_eq!(Vec::from_iter(shifted.map(|&(_, line, _)| line).take(2)), [3, 2]);
}

#[test]
fn the_likeliest_variable_differs_only_in_case() {
    let all = edited(Cpp, "int K, J;\nvoid f(int k) {\nreturn K;\n}");
    assert_eq!(
        all.iter().find(|(.., words)| words.ends_with("in place of `K` here")).unwrap().2,
        "`k` in place of `K` here"
    );
}

#[rstest]
#[case("the statement from here to line 3 left out")]
#[case("the statement from here to line 3 moved to just after line 4")]
#[case("this statement moved to after the statement of lines 2 to 3")]
fn a_statement_of_several_lines_is_named_by_them(#[case] expected: &str) {
    let all = edited(Python, &program(Python, "if r:\n  c += r\nnr = c\nnc = r"));
    assert!(all.iter().any(|(.., words)| words == expected), "{all:#?}");
}

#[rstest]
#[case("if (r) c = 1;", "`return;` added after `c = 1;`, in braces with it", "if (r) { c = 1; return; }")]
#[case("if (r)\nc = 1;", "`return;` added after this statement, in braces with it", "{ c = 1; return; }")]
#[case("if (r) c = 1;", "`c = 1;` left out", "if (r) {}")]
#[case("if (r) c = 1; // why", "this statement left out", "{\n // why")]
#[case("r = 1; c = 2;", "`r = 1;` left out", "{\n c = 2;")]
#[case("r = 1; c = 2;\nnr = 3;", "this statement moved to just after `r = 1;` on line 2", "r = 1;\nnr = 3; c = 2;")]
#[case("if (r)\nc = 1;\nnr = 3;", "this statement moved to just after line 3, in braces with it", "{ c = 1; nr = 3; }")]
#[case("if (r) c = 1;\nelse if (c)\nr = 1;", "the statement from `if (c)` to line 4 left out", "else {}")]
fn the_words_say_which_statement_of_a_line_and_where_braces_go(
    #[case] body: &str,
    #[case] words: &str,
    #[case] made: &str,
) {
    let all = edited(Cpp, &program(Cpp, body));
    let so_worded = Vec::from_iter(all.iter().filter(|(.., own)| own == words));
    assert!(matches!(so_worded[..], [(text, ..)] if text.contains(made)), "{so_worded:#?}");
}

#[test]
fn a_copy_of_several_lines_is_named_by_them() {
    let all = edited(Python, &program(Python, "for r in a:\n  c += r\nnr = c"));
    assert!(all.iter().any(|(.., words)| words == "a copy of lines 2 to 3 added after this statement"), "{all:#?}");
}

#[test]
fn joining_two_ifs_moves_no_text_that_another_edit_may_be_placed_by() {
    let source = Source::parse(Cpp, program(Cpp, "if (r) c = 1;\nif (nr) c = 2;"));
    let outline = Outline::of(&source);
    let edits = all_edits(&outline);
    let joined = edits.iter().find(|edit| edit.words == "`else if` in place of `if` here").unwrap().written(&outline);
    let second = source.text.rfind("if").unwrap();
    assert_eq!(joined.splices, [(second..second + 2, "else if".to_owned())]);
}

#[test]
fn an_edits_own_line_is_not_named_among_those_of_its_twins() {
    let all = edited(Python, &program(Python, "nr = r < 1 and c < 1\nnc = r < 1 and c < 1"));
    let expected = "`<=` in place of `<` here, and again on this line, and likewise on line 3";
    assert!(all.iter().any(|(.., words)| words == expected), "{all:#?}");
}

#[test]
fn a_loop_gets_one_more_turn_before_it_gets_many() {
    let all = edited(Python, &program(Python, "for i in range(r - c):\n  nr += i"));
    let turn = |head| all.iter().position(|(text, ..)| text.contains(head)).unwrap();
    assert!(turn("range(r - c + 1)") < turn("range(r + c)"));
}
