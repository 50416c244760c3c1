//! Edits of whole statements.

use super::Offers;
use super::gaps::{add_copy, add_statement, gaps, jumps, only_leaves};
use super::words::{place, this_statement};
use crate::edit::{Change, Gap};
use crate::outline::{Outline, loop_around};
use crate::scope::{Variable, is_changed};
use crate::syntax::{ASSIGNMENTS, BLOCKS, DECLARATORS, JUMPS, LOOPS, Language, MEMBERS, SUBSCRIPTS, indented};
use crate::tree::Node;

const FOR_LOOPS: &[&str] = &["for_statement", "for_range_loop", "enhanced_for_statement"];
/// In bytes, of a statement that is written twice.
const LONGEST_COPY: usize = 400;
/// In gaps that are passed on the way.
const LONGEST_MOVE: usize = 12;
const FURTHEST_COPY: usize = 40;

pub fn another_jump(offers: &mut Offers) {
    for (block, _, node) in offers.outline.statements() {
        let is_plain = node.is(JUMPS) && node.parts().is_empty();
        for jump in jumps(offers.outline, &offers.outline.blocks[block]) {
            if is_plain && !jump.starts_with(node.tokens()[0].kind()) {
                offers.replace(0, node, &jump);
            }
        }
    }
}

/// At the end of a branch or a loop, as when a search goes on after it has found, or of a function that gives `None`.
pub fn a_jump_added(offers: &mut Offers) {
    let outline = offers.outline;
    for gap in gaps(outline) {
        let block = &outline.blocks[gap.block];
        let skips = |statement: &Node| statement.descendants().iter().any(|it| it.is(&["continue_statement"]));
        if gap.index < block.statements.len() {
            continue;
        } else if block.is_a_branch() {
            for jump in jumps(outline, block) {
                add_statement(offers, 0, gap, &jump);
            }
        } else if block.is_in_a_loop && block.statements.iter().any(|it| !it.is(LOOPS) && skips(it)) {
            add_statement(offers, 0, gap, &format!("break{}", outline.source.semicolon()));
        } else if outline.source.language == Language::Python && block.node.parent() == Some(block.function) {
            for value in ["0", "True"] {
                add_statement(offers, 10, gap, &format!("return {value}"));
            }
        }
    }
}

pub fn removed(offers: &mut Offers) {
    for (.., node) in offers.outline.statements() {
        if !node.is(&["pass_statement"]) && !is_a_remark(node) && !node.is(LOOPS) {
            offers.add(
                0,
                node,
                format!("{} left out", this_statement(offers.outline.source, node)),
                vec![Change::Remove(node)],
            );
        }
    }
}

/// Up or down, and into or out of a block.
pub fn moved(offers: &mut Offers) {
    let outline = offers.outline;
    let all = gaps(outline);
    for (block, index, node) in outline.statements().into_iter().filter(|&(.., node)| can_be_copied(node)) {
        let is_elsewhere = |gap: &Gap| gap.block != block || !(index..=index + 1).contains(&gap.index);
        let targets = nearest_gaps(outline, &all, block, node).map(|(_, gap)| gap).filter(is_elsewhere);
        let name = this_statement(outline.source, node);
        for (order, gap) in targets.take(LONGEST_MOVE).enumerate() {
            let words = format!("{name} moved to {}", place(outline, gap));
            let text = outline.source.dedented(node, offers.text(node));
            offers.add(
                7 * order + 10 * usize::from(node.is(LOOPS)),
                node,
                words,
                vec![Change::Remove(node), Change::Insert(gap, text)],
            );
        }
    }
}

