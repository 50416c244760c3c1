//! The built-in comparisons. They work on bytes, since a program may print anything.

use std::iter;

use super::describe::{Side, describe};
use super::pieces::{Piece, lines, tokens, trim_end};
use super::{Excerpt, Wrong};
use crate::text::saved;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rule {
    /// Forgives line endings, trailing spaces and final blank lines.
    Lines,
    /// Forgives all spacing.
    Tokens,
    /// Forgives nothing.
    Exact,
    /// As `Tokens`, with this absolute or relative tolerance where the answer has a fraction.
    Float(f64),
}

impl Rule {
    pub fn compare(self, expected: &[u8], output: &[u8]) -> Option<Wrong> {
        if expected == output {
            return None;
        }
        let actual = if self == Self::Exact { output.into() } else { saved::plain_output(output) };
        let actual = &*actual;
        let offsets = match self {
            Self::Exact => Some([common_prefix(expected, actual); 2]),
            Self::Lines => first_difference([expected, actual].map(trim_end), lines, <[u8]>::eq),
            Self::Tokens => first_difference([expected, actual].map(trim_end), tokens, <[u8]>::eq),
            Self::Float(tolerance) => {
                first_difference([expected, actual].map(trim_end), tokens, |e, a| e == a || close(e, a, tolerance))
            }
        }?;
        let sides = [Side { text: expected, at: offsets[0] }, Side { text: actual, at: offsets[1] }];
        let (summary, about_spacing) = describe(&sides, matches!(self, Self::Lines | Self::Exact));
        Some(Wrong { summary, excerpts: Some(sides.map(|side| Excerpt::new(side.text, side.at, about_spacing))) })
    }
}

