//! Putting a difference into words.

use std::iter;

use super::pieces::{Piece, is_space, tokens, trim_end};
use crate::text::visible;

/// A longer token is not quoted in the summary, where its difference might be cropped away.
const LONG_TOKEN: usize = 40;

/// A text, and where in it the difference is.
pub struct Side<'a> {
    pub text: &'a [u8],
    pub at: usize,
}

impl<'a> Side<'a> {
    fn line_start(&self) -> usize {
        self.text[..self.at].iter().rposition(|&byte| byte == b'\n').map_or(0, |newline| newline + 1)
    }

    fn line_number(&self) -> usize {
        self.text[..self.at].iter().filter(|&&byte| byte == b'\n').count() + 1
    }

    fn words(&self) -> impl Iterator<Item = Piece<'a>> + use<'a> {
        let line = self.text[self.line_start()..].split(|&byte| byte == b'\n').next().unwrap_or_default();
        tokens(line)
    }

    /// How many of the line's tokens end before the difference.
    fn words_before(&self) -> usize {
        let column = self.at - self.line_start();
        self.words().take_while(|(at, word)| at + word.len() < column).count()
    }

    fn has_ended(&self) -> bool {
        self.text[self.at..].iter().all(is_space)
    }
}

/// Says what differs, and whether that is only spacing.
pub fn describe([expected, actual]: &[Side; 2], by_line: bool) -> (String, bool) {
    let line = actual.line_number();
    let word = |side: &Side, index: usize| side.words().nth(index).map(|(_, word)| word.to_vec());
    let next = |side: &Side| tokens(&side.text[side.at..]).next().map(|(_, word)| quote(word)).unwrap_or_default();
    let starts_a_piece = |side: &Side| side.at == side.line_start() || (!by_line && is_space(&side.text[side.at - 1]));

    if actual.has_ended() && !expected.has_ended() && starts_a_piece(expected) {
        let nothing = if trim_end(actual.text).is_empty() { "no output" } else { "the end of the output" };
        return (format!("line {}: expected {}, got {nothing}", expected.line_number(), next(expected)), false);
    }
    if expected.has_ended() && !actual.has_ended() && starts_a_piece(actual) {
        return (format!("line {line}: expected the end of the output, got {}", next(actual)), false);
    }

    let indices = if by_line {
        let longest = expected.words().count().max(actual.words().count());
        let same = iter::zip(expected.words(), actual.words()).take_while(|(e, a)| e.1 == a.1).count();
        (same < longest).then_some([same; 2])
    } else {
        Some([expected.words_before(), actual.words_before()])
    };
    let column = visible::glyphs(&actual.text[actual.line_start()..actual.at]).count() + 1;
    let Some([in_expected, in_actual]) = indices else {
        return (format!("line {line}, column {column}: only the spacing differs"), true);
    };
    let words = [word(expected, in_expected), word(actual, in_actual)];
    let place = format!("line {line}, token {}", in_actual + 1);
    if words.iter().flatten().any(|word| word.len() > LONG_TOKEN) {
        return (format!("{place}: differs at column {column}"), false);
    }
    let [e, a] = words.map(|word| word.map_or("the end of the line".to_owned(), |word| quote(&word)));
    (format!("{place}: expected {e}, got {a}"), false)
}

fn quote(token: &[u8]) -> String {
    format!("`{}`", visible::cropped(token, LONG_TOKEN))
}
