//! Edits for two things that were taken for each other throughout.

use super::tokens::exchange;
use super::{Offers, quoted};
use crate::edit::Change;
use crate::scope::{NUMBER, is_written};
use crate::syntax::ASSIGNMENTS;
use crate::tree::Node;

/// The board's height for its width, wherever one function names them.
pub fn sizes_exchanged(offers: &mut Offers) {
    let [one, other, ..] = offers.sizes[..] else { return };
    let outline = offers.outline;
    for &(_, function) in &outline.scope.functions {
        let mut uses = offers.nodes.clone();
        uses.retain(|&it| function.byte_range().contains(&it.start_byte()) && outline.scope.used_by(it).is_some());
        uses.retain(|&it| [one, other].contains(&offers.text(it)));
        let is_there = |name| outline.scope.named(name, function.start_byte()).is_some();
        let is_only_read = uses.iter().all(|&it| !is_written(outline.source, it));
        if uses.len() > 1 && is_only_read && is_there(one) && is_there(other) {
            let partner = |node| if offers.text(node) == one { other } else { one };
            let changes = uses.iter().map(|&it| Change::Replace(it, partner(it).to_owned())).collect();
            let words = format!("{} and {} exchanged in all of this function", quoted(one), quoted(other));
            offers.add(0, uses[0], words, changes);
        }
    }
}

/// `new = best` for `best = new`, in each assignment of a line.
pub fn assigned_the_other_way(offers: &mut Offers) {
    let scope = &offers.outline.scope;
    let can_be_set = |side: &Node| {
        scope.used_by(*side).is_some_and(|it| it.kind == NUMBER && !scope.is_a_size(it) && scope.can_assign(it, *side))
    };
    let mut copies = offers.nodes.clone();
    copies.retain(|it| it.is(ASSIGNMENTS) && it.tokens()[1].kind() == "=" && it.parts().iter().all(can_be_set));
    for line in copies.chunk_by(|a, b| a.line() == b.line()) {
        let mut changes = Vec::new();
        for sides in line.iter().map(Node::parts) {
            changes.extend(exchange(offers, sides[0], sides[1]));
        }
        offers.add(0, line[0], "the two sides of each `=` exchanged here".to_owned(), changes);
    }
}
