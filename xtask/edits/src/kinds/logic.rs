//! Edits of what a test asks as a whole.

use super::conditions::{Borrowed, borrowed, conditions, opposite, tests_made};
use super::gaps::{add_guard, jumps, only_leaves};
use super::values::{comparison, index_of};
use super::{Offers, quoted};
use crate::edit::{Change, Gap};
use crate::syntax::{BINARIES, SUBSCRIPTS};
use crate::tree::Node;

const MOST_BORROWED: usize = 5;

/// `a || b && c` for `(a || b) && c`, and `r != x && c != y` for "any cell but that one".
pub fn bracketed<'t>(offers: &mut Offers<'_, 't>, node: Node<'t>) {
    let [and, or] = offers.outline.source.and_or();
    let sides = |node: Node<'t>, joint: &str| match node.tokens()[..] {
        [left, operator, right] if node.is(BINARIES) && operator.kind() == joint => Some([left, operator, right]),
        _ => None,
    };
    let differs = |test: Node| comparison(test).is_some_and(|[_, operator, _]| operator.kind() == "!=");
    let mut pairs = Vec::new();
    if let Some([left, operator, right]) = sides(node, or) {
        pairs.extend(sides(left, and).map(|[.., last]| (12, [last, operator, right])));
        pairs.extend(sides(right, and).map(|[first, ..]| (12, [left, operator, first])));
    } else if let Some([left, operator, right]) = sides(node, and) {
        let last = sides(left, and).map_or(left, |[.., last]| last);
        pairs.extend((differs(last) && differs(right)).then_some((0, [last, operator, right])));
    }
    for (rank, [first, operator, second]) in pairs {
        let (a, b) = (offers.text(first), offers.text(second));
        let new = [(first, format!("({a}")), (operator, or.to_owned()), (second, format!("{b})"))];
        let words = format!("{} for these two tests", quoted(&format!("({a} {or} {b})")));
        offers.add(rank, first, words, new.map(|(node, text)| Change::Replace(node, text)).to_vec());
    }
}

/// A test of a cell lacks another: that the cell is on the board, or is not taken. Only its own branch is skipped.
pub fn narrowed(offers: &mut Offers) {
    let (outline, scope) = (offers.outline, &offers.outline.scope);
    let (tests, [and, _]) = (tests_made(outline), outline.source.and_or());
    for condition in Vec::from_iter(conditions(outline)) {
        let keys_of = |cell: Node| {
            let row = cell.parts().first().copied().filter(|_| cell.is(SUBSCRIPTS))?;
            let keys = [scope.used_by(index_of(row)?)?, scope.used_by(index_of(cell)?)?];
            Some((outline.source.of(row.parts()[0]), keys))
        };
        let Some((board, keys)) = condition.descendants().into_iter().find_map(keys_of) else { continue };
        let (old, offset) = (outline.source.of(condition), condition.start_byte());
        let mut of_the_cell = borrowed(outline, &tests, &keys, offset);
        of_the_cell.truncate(MOST_BORROWED);
        // Whether a step may be taken can depend on the cell that it is taken from.
        let earlier = scope.pair_before(keys[0], offset);
        let mut of_the_last = earlier.map_or(Vec::new(), |pair| borrowed(outline, &tests, &pair, offset));
        of_the_last.retain(|it| it.to_go_on.starts_with(&format!("{board}[")));
        of_the_last.truncate(MOST_BORROWED);
        for (rank, tests) in [(0, of_the_cell), (8, of_the_last)] {
            for (index, Borrowed { to_go_on: test, .. }) in tests.iter().enumerate() {
                if !old.contains(test) {
                    let words = format!("{} asked for too, before this test", quoted(test));
                    let change = Change::Replace(condition, format!("({test}) {and} ({old})"));
                    offers.add(rank + 5 * index, condition, words, vec![change]);
                }
            }
        }
    }
}

/// A ray goes on past a cell that fails its test, for want of an `else`.
pub fn or_else_stopped(offers: &mut Offers) {
    let outline = offers.outline;
    for (block, index, statement) in outline.statements() {
        let is_plain = statement.is(&["if_statement"])
            && statement.field("alternative").is_none()
            && !statement.plays(&["alternative"]);
        if !is_plain || only_leaves(statement) {
            continue;
        }
        let Some(test) = conditions(outline).find(|it| it.ancestors().take(2).any(|outer| outer == statement)) else {
            continue;
        };
        let is_last = index + 1 == outline.blocks[block].statements.len();
        let unless = opposite(outline.source, test, Vec::new());
        for (order, jump) in jumps(outline, &outline.blocks[block]).iter().take(2).enumerate() {
            let changes_nothing = is_last && jump.starts_with("continue");
            if !changes_nothing && !unless.contains('\n') {
                add_guard(offers, 10 * order, Gap { block, index }, &unless, jump);
            }
        }
    }
}
