//! The search, against a made-up program: case `n` needs the edits of the bugs whose numbers divide `n`.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use anyhow::Result;
use rstest::rstest;

use super::climb::{Prover, Ruling, Summit, climb, with_longer_arrays};
use super::editor::Candidate;
use super::judged::Case;
use super::screen::Screen;
use super::sifting::Sifter;
use super::trials::{Tester, Trace};
use crate::judge::Verdict;
use crate::progress::Progress;
use crate::workspace::Example;

/// It mends bug 2 as well, in the search's cases only.
const LUCKY: usize = 1;
/// It does all that edit 2 does.
const TWIN: usize = 10;
/// It mends bug 2, and breaks the other cases.
const HARMFUL: usize = 0;
/// The first round ends before it.
const LATE: usize = 11;
const SEARCHED: usize = 60;
const AN_HOUR: Duration = Duration::from_secs(3600);

struct Program<'a> {
    bugs: &'a [usize],
    /// With switches in it, it passes this case whatever the edits.
    lucky_case: usize,
    /// And it fails this one.
    spoilt_case: usize,
    /// Its input is as short as any, but it asks for many turns.
    heavy_case: usize,
    /// In the multiples of 6 up to this, the bugs cancel until one is mended.
    cancelling: usize,
    /// Every case but this one needs all the edits.
    entangled: Option<usize>,
    /// The steps of a case that shows a bug. The others take 10, and one that takes fewer has crashed.
    work: u64,
    candidates: Vec<Candidate>,
    proven: Option<Vec<usize>>,
}

/// Edit `n` is on line `100 + n`.
fn candidate(number: usize) -> Candidate {
    Candidate { number, line: 100 + number, switches: vec![(number, 1)], blocks: vec![0] }
}

impl<'a> Program<'a> {
    fn with(bugs: &'a [usize]) -> Self {
        Self {
            bugs,
            lucky_case: 0,
            spoilt_case: 0,
            heavy_case: 0,
            cancelling: 0,
            entangled: None,
            work: 10,
            candidates: (0..LATE).map(candidate).collect(),
            proven: None,
        }
    }

    fn work_of(&self, case: usize) -> u64 {
        if case == self.heavy_case {
            1_000_000
        } else if self.passes_with(&[], case) {
            10
        } else {
            self.work
        }
    }

    fn passes_with(&self, edits: &[usize], case: usize) -> bool {
        let stands_in = |edit: &usize| [TWIN, HARMFUL].contains(edit) || (*edit == LUCKY && case <= SEARCHED);
        let is_mended = |bug: &usize| edits.contains(bug) || (*bug == 2 && edits.iter().any(stands_in));
        let is_broken = edits.contains(&HARMFUL) && !case.is_multiple_of(2);
        let shows = |bug: &usize| case.is_multiple_of(*bug) || self.entangled.is_some_and(|simple| case != simple);
        let cancel = edits.is_empty() && case.is_multiple_of(6) && case <= self.cancelling;
        cancel || !is_broken && self.bugs.iter().all(|bug| !shows(bug) || is_mended(bug))
    }
}

impl Tester for Program<'_> {
    fn candidates(&self) -> &[Candidate] {
        &self.candidates
    }

    fn widen(&mut self) -> bool {
        let has_more = self.candidates.len() == LATE;
        self.candidates.extend(has_more.then(|| candidate(LATE)));
        has_more
    }

    fn time_to_widen(&self) -> Duration {
        Duration::ZERO
    }

    fn passes(&self, edits: &[usize], case: &Example, most_steps: u64) -> Result<bool> {
        let case = case.input.parse()?;
        let ends = self.work_of(case) <= most_steps && case != self.spoilt_case;
        Ok(ends && (case == self.lucky_case || self.passes_with(edits, case)))
    }

    fn trace(&self, edits: &[usize], case: &Example, most_steps: u64) -> Result<Trace> {
        let work = self.work_of(case.input.parse()?).min(most_steps);
        Ok(Trace {
            passes: self.passes(edits, case, most_steps)?,
            is_cut_short: work < 10,
            blocks: HashSet::from([0]),
            work,
        })
    }
}

impl Prover for Program<'_> {
    fn prove(&mut self, edits: &[usize], _: Option<&dyn Tester>) -> Result<Ruling> {
        let failed = (1..=2 * SEARCHED).find(|&case| !self.passes_with(edits, case));
        self.proven = failed.is_none().then(|| edits.to_vec());
        Ok(failed.map_or(Ruling::Proven, |case| Ruling::FailsOn(example(case))))
    }
}

