//! Which edits go into each switched program. One with all of them takes long to compile, and is seldom needed.

use std::collections::{HashMap, HashSet};

use serde::Serialize;

use crate::edit::{Change, Edit};
use crate::outline::Outline;
use crate::switched::{Owner, Place, Switches, Variant, outermost_function};
use crate::syntax::{Language, TABLES};
use crate::tree::Node;

/// Each has the edits of the one before it, so that any two can be tried together. Most searches end in the first.
const ROUNDS: [usize; 3] = [1800, 6000, 12_000];
/// In bytes of variants. Java allows a method 64 KiB of code.
const MOST_IN_A_METHOD: usize = 80_000;
/// With fewer edits, its size is not why a method is rejected.
const CROWDED: usize = 300;
const VARIANT_BYTES: usize = 20;
const LONGEST_VARIANT: usize = 3000;

pub struct Rounds<'a, 't> {
    outline: &'a Outline<'t>,
    edits: &'a [Edit<'t>],
    /// What can be switched, by its node.
    places: HashMap<Node<'t>, Place<'t>>,
    /// The number of the first edit that has had no turn.
    next: usize,
    sizes: std::slice::Iter<'static, usize>,
    method_bytes: HashMap<Option<Node<'t>>, usize>,
    current: Vec<(usize, Vec<Variant<'t>>)>,
    seen: HashSet<Vec<Variant<'t>>>,
    /// Those that did not compile with switches in them.
    plain_functions: HashSet<Node<'t>>,
    /// The tables in which something was rejected.
    blamed: HashSet<Node<'t>>,
    /// For each line of the last program.
    owners: Vec<Option<Owner<'t>>>,
}

/// A program with each of its edits behind switches.
#[derive(Serialize)]
pub struct Round {
    pub text: String,
    pub edits: Vec<Switched>,
}

#[derive(Serialize)]
pub struct Switched {
    pub number: usize,
    pub line: usize,
    /// Each switch to set, and its value.
    pub switches: Vec<(usize, usize)>,
    /// A run that enters none of these is not changed by it. Every run enters block 0.
    pub blocks: Vec<usize>,
}

