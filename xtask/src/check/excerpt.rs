//! The few lines and columns around a difference.

use unicode_width::UnicodeWidthStr;

use crate::text::visible;

const LINES_AROUND: usize = 2;
const COLUMNS: usize = 70;

#[derive(Clone, Debug)]
pub struct Excerpt {
    /// Line numbers with text that is safe to print.
    pub lines: Vec<(usize, String)>,
    /// The number of the line that differs, and how far into its text the difference is on screen.
    pub mark: (usize, usize),
}

impl Excerpt {
    /// Every line is cropped to the same columns, so a grid stays a grid.
    pub(super) fn new(text: &[u8], at: usize, show_spacing: bool) -> Self {
        let before = &text[..at];
        let line = before.iter().filter(|&&byte| byte == b'\n').count();
        let column = visible::glyphs(before.rsplit(|&byte| byte == b'\n').next().unwrap_or_default()).count();
        let skipped = if column < COLUMNS * 3 / 4 { 0 } else { column - COLUMNS / 2 };

        let crop = |bytes: &[u8], len: usize| {
            let bytes = if show_spacing { bytes } else { bytes.strip_suffix(b"\n").unwrap_or(bytes) };
            let mut glyphs = visible::glyphs(bytes).skip(skipped);
            let shown: String = glyphs.by_ref().take(len).collect();
            let shown = if show_spacing { shown.replace(' ', "·") } else { shown };
            (format!("{}{shown}", if skipped > 0 { "..." } else { "" }), glyphs.next().is_some())
        };
        let first = line.saturating_sub(LINES_AROUND);
        let nearby = text.split_inclusive(|&byte| byte == b'\n').zip(1..).take(line + LINES_AROUND + 1).skip(first);
        let mut mark = (line + 1, 0);
        let lines = nearby.map(|(bytes, number)| {
            if number == mark.0 {
                mark.1 = crop(bytes, column - skipped).0.width();
            }
            let (shown, more) = crop(bytes, COLUMNS);
            (number, if more { shown + "..." } else { shown })
        });
        Self { lines: lines.collect(), mark }
    }
}
