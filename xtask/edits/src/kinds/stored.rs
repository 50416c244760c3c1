//! Edits for a stored number that means something special: a wall, a cell that was never reached, or one's own mark.

use std::collections::BTreeSet;

use super::Offers;
use super::conditions::conditions;
use super::gaps::add_statement;
use super::values::{comparison, index_of, is_a_constant, may_be_a_number};
use crate::edit::Gap;
use crate::syntax::{ASSIGNMENTS, BINARIES, CALLS, MEMBERS, SUBSCRIPTS, Source};
use crate::tree::Node;

/// A cell is cleared, though it is a wall, or has just become another's.
pub fn written_only_if(offers: &mut Offers) {
    for (.., statement) in offers.outline.statements() {
        let Some(write) = statement.parts().pop().filter(|it| it.is(ASSIGNMENTS)) else { continue };
        let (cell, value) = (write.parts()[0], write.field("right"));
        if statement.is(&["expression_statement"]) && is_a_cell(offers, cell) && value.is_some_and(is_a_constant) {
            let cell_text = offers.text(cell);
            for mark in marks(offers, cell) {
                offers.put_under(0, statement, &format!("{cell_text} == {mark}"));
            }
            for test in ["> 0", "!= -1"] {
                offers.put_under(0, statement, &format!("{cell_text} {test}"));
            }
        }
    }
}

/// One who asks whether a cell is taken finds their own mark there.
pub fn its_own_mark(offers: &mut Offers) {
    let [and, or] = offers.outline.source.and_or();
    for test in Vec::from_iter(conditions(offers.outline).flat_map(|it| it.descendants())) {
        let Some([cell, operator, bound]) = comparison(test) else { continue };
        if is_a_cell(offers, cell) && is_a_constant(bound) {
            let (joint, same) = if ["==", "<", "<="].contains(&operator.kind()) { (or, "==") } else { (and, "!=") };
            for mark in marks(offers, cell) {
                offers.replace(
                    0,
                    test,
                    &format!("({} {joint} {} {same} {mark})", offers.text(test), offers.text(cell)),
                );
            }
        }
    }
}

/// A cell is tested for one value, where another matters too: an empty cell stops a ray, as a wall does.
pub fn another_value(offers: &mut Offers) {
    let (source, [and, or]) = (offers.outline.source, offers.outline.source.and_or());
    let mut tests = Vec::from_iter(offers.nodes.iter().filter_map(|&test| Some((test, comparison(test)?))));
    tests.retain(|&(_, [cell, operator, value])| {
        ["==", "!="].contains(&operator.kind()) && is_a_cell(offers, cell) && is_a_constant(value)
    });
    for &(test, [cell, operator, value]) in &tests {
        let of_its_board = tests.iter().filter(|(_, [other, ..])| board(source, *other) == board(source, cell));
        let mut others = BTreeSet::from_iter(of_its_board.map(|(_, [.., other])| source.of(*other)));
        others.remove(source.of(value));
        let joint = if operator.kind() == "==" { or } else { and };
        for (index, other) in others.into_iter().enumerate() {
            let [old, cell, operator] = [test, cell, operator].map(|it| source.of(it));
            offers.replace(index, test, &format!("({old} {joint} {cell} {operator} {other})"));
        }
    }
}

/// A cell is compared with something that was meant to be the value of the cell that the step came from.
pub fn like_the_last_cell<'t>(offers: &mut Offers<'_, 't>, test: Node<'t>) {
    let (source, scope) = (offers.outline.source, &offers.outline.scope);
    let Some([cell, operator, other]) = comparison(test) else { return };
    if !is_a_cell(offers, cell) || !["==", "!="].contains(&operator.kind()) || is_a_constant(other) {
        return;
    }
    let Some(row) = index_of(cell.parts()[0]).and_then(|it| scope.used_by(it)) else { return };
    if let Some([row, col]) = scope.pair_before(row, test.start_byte()) {
        offers.replace(0, other, &format!("{}[{}][{}]", board(source, cell), row.name, col.name));
    }
}

