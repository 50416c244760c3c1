//! One slip in two places or more: a line was copied with its mistake, or the column was treated as the row.

use std::collections::{BTreeMap, HashMap};
use std::mem;

use super::Offers;
use crate::edit::{Change, Edit};
use crate::scope::are_a_pair;
use crate::switched::outermost_function;

/// Only edits up to this rank get twins.
const MOST_RANK: usize = 45;
/// Of two lines, from 0 to 1.
const LEAST_LIKENESS: f64 = 0.7;
const MOST_PLACES: usize = 12;

/// It repeats edits that were offered before it.
pub fn in_like_places(offers: &mut Offers) {
    let (source, scope, mut singles) = (offers.outline.source, &offers.outline.scope, mem::take(&mut offers.edits));
    let mut groups: BTreeMap<_, Vec<&Edit>> = BTreeMap::new();
    for edit in singles.iter().filter(|edit| edit.rank <= MOST_RANK) {
        groups.entry((edit.at.parent().map(|it| it.kind()), shape(offers, edit))).or_default().push(edit);
    }
    let lines = Vec::from_iter(source.text.split('\n').map(str::trim));
    let mut known = HashMap::new();
    let mut are_twins = |a: &Edit, b: &Edit| {
        let (one, other) = (lines[a.at.line() - 1], lines[b.at.line() - 1]);
        let only_replaces = a.changes.iter().all(|change| matches!(change, Change::Replace(..)));
        if !(is_of_one_token(a) || only_replaces && a.words == b.words && a.at.line() != b.at.line()) {
            // A line may hold a statement inside another.
            return one == other && a.at.line() != b.at.line() && a.at.kind() == b.at.kind();
        } else if a.words != b.words {
            return a.at.line().abs_diff(b.at.line()) <= 1 && are_a_pair(source.of(a.at), source.of(b.at));
        }
        // Whoever takes one size for another does so in whatever they set up next.
        let is_a_size = scope.used_by(a.at).is_some_and(|it| scope.is_a_size(it));
        if is_a_size && a.at.line().abs_diff(b.at.line()) == 1 {
            return true;
        }
        let likeness = || strsim::normalized_levenshtein(one, other);
        *known.entry((one, other)).or_insert_with(likeness) >= LEAST_LIKENESS
    };

    for places in groups.values() {
        let mut has_joined = vec![false; places.len()];
        for (index, first) in places.iter().enumerate() {
            let later = Vec::from_iter((index + 1..places.len()).filter(|&at| are_twins(first, places[at])));
            let is_near = |other: &&Edit| outermost_function(other.at) == outermost_function(first.at);
            let next = later.first().map(|&at| places[at]).filter(is_near);
            // In `0 <= r <= n and 0 <= c <= n`, the next but one is the twin.
            let on_its_line = later.get(1).map(|&at| places[at]).filter(|it| it.at.line() == first.at.line());
            let is_the_same = |at: &usize| !is_of_one_token(first) || places[*at].words == first.words;
            let later = Vec::from_iter(later.into_iter().filter(is_the_same).take(MOST_PLACES - 1));
            let all = Vec::from_iter(later.iter().map(|&at| places[at]));
            let near = Vec::from_iter(all.iter().copied().filter(is_near));
            for next in next.into_iter().chain(on_its_line) {
                add(offers, 0, first, &[next]);
            }
            if !has_joined[index] && near.len() > 1 {
                add(offers, 0, first, &near);
            }
            if !has_joined[index] && all.len() > near.len() {
                add(offers, 8, first, &all);
            }
            for at in later {
                has_joined[at] |= is_near(&places[at]);
            }
        }
    }
    singles.append(&mut offers.edits);
    offers.edits = singles;
}

fn is_of_one_token(edit: &Edit) -> bool {
    matches!(edit.changes[..], [Change::Replace(..)])
}

fn add<'t>(offers: &mut Offers<'_, 't>, rank: usize, first: &Edit<'t>, others: &[&Edit<'t>]) {
    let mut lines = Vec::from_iter(others.iter().map(|it| it.at.line()));
    lines.dedup();
    let is_on_its_line = lines.extract_if(.., |line| *line == first.at.line()).count() > 0;
    let lines = Vec::from_iter(lines.iter().map(usize::to_string)).join(", ");
    let mut also = String::new();
    if others[0].words != first.words && is_of_one_token(first) {
        let place = if is_on_its_line { String::new() } else { format!(" on line {lines}") };
        also = format!(", and {}{place}", others[0].words.trim_end_matches(" here"));
    } else {
        if is_on_its_line {
            also += ", and again on this line";
        }
        if !lines.is_empty() {
            also += &format!(", and likewise on line {lines}");
        }
    }
    let changes = [first].iter().chain(others).flat_map(|edit| edit.changes.clone()).collect();
    offers.add(rank + first.rank * 3 / 2, first.at, format!("{}{also}", first.words), changes);
}

/// An edit without its place and what it keeps: `r + 1` for `r` has the shape of `c + 1` for `c`.
fn shape(offers: &Offers, edit: &Edit) -> Vec<[String; 2]> {
    let shape_of = |change: &Change| match change {
        Change::Replace(node, new) => {
            let old = offers.text(*node);
            let kept = if new.len() > old.len() { old } else { new };
            let is_kept = old.contains(kept) && new.contains(kept) && kept.starts_with(char::is_alphabetic);
            [old, new].map(|text| if is_kept { text.replacen(kept, "_", 1) } else { text.to_owned() })
        }
        Change::Remove(_) => Default::default(),
        Change::Join(_) => ["if", "else if"].map(String::from),
        Change::Insert(gap, text) => {
            let lines_down = gap.neighbour(offers.outline).line() as isize - edit.at.line() as isize;
            [format!("{lines_down} {}", gap.index == 0), text.clone()]
        }
    };
    edit.changes.iter().map(shape_of).collect()
}
