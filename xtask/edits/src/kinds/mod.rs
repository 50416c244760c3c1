//! The kinds of edit. To add one, write a function that offers its edits, and list it in [`KINDS`].

mod conditions;
mod ends;
mod fresh;
mod gaps;
mod guards;
mod names;
mod statements;
mod terms;
#[cfg(test)]
mod tests;
mod tokens;
mod twins;
mod values;

use crate::edit::{Change, Edit};
use crate::outline::Outline;
use crate::tree::Node;

const LONGEST_QUOTE: usize = 80;

enum Kind {
    /// It is asked about every node of every simple statement and loose expression.
    Node(for<'t> fn(&mut Offers<'_, 't>, Node<'t>)),
    /// It is asked about each of those as a whole.
    Site(for<'t> fn(&mut Offers<'_, 't>, Node<'t>)),
    Program(fn(&mut Offers)),
}

/// Each with the rank of its likeliest edits. A rank only orders them: the first round takes the lowest.
const KINDS: &[(usize, Kind)] = &[
    (0, Kind::Node(tokens::another_operator)),
    (2, Kind::Node(tokens::another_constant)),
    (3, Kind::Program(statements::another_jump)),
    (4, Kind::Node(names::another_variable)),
    (4, Kind::Node(names::another_member)),
    (4, Kind::Program(names::a_misspelt_name)),
    (5, Kind::Site(names::another_pair)),
    (5, Kind::Node(names::another_function)),
    (5, Kind::Program(tokens::tables_reordered)),
    (6, Kind::Node(tokens::two_exchanged)),
    (6, Kind::Program(statements::another_keyword)),
    (6, Kind::Program(statements::loops_exchanged)),
    (6, Kind::Program(names::row_for_column_in_tests)),
    (6, Kind::Program(ends::nothing_found)),
    (7, Kind::Node(tokens::a_part_left_out)),
    (8, Kind::Node(tokens::one_more_or_less)),
    (8, Kind::Node(tokens::negated)),
    (8, Kind::Program(guards::a_cell_skipped)),
    (8, Kind::Program(guards::a_value_skipped)),
    (8, Kind::Program(ends::nobody_left)),
    (9, Kind::Program(statements::moved)),
    (10, Kind::Program(statements::removed)),
    (11, Kind::Program(statements::a_jump_added)),
    (12, Kind::Program(statements::written_back)),
    (14, Kind::Node(tokens::kept_in_range)),
    (14, Kind::Program(guards::added_once)),
    (15, Kind::Program(statements::copied)),
    (16, Kind::Program(terms::another_term)),
    (20, Kind::Program(statements::reset)),
    (20, Kind::Node(tokens::walked_otherwise)),
    (45, Kind::Program(terms::mirrored)),
    // It comes last, since it repeats the others.
    (12, Kind::Program(twins::in_like_places)),
];

/// Where a kind puts its edits. The ranks that it gives count from its own.
struct Offers<'a, 't> {
    outline: &'a Outline<'t>,
    /// Every node of every site.
    nodes: Vec<Node<'t>>,
    rank: usize,
    edits: Vec<Edit<'t>>,
}

/// The likeliest come first.
pub fn all_edits<'t>(outline: &Outline<'t>) -> Vec<Edit<'t>> {
    let mut nodes: Vec<Node> = outline.sites.iter().flat_map(|site| site.node.descendants()).collect();
    // A lambda's sites lie inside another.
    nodes.sort_by_key(Node::id);
    nodes.dedup();
    let mut offers = Offers { outline, nodes: nodes.clone(), rank: 0, edits: Vec::new() };
    for (rank, kind) in KINDS {
        offers.rank = *rank;
        match kind {
            Kind::Node(offer) => nodes.iter().for_each(|&node| offer(&mut offers, node)),
            Kind::Site(offer) => outline.sites.iter().for_each(|site| offer(&mut offers, site.node)),
            Kind::Program(offer) => offer(&mut offers),
        }
    }
    offers.edits.sort_by_key(|edit| edit.rank);
    offers.edits
}

impl<'t> Offers<'_, 't> {
    fn text(&self, node: Node) -> &'t str {
        self.outline.source.of(node)
    }

    fn add(&mut self, rank: usize, at: Node<'t>, words: String, changes: Vec<Change<'t>>) {
        let mut replaced = Vec::new();
        for change in &changes {
            if let Change::Replace(node, _) = change {
                replaced.push(node.byte_range());
            }
        }
        replaced.sort_by_key(|range| range.start);
        // A node and a part of it cannot both be replaced.
        if replaced.windows(2).all(|pair| pair[0].end <= pair[1].start) {
            self.edits.push(Edit { rank: self.rank + rank, at, words, changes });
        }
    }

    fn replace(&mut self, rank: usize, node: Node<'t>, new: &str) {
        let words = format!("{} in place of {} here", quoted(new), quoted(self.text(node)));
        self.add(rank, node, words, vec![Change::Replace(node, new.to_owned())]);
    }
}

/// Code on one line of a sentence.
fn quoted(code: &str) -> String {
    let line = code.split_whitespace().collect::<Vec<_>>().join(" ");
    match line.char_indices().nth(LONGEST_QUOTE) {
        Some((end, _)) => format!("`{}...`", &line[..end]),
        None => format!("`{line}`"),
    }
}
