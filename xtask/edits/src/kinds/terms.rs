//! Edits that put a term of another shape in the place of one: `cur[2]` for `d`, `count` for `1`, `n - 1 - i` for `i`.

use std::collections::BTreeMap;

use super::Offers;
use super::values::{is_a_quantity, is_a_term, is_an_index};
use crate::syntax::{BINARIES, CALLS, NUMBERS};
use crate::tree::Node;

/// In lines, of a term that is borrowed.
const FURTHEST: usize = 20;
const MOST_OFFERED: usize = 4;

/// One that is used nearby.
pub fn another_term(offers: &mut Offers) {
    let nodes = offers.nodes.clone();
    let mut terms = nodes.clone();
    terms.retain(|&node| is_a_term(node) && !node.is(CALLS) && is_a_quantity(offers, node));
    for node in nodes {
        let counter = node.parts().pop().filter(|_| is_counted_up(node));
        let rank = if counter.is_some() || node.is(NUMBERS) && is_a_step(node) {
            0
        } else if node.is(NUMBERS) && !["0", "1"].contains(&offers.text(node)) || terms.contains(&node) {
            35
        } else {
            continue;
        };
        if is_an_index(node) {
            continue;
        }
        let mut others = terms.clone();
        others.retain(|other| {
            other.line().abs_diff(node.line()) <= FURTHEST && !(other.is(&["identifier"]) && node.is(&["identifier"]))
        });
        // What is added to one count is likely to be what another needs.
        others.sort_by_key(|&other| (rank > 0 || !is_a_step(other), other.start_byte().abs_diff(node.start_byte())));
        let mut offered = vec![offers.text(node)];
        for other in others {
            let is_new = !offered.contains(&offers.text(other)) && other.line() != node.line();
            let is_wanted = offered.len() <= if rank == 0 { 3 * MOST_OFFERED } else { MOST_OFFERED };
            if is_new && is_wanted && offers.outline.scope.fits_at(other, node.start_byte()) {
                let head = counter.map_or(String::new(), |counter| format!("{} += ", offers.text(counter)));
                offers.replace(rank + offered.len() * (2 + rank / 4), node, &format!("{head}{}", offers.text(other)));
                offered.push(offers.text(other));
            }
        }
    }
}

fn is_a_step(node: Node) -> bool {
    node.prev_sibling().is_some_and(|before| ["+=", "-=", "%"].contains(&before.kind()))
}

/// `count++`, as a statement of its own.
fn is_counted_up(node: Node) -> bool {
    node.tokens().iter().any(|token| token.kind() == "++")
        && node.parent().is_some_and(|it| it.is(&["expression_statement"]))
}

/// A row or a column that is counted from the other side of the board.
pub fn mirrored(offers: &mut Offers) {
    let scope = &offers.outline.scope;
    let is_a_bound = |node: Node| {
        node.prev_sibling().is_some_and(|it| ["<", "<="].contains(&it.kind()))
            || offers.outline.source.function_taking(node) == Some("range")
    };
    let mut bounds: BTreeMap<&str, usize> = BTreeMap::new();
    for &node in offers.nodes.iter().filter(|&&node| scope.used_by(node).is_some() && is_a_bound(node)) {
        *bounds.entry(offers.text(node)).or_default() += 1;
    }
    let Some((size, _)) = bounds.into_iter().max_by_key(|&(_, uses)| uses) else { return };
    for node in offers.nodes.clone() {
        let is_alone = node.parent().is_some_and(|parent| !parent.is(BINARIES));
        let is_local = scope.used_by(node).is_some_and(|variable| variable.name != size);
        if is_local && is_alone && is_a_quantity(offers, node) && scope.named(size, node.start_byte()).is_some() {
            let rank = if is_an_index(node) { 30 } else { 0 };
            offers.replace(rank, node, &format!("{size} - 1 - {}", offers.text(node)));
            offers.replace(rank + 20, node, &format!("{size} + 1 - {}", offers.text(node)));
        }
    }
}
