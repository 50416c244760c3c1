//! A parsed source, and what the three grammars call things. They differ so little that one list serves them all.

use std::ops::Range;

use serde::Deserialize;
use tree_sitter::Parser;

use crate::macros;
use crate::tree::{Node, Tree};

pub const BLOCKS: &[&str] = &["compound_statement", "block", "constructor_body", "module"];
pub const FUNCTIONS: &[&str] =
    &["function_definition", "method_declaration", "constructor_declaration", "lambda_expression", "lambda"];
pub const LOOPS: &[&str] =
    &["for_statement", "for_range_loop", "enhanced_for_statement", "while_statement", "do_statement"];
pub const JUMPS: &[&str] = &["break_statement", "continue_statement", "return_statement"];
pub const ASSIGNMENTS: &[&str] = &["assignment_expression", "assignment", "augmented_assignment"];
pub const BINARIES: &[&str] = &["binary_expression", "binary_operator", "boolean_operator", "comparison_operator"];
pub const UNARIES: &[&str] = &["unary_expression", "unary_operator", "not_operator"];
pub const CALLS: &[&str] = &["call_expression", "method_invocation", "call"];
pub const SUBSCRIPTS: &[&str] = &["subscript_expression", "array_access", "subscript"];
pub const MEMBERS: &[&str] = &["field_expression", "field_access", "attribute"];
pub const NUMBERS: &[&str] = &["number_literal", "decimal_integer_literal", "integer"];
pub const TABLES: &[&str] = &["initializer_list", "array_initializer", "list", "tuple"];
pub const DECLARATORS: &[&str] = &["init_declarator", "variable_declarator"];

/// A macro that stands for syntax costs the parser a few bytes. Past this share of the text, it has lost its way.
const MOST_UNREAD_PERCENT: usize = 5;

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    /// C is read as C++.
    #[serde(alias = "c")]
    Cpp,
    Java,
    Python,
}

pub struct Source {
    pub language: Language,
    pub text: String,
    tree: Tree,
    labels: Vec<String>,
}

impl Source {
    pub fn parse(language: Language, text: String) -> Self {
        let grammar = match language {
            Language::Cpp => tree_sitter_cpp::LANGUAGE,
            Language::Java => tree_sitter_java::LANGUAGE,
            Language::Python => tree_sitter_python::LANGUAGE,
        };
        let mut parser = Parser::new();
        parser.set_language(&grammar.into()).expect("the lock file has versions that fit");
        // Or else `x < 0 || x >= n` reads as an assignment to the template `x<...>`. Operators are read from `text`.
        let unambiguous = if language == Language::Cpp { text.replace(">=", "<=") } else { text.clone() };
        let mut parse = |text: &str| Tree::of(&parser.parse(text, None).expect("it has a language and no time limit"));
        let mut tree = parse(&unambiguous);
        if let Some(masked) = macros::as_loops(tree.root(), &unambiguous) {
            tree = parse(&masked);
        }
        let mut labels = Vec::new();
        for case in tree.root().descendants().iter().filter(|it| it.is(&["switch_label", "case_statement"])) {
            let names = case.field("value").unwrap_or(*case).descendants();
            let is_a_name = |it: &&Node| it.is(&["identifier"]) && it.line() == case.line();
            labels.extend(names.iter().filter(is_a_name).map(|name| text[name.byte_range()].to_owned()));
        }
        Self { language, text, tree, labels }
    }

    pub fn root(&self) -> Node<'_> {
        self.tree.root()
    }

    /// Where the largest part that was not understood starts, if too much was not.
    pub fn unreadable_line(&self) -> Option<usize> {
        let errors: Vec<Node> = self.root().descendants().into_iter().filter(|node| node.is(&["ERROR"])).collect();
        let unread: usize = errors.iter().map(|error| error.byte_range().len()).sum();
        let largest = errors.iter().max_by_key(|error| error.byte_range().len())?;
        (100 * unread > MOST_UNREAD_PERCENT * self.text.len()).then(|| largest.line())
    }

    pub fn of(&self, node: Node) -> &str {
        &self.text[node.byte_range()]
    }

    /// The function that a node is an argument of, in C++ or Python.
    pub fn function_taking(&self, argument: Node) -> Option<&str> {
        Some(self.of(argument.parent()?.parent()?.field("function")?))
    }

    /// Whether a `case` names it, so that it must stay a constant.
    pub fn declares_a_label(&self, declaration: Node) -> bool {
        let is_a_label = |name: Node| self.labels.iter().any(|label| label == self.of(name));
        declaration.parts().iter().filter_map(|part| part.field("name").or(part.field("declarator"))).any(is_a_label)
    }

    /// The spaces that start the line with this offset.
    pub fn indent_at(&self, offset: usize) -> &str {
        let before = &self.text[self.line_start(offset)..offset];
        &before[..before.len() - before.trim_start().len()]
    }

    pub fn line_start(&self, offset: usize) -> usize {
        self.text[..offset].rfind('\n').map_or(0, |end| end + 1)
    }

    pub fn starts_a_line(&self, node: Node) -> bool {
        self.text[self.line_start(node.start_byte())..node.start_byte()].trim().is_empty()
    }

    /// `text`, which stands in the place of `node`, as it would read at the left margin.
    pub fn dedented(&self, node: Node, text: &str) -> String {
        text.replace(&format!("\n{}", self.indent_at(node.start_byte())), "\n")
    }

    /// The text of `range`, with these parts of it replaced. They are in order, and do not overlap.
    pub fn spliced(&self, range: Range<usize>, parts: &[(Range<usize>, String)]) -> String {
        let (mut text, mut at) = (String::new(), range.start);
        for (part, new) in parts {
            text += &self.text[at..part.start];
            text += new;
            at = part.end;
        }
        text + &self.text[at..range.end]
    }

    pub fn and_or(&self) -> [&'static str; 2] {
        if self.language == Language::Python { ["and", "or"] } else { ["&&", "||"] }
    }

    pub fn not(&self) -> &'static str {
        if self.language == Language::Python { "not " } else { "!" }
    }

    pub fn if_head(&self, test: &str) -> String {
        if self.language == Language::Python { format!("if {test}:") } else { format!("if ({test})") }
    }

    pub fn else_if(&self) -> &'static str {
        if self.language == Language::Python { "elif" } else { "else if" }
    }

    /// What ends a simple statement.
    pub fn semicolon(&self) -> &'static str {
        if self.language == Language::Python { "" } else { ";" }
    }
}

/// Every line but the first gets `indent`.
pub fn indented(text: &str, indent: &str) -> String {
    text.replace('\n', &format!("\n{indent}"))
}
