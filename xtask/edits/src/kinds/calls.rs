//! Edits that call one of the program's own functions once more, as when a board is not drawn again after a move.

use super::Offers;
use super::gaps::{add_statement, gaps};
use crate::syntax::{ASSIGNMENTS, Language};
use crate::tree::Node;

/// Beside another call.
pub fn repeated(offers: &mut Offers) {
    let (outline, source, scope) = (offers.outline, offers.outline.source, &offers.outline.scope);
    let called_in = |statement: Node| {
        let part = statement.parts().pop().filter(|_| statement.is(&["expression_statement"]))?;
        scope.called_by(if part.is(ASSIGNMENTS) { part.field("right")? } else { part })
    };
    for &(name, function) in &scope.functions {
        let parameters = function.field("declarator").unwrap_or(function).field("parameters");
        let needs_nothing = parameters.is_some_and(|it| it.parts().is_empty());
        let returns_nothing =
            !function.descendants().iter().any(|it| it.is(&["return_statement"]) && !it.parts().is_empty());
        let is_a_method =
            function.ancestors().filter(|it| it.kind().contains("class") || it.is(&["struct_specifier"])).count()
                > if source.language == Language::Java { 2 } else { 0 };
        if !needs_nothing || !returns_nothing || is_a_method || name == "main" || !outline.is_harmless(function) {
            continue;
        }
        // One that is never called has most likely been commented out.
        let rank = if offers.nodes.iter().any(|&node| scope.called_by(node) == Some(function)) { 10 } else { 0 };
        for gap in gaps(outline) {
            let block = &outline.blocks[gap.block];
            let beside = &block.statements[gap.index.saturating_sub(1)..block.statements.len().min(gap.index + 1)];
            let others = Vec::from_iter(beside.iter().filter_map(|&statement| called_in(statement)));
            let is_declared = source.language != Language::Cpp || function.end_byte() < block.node.start_byte();
            let is_called_by_it = function.descendants().iter().any(|&it| scope.called_by(it) == Some(block.function));
            if block.is_in_a_loop
                && !others.is_empty()
                && !others.contains(&function)
                && block.function != function
                && is_declared
                && !is_called_by_it
            {
                add_statement(offers, rank, gap, &format!("{name}(){}", source.semicolon()));
            }
        }
    }
}
