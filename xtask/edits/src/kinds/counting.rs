//! Edits of how a loop counts.

use super::Offers;
use super::values::comparison;
use crate::edit::Change;
use crate::syntax::{BINARIES, Language, SUBSCRIPTS};
use crate::tree::Node;

/// The parts of `for (int i = start; i < end; i++)`.
struct Head<'t> {
    start: Node<'t>,
    test: Node<'t>,
    end: Node<'t>,
    step: Node<'t>,
}

impl<'t> Head<'t> {
    fn of(statement: Node<'t>) -> Option<Self> {
        let first = statement.field("initializer").or(statement.field("init"))?;
        let start = first.field("right").or(first.field("declarator").and_then(|it| it.field("value")))?;
        let [_, test, end] = comparison(statement.field("condition")?)?;
        let step = statement.field("update")?.tokens().into_iter().find(|it| ["++", "--"].contains(&it.kind()))?;
        Some(Self { start, test, end, step })
    }
}

/// It counts from 0 what is numbered from 1, or the other way round, or it goes the wrong way.
pub fn another_count(offers: &mut Offers) {
    for (.., statement) in offers.outline.statements() {
        let Some(head) = Head::of(statement) else { continue };
        let [start, end] = [head.start, head.end].map(|it| offers.text(it));
        let set = |node, text: &str| Change::Replace(node, text.to_owned());

        for (old, new) in [(["0", "<"], ["1", "<="]), (["1", "<="], ["0", "<"])] {
            if [start, head.test.kind()] == old {
                let words = format!("this loop counting from {}, as many times as now", new[0]);
                offers.add(0, statement, words, vec![set(head.start, new[0]), set(head.test, new[1])]);
            }
        }
        let (last, test, step) = match head.test.kind() {
            "<" => (format!("{end} - 1"), ">=", "--"),
            "<=" => (end.to_owned(), ">=", "--"),
            ">" => (format!("{end} + 1"), "<=", "++"),
            ">=" => (end.to_owned(), "<=", "++"),
            _ => continue,
        };
        // Most loops count up, and are right to.
        let rank = if step == "++" { 0 } else { 18 };
        let changes = vec![set(head.start, &last), set(head.test, test), set(head.end, start), set(head.step, step)];
        offers.add(rank, statement, "this loop counting the other way".to_owned(), changes);
    }
}

/// The same in Python, where a start may be missing too, or `range` itself.
pub fn another_range<'t>(offers: &mut Offers<'_, 't>, node: Node<'t>) {
    if !node.plays(&["right"]) || !node.parent().is_some_and(|it| it.is(&["for_statement"])) {
        return;
    }
    if node.is(&["tuple"]) && node.parts().len() == 2 {
        return offers.replace(0, node, &format!("range{}", offers.text(node)));
    }
    let is_a_range = node.field("function").is_some_and(|name| offers.text(name) == "range");
    let Some(arguments) = node.field("arguments").filter(|_| is_a_range) else { return };
    let mut others = Vec::new();
    match arguments.parts()[..] {
        [end] => {
            let text = offers.text(end);
            others.extend([format!("1, {text} + 1"), format!("1, {text}")]);
            others.extend(first_addend(end).map(|start| format!("{}, {text}", offers.text(start))));
        }
        [start, end] if offers.text(start) == "1" => {
            let is_one_more = end.field("right").is_some_and(|it| offers.text(it) == "1") && is_a_sum(end);
            others.extend(is_one_more.then(|| offers.text(end.parts()[0]).to_owned()));
        }
        _ => {}
    }
    for other in others {
        offers.replace(0, node, &format!("range({other})"));
    }
}

/// A look along a line goes on to the edge of the board, where it should reach only so many cells.
pub fn only_so_far(offers: &mut Offers) {
    let source = offers.outline.source;
    for (.., statement) in offers.outline.statements().into_iter().filter(|(.., it)| it.is(&["while_statement"])) {
        let (Some(test), Some(body)) = (statement.field("condition"), statement.field("body")) else { continue };
        let inner = body.descendants();
        let is_a_step =
            |it: &Node| it.is(SUBSCRIPTS) && it.prev_sibling().is_some_and(|sign| sign.kind().starts_with('+'));
        let takes_from_a_queue = inner.iter().any(|&it| ["poll", "pop", "popleft"].contains(&source.of(it)));
        // A copy's steps are not counted, so it may have no `while` in it.
        if !inner.iter().any(is_a_step) || takes_from_a_queue || inner.iter().any(|it| it.is(&["while_statement"])) {
            continue;
        }
        if source.language == Language::Python && !source.starts_a_line(body) {
            continue;
        }
        for (rank, most) in [(0, 3), (4, 2)] {
            let mut changes = vec![Change::Replace(statement.tokens()[0], "for".to_owned())];
            let old = source.of(test);
            if source.language == Language::Python {
                let first = body.parts()[0];
                let margin = source.indent_at(first.start_byte());
                let space = if old.starts_with('(') { " " } else { "" };
                changes.push(Change::Replace(test, format!("{space}_ in range({most})")));
                changes.push(Change::Replace(first, format!("if not ({old}): break\n{margin}{}", source.of(first))));
            } else {
                changes.push(Change::Replace(test, format!("(int taken = 0; taken < {most} && {old}; taken++)")));
            }
            offers.add(rank, statement, format!("this loop ended after {most} turns at the most"), changes);
        }
    }
}

fn is_a_sum(node: Node) -> bool {
    node.is(BINARIES) && node.tokens()[1].kind() == "+"
}

fn first_addend(sum: Node) -> Option<Node> {
    is_a_sum(sum).then(|| first_addend(sum.parts()[0]).unwrap_or(sum.parts()[0]))
}