/// The first third have one answer.
fn example(case: usize) -> Example {
    let answer = if case <= SEARCHED / 3 { 0 } else { case };
    Example { name: String::new(), input: case.to_string(), answer: answer.to_string() }
}

fn judged(passes: impl Fn(usize) -> bool, failure: Verdict) -> Vec<Case> {
    let verdict = |case| if passes(case) { Verdict::AC } else { failure };
    (1..=SEARCHED).map(|case| Case { example: example(case), verdict: verdict(case) }).collect()
}

/// How it ends, and the edits that were proven.
fn search(mut tester: Program, time: Duration) -> (Summit, Option<Vec<usize>>) {
    let (mut prover, progress) =
        (Program { entangled: tester.entangled, ..Program::with(tester.bugs) }, Progress::new(|_| ()));
    let cases = judged(|case| prover.passes_with(&[], case), Verdict::WA);
    let mut sifter = Sifter::new(&mut tester, cases, Instant::now() + time, 1, &progress).unwrap();
    (climb(&mut sifter, &mut prover).unwrap(), prover.proven)
}

#[rstest]
#[case::one_edit(&[3], &[])]
#[case::not_the_lucky_one(&[2], &[110])]
#[case::two_edits(&[3, 5], &[])]
#[case::three_edits(&[3, 4, 5], &[])]
#[case::from_a_wider_round(&[LATE], &[])]
#[case::one_from_each_round(&[3, LATE], &[])]
fn the_edits_that_pass_everything_are_found(#[case] bugs: &[usize], #[case] other_lines: &[usize]) {
    let mended = Summit::Mended { other_lines: other_lines.to_vec() };
    assert_eq!(search(Program::with(bugs), AN_HOUR), (mended, Some(bugs.to_vec())));
}

#[rstest]
#[case::four_are_too_many(&[3, 4, 5, 7])]
#[case::one_bug_has_no_edit(&[3, 13])]
fn progress_is_never_shown(#[case] bugs: &[usize]) {
    assert_eq!(search(Program::with(bugs), AN_HOUR), (Summit::Exhausted, None));
}

#[test]
fn a_case_that_only_fails_without_the_switches_is_passed_over() {
    assert_eq!(search(Program { lucky_case: 3, ..Program::with(&[3]) }, AN_HOUR).1, Some(vec![3]));
}

#[test]
fn no_edit_is_blamed_for_a_case_that_is_heavy_or_that_the_switches_spoil() {
    for case in (1..=SEARCHED).filter(|case| !case.is_multiple_of(3)) {
        let heavy = search(Program { heavy_case: case, ..Program::with(&[3]) }, AN_HOUR).1;
        let spoilt = search(Program { spoilt_case: case, ..Program::with(&[3]) }, AN_HOUR).1;
        assert_eq!((heavy, spoilt), (Some(vec![3]), Some(vec![3])), "case {case}");
    }
}

#[test]
fn a_rare_failure_may_take_far_more_work_than_what_passes() {
    assert_eq!(search(Program { work: 200_000, ..Program::with(&[9]) }, AN_HOUR).1, Some(vec![9]));
}

#[test]
fn a_run_that_is_cut_short_is_expected_to_take_what_others_do() {
    let (mut program, progress) = (Program { work: 1, ..Program::with(&[3]) }, Progress::new(|_| ()));
    let cases = judged(|case| program.passes_with(&[], case), Verdict::WA);
    let sifter = Sifter::new(&mut program, cases, Instant::now() + AN_HOUR, 1, &progress).unwrap();
    let trace = sifter.trace(&[], 29).unwrap();
    assert_eq!((trace.work, sifter.work_to_expect(29, &trace)), (1, 10));
}

/// A case takes 1,000 steps for each byte of its input, but never ends if those are a multiple of 3.
struct Looping;

impl Tester for Looping {
    fn candidates(&self) -> &[Candidate] {
        &[]
    }

    fn widen(&mut self) -> bool {
        false
    }

    fn time_to_widen(&self) -> Duration {
        Duration::ZERO
    }

    fn passes(&self, edits: &[usize], case: &Example, most_steps: u64) -> Result<bool> {
        Ok(self.trace(edits, case, most_steps)?.passes)
    }