/// A distance of 0 or -1, which stands for no way at all, wins the search for the shortest.
pub fn unreached<'t>(offers: &mut Offers<'_, 't>, node: Node<'t>) {
    let (source, scope) = (offers.outline.source, &offers.outline.scope);
    let Some(parent) = node.parent() else { return };
    if !(is_a_cell(offers, node) || scope.called_by(node).is_some() && may_be_a_number(offers, node)) {
        return;
    }
    let is_the_best = |side: &Node| scope.used_by(*side).is_some_and(|it| !scope.is_a_size(it));
    let is_compared = comparison(parent).is_some_and(|[a, operator, b]| {
        operator.kind().starts_with(['<', '>']) && (is_the_best(&a) || is_the_best(&b))
    });
    let call = parent.parent().filter(|it| it.is(CALLS)).and_then(|it| it.field("function").or(it.field("name")));
    let statement = node.ancestors().find(|it| it.is(&["expression_statement"]));
    for test in [format!("{} > 0", source.of(node)), format!("{} != -1", source.of(node))] {
        if is_compared {
            offers.replace(0, parent, &format!("{test} {} {}", source.and_or()[0], source.of(parent)));
        } else if let Some(statement) = statement.filter(|_| call.is_some_and(|name| source.of(name) == "min")) {
            offers.put_under(0, statement, &test);
        }
    }
}

/// One who is found on a cell is counted, but stays in the game.
pub fn retired(offers: &mut Offers) {
    let (outline, source) = (offers.outline, offers.outline.source);
    for (number, block) in outline.blocks.iter().enumerate().filter(|(_, block)| block.is_in_a_loop) {
        let test =
            block.node.parent().and_then(|it| it.field("condition")).filter(|_| block.node.plays(&["consequence"]));
        let counts = block.node.descendants().iter().any(|it| ["++", "+="].contains(&it.kind()));
        let Some(test) = test.filter(|_| counts && block.statements.len() <= 2) else { continue };
        let mut equalities = Vec::from_iter(test.descendants().into_iter().filter_map(comparison));
        equalities.retain(|[_, operator, other]| operator.kind() == "==" && !is_a_constant(*other));
        let [[a, _, b], _] = equalities[..] else { continue };
        for row in [a, b].into_iter().filter(|side| side.is(SUBSCRIPTS) || side.is(MEMBERS)) {
            let gap = Gap { block: number, index: block.statements.len() };
            add_statement(offers, 0, gap, &format!("{} = -100{}", source.of(row), source.semicolon()));
        }
    }
}

fn is_a_cell(offers: &Offers, node: Node) -> bool {
    node.is(SUBSCRIPTS) && node.parts()[0].is(SUBSCRIPTS) && may_be_a_number(offers, node)
}

fn board<'t>(source: &'t Source, cell: Node) -> &'t str {
    source.of(cell.parts()[0].parts()[0])
}

/// What else is written to the cells of its board, and can be worked out beside it.
fn marks<'t>(offers: &Offers<'_, 't>, cell: Node) -> Vec<&'t str> {
    let mut marks = Vec::new();
    for write in offers.nodes.iter().filter(|it| it.is(ASSIGNMENTS) && it.tokens()[1].kind() == "=") {
        let (target, Some(value)) = (write.parts()[0], write.field("right")) else { continue };
        let is_simple = value.is(&["identifier"]) || value.is(MEMBERS) || value.is(BINARIES);
        if is_a_cell(offers, target)
            && board(offers.outline.source, target) == board(offers.outline.source, cell)
            && is_simple
            && offers.outline.scope.fits_at(value, cell.start_byte())
            && !marks.contains(&offers.text(value))
        {
            marks.push(offers.text(value));
        }
    }
    marks
}
