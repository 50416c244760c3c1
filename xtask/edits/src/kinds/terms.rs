//! Edits that put a term of another shape in the place of one: `cur[2]` for `d`, `count` for `1`.

use super::Offers;
use super::values::{is_a_quantity, is_a_term, is_an_index};
use crate::syntax::{CALLS, MEMBERS, NUMBERS};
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
            50
        } else {
            continue;
        };
        // A field is named without its owner.
        let name = offers.text(node);
        let is_its_field =
            |other: &&Node| other.is(MEMBERS) && other.parts().pop().is_some_and(|it| offers.text(it) == name);
        let nearest = terms.iter().filter(is_its_field).min_by_key(|it| it.start_byte().abs_diff(node.start_byte()));
        if let Some(&field) = nearest.filter(|it| it.line().abs_diff(node.line()) <= FURTHEST)
            && offers.outline.scope.fits_at(field, node.start_byte())
        {
            offers.replace(5, node, offers.text(field));
        }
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