    fn trace(&self, _: &[usize], case: &Example, most_steps: u64) -> Result<Trace> {
        let passes = !case.input.len().is_multiple_of(3);
        let work = if passes { 1000 * case.input.len() as u64 } else { most_steps };
        Ok(Trace { passes, is_cut_short: !passes, blocks: HashSet::new(), work })
    }
}

#[rstest]
#[case::time(Verdict::TLE)]
#[case::memory(Verdict::MLE)]
#[case::output(Verdict::OLE)]
fn an_endless_case_is_expected_to_take_what_one_of_its_length_does(#[case] limit: Verdict) {
    let mut cases = judged(|case| !case.is_multiple_of(3), limit);
    for (index, case) in cases.iter_mut().enumerate() {
        case.example.input = "x".repeat(index + 1);
    }
    let (mut program, progress) = (Looping, Progress::new(|_| ()));
    let sifter = Sifter::new(&mut program, cases, Instant::now() + AN_HOUR, 1, &progress).unwrap();
    let expected = |index| sifter.work_to_expect(index, &sifter.trace(&[], index).unwrap());
    // Past the cases with the common answer, the lengths that are measured are 22, 29, 37, 44, 52 and 59.
    assert_eq!((expected(2), expected(29)), (22_000, 37_000));
}

#[rstest]
#[case::a_few(6, true)]
#[case::many(7, false)]
fn a_step_may_break_cases_that_passed_by_luck(#[case] lucky: usize, #[case] is_followed: bool) {
    // Edit 2 mends the 20 even cases that are no multiples of 3.
    let (mut program, progress) = (Program { cancelling: 6 * lucky, ..Program::with(&[2, 3]) }, Progress::new(|_| ()));
    let cases = judged(|case| program.passes_with(&[], case), Verdict::WA);
    let sifter = Sifter::new(&mut program, cases, Instant::now() + AN_HOUR, 1, &progress).unwrap();
    assert_eq!(sifter.standing(&[2]).unwrap().case_to_mend(0).is_some(), is_followed);
}

#[test]
fn a_case_with_a_common_answer_waits_its_turn() {
    let (mut program, progress) = (Program::with(&[3]), Progress::new(|_| ()));
    let cases = judged(|case| program.passes_with(&[], case), Verdict::WA);
    let sifter = Sifter::new(&mut program, cases, Instant::now() + AN_HOUR, 1, &progress).unwrap();
    let index = sifter.standing(&[]).unwrap().case_to_mend(0).unwrap();
    assert_eq!(index + 1, 21);
}

#[test]
fn a_step_that_mends_one_case_alone_is_followed() {
    assert_eq!(search(Program { entangled: Some(21), ..Program::with(&[3, 5]) }, AN_HOUR).1, Some(vec![3, 5]));
}

/// Edit 0 does both what 1 and what 2 does.
struct Arrays<'a> {
    passing: &'a [usize],
    proven: Option<usize>,
}

impl Prover for Arrays<'_> {
    fn prove(&mut self, edits: &[usize], _: Option<&dyn Tester>) -> Result<Ruling> {
        if !self.passing.contains(&edits[0]) {
            return Ok(Ruling::Unbuilt);
        }
        self.proven = Some(edits[0]);
        Ok(Ruling::Proven)
    }
}

#[rstest]
#[case::one_is_short(&[0, 2], Some(2))]
#[case::both_are(&[0], Some(0))]
#[case::neither_is(&[], None)]
fn no_more_arrays_are_lengthened_than_need_it(#[case] passing: &[usize], #[case] proven: Option<usize>) {
    let mut arrays = Arrays { passing, proven: None };
    let is_mended = with_longer_arrays(&mut arrays, &[0, 1, 2]).unwrap();
    assert_eq!((is_mended, arrays.proven), (proven.is_some(), proven));
}

#[test]
fn nothing_is_tried_after_the_deadline() {
    assert_eq!(search(Program::with(&[3]), Duration::ZERO), (Summit::OutOfTime, None));
}

/// It has thousands of edits. One mends half of the cases, and another mends all.
struct Crowd {
    candidates: Vec<Candidate>,
    /// With the first, it mends all too.
    other_half: Option<usize>,
}

const HALF_A_MEND: usize = 0;
const WHOLE_MEND: usize = 2999;

impl Tester for Crowd {
    fn candidates(&self) -> &[Candidate] {
        &self.candidates
    }

    fn widen(&mut self) -> bool {
        false
    }

    fn time_to_widen(&self) -> Duration {
        Duration::ZERO
    }

