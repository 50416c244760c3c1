//! Where a statement can be added.

use super::words::beside;
use super::{Offers, quoted};
use crate::edit::{Change, Gap};
use crate::outline::{Block, Outline};
use crate::scope::is_an_integer;
use crate::syntax::{BLOCKS, FUNCTIONS, JUMPS, Language};
use crate::tree::Node;

const MOST_RETURNS: usize = 2;

pub fn add_statement(offers: &mut Offers, rank: usize, gap: Gap, text: &str) {
    add_as(offers, rank, gap, text, &quoted(text));
}

/// One of several lines would not be Python any more if it were quoted on one.
pub fn add_copy(offers: &mut Offers, rank: usize, gap: Gap, statement: Node) {
    let text = offers.outline.source.dedented(statement, offers.text(statement));
    let name = if text.contains('\n') {
        format!("a copy of lines {} to {}", statement.line(), statement.last_line())
    } else {
        quoted(&text)
    };
    add_as(offers, rank, gap, &text, &name);
}

fn add_as(offers: &mut Offers, rank: usize, gap: Gap, text: &str, name: &str) {
    let words = format!("{name} added {}", beside(offers.outline, gap));
    offers.add(rank, gap.neighbour(offers.outline), words, vec![Change::Insert(gap, text.to_owned())]);
}

pub fn add_guard(offers: &mut Offers, rank: usize, gap: Gap, test: &str, then: &str) {
    let text = format!("{} {then}", offers.outline.source.if_head(test));
    add_statement(offers, rank, gap, &text);
}

/// Every gap that a run can reach.
pub fn gaps(outline: &Outline) -> Vec<Gap> {
    let mut gaps = Vec::new();
    for (number, block) in outline.blocks.iter().enumerate().filter(|(_, block)| !block.statements.is_empty()) {
        // There is no room between `else` and `if`, nor after a macro that stands for a loop's head.
        let is_chained =
            block.is_bare && block.node.is(&["if_statement"]) && !block.node.plays(&["body", "consequence"]);
        let is_open = |before: &Node| !before.is(JUMPS) && !before.has_error() && !before.kind().contains("import");
        for index in 0..=block.statements.len() {
            let rest = &block.statements[index..];
            let precedes_a_definition = rest.first().is_some_and(|next| next.is(FUNCTIONS))
                || rest.iter().any(|it| it.is(&["global_statement"]));
            if !is_chained && !precedes_a_definition && block.statements[..index].last().is_none_or(is_open) {
                gaps.push(Gap { block: number, index });
            }
        }
    }
    gaps
}

/// Whether it is an `if` that does nothing but jump.
pub fn only_leaves(statement: Node) -> bool {
    let Some(body) = statement.field("consequence") else { return false };
    let inner = if body.is(BLOCKS) { body.parts() } else { vec![body] };
    statement.field("alternative").is_none() && inner.iter().all(|it| it.is(JUMPS))
}

/// The ways to leave a block that need no value to be worked out.
pub fn jumps(outline: &Outline, block: &Block) -> Vec<String> {
    let source = outline.source;
    let returns_nothing = match block.function.field("type") {
        Some(returned) => source.of(returned) == "void",
        None => source.language == Language::Python && block.function.is(FUNCTIONS),
    };
    let allowed = [("break", block.is_in_a_loop), ("continue", block.is_in_a_loop), ("return", returns_nothing)];
    let words =
        allowed.into_iter().filter(|&(_, is_allowed)| is_allowed).map(|(word, _)| word.to_owned() + source.semicolon());
    let returns = outline.plain_returns.get(&block.function).into_iter().flatten().take(MOST_RETURNS);
    let mut jumps = Vec::from_iter(words.chain(returns.map(|&statement| statement.to_owned())));
    if jumps.is_empty() && block.function.field("type").is_some_and(|it| is_an_integer(source.of(it))) {
        jumps.push("return 0;".to_owned());
    }
    jumps
}
