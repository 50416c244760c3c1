//! Files that xtask writes where the user asks.
//!
//! Each ends with a checksum of itself. So a page or a bundle can be made again under the same name, while any
//! other file, or one of ours that was edited since, is never overwritten.

use std::fs;
use std::path::{self, Path};

use anyhow::{Context, Result};

use crate::fault::Kind;
use crate::process::Scratch;

const SEAL: &str = "made by cargo xtask, checksum ";

/// `text` and a last line that is a comment between `open` and `close`.
pub fn sealed(text: &str, (open, close): (&str, &str)) -> String {
    format!("{text}{open}{SEAL}{}{close}\n", checksum(text))
}

/// Call before long work, so that a refusal comes at once.
pub fn check_replaceable(path: &Path) -> Result<()> {
    let is_ours = |text: &str| {
        let (body, last_line) = text.split_at(text.trim_end().rfind('\n').map_or(0, |newline| newline + 1));
        text.is_empty() || last_line.contains(&format!("{SEAL}{}", checksum(body)))
    };
    let may_replace = |file: fs::Metadata| file.is_file() && fs::read_to_string(path).is_ok_and(|text| is_ours(&text));
    if path.symlink_metadata().map_or(true, may_replace) {
        return Ok(());
    }
    let path = path.display();
    Err(Kind::Usage.error(format_args!("{path} exists, and is not as xtask left it; remove it or choose another name")))
}

/// All or nothing.
pub fn write(path: &Path, sealed_text: &str) -> Result<()> {
    check_replaceable(path)?;
    let staging = Scratch::staging(path::absolute(path)?.parent().context("the path names no file")?)?;
    fs::rename(staging.write("file", sealed_text)?, path).with_context(|| format!("cannot write {}", path.display()))
}

/// FNV-1a, which unlike std's hasher is the same in every version of Rust.
pub fn checksum(text: &str) -> String {
    let hash = text.bytes().fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    format!("{hash:08x}")
}
