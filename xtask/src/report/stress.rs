//! A counterexample, for people.

use anstream::println;

use super::failure::{headline, section};
use crate::judge::Judgement;
use crate::text::visible;

const INPUT_LINES: usize = 40;
const OUTPUT_LINES: usize = 12;

pub fn print(name: &str, judgement: &Judgement, [input, expected, actual]: [&str; 3], hints: &[(&str, String)]) {
    let Some(failure) = &judgement.failure else { return };
    println!("  {}", headline(name, judgement));
    section("input", &visible::head(input, INPUT_LINES));
    let fits = |text: &str| text.lines().count() <= OUTPUT_LINES && text.lines().all(|line| line.len() <= 70);
    let mut failure = failure.clone();
    // Short outputs are shown whole, and the excerpts are for finding the spot in long ones.
    if failure.wrong.excerpts.is_none() || (fits(expected) && fits(actual)) {
        failure.wrong.excerpts = None;
        for (label, text) in [("expected", expected), ("actual", actual)] {
            section(label, &if text.is_empty() { "(nothing)".to_owned() } else { visible::head(text, OUTPUT_LINES) });
        }
    }
    super::failure::print_evidence(&failure);
    hints.iter().for_each(|(label, text)| section(label, &visible::line(text)));
}
