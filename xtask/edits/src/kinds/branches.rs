//! Edits of how an `if` is built.

use super::gaps::add_guard;
use super::values::writes_a_cell;
use super::{Offers, quoted};
use crate::edit::{Change, Gap, STEP};
use crate::syntax::{BLOCKS, JUMPS, LOOPS, Language, UNARIES};
use crate::tree::Node;

/// `if` for `else if`, the other way round, and `while` for `if`.
pub fn another_keyword(offers: &mut Offers) {
    let (outline, source) = (offers.outline, offers.outline.source);
    let is_python = source.language == Language::Python;
    for (block, index, node) in outline.statements().into_iter().filter(|(.., node)| node.is(&["if_statement"])) {
        let branches: Vec<Node> = node.parts().into_iter().filter(|part| part.plays(&["alternative"])).collect();
        for branch in &branches {
            let Some(word) =
                [*branch, node].iter().flat_map(Node::tokens).find(|it| ["elif", "else"].contains(&it.kind()))
            else {
                continue;
            };
            let is_chained = word.next_named_sibling().is_some_and(|next| next.is(&["if_statement"]));
            if word.kind() == "elif" {
                offers.replace(0, word, "if");
            } else if is_chained && !outline.blocks[block].is_bare {
                offers.add(
                    0,
                    word,
                    "`if` in place of `else if` here".to_owned(),
                    vec![Change::Replace(word, String::new())],
                );
            }
        }
        let (Some(condition), true) = (node.field("condition"), branches.is_empty()) else { continue };
        if let Some(&next) = outline.blocks[block].statements.get(index + 1)
            && next.is(&["if_statement"])
            && outline.is_free(next)
        {
            let words = format!("`{}` in place of `if` here", source.else_if());
            offers.add(4, next, words, vec![Change::Join([node, next])]);
        }
        if !node.descendants().iter().any(|inner| inner.is(JUMPS)) {
            let text = source.of(condition);
            let counted = if is_python { format!("{STEP}{text}") } else { format!("({STEP}{}", &text[1..]) };
            let keyword = Change::Replace(node.tokens()[0], "while".to_owned());
            let rewritten = Change::Replace(condition, counted);
            offers.add(20, node, "`while` in place of `if` here".to_owned(), vec![keyword, rewritten]);
        }
    }
}

/// One test stops a ray both at the board's edge and at a cell, and that cell should still have been marked.
pub fn done_before_the_break(offers: &mut Offers) {
    let (outline, source) = (offers.outline, offers.outline.source);
    for (block, index, node) in outline.statements().into_iter().filter(|(.., node)| node.is(&["if_statement"])) {
        let (Some(mut test), Some(then)) = (node.field("condition"), node.field("consequence")) else { continue };
        while let [inner] = test.parts()[..] {
            test = inner;
        }
        let breaks = |branch: Node| branch.descendants().iter().any(|it| it.is(&["break_statement"]));
        let operator = test.tokens().get(1).map_or("", |token| token.kind());
        let [and, or] = source.and_or();
        let (test, work) = if operator == or && breaks(then) {
            let off = test.parts()[0];
            let on_the_board = if off.is(UNARIES) {
                source.of(off.parts()[0]).to_owned()
            } else {
                format!("{}({})", source.not(), source.of(off))
            };
            (on_the_board, outline.blocks[block].statements[index + 1..].to_vec())
        } else if operator == and && then.is(BLOCKS) && node.field("alternative").is_some() {
            (source.of(test.parts()[0]).to_owned(), then.parts())
        } else {
            continue;
        };
        for statement in work {
            if writes_a_cell(statement) && outline.scope.fits_at(statement, node.start_byte()) {
                add_guard(offers, 0, Gap { block, index }, &test, source.of(statement));
            }
        }
    }
}

/// A loop repeats a step that should be taken once.
pub fn only_once(offers: &mut Offers) {
    for (.., node) in offers.outline.statements().into_iter().filter(|(.., node)| node.is(&["while_statement"])) {
        let is_short = node.descendants().iter().skip(1).all(|inner| !inner.is(JUMPS) && !inner.is(LOOPS));
        // As the bare body of an `if`, it would take that one's `else`.
        if is_short && !node.plays(&["consequence"]) {
            offers.replace(0, node.tokens()[0], "if");
        }
    }
}

/// What is done only once, or only for some, is needed every time.
pub fn always(offers: &mut Offers) {
    let is_python = offers.outline.source.language == Language::Python;
    // C has no `true` of its own.
    let truth = if is_python { "True" } else { "1 == 1" };
    for (.., node) in offers.outline.statements().into_iter().filter(|(.., node)| node.is(&["if_statement"])) {
        let is_plain = node.field("alternative").is_none() && node.descendants().iter().all(|inner| !inner.is(JUMPS));
        let test = node.field("condition").and_then(|test| if is_python { Some(test) } else { test.parts().pop() });
        if let Some(test) = test.filter(|_| is_plain) {
            let words = format!("{} taken as always true here", quoted(offers.text(test)));
            offers.add(0, test, words, vec![Change::Replace(test, truth.to_owned())]);
        }
    }
}
