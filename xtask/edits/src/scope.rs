//! A program's variables: where each can be seen, and which could stand in for another.
//!
//! This only has to be nearly right. The compiler rejects an edit that does not fit, and in Python it fails at once.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use crate::macros::is_a_macros_counter;
use crate::syntax::{ASSIGNMENTS, BLOCKS, CALLS, FUNCTIONS, LOOPS, Language, MEMBERS, SUBSCRIPTS, Source, TABLES};
use crate::tree::Node;

pub const NUMBER: &str = "int";
const COLLECTION: &str = "collection";

const DECLARATIONS: &[&str] = &[
    "declaration",
    "field_declaration",
    "parameter_declaration",
    "for_range_loop",
    "local_variable_declaration",
    "formal_parameter",
    "enhanced_for_statement",
];
const CLASSES: &[&str] = &["field_declaration_list", "class_body", "class_definition"];
const COMPREHENSIONS: &[&str] =
    &["list_comprehension", "set_comprehension", "dictionary_comprehension", "generator_expression"];
const PATTERNS: &[&str] = &["pattern_list", "tuple_pattern", "list_pattern"];

pub struct Variable<'t> {
    pub name: &'t str,
    /// As it is declared, with every integer type as [`NUMBER`]. In Python, it is that or [`COLLECTION`].
    pub kind: String,
    pub declared: Node<'t>,
    /// The block, the function or the class that it belongs to.
    pub home: Node<'t>,
    pub seen: Range<usize>,
    /// In how many places it is given a value.
    writes: usize,
}

pub struct Scope<'t> {
    source: &'t Source,
    /// In the order of the text.
    pub variables: Vec<Variable<'t>>,
    by_name: HashMap<&'t str, Vec<usize>>,
    /// By each node's id, the variable that it uses.
    uses: Vec<Option<usize>>,
    /// The program's own, each with its name.
    pub functions: Vec<(&'t str, Node<'t>)>,
}

impl<'t> Scope<'t> {
    pub fn of(source: &'t Source) -> Self {
        let mut scope =
            Self { source, variables: Vec::new(), by_name: HashMap::new(), uses: Vec::new(), functions: Vec::new() };
        let nodes = source.root().descendants();
        for function in nodes.iter().filter(|node| node.is(FUNCTIONS)) {
            let name =
                function.field("name").or(function.field("declarator").and_then(|head| head.field("declarator")));
            scope.functions.extend(name.map(|name| (source.of(name), *function)));
        }
        if source.language == Language::Python {
            scope.add_bound_names(&nodes);
        } else {
            for &node in nodes.iter().filter(|node| node.is(DECLARATIONS)) {
                scope.add_declaration(node);
            }
            for &counter in nodes.iter().filter(|&&node| is_a_macros_counter(node)) {
                let head = counter.parent().expect("the root is no name");
                scope.add(counter, NUMBER.to_owned(), head, head.byte_range());
            }
            // What `auto` stands for is a number, unless the name is used as something else.
            let collections = names_of_collections(source, &nodes);
            for variable in scope.variables.iter_mut().filter(|it| ["auto", "var"].contains(&it.kind.as_str())) {
                variable.kind = if collections.contains(variable.name) { COLLECTION } else { NUMBER }.to_owned();
            }
        }
        for node in nodes {
            let is_a_use = node.is(&["identifier"]) && !node.plays(&["name", "field", "attribute", "function"]);
            let used = is_a_use.then(|| scope.index_of(source.of(node), node.start_byte())).flatten();
            if let Some(index) = used.filter(|_| is_written(source, node)) {
                scope.variables[index].writes += 1;
            }
            scope.uses.push(used);
        }
        scope
    }

