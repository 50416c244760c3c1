//! Edits that add what goes with a statement or a test in another place: the mark that goes with a push, or the
//! retirement that goes with falling off the board.

use std::collections::HashSet;

use super::Offers;
use super::fresh::names_set_in;
use super::gaps::{add_statement, gaps, only_leaves};
use crate::edit::Gap;
use crate::outline::Outline;
use crate::scope::{NUMBER, Variable, is_changed};
use crate::tree::Node;

/// In statements, on either side.
const FURTHEST: usize = 2;
const RANK_IN_ANOTHER_FUNCTION: usize = 15;
/// Of the numbers that were set last before a branch.
const MOST_KEYS: usize = 6;

/// A simple statement that changes a collection, or calls one of the program's functions.
struct Deed<'t> {
    block: usize,
    index: usize,
    statement: Node<'t>,
    /// That collection or function.
    subject: &'t str,
}

/// `seen[nr][nc] = true` goes with `queue.push(nr, nc)`, so `queue.push(r, c)` may lack `seen[r][c] = true`.
pub fn a_companion(offers: &mut Offers) {
    let outline = offers.outline;
    let (deeds, reachable, mut offered) = (deeds(outline), gaps(outline), HashSet::new());
    for lone in &deeds {
        let own = &outline.blocks[lone.block];
        for model in deeds.iter().filter(|it| it.subject == lone.subject && it.block != lone.block) {
            let there = &outline.blocks[model.block];
            let rank = if there.function == own.function { 0 } else { RANK_IN_ANOTHER_FUNCTION };
            let [old, new] = [model, lone].map(|deed| numbers(outline, deed.statement));
            for (index, &companion) in there.statements.iter().enumerate() {
                let distance = index.abs_diff(model.index);
                if !(1..=FURTHEST).contains(&distance) {
                    continue;
                }
                let skips = companion.descendants().iter().any(|it| it.is(&["continue_statement"]));
                let is_a_guard = index < model.index && own.is_in_a_loop && skips && only_leaves(companion);
                let gap = Gap { block: lone.block, index: lone.index + usize::from(!is_a_guard) };
                if (is_a_guard || deeds.iter().any(|it| it.statement == companion))
                    && reachable.contains(&gap)
                    && shares_a_key(outline, companion, model.statement)
                    && let Some(text) = renamed(outline, companion, &old, &new, gap)
                    && offered.insert((lone.block, text.clone()))
                {
                    add_statement(offers, rank + 4 * distance, gap, &text);
                }
            }
        }
    }
}

/// Two branches have the same test but for its numbers, and one lacks a deed of the other.
pub fn as_in_a_like_branch(offers: &mut Offers) {
    let outline = offers.outline;
    let test_of = |block: usize| {
        let body = outline.blocks[block].node;
        body.parent()?.field("condition").filter(|_| body.plays(&["consequence"]))
    };
    let (deeds, mut offered) = (deeds(outline), HashSet::new());
    let shapes = Vec::from_iter((0..outline.blocks.len()).map(|block| Some(shape(outline, test_of(block)?))));
    for gap in gaps(outline).into_iter().filter(|gap| gap.is_at_the_end(outline)) {
        let Some(test) = test_of(gap.block) else { continue };
        let keys = last_set(outline, test);
        for deed in deeds.iter().filter(|it| it.block != gap.block && shapes[it.block] == shapes[gap.block]) {
            let Some(like) = test_of(deed.block) else { continue };
            let (mut old, new) = (numbers(outline, like), numbers(outline, test));
            // A number that the test does not name may be any that is at hand.
            let loose = numbers(outline, deed.statement).into_iter().find(|it| !old.contains(it));
            old.extend(loose);
            for (order, &key) in loose.iter().chain(keys.iter().filter(|it| !new.contains(it))).enumerate() {
                if let Some(text) = renamed(outline, deed.statement, &old, &[&new[..], &[key]].concat(), gap)
                    && offered.insert((gap.block, text.clone()))
                {
                    add_statement(offers, 4 * order, gap, &text);
                }
            }
        }
    }
}

