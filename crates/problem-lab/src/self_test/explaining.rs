//! Whether `cargo xtask explain` tells the truth about a lab's own mistakes.

use super::committed::Committed;
use crate::diagnosis::{Diagnosis, Observation, Probe};
use crate::mistake::Mistake;
use crate::parts::Parts;
use crate::text::same_tokens;
use crate::{Lab, Size};

/// Seeds from here on are none that a diagnosis uses.
const FRESH: u64 = 1 << 20;

impl<T> Lab<T> {
    /// Asserts that every known mistake has a sentence, and that run as a solution it is named, along with none but
    /// its equal twins. Left out of the list, it must be taken for none but a twin, and seven in ten of them must get
    /// a situation.
    #[track_caller]
    pub fn assert_every_mistake_is_explained(self) {
        let lab = self.parts();
        let probes = [Committed::load().cases, lab.probes().expect("it has a generator and a reference")].concat();
        let small = lab.pool(FRESH + 1..FRESH + 4000, [Size::Tiny, Size::Small]);
        let pools = small.chain(lab.pool(FRESH + 1..FRESH + 200, [Size::Medium, Size::Large]));
        let fresh: Vec<String> = pools.map(|probe| probe.expect("it worked before").0).collect();

        let (all, mut twins, mut without_a_situation) = (lab.mistakes.len(), Vec::new(), Vec::new());
        for (index, mistake) in lab.mistakes.iter().enumerate() {
            let name = &mistake.name;
            assert!(mistake.sentence.is_some(), "{name} has no sentence");
            let observations = observe(mistake, &probes);
            let named = diagnose(&lab, mistake, observations.clone()).suspects;
            assert!(named.iter().any(|(suspect, _)| suspect == name), "{name} is taken for {named:?}");

            let mut without_it = lab.clone();
            without_it.mistakes.remove(index);
            let unlisted = diagnose(&without_it, mistake, observations);
            for other in without_it.mistakes {
                if named.iter().chain(&unlisted.suspects).any(|(suspect, _)| *suspect == other.name) {
                    let differs = fresh.iter().find(|input| other.output(input) != mistake.output(input));
                    assert_eq!(differs, None, "{name} is taken for {}", other.name);
                    twins.push(format!("{name} as {}", other.name));
                }
            }
            if unlisted.situation.is_none() {
                without_a_situation.push(name);
            }
        }
        let with = all - without_a_situation.len();
        println!("left out: {with} of {all} get a situation, all but {without_a_situation:?}; equal twins: {twins:?}");
        assert!(with * 10 >= all * 7, "fewer than seven in ten get a situation");
    }
}

/// As xtask does it, with `mistake` as the solution.
fn diagnose(lab: &Parts, mistake: &Mistake, mut observations: Vec<Observation>) -> Diagnosis {
    let first = lab.diagnosis(&observations).expect("the probes worked");
    if first.follow_ups.is_empty() {
        return first;
    }
    observations.extend(observe(mistake, &first.follow_ups));
    lab.diagnosis(&observations).expect("the probes worked")
}

fn observe(mistake: &Mistake, probes: &[Probe]) -> Vec<Observation> {
    let observation = |(input, answer): &Probe| {
        let output = mistake.output(input);
        let passed = output.as_ref().is_some_and(|output| same_tokens(output, answer));
        Observation { input: input.clone(), answer: answer.clone(), output, passed }
    };
    probes.iter().map(observation).collect()
}
