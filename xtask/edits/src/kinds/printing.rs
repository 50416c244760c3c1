//! Edits of how the answer is printed.

use super::Offers;
use super::values::is_a_term;
use crate::syntax::{CALLS, Language};
use crate::tree::Node;

/// Numbers that should share a line each get their own, or are printed with a list's brackets.
pub fn on_one_line<'t>(offers: &mut Offers<'_, 't>, node: Node<'t>) {
    let arguments = node.field("arguments").filter(|_| node.is(CALLS)).map_or(Vec::new(), |all| all.parts());
    let called = node.field("function").or(node.field("name")).map(|name| offers.text(name));
    match (offers.outline.source.language, called, &arguments[..]) {
        (Language::Python, Some("print"), &[only]) if is_a_term(only) => {
            offers.replace(0, node, &format!("print({}, end=\" \")", offers.text(only)));
            offers.replace(0, only, &format!("*{}", offers.text(only)));
        }
        (Language::Java, Some("println"), &[only]) if is_a_term(only) => {
            let stream = node.field("object").map_or(String::new(), |it| format!("{}.", offers.text(it)));
            offers.replace(0, node, &format!("{stream}print({} + \" \")", offers.text(only)));
        }
        _ if node.prev_sibling().is_some_and(|before| before.kind() == "<<")
            && ["endl", "\"\\n\"", "'\\n'"].contains(&offers.text(node)) =>
        {
            offers.replace(0, node, "\" \"")
        }
        _ => {}
    }
}
