//! Text that is safe to print: whatever a terminal would obey or hide is spelt out.

use problem_lab::judging::{Spot, skip_chars};
use unicode_width::UnicodeWidthStr;

use super::count;

const LINE_CHARS: usize = 200;
const BLOCK_LINES: usize = 60;

/// One entry for each character or stray byte, so that cropping never cuts one apart.
pub fn glyphs(bytes: &[u8]) -> impl Iterator<Item = String> {
    bytes.utf8_chunks().flat_map(|chunk| {
        chunk.valid().chars().map(glyph).chain(chunk.invalid().iter().map(|byte| format!("\\x{byte:02x}")))
    })
}

fn glyph(c: char) -> String {
    match c {
        '\\' | '\'' | '"' => c.to_string(),
        _ => c.escape_debug().to_string(),
    }
}

/// All of it on one line.
pub fn line(text: &str) -> String {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        text.to_owned()
    } else {
        glyphs(text.as_bytes()).collect()
    }
}

/// At most `limit` characters on one line.
pub fn cropped(bytes: &[u8], limit: usize) -> String {
    let mut glyphs = glyphs(bytes);
    let start: String = glyphs.by_ref().take(limit).collect();
    if glyphs.next().is_some() { start + "..." } else { start }
}

/// Every line, uncut.
pub fn block(text: impl AsRef<[u8]>) -> String {
    let lines = text.as_ref().trim_ascii_end().split(|&byte| byte == b'\n');
    lines.map(|line| printed_line(line, usize::MAX)).collect::<Vec<_>>().join("\n")
}

/// As [`block`], but only the start of a long one, where a compiler's first error is.
pub fn head_of_block(text: &str) -> String {
    let lines: Vec<&str> = text.trim_end().lines().collect();
    let start = block(lines[..lines.len().min(BLOCK_LINES)].join("\n"));
    match lines.len().saturating_sub(BLOCK_LINES) {
        0 => start,
        more => format!(
            "{start}\n... and {}; `verify --verbose` shows a compiler's whole message",
            count(more, "more line")
        ),
    }
}

/// The last line, cropped.
pub fn last_line(bytes: &[u8]) -> String {
    cropped_line(bytes.trim_ascii_end().rsplit(|&byte| byte == b'\n').next().unwrap_or_default())
}

/// The first `lines` lines, each cropped, and a note of how many more there are.
pub fn head(text: &str, lines: usize) -> String {
    let mut shown: Vec<String> = text.lines().take(lines).map(|line| cropped(line.as_bytes(), LINE_CHARS)).collect();
    if let more @ 1.. = text.lines().count().saturating_sub(lines) {
        shown.push(format!("... and {}", count(more, "more line")));
    }
    shown.join("\n")
}

/// So many lines from the start and from the end, each cropped. A crash names its cause at one or the other.
pub fn ends(bytes: &[u8], lines: usize) -> String {
    let bytes = bytes.trim_ascii_end();
    let total = Spot::new(bytes, bytes.len()).line_number;
    let all = bytes.split(|&byte| byte == b'\n');
    if total <= 2 * lines + 1 {
        return all.map(cropped_line).collect::<Vec<_>>().join("\n");
    }
    let mut end: Vec<String> = all.clone().rev().take(lines).map(cropped_line).collect();
    end.push(format!("... {} left out ...", count(total - 2 * lines, "line")));
    all.take(lines).map(cropped_line).chain(end.into_iter().rev()).collect::<Vec<_>>().join("\n")
}

fn cropped_line(line: &[u8]) -> String {
    printed_line(line, LINE_CHARS)
}

/// A tab is spaces here, since it only lays the text out.
fn printed_line(line: &[u8], limit: usize) -> String {
    let line = line.trim_ascii_end();
    let kept = &line[..line.len() - skip_chars(line, limit).len()];
    let parts: Vec<String> = kept.split(|&byte| byte == b'\t').map(|part| glyphs(part).collect()).collect();
    parts.join("    ") + if kept.len() < line.len() { "..." } else { "" }
}

/// A sentence as lines of at most `width` characters, where its words allow.
pub fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in line(text).split(' ') {
        match lines.last_mut() {
            Some(last) if last.width() + 1 + word.width() <= width => *last += &format!(" {word}"),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

/// Rows of cells as lines with aligned columns. Hangul takes two terminal cells.
pub fn columns(rows: &[Vec<String>]) -> Vec<String> {
    let width = |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.width()).max();
    let widths: Vec<usize> = (0..).map_while(width).collect();
    let pad = |(cell, width): (&String, &usize)| format!("{cell}{}", " ".repeat(width - cell.width() + 2));
    rows.iter().map(|row| row.iter().zip(&widths).map(pad).collect::<String>().trim_end().to_owned()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn controls_and_invisible_characters_are_spelt_out() {
        assert_eq!(line("a\x1b[2J\u{9b}\u{202e}\u{a0}\u{200b}한'\\"), r"a\u{1b}[2J\u{9b}\u{202e}\u{a0}\u{200b}한'\");
        assert_eq!(cropped(b"\xff\xed\x95\x9c\xed\x95\x9c", 2), r"\xff한...");
    }

    #[test]
    fn both_ends_are_kept_and_every_cut_is_marked() {
        assert_eq!(ends(b"C:\\temp\\test.txt\n\tat\n", 1), "C:\\temp\\test.txt\n    at");
        assert_eq!(ends(b"1\n2\n3\n4\n5\n6\n", 2), "1\n2\n... 2 lines left out ...\n5\n6");
        assert_eq!(ends("가".repeat(201).as_bytes(), 2), "가".repeat(200) + "...");
    }

    #[test]
    fn columns_align_by_width_on_screen() {
        let rows = [["체스", "a"], ["ab", "b"]].map(|row| row.map(String::from).to_vec());
        assert_eq!(columns(&rows), ["체스  a", "ab    b"]);
    }
}