    /// The innermost of that name.
    pub fn named(&self, name: &str, offset: usize) -> Option<&Variable<'t>> {
        self.index_of(name, offset).map(|index| &self.variables[index])
    }

    /// The variable that a node uses, if it is such a use.
    pub fn used_by(&self, node: Node) -> Option<&Variable<'t>> {
        self.uses[node.id()].map(|index| &self.variables[index])
    }

    pub fn visible_at(&self, offset: usize) -> impl Iterator<Item = &Variable<'t>> {
        let is_visible = move |variable: &&Variable| {
            self.named(variable.name, offset).is_some_and(|found| found.declared == variable.declared)
        };
        self.variables.iter().filter(move |variable| variable.seen.contains(&offset)).filter(is_visible)
    }

    /// The numbers that look like a row and its column.
    pub fn pairs_at(&self, offset: usize) -> Vec<[&Variable<'t>; 2]> {
        self.pairs_among(offset, |variable| variable.kind == NUMBER)
    }

    /// The one that was declared last before `row`: the cell that a step to `row` is taken from.
    pub fn pair_before(&self, row: &Variable, offset: usize) -> Option<[&Variable<'t>; 2]> {
        self.pairs_at(offset).into_iter().rfind(|pair| pair[0].declared.id() < row.declared.id())
    }

    /// The tables of a row's and a column's steps, such as `dr` and `dc`.
    pub fn paired_tables_at(&self, offset: usize) -> Vec<[&Variable<'t>; 2]> {
        self.pairs_among(offset, |variable| variable.kind != NUMBER)
    }

    /// They are declared side by side, with names that are alike.
    fn pairs_among(&self, offset: usize, is_wanted: fn(&&Variable) -> bool) -> Vec<[&Variable<'t>; 2]> {
        let wanted: Vec<&Variable> = self.visible_at(offset).filter(is_wanted).collect();
        let neighbours = wanted.windows(2).map(|pair| [pair[0], pair[1]]);
        neighbours.filter(|[a, b]| a.kind == b.kind && are_a_pair(a.name, b.name)).collect()
    }

    /// In Python, a function that says `global` has a variable of its own for it.
    pub fn is_global(&self, variable: &Variable) -> bool {
        let says_global = variable.declared.parent().is_some_and(|it| it.is(&["global_statement"]));
        variable.home == self.source.root() || variable.home.is(CLASSES) || says_global
    }

    /// A global that gets its value once.
    pub fn is_a_size(&self, variable: &Variable) -> bool {
        self.is_global(variable) && variable.writes <= 1 && !variable.declared.ancestors().any(|outer| outer.is(LOOPS))
    }

    /// The constant that it starts with, if that is written before `offset`.
    pub fn first_value(&self, variable: &Variable<'t>, offset: usize) -> Option<&'t str> {
        let parent = variable.declared.parent()?;
        let value = if parent.is(PATTERNS) {
            let index = parent.parts().iter().position(|&part| part == variable.declared)?;
            *parent.parent()?.field("right").filter(|it| it.is(&["expression_list"]))?.parts().get(index)?
        } else {
            parent.field("value").or(parent.field("right")).filter(|_| !parent.is(LOOPS))?
        };
        let is_fixed = |node: &Node| {
            !node.is(CALLS)
                && !node.is(TABLES)
                && !node.kind().contains("creation")
                && self.used_by(*node).is_none_or(|it| self.is_global(it))
        };
        let has_ended =
            parent.ancestors().take_while(|it| !it.is(FUNCTIONS)).any(|it| it.is(LOOPS) && it.end_byte() <= offset);
        (value.end_byte() <= offset && !has_ended && value.descendants().iter().all(is_fixed))
            .then(|| self.source.of(value))
    }

    /// The function of the program's own that a node calls, if it is such a call.
    pub fn called_by(&self, node: Node) -> Option<Node<'t>> {
        let name = node.field("function").or(node.field("name")).filter(|_| node.is(CALLS))?;
        self.functions.iter().find(|(own, _)| *own == self.source.of(name)).map(|&(_, function)| function)
    }

    /// In C++, it must have been declared by then.
    pub fn can_call(&self, function: Node, offset: usize) -> bool {
        self.source.language != Language::Cpp || function.start_byte() < offset
    }

    /// Whether all that `node` uses and does not declare can be seen at `offset` too.
    pub fn fits_at(&self, node: Node, offset: usize) -> bool {
        let used = node.descendants().into_iter().filter_map(|inner| self.used_by(inner));
        used.filter(|variable| !node.byte_range().contains(&variable.declared.start_byte()))
            .all(|variable| self.named(variable.name, offset).is_some_and(|there| there.kind == variable.kind))
    }

    /// Whether `node` declares a name that a local variable has at `offset`.
    pub fn hides_a_local(&self, node: Node, offset: usize) -> bool {
        let mut own = self.variables.iter().filter(|it| node.byte_range().contains(&it.declared.start_byte()));
        own.any(|it| {
            self.named(it.name, offset).is_some_and(|there| there.declared != it.declared && !self.is_global(there))
        })
    }

    /// In Python, assigning to a name makes it local to the whole function, even behind a switch that is off.
    pub fn can_assign(&self, variable: &Variable, at: Node) -> bool {
        let function = at.ancestors().find(|outer| outer.is(FUNCTIONS)).unwrap_or(self.source.root());
        if self.source.language == Language::Python {
            return variable.home == function;
        }
        let declaration = variable.declared.ancestors().find(|outer| outer.is(DECLARATIONS));
        let modifiers = declaration.map_or(Vec::new(), |it| it.parts().iter().flat_map(Node::tokens).collect());
        modifiers.iter().all(|word| !["const", "constexpr", "final"].contains(&word.kind()))
    }

    /// Of a field or a function.
    pub fn gives_a_number(&self, name: &str) -> bool {
        let is_it = |variable: &Variable| variable.name == name && variable.kind == NUMBER && variable.home.is(CLASSES);
        // In Python, any function may.
        let returns_one = |function: Node| function.field("type").is_none_or(|it| is_an_integer(self.source.of(it)));
        self.functions.iter().any(|&(own, function)| own == name && returns_one(function))
            || self.variables.iter().any(is_it)
    }

    /// The fields that share a type with one called `name`, in each class that has one.
    pub fn fields_beside(&self, name: &str) -> Vec<&'t str> {
        let fields = || self.variables.iter().filter(|variable| variable.home.is(CLASSES));
        let beside = |own: &Variable| {
            let others =
                fields().filter(|other| other.home == own.home && other.kind == own.kind && other.name != name);
            Vec::from_iter(others.map(|other| other.name))
        };
        let mut classes = fields().filter(|field| field.name == name).map(beside);
        let mut names = classes.next().unwrap_or_default();
        for others in classes {
            names.retain(|name| others.contains(name));
        }
        names
    }

    fn index_of(&self, name: &str, offset: usize) -> Option<usize> {
        let all = self.by_name.get(name)?.iter().copied();
        all.filter(|&index| self.variables[index].seen.contains(&offset))
            .min_by_key(|&index| self.variables[index].seen.len())
    }

    fn add(&mut self, declared: Node<'t>, kind: String, home: Node<'t>, seen: Range<usize>) {
        let name = self.source.of(declared);
        let same_name = self.by_name.entry(name).or_default();
        if same_name.iter().all(|&index| self.variables[index].home != home) {
            same_name.push(self.variables.len());
            self.variables.push(Variable { name, kind, declared, home, seen, writes: 0 });
        }
    }

    fn add_declaration(&mut self, declaration: Node<'t>) {
        let is_a_home = |node: &Node| [BLOCKS, LOOPS, FUNCTIONS, CLASSES].iter().any(|kinds| node.is(kinds));
        let home =
            [declaration].into_iter().chain(declaration.ancestors()).find(is_a_home).unwrap_or(self.source.root());
        let is_in_a_prototype = declaration.is(&["parameter_declaration"]) && !home.is(FUNCTIONS);
        let Some(written) = declaration.field("type").filter(|_| !is_in_a_prototype) else { return };
        let written: String = self.source.of(written).split_whitespace().collect();
        for mut node in declaration.parts().into_iter().filter(|part| part.plays(&["declarator", "name"])) {
            let (mut kind, end) =
                (if is_an_integer(&written) { NUMBER.to_owned() } else { written.clone() }, node.end_byte());
            // Inside a function, `vector<int> v(n);` reads as the declaration of another.
            while !node.is(&["function_declarator"]) || home.is(BLOCKS) {
                let levels = node.field("dimensions").map_or(0, |dimensions| dimensions.tokens().len() / 2);
                kind += &"[]".repeat(levels + usize::from(node.is(&["array_declarator", "pointer_declarator"])));
                let inner = node.field("declarator").or(node.field("name"));
                match inner.or(node.parts().pop().filter(|_| node.is(&["reference_declarator"]))) {
                    Some(inner) => node = inner,
                    None => break,
                }
            }
            let names = if node.is(&["structured_binding_declarator"]) { node.parts() } else { vec![node] };
            for name in names.into_iter().filter(|name| name.is(&["identifier", "field_identifier"])) {
                let start = if home.is(CLASSES) { home.start_byte() } else { end };
                self.add(name, kind.clone(), home, start..home.end_byte());
            }
        }
    }

    fn add_bound_names(&mut self, nodes: &[Node<'t>]) {
        let source = self.source;
        let collections = names_of_collections(source, nodes);
        for name in nodes.iter().copied().filter(|node| node.is(&["identifier"])) {
            let kind = if collections.contains(source.of(name)) { COLLECTION } else { NUMBER }.to_owned();
            let parent = name.parent().expect("the root is no name");
            if is_a_target(name)
                || parent.is(&["parameters", "lambda_parameters", "global_statement", "nonlocal_statement"])
            {
                let home = name.ancestors().find(|outer| outer.is(FUNCTIONS) || outer.is(COMPREHENSIONS));
                let home = home.unwrap_or(source.root());
                self.add(name, kind, home, home.start_byte()..home.end_byte() + 1);
            } else if name.plays(&["attribute"])
                && is_a_target(parent)
                && let Some(class) = name.ancestors().find(|outer| outer.is(CLASSES))
            {
                self.add(name, kind, class, 0..0);
            }
        }
    }
}

