//! Edits of the tests and the loops that choose the best of several, and break their ties.

use super::conditions::conditions;
use super::values::comparison;
use super::{Offers, quoted};
use crate::edit::Change;
use crate::syntax::{BINARIES, LOOPS, NUMBERS, UNARIES};
use crate::tree::Node;

/// The usual names of a position's fields.
const COORDINATES: [[&str; 2]; 4] = [["x", "y"], ["r", "c"], ["row", "col"], ["first", "second"]];
/// In one statement that breaks a tie.
const MOST_TESTS: usize = 9;
/// In lines, between the tests of two keys.
const FURTHEST_KEY: usize = 8;

/// A tie that is broken by the row first, where the column should decide.
pub fn row_for_column(offers: &mut Offers) {
    let outline = offers.outline;
    let returns = outline.sites.iter().map(|site| site.node).filter(|node| node.is(&["return_statement"]));
    let all: Vec<Node> = conditions(outline).chain(returns).collect();
    let (ifs, mut blocks) = (outline.statements().into_iter().map(|(.., node)| node), Vec::new());
    blocks.extend(ifs.filter(|node| node.is(&["if_statement"])));
    // A comparator is a row of `if`s, with a `return` for the last key.
    let compares =
        |name: &str| ["compareTo", "compare", "cmp", "comp", "__lt__"].contains(&name) || name.starts_with("operator");
    blocks.extend(outline.scope.functions.iter().filter(|(name, _)| compares(name)).map(|&(_, function)| function));
    for statement in blocks {
        let is_inside = |node: &Node| statement.byte_range().contains(&node.start_byte());
        // A loop's test only sees its own counter.
        let is_a_loops = |node: &Node| node.parent().is_some_and(|it| it.is(LOOPS));
        let tests: Vec<Node> = all.iter().copied().filter(|node| is_inside(node) && !is_a_loops(node)).collect();
        let names = names_in(&tests);
        let visible = outline.scope.pairs_at(statement.start_byte());
        let mut pairs = Vec::from_iter(visible.into_iter().map(|pair| pair.map(|it| it.name)).chain(COORDINATES));
        pairs.retain(|pair| pair.iter().all(|name| names.iter().any(|&node| outline.source.of(node) == *name)));
        let partner = |node: Node| {
            let name = outline.source.of(node);
            pairs.iter().find_map(|pair| Some(pair[1 - pair.iter().position(|it| *it == name)?]))
        };
        let changes = |nodes: Vec<_>| {
            Vec::from_iter(nodes.into_iter().filter_map(|node| Some(Change::Replace(node, partner(node)?.to_owned()))))
        };
        if let (Some([a, b]), 2..=MOST_TESTS) = (pairs.first(), tests.len()) {
            let words = format!(
                "rows and columns, such as {} and {}, exchanged in the tests from here on",
                quoted(a),
                quoted(b)
            );
            let first = names.iter().filter(|&&name| partner(name).is_some()).min_by_key(|it| it.start_byte());
            offers.add(0, first.copied().unwrap_or(statement), words, changes(names.clone()));
        }
        for test in tests.iter().flat_map(Node::descendants).filter(|&node| ordering(node).is_some()) {
            let both_sides = changes(names_in(&[test]));
            if both_sides.len() == 2 {
                offers.add(8, test, format!("rows and columns exchanged in {}", quoted(offers.text(test))), both_sides);
            }
        }
    }
}

/// Rows within columns for columns within rows, which decides who wins a tie.
pub fn loops_exchanged(offers: &mut Offers) {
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

/// A later key is compared, though the earlier one was not equal.
pub fn decided_in_order(offers: &mut Offers) {
    let [and, or] = offers.outline.source.and_or();
    let mut tests = Vec::from_iter(conditions(offers.outline).flat_map(|it| it.descendants()));
    tests.retain(|&node| ordering(node).is_some() && is_of_a_choice(offers, node));
    tests.sort_by_key(Node::id);
    for pair in tests.windows(2).filter(|pair| pair[1].line() <= pair[0].line() + FURTHEST_KEY) {
        let (Some(first), Some(second)) = (ordering(pair[0]), ordering(pair[1])) else { continue };
        let strict = |[a, operator, b]: [Node; 3]| {
            format!("{} {} {}", offers.text(a), &offers.text(operator)[..1], offers.text(b))
        };
        let in_a_tie = format!("{} == {} {and} {}", offers.text(first[0]), offers.text(first[2]), strict(second));
        match pair[0].parent().filter(|parent| parent.is(BINARIES) && parent.parts() == pair) {
            Some(both) => offers.replace(0, both, &format!("({} {or} {in_a_tie})", strict(first))),
            None if offers.outline.scope.fits_at(pair[0], pair[1].start_byte()) => {
                offers.replace(5, pair[1], &in_a_tie)
            }
            None => {}
        }
    }
}

/// `a < b` and the like, with no constant on either side.
fn ordering(node: Node) -> Option<[Node; 3]> {
    let is_constant = |side: &Node| side.is(NUMBERS) || side.is(UNARIES);
    comparison(node)
        .filter(|[a, operator, b]| !["==", "!="].contains(&operator.kind()) && !is_constant(a) && !is_constant(b))
}

/// It is in an `if`, and keeps nothing on the board.
fn is_of_a_choice(offers: &Offers, test: Node) -> bool {
    let scope = &offers.outline.scope;
    let statement = test.ancestors().find(|it| it.kind().ends_with("_statement"));
    statement.is_some_and(|it| it.is(&["if_statement"]))
        && test.parts().iter().all(|&side| scope.used_by(side).is_none_or(|it| !scope.is_a_size(it)))
}

fn names_in<'t>(tests: &[Node<'t>]) -> Vec<Node<'t>> {
    tests.iter().flat_map(Node::descendants).filter(|it| it.is(&["identifier", "field_identifier"])).collect()
}
