//! Edits of operators and constants.

use std::collections::{BTreeMap, BTreeSet};

use super::values::{
    COMPARISONS, index_of, is_a_quantity, is_a_term, is_a_value, is_an_index, loop_ended_by, may_be_a_number,
};
use super::{Offers, quoted};
use crate::edit::Change;
use crate::scope::is_a_target;
use crate::syntax::{ASSIGNMENTS, BINARIES, Language, NUMBERS, SUBSCRIPTS, TABLES, UNARIES};
use crate::tree::Node;

/// Each with what may have been meant, the likeliest first.
const OPERATORS: &[(&str, &[&str])] = &[
    ("<", &["<=", ">", ">=", "!=", "=="]),
    ("<=", &["<", ">=", "==", ">"]),
    (">", &[">=", "<", "<=", "!=", "=="]),
    (">=", &[">", "<=", "==", "<"]),
    ("==", &["!=", ">=", "<=", ">", "<"]),
    ("!=", &["==", ">", "<"]),
    ("=", &["+=", "-="]),
    ("+=", &["=", "-="]),
    ("-=", &["+=", "="]),
    ("*=", &["+=", "="]),
    ("+", &["-", "*"]),
    ("-", &["+"]),
    ("*", &["+"]),
    ("/", &["%", "//"]),
    ("//", &["%"]),
    ("%", &["/"]),
    ("++", &["--"]),
    ("--", &["++"]),
    ("&&", &["||"]),
    ("||", &["&&"]),
    ("and", &["or"]),
    ("or", &["and"]),
    ("in", &["not in"]),
    ("not in", &["in"]),
];

const LISTS: &[&str] = &["argument_list", "expression_list", "pattern_list", "tuple_pattern"];
const LONGEST_TABLE: usize = 8;
/// Of four directions: started elsewhere, or with rows for columns, or both ways turned round.
const OTHER_ORDERS: [[usize; 4]; 5] = [[2, 3, 4, 1], [3, 4, 1, 2], [4, 1, 2, 3], [2, 1, 4, 3], [4, 3, 2, 1]];

pub fn another_operator<'t>(offers: &mut Offers<'_, 't>, node: Node<'t>) {
    if !(node.is(BINARIES) || node.is(ASSIGNMENTS) || node.is(&["update_expression"])) {
        return;
    }
    let is_python = offers.outline.source.language == Language::Python;
    let is_a_plain_assignment = node.field("left").is_some_and(|left| !left.is(LISTS) && !left.is(&["list_pattern"]))
        && !node.parts().into_iter().chain(node.parent()).any(|near| near.is(ASSIGNMENTS))
        && node.field("type").is_none();
    let is_of_numbers = node.parts().iter().all(|&part| may_be_a_number(offers, part));
    for token in node.tokens().into_iter().filter(|token| !token.is_named()) {
        let Some((old, others)) = OPERATORS.iter().find(|(old, _)| *old == offers.text(token)) else { continue };
        if *old == "==" && node.parent().is_some_and(|parent| parent.is(&["expression_statement"])) {
            offers.replace(0, token, "=");
        }
        let is_arithmetic = ["+", "-", "*", "+=", "="].contains(old);
        // `a += 0` is only a way to leave the statement out.
        let is_a_reset = node.field("right").is_some_and(|right| offers.text(right) == "0");
        if (*old == "=" && (!is_a_plain_assignment || is_a_reset)) || (is_arithmetic && !is_of_numbers) {
            continue;
        }
        for (index, &new) in others.iter().enumerate() {
            let needs_numbers =
                !["==", "!="].contains(&new) && COMPARISONS.contains(&new) && ["==", "!="].contains(old);
            if (is_python || new != "//") && (is_of_numbers || !needs_numbers) {
                let rank = match (*old, new, index) {
                    // Where these pass, they mostly cancel or swamp the mistake.
                    ("=", "-=", _) | ("+", "*", _) => 40,
                    // A loop that ends one short is better shown by one more turn than by many.
                    ("-", "+", _) if loop_ended_by(offers, node).is_some() => 20,
                    (.., 0 | 1) => index,
                    _ => 3 * index,
                };
                offers.replace(rank, token, new);
            }
        }
    }
}

pub fn another_constant<'t>(offers: &mut Offers<'_, 't>, node: Node<'t>) {
    let flipped = [("true", "false"), ("false", "true"), ("True", "False"), ("False", "True")];
    if let Some((_, new)) = flipped.iter().find(|(old, _)| node.is(&["true", "false"]) && *old == offers.text(node)) {
        offers.replace(0, node, new);
    }
    let is_signed = |node: Node| node.is(UNARIES) && node.tokens()[0].kind() == "-";
    let is_a_number = (node.is(NUMBERS) && !node.parent().is_some_and(is_signed)) || is_signed(node);
    let Some(value) = offers.text(node).parse::<i32>().ok().filter(|_| is_a_number).map(i64::from) else { return };
    let mut tried = vec![value];
    let larger = if value >= 9 { value * 100 } else { value + 2 };
    for (rank, new) in [
        // A best so far that starts at -1 is the plain way to let a count of 0 win.
        (usize::from(value == 0), value + 1),
        (0, value - 1),
        (4, -value),
        (6, 0),
        (25, 1),
        (25, value - 2),
        (if value >= 50 { 0 } else { 25 }, larger),
    ] {
        // `a - -1` is only another way to write a sum.
        let follows_a_sign = offers.outline.source.text[..node.start_byte()].trim_end().ends_with(['+', '-']);
        if !(tried.contains(&new) || new < 0 && follows_a_sign) && i32::try_from(new).is_ok() {
            tried.push(new);
            offers.replace(rank, node, &new.to_string());
        }
    }
}

