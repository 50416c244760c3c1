//! Other people's text: decoding it as it was saved, and showing it safely.

pub mod saved;
pub mod visible;
pub mod words;

/// `1 case`, `2 cases`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
