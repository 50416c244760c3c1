//! The replay as one page that needs no network.
//!
//! All of the user's text travels inside the compressed, base64 data, and the script only ever sets it as text.
//! So nothing in a caption or a file name can end the script or become markup.

use std::ops::Range;

use anyhow::Result;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use problem_lab::recording::Recording;
use serde::Serialize;

const PAGE: &str = include_str!("page/page.html");
const STYLE: &str = include_str!("page/page.css");
/// Each module comes after those that it imports.
const MODULES: [&str; 6] = [
    include_str!("page/timeline.js"),
    include_str!("page/painter.js"),
    include_str!("page/board.js"),
    include_str!("page/panels.js"),
    include_str!("page/player.js"),
    include_str!("page/main.js"),
];

/// `Replay` in timeline.js.
#[derive(Serialize)]
struct Replay<'a> {
    title: &'a str,
    source: &'a str,
    first: usize,
    recording: Recording,
}

pub fn page(title: &str, source: &str, mut recording: Recording, steps: Range<usize>) -> Result<String> {
    recording.frames.truncate(steps.end);
    let json = serde_json::to_vec(&Replay { title, source, first: steps.start, recording })?;
    let data = STANDARD.encode(miniz_oxide::deflate::compress_to_vec_zlib(&json, 4));
    // In one script the modules share a scope, and need no imports.
    let lines = MODULES.iter().flat_map(|module| module.lines()).filter(|line| !line.starts_with("import "));
    let script: Vec<&str> = lines.map(|line| line.strip_prefix("export ").unwrap_or(line)).collect();
    Ok(PAGE.replace("/* style */", STYLE).replace("/* script */", &script.join("\n")).replace("/* data */", &data))
}
