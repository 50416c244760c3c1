//! Errors that know their JSON `kind` and their exit code.

use std::fmt;

use serde::Serialize;

/// How a command ended. The value is the exit code, and the larger outranks the smaller.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Holds = 0,
    Failed = 1,
    CannotJudge = 2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    #[serde(rename = "CE")]
    Compile,
    InvalidInput,
    /// A bundle is too large, or a program that had to pass did not.
    Unmet,
    Usage,
    Data,
    Settings,
    Checker,
    Reference,
    Generator,
    Validator,
    Lab,
    Start,
    Other,
}

#[derive(Clone, Debug, Serialize)]
pub struct Fault {
    pub kind: Kind,
    pub message: String,
}

impl Status {
    pub fn holds_if(holds: bool) -> Self {
        if holds { Self::Holds } else { Self::Failed }
    }
}

impl Kind {
    pub fn of(error: &anyhow::Error) -> Self {
        error.downcast_ref::<Fault>().map_or(Self::Other, |fault| fault.kind)
    }

    pub fn error(self, message: impl fmt::Display) -> anyhow::Error {
        Fault { kind: self, message: message.to_string() }.into()
    }
}

impl Fault {
    pub fn status(&self) -> Status {
        match self.kind {
            Kind::Compile | Kind::InvalidInput | Kind::Unmet => Status::Failed,
            _ => Status::CannotJudge,
        }
    }
}

impl From<&anyhow::Error> for Fault {
    fn from(error: &anyhow::Error) -> Self {
        Self { kind: Kind::of(error), message: format!("{error:#}") }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Fault {}

pub trait Blame<T> {
    /// Gives an error this kind, whatever it had: a checker that does not compile is not the solution's CE.
    fn blame(self, kind: Kind) -> anyhow::Result<T>;
}

impl<T> Blame<T> for anyhow::Result<T> {
    fn blame(self, kind: Kind) -> anyhow::Result<T> {
        self.map_err(|error| kind.error(format_args!("{error:#}")))
    }
}