/// Whether they look like the names of a row and its column.
pub fn are_a_pair(a: &str, b: &str) -> bool {
    let letters = a.bytes().zip(b.bytes()).map(|(x, y)| [x.to_ascii_lowercase(), y.to_ascii_lowercase()]);
    let differing = Vec::from_iter(letters.filter(|[x, y]| x != y));
    if let ([[x, y]], true) = (&differing[..], a.len() == b.len()) {
        return x.abs_diff(*y) == 1 || [b"cr", b"hw"].contains(&&[*x.min(y), *x.max(y)]);
    }
    let is_long = a.len().min(b.len()) >= 3;
    let are_alike = is_long && a.len().abs_diff(b.len()) <= 1 && strsim::levenshtein(a, b) <= 1 + a.len() / 3;
    a != b && (are_alike || (a.ends_with("first") && b.ends_with("second")))
}

pub fn is_an_integer(written: &str) -> bool {
    ["int", "long", "longlong", "ll", "short", "size_t"].contains(&written.replace(' ', "").as_str())
}

/// Whether a value is bound to it.
pub fn is_a_target(node: Node) -> bool {
    let Some(parent) = node.parent() else { return false };
    parent.is(PATTERNS)
        || (node.plays(&["left"]) && (parent.is(ASSIGNMENTS) || parent.is(&["for_statement", "for_in_clause"])))
}

