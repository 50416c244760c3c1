//! The replay as text. Every role has a symbol, so colour adds nothing that a pager could lose.

use std::collections::HashSet;
use std::ops::Range;

use anstyle::{AnsiColor, Style};
use problem_lab::recording::{Frame, Look, Recording, Role, Tone};
use unicode_width::UnicodeWidthStr;

use super::{BOLD, DIM, is_closed, styled};
use crate::replay::Side;
use crate::text::visible;

const WIDTH: usize = 120;
const BOARD_SIDE: usize = 24;
const TABLE_ROWS: usize = 30;
const CELL_CHARS: usize = 16;
/// Plain arrows are two cells wide on some Korean terminals.
const POINTERS: [&str; 8] = ["^", "^>", ">", "v>", "v", "<v", "<", "<^"];

pub fn print(sides: &[Side], steps: Range<usize>) {
    styled(format_args!("{BOLD}Legend{BOLD:#}"));
    let mut explained = HashSet::new();
    for role in sides.iter().flat_map(|side| &side.recording.roles) {
        if role.symbol != ' ' && explained.insert((&role.name, role.symbol)) {
            let (style, symbol) = (style(role), visible::line(&role.symbol.to_string()));
            styled(format_args!("   {style}{symbol}{style:#}   {}", visible::line(&role.name)));
        }
    }
    styled(if sides.len() > 1 { "  [ ]  the first cell that differs" } else { "  [ ]  where the action is" });

    let mut screens: Vec<Screen> = sides.iter().map(|side| Screen::new(side, WIDTH / sides.len())).collect();
    let all = sides[0].recording.frames.len();
    for index in (0..steps.end).take_while(|_| !is_closed()) {
        for screen in &mut screens {
            screen.apply(index);
        }
        if index >= steps.start {
            let (caption, lines) = match &screens[..] {
                [left, right] => (both_captions(left, right), side_by_side(left, right)),
                _ => (visible::block(&screens[0].frame.caption), screens[0].lines()),
            };
            let heading = format!("{BOLD}Step {} of {all}.{BOLD:#} {caption}", index + 1);
            styled(format_args!("\n{}\n{}", heading.trim_end(), lines.join("\n")));
        }
    }
}

fn both_captions(left: &Screen, right: &Screen) -> String {
    if left.frame.caption == right.frame.caption {
        return visible::block(&left.frame.caption);
    }
    let captioned = [left, right].into_iter().filter(|screen| !screen.frame.caption.is_empty());
    visible::block(captioned.map(|screen| format!("\n  {}: {}", screen.name, screen.frame.caption)).collect::<String>())
}

fn side_by_side(left: &Screen, right: &Screen) -> Vec<String> {
    let [left, right] = [left, right].map(|screen| {
        let name = format!("  {}", visible::line(screen.name));
        let mut lines = screen.board_lines();
        lines.insert(0, Painted { width: name.width(), text: name });
        lines
    });
    beside(&left, &right.into_iter().map(|line| line.text).collect::<Vec<_>>())
}

fn beside(left: &[Painted], right: &[String]) -> Vec<String> {
    let left_width = left.iter().map(|line| line.width).max().unwrap_or(0);
    let mut lines = Vec::new();
    for index in 0..left.len().max(right.len()) {
        let (text, used) = left.get(index).map_or(("", 0), |line| (line.text.as_str(), line.width));
        let line =
            format!("{text}{}{}", " ".repeat(left_width - used + 4), right.get(index).map_or("", String::as_str));
        lines.push(line.trim_end().to_owned());
    }
    lines
}

/// Text with its styles in it, and how wide it is on screen.
struct Painted {
    text: String,
    width: usize,
}

struct Screen<'a> {
    name: &'a str,
    recording: &'a Recording,
    frame: &'a Frame,
    width: usize,
    looks: Vec<Painted>,
    board: Vec<usize>,
    table: Vec<&'a [String]>,
    /// The cell and the table row to keep in view.
    cell_in_view: usize,
    row_in_view: usize,
}

impl<'a> Screen<'a> {
    fn new(Side { name, recording }: &'a Side, width: usize) -> Self {
        let looks = recording.cells.iter().map(|look| paint(look, &recording.roles[look.role])).collect();
        let board = vec![0; recording.rows * recording.cols];
        let frame = &recording.frames[0];
        Self { name, recording, frame, width, looks, board, table: Vec::new(), cell_in_view: 0, row_in_view: 0 }
    }

    fn apply(&mut self, index: usize) {
        let frame = &self.recording.frames[index];
        self.frame = frame;
        for (cell, look) in frame.changes() {
            self.board[cell] = look;
        }
        for (row, values) in &frame.table {
            self.table.resize(self.table.len().max(row + 1), &[]);
            (self.table[*row], self.row_in_view) = (values, *row);
        }
        // With no focus, a few changes are the action. A change of everything is no reason to look elsewhere.
        let few_changes = frame.changes().next().filter(|_| frame.paints.len() < self.board.len());
        self.cell_in_view =
            frame.focus.first().copied().or(few_changes.map(|(cell, _)| cell)).unwrap_or(self.cell_in_view);
    }

