//! A program with many edits in it, each behind a switch that is set at run time. It is built once, and run for each.
//!
//! ```text
//! score = gain;    ->    if (xt_on[7] == 0) { score = gain; } else if (xt_on[7] == 1) { score += gain; }
//! ```
//!
//! Each block calls `xt_enter` with its number, which counts a step. xtask's runners define both names.
//!
//! In Python those would take longer than the program's own work. There, switch 7 is `xt_7`, `xt_enter` is only called
//! if `xt_traced`, and `xt_step` counts in loops and functions.

mod java;

use std::collections::{HashMap, HashSet};

use crate::edit::{Gap, STEP};
use crate::outline::Outline;
use crate::syntax::{BLOCKS, FUNCTIONS, Language, indented};
use crate::tree::Node;

/// Around a stretch that has an owner. The owner's index and `NAMED` follow `OPEN`.
const OPEN: char = '\u{e001}';
const NAMED: char = '\u{e002}';
const CLOSE: char = '\u{e003}';

const SHARING: &[&str] = &["global_statement", "nonlocal_statement"];
const C_NAMES: &str = "#ifdef __cplusplus\nextern \"C\" {\n#endif\nextern int xt_on[];\nint xt_enter(int);\n#ifdef __cplusplus\n}\n#endif\n";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Place<'t> {
    Statement(Node<'t>),
    Expression(Node<'t>),
    Gap(Gap),
}

/// Another text for a place, as it would read at the left margin.
pub type Variant<'t> = (Place<'t>, String);

