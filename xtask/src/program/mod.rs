//! From a crate, a source file or a command line to something that can be run.

pub mod cargo;
mod compile;
mod java;
mod source;

use std::path::{self, Path};

use anyhow::Result;

pub use compile::{Recipe, rustc};
pub use source::from_file;

use crate::fault::{Blame, Kind};
use crate::process::Invocation;
use crate::text::words;

#[derive(Clone, Debug)]
pub struct Program {
    invocation: Invocation,
    pub runtime: Runtime,
    /// What it is, for a report: `C++17`.
    pub language: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Runtime {
    Native,
    Java,
    Python,
    Node,
}

impl Program {
    pub fn executable(path: &Path) -> Self {
        Self { invocation: Invocation::new(path.display()), runtime: Runtime::Native, language: None }
    }

    /// Cases run in a scratch folder, so a word that names an existing path is made absolute.
    pub fn from_command(command: &str) -> Result<Self> {
        let mut words = words::split(command).blame(Kind::Usage)?;
        for (index, word) in words.iter_mut().enumerate() {
            let path = Path::new(word);
            if path.is_file() || (index > 0 && path.exists()) {
                *word = path::absolute(path)?.display().to_string();
            }
        }
        Ok(Self { invocation: Invocation::default().args(words), runtime: Runtime::Native, language: None })
    }

    /// How to start it. A runtime with a heap of its own is told how large that may grow.
    pub fn invocation(&self, memory_mb: u64) -> Invocation {
        let heap = match self.runtime {
            Runtime::Java => Some(format!("-Xmx{}m", memory_mb.max(8))),
            Runtime::Node => Some(format!("--max-old-space-size={memory_mb}")),
            Runtime::Native | Runtime::Python => None,
        };
        let mut invocation = self.invocation.clone();
        invocation.words.splice(1..1, heap);
        invocation
    }

    /// How to start a trusted program: a checker, a reference or a generator.
    pub fn trusted(&self) -> Invocation {
        self.invocation(2048)
    }
}

impl Runtime {
    /// The time that it gets for a problem's limit.
    pub fn time_ms(self, limit: u64) -> u64 {
        match self {
            Self::Native => limit,
            Self::Java => 2 * limit + 1000,
            Self::Python | Self::Node => 3 * limit + 2000,
        }
    }

    /// The memory that it gets, with room for the runtime itself.
    pub fn memory_mb(self, limit: u64) -> u64 {
        limit
            + match self {
                Self::Native => 0,
                Self::Python => 32,
                Self::Java | Self::Node => 128,
            }
    }
}
