//! Edits for a variable that keeps an old value.

use super::Offers;
use super::fresh::set_before;
use super::gaps::{add_statement, gaps};
use crate::edit::Gap;
use crate::outline::Outline;
use crate::scope::{NUMBER, Variable};
use crate::syntax::{ASSIGNMENTS, DECLARATORS, LOOPS, Language};
use crate::tree::Node;

/// In lines, from where a value was worked out.
const FURTHEST: usize = 15;

/// A direction is turned, but the next cell is still the one that the old direction gave.
pub fn worked_out_again(offers: &mut Offers) {
    let (outline, source, scope) = (offers.outline, offers.outline.source, &offers.outline.scope);
    let all = assignments(outline);
    for gap in gaps(outline).into_iter().filter(|gap| gap.index > 0 && !gap.neighbour(outline).is(LOOPS)) {
        let (turn, [new]) = (gap.neighbour(outline), &set_before(outline, gap)[..]) else { continue };
        if scope.named(new, gap.offset(outline)).is_none_or(|it| it.kind != NUMBER) {
            continue;
        }
        let in_the_turn = Vec::from_iter(turn.descendants().into_iter().map(|node| source.of(node)));
        // It is turned in place, or else into a new variable, which then stands for the old.
        let is_in_place = in_the_turn.iter().filter(|&name| name == new).count() > 1;
        let is_stale = |name: &str| if is_in_place { name == *new } else { in_the_turn.contains(&name) };
        let is_old = |node: &Node| scope.used_by(*node).is_some_and(|it| it.kind == NUMBER && is_stale(it.name));
        let (mut texts, mut first_line) = (Vec::new(), None);
        for &[target, value] in all.iter().rev() {
            let is_near = value.end_byte() <= turn.start_byte() && turn.line() <= value.line() + FURTHEST;
            let old = Vec::from_iter(value.descendants().into_iter().filter(is_old));
            let is_wanted = !old.is_empty() && !in_the_turn.contains(&source.of(target));
            // The row and the column are on one line, or on two.
            if is_near && is_wanted && fits(outline, [target, value], gap) {
                if *first_line.get_or_insert(value.line()) > value.line() + 1 {
                    break;
                }
                let renamed = Vec::from_iter(old.iter().map(|node| (node.byte_range(), (*new).to_owned())));
                texts.insert(0, format!("{} = {}", source.of(target), source.spliced(value.byte_range(), &renamed)));
            }
        }
        if !texts.is_empty() {
            add_statement(offers, 0, gap, &(texts.join("; ") + source.semicolon()));
        }
    }
}

/// A loop has a variable for the next value, and never moves on to it.
pub fn moved_on(offers: &mut Offers) {
    let (outline, source, scope) = (offers.outline, offers.outline.source, &offers.outline.scope);
    for gap in gaps(outline) {
        let (block, offset) = (&outline.blocks[gap.block], gap.offset(outline));
        if gap.index < block.statements.len() || !block.node.parent().is_some_and(|it| it.is(&["while_statement"])) {
            continue;
        }
        let used = Vec::from_iter(block.node.descendants().into_iter().map(|node| source.of(node)));
        let visible = Vec::from_iter(scope.visible_at(offset).filter(|it| used.contains(&it.name)));
        let is_an_array = |it: &Variable| source.language == Language::Cpp && it.kind.ends_with(']');
        for old in visible.iter().filter(|it| it.name.len() > 2 && scope.can_assign(it, block.node) && !is_an_array(it))
        {
            for new in visible.iter().filter(|it| it.kind == old.kind && it.name != old.name) {
                if new.name.to_lowercase().contains(&old.name.to_lowercase()) {
                    add_statement(offers, 0, gap, &format!("{} = {}{}", old.name, new.name, source.semicolon()));
                }
            }
        }
    }
}

/// A flag is tested, but a branch that should set it does not.
pub fn a_flag_set(offers: &mut Offers) {
    let (outline, source, scope) = (offers.outline, offers.outline.source, &offers.outline.scope);
    let truths = if source.language == Language::Python { ["True", "False"] } else { ["true", "false"] };
    for gap in gaps(outline) {
        let (block, offset) = (&outline.blocks[gap.block], gap.offset(outline));
        if !gap.is_at_the_end(outline) || !block.is_a_branch() {
            continue;
        }
        let used = Vec::from_iter(block.function.descendants().into_iter().map(|node| source.of(node)));
        for flag in scope.visible_at(offset).filter(|it| used.contains(&it.name) && scope.can_assign(it, block.node)) {
            let starts_as_one = scope.first_value(flag, offset).is_some_and(|it| truths.contains(&it));
            if starts_as_one || ["bool", "boolean"].contains(&flag.kind.as_str()) {
                for truth in truths {
                    add_statement(offers, 0, gap, &format!("{} = {truth}{}", flag.name, source.semicolon()));
                }
            }
        }
    }
}

/// Each plain name or Python pattern that gets a value, with that value.
fn assignments<'t>(outline: &Outline<'t>) -> Vec<[Node<'t>; 2]> {
    let mut all = Vec::new();
    for node in outline.source.root().descendants().into_iter().filter(|it| it.is(ASSIGNMENTS) || it.is(DECLARATORS)) {
        if let [target, operator, value] = node.tokens()[..]
            && operator.kind() == "="
            && target.is(&["identifier", "pattern_list"])
            && outline.is_harmless(node)
        {
            all.push([target, value]);
        }
    }
    all
}

fn fits(outline: &Outline, [target, value]: [Node; 2], gap: Gap) -> bool {
    let (source, scope, offset) = (outline.source, &outline.scope, gap.offset(outline));
    let can_be_set = |name: Node| {
        scope.named(source.of(name), offset).is_some_and(|it| scope.can_assign(it, gap.neighbour(outline)))
    };
    let is_a_pattern = source.language == Language::Python && !target.parts().is_empty();
    scope.fits_at(value, offset)
        && if is_a_pattern { target.parts().into_iter().all(can_be_set) } else { can_be_set(target) }
}
