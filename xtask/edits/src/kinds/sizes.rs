//! Edits for a program that only fits a small board.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::values::{ORDERINGS, is_a_constant, is_a_value, is_an_index, loop_ended_by};
use super::{Offers, quoted};
use crate::edit::Change;
use crate::outline::Outline;
use crate::scope::NUMBER;
use crate::syntax::{BINARIES, Language, NUMBERS, SUBSCRIPTS, TABLES, UNARIES};
use crate::tree::Node;

const MOST_SIZES: usize = 4;
/// A smaller number stands for too many things to be changed everywhere.
const LEAST_MARK: u32 = 5;

/// The search for a minimum starts at a number that a real value can reach.
pub fn no_limit<'t>(offers: &mut Offers<'_, 't>, node: Node<'t>) {
    let scope = &offers.outline.scope;
    let Some(parent) = node.parent() else { return };
    let target = if is_a_value(node) {
        parent.parts().first().copied()
    } else if is_a_value(parent) && parent.is(&["expression_list"]) {
        let index = parent.parts().iter().position(|&part| part == node);
        index.and_then(|index| parent.parent()?.parts()[0].parts().get(index).copied())
    } else {
        None
    };
    let Some(name) = target.filter(|it| it.is(&["identifier"])).map(|it| offers.text(it)) else { return };
    let is_fixed = node.descendants().iter().filter(|it| it.is_named()).all(|&it| {
        it.is(NUMBERS)
            || it.is(BINARIES)
            || it.is(&["parenthesized_expression"])
            || scope.used_by(it).is_some_and(|it| scope.is_a_size(it))
    });
    let is_compared = |other: &Node| {
        let is_an_order = |it: Node| it.tokens().iter().any(|token| ORDERINGS.contains(&token.kind()));
        offers.text(*other) == name
            && (other.parent().is_some_and(is_an_order) || other.parent().is_some_and(|it| it.is(&["argument_list"])))
    };
    if is_fixed && !offers.text(node).parse().is_ok_and(|value: i64| value < 9) && offers.nodes.iter().any(is_compared)
    {
        offers.replace(0, node, "1000000000");
    }
}

/// A mark or a limit that a real value can reach, in every place that has it.
pub fn a_mark_reached(offers: &mut Offers) {
    let mut places: BTreeMap<i32, Vec<Node>> = BTreeMap::new();
    for &node in offers.nodes.iter().filter(|&&it| is_a_constant(it)) {
        let is_signed = node.parent().is_some_and(|it| it.is(UNARIES));
        if let Some(value) = offers.text(node).parse().ok().filter(|_| !is_signed) {
            places.entry(value).or_default().push(node);
        }
    }
    for (value, nodes) in places {
        let first = nodes.iter().copied().find(|&it| is_a_value(it)).unwrap_or(nodes[0]);
        let Some(new) = value.checked_mul(100).filter(|_| value.unsigned_abs() >= LEAST_MARK && nodes.len() > 1) else {
            continue;
        };
        let words = format!("`{new}` in place of `{value}` here, and in all {} places that have it", nodes.len());
        offers.add(0, first, words, nodes.iter().map(|&it| Change::Replace(it, new.to_string())).collect());
    }
}

