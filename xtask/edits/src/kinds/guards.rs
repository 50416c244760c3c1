//! Edits that add a test which the program lacks: "skip the attacker's own cell", "skip one who is out".

use super::Offers;
use super::conditions::{borrowed, reasons_to_skip, tests_made};
use super::fresh::{ends_the_preparations, prepared, set_before};
use super::gaps::{add_guard, gaps, jumps};
use super::values::{index_of, may_be_a_number, writes_a_cell};
use crate::edit::Gap;
use crate::outline::Outline;
use crate::scope::{NUMBER, are_a_pair};
use crate::syntax::{BINARIES, LOOPS, MEMBERS, NUMBERS, SUBSCRIPTS, UNARIES};
use crate::tree::Node;

/// What leaving the loop adds to the rank of skipping one turn of it.
const RANK_OF_A_BREAK: usize = 35;

const MOST_AFTER_A_MARK: usize = 12;

/// A row and a column have just been worked out, and that cell should have been skipped.
pub fn a_cell_skipped(offers: &mut Offers) {
    let outline = offers.outline;
    let (tests, places) = (tests_made(outline), places(offers));
    let (and, boards) = (outline.source.and_or()[0], boards(offers));
    for gap in gaps(outline).into_iter().filter(|&gap| ends_the_preparations(outline, gap)) {
        let offset = gap.offset(outline);
        let (fresh, pairs) = (prepared(outline, gap), outline.scope.pairs_at(offset));
        for [row, col] in pairs.iter().filter(|pair| pair.iter().all(|it| fresh.contains(&it.name))) {
            // A cell that a step leads to is likelier to need it than one that two loops count to.
            let is_counted = row.home.is(LOOPS) || row.declared.parent().is_some_and(|it| it.is(LOOPS));
            let rank = if is_counted { 20 } else { 0 };
            let visible = places.iter().filter(|place| outline.scope.fits_at(place[0], offset));
            let mut others: Vec<[&str; 2]> = visible.map(|place| place.map(|node| outline.source.of(node))).collect();
            others.extend(pairs.iter().rev().map(|[a, b]| [a.name, b.name]));
            others.retain(|other| !other.contains(&row.name) && !other.contains(&col.name));
            for (index, [a, b]) in others.into_iter().enumerate() {
                add_skip(offers, rank + index, gap, &format!("{} == {a} {and} {} == {b}", row.name, col.name));
            }
            let mut of_the_cell = reasons_to_skip(borrowed(outline, &tests, &[row, col], offset));
            for board in outline.scope.visible_at(offset).filter(|it| boards.contains(&it.name)) {
                for test in ["== 0", "== -1", "<= 0", "> 0"] {
                    of_the_cell.push((of_the_cell.len(), format!("{}[{}][{}] {test}", board.name, row.name, col.name)));
                }
            }
            for &(index, ref test) in &of_the_cell {
                add_skip(offers, rank / 2 + 10 + 2 * index, gap, test);
                // A ray marks the cell that stops it.
                if marks_a_cell(outline, gap) && !is_counted && index < MOST_AFTER_A_MARK {
                    add_skip(offers, 25 + index, Gap { index: gap.index + 1, ..gap }, test);
                }
            }
        }
    }
}

/// A variable has just got a value that means "out of the game", or a search has found nothing.
pub fn a_value_skipped(offers: &mut Offers) {
    let outline = offers.outline;
    let tests = tests_made(outline);
    for gap in gaps(outline) {
        let (offset, block) = (gap.offset(outline), &outline.blocks[gap.block]);

        let follows_a_loop = gap.index > 0 && gap.neighbour(outline).is(LOOPS);
        for variable in set_before(outline, gap).into_iter().filter_map(|name| outline.scope.named(name, offset)) {
            if follows_a_loop {
                let Some(first) = outline.scope.first_value(variable, offset) else { continue };
                for jump in jumps(outline, block) {
                    add_guard(offers, 0, gap, &format!("{} == {first}", variable.name), &jump);
                }
            } else if gap.index < block.statements.len() {
                for (index, test) in reasons_to_skip(borrowed(outline, &tests, &[variable], offset)) {
                    add_skip(offers, 6 + index, gap, &test);
                }
                if variable.kind == NUMBER {
                    add_skip(offers, 25, gap, &format!("{} <= 0", variable.name));
                    add_skip(offers, 22, gap, &format!("{} == -1", variable.name));
                }
            }
        }
    }
}

/// Whether the statement after the gap does, and is not the last.
fn marks_a_cell(outline: &Outline, gap: Gap) -> bool {
    let rest = &outline.blocks[gap.block].statements[gap.index..];
    rest.len() > 1 && writes_a_cell(rest[0])
}

/// With `continue`, or else `return`, and with `break`.
fn add_skip(offers: &mut Offers, rank: usize, gap: Gap, test: &str) {
    match &jumps(offers.outline, &offers.outline.blocks[gap.block])[..] {
        [leave, skip, ..] if leave.starts_with("break") => {
            add_guard(offers, rank, gap, test, skip);
            add_guard(offers, rank + RANK_OF_A_BREAK, gap, test, leave);
        }
        [skip, ..] => add_guard(offers, rank, gap, test, skip),
        [] => {}
    }
}

/// The names whose cells are compared with a number.
fn boards<'t>(offers: &Offers<'_, 't>) -> Vec<&'t str> {
    let mut names = Vec::new();
    for node in offers.nodes.iter().filter(|node| node.is(SUBSCRIPTS) && node.parts()[0].is(SUBSCRIPTS)) {
        let is_a_number = |other: Node| other.is(NUMBERS) || other.is(UNARIES);
        if node.parent().is_some_and(|parent| parent.is(BINARIES)) && node.next_named_sibling().is_some_and(is_a_number)
        {
            names.push(offers.text(node.parts()[0].parts()[0]));
        }
    }
    names
}

/// A position that one variable holds: `exit.r` and `exit.c`, or `start[0]` and `start[1]`.
fn places<'t>(offers: &Offers<'_, 't>) -> Vec<[Node<'t>; 2]> {
    let (outline, source) = (offers.outline, offers.outline.source);
    let is_a_half = |node: &Node| {
        let is_numbered = node.is(SUBSCRIPTS) && index_of(*node).is_some_and(|index| index.is(NUMBERS));
        let is_a_field = node.is(MEMBERS) && !node.plays(&["function"]);
        (is_numbered || is_a_field)
            && outline.scope.used_by(node.parts()[0]).is_some()
            && may_be_a_number(offers, *node)
    };
    let halves: Vec<Node> = source.root().descendants().into_iter().filter(is_a_half).collect();
    let mut places: Vec<[Node; 2]> = Vec::new();
    for pair in halves.windows(2).map(|pair| [pair[0], pair[1]]) {
        let ([a, b], [of_a, of_b]) = (pair.map(|it| source.of(it)), pair.map(|it| source.of(it.parts()[0])));
        let is_new = places.iter().all(|known| source.of(known[0].parts()[0]) != of_a);
        if of_a == of_b && is_new && are_a_pair(&a[of_a.len()..], &b[of_b.len()..]) {
            places.push(pair);
        }
    }
    places
}
