//! Edits of how a loop counts, which change both of its ends at once.

use super::Offers;
use super::values::comparison;
use crate::edit::Change;
use crate::syntax::BINARIES;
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

fn is_a_sum(node: Node) -> bool {
    node.is(BINARIES) && node.tokens()[1].kind() == "+"
}

fn first_addend(sum: Node) -> Option<Node> {
    is_a_sum(sum).then(|| first_addend(sum.parts()[0]).unwrap_or(sum.parts()[0]))
}
