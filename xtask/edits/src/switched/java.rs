//! What a switched program needs in Java, besides its switches.
//!
//! Its classes are loaded once for all trials, so each static field gets a method that sets it up again. The runner calls
//! those in the order of their numbers.

use crate::syntax::Source;
use crate::tree::Node;

pub const RUNNER: &str = "xtask.Trials.";

pub fn is_a_static_field(source: &Source, node: Node) -> bool {
    node.is(&["field_declaration"])
        && node.parts()[0].tokens().iter().any(|modifier| modifier.kind() == "static")
        && node.parent().is_some_and(|parent| parent.is(&["class_body"]))
        && !source.declares_a_label(node)
}

/// `switched` gives the text of a value.
pub fn static_field<'t>(source: &Source, field: Node<'t>, mut switched: impl FnMut(Node<'t>) -> String) -> String {
    let text_of = |node: Node, part: &str| node.field(part).map_or("", |part| source.of(part));
    let (declared, mut text) = (text_of(field, "type"), String::new());
    for declarator in field.parts().into_iter().filter(|part| part.is(&["variable_declarator"])) {
        let (name, dimensions) = (text_of(declarator, "name"), text_of(declarator, "dimensions"));
        let value = declarator.field("value").map_or(zero(field, declarator).to_owned(), &mut switched);
        // A table in braces can only stand in a declaration.
        let start = format!("{declared} xt_value{dimensions} = {value}; {name} = xt_value;");
        text += &format!("static {declared} {name}{dimensions}; {} {{ {start} }} ", start_method(declarator));
    }
    text
}

/// The compiler must see that a variable has a value, and a run must not end the runner.
pub fn adapted(source: &Source, node: Node, text: String) -> String {
    if node.is(&["variable_declarator"])
        && node.field("value").is_none()
        && let Some(declaration) = node.parent().filter(|parent| parent.is(&["local_variable_declaration"]))
    {
        return format!("{text} = {}", zero(declaration, node));
    } else if node.is(&["static_initializer"]) {
        return text.replacen("static", &start_method(node), 1);
    }
    let called = [node.field("object"), node.field("name")].map(|part| part.map(|part| source.of(part)));
    if called == [Some("System"), Some("exit")] { format!("{RUNNER}xt_exit()") } else { text }
}

/// Nothing may follow a statement that cannot end, such as `while (true)`. The compiler takes it that any `if` can.
pub fn able_to_end(statement: Node, text: String) -> String {
    let is_simple = statement.is(&["expression_statement"]) || statement.kind().ends_with("_declaration");
    if is_simple { text } else { format!("if (true) {{\n{text}\n}}") }
}

fn start_method(node: Node) -> String {
    format!("static void xt_start_{:09}()", node.start_byte())
}

fn zero(declaration: Node, declarator: Node) -> &'static str {
    match declaration.field("type").filter(|_| declarator.field("dimensions").is_none()).map(|it| it.kind()) {
        Some("boolean_type") => "false",
        Some("integral_type" | "floating_point_type") => "0",
        _ => "null",
    }
}
