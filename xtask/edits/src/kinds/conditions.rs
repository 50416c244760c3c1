//! The tests that a program makes, from which a missing one can be borrowed.

use std::ops::Range;

use super::gaps::only_leaves;
use super::values::{ORDERINGS, is_a_constant};
use crate::outline::Outline;
use crate::scope::{NUMBER, Variable, are_a_pair};
use crate::syntax::{ASSIGNMENTS, BINARIES, LOOPS, MEMBERS, SUBSCRIPTS, Source, UNARIES};
use crate::tree::Node;

const OPPOSITES: &[[&str; 2]] = &[["==", "!="], ["<", ">="], [">", "<="], ["in", "not in"]];
const TURNED_ROUND: usize = 8;

/// A test that the program makes, or one that asks for a mark that it sets.
#[derive(Clone)]
pub struct Test<'t> {
    node: Node<'t>,
    /// Of a mark, where `node` is what it is stored in: what follows that in the test, and in its opposite.
    endings: Option<[String; 2]>,
    /// Where it holds, something is skipped or is out of the game.
    means_to_skip: bool,
}

/// A test and its opposite, by what the program does elsewhere when they hold.
pub struct Borrowed {
    pub to_skip: String,
    pub to_go_on: String,
}

pub fn conditions<'t>(outline: &Outline<'t>) -> impl Iterator<Item = Node<'t>> {
    let is_tested =
        |node: &Node| node.plays(&["condition"]) || node.parent().is_some_and(|it| it.plays(&["condition"]));
    outline.sites.iter().map(|site| site.node).filter(is_tested)
}

/// What is left of the conditions of all `if`s without their `and` and `or`, each text once, and what the loops ask of
/// the program's own functions. One that keeps a cell on the board stays whole.
pub fn tests_made<'t>(outline: &Outline<'t>) -> Vec<Test<'t>> {
    let is_a_loops = |node: &Node| node.ancestors().take(2).any(|it| it.is(LOOPS));
    let (of_loops, mut pending): (Vec<Node>, Vec<Node>) = conditions(outline).partition(is_a_loops);
    pending.extend(of_loops.iter().flat_map(Node::descendants).filter(|&it| outline.scope.called_by(it).is_some()));
    let mut tests: Vec<Node> = Vec::new();
    while let Some(node) = pending.pop() {
        if (is_joined(node) && !is_a_bounds_check(outline, node)) || node.is(&["parenthesized_expression"]) {
            pending.extend(node.parts());
        } else if tests.iter().all(|&known| outline.source.of(known) != outline.source.of(node)) {
            tests.push(node);
        }
    }
    let means_to_skip =
        |node: Node| node.ancestors().find(|it| it.field("condition").is_some()).is_some_and(only_leaves);
    let made = tests.into_iter().map(|node| Test { node, endings: None, means_to_skip: means_to_skip(node) });
    made.chain(marks(outline)).collect()
}

/// `out[id] = true`, `board[r][c] = -1`, `knights[id] = None`, and `knight.health -= 1`, which may reach 0.
fn marks<'t>(outline: &Outline<'t>) -> Vec<Test<'t>> {
    let mut marks = Vec::new();
    for write in outline.sites.iter().flat_map(|site| site.node.parts()) {
        let (Some(node), Some(operator)) = (write.parts().first().copied(), write.tokens().get(1).map(Node::kind))
        else {
            continue;
        };
        let value = write.field("right").filter(|_| write.is(ASSIGNMENTS) && operator == "=");
        let endings = match value {
            _ if !node.is(SUBSCRIPTS) && !node.is(MEMBERS) => continue,
            Some(value) if value.is(&["true", "false"]) => None,
            Some(value) if is_a_constant(value) || ["[]", "None", "null"].contains(&outline.source.of(value)) => {
                Some(["==", "!="].map(|operator| format!("{operator} {}", outline.source.of(value))))
            }
            None if ["-=", "--"].contains(&operator) => Some(["<= 0", "> 0"].map(String::from)),
            _ => continue,
        };
        marks.push(Test { node, endings, means_to_skip: value.is_none_or(|it| !it.is(&["false"])) });
    }
    marks
}

/// It compares two numbers, each twice, and looks nothing up.
fn is_a_bounds_check(outline: &Outline, node: Node) -> bool {
    let inner = node.descendants();
    let comparisons = inner.iter().filter(|it| ORDERINGS.contains(&it.kind())).count();
    comparisons == 4
        && inner.iter().all(|&it| {
            !it.is(SUBSCRIPTS)
                && !it.is(MEMBERS)
                && !["==", "!="].contains(&it.kind())
                && outline.scope.called_by(it).is_none()
        })
}

/// By itself, or through a function that does little else.
fn keeps_on_the_board(outline: &Outline, test: Node) -> bool {
    let called = test.descendants().into_iter().find_map(|node| outline.scope.called_by(node));
    is_a_bounds_check(outline, called.unwrap_or(test))
}

fn is_joined(node: Node) -> bool {
    node.is(BINARIES) && ["&&", "||", "and", "or"].contains(&node.tokens()[1].kind())
}