    fn passes(&self, edits: &[usize], case: &Example, _: u64) -> Result<bool> {
        let are_both_halves = self.other_half.is_some_and(|other| edits == [HALF_A_MEND, other]);
        Ok(are_both_halves
            || edits == [WHOLE_MEND]
            || edits == [HALF_A_MEND] && case.input.parse::<usize>()? <= 2 * SEARCHED / 3)
    }

    fn trace(&self, edits: &[usize], case: &Example, most_steps: u64) -> Result<Trace> {
        let passes = self.passes(edits, case, most_steps)?;
        Ok(Trace { passes, is_cut_short: false, blocks: HashSet::from([0]), work: 10 })
    }
}

#[test]
fn the_edits_beside_one_that_mends_some_cases_are_tried_early() {
    let on_its_line = |number| Candidate { line: number % WHOLE_MEND, ..candidate(number) };
    let (mut crowd, progress) =
        (Crowd { candidates: (0..=WHOLE_MEND).map(on_its_line).collect(), other_half: None }, Progress::new(|_| ()));
    let cases = judged(|_| false, Verdict::WA);
    let mut sifter = Sifter::new(&mut crowd, cases, Instant::now() + AN_HOUR, 1, &progress).unwrap();
    let mut prover = Arrays { passing: &[WHOLE_MEND], proven: None };
    climb(&mut sifter, &mut prover).unwrap();
    assert_eq!((prover.proven, sifter.tried.contains(&(WHOLE_MEND - 1))), (Some(WHOLE_MEND), false));
}

#[test]
fn one_unlikely_edit_is_preferred_to_two_likely_ones() {
    let far_apart = |number| Candidate { line: 10 * number, ..candidate(number) };
    let mut crowd = Crowd { candidates: (0..=WHOLE_MEND).map(far_apart).collect(), other_half: Some(1) };
    let progress = Progress::new(|_| ());
    let cases = judged(|_| false, Verdict::WA);
    let mut sifter = Sifter::new(&mut crowd, cases, Instant::now() + AN_HOUR, 1, &progress).unwrap();
    let mut prover = Arrays { passing: &[HALF_A_MEND, WHOLE_MEND], proven: None };
    climb(&mut sifter, &mut prover).unwrap();
    assert_eq!(prover.proven, Some(WHOLE_MEND));
}

#[rstest]
#[case::the_first_handful_whole(0, true, &[3, 4, 5, 6, 7, 8])]
#[case::those_that_fail_a_trial_and_all_after_the_second(1, true, &[5, 7, 8])]
#[case::some_later_handfuls_whole(8, true, &[3, 4, 5, 6, 7, 8])]
#[case::all_where_there_are_no_trials(1, false, &[3, 4, 5, 6, 7, 8])]
fn fresh_cases_are_picked(#[case] earlier: u32, #[case] has_a_tester: bool, #[case] picked: &[usize]) {
    let program = Program { spoilt_case: 7, ..Program::with(&[3, 5]) };
    let mut screen = Screen::new(&[3], has_a_tester.then_some(&program), 3);
    for _ in 0..earlier {
        screen.pick_from(Vec::new(), 1).unwrap();
    }
    screen.pick_from((3..=8).map(example).collect(), 1).unwrap();
    assert_eq!(Vec::from_iter(screen.picked.iter().map(|case| case.input.parse::<usize>().unwrap())), picked);
}

#[rstest]
#[case::quick(&[3], 3, 1, 40)]
#[case::fairly_quick(&[3], 3, 50, 20)]
#[case::slow_but_worth_the_wait(&[3], 3, 120, 12)]
#[case::slower(&[3], 3, 500, 3)]
#[case::never_none(&[3], 3, 60_000, 1)]
#[case::several_edits(&[3, 5], 3, 50, 40)]
#[case::a_rare_failure(&[3], 200, 50, 50)]
#[case::a_rare_failure_of_a_slow_program(&[3], 200, 500, 16)]
fn the_handfuls_follow_from_the_doubt_and_the_time_for_one(
    #[case] edits: &[usize],
    #[case] rarity: usize,
    #[case] millis: u64,
    #[case] handfuls: u32,
) {
    let program = Program::with(edits);
    let (mut screen, mut done) = (Screen::new(edits, Some(&program), rarity), 0);
    while screen.wants_more(done * Duration::from_millis(millis)) {
        screen.pick_from(Vec::new(), 1).unwrap();
        done += 1;
    }
    assert_eq!(done, handfuls);
}
