//! The names that have just got their values at a gap, and so are the ones that a missing test would look at.

use crate::edit::Gap;
use crate::outline::Outline;
use crate::scope::is_written;
use crate::syntax::{ASSIGNMENTS, BLOCKS, FUNCTIONS, JUMPS, LOOPS, SUBSCRIPTS};
use crate::tree::Node;

/// It gives a name its value, or under a test it leaves or corrects some.
fn is_a_preparation(statement: Node) -> bool {
    let assigns_a_name = |part: &Node| part.is(ASSIGNMENTS) && !looks_up(part.parts()[0]);
    let only_prepares = |body: Node| {
        let inner = if body.is(BLOCKS) { body.parts() } else { vec![body] };
        inner.into_iter().all(|it| it.is(JUMPS) || is_a_preparation(it))
    };
    statement.kind().ends_with("declaration")
        || statement.parts().iter().any(assigns_a_name) && !statement.is(LOOPS)
        || statement.field("consequence").is_some_and(only_prepares)
}

/// A cell can be looked at only after the tests that keep it on the board.
pub fn ends_the_preparations(outline: &Outline, gap: Gap) -> bool {
    let Some(&next) = outline.blocks[gap.block].statements.get(gap.index) else { return false };
    let reads_a_cell = next.descendants().iter().any(|it| it.is(SUBSCRIPTS) && it.parts()[0].is(SUBSCRIPTS));
    !is_a_preparation(next) || does_more_than_leave(next) || reads_a_cell && !next.is(&["if_statement"])
}

fn looks_up(target: Node) -> bool {
    target.descendants().iter().any(|it| it.is(SUBSCRIPTS))
}

/// Such an `if` may be the work itself, as when it keeps the best so far.
fn does_more_than_leave(statement: Node) -> bool {
    statement.field("consequence").is_some_and(|body| body.descendants().iter().any(|it| it.is(ASSIGNMENTS)))
}

/// The names that the preparations before a gap have set or tested, and the heads above if nothing else comes between.
pub fn prepared<'t>(outline: &Outline<'t>, gap: Gap) -> Vec<&'t str> {
    let block = &outline.blocks[gap.block];
    let run: Vec<Node> =
        block.statements[..gap.index].iter().rev().copied().take_while(|&it| is_a_preparation(it)).collect();
    let mut names: Vec<&str> = run.iter().flat_map(|&statement| names_set_in(outline, statement, usize::MAX)).collect();
    // A `while` walks on to a cell that may be off the board.
    if let Some(walk) = block.statements[..gap.index].last().filter(|it| it.is(&["while_statement"])) {
        names.extend(names_set_in(outline, *walk, usize::MAX));
    }
    if run.len() == gap.index {
        let heads = block.node.ancestors().filter(|it| it.is(LOOPS) || it.is(FUNCTIONS) || it.is(&["if_statement"]));
        for head in heads.take(2) {
            let body = head.field("body").or(head.field("consequence")).unwrap_or(block.node);
            names.extend(names_set_in(outline, head, body.start_byte()));
            names.extend(head.field("condition").iter().flat_map(Node::descendants).map(|it| outline.source.of(it)));
        }
    }
    names
}

/// By the statement before a gap, or else by the head of its loop or function.
pub fn set_before<'t>(outline: &Outline<'t>, gap: Gap) -> Vec<&'t str> {
    let (block, before) = (outline.blocks[gap.block].node, gap.neighbour(outline));
    match block.parent() {
        Some(head) if gap.index == 0 => names_set_in(outline, head, block.start_byte()),
        _ if gap.index > 0 && !before.is(&["if_statement"]) => names_set_in(outline, before, usize::MAX),
        _ => Vec::new(),
    }
}

/// Those that are declared, changed or read from the input, before the offset `end`.
pub fn names_set_in<'t>(outline: &Outline<'t>, node: Node<'t>, end: usize) -> Vec<&'t str> {
    let mut names = Vec::new();
    for inner in node.descendants().into_iter().filter(|it| it.is(&["identifier"]) && it.start_byte() < end) {
        let is_declared = outline.scope.variables.iter().any(|variable| variable.declared == inner);
        if (is_declared || is_written(outline.source, inner)) && !names.contains(&outline.source.of(inner)) {
            names.push(outline.source.of(inner));
        }
    }
    names
}
