//! Edits that complete a formula which these problems often need.

use super::Offers;
use super::values::{is_a_quantity, is_a_value, may_be_a_number};
use crate::syntax::{BINARIES, CALLS, Language, NUMBERS, SUBSCRIPTS};
use crate::tree::Node;

/// A direction that is turned past the last, a difference that goes below zero, or a round that counts from 1.
pub fn kept_in_range<'t>(offers: &mut Offers<'_, 't>, node: Node<'t>) {
    let ([left, right], Some(operator)) = (&node.parts()[..], node.tokens().get(1).map(Node::kind)) else { return };
    let (is_a_constant, language) = (right.is(NUMBERS), offers.outline.source.language);
    let [text, left, right] = [node, *left, *right].map(|it| offers.text(it));
    let math = math(language);

    match operator {
        "%=" => {
            offers.replace(0, node, &format!("{left} = ({left} - 1) % ({right}) + 1"));
            offers.replace(0, node, &format!("{left} = ({left} + {right}) % ({right})"));
        }
        "-=" if !is_a_constant && node.parts()[0].is(SUBSCRIPTS) && may_be_a_number(offers, node.parts()[0]) => {
            offers.replace(0, node, &format!("{left} -= {math}min({left}, {right})"));
        }
        _ if !node.is(BINARIES) || !is_a_quantity(offers, node) => {}
        "+" if is_a_constant && is_a_value(node) => offers.replace(10, node, &format!("({text}) % 4")),
        "/" | "//" if !is_a_constant => offers.replace(0, node, &format!("{text} % 4")),
        "-" if is_a_constant && is_a_value(node) => offers.replace(10, node, &format!("({text} + 4) % 4")),
        "-" if !is_a_constant => offers.replace(20, node, &format!("{math}abs({text})")),
        "%" => {
            offers.replace(0, node, &format!("({left} - 1) % {right} + 1"));
            // Python's remainder is never negative.
            if language != Language::Python {
                offers.replace(0, node, &format!("({left} + {right}) % {right}"));
            }
        }
        _ => {}
    }
}

/// The side of a square, where a distance was worked out.
pub fn the_larger_for_the_sum<'t>(offers: &mut Offers<'_, 't>, node: Node<'t>) {
    let ([a, operator, b], true) = (&node.tokens()[..], node.is(BINARIES)) else { return };
    let is_a_difference = |side: &Node| {
        let name = side.field("function").or(side.field("name"));
        side.is(CALLS) && name.is_some_and(|name| offers.text(name) == "abs")
    };
    if operator.kind() == "+" && is_a_difference(a) && is_a_difference(b) {
        let math = math(offers.outline.source.language);
        offers.replace(0, node, &format!("{math}max({}, {})", offers.text(*a), offers.text(*b)));
    }
}

fn math(language: Language) -> &'static str {
    if language == Language::Java { "Math." } else { "" }
}
