//! Edits that end the turns, or a function, when there is nothing left to do.

use super::Offers;
use super::conditions::{borrowed, tests_made};
use super::fresh::{names_set_in, set_before};
use super::gaps::{add_guard, gaps, jumps};
use crate::outline::Outline;
use crate::scope::{NUMBER, Variable, is_changed};
use crate::syntax::{CALLS, LOOPS, Language, MEMBERS};
use crate::tree::Node;

/// With fewer lines, a loop is not the one that plays the turns, unless it calls the functions that do.
const LONG_LOOP: usize = 15;
const MAY_GIVE_NULL: [&str; 3] = ["poll", "peek", "get"];

/// A function has looked for something, and has found nothing, or what was found before: the attacker as its own target.
pub fn nothing_found(offers: &mut Offers) {
    let (outline, scope) = (offers.outline, &offers.outline.scope);
    for gap in gaps(outline).into_iter().filter(|gap| gap.index > 0) {
        let (block, offset, before) = (&outline.blocks[gap.block], gap.offset(outline), gap.neighbour(outline));
        let inner = before.descendants();
        let is_polled =
            |node: Node| node.field("name").is_some_and(|it| MAY_GIVE_NULL.contains(&outline.source.of(it)));
        if before.is(LOOPS) || !inner.iter().any(|&node| scope.called_by(node).is_some() || is_polled(node)) {
            continue;
        }
        let earlier = block.statements[..gap.index].iter().rev().take(4);
        let earlier: Vec<&str> = earlier.flat_map(|&statement| names_set_in(outline, statement, usize::MAX)).collect();
        for found in set_before(outline, gap).into_iter().filter_map(|name| scope.named(name, offset)).take(3) {
            let (name, is_a_number) = (found.name, found.kind == NUMBER);
            let mut tests = match outline.source.language {
                Language::Python if is_a_number => vec![format!("not {name}"), format!("{name} == -1")],
                Language::Python => vec![format!("not {name}"), format!("{name} == -1"), format!("-1 in {name}")],
                _ if is_a_number => vec![format!("{name} == 0"), format!("{name} == -1")],
                Language::Java if found.kind != "boolean" => vec![format!("{name} == null")],
                _ => Vec::new(),
            };
            for other in earlier.iter().filter_map(|name| scope.named(name, offset)) {
                if other.kind == found.kind
                    && other.name != name
                    && match outline.source.language {
                        Language::Python => true,
                        Language::Java => !is_a_number,
                        Language::Cpp => found.kind.starts_with("pair"),
                    }
                {
                    tests.push(format!("{} == {name}", other.name));
                }
            }
            for (index, jump) in jumps(outline, block).iter().enumerate() {
                for test in &tests {
                    add_guard(offers, 4 * index * index, gap, test, jump);
                }
            }
        }
    }
}

/// A loop has put nothing into the list that was made for it.
pub fn nothing_collected(offers: &mut Offers) {
    let (outline, scope) = (offers.outline, &offers.outline.scope);
    for gap in gaps(outline).into_iter().filter(|gap| gap.index > 0 && gap.neighbour(outline).is(LOOPS)) {
        let block = &outline.blocks[gap.block];
        let (earlier, later) = block.statements.split_at(gap.index);
        let uses =
            |statement: &Node, name: &str| statement.descendants().iter().any(|&it| outline.source.of(it) == name);
        let made = earlier.iter().filter(|it| !it.is(LOOPS) && !it.is(&["if_statement"]));
        for name in Vec::from_iter(made.flat_map(|&statement| names_set_in(outline, statement, usize::MAX))) {
            let Some(list) = scope.named(name, gap.offset(outline)).filter(|it| it.kind != NUMBER) else { continue };
            let is_needed = uses(&gap.neighbour(outline), name) && later.iter().take(3).any(|it| uses(it, name));
            if let Some(amount) = amount(outline.source.language, list).filter(|_| is_needed) {
                for jump in jumps(outline, block) {
                    add_guard(offers, 0, gap, &format!("{amount} == 0"), &jump);
                }
            }
        }
    }
}

