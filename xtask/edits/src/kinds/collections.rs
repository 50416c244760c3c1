//! Edits of how a list is filled, walked or kept.

use super::Offers;
use super::gaps::add_guard;
use super::values::{is_a_term, is_a_value};
use crate::edit::Gap;
use crate::scope::NUMBER;
use crate::syntax::{CALLS, Language, TABLES};
use crate::tree::Node;

/// Something is listed twice.
pub fn added_once(offers: &mut Offers) {
    let source = offers.outline.source;
    for (block, index, statement) in offers.outline.statements() {
        let Some(call) = statement.parts().pop().filter(|part| part.is(CALLS)) else { continue };
        let method = call.field("function").unwrap_or(call);
        let (Some(list), Some(name)) = (method.field("object"), method.field("attribute").or(method.field("name")))
        else {
            continue;
        };
        let Some([item]) = call.field("arguments").and_then(|all| <[Node; 1]>::try_from(all.parts()).ok()) else {
            continue;
        };
        let (list, item) = (source.of(list), source.of(item));
        let [is_new, is_listed] = match (source.language, source.of(name)) {
            (Language::Python, "append") => ["not in", "in"].map(|operator| format!("{item} {operator} {list}")),
            (Language::Java, "add") => ["!", ""].map(|not| format!("{not}{list}.contains({item})")),
            _ => continue,
        };
        offers.put_under(0, statement, &is_new);
        let around = &offers.outline.blocks[block];
        if around.is_in_a_loop && index + 1 < around.statements.len() {
            add_guard(offers, 5, Gap { block, index }, &is_listed, &format!("continue{}", source.semicolon()));
        }
    }
}

/// In Python: in order, backwards, or from a copy of a list that the loop changes.
pub fn walked_otherwise<'t>(offers: &mut Offers<'_, 't>, node: Node<'t>) {
    let is_walked = |node: Node| node.plays(&["right"]) && node.parent().is_some_and(|it| it.is(&["for_statement"]));
    let is_sliced = node.plays(&["value"]) && node.parent().is_some_and(is_walked);
    let is_handed_on = offers
        .outline
        .source
        .function_taking(node)
        .is_some_and(|name| name == "enumerate" || name.ends_with(".extend"));
    let called = node.field("function").map(|name| offers.text(name));
    // What gets numbered is edited in its place.
    let is_numbered = called == Some("enumerate");
    // A table that is written out is edited where it stands.
    let written = offers.outline.scope.used_by(node).and_then(|it| it.declared.parent()?.field("right"));
    let is_a_table = written.is_some_and(|it| it.is(TABLES) && it.parts().len() > 2);
    if called == Some("range") && is_walked(node) {
        offers.replace(20, node, &format!("reversed({})", offers.text(node)));
    } else if is_a_term(node) && !is_numbered && !is_a_table && (is_walked(node) || is_sliced || is_handed_on) {
        for function in ["sorted", "list", "reversed"] {
            offers.replace(0, node, &format!("{function}({})", offers.text(node)));
        }
    }
}

/// In Python, a second name for a list where a copy was meant.
pub fn copied<'t>(offers: &mut Offers<'_, 't>, node: Node<'t>) {
    let (source, name) = (offers.outline.source, offers.text(node));
    let is_a_collection = offers.outline.scope.used_by(node).is_some_and(|it| it.kind != NUMBER);
    let is_kept = is_a_value(node) || source.function_taking(node).is_some_and(|it| it.ends_with(".append"));
    if source.language == Language::Python && is_a_collection && is_kept {
        offers.replace(0, node, &format!("{name}.copy()"));
        offers.replace(0, node, &format!("[row[:] for row in {name}]"));
    }
}

/// In Python, a list never equals a tuple.
pub fn other_brackets<'t>(offers: &mut Offers<'_, 't>, node: Node<'t>) {
    let text = offers.text(node);
    let is_a_cell = node.parts().len() == 2 && node.parts().iter().all(|&part| is_a_term(part));
    if node.is(&["list"]) && is_a_cell {
        offers.replace(0, node, &format!("({})", &text[1..text.len() - 1]));
    } else if node.is(&["tuple"]) && is_a_cell {
        offers.replace(0, node, &format!("[{}]", &text[1..text.len() - 1]));
    }
}
