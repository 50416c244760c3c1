//! Text that is safe to print: whatever a terminal would obey or hide is spelt out.

use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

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

/// Several lines, such as a compiler's message.
pub fn block(text: &str) -> String {
    text.trim_end().lines().map(|text| line(&text.replace('\t', "    "))).collect::<Vec<_>>().join("\n")
}

/// The last `lines` lines, each cropped.
pub fn tail(bytes: &[u8], lines: usize) -> String {
    let mut last: Vec<&[u8]> = bytes.trim_ascii_end().rsplit(|&byte| byte == b'\n').take(lines).collect();
    last.reverse();
    last.iter().map(|line| cropped(line.trim_ascii_end(), 200).replace("\\t", "    ")).collect::<Vec<_>>().join("\n")
}

/// The first `lines` lines, each cropped, and a note of how many more there are.
pub fn head(text: &str, lines: usize) -> String {
    let mut shown = text.lines().take(lines).map(|line| cropped(line.as_bytes(), 200)).collect::<Vec<_>>().join("\n");
    if let more @ 1.. = text.lines().count().saturating_sub(lines) {
        let _ = write!(shown, "\n... and {}", super::count(more, "more line"));
    }
    shown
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
    fn columns_align_by_width_on_screen() {
        let rows = [["체스", "a"], ["ab", "b"]].map(|row| row.map(String::from).to_vec());
        assert_eq!(columns(&rows), ["체스  a", "ab    b"]);
    }
}