impl<'a, 't> Rounds<'a, 't> {
    pub fn new(outline: &'a Outline<'t>, edits: &'a [Edit<'t>]) -> Self {
        let mut places: HashMap<_, _> =
            outline.statements().into_iter().map(|(.., node)| (node, Place::Statement(node))).collect();
        let loose = outline.sites.iter().filter(|site| !site.is_a_statement);
        places.extend(loose.map(|site| (site.node, Place::Expression(site.node))));
        Self {
            outline,
            edits,
            places,
            next: 0,
            sizes: ROUNDS.iter(),
            method_bytes: HashMap::new(),
            current: Vec::new(),
            seen: HashSet::new(),
            plain_functions: HashSet::new(),
            blamed: HashSet::new(),
            owners: Vec::new(),
        }
    }

    pub fn widen(&mut self) -> Option<Round> {
        let (before, size) = (self.current.len(), *self.sizes.next()?);
        while self.current.len() < size && self.next < self.edits.len() {
            self.add(self.next);
            self.next += 1;
        }
        (self.current.len() > before).then(|| self.write())
    }

    fn add(&mut self, number: usize) {
        let edit = &self.edits[number];
        let function = outermost_function(edit.at);
        let used = self.method_bytes.get(&function).copied().unwrap_or(0);
        let is_full = self.outline.source.language == Language::Java && used > MOST_IN_A_METHOD;
        if is_full || function.is_some_and(|function| self.plain_functions.contains(&function)) {
            return;
        }
        if let Some(variants) = self.variants(edit)
            && self.seen.insert(variants.clone())
        {
            let bytes = |(_, text): &Variant| VARIANT_BYTES + text.split_whitespace().map(str::len).sum::<usize>();
            self.method_bytes.insert(function, used + variants.iter().map(bytes).sum::<usize>());
            self.current.push((number, variants));
        }
    }

    /// `None` if those lines are none of our making.
    pub fn reject(&mut self, lines: &[usize]) -> Option<Round> {
        let owners = lines.iter().filter_map(|line| self.owners.get(line.checked_sub(1)?)?.as_ref());
        let mut owners: Vec<Owner> = owners.cloned().collect();
        // One error leads to others, so a whole function is only given up when nothing less is blamed.
        if owners.iter().any(|owner| !matches!(owner, Owner::Function(_))) {
            owners.retain(|owner| !matches!(owner, Owner::Function(_)));
        }
        if owners.is_empty() {
            return None;
        }
        for owner in &owners {
            match owner {
                Owner::Variant(variant) => self.current.retain(|(_, variants)| !variants.contains(variant)),
                Owner::Place(place) => {
                    self.current.retain(|(_, variants)| variants.iter().all(|(own, _)| own != place))
                }
                Owner::Function(function) => self.thin_out(*function),
            }
        }
        // A compiler names only the first fault of a table, so one that is blamed again loses all its edits.
        let tables = HashSet::from_iter(owners.iter().filter_map(|owner| table_around(owner.place()?)));
        let is_given_up = |table: Node| tables.contains(&table) && self.blamed.contains(&table);
        self.current.retain(|(_, variants)| !variants.iter().filter_map(|it| table_around(it.0)).any(is_given_up));
        self.blamed = &self.blamed | &tables;
        Some(self.write())
    }

    /// A method's bytes are only a guess at its code, so one with many edits may just be too large.
    fn thin_out(&mut self, function: Node<'t>) {
        let numbers = self.current.iter().map(|(number, _)| *number);
        let its = Vec::from_iter(numbers.filter(|&number| outermost_function(self.edits[number].at) == Some(function)));
        let is_crowded = self.outline.source.language == Language::Java && its.len() > CROWDED;
        let kept = if is_crowded { its.len() * 3 / 4 } else { 0 };
        self.current.retain(|(number, _)| !its[kept..].contains(number));
        self.method_bytes.insert(Some(function), usize::MAX);
        if !is_crowded {
            self.plain_functions.insert(function);
        }
    }

    fn write(&mut self) -> Round {
        let mut switches = Switches::new(self.outline, &self.plain_functions);
        let mut edits = Vec::new();
        for (number, variants) in &self.current {
            let block_of = |(place, _): &Variant| match *place {
                Place::Gap(gap) => gap.block,
                Place::Statement(node) | Place::Expression(node) => self.outline.block_around(node).unwrap_or(0),
            };
            edits.push(Switched {
                number: *number,
                line: self.edits[*number].at.line(),
                switches: variants.iter().map(|variant| switches.add(variant)).collect(),
                blocks: variants.iter().map(block_of).collect(),
            });
        }
        let (text, owners) = switches.program();
        self.owners = owners;
        Round { text, edits }
    }

    /// What an edit makes of each place that it touches. `None` if it touches something that cannot be switched.
    fn variants(&self, edit: &Edit<'t>) -> Option<Vec<Variant<'t>>> {
        let (source, mut variants, mut replaced) = (self.outline.source, Vec::new(), Vec::new());
        for change in &edit.changes {
            match change {
                Change::Insert(gap, text) => variants.push((Place::Gap(*gap), text.clone())),
                Change::Remove(statement) => variants.push((Place::Statement(*statement), String::new())),
                Change::Join([first, second]) => {
                    let [head, tail] = [*first, *second].map(|it| source.dedented(it, source.of(it)));
                    let joined = format!("{head}\n{}", tail.replacen("if", source.else_if(), 1));
                    variants.extend([(Place::Statement(*first), joined), (Place::Statement(*second), String::new())]);
                }
                Change::Replace(node, text) => {
                    let home =
                        [*node].into_iter().chain(node.ancestors()).find(|outer| self.places.contains_key(outer))?;
                    replaced.push((home, node.byte_range(), text.clone()));
                }
            }
        }
        replaced.sort_by_key(|(_, range, _)| range.start);
        while let Some((home, ..)) = replaced.first().cloned() {
            let inside = replaced.extract_if(.., |(_, range, _)| range.end <= home.end_byte());
            let parts: Vec<_> = inside.map(|(_, range, text)| (range, text)).collect();
            let text = source.spliced(home.byte_range(), &parts);
            if text != source.of(home) {
                variants.push((self.places[&home], source.dedented(home, &text)));
            }
        }
        let is_short = variants.iter().all(|(_, text)| text.len() <= LONGEST_VARIANT);
        (is_short && !variants.is_empty()).then_some(variants)
    }
}

