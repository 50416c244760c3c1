//! A replay as data: what a [`Film`](crate::film::Film) makes, and what xtask's two views show.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

/// A board that starts with `cells[0]` everywhere, and the frames that change it.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Recording {
    /// The board's height.
    pub rows: usize,
    /// The board's width.
    pub cols: usize,
    /// The legend.
    pub roles: Vec<Role>,
    /// Every way that a cell looks.
    pub cells: Vec<Look>,
    /// The side table's column names.
    pub headers: Vec<String>,
    /// The last one states the answer.
    pub frames: Vec<Frame>,
    /// What the steps came to.
    pub answer: String,
}

/// What kind of thing a cell shows. Each role has a line in the legend.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Role {
    /// For the legend.
    pub name: Cow<'static, str>,
    /// Tells it from other roles without colour.
    pub symbol: char,
    /// Its colour.
    pub tone: Tone,
    /// A piece is drawn as a disc on its cell, and anything else fills the cell.
    pub piece: bool,
}

/// A colour that suits light and dark screens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Tone {
    Plain,
    Grey,
    Blue,
    Green,
    Yellow,
    Red,
    Purple,
}

/// One way that a cell looks.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Look {
    /// An index into the roles.
    pub role: usize,
    /// A few characters. The role's symbol is shown too, unless they contain it.
    pub label: String,
    /// Eighths of a turn clockwise from up.
    pub facing: Option<u8>,
    /// A few more characters, shown smaller.
    pub note: String,
    /// A sentence for whoever points at the cell.
    pub detail: String,
}

/// One step. A cell's index is `row * cols + col`.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Frame {
    /// One sentence.
    pub caption: String,
    /// Whether "next event" stops here.
    pub notable: bool,
    /// The indices of the cells where the action is.
    pub focus: Vec<usize>,
    /// Pairs of a cell and its new look. Each cell is counted from the one before, so long runs compress well.
    pub paints: Vec<i32>,
    /// The rows of the side table that change, each with its index.
    pub table: Vec<(usize, Vec<String>)>,
}

impl Role {
    /// A role that fills its cell.
    pub const fn tile(name: &'static str, symbol: char, tone: Tone) -> Self {
        Self { name: Cow::Borrowed(name), symbol, tone, piece: false }
    }

    /// A role that stands on its cell.
    pub const fn piece(name: &'static str, symbol: char, tone: Tone) -> Self {
        Self { name: Cow::Borrowed(name), symbol, tone, piece: true }
    }
}

impl Frame {
    /// Each changed cell's index, with the index of its new look.
    pub fn changes(&self) -> impl Iterator<Item = (usize, usize)> {
        self.paints.chunks_exact(2).scan(0, |cell, pair| {
            *cell += pair[0];
            Some((*cell as usize, pair[1] as usize))
        })
    }
}