/// Those of `tests` that look something up, rewritten to look up `keys` at `offset`.
pub fn borrowed(outline: &Outline, tests: &[Test], keys: &[&Variable], offset: usize) -> Vec<Borrowed> {
    let (source, scope) = (outline.source, &outline.scope);
    let mut nearest = tests.to_vec();
    nearest.sort_by_cached_key(|it| (!keeps_on_the_board(outline, it.node), it.node.start_byte().abs_diff(offset)));
    let mut all: Vec<Borrowed> = Vec::new();
    for Test { node: test, endings, means_to_skip } in nearest {
        let uses: Vec<(Node, &Variable)> =
            test.descendants().into_iter().filter_map(|node| Some((node, scope.used_by(node)?))).collect();
        let mut old: Vec<&Variable> = Vec::new();
        for &(node, used) in &uses {
            let is_bounded = is_joined(test)
                && uses.iter().filter(|(_, it)| it.name == used.name).count() <= 2
                && !scope.is_a_size(used);
            if (is_a_key(node) || is_bounded) && old.iter().all(|known| known.name != used.name) {
                old.push(used);
            }
        }
        // What it looks in comes first.
        let (kept, old) = old.split_at(old.len().saturating_sub(keys.len()));
        let last_number = kept.last().filter(|it| it.kind == NUMBER);
        if last_number.zip(old.first()).is_some_and(|(row, col)| are_a_pair(row.name, col.name)) {
            continue;
        }
        let key_for = |name: &str| old.iter().position(|it| it.name == name).map(|index| keys[index]);
        // A local number of another function would mean something else here, even under the same name.
        let is_there = |used: &Variable| {
            let is_shared = scope.is_global(used) || used.kind != NUMBER && !keys.is_empty();
            is_shared && scope.named(used.name, offset).is_some_and(|it| it.kind == used.kind)
        };
        let fits = old.len() == keys.len() && old.iter().zip(keys).all(|(old, new)| old.kind == new.kind);
        let is_declared = |node: &Node| {
            scope.called_by(*node).is_none_or(|function| scope.can_call(function, offset))
                && match scope.used_by(*node) {
                    Some(used) => key_for(used.name).is_some() || is_there(used),
                    // Such as a lambda's parameter.
                    None => {
                        !node.plays(&["object"])
                            || !source.of(*node).starts_with(char::is_lowercase)
                            || !node.is(&["identifier"])
                    }
                }
        };
        let is_a_methods = test.descendants().iter().any(|node| node.is(&["this"]));
        if !fits || is_a_methods || !test.descendants().iter().all(is_declared) {
            continue;
        }
        let renamed = uses.iter().filter_map(|(node, used)| Some((node, key_for(used.name)?)));
        let splices: Vec<_> = renamed.map(|(node, new)| (node.byte_range(), new.name.to_owned())).collect();
        let [holds, fails] = match endings {
            Some(endings) => endings.map(|ending| format!("{} {ending}", source.spliced(test.byte_range(), &splices))),
            None => [source.spliced(test.byte_range(), &splices), opposite(source, test, splices)],
        };
        let (to_skip, to_go_on) = if means_to_skip { (holds, fails) } else { (fails, holds) };
        if !to_skip.contains('\n') && all.iter().all(|known| known.to_skip != to_skip) {
            all.push(Borrowed { to_skip, to_go_on });
        }
    }
    all
}

/// Each with what it adds to a rank. One that is turned round is less likely.
pub fn reasons_to_skip(borrowed: Vec<Borrowed>) -> Vec<(usize, String)> {
    let mut reasons = Vec::new();
    for (index, test) in borrowed.into_iter().enumerate() {
        reasons.extend([(index, test.to_skip), (TURNED_ROUND + 2 * index, test.to_go_on)]);
    }
    reasons
}

/// Of a test with these parts of it replaced.
pub fn opposite(source: &Source, test: Node, mut splices: Vec<(Range<usize>, String)>) -> String {
    let text = source.spliced(test.byte_range(), &splices);
    let operator = test.tokens().get(1).copied().filter(|_| test.is(BINARIES) && test.parts().len() == 2);
    if let Some((operator, new)) = operator.and_then(|it| Some((it, opposite_of(source.of(it))?))) {
        splices.push((operator.byte_range(), new.to_owned()));
        splices.sort_by_key(|(range, _)| range.start);
        source.spliced(test.byte_range(), &splices)
    } else if test.is(UNARIES) {
        source.spliced(test.parts()[0].byte_range(), &splices)
    } else if test.is(BINARIES) {
        format!("{}({text})", source.not())
    } else {
        format!("{}{text}", source.not())
    }
}

fn opposite_of(operator: &str) -> Option<&'static str> {
    OPPOSITES.iter().find_map(|pair| pair.iter().position(|it| *it == operator).map(|index| pair[1 - index]))
}

/// Whether something is looked up by it or in it: `alive[id]`, `knight.health`, `has_fallen(id)`, `id in knights`.
fn is_a_key(node: Node) -> bool {
    let is_sought = node.next_sibling().is_some_and(|next| ["in", "not in"].contains(&next.kind()));
    let holders = [SUBSCRIPTS, MEMBERS, &["subscript_argument_list", "argument_list", "tuple", "list"]];
    is_sought || node.parent().is_some_and(|parent| holders.iter().any(|kinds| parent.is(kinds)))
}
