use std::{error, fmt, io};

/// A place in the input, as an editor shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1, in characters.
    pub column: usize,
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
