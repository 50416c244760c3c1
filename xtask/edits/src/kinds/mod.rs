//! The kinds of edit. To add one, write a function that offers its edits, and list it in [`KINDS`].

mod branches;
mod collections;
mod companions;
mod conditions;
mod counting;
mod ends;
mod exchanges;
mod formulas;
mod fresh;
mod gaps;
mod guards;
mod logic;
mod names;
mod printing;
mod resets;
mod sizes;
mod stale;
mod statements;
mod stored;
mod terms;
#[cfg(test)]
mod tests;
mod ties;
mod tokens;
mod twins;
mod values;
mod words;

use self::words::{quoted, this_statement};
use crate::edit::{Change, Edit};
use crate::outline::Outline;
use crate::tree::Node;

enum Kind {
    /// It is asked about every node of every simple statement and loose expression.
    Node(for<'t> fn(&mut Offers<'_, 't>, Node<'t>)),
    /// It is asked about each of those as a whole.
    Site(for<'t> fn(&mut Offers<'_, 't>, Node<'t>)),
    Program(fn(&mut Offers)),
}

/// Each with the rank of its likeliest edits. A rank only orders them: the first round takes the lowest. It follows how many
/// real programs a kind has mended for each edit that it offered.
const KINDS: &[(usize, Kind)] = &[
    (0, Kind::Program(names::a_misspelt_name)),
    (0, Kind::Program(ties::loops_exchanged)),
    (0, Kind::Program(ties::row_for_column)),
    (0, Kind::Program(statements::another_jump)),
    (0, Kind::Program(collections::added_once)),
    (0, Kind::Node(sizes::no_limit)),
    (0, Kind::Node(logic::bracketed)),
    (1, Kind::Node(tokens::another_operator)),
    (1, Kind::Node(formulas::kept_in_range)),
    (1, Kind::Node(formulas::the_larger_for_the_sum)),
    (1, Kind::Program(branches::another_keyword)),
    (2, Kind::Program(ends::nothing_found)),
    (2, Kind::Program(statements::a_jump_added)),
    (2, Kind::Program(ends::nothing_collected)),
    (2, Kind::Program(ends::picked_twice)),
    (2, Kind::Program(guards::a_value_skipped)),
    (2, Kind::Program(sizes::a_mark_reached)),
    (3, Kind::Program(statements::removed)),
    (3, Kind::Program(resets::emptied)),
    (3, Kind::Node(collections::walked_otherwise)),
    (3, Kind::Program(counting::only_so_far)),
    (4, Kind::Node(tokens::another_constant)),
    (4, Kind::Program(ends::nobody_left)),
    (4, Kind::Program(branches::only_once)),
    (4, Kind::Program(stale::moved_on)),
    (5, Kind::Node(names::another_function)),
    (5, Kind::Node(printing::on_one_line)),
    (5, Kind::Program(ties::decided_in_order)),
    (5, Kind::Program(companions::a_companion)),
    (5, Kind::Program(companions::as_in_a_like_branch)),
    (5, Kind::Program(exchanges::sizes_exchanged)),
    (6, Kind::Program(guards::a_cell_skipped)),
    (6, Kind::Node(tokens::one_more_or_less)),
    (6, Kind::Program(tokens::tables_reordered)),
    (7, Kind::Program(counting::another_count)),
    (7, Kind::Node(counting::another_range)),
    (7, Kind::Node(tokens::two_exchanged)),
    (7, Kind::Node(tokens::a_part_left_out)),
    (7, Kind::Node(tokens::negated)),
    (8, Kind::Node(names::another_variable)),
    (8, Kind::Node(names::another_member)),
    (8, Kind::Site(names::another_pair)),
    (8, Kind::Program(statements::moved)),
    (8, Kind::Program(statements::written_back)),
    (8, Kind::Program(statements::in_a_loop_of_its_own)),
    (9, Kind::Program(stored::written_only_if)),
    (9, Kind::Program(stored::retired)),
    (9, Kind::Program(branches::done_before_the_break)),
    (10, Kind::Node(stored::unreached)),
    (10, Kind::Node(stored::like_the_last_cell)),
    (10, Kind::Program(exchanges::assigned_the_other_way)),
    (10, Kind::Program(stored::its_own_mark)),
    (10, Kind::Program(stored::another_value)),
    (10, Kind::Program(sizes::wrapped)),
    (10, Kind::Node(collections::copied)),
    (10, Kind::Node(collections::other_brackets)),
    (10, Kind::Program(stale::worked_out_again)),
    (10, Kind::Program(logic::or_else_stopped)),
    (12, Kind::Program(logic::narrowed)),
    (12, Kind::Program(branches::always)),
    (12, Kind::Program(tokens::another_direction)),
    (12, Kind::Program(resets::reset)),
    (12, Kind::Program(statements::copied)),
    (16, Kind::Program(stale::a_flag_set)),
    (16, Kind::Program(terms::another_term)),
    (18, Kind::Program(sizes::from_the_sample)),
    // It comes last, since it repeats the others.
    (10, Kind::Program(twins::in_like_places)),
];

/// Where a kind puts its edits. The ranks that it gives count from its own.
struct Offers<'a, 't> {
    outline: &'a Outline<'t>,
    /// Every node of every site.
    nodes: Vec<Node<'t>>,
    /// The names that look like the input's sizes, the likeliest first.
    sizes: Vec<&'t str>,
    has_mixed_pairs: bool,
    rank: usize,
    edits: Vec<Edit<'t>>,
}

/// The likeliest come first.
pub fn all_edits<'t>(outline: &Outline<'t>) -> Vec<Edit<'t>> {
    let mut nodes: Vec<Node> = outline.sites.iter().flat_map(|site| site.node.descendants()).collect();
    // A lambda's sites lie inside another.
    nodes.sort_by_key(Node::id);
    nodes.dedup();
    nodes.retain(|node| !node.ancestors().any(|outer| outer.is(&["lambda_parameters", "template_argument_list"])));
    let (source, sizes) = (outline.source, sizes::names(outline, &nodes));
    let has_mixed_pairs = source.root().descendants().into_iter().any(|it| values::is_a_mixed_pair(source, it));
    let mut offers = Offers { outline, nodes: nodes.clone(), sizes, has_mixed_pairs, rank: 0, edits: Vec::new() };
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

    fn put_under(&mut self, rank: usize, statement: Node<'t>, test: &str) {
        let head = self.outline.source.if_head(test);
        let change = Change::Replace(statement, format!("{head} {}", self.text(statement)));
        let words = format!("{} put before {}", quoted(&head), this_statement(self.outline.source, statement));
        self.add(rank, statement, words, vec![change]);
    }
}
