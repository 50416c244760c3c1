//! Cutting an output into lines or tokens.

/// A part of a text, and the offset where it starts.
pub type Piece<'a> = (usize, &'a [u8]);

fn split(text: &[u8], separator: fn(&u8) -> bool) -> impl Iterator<Item = Piece<'_>> {
    text.split(separator).scan(0, |at, piece| Some((std::mem::replace(at, *at + piece.len() + 1), piece)))
}

pub fn lines(text: &[u8]) -> impl Iterator<Item = Piece<'_>> {
    split(text, |&byte| byte == b'\n').map(|(at, line)| (at, trim_end(line)))
}

pub fn tokens(text: &[u8]) -> impl Iterator<Item = Piece<'_>> {
    split(text, is_space).filter(|(_, token)| !token.is_empty())
}

pub fn is_space(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n')
}

pub fn trim_end(text: &[u8]) -> &[u8] {
    &text[..text.iter().rposition(|byte| !is_space(byte)).map_or(0, |last| last + 1)]
}