/// From elsewhere in the function, as when one branch lacks what the others do, or a check is needed twice.
pub fn copied(offers: &mut Offers) {
    let outline = offers.outline;
    let (all, mut seen) = (gaps(outline), Vec::new());
    for (block, _, node) in
        outline.statements().into_iter().filter(|&(.., node)| can_be_copied(node) && !node.is(JUMPS))
    {
        let key = (outline.blocks[block].function, outline.source.dedented(node, offers.text(node)));
        let is_a_check = node.is(&["if_statement"]) && node.descendants().iter().any(|inner| inner.is(JUMPS));
        if seen.contains(&key) {
            continue;
        }
        seen.push(key);
        for (distance, gap) in nearest_gaps(outline, &all, block, node).take(FURTHEST_COPY) {
            let statements = &outline.blocks[gap.block].statements;
            let tests =
                [block, gap.block].map(|at| outline.blocks[at].node.parent().and_then(|it| it.field("condition")));
            let ends_another_block = gap.block != block && gap.is_at_the_end(outline);
            let is_a_twin = matches!(tests, [Some(a), Some(b)] if a != b && offers.text(a) == offers.text(b));
            // Two branches keep a new best, and one of them forgets a key.
            let has = |statement: Node| statements.iter().any(|&it| offers.text(it) == offers.text(statement));
            let shares_a_deed = outline.blocks[block].statements.iter().any(|&it| !it.is(JUMPS) && has(it));
            let is_a_twin = is_a_twin || shares_a_deed && !has(node);
            let rank = if is_a_check && gap.block == block || ends_another_block && is_a_twin {
                0
            } else if ends_another_block {
                25
            } else {
                60
            };
            add_copy(offers, rank + distance / 2, gap, node);
        }
    }
}

/// What should wait until all have moved is done as each one moves.
pub fn in_a_loop_of_its_own(offers: &mut Offers) {
    let (outline, source, scope) = (offers.outline, offers.outline.source, &offers.outline.scope);
    for (block, index, head) in outline.statements() {
        let Some(body) = head.field("body").filter(|it| head.is(FOR_LOOPS) && it.is(BLOCKS)) else { continue };
        let all = body.parts();
        let Some((&last, earlier @ [_, ..])) = all.split_last() else { continue };
        // It takes along the lines that name whose turn it is, and that skip one who is out.
        let opening = earlier.iter().take_while(|it| it.kind().ends_with("declaration") || only_leaves(**it));
        let kept = Vec::from_iter(opening.copied().chain([last]));
        let is_lost = |variable: &Variable| {
            let place = variable.declared.start_byte();
            body.byte_range().contains(&place) && kept.iter().all(|it| !it.byte_range().contains(&place))
        };
        let needs_more = last.descendants().into_iter().filter_map(|it| scope.used_by(it)).any(is_lost);
        if needs_more || kept.len() == all.len() || !can_be_copied(last) || !outline.is_free(last) || last.is(JUMPS) {
            continue;
        }
        let mut text = source.text[head.start_byte()..body.start_byte()].lines().next().unwrap_or_default().to_owned();
        let is_python = source.language == Language::Python;
        for statement in kept {
            text += &indented(&format!("\n{}", source.dedented(statement, source.of(statement))), "    ");
        }
        if !is_python {
            text = text.replacen('\n', "\n{\n", 1) + "\n}";
        }
        let words = format!("{} moved to a second loop, after line {}", this_statement(source, last), head.last_line());
        offers.add(0, last, words, vec![Change::Remove(last), Change::Insert(Gap { block, index: index + 1 }, text)]);
    }
}

/// A local copy that is changed, and never stored where it came from.
pub fn written_back(offers: &mut Offers) {
    let (outline, source) = (offers.outline, offers.outline.source);
    let mut copies: Vec<(Node, Node, String)> = Vec::new();
    for node in source.root().descendants().into_iter().filter(|node| node.is(ASSIGNMENTS) || node.is(DECLARATORS)) {
        let parts = node.parts();
        let (target, Some(&from)) = (parts[0], parts.last()) else { continue };
        let is_stored = |from: &Node| {
            (from.is(SUBSCRIPTS) || from.is(MEMBERS))
                && from.descendants().iter().any(|&it| outline.scope.used_by(it).is_some())
        };
        if target.is(&["identifier"]) && is_stored(&from) {
            copies.push((target, from, source.of(from).to_owned()));
        } else if target.is(&["pattern_list", "tuple_pattern"]) && from.is(&["expression_list"]) {
            let pairs = target.parts().into_iter().zip(from.parts()).filter(|(_, from)| is_stored(from));
            copies.extend(pairs.map(|(name, from)| (name, from, source.of(from).to_owned())));
        } else if target.is(&["pattern_list", "tuple_pattern"]) && is_stored(&from) {
            let names = target.parts().into_iter().enumerate();
            copies.extend(names.map(|(index, name)| (name, from, format!("{}[{index}]", source.of(from)))));
        }
    }
    for gap in gaps(outline).into_iter().filter(|gap| gap.index > 0) {
        let (before, offset) = (gap.neighbour(outline), gap.offset(outline));
        let changed: Vec<&str> =
            before.descendants().into_iter().filter(|&node| is_changed(node)).map(|node| source.of(node)).collect();
        for (name, from, home) in &copies {
            let is_earlier =
                (outline.blocks[gap.block].function.start_byte()..before.start_byte()).contains(&name.start_byte());
            let is_there = outline.scope.named(source.of(*name), offset).is_some();
            let base = from.descendants().into_iter().find_map(|it| outline.scope.used_by(it));
            let is_writable =
                source.language != Language::Cpp || base.is_some_and(|it| outline.scope.can_assign(it, *from));
            if is_earlier
                && is_there
                && is_writable
                && changed.contains(&source.of(*name))
                && outline.scope.fits_at(*from, offset)
            {
                add_statement(offers, 0, gap, &format!("{home} = {}{}", source.of(*name), source.semicolon()));
            }
        }
    }
}

