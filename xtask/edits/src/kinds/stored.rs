//! Edits for a stored number that means something special: a wall, a cell that was never reached, or one's own mark.

use super::Offers;
use super::conditions::conditions;
use super::gaps::add_statement;
use super::values::{comparison, is_a_constant, may_be_a_number};
use crate::edit::{Change, Gap};
use crate::syntax::{ASSIGNMENTS, BINARIES, CALLS, MEMBERS, SUBSCRIPTS};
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

/// A cell is tested for one value, where another matters too: what is no wall need not be empty.
pub fn another_value(offers: &mut Offers) {
    let ([and, or], scope) = (offers.outline.source.and_or(), &offers.outline.scope);
    let is_a_mark = |node: Node| is_a_constant(node) || offers.text(node).bytes().all(|it| it.is_ascii_uppercase());
    let mut tests = Vec::from_iter(offers.nodes.iter().copied().filter_map(comparison));
    tests.retain(|&[cell, operator, mark]| {
        let is_stored = is_a_cell(offers, cell) || cell.is(MEMBERS) && may_be_a_number(offers, cell);
        ["==", "!="].contains(&operator.kind()) && is_stored && is_a_mark(mark)
    });
    let source = offers.outline.source;
    let board = |cell: Node| source.of(if cell.is(MEMBERS) { cell.parts()[1] } else { cell.parts()[0].parts()[0] });
    for &[cell, operator, mark] in &tests {
        let mut offered = vec![offers.text(mark)];
        for &[.., other] in tests.iter().filter(|it| board(it[0]) == board(cell)) {
            let (Some(test), new) = (cell.parent(), offers.text(other)) else { continue };
            if offered.contains(&new) || !scope.fits_at(other, cell.start_byte()) {
                continue;
            }
            offered.push(new);
            let (joint, opposite) = if operator.kind() == "==" { (or, "!=") } else { (and, "==") };
            let [old, same, cell] = [test, operator, cell].map(|it| offers.text(it));
            offers.replace(offered.len(), test, &format!("({old} {joint} {cell} {same} {new})"));
            let words = format!("`{opposite} {new}` in place of `{same} {}` here", offers.text(mark));
            let changes = vec![Change::Replace(operator, opposite.to_owned()), Change::Replace(mark, new.to_owned())];
            offers.add(offered.len(), operator, words, changes);
        }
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

/// What else is written to the cells of its board, and can be worked out beside it.
fn marks<'t>(offers: &Offers<'_, 't>, cell: Node) -> Vec<&'t str> {
    let board = |cell: Node| offers.text(cell.parts()[0].parts()[0]);
    let mut marks = Vec::new();
    for write in offers.nodes.iter().filter(|it| it.is(ASSIGNMENTS) && it.tokens()[1].kind() == "=") {
        let (target, Some(value)) = (write.parts()[0], write.field("right")) else { continue };
        let is_simple = value.is(&["identifier"]) || value.is(MEMBERS) || value.is(BINARIES);
        if is_a_cell(offers, target)
            && board(target) == board(cell)
            && is_simple
            && offers.outline.scope.fits_at(value, cell.start_byte())
            && !marks.contains(&offers.text(value))
        {
            marks.push(offers.text(value));
        }
    }
    marks
}
