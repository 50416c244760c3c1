//! The few steps of the right run that matter.

use problem_lab::protocol::{Part, Told, Topic};

use crate::oracle::Oracle;
use crate::search::Counterexample;

const FIRST_STEPS: usize = 2;
const LAST_STEPS: usize = 6;

/// Those that bear on a finding's `topic`, if the lab can tell, and otherwise the first and the last.
/// The explanation stands without them.
pub fn that_matter(oracle: &Oracle, found: &Counterexample, topic: Option<Topic>) -> Told {
    let told = topic.and_then(|topic| oracle.lab_with_cases().ok()??.tell(&found.input, topic).ok());
    // A situation of the input itself, such as its size, has only the frame that sets the scene.
    let has_news = |told: &Told| told.steps.iter().any(|(number, _)| *number != Some(1) || told.instead.is_some());
    told.filter(has_news).or_else(|| of_the_whole_run(oracle, found)).unwrap_or_default()
}

fn of_the_whole_run(oracle: &Oracle, found: &Counterexample) -> Option<Told> {
    let recording = oracle.lab_with(Part::Frames).ok()??.film(&found.input).ok()?;
    if !recording.answer.split_whitespace().eq(found.expected.split_whitespace()) {
        return None;
    }
    // The first frame only sets the scene, and the last states the answer.
    let frames = recording.frames.get(1..recording.frames.len() - 1)?;
    let steps = (2..).zip(frames).map(|(number, frame)| (Some(number), frame.caption.clone())).collect();
    Some(Told { steps: without_the_middle(steps), instead: None })
}

/// A reduced input ends soon after the step that goes wrong, so most of those that are kept are the last.
fn without_the_middle(mut steps: Vec<(Option<usize>, String)>) -> Vec<(Option<usize>, String)> {
    if steps.len() > FIRST_STEPS + 1 + LAST_STEPS {
        let middle = FIRST_STEPS..steps.len() - LAST_STEPS;
        let gap = (None, format!("... {} more steps ...", middle.len()));
        steps.splice(middle, [gap]);
    }
    steps
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_long_run_keeps_its_start_and_its_end() {
        let shown = |count: usize| {
            let steps = super::without_the_middle((1..=count).map(|step| (Some(step), step.to_string())).collect());
            Vec::from_iter(steps.into_iter().map(|(_, caption)| caption)).join(" ")
        };
        assert_eq!([9, 20].map(shown), ["1 2 3 4 5 6 7 8 9", "1 2 ... 12 more steps ... 15 16 17 18 19 20"]);
    }
}