/// A number that is only right for the sample's board.
pub fn from_the_sample(offers: &mut Offers) {
    let half = if offers.outline.source.language == Language::Python { "// 2" } else { "/ 2" };
    let sizes = offers.sizes.clone();
    for node in offers.nodes.clone() {
        let is_loose =
            !is_an_index(node) && !node.parent().is_some_and(|parent| parent.is(TABLES) && parent.parts().len() > 3);
        let value: u32 = offers.text(node).parse().ok().filter(|_| node.is(NUMBERS) && is_loose).unwrap_or(0);
        let size = sizes.first().filter(|size| offers.outline.scope.named(size, node.start_byte()).is_some());
        if let (Some(size), 24 | 25 | 48 | 49) = (size, value) {
            let less = if value.is_multiple_of(2) { " - 1" } else { "" };
            offers.replace(0, node, &format!("({size} * {size}{less})"));
        }
        if !(2..=10).contains(&value) {
            continue;
        }
        let counts_turns = loop_ended_by(offers, node).is_some_and(|head| !walks_a_table(offers, head));
        // These are common for other reasons.
        let is_common = value == 2 || [4, 8].contains(&value) && !counts_turns && !is_a_value(node);
        let rank = if is_common { 25 } else { 0 };
        for (index, size) in sizes.iter().enumerate().take(if counts_turns { MOST_SIZES } else { 2 }) {
            if offers.outline.scope.named(size, node.start_byte()).is_some() {
                offers.replace(rank + if counts_turns { index } else { 10 * index }, node, size);
                for formula in [format!("({size} - 1)"), format!("({size} {half})"), format!("({size} {half} + 1)")] {
                    offers.replace(rank + 10 + 50 * index, node, &formula);
                }
            }
        }
    }
}

/// A step off one side of the board comes in on the other.
pub fn wrapped(offers: &mut Offers) {
    let mut sizes = Vec::from_iter(offers.sizes.iter().copied().take(2));
    sizes.sort_by_key(|size| offers.nodes.iter().position(|&node| offers.text(node) == *size));
    let is_a_step = |node: &Node| {
        let is_stored = is_a_value(*node) || node.parent().is_some_and(|it| it.is(&["expression_list"]));
        is_stored && node.is(BINARIES) && node.tokens()[1].kind() == "+" && node.parts()[1].is(SUBSCRIPTS)
    };
    let steps = Vec::from_iter(offers.nodes.iter().copied().filter(is_a_step));
    let [first, second] = sizes[..] else { return };
    for pair in steps.windows(2).filter(|pair| pair[1].line() <= pair[0].line() + 1) {
        for sizes in [[first, second], [second, first]] {
            if sizes.iter().all(|size| offers.outline.scope.named(size, pair[0].start_byte()).is_some()) {
                let new = [0, 1].map(|at| format!("({} + {size}) % {size}", offers.text(pair[at]), size = sizes[at]));
                let words = format!("{} and {} for this step", quoted(&new[0]), quoted(&new[1]));
                offers.add(
                    0,
                    pair[0],
                    words,
                    pair.iter().zip(new).map(|(&node, text)| Change::Replace(node, text)).collect(),
                );
            }
        }
    }
}

/// The two names that most often end a loop, the commoner first, and then those that are read in with the first.
pub fn names<'t>(outline: &Outline<'t>, nodes: &[Node]) -> Vec<&'t str> {
    let (scope, mut uses) = (&outline.scope, BTreeMap::new());
    for &node in nodes {
        let is_a_bound = node.prev_sibling().is_some_and(|it| ORDERINGS.contains(&it.kind()))
            || outline.source.function_taking(node) == Some("range");
        if let Some(variable) = scope.used_by(node).filter(|_| is_a_bound) {
            *uses.entry(variable.name).or_insert(0) += if scope.is_a_size(variable) { 10 } else { 1 };
        }
    }
    let mut names = Vec::from_iter(uses.keys().copied());
    names.sort_by_key(|name| Reverse(uses[name]));
    names.truncate(2);
    let sizes = || scope.variables.iter().filter(|it| it.kind == NUMBER && scope.is_a_size(it));
    let line = sizes().find(|it| names.first() == Some(&it.name)).map(|it| it.declared.line());
    for beside in sizes().filter(|it| Some(it.declared.line()) == line) {
        if !names.contains(&beside.name) && names.len() < MOST_SIZES {
            names.push(beside.name);
        }
    }
    names
}

/// Whether a loop looks something up by its counter, as one over the directions does.
fn walks_a_table(offers: &Offers, head: Node) -> bool {
    let counter = head.descendants().into_iter().find(|it| it.is(&["identifier"])).map(|it| offers.text(it));
    head.descendants().into_iter().any(|node| is_an_index(node) && Some(offers.text(node)) == counter)
}
