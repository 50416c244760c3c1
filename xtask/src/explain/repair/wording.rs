//! What a search comes to, as evidence. An edit that passes every case may still not be what its author should write.

use std::time::Duration;

use anyhow::{Context, Result};

use super::judged::Judged;
use super::proof::Proof;
use crate::explain::finding::{Edit, Repair};
use crate::explain::{Finding, FindingKind};
use crate::files::{self, sealed};
use crate::text::count;

/// It keeps the mended copy.
pub fn finding(proof: &Proof, other_lines: &[usize], judged: &Judged, crash: Option<&str>) -> Result<Finding> {
    let (written, bytes) = proof.mended.as_ref().context("no edit was proven")?;
    let (source, judged, failing) = (proof.source, judged.count(), judged.failures());
    let folder = proof.workspace.cache("mended")?.join(sealed::checksum(&String::from_utf8_lossy(bytes)));
    let file = folder.join(source.file_name());
    files::write_whole(&file, bytes)?;

    let mut written: Vec<_> = written.iter().collect();
    written.sort_by_key(|edit| edit.line);
    let words = match written[..] {
        [only] => only.words.clone(),
        _ => count(written.len(), "edit"),
    };
    let (habit, now) = match proof.judge.habits() {
        [] => ("", "now"),
        _ => (", and the habit set aside", "with only the habit set aside"),
    };
    let crash = crash.map_or(String::new(), |place| format!("the crash at {place} is gone, and "));
    let more = match proof.known.len() - judged + proof.fresh {
        0 => String::new(),
        more => format!(", and {more} more"),
    };
    let mut message =
        format!("With {words}{habit}, {crash}it passes all {judged} cases, {failing} of which it fails {now}{more}.");
    if written.len() > 1 {
        for edit in &written {
            message += &format!(" Line {}: {}.", edit.line, edit.words);
        }
    }
    for edit in &written {
        // "In place of `r`" does not say which, in a line that has several. Each edit only knows its own change to a line.
        let replaced = Vec::from_iter(edit.splices.iter().map(|(range, _)| &source.text[range.clone()]));
        if let ([first, ..], [(line, old, new)]) = (&replaced[..], &edit.lines[..])
            && written.iter().flat_map(|edit| &edit.lines).filter(|(other, ..)| other == line).count() == 1
            && !first.is_empty()
            && old.matches(first).count() > replaced.iter().filter(|&text| text == first).count()
        {
            message += &format!(" Line {line} then reads `{new}`.");
        }
    }
    let others: Vec<String> = other_lines.iter().map(usize::to_string).collect();
    if !others.is_empty() {
        message += &format!(" An edit on line {} passed the small cases too.", others.join(" or "));
    }

    let text_of = |line: usize| source.text.lines().nth(line - 1).unwrap_or_default().trim().to_owned();
    let edits =
        written.iter().flat_map(|edit| edit.lines.clone()).map(|(line, old, new)| Edit { line, old, new }).collect();
    let mut code =
        Vec::from_iter(written.iter().map(|edit| (format!("{}:{}", source.name, edit.line), text_of(edit.line))));
    code.dedup();
    Ok(Finding {
        line: Some(written[0].line),
        code,
        repair: Some(Repair { file, edits }),
        ..Finding::new(FindingKind::Repair, message)
    })
}

/// `time` is what has run out, if it has.
pub fn nothing(tried: usize, time: Option<Duration>) -> String {
    let edits = count(tried, "edit");
    match time.map(|time| time.as_secs()) {
        None => format!("No small edit mends it: {edits} tried."),
        Some(seconds) => format!(
            "No small edit mends it, of the {edits} tried in {seconds} s. For more, pass --repair-seconds {}.",
            3 * seconds
        ),
    }
}