/// Those in which a statement of `block` could stand, each with its distance.
fn nearest_gaps(outline: &Outline, all: &[Gap], block: usize, statement: Node) -> impl Iterator<Item = (usize, Gap)> {
    let holders: Vec<Node> =
        statement.ancestors().filter(|it| it.is(LOOPS) || it.is(&["if_statement"])).take(2).collect();
    let own = all.iter().filter(|gap| outline.blocks[gap.block].function == outline.blocks[block].function);
    let mut gaps: Vec<(usize, Gap)> =
        own.map(|&gap| (distance(outline, block, statement, &holders, gap), gap)).collect();
    gaps.sort_by_key(|&(distance, _)| distance);
    gaps.into_iter().filter(move |&(_, gap)| fits(outline, block, statement, gap))
}

fn fits(outline: &Outline, block: usize, statement: Node, gap: Gap) -> bool {
    let (own, there) = (&outline.blocks[block], &outline.blocks[gap.block]);
    let is_inside_it = gap.block != block && statement.byte_range().contains(&there.node.start_byte());
    if is_inside_it || (own.is_bare && gap.block == block) {
        return false;
    }
    let mut exits = statement.descendants().into_iter().filter(|it| it.is(&["break_statement", "continue_statement"]));
    let leaves_a_loop = exits.any(|exit| loop_around(exit) == loop_around(own.node));
    // What follows a jump would never run.
    let hides_others = statement.is(JUMPS) && gap.index < there.statements.len();
    (there.is_in_a_loop || !leaves_a_loop)
        && !hides_others
        && outline.scope.fits_at(statement, gap.offset(outline))
        && !(outline.source.language == Language::Java && outline.scope.hides_a_local(statement, gap.offset(outline)))
}

/// About how many lines away it is. The ends of the statements that hold it are near, however long those are.
fn distance(outline: &Outline, block: usize, statement: Node, holders: &[Node], gap: Gap) -> usize {
    let (neighbour, statements) = (gap.neighbour(outline), &outline.blocks[gap.block].statements);
    let beside = &statements[gap.index.saturating_sub(1)..statements.len().min(gap.index + 1)];
    if let Some(depth) = holders.iter().position(|holder| beside.contains(holder)) {
        return 1 + 2 * depth;
    }
    match statements.iter().position(|&own| own == statement).filter(|_| gap.block == block) {
        Some(index) => (2 * gap.index).abs_diff(2 * index + 1) / 2,
        None => 2 + statement.line().abs_diff(if gap.index == 0 { neighbour.line() } else { neighbour.last_line() }),
    }
}

/// A copy's steps are not counted, so it may have no `while`.
fn can_be_copied(statement: Node) -> bool {
    statement.byte_range().len() <= LONGEST_COPY
        && !is_a_remark(statement)
        && !statement
            .descendants()
            .iter()
            .any(|node| node.is(&["while_statement", "do_statement", "pass_statement", "global_statement"]))
}

/// A string that serves as a comment.
fn is_a_remark(statement: Node) -> bool {
    statement.is(&["expression_statement"]) && statement.parts().iter().all(|part| part.is(&["string"]))
}
