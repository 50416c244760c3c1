use serde::{Deserialize, Serialize};

/// One decision of a generator. A number counts from the bottom of its range, so smaller is always simpler.
///
/// Any list of choices gives a valid input: a number past its range is clamped, and a missing one is 0. That is
/// why reducing needs to know nothing about the problem.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Choice {
    /// A number that decides how much is drawn later.
    #[serde(rename = "s")]
    Size(u64),
    /// Any other number.
    #[serde(rename = "v")]
    Value(u64),
    /// A list or an item of one. When it shrinks, the choices after it keep their meaning.
    #[serde(rename = "g")]
    Group(Vec<Choice>),
}

/// An input, with the choices that make it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Drawn {
    /// The text.
    pub input: String,
    /// Exactly what the generator used.
    pub choices: Vec<Choice>,
}
