//! The known mistake that a solution makes, or else what its failures share. The lab does the counting.

use anyhow::Result;
use problem_lab::protocol::{Pattern, Topic};

use super::evidence::Run;
use super::{Evidence, Finding, FindingKind};
use crate::judge::{Judge, Verdict};
use crate::oracle::Oracle;
use crate::progress::Progress;

const LEAST_FAILURES: usize = 3;

pub fn find(oracle: &Oracle, judge: &Judge, evidence: &mut Evidence, progress: &Progress) -> Result<Vec<Finding>> {
    if !evidence.has_a_failure() {
        return Ok(Vec::new());
    }
    evidence.observe_probes(judge, progress)?;
    if let Some(finding) = only_the_layout(evidence) {
        return Ok(vec![finding]);
    }
    let Some(lab) = oracle.lab_with_cases()? else { return Ok(Vec::new()) };
    let mut tested = Vec::new();
    let diagnosis = loop {
        let mut diagnosis = lab.diagnose(evidence.observations(), tested.clone())?;
        let has_held_back = !diagnosis.suspects.is_empty() && evidence.observe_held_back(judge, progress)?;
        if diagnosis.follow_ups.is_empty() && !has_held_back {
            break diagnosis;
        }
        tested.append(&mut diagnosis.tested);
        evidence.add_probes(diagnosis.follow_ups);
        evidence.observe_probes(judge, progress)?;
    };
    if let Some(Pattern { sentence, situations }) = diagnosis.pattern {
        return Ok(vec![Finding {
            topic: Some(Topic::Situations(situations)),
            ..Finding::new(FindingKind::Situation, sentence)
        }]);
    }

    let (all, failing) = (evidence.runs.len(), evidence.failing().count());
    let twins = match diagnosis.suspects.len() {
        1 => String::new(),
        count => format!(" It is one of {count} that match, and these cases cannot tell them apart."),
    };
    let finding = |(name, sentence): (String, Option<String>)| {
        let sentence = sentence.map_or(String::new(), |sentence| format!(": {sentence}"));
        let what = if name.contains(" + ") {
            format!("the two known mistakes {name} do together")
        } else {
            format!("the known mistake {name} does")
        };
        let message =
            format!("On all {all} cases, {failing} of them failing, it prints just what {what}{sentence}.{twins}");
        Finding {
            topic: Some(Topic::Mistake(name.clone())),
            name: Some(name),
            ..Finding::new(FindingKind::Mistake, message)
        }
    };
    Ok(diagnosis.suspects.into_iter().map(finding).collect())
}

/// The lab would blame whatever makes an answer long enough to show it.
fn only_the_layout(evidence: &Evidence) -> Option<Finding> {
    let has_the_values = |run: &Run| {
        run.verdict == Verdict::WA
            && run
                .output
                .as_ref()
                .is_some_and(|output| output.split_whitespace().eq(run.example.answer.split_whitespace()))
    };
    let failing = evidence.failing().count();
    let is_the_cause = failing >= LEAST_FAILURES && evidence.failing().all(has_the_values);
    let sentence = format!("In all {failing} failing cases, the values are right. Only spaces or line breaks differ.");
    is_the_cause.then(|| Finding::new(FindingKind::Situation, sentence))
}
