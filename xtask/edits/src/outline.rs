//! The parts of a program at which an edit can be switched on: its statements, the gaps between them, and the
//! expressions that stand outside any simple statement.

use std::collections::{HashMap, HashSet};

use crate::macros::is_a_macros_counter;
use crate::scope::Scope;
use crate::syntax::{BLOCKS, DECLARATORS, FUNCTIONS, LOOPS, Language, Source, TABLES};
use crate::tree::Node;

/// A statement that names one of these may reach outside its run. It is left alone, and so is whatever guards it.
const DANGEROUS: &str = "open fopen freopen creat remove unlink rename rmdir mkdir chmod truncate system popen fork \
    execl execlp execv execvp ofstream fstream filesystem os shutil subprocess pathlib Path socket eval exec \
    File Files FileWriter FileOutputStream RandomAccessFile Runtime ProcessBuilder Socket";
/// Other code needs what these declare, so they cannot be put behind a switch.
const DECLARING: &[&str] = &[
    "import_statement",
    "import_from_statement",
    "future_import_statement",
    "global_statement",
    "nonlocal_statement",
    "case_statement",
];
const CASES: &[&str] = &["case_statement", "switch_block_statement_group"];

pub struct Outline<'t> {
    pub source: &'t Source,
    pub scope: Scope<'t>,
    pub blocks: Vec<Block<'t>>,
    /// The simple statements and the loose expressions, in which tokens are edited.
    pub sites: Vec<Site<'t>>,
    /// Each function's different statements that return a constant, such as `return false;`.
    pub plain_returns: HashMap<Node<'t>, Vec<&'t str>>,
    left_alone: HashSet<Node<'t>>,
}

pub struct Block<'t> {
    pub node: Node<'t>,
    pub statements: Vec<Node<'t>>,
    /// A body with no braces is a block of one statement, which is its `node` too.
    pub is_bare: bool,
    /// The innermost one, or else the root.
    pub function: Node<'t>,
    pub is_in_a_loop: bool,
}

impl Block<'_> {
    /// Whether it is all of a loop or of a function.
    pub fn is_a_body(&self) -> bool {
        self.node.parent().is_some_and(|head| head.is(LOOPS) || head.is(FUNCTIONS))
    }

    pub fn is_a_branch(&self) -> bool {
        self.node.parent().is_some() && !self.is_a_body()
    }
}

#[derive(Clone, Copy)]
pub struct Site<'t> {
    pub node: Node<'t>,
    pub is_a_statement: bool,
}

impl<'t> Outline<'t> {
    pub fn of(source: &'t Source) -> Self {
        let (scope, mut left_alone) = (Scope::of(source), HashSet::new());
        for node in source.root().descendants() {
            let is_a_name = node.is(&["identifier", "type_identifier", "namespace_identifier"]);
            let is_listed = is_a_name && DANGEROUS.split(' ').any(|name| name == source.of(node));
            let unties_a_stream = node.is(&["field_identifier"]) && source.of(node) == "tie";
            // A list's `remove` is harmless, and so is one with other arguments than a file's name.
            let takes_several = |call: Node| call.field("arguments").is_some_and(|all| all.parts().len() > 1);
            let is_its_own = node.plays(&["declarator"])
                || node.parent().is_some_and(|call| scope.called_by(call).is_some() && takes_several(call));
            if unties_a_stream || is_listed && !node.plays(&["attribute", "name"]) && !is_its_own {
                left_alone.extend(node.ancestors());
            }
        }
        let plain_returns = plain_returns(source);
        let mut outline = Self { source, scope, blocks: Vec::new(), sites: Vec::new(), plain_returns, left_alone };
        outline.walk(source.root());
        outline
    }

    /// Whether the whole statement may be removed, copied or replaced.
    pub fn is_free(&self, statement: Node) -> bool {
        is_a_statement(statement) && !statement.has_error() && self.is_harmless(statement)
    }

    pub fn is_harmless(&self, node: Node) -> bool {
        !self.left_alone.contains(&node)
    }

    /// Each statement that is free, with the index of its block and its own in that.
    pub fn statements(&self) -> Vec<(usize, usize, Node<'t>)> {
        let mut all = Vec::new();
        for (number, block) in self.blocks.iter().enumerate() {
            let statements = block.statements.iter().copied().enumerate();
            all.extend(statements.filter(|&(_, node)| self.is_free(node)).map(|(index, node)| (number, index, node)));
        }
        all
    }

    /// The index of the innermost block that holds `node`. A global's value has none.
    pub fn block_around(&self, node: Node) -> Option<usize> {
        let holds =
            |block: &Block| block.node.start_byte() <= node.start_byte() && node.end_byte() <= block.node.end_byte();
        self.blocks.iter().rposition(holds)
    }

