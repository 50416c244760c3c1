//! One slip in two places or more: a line was copied with its mistake, or the column was treated as the row.

use std::collections::{BTreeMap, HashMap};

use super::Offers;
use crate::edit::Change;
use crate::scope::are_a_pair;
use crate::switched::outermost_function;
use crate::tree::Node;

/// Only edits up to this rank get twins.
const MOST_RANK: usize = 30;
/// Of two lines, from 0 to 1.
const LEAST_LIKENESS: f64 = 0.7;
const MOST_PLACES: usize = 8;

struct Place<'t> {
    rank: usize,
    node: Node<'t>,
    new: String,
    words: String,
}

/// It repeats edits that were offered before it.
pub fn in_like_places<'t>(offers: &mut Offers<'_, 't>) {
    let source = offers.outline.source;
    let mut groups: BTreeMap<_, Vec<Place<'t>>> = BTreeMap::new();
    for edit in offers.edits.iter().filter(|edit| edit.rank <= MOST_RANK) {
        if let [Change::Replace(node, new)] = &edit.changes[..] {
            let (function, role) =
                (outermost_function(*node).map(|it| it.start_byte()), node.parent().map(|it| it.kind()));
            let place = Place { rank: edit.rank, node: *node, new: new.clone(), words: edit.words.clone() };
            groups.entry((function, role, shape(source.of(*node), new))).or_default().push(place);
        }
    }
    let line_of =
        |node: Node| source.text[source.line_start(node.start_byte())..].lines().next().unwrap_or_default().trim();
    let mut known = HashMap::new();
    let mut are_alike = |a: Node, b: Node| {
        let likeness = || strsim::normalized_levenshtein(line_of(a), line_of(b));
        *known.entry((a.line(), b.line())).or_insert_with(likeness) >= LEAST_LIKENESS
    };

    for places in groups.values() {
        for (index, first) in places.iter().enumerate() {
            let mut is_a_twin = |other: &&Place| match other.words == first.words {
                true => are_alike(first.node, other.node),
                false => {
                    other.node.line().abs_diff(first.node.line()) <= 1
                        && are_a_pair(source.of(first.node), source.of(other.node))
                }
            };
            let is_the_first = !places[index.saturating_sub(MOST_PLACES)..index].iter().any(|it| is_a_twin(&it));
            let mut later: Vec<&Place> = places[index + 1..].iter().take(MOST_PLACES - 1).filter(is_a_twin).collect();
            if let Some(next) = later.first() {
                add(offers, first, &[next]);
            }
            later.retain(|other| other.words == first.words);
            if is_the_first && later.len() > 1 {
                add(offers, first, &later);
            }
        }
    }
}

fn add<'t>(offers: &mut Offers<'_, 't>, first: &Place<'t>, others: &[&Place<'t>]) {
    let mut lines: Vec<String> = others.iter().map(|it| it.node.line().to_string()).collect();
    lines.dedup();
    let is_one_line = lines == [first.node.line().to_string()];
    let also = match (others[0].words == first.words, is_one_line) {
        (true, true) => ", and again on this line".to_owned(),
        (true, false) => format!(" and on line {}", lines.join(", ")),
        (false, true) => format!(", and {}", others[0].words.trim_end_matches(" here")),
        (false, false) => format!(", and {} on line {}", others[0].words.trim_end_matches(" here"), lines[0]),
    };
    let changes = [first].into_iter().chain(others.iter().copied()).map(|it| Change::Replace(it.node, it.new.clone()));
    offers.add(first.rank * 3 / 2, first.node, format!("{}{also}", first.words), changes.collect());
}

/// An edit without what it keeps: `r + 1` for `r` has the shape of `c + 1` for `c`.
fn shape(old: &str, new: &str) -> [String; 2] {
    let kept = if new.len() > old.len() { old } else { new };
    let is_kept = old.contains(kept) && new.contains(kept) && kept.starts_with(char::is_alphabetic);
    [old, new].map(|text| if is_kept { text.replacen(kept, "_", 1) } else { text.to_owned() })
}