/// The outermost one.
fn table_around(place: Place) -> Option<Node> {
    let Place::Expression(node) = place else { return None };
    node.ancestors().filter(|outer| outer.is(TABLES)).last()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kinds::all_edits;
    use crate::syntax::Source;

    /// The numbers of a round's edits, before and after the compiler rejects the first line with `blamed`.
    fn rejecting(statements: usize, blamed: &str) -> [Vec<usize>; 2] {
        let body: String = (0..statements).map(|step| format!("a = b + {step};\n")).collect();
        let source = Source::parse(Language::Java, format!("class A {{\nvoid f(int a, int b) {{\n{body}}} }}"));
        let outline = Outline::of(&source);
        let edits = all_edits(&outline);
        let mut rounds = Rounds::new(&outline, &edits);
        let first = rounds.widen().unwrap();
        let line = first.text.lines().position(|line| line.contains(blamed)).unwrap() + 1;
        [first, rounds.reject(&[line]).unwrap()].map(|round| round.edits.iter().map(|edit| edit.number).collect())
    }

    #[test]
    fn a_rejected_variant_goes_alone() {
        let [before, after] = rejecting(1, "a += b + 0");
        assert_eq!(after.len(), before.len() - 1);
    }

    #[test]
    fn a_table_that_is_blamed_twice_loses_all_its_edits() {
        let source = Source::parse(Language::Cpp, "int t[] = {11, 22, 33};\nvoid f(int a) { a = 44; }".to_owned());
        let outline = Outline::of(&source);
        let edits = all_edits(&outline);
        let mut rounds = Rounds::new(&outline, &edits);
        let (mut round, mut left) = (rounds.widen().unwrap(), Vec::new());
        for blamed in ["(12)", "(23)"] {
            round = rounds.reject(&[round.text.lines().position(|line| line == blamed).unwrap() + 1]).unwrap();
            left.push(["(34)", "a = 45"].map(|variant| round.text.contains(variant)));
        }
        assert_eq!(left, [[true, true], [false, true]]);
    }

    fn switched(language: Language, text: &str) -> String {
        let source = Source::parse(language, text.to_owned());
        let outline = Outline::of(&source);
        Rounds::new(&outline, &all_edits(&outline)).widen().unwrap().text
    }

    #[test]
    fn java_can_reach_a_switch_after_a_loop_that_only_returns() {
        let text =
            switched(Language::Java, "class A { void f(int a) { if (a > 0) { do { return; } while (true); } } }");
        assert!(text.contains("if (true) {\ndo {") && text.contains("while (true);\n}\nif (xtask."), "{text}");
    }

    #[test]
    fn a_global_is_declared_before_any_edit_uses_it() {
        let text = switched(Language::Python, "def f(a):\n  if a:\n    a = 1\n  global b\n  b = a\n");
        assert!(text.contains("def f(a):\n  \n global b\n") && text.matches("global").count() == 1, "{text}");
    }

    #[test]
    fn a_new_loop_counts_its_steps_even_with_no_space_after_the_keyword() {
        let text = switched(Language::Python, "a = 1\nif(a):\n  a -= 1\n");
        assert!(text.contains("while xt_step() and (a):"), "{text}");
    }

    #[test]
    fn a_method_that_may_be_too_large_keeps_its_likelier_edits() {
        let [before, after] = rejecting(40, "void f(");
        assert_eq!(after, before[..before.len() * 3 / 4]);
        assert!(rejecting(1, "void f(")[1].is_empty());
    }
}