/// The offset in each text where their pieces first differ.
fn first_difference<'a, I: Iterator<Item = Piece<'a>>>(
    texts: [&'a [u8]; 2],
    pieces: impl Fn(&'a [u8]) -> I,
    same: impl Fn(&[u8], &[u8]) -> bool,
) -> Option<[usize; 2]> {
    let [mut expected, mut actual] = texts.map(pieces);
    loop {
        match (expected.next(), actual.next()) {
            (None, None) => return None,
            (Some((_, e)), Some((_, a))) if same(e, a) => {}
            (Some((e_at, e)), Some((a_at, a))) => return Some([e_at, a_at].map(|at| at + common_prefix(e, a))),
            (e, a) => return Some([e.map_or(texts[0].len(), |e| e.0), a.map_or(texts[1].len(), |a| a.0)]),
        }
    }
}

/// In bytes, but never ending inside a character.
fn common_prefix(a: &[u8], b: &[u8]) -> usize {
    let len = iter::zip(a, b).take_while(|(a, b)| a == b).count();
    (0..=len).rfind(|&at| a.get(at).is_none_or(|byte| byte & 0xc0 != 0x80)).unwrap_or(0)
}

fn close(expected: &[u8], actual: &[u8], tolerance: f64) -> bool {
    // Rust's parser also takes `inf`, `NaN` and `1e999`.
    let finite = |token| str::from_utf8(token).ok()?.parse::<f64>().ok().filter(|number| number.is_finite());
    let is_integer = !expected.iter().any(|byte| matches!(byte, b'.' | b'e' | b'E'));
    !is_integer
        && finite(expected).zip(finite(actual)).is_some_and(|(e, a)| (e - a).abs() <= tolerance * e.abs().max(1.0))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::Rule::{self, *};

    #[rstest]
    #[case(Lines, "1 2\n3\n", b"1 2 \t\r\n3\r\n\r\n \n")]
    #[case(Lines, "1\n2\n", b"\xef\xbb\xbf1\r2")]
    #[case(Lines, "1\n", b"\xff\xfe1\0\r\0\n\0")]
    #[case(Lines, "\n", b"")]
    #[case(Tokens, "1 2\n3\n", b"\n 1\n2   3")]
    #[case(Float(1e-6), "0.5 1000000.0 ok", b"0.5000009 1000000.9 ok")]
    #[case(Float(1e-6), "3.000", b"3")]
    fn accepted(#[case] rule: Rule, #[case] expected: &str, #[case] output: &[u8]) {
        assert!(rule.compare(expected.as_bytes(), output).is_none());
    }

    #[rstest]
    #[case(Lines, "1 2\n3 45\n", b"1 2\n3 46\n", "line 2, token 2: expected `45`, got `46`")]
    #[case(Lines, "12\n", b"1\n", "line 1, token 1: expected `12`, got `1`")]
    #[case(Lines, "1\n", b"12\n", "line 1, token 1: expected `1`, got `12`")]
    #[case(Lines, "1 2\n", b"1\n2\n", "line 1, token 2: expected `2`, got the end of the line")]
    #[case(Lines, "1\n2\n", b"1 2\n", "line 1, token 2: expected the end of the line, got `2`")]
    #[case(Lines, "1\n", b"\n1\n", "line 1, token 1: expected `1`, got the end of the line")]
    #[case(Lines, "1 2\n", b"1  2\n", "line 1, column 3: only the spacing differs")]
    #[case(Lines, "1\n2\n", b"1\n", "line 2: expected `2`, got the end of the output")]
    #[case(Lines, "1\n", b"", "line 1: expected `1`, got no output")]
    #[case(Lines, "1\n", b"1\n2\n", "line 2: expected the end of the output, got `2`")]
    #[case(Lines, "가\n", "각\n".as_bytes(), "line 1, token 1: expected `가`, got `각`")]
    #[case(Lines, "1\n", b"1\xff\x1b\n", r"line 1, token 1: expected `1`, got `1\xff\u{1b}`")]
    #[case(Lines, "1\n", "1\u{a0}\n".as_bytes(), r"line 1, token 1: expected `1`, got `1\u{a0}`")]
    #[case(Exact, "1\n", b"1", "line 1, column 2: only the spacing differs")]
    #[case(Exact, "1\n", b"1\r\n", r"line 1, token 1: expected `1`, got `1\r`")]
    #[case(Tokens, "1 2 3", b"1\n2 4", "line 2, token 2: expected `3`, got `4`")]
    #[case(Tokens, "1 2", b"1", "line 1: expected `2`, got the end of the output")]
    #[case(Tokens, "1", b"1 2", "line 1: expected the end of the output, got `2`")]
    #[case(Float(1e-6), "0.5", b"0.500002", "line 1, token 1: expected `0.5`, got `0.500002`")]
    #[case(Float(1e-6), "1000000000", b"1000000001", "line 1, token 1: expected `1000000000`, got `1000000001`")]
    #[case(Float(1e-6), "0.5", b"NaN", "line 1, token 1: expected `0.5`, got `NaN`")]
    #[case(Float(1e-6), "1e999", b"inf", "line 1, token 1: expected `1e999`, got `inf`")]
    fn rejected(#[case] rule: Rule, #[case] expected: &str, #[case] output: &[u8], #[case] summary: &str) {
        assert_eq!(rule.compare(expected.as_bytes(), output).unwrap().summary, summary);
    }

    #[test]
    fn every_pair_of_short_texts_is_judged_by_its_plain_definition() {
        let alphabet = ["", "a", "한", " ", "\n"];
        let texts: Vec<String> = (0..125).map(|n| [n % 5, n / 5 % 5, n / 25].map(|at| alphabet[at]).concat()).collect();
        for (e, a) in texts.iter().flat_map(|e| texts.iter().map(move |a| (e, a))) {
            let accepts = |rule: Rule| rule.compare(e.as_bytes(), a.as_bytes()).is_none();
            assert_eq!(accepts(Exact), e == a);
            assert_eq!(accepts(Tokens), e.split_whitespace().eq(a.split_whitespace()));
            assert_eq!(
                accepts(Lines),
                e.trim_end().lines().map(str::trim_end).eq(a.trim_end().lines().map(str::trim_end))
            );
        }
    }
}