/// A loop has picked the cell that an earlier one picked: the last turret, as its own target.
pub fn picked_twice(offers: &mut Offers) {
    let outline = offers.outline;
    for gap in gaps(outline).into_iter().filter(|gap| gap.index > 0 && gap.neighbour(outline).is(LOOPS)) {
        let block = &outline.blocks[gap.block];
        let (pairs, mut picked) = (outline.scope.pairs_at(gap.offset(outline)), Vec::new());
        for search in block.statements[..gap.index].iter().rev().filter(|it| it.is(LOOPS)).take(2) {
            let mut assigned = search.descendants();
            assigned.retain(|&it| is_changed(it) && it.ancestors().any(|outer| outer.is(&["if_statement"])));
            let is_set = |it: &&Variable| assigned.iter().any(|&node| outline.source.of(node) == it.name);
            picked.push(pairs.iter().rfind(|pair| pair.iter().all(is_set)).map(|pair| pair.map(|it| it.name)));
        }
        if let [Some([row, col]), Some([a, b])] = picked[..]
            && row != a
            && let Some(jump) = jumps(outline, block).first()
        {
            add_guard(offers, 0, gap, &format!("{row} == {a} {} {col} == {b}", outline.source.and_or()[0]), jump);
        }
    }
}

/// The turns go on though nobody is left, or only one.
pub fn nobody_left(offers: &mut Offers) {
    let (outline, source) = (offers.outline, offers.outline.source);
    let is_counted = |node: &Node| {
        let is_a_step = |it: Node| it.tokens().iter().any(|token| ["++", "--", "+=", "-="].contains(&token.kind()));
        node.is(&["identifier"])
            && node.parent().is_some_and(|parent| {
                (is_changed(*node) && is_a_step(parent) && !parent.plays(&["update"]))
                    || (parent.is(MEMBERS) || parent.is(CALLS)) && node.plays(&["object", "argument"])
            })
    };
    let counted: Vec<&str> = offers.nodes.iter().copied().filter(is_counted).map(|node| source.of(node)).collect();
    let (tests, mut turns) = (tests_made(outline), Vec::new());
    for block in outline.blocks.iter().filter(|block| plays_the_turns(outline, block.node)) {
        turns.push((0, block.node));
        let steps = block.statements.iter().flat_map(Node::parts).filter_map(|call| outline.scope.called_by(call));
        turns.extend(steps.filter_map(|function| Some((25, function.field("body")?))));
    }
    for gap in gaps(outline) {
        let (block, offset) = (&outline.blocks[gap.block], gap.offset(outline));
        let Some(&(rank, _)) = turns.iter().find(|(_, body)| *body == block.node) else { continue };
        let Some(jump) = jumps(outline, block).into_iter().next() else { continue };
        for variable in outline.scope.visible_at(offset).filter(|it| counted.contains(&it.name)) {
            if let Some(amount) = amount(source.language, variable) {
                add_guard(offers, rank, gap, &format!("{amount} == 0"), &jump);
                add_guard(offers, rank + 5, gap, &format!("{amount} <= 1"), &jump);
            }
        }
        for test in borrowed(outline, &tests, &[], offset) {
            add_guard(offers, rank + 15, gap, &test.to_skip, &jump);
            add_guard(offers, rank + 15, gap, &test.to_go_on, &jump);
        }
    }
}

/// How many there are of it, if it is a count or a collection.
fn amount(language: Language, variable: &Variable) -> Option<String> {
    let is_a_collection = variable.kind.ends_with('>') && !variable.kind.starts_with("pair");
    match language {
        _ if variable.kind == NUMBER => Some(variable.name.to_owned()),
        Language::Python => Some(format!("len({})", variable.name)),
        _ => is_a_collection.then(|| format!("{}.size()", variable.name)),
    }
}

fn plays_the_turns(outline: &Outline, block: Node) -> bool {
    let Some(head) = block.parent().filter(|parent| parent.is(LOOPS)) else { return false };
    let calls = block.descendants().into_iter().filter(|&node| outline.scope.called_by(node).is_some()).count();
    let is_long = block.last_line() > block.line() + LONG_LOOP;
    let is_the_outermost = head.ancestors().all(|outer| !outer.is(LOOPS));
    let calls_a_step = block.parts().iter().flat_map(Node::parts).any(|it| outline.scope.called_by(it).is_some());
    (calls_a_step && (calls >= 2 || is_the_outermost)) || (is_the_outermost && is_long)
}
