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
            offers.replace(0, node, &format!("{left} -= {}", one_of(language, "min", left, right)));
        }
        _ if !node.is(BINARIES) || !is_a_quantity(offers, node) => {}
        "+" if is_a_constant && is_a_value(node) => offers.replace(10, node, &format!("({text}) % 4")),
        "/" | "//" if !is_a_constant => offers.replace(0, node, &format!("{text} % 4")),
        "-" if is_a_constant && is_a_value(node) => offers.replace(10, node, &format!("({text} + 4) % 4")),
        "-" if !is_a_constant => offers.replace(20, node, &format!("{math}abs({text})")),
        "%" => {
            offers.replace(0, node, &format!("({left} - 1) % {right} + 1"));
            if !is_a_constant {
                offers.replace(10, node.parts()[1], "4");
            }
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
        offers.replace(0, node, &one_of(offers.outline.source.language, "max", offers.text(*a), offers.text(*b)));
    }
}

/// `min` or `max` of two. C has neither, and a linker that misses one names no line to leave out.
fn one_of(language: Language, function: &str, a: &str, b: &str) -> String {
    match language {
        Language::Cpp => format!("({a} {} {b} ? {a} : {b})", if function == "min" { "<" } else { ">" }),
        _ => format!("{}{function}({a}, {b})", math(language)),
    }
}

fn math(language: Language) -> &'static str {
    if language == Language::Java { "Math." } else { "" }
}