    fn walk(&mut self, node: Node<'t>) {
        let is_bare = is_a_bare_body(node);
        if is_bare || is_a_block(node) {
            let function = node.ancestors().find(|outer| outer.is(FUNCTIONS)).unwrap_or(self.source.root());
            let statements = if is_bare { vec![node] } else { node.parts() };
            for &statement in &statements {
                if statement.is(&["expression_statement", "return_statement"]) && self.is_free(statement) {
                    self.sites.push(Site { node: statement, is_a_statement: true });
                }
            }
            let is_in_a_loop = loop_around(node).is_some();
            self.blocks.push(Block { node, statements, is_bare, function, is_in_a_loop });
        }
        if self.is_harmless(node) {
            let loose = self.loose_expressions(node).into_iter().filter(|node| !node.has_error());
            self.sites.extend(loose.map(|node| Site { node, is_a_statement: false }));
        }
        for part in node.parts() {
            self.walk(part);
        }
    }

    /// Those directly in a statement's head, or in a declaration.
    fn loose_expressions(&self, node: Node<'t>) -> Vec<Node<'t>> {
        let mut found = Vec::new();
        if node.is(LOOPS) || node.is(&["if_statement", "elif_clause"]) {
            for part in node.parts() {
                let is_wrapped = self.source.language != Language::Python && !node.is(&["for_statement"]);
                if part.plays(&["condition"]) && is_wrapped {
                    found.extend(part.parts().pop());
                } else if part.plays(&["condition", "initializer", "init", "update", "right", "value"]) {
                    found.push(part);
                }
            }
            // Java's compiler needs to see that `while (true)` never ends.
            found.retain(|part| {
                !part.is(&["true", "declaration", "local_variable_declaration"]) && !is_a_macros_counter(*part)
            });
        } else if node.is(DECLARATORS)
            && let Some(value) = node.field("value")
        {
            if value.is(TABLES) || value.is(&["argument_list"]) {
                found = entries(value);
            } else if !value.is(&["lambda_expression", "string_literal"]) && !self.is_a_constant(node) {
                found.push(value);
            }
        }
        found
    }

    /// It may be an array's size or a `case` label.
    fn is_a_constant(&self, declarator: Node) -> bool {
        let Some(declaration) = declarator.parent() else { return false };
        let is_const = declaration.parts().iter().any(|part| part.is(&["type_qualifier"]));
        (is_const && !declarator.ancestors().any(|outer| outer.is(FUNCTIONS)))
            || self.source.declares_a_label(declaration)
    }
}

fn plain_returns(source: &Source) -> HashMap<Node<'_>, Vec<&str>> {
    let mut all: HashMap<Node, Vec<&str>> = HashMap::new();
    for statement in source.root().descendants().into_iter().filter(|node| node.is(&["return_statement"])) {
        let is_plain =
            !statement.parts().is_empty() && !statement.descendants().iter().any(|it| it.is(&["identifier"]));
        if is_plain && let Some(function) = statement.ancestors().find(|outer| outer.is(FUNCTIONS)) {
            let known = all.entry(function).or_default();
            if !known.contains(&source.of(statement)) {
                known.push(source.of(statement));
            }
        }
    }
    all
}

/// The entries of a table, however deep it is.
fn entries(table: Node) -> Vec<Node> {
    table.parts().into_iter().flat_map(|part| if part.is(TABLES) { entries(part) } else { vec![part] }).collect()
}

/// The loop that a `break` there would leave. In Python, the `else` of a loop is outside it.
pub fn loop_around(node: Node) -> Option<Node> {
    let around = [node].into_iter().chain(node.ancestors()).take_while(|it| !it.is(FUNCTIONS));
    around.filter(|it| it.plays(&["body"])).filter_map(|body| body.parent()).find(|head| head.is(LOOPS))
}

fn is_a_statement(node: Node) -> bool {
    (node.kind().ends_with("_statement") || node.is(LOOPS) || node.is(BLOCKS)) && !node.is(DECLARING)
}

fn is_a_block(node: Node) -> bool {
    let must_come_first = |part: &Node| part.is(&["case_statement", "case_clause", "explicit_constructor_invocation"]);
    node.is(BLOCKS) && !node.parts().iter().any(must_come_first)
}

fn is_a_bare_body(node: Node) -> bool {
    let is_under = |kinds: &[&str]| node.parent().is_some_and(|parent| parent.is(kinds));
    is_a_statement(node)
        && !node.is(BLOCKS)
        && (node.plays(&["body", "consequence", "alternative"]) || is_under(&["else_clause"]) || is_under(CASES))
}
