//! What part an expression plays, and whether it is a number.

use super::Offers;
use crate::scope::{NUMBER, is_an_integer, is_written};
use crate::syntax::{ASSIGNMENTS, BINARIES, CALLS, DECLARATORS, MEMBERS, NUMBERS, SUBSCRIPTS, Source, UNARIES};
use crate::tree::Node;

/// The functions and the fields of the libraries that give a number.
const NUMERIC: &[&str] = &["abs", "min", "max", "len", "sum", "int", "size", "length", "parseInt", "nextInt"];

pub const ORDERINGS: &[&str] = &["<", "<=", ">", ">="];
pub const COMPARISONS: &[&str] = &["<", "<=", ">", ">=", "==", "!="];

/// Its left side, its operator and its right side.
pub fn comparison(node: Node) -> Option<[Node; 3]> {
    let tokens: [Node; 3] = node.tokens().try_into().ok()?;
    (node.is(BINARIES) && COMPARISONS.contains(&tokens[1].kind())).then_some(tokens)
}

pub fn index_of(subscript: Node) -> Option<Node> {
    let index = subscript.parts().pop().filter(|_| subscript.is(SUBSCRIPTS))?;
    if index.is(&["subscript_argument_list"]) { index.parts().pop() } else { Some(index) }
}

/// A number that is written out, with or without a sign.
pub fn is_a_constant(node: Node) -> bool {
    node.is(NUMBERS) || node.is(UNARIES) && node.parts()[0].is(NUMBERS)
}

pub fn is_an_index(node: Node) -> bool {
    node.plays(&["index", "subscript"]) || node.parent().is_some_and(|it| it.is(&["subscript_argument_list", "slice"]))
}

/// Whether it is what gets assigned.
pub fn is_a_value(node: Node) -> bool {
    let is_under = |kinds| node.parent().is_some_and(|parent| parent.is(kinds));
    (is_under(ASSIGNMENTS) && node.plays(&["right"])) || (is_under(DECLARATORS) && node.plays(&["value"]))
}

/// Whether an operator can go before it without brackets.
pub fn is_a_term(node: Node) -> bool {
    let is_a_part = node.parent().is_some_and(|parent| parent.is(CALLS) || parent.is(MEMBERS));
    let is_a_label = node.plays(&["name", "attribute", "field", "function", "declarator"])
        || node.parent().is_some_and(|parent| parent.is(&["reference_declarator"]));
    (node.is(&["identifier"]) || node.is(SUBSCRIPTS) || node.is(MEMBERS) || node.is(CALLS)) && !is_a_part && !is_a_label
}

/// A number that is worked out, and not written.
pub fn is_a_quantity(offers: &Offers, node: Node) -> bool {
    let is_arithmetic = node.is(BINARIES) && ["+", "-", "*", "/", "//", "%"].contains(&node.tokens()[1].kind());
    (is_a_term(node) || is_arithmetic) && !is_written(offers.outline.source, node) && may_be_a_number(offers, node)
}

/// Every edit that the compiler rejects costs a second build, so those that plainly cannot fit are not offered.
pub fn may_be_a_number(offers: &Offers, node: Node) -> bool {
    let (mut inner, mut depth) = (node, 0);
    while inner.is(SUBSCRIPTS) {
        (inner, depth) = (inner.parts()[0], depth + 1);
    }
    if node.is(BINARIES) || node.is(&["parenthesized_expression"]) {
        return node.parts().iter().all(|&part| may_be_a_number(offers, part));
    }
    match offers.outline.scope.used_by(inner) {
        Some(variable) if depth == 0 => variable.kind == NUMBER,
        Some(variable) if variable.kind.ends_with(['>', ']']) => {
            let levels = variable.kind.matches("[]").count() + variable.kind.matches('<').count();
            let items = variable.kind.trim_end_matches(['>', '[', ']']).rsplit(['<', ',']).next().unwrap_or_default();
            levels == depth && is_an_integer(items)
        }
        Some(_) => true,
        // A macro, as against `endl`.
        None if node.is(&["identifier"]) => offers.text(node).starts_with(char::is_uppercase),
        None if node.is(CALLS) || node.is(MEMBERS) => {
            let named = node.field("function").unwrap_or(node);
            let name = named.field("name").or(named.field("field")).or(named.field("attribute")).unwrap_or(named);
            if ["first", "second"].contains(&offers.text(name)) {
                return is_of_two_numbers(offers, node.parts()[0]);
            }
            NUMERIC.contains(&offers.text(name)) || offers.outline.scope.gives_a_number(offers.text(name))
        }
        None => {
            node.is(NUMBERS)
                || node.is(UNARIES)
                || is_a_term(node)
                || node.is(&["conditional_expression", "ternary_expression"])
        }
    }
}

/// Of an expression for a pair. Its type may be hidden by `auto` or a `typedef`.
pub fn is_of_two_numbers(offers: &Offers, pair: Node) -> bool {
    let is_a_half = pair.field("field").is_some_and(|name| ["first", "second"].contains(&offers.text(name)));
    let owner = pair.descendants().into_iter().find_map(|it| offers.outline.scope.used_by(it));
    let is_written_out = |kind: &str| kind.contains("pair<int,int>") && kind.matches(',').count() == 1;
    !offers.has_mixed_pairs || is_a_half || owner.is_some_and(|it| is_written_out(&it.kind))
}

/// Whether it is a type such as `pair<int, Point>`, or a map of those.
pub fn is_a_mixed_pair(source: &Source, node: Node) -> bool {
    let (Some(name), Some(halves)) = (node.field("name"), node.field("arguments")) else { return false };
    ["pair", "map", "unordered_map"].contains(&source.of(name))
        && halves.parts().iter().any(|&half| !is_an_integer(source.of(half)))
}

pub fn writes_a_cell(statement: Node) -> bool {
    statement.is(&["expression_statement"])
        && statement.parts().iter().any(|part| part.is(ASSIGNMENTS) && part.parts()[0].is(SUBSCRIPTS))
}

/// The `for` that counts up to it, give or take a constant.
pub fn loop_ended_by<'t>(offers: &Offers, node: Node<'t>) -> Option<Node<'t>> {
    let is_shifted = |sum: &Node| sum.is(BINARIES) && comparison(*sum).is_none() && sum.parts()[1].is(NUMBERS);
    let end = node.parent().filter(|sum| is_shifted(sum) && sum.parts()[0] == node).unwrap_or(node);
    let head = if offers.outline.source.function_taking(end) == Some("range") {
        end.parent()?.parent()?
    } else {
        end.parent().filter(|&test| comparison(test).is_some_and(|[.., right]| right == end))?
    };
    head.parent().filter(|it| it.is(&["for_statement", "for_in_clause"]))
}