/// Of a variable that is given several small constants, any of which may be the wrong one.
pub fn another_direction(offers: &mut Offers) {
    let mut given: BTreeMap<&str, Vec<Node>> = BTreeMap::new();
    for &node in &offers.nodes {
        if let Some(write) = node.parent().filter(|it| it.is(ASSIGNMENTS) && it.tokens()[1].kind() == "=")
            && offers.text(node).parse().is_ok_and(|value: usize| value < LONGEST_TABLE)
            && !write.parts()[0].is(SUBSCRIPTS)
        {
            given.entry(offers.text(write.parts()[0])).or_default().push(node);
        }
    }
    for constants in given.values() {
        let values = BTreeSet::from_iter(constants.iter().map(|&node| offers.text(node)));
        let directions = if values.last() > Some(&"3") { LONGEST_TABLE } else { 4 };
        for &node in constants.iter().filter(|_| values.len() >= 3) {
            for value in 0..directions {
                offers.replace(if directions == 4 { 0 } else { 10 }, node, &value.to_string());
            }
        }
    }
}

/// A bound, an index or a value that is off by one.
pub fn one_more_or_less<'t>(offers: &mut Offers<'_, 't>, node: Node<'t>) {
    let Some(parent) = node.parent().filter(|_| is_a_quantity(offers, node)) else { return };
    let is_compared = parent.is(BINARIES) && parent.tokens().iter().any(|token| COMPARISONS.contains(&token.kind()));
    let is_a_bound = offers.outline.source.function_taking(node) == Some("range");
    let is_printed = parent.is(&["interpolation"]) || node.prev_sibling().is_some_and(|before| before.kind() == "<<");

    let rank = if is_a_bound && node.ancestors().any(|it| it.is(&["for_in_clause"])) {
        // A larger board also hides a missing test of the edge, which is the better line.
        15
    } else if is_a_bound
        || is_printed
        || parent.is(&["dimensions_expr"])
        || (is_compared && node.prev_sibling().is_some())
    {
        0
    } else if is_a_value(node) || parent.is(&["return_statement"]) {
        10
    } else if parent.is(LISTS) || parent.is(TABLES) {
        20
    } else if is_shifted_elsewhere(offers, node) {
        5
    } else if is_an_index(node) || is_compared {
        35
    } else if parent.is(BINARIES)
        && parent.tokens().iter().any(|token| ["*", "/", "//", "%", "+"].contains(&token.kind()))
    {
        let text = offers.text(node);
        offers.replace(32, node, &format!("({text} + 1)"));
        return offers.replace(32, node, &format!("({text} - 1)"));
    } else {
        return;
    };
    let text = offers.text(node);
    // `n - 1 + 1` is `n`, which another kind offers.
    for (sign, undone) in [("+", "-1"), ("-", "+1")] {
        if !text.replace(' ', "").ends_with(undone) {
            offers.replace(rank, node, &format!("{text} {sign} 1"));
        }
    }
}

/// Whether it is an index that counts from 1, by how it is used in another place.
fn is_shifted_elsewhere(offers: &Offers, index: Node) -> bool {
    let Some(item) = index.ancestors().take(2).find(|it| index_of(*it) == Some(index)) else { return false };
    let is_shifted = |other: Node| offers.text(other).replace(' ', "") == format!("{}-1", offers.text(index));
    let mut others = offers.nodes.iter().filter(|&&other| index_of(other).is_some_and(is_shifted));
    others.any(|other| offers.text(other.parts()[0]) == offers.text(item.parts()[0]))
}

/// One side of an operator, a sign, or `abs`.
pub fn a_part_left_out<'t>(offers: &mut Offers<'_, 't>, node: Node<'t>) {
    let (parts, tokens) = (node.parts(), node.tokens());
    if node.is(BINARIES)
        && parts.len() == 2
        && ["&&", "||", "and", "or", "+", "-", "*", "/", "//", "%"].contains(&tokens[1].kind())
    {
        let is_logic = offers.outline.source.and_or().contains(&tokens[1].kind());
        // Half of a text, or of an iterator and its offset, has another type.
        let is_of_one_type =
            is_logic || is_a_quantity(offers, node) || offers.outline.source.language == Language::Python;
        for (kept, other) in [(parts[0], parts[1]), (parts[1], parts[0])] {
            if !kept.is(NUMBERS) && !kept.is(&["string_literal", "string"]) && (is_of_one_type || other.is(NUMBERS)) {
                offers.replace(if is_logic || other.is(NUMBERS) { 0 } else { 30 }, node, offers.text(kept));
            }
        }
    } else if node.is(UNARIES) && !parts[0].is(NUMBERS) {
        offers.replace(0, node, offers.text(parts[0]));
    }
}

