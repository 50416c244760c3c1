use std::{error, fmt, io};

/// A place in the input, as an editor shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1, in characters.
    pub column: usize,
}

impl Place {
    /// Where `text` ends, if it starts here.
    pub(super) fn after(self, text: &[u8]) -> Self {
        let is_char = |byte| byte & 0xc0 != 0x80;
        match count(text, |byte| byte == b'\n') {
            0 => Self { column: self.column + count(text, is_char), ..self },
            breaks => {
                let last_line = text.rsplit(|&byte| byte == b'\n').next().unwrap_or(text);
                Self { line: self.line + breaks, column: 1 + count(last_line, is_char) }
            }
        }
    }
}

/// Sums that fit in a byte are added sixteen at a time.
fn count(text: &[u8], wanted: impl Fn(u8) -> bool) -> usize {
    let in_chunk = |chunk: &[u8]| chunk.iter().map(|&byte| u8::from(wanted(byte))).sum::<u8>();
    text.chunks(224).map(|chunk| usize::from(in_chunk(chunk))).sum()
}

/// Why an input could not be used.
#[derive(Debug)]
pub enum InputError {
    /// The text breaks the input format at this place, for this reason.
    Refused(Place, String),
    /// The bytes could not be read.
    Unreadable(io::Error),
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused(at, reason) => write!(f, "line {}, column {}: {reason}", at.line, at.column),
            Self::Unreadable(error) => write!(f, "cannot read the input: {error}"),
        }
    }
}

impl error::Error for InputError {}
