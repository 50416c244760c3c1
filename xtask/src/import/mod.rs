//! Problems as other tools keep them.

pub mod companion;
mod folder;
pub mod http;

use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::fault::{Blame, Kind};
use crate::text::saved;
use crate::workspace::store::NewCase;
use crate::workspace::{MEMORY_LIMITS_MB, TIME_LIMITS_MS};

/// Whatever the source has.
#[derive(Default)]
pub struct Imported {
    pub title: Option<String>,
    pub url: Option<String>,
    pub time_limit_ms: Option<u64>,
    pub memory_limit_mb: Option<u64>,
    pub cases: Vec<NewCase>,
}

/// A folder of cases, a Competitive Companion JSON file, or a CPH .prob file.
pub fn read(path: &Path) -> Result<Imported> {
    let imported =
        if path.is_dir() { folder::read(path) } else { companion::parse(&saved::read_text(path).blame(Kind::Usage)?) };
    imported.with_context(|| format!("cannot import {}", path.display())).blame(Kind::Data)
}

impl Imported {
    /// Zero stands for a limit that the source does not know.
    fn with_limits(self, time_ms: Option<f64>, memory_mb: Option<f64>) -> Result<Self> {
        let checked = |limit: Option<f64>, range: std::ops::RangeInclusive<u64>, unit| {
            let Some(limit) = limit.filter(|&limit| limit != 0.0) else { return Ok(None) };
            let whole = limit.round() as u64;
            ensure!(
                range.contains(&whole),
                "a limit of {limit} {unit} is not from {} to {}",
                range.start(),
                range.end()
            );
            Ok(Some(whole))
        };
        let time_limit_ms = checked(time_ms, TIME_LIMITS_MS, "ms")?;
        Ok(Self { time_limit_ms, memory_limit_mb: checked(memory_mb, MEMORY_LIMITS_MB, "MB")?, ..self })
    }
}