pub fn negated<'t>(offers: &mut Offers<'_, 't>, node: Node<'t>) {
    let Some(parent) = node.parent() else { return };
    let is_joined =
        parent.is(BINARIES) && parent.tokens().iter().any(|token| ["&&", "||", "and", "or"].contains(&token.kind()));
    let is_tested =
        is_joined || node.plays(&["condition"]) || parent.plays(&["condition"]) && parent.parts().len() == 1;
    let text = offers.text(node);
    if !is_a_term(node) && !node.is(&["parenthesized_expression"]) || is_a_target(node) {
        return;
    }
    // The brackets of an `if` are no part of its test.
    let is_its_brackets = node.plays(&["condition"])
        && node.is(&["parenthesized_expression"])
        && offers.outline.source.language != Language::Python;
    if is_tested && !is_its_brackets {
        offers.replace(0, node, &format!("{}{text}", offers.outline.source.not()));
    } else if (parent.is(TABLES) || is_a_value(node)) && is_a_quantity(offers, node) {
        // It turns a key for sorting around.
        offers.replace(if parent.is(TABLES) { 15 } else { 35 }, node, &format!("-{text}"));
    }
}

/// Neighbouring arguments, indices or entries, or the sides of a difference.
pub fn two_exchanged<'t>(offers: &mut Offers<'_, 't>, node: Node<'t>) {
    let parts = node.parts();
    let row: Vec<Node> = if node.is(SUBSCRIPTS) {
        index_of(parts[0]).into_iter().chain(index_of(node)).collect()
    } else if node.is(LISTS) || node.is(TABLES) || (node.is(BINARIES) && node.tokens()[1].kind() == "-") {
        parts
    } else {
        return;
    };
    for pair in row.windows(2).filter(|_| row.len() <= LONGEST_TABLE) {
        let (a, b) = (offers.text(pair[0]), offers.text(pair[1]));
        let are_of_a_kind = match [pair[0], pair[1]].map(|it| offers.outline.scope.used_by(it)) {
            [Some(one), Some(other)] => one.kind == other.kind,
            _ => pair.iter().all(|&it| may_be_a_number(offers, it)) || pair.iter().all(|it| it.is(TABLES)),
        };
        if a != b && are_of_a_kind {
            offers.add(
                0,
                pair[0],
                format!("{} and {} exchanged here", quoted(a), quoted(b)),
                exchange(offers, pair[0], pair[1]),
            );
        }
    }
}

/// The order of directions, which is often in two tables side by side.
pub fn tables_reordered(offers: &mut Offers) {
    let is_constant = |table: &Node| {
        let has_only_numbers = table.descendants().iter().all(|node| !node.is(&["identifier"]));
        table.is(TABLES) && (3..=LONGEST_TABLE).contains(&table.parts().len()) && has_only_numbers
    };
    let tables: Vec<Node> = offers.outline.source.root().descendants().into_iter().filter(is_constant).collect();
    for (index, table) in tables.iter().enumerate() {
        let entries = table.parts();
        let partner =
            tables.get(index + 1).filter(|next| next.line() <= table.line() + 1 && next.parts().len() == entries.len());
        for (second, first) in (1..entries.len()).flat_map(|second| (0..second).map(move |first| (second, first))) {
            let words = format!("entries {} and {} exchanged", first + 1, second + 1);
            let own = || exchange(offers, entries[first], entries[second]);
            let (alone, mut together) = (own(), own());
            if let Some(others) = partner.map(Node::parts) {
                together.extend(exchange(offers, others[first], others[second]));
                offers.add(0, *table, format!("{words} in this table and the next"), together);
            }
            offers.add(5, *table, format!("{words} in {}", quoted(offers.text(*table))), alone);
        }
        for order in OTHER_ORDERS.iter().filter(|order| order.len() == entries.len()) {
            let mut changes = Vec::new();
            for entries in [table].into_iter().chain(partner).map(Node::parts) {
                for (&old, &nth) in entries.iter().zip(order) {
                    changes.extend(put(offers, entries[nth - 1], old));
                }
            }
            let also = if partner.is_some() { " and the next" } else { "" };
            offers.add(4, *table, format!("the entries of this table{also} in the order {order:?}"), changes);
        }
    }
}

pub fn exchange<'t>(offers: &Offers<'_, 't>, a: Node<'t>, b: Node<'t>) -> Vec<Change<'t>> {
    [put(offers, b, a), put(offers, a, b)].concat()
}

/// Entry by entry, since a declaration's table can only be switched that way.
fn put<'t>(offers: &Offers<'_, 't>, new: Node<'t>, old: Node<'t>) -> Vec<Change<'t>> {
    if new.is(TABLES) && old.is(TABLES) && new.parts().len() == old.parts().len() {
        return new.parts().into_iter().zip(old.parts()).flat_map(|(new, old)| put(offers, new, old)).collect();
    }
    vec![Change::Replace(old, offers.text(new).to_owned())]
}
