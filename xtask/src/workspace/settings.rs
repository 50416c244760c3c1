//! `[package.metadata.judge]`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use serde_json::Value;

use crate::check::Rule;

pub const TIME_LIMITS_MS: RangeInclusive<u64> = 1..=3_600_000;
pub const MEMORY_LIMITS_MB: RangeInclusive<u64> = 1..=1_048_576;

#[derive(Debug)]
pub struct Settings {
    pub title: Option<String>,
    pub url: Option<String>,
    pub time_limit_ms: u64,
    pub memory_limit_mb: u64,
    pub check: CheckSetting,
}

#[derive(Debug, PartialEq)]
pub enum CheckSetting {
    Rule(Rule),
    /// From the problem's folder.
    Program(PathBuf),
}

impl Settings {
    pub(super) fn parse(table: &Value) -> Result<Self> {
        let check = CheckSetting::Rule(Rule::Lines);
        let mut settings = Self { title: None, url: None, time_limit_ms: 2000, memory_limit_mb: 256, check };
        if !table.is_null() {
            for (key, value) in table.as_object().context("it must be a table")? {
                settings.set(key, value).with_context(|| format!("`{key} = {value}`"))?;
            }
        }
        Ok(settings)
    }

    fn set(&mut self, key: &str, value: &Value) -> Result<()> {
        let text = || value.as_str().map(str::to_owned).context("expected a string");
        let number = |range: RangeInclusive<u64>| {
            let number = value.as_u64().filter(|number| range.contains(number));
            number.with_context(|| format!("expected an integer from {} to {}", range.start(), range.end()))
        };
        match key {
            "title" => self.title = Some(text()?),
            "url" => self.url = Some(text()?),
            "time-limit-ms" => self.time_limit_ms = number(TIME_LIMITS_MS)?,
            "memory-limit-mb" => self.memory_limit_mb = number(MEMORY_LIMITS_MB)?,
            "check" => {
                let forms = r#"expected "lines", "tokens", "exact", { float = 1e-6 } or { program = "checker.cpp" }"#;
                self.check = check(value).context(forms)?;
            }
            _ => bail!("unknown key; the keys are title, url, time-limit-ms, memory-limit-mb and check"),
        }
        Ok(())
    }
}

fn check(value: &Value) -> Option<CheckSetting> {
    let only_key = |key: &str| value.as_object().filter(|table| table.len() == 1)?.get(key);
    if let Some(program) = only_key("program") {
        return Some(CheckSetting::Program(program.as_str()?.into()));
    }
    Some(CheckSetting::Rule(match value.as_str() {
        Some("lines") => Rule::Lines,
        Some("tokens") => Rule::Tokens,
        Some("exact") => Rule::Exact,
        _ => Rule::Float(only_key("float")?.as_f64().filter(|tolerance| *tolerance >= 0.0)?),
    }))
}