    fn lines(&self) -> Vec<String> {
        let (board, table) = (self.board_lines(), self.table_lines());
        let board_width = board.iter().map(|line| line.width).max().unwrap_or(0);
        if board_width + 4 + table.iter().map(|line| line.width()).max().unwrap_or(0) <= self.width {
            return beside(&board, &table);
        }
        beside(&board, &[]).into_iter().chain(table.iter().map(|line| format!("  {line}"))).collect()
    }

    fn board_lines(&self) -> Vec<Painted> {
        let Recording { rows: all_rows, cols: all_cols, .. } = *self.recording;
        let rows = window(self.cell_in_view / all_cols, all_rows, BOARD_SIDE);
        let margin = 2 + rows.end.to_string().len();
        let look = |row: usize, col: usize| &self.looks[self.board[row * all_cols + col]];
        let windows =
            (1..=BOARD_SIDE.min(all_cols)).rev().map(|len| window(self.cell_in_view % all_cols, all_cols, len));
        let mut sized = windows.map(|cols| {
            let width = |col| rows.clone().map(|row| look(row, col).width).fold(cols.end.to_string().len(), usize::max);
            (cols.clone().map(width).collect::<Vec<_>>(), cols)
        });
        let line_width = |widths: &[usize]| margin + 1 + widths.iter().map(|width| width + 2).sum::<usize>();
        let (widths, cols) = sized.find(|(widths, _)| line_width(widths) <= self.width).expect("one cell always fits");
        let width = line_width(&widths);

        let numbers: String = cols.clone().zip(&widths).map(|(col, width)| format!(" {:<width$} ", col + 1)).collect();
        let mut lines = vec![Painted {
            text: format!("{:margin$} {DIM}{}{DIM:#}", "", numbers.trim_end()),
            width: margin + 1 + numbers.trim_end().len(),
        }];
        for row in rows.clone() {
            let mut text = format!("{DIM}{:margin$}{DIM:#} ", row + 1);
            for (col, width) in cols.clone().zip(&widths) {
                let (look, focused) = (look(row, col), self.frame.focus.contains(&(row * all_cols + col)));
                let (open, close) = if focused { ("[", "]") } else { (" ", " ") };
                text.extend([open, &look.text, close, &" ".repeat(width - look.width)]);
            }
            lines.push(Painted { text, width });
        }
        if rows.len() < all_rows || cols.len() < all_cols {
            let [rows, cols] = [rows, cols].map(|range| format!("{} to {}", range.start + 1, range.end));
            let note = format!("  (rows {rows} of {all_rows}, columns {cols} of {all_cols})");
            lines.push(Painted { text: format!("{DIM}{note}{DIM:#}"), width: note.len() });
        }
        lines
    }

    fn table_lines(&self) -> Vec<String> {
        let shown = window(self.row_in_view, self.table.len(), TABLE_ROWS);
        let headers = Some(&self.recording.headers[..]).filter(|headers| !headers.is_empty());
        let rows = headers.into_iter().chain(self.table[shown.clone()].iter().copied());
        let mut lines =
            visible::columns(&rows.map(|row| row.iter().map(|text| visible::line(text)).collect()).collect::<Vec<_>>());
        if shown.len() < self.table.len() {
            lines.push(format!("({} of {} rows)", shown.len(), self.table.len()));
        }
        lines
    }
}

/// At most `len` of `0..all`, around `centre`.
fn window(centre: usize, all: usize, len: usize) -> Range<usize> {
    let start = centre.saturating_sub(len / 2).min(all.saturating_sub(len));
    start..all.min(start + len)
}

fn paint(look: &Look, role: &Role) -> Painted {
    let mut text = look.label.clone();
    if !text.contains(role.symbol) && role.symbol != ' ' {
        text.push(role.symbol);
    }
    text.extend(look.facing.and_then(|eighths| POINTERS.get(usize::from(eighths)).copied()));
    if !look.note.is_empty() {
        text = format!("{text}({})", look.note);
    }
    let escaped = visible::line(&text);
    let (text, style) = (visible::cropped(escaped.as_bytes(), CELL_CHARS), style(role));
    Painted { width: text.width(), text: format!("{style}{text}{style:#}") }
}

fn style(role: &Role) -> Style {
    let style = match role.tone {
        Tone::Plain => Style::new(),
        Tone::Grey => DIM,
        Tone::Blue => AnsiColor::Cyan.on_default(),
        Tone::Green => AnsiColor::Green.on_default(),
        Tone::Yellow => AnsiColor::Yellow.on_default(),
        Tone::Red => AnsiColor::Red.on_default(),
        Tone::Purple => AnsiColor::Magenta.on_default(),
    };
    if role.piece { style.bold() } else { style }
}