/// What to give up if the compiler rejects a line.
#[derive(Clone)]
pub enum Owner<'t> {
    Variant(Variant<'t>),
    Place(Place<'t>),
    Function(Node<'t>),
}

impl<'t> Owner<'t> {
    pub fn place(&self) -> Option<Place<'t>> {
        match self {
            Self::Variant((place, _)) | Self::Place(place) => Some(*place),
            Self::Function(_) => None,
        }
    }
}

pub struct Switches<'a, 't> {
    outline: &'a Outline<'t>,
    plain_functions: &'a HashSet<Node<'t>>,
    blocks: HashMap<Node<'t>, usize>,
    /// Each place's switch, and its variants. The switch is 0 for the place's own text.
    places: HashMap<Place<'t>, (usize, Vec<String>)>,
    owners: Vec<Owner<'t>>,
}

pub fn outermost_function(node: Node) -> Option<Node> {
    node.ancestors().filter(|outer| outer.is(FUNCTIONS)).last()
}

impl<'a, 't> Switches<'a, 't> {
    pub fn new(outline: &'a Outline<'t>, plain_functions: &'a HashSet<Node<'t>>) -> Self {
        let blocks = outline.blocks.iter().enumerate().map(|(number, block)| (block.node, number)).collect();
        Self { outline, plain_functions, blocks, places: HashMap::new(), owners: Vec::new() }
    }

    /// Returns its switch, and the value for that.
    pub fn add(&mut self, (place, text): &Variant<'t>) -> (usize, usize) {
        let next = self.places.len();
        let (switch, texts) = self.places.entry(*place).or_insert((next, Vec::new()));
        let index = texts.iter().position(|known| known == text).unwrap_or(texts.len());
        if index == texts.len() {
            texts.push(text.clone());
        }
        (*switch, index + 1)
    }

    /// The text, and the owner of each of its lines.
    pub fn program(mut self) -> (String, Vec<Option<Owner<'t>>>) {
        let names = if self.language() == Language::Cpp { C_NAMES } else { "" };
        let step = match self.language() {
            Language::Python => " xt_step() and ".to_owned(),
            _ => format!("{}xt_enter(0) && ", self.runner()),
        };
        let marked = format!("{names}{}\n", self.node(self.outline.source.root())).replace(STEP, &step);

        let (mut text, mut owners, mut open) = (String::new(), Vec::new(), Vec::new());
        for line in marked.lines() {
            let (mut chars, mut owner) = (line.chars(), open.last().copied());
            while let Some(c) = chars.next() {
                if c == OPEN {
                    open.push(chars.by_ref().take_while(|&c| c != NAMED).collect::<String>().parse().unwrap_or(0));
                    owner = open.last().copied();
                } else if c == CLOSE {
                    open.pop();
                } else {
                    text.push(c);
                }
            }
            text.push('\n');
            owners.push(owner.and_then(|index: usize| self.owners.get(index).cloned()));
        }
        (text, owners)
    }

    fn language(&self) -> Language {
        self.outline.source.language
    }

    fn runner(&self) -> &'static str {
        if self.language() == Language::Java { java::RUNNER } else { "" }
    }

    fn is_off(&self, switch: usize) -> String {
        if self.language() == Language::Python { format!("not xt_{switch}") } else { self.test(switch, "==", 0) }
    }

    fn test(&self, switch: usize, operator: &str, value: usize) -> String {
        match self.language() {
            Language::Python => format!("xt_{switch} {operator} {value}"),
            _ => format!("{}xt_on[{switch}] {operator} {value}", self.runner()),
        }
    }

    fn owned(&mut self, owner: Owner<'t>, text: &str) -> String {
        self.owners.push(owner);
        format!("{OPEN}{}{NAMED}{text}{CLOSE}", self.owners.len() - 1)
    }

    fn node(&mut self, node: Node<'t>) -> String {
        if self.plain_functions.contains(&node) {
            self.outline.source.of(node).to_owned()
        } else if let Some(&number) = self.blocks.get(&node) {
            self.block(number)
        } else if self.places.contains_key(&Place::Expression(node)) {
            self.expression(node)
        } else if node.is(SHARING) && outermost_function(node).is_some() {
            "pass".to_owned()
        } else if node.is(FUNCTIONS) && outermost_function(node).is_none() {
            let text = self.inside(node);
            self.owned(Owner::Function(node), &text)
        } else if java::is_a_static_field(self.outline.source, node) {
            java::static_field(self.outline.source, node, |value| self.node(value))
        } else {
            self.inside(node)
        }
    }

    fn inside(&mut self, node: Node<'t>) -> String {
        let parts: Vec<_> = node.parts().into_iter().map(|part| (part.byte_range(), self.node(part))).collect();
        let text = self.outline.source.spliced(node.byte_range(), &parts);
        if self.language() == Language::Java { java::adapted(self.outline.source, node, text) } else { text }
    }

    fn block(&mut self, number: usize) -> String {
        let (source, block) = (self.outline.source, &self.outline.blocks[number]);
        let is_the_module = block.node == source.root();
        let mut lines = Vec::new();
        if self.language() != Language::Python {
            lines.push(format!("{}xt_enter({number});", self.runner()));
        } else if let Some(head) = block.node.parent() {
            // They must come before any use, even one that is switched off.
            let is_its_own =
                |it: &Node| it.is(SHARING) && it.ancestors().find(|outer| outer.is(FUNCTIONS)) == Some(head);
            lines.extend(block.node.descendants().into_iter().filter(is_its_own).map(|it| source.of(it).to_owned()));
            lines.push(format!("if xt_traced: xt_enter({number})"));
            lines.extend(block.is_a_body().then(|| "xt_step()".to_owned()));
        }
        for index in 0..=block.statements.len() {
            lines.push(self.statements(Place::Gap(Gap { block: number, index }), ""));
            if let Some(&statement) = block.statements.get(index) {
                let text = if block.is_bare { self.inside(statement) } else { self.node(statement) };
                let text = self.statements(Place::Statement(statement), &source.dedented(statement, &text));
                let is_followed = self.places.contains_key(&Place::Gap(Gap { block: number, index: index + 1 }));
                let must_end = is_followed && self.language() == Language::Java;
                lines.push(if must_end { java::able_to_end(statement, text) } else { text });
            }
        }
        lines.retain(|line| !line.is_empty());
        let text = lines.join("\n");

        let returns_a_value =
            || block.node.descendants().iter().any(|it| it.is(&["return_statement"]) && !it.parts().is_empty());
        let is_a_function = block.node.parent() == Some(block.function) && block.node.is(BLOCKS);
        match self.language() {
            Language::Python if is_the_module => text,
            Language::Python => {
                let head = block.node.parent().expect("it is not the root");
                indented(&format!("\n{text}"), &format!("{} ", source.indent_at(head.start_byte())))
            }
            // Behind a switch, a `return` is no longer certain.
            Language::Java
                if is_a_function
                    && returns_a_value()
                    && block.function.field("type").is_none_or(|it| !it.is(&["void_type"])) =>
            {
                format!("{{ if (true) {{\n{text}\n}} throw new Error(); }}")
            }
            _ => format!("{{\n{text}\n}}"),
        }
    }

    fn statements(&mut self, place: Place<'t>, own: &str) -> String {
        let Some((switch, variants)) = self.places.get(&place).cloned() else { return own.to_owned() };
        let is_python = self.language() == Language::Python;
        let branch = |word: &str, test: String, text: &str| match text {
            _ if !is_python => format!("{word} ({test}) {{ {text} }}"),
            "" => format!("{word} {test}: pass"),
            _ => indented(&format!("{word} {test}:\n{text}"), " "),
        };
        let own = if is_python { own.to_owned() } else { format!("\n{own}\n") };
        let mut branches = vec![branch("if", self.is_off(switch), &own)];
        for (text, value) in variants.into_iter().zip(1..) {
            let switched = branch(if is_python { "elif" } else { "else if" }, self.test(switch, "==", value), &text);
            branches.push(self.owned(Owner::Variant((place, text)), &switched));
        }
        branches.join("\n")
    }

    fn expression(&mut self, node: Node<'t>) -> String {
        let place = Place::Expression(node);
        let (switch, variants) = self.places[&place].clone();
        let (own, mut choices) = (format!("({})", self.inside(node)), Vec::new());
        for text in variants {
            let bracketed = format!("({text})");
            choices.push(format!("\n{}\n", self.owned(Owner::Variant((place, text)), &bracketed)));
        }
        let choice = self.either(&self.is_off(switch), &own, &self.choice(switch, 1, &choices));
        // The steps of a Java `for` must be statements.
        let is_a_step = self.language() == Language::Java && node.plays(&["init", "update"]);
        let text = if is_a_step { format!("{}xt_drop({choice})", self.runner()) } else { choice };
        self.owned(Owner::Place(place), &text)
    }

    /// It halves, since a long chain of `?:` makes a compiler crawl.
    fn choice(&self, switch: usize, first: usize, choices: &[String]) -> String {
        if let [only] = choices {
            return only.clone();
        }
        let half = choices.len() / 2;
        let (low, high) =
            (self.choice(switch, first, &choices[..half]), self.choice(switch, first + half, &choices[half..]));
        self.either(&self.test(switch, "<", first + half), &low, &high)
    }

    fn either(&self, test: &str, then: &str, otherwise: &str) -> String {
        if self.language() == Language::Python {
            format!("({then} if {test} else {otherwise})")
        } else {
            format!("({test} ? {then} : {otherwise})")
        }
    }
}
