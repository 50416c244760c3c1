//! How an edit names code and places. Only its first line is shown, and one who follows the words must get the same edit.

use crate::edit::Gap;
use crate::outline::Outline;
use crate::syntax::Source;
use crate::tree::Node;

const LONGEST_QUOTE: usize = 80;

/// Code on one line of a sentence.
pub fn quoted(code: &str) -> String {
    let line = code.split_whitespace().collect::<Vec<_>>().join(" ");
    match line.char_indices().nth(LONGEST_QUOTE) {
        Some((end, _)) => format!("`{}...`", &line[..end]),
        None => format!("`{line}`"),
    }
}

pub fn this_statement(source: &Source, statement: Node) -> String {
    let start = quoted_if_not_alone(source, statement);
    if statement.last_line() > statement.line() {
        format!("the statement from {} to line {}", start.as_deref().unwrap_or("here"), statement.last_line())
    } else {
        start.unwrap_or("this statement".to_owned())
    }
}

/// A gap by the line that is shown.
pub fn beside(outline: &Outline, gap: Gap) -> String {
    format!("{} {}{}", side(gap), this_statement(outline.source, gap.neighbour(outline)), braces(outline, gap))
}

/// A gap by another line.
pub fn place(outline: &Outline, gap: Gap) -> String {
    let neighbour = gap.neighbour(outline);
    let (side, line, braces) = (side(gap), neighbour.line(), braces(outline, gap));
    if gap.index > 0 && neighbour.last_line() > line {
        format!("after the statement of lines {line} to {}{braces}", neighbour.last_line())
    } else if let Some(start) = quoted_if_not_alone(outline.source, neighbour) {
        format!("just {side} {start} on line {line}{braces}")
    } else {
        format!("just {side} line {line}{braces}")
    }
}

fn side(gap: Gap) -> &'static str {
    if gap.index == 0 { "before" } else { "after" }
}

fn braces(outline: &Outline, gap: Gap) -> &'static str {
    if outline.blocks[gap.block].is_bare { ", in braces with it" } else { "" }
}

/// Its first line, if that has more: the head that it stands under, or another statement.
fn quoted_if_not_alone(source: &Source, statement: Node) -> Option<String> {
    let siblings = statement.parent().map_or(Vec::new(), |parent| parent.parts());
    let has_company = siblings.iter().any(|&other| other != statement && other.line() == statement.line());
    (has_company || !source.starts_a_line(statement))
        .then(|| quoted(source.of(statement).lines().next().unwrap_or_default()))
}