/// Also by `++`, by `cin >>` and by `tie`.
pub fn is_written(source: &Source, node: Node) -> bool {
    let Some(parent) = node.parent() else { return false };
    let is_read_in = node.prev_sibling().is_some_and(|before| before.kind() == ">>");
    let is_tied = source.function_taking(node).is_some_and(|name| ["tie", "std::tie", "swap"].contains(&name));
    is_a_target(node) || parent.is(&["update_expression", "pointer_expression"]) || is_read_in || is_tied
}

pub fn is_changed(node: Node) -> bool {
    node.is(&["identifier"])
        && (is_a_target(node) || node.parent().is_some_and(|parent| parent.is(&["update_expression"])))
}

fn names_of_collections<'t>(source: &'t Source, nodes: &[Node]) -> HashSet<&'t str> {
    let names = nodes.iter().filter(|node| node.is(&["identifier"]));
    names.filter(|&&name| is_used_as_a_collection(source, name)).map(|&name| source.of(name)).collect()
}

fn is_used_as_a_collection(source: &Source, name: Node) -> bool {
    let parent = name.parent().expect("the root is no name");

    (parent.is(SUBSCRIPTS) && name.plays(&["value", "argument", "array"]))
        || (parent.is(MEMBERS) && name.plays(&["object", "argument"]))
        || (parent.is(&["for_statement", "for_in_clause"]) && name.plays(&["right"]))
        || source.function_taking(name).is_some_and(|it| ["len", "enumerate", "sorted", "sum"].contains(&it))
}
