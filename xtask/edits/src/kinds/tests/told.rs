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
