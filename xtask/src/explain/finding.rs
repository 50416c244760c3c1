use std::path::PathBuf;

use problem_lab::protocol::Topic;
use serde::Serialize;

/// Something that was measured of a solution.
#[derive(Serialize)]
pub struct Finding {
    pub kind: FindingKind,
    /// Of a known mistake.
    pub name: Option<String>,
    /// In the user's file.
    pub line: Option<usize>,
    pub message: String,
    #[serde(flatten)]
    pub repair: Option<Repair>,
    /// The place and the text of each line that it is about.
    #[serde(skip)]
    pub code: Vec<(String, String)>,
    /// What the steps that are shown should bear on.
    #[serde(skip)]
    pub topic: Option<Topic>,
    #[serde(skip)]
    pub(super) crash: Option<CrashSite>,
}

#[derive(Clone)]
pub(super) struct CrashSite {
    /// The user's file, and its line.
    pub place: String,
    pub input: String,
    /// Built as a judge would, it crashes on that input too. If not, only the checks see it.
    pub is_fatal: bool,
}

#[derive(Serialize)]
pub struct Repair {
    /// The mended copy.
    pub file: PathBuf,
    pub edits: Vec<Edit>,
}

#[derive(Serialize)]
pub struct Edit {
    pub line: usize,
    pub old: String,
    pub new: String,
}

/// The most certain come first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum FindingKind {
    Runtime,
    Loop,
    Repair,
    Habit,
    Flaky,
    Mistake,
    Warning,
    Situation,
}

impl Finding {
    pub(super) fn new(kind: FindingKind, message: String) -> Self {
        Self { kind, name: None, line: None, message, repair: None, code: Vec::new(), topic: None, crash: None }
    }
}