fn deeds<'t>(outline: &Outline<'t>) -> Vec<Deed<'t>> {
    let (scope, mut deeds) = (&outline.scope, Vec::new());
    for (block, index, statement) in outline.statements() {
        let inner = statement.descendants();
        let Some(&first) = inner.iter().find(|it| it.is(&["identifier"])) else { continue };
        let is_called = inner.get(1).is_some_and(|&call| scope.called_by(call).is_some());
        let is_a_collection = scope.used_by(first).is_some_and(|it| it.kind != NUMBER);
        if statement.is(&["expression_statement"]) && (is_called || is_a_collection) {
            deeds.push(Deed { block, index, statement, subject: outline.source.of(first) });
        }
    }
    deeds
}

fn is_a_key(outline: &Outline, variable: &Variable) -> bool {
    variable.kind == NUMBER && !outline.scope.is_a_size(variable)
}

/// The keys that it names, each once.
fn numbers<'t>(outline: &Outline<'t>, node: Node) -> Vec<&'t str> {
    let mut names = Vec::new();
    for used in node.descendants().into_iter().filter_map(|it| outline.scope.used_by(it)) {
        if is_a_key(outline, used) && !names.contains(&used.name) {
            names.push(used.name);
        }
    }
    names
}

/// Whether both name one variable that is not global.
fn shares_a_key(outline: &Outline, one: Node, other: Node) -> bool {
    let used = |node: Node| Vec::from_iter(node.descendants().into_iter().filter_map(|it| outline.scope.used_by(it)));
    let others = used(other);
    let is_local = |it: &Variable| !outline.scope.is_global(it) || is_a_key(outline, it);
    used(one).iter().any(|it| is_local(it) && others.iter().any(|known| known.name == it.name))
}

/// Its tokens, without the names of its keys.
fn shape<'t>(outline: &Outline<'t>, test: Node<'t>) -> Vec<&'t str> {
    let is_kept = |token: &Node| outline.scope.used_by(*token).is_none_or(|it| !is_a_key(outline, it));
    let tokens = test.descendants().into_iter().filter(|it| it.tokens().is_empty());
    tokens.filter(is_kept).map(|it| outline.source.of(it)).collect()
}

/// The keys that its function has set most lately.
fn last_set<'t>(outline: &Outline<'t>, test: Node<'t>) -> Vec<&'t str> {
    let function = outline.block_around(test).map_or(outline.source.root(), |block| outline.blocks[block].function);
    let mut names = names_set_in(outline, function, test.start_byte());
    names.retain(|name| outline.scope.named(name, test.start_byte()).is_some_and(|it| is_a_key(outline, it)));
    names.into_iter().rev().take(MOST_KEYS).collect()
}

/// On one line, with `new` names for `old`. `None` if it needs one that is not there, or if the gap's block has it already.
fn renamed(outline: &Outline, statement: Node, old: &[&str], new: &[&str], gap: Gap) -> Option<String> {
    let (source, scope, offset) = (outline.source, &outline.scope, gap.offset(outline));
    let mut splices = Vec::new();
    for node in statement.descendants() {
        if scope.called_by(node).is_some_and(|function| !scope.can_call(function, offset)) {
            return None;
        }
        let Some(used) = scope.used_by(node) else { continue };
        let name = old.iter().position(|&it| it == used.name).map_or(Some(&used.name), |nth| new.get(nth))?;
        let there = scope.named(name, offset).filter(|it| it.kind == used.kind)?;
        if is_changed(node) && !scope.can_assign(there, gap.neighbour(outline)) {
            return None;
        }
        splices.push((node.byte_range(), (*name).to_owned()));
    }
    let text = source.spliced(statement.byte_range(), &splices);
    let needs_its_lines = text.contains('\n') && text.contains(['#', '/', '\\']);
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    let is_there = outline.blocks[gap.block].statements.iter().any(|&it| squeezed(source.of(it)) == squeezed(&text));
    let is_fit = outline.is_free(statement) && !needs_its_lines && !is_there;
    is_fit.then(|| text.split_whitespace().collect::<Vec<_>>().join(" "))
}
