//! Edits of the order in which loops count.

use super::Offers;
use crate::edit::Change;
use crate::syntax::{BINARIES, LOOPS};
use crate::tree::Node;

/// Rows within columns for columns within rows, which decides who wins a tie.
pub fn exchanged(offers: &mut Offers) {
    let head = |node| Vec::from_iter(Node::parts(&node).into_iter().filter(|part| !part.plays(&["body"])));
    for (.., outer) in offers.outline.statements().into_iter().filter(|(.., node)| node.is(&["for_statement"])) {
        let body = outer.field("body").map_or(Vec::new(), |it| if it.is(LOOPS) { vec![it] } else { it.parts() });
        let [inner] = body[..] else { continue };
        let counter = outer.descendants().into_iter().find(|node| node.is(&["identifier"])).map(|it| offers.text(it));
        let is_dependent = head(inner).iter().flat_map(Node::descendants).any(|it| Some(offers.text(it)) == counter);
        if inner.is(&["for_statement"]) && head(outer).len() == head(inner).len() && !is_dependent {
            let pairs = head(outer).into_iter().zip(head(inner)).flat_map(|(a, b)| [(a, b), (b, a)]);
            let changes = pairs.map(|(old, new)| Change::Replace(old, offers.text(new).to_owned())).collect();
            offers.add(0, outer, format!("this loop and the one on line {} exchanged", inner.line()), changes);
        }
    }
}

/// From its last number to its first, in C++ and Java.
pub fn reversed(offers: &mut Offers) {
    for (.., node) in offers.outline.statements().into_iter().filter(|(.., node)| node.is(&["for_statement"])) {
        let start = node.field("initializer").or(node.field("init")).and_then(|it| it.parts().pop());
        let (Some(start), Some(test), Some(step)) = (start, node.field("condition"), node.field("update")) else {
            continue;
        };
        let ([counter, operator, bound], true) = (&test.tokens()[..], test.is(BINARIES)) else { continue };
        let start = start.field("value").unwrap_or(start);
        let [counter, from, to] = [*counter, start, *bound].map(|it| offers.text(it));
        let (first, operator, sign) = match operator.kind() {
            "<" => (format!("{to} - 1"), ">=", "--"),
            "<=" => (to.to_owned(), ">=", "--"),
            ">" => (format!("{to} + 1"), "<=", "++"),
            ">=" => (to.to_owned(), "<=", "++"),
            _ => continue,
        };
        // The order only matters where the loop stops early or decides something, and `size()` has no sign.
        let decides = node.descendants().iter().any(|it| it.is(&["if_statement"]));
        if decides && step.is(&["update_expression"]) && !to.contains('(') {
            let head =
                [(start, first), (test, format!("{counter} {operator} {from}")), (step, format!("{counter}{sign}"))];
            let changes = head.into_iter().map(|(part, text)| Change::Replace(part, text)).collect();
            offers.add(0, node, "this loop counting the other way".to_owned(), changes);
        }
    }
}
