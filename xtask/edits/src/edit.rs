//! One edit, and how it reads when it is made in the user's own text.

use std::ops::Range;

use serde::Serialize;

use crate::outline::{Block, Outline};
use crate::syntax::{JUMPS, Language, Source, indented};
use crate::tree::Node;

/// It starts a new loop's condition. A switched program counts a step there, and in plain text it is dropped.
pub const STEP: &str = "\u{e000}";

pub struct Edit<'t> {
    /// The lower, the likelier it is to be the mistake.
    pub rank: usize,
    /// What the user is pointed to.
    pub at: Node<'t>,
    /// It completes "With ...".
    pub words: String,
    pub changes: Vec<Change<'t>>,
}

#[derive(Clone)]
pub enum Change<'t> {
    Replace(Node<'t>, String),
    Remove(Node<'t>),
    /// A statement, as it would read at the left margin.
    Insert(Gap, String),
    /// Two `if`s in a row, of which the second becomes the first one's `else`.
    Join([Node<'t>; 2]),
}

/// Before a block's statement of this index, or after its last.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Gap {
    pub block: usize,
    pub index: usize,
}

#[derive(Serialize)]
pub struct Written {
    pub line: usize,
    pub words: String,
    /// The bytes of the text to replace, and what with.
    pub splices: Vec<(Range<usize>, String)>,
    /// The same for people: a line, what was there, and what is.
    pub lines: Vec<(usize, String, String)>,
}

impl Edit<'_> {
    pub fn written(&self, outline: &Outline) -> Written {
        let source = outline.source;
        let (mut splices, mut lines) = (Vec::new(), Vec::new());
        let tidy = |text: &str| text.trim().trim_end_matches(';').to_owned();
        for change in &self.changes {
            match change {
                Change::Replace(node, text) => splices.push((node.byte_range(), text.replace(STEP, ""))),
                Change::Join([_, second]) => splices.push((second.tokens()[0].byte_range(), source.else_if().into())),
                Change::Remove(statement) => {
                    splices.push(removal(outline, *statement));
                    lines.push((statement.line(), tidy(source.of(*statement)), String::new()));
                }
                Change::Insert(gap, text) => {
                    splices.extend(insertion(source, &outline.blocks[gap.block], gap.index, text));
                    lines.push((gap.neighbour(outline).line(), String::new(), tidy(text)));
                }
            }
        }
        splices.sort_by_key(|(range, _)| (range.start, range.end));
        if lines.is_empty() {
            for together in splices.chunk_by(|a, b| !source.text[a.0.end..b.0.start].contains('\n')) {
                let (start, last) = (source.line_start(together[0].0.start), together[together.len() - 1].0.end);
                let end = source.text[last..].find('\n').map_or(source.text.len(), |more| last + more);
                let line = source.text[..start].matches('\n').count() + 1;
                lines.push((line, tidy(&source.text[start..end]), tidy(&source.spliced(start..end, together))));
            }
        }
        Written { line: self.at.line(), words: self.words.clone(), splices, lines }
    }
}

impl Gap {
    /// The statement before it, or else the one after.
    pub fn neighbour<'t>(self, outline: &Outline<'t>) -> Node<'t> {
        let block = &outline.blocks[self.block];
        block.statements.get(self.index.saturating_sub(1)).copied().unwrap_or(block.node)
    }

    /// Whether only jumps follow it in its block.
    pub fn is_at_the_end(self, outline: &Outline) -> bool {
        outline.blocks[self.block].statements[self.index..].iter().all(|it| it.is(JUMPS))
    }

    pub fn offset(self, outline: &Outline) -> usize {
        let neighbour = self.neighbour(outline);
        // A bare body ends where its loop does, and the loop's variables with it.
        let is_bare = outline.blocks[self.block].is_bare;
        if self.index == 0 || is_bare { neighbour.start_byte() } else { neighbour.end_byte() }
    }
}

fn removal(outline: &Outline, statement: Node) -> (Range<usize>, String) {
    let source = outline.source;
    let block = outline.blocks.iter().find(|block| block.statements.contains(&statement)).expect("it is a statement");
    let rest = source.text[statement.end_byte()..].split_inclusive('\n').next().unwrap_or_default();
    let has_its_lines = source.starts_a_line(statement) && rest.trim().is_empty();
    if source.language == Language::Python && (block.statements.len() == 1 || !has_its_lines) {
        (statement.byte_range(), "pass".to_owned())
    } else if block.is_bare {
        (statement.byte_range(), "{}".to_owned())
    } else if has_its_lines {
        // The line break before it goes, since the statement may be put back just after its old place.
        (source.line_start(statement.start_byte()).saturating_sub(1)..statement.end_byte(), String::new())
    } else {
        (statement.byte_range(), String::new())
    }
}

/// It leaves the block's statements as they are, so that another change may go with it.
fn insertion(source: &Source, block: &Block, index: usize, text: &str) -> Vec<(Range<usize>, String)> {
    let neighbour = block.statements[index.saturating_sub(1)];
    let (start, end) = (neighbour.start_byte(), neighbour.end_byte());
    if block.is_bare {
        let (before, after) =
            if index == 0 { (format!("{text} "), String::new()) } else { (String::new(), format!(" {text}")) };
        return vec![(start..start, format!("{{ {before}")), (end..end, format!("{after} }}"))];
    }

    let (mut splices, mut indent) = (Vec::new(), source.indent_at(start).to_owned());
    let is_on_its_heads_line = source.language == Language::Python && !source.starts_a_line(block.node);
    if is_on_its_heads_line {
        indent += "    ";
        let mut from = source.text[..block.node.start_byte()].trim_end().len();
        for statement in &block.statements {
            splices.push((from..statement.start_byte(), format!("\n{indent}")));
            from = statement.end_byte();
        }
    }
    if index == 0 {
        splices.push((start..start, indented(&format!("{text}\n"), &indent)));
    } else {
        // A comment stays with the line that it ends.
        let end = neighbour.end_with_comment();
        splices.push((end..end, indented(&format!("\n{text}"), &indent)));
    }
    splices
}
