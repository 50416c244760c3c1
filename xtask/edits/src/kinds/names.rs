//! Edits that put one name in the place of another.

use super::values::{is_of_two_numbers, loop_ended_by};
use super::{Offers, quoted};
use crate::edit::Change;
use crate::scope::{NUMBER, Scope, Variable, is_written};
use crate::syntax::{FUNCTIONS, Language, NUMBERS};
use crate::tree::Node;

/// Of the libraries. Each may have been meant for another of its group.
const MEMBERS: &[(Language, &[&str])] = &[
    (Language::Cpp, &["min", "max"]),
    (Language::Cpp, &["first", "second"]),
    (Language::Cpp, &["front", "back"]),
    (Language::Java, &["min", "max"]),
    (Language::Java, &["MIN_VALUE", "MAX_VALUE"]),
    (Language::Java, &["poll", "peek"]),
    (Language::Java, &["pollFirst", "pollLast"]),
    (Language::Java, &["addFirst", "addLast"]),
    (Language::Python, &["min", "max"]),
    (Language::Python, &["pop", "popleft"]),
    (Language::Python, &["append", "appendleft", "extend"]),
    (Language::Python, &["any", "all"]),
];
/// What each place further down a list of likely names adds to the rank.
const LESS_LIKELY: usize = 9;

pub fn another_variable<'t>(offers: &mut Offers<'_, 't>, node: Node<'t>) {
    let scope = &offers.outline.scope;
    let Some(own) = scope.used_by(node) else { return };
    let is_assigned = is_written(offers.outline.source, node);
    let mut others: Vec<&Variable> = scope.visible_at(node.start_byte()).collect();
    others.retain(|other| other.kind == own.kind && other.name != own.name && other.name != "_");
    others.retain(|other| !is_assigned || scope.can_assign(other, node));
    others.sort_by_cached_key(|other| remoteness(own, other, node));
    if let Some(head) = loop_ended_by(offers, node) {
        let counts_from_one =
            head.descendants().iter().find(|it| it.is(NUMBERS)).is_some_and(|&it| offers.text(it) == "1");
        let sizes = Vec::from_iter(others.extract_if(.., |other| offers.sizes.contains(&other.name)));
        for (index, size) in sizes.into_iter().enumerate() {
            offers.replace(2 * index, node, size.name);
            if counts_from_one {
                offers.replace(2 * index, node, &format!("{} + 1", size.name));
            }
        }
    }
    for (index, other) in others.into_iter().enumerate() {
        offers.replace(LESS_LIKELY * index + strangeness(scope, own, other), node, other.name);
    }
}

/// In Python, a name that is never given a value, wherever it stands.
pub fn a_misspelt_name(offers: &mut Offers) {
    let (source, scope) = (offers.outline.source, &offers.outline.scope);
    let mut unknown = source.root().descendants();
    unknown.retain(|&node| {
        source.language == Language::Python && node.is(&["identifier"]) && scope.used_by(node).is_none()
    });
    unknown.retain(|node| !node.plays(&["name", "attribute", "function"]));
    for places in unknown.chunk_by(|a, b| source.of(*a) == source.of(*b)) {
        let name = source.of(places[0]);
        let is_alike = |other: &&Variable| 2 * strsim::levenshtein(name, other.name) <= name.len().max(2);
        for other in scope.visible_at(places[0].start_byte()).filter(is_alike).filter(|other| other.name != name) {
            let changes = places.iter().map(|&node| Change::Replace(node, other.name.to_owned())).collect();
            let also = if places.len() > 1 { " and below" } else { "" };
            offers.add(
                0,
                places[0],
                format!("{} in place of {} here{also}", quoted(other.name), quoted(name)),
                changes,
            );
        }
    }
}

/// A field, or a function of the library.
pub fn another_member<'t>(offers: &mut Offers<'_, 't>, node: Node<'t>) {
    if !node.is(&["identifier", "field_identifier"]) || !node.plays(&["field", "attribute", "function", "name"]) {
        return;
    }
    let (name, language) = (offers.text(node), offers.outline.source.language);
    // The halves of a pair that holds another have different types.
    if let Some(half) = node.parent().filter(|_| ["first", "second"].contains(&name))
        && (half.parent().is_some_and(|it| it.is(&["field_expression"])) || !is_of_two_numbers(offers, half.parts()[0]))
    {
        return;
    }
    let mut others =
        if node.plays(&["field", "attribute"]) { offers.outline.scope.fields_beside(name) } else { Vec::new() };
    others.sort_by_key(|other| strsim::levenshtein(name, other));
    for (_, group) in MEMBERS.iter().filter(|(own, group)| *own == language && group.contains(&name)) {
        // A C program has only the `min` or the `max` that it writes itself.
        let is_there = |other: &str| language != Language::Cpp || !defines(offers, name) || defines(offers, other);
        others.extend(group.iter().filter(|other| **other != name && is_there(other)));
    }
    for (index, other) in others.into_iter().enumerate() {
        offers.replace(LESS_LIKELY * index, node, other);
    }
}

/// As a function or as a macro.
fn defines(offers: &Offers, name: &str) -> bool {
    let macros = offers.outline.source.root().parts().into_iter().filter(|it| it.is(&["preproc_function_def"]));
    offers.outline.scope.functions.iter().any(|&(own, _)| own == name)
        || macros.filter_map(|it| it.field("name")).any(|own| offers.text(own) == name)
}

/// One of the program's own, with the same parameters. A function that was copied often still calls its original.
pub fn another_function<'t>(offers: &mut Offers<'_, 't>, call: Node<'t>) {
    let (scope, source) = (&offers.outline.scope, offers.outline.source);
    let (Some(own), Some(name)) = (scope.called_by(call), call.field("function").or(call.field("name"))) else {
        return;
    };
    // Such as `System.out.print`, beside a `print` of its own.
    if call.field("object").is_some_and(|object| source.of(object) == "System.out") {
        return;
    }
    let signature = |function: Node| {
        let parameters =
            function.field("declarator").unwrap_or(function).field("parameters").map_or(Vec::new(), |it| it.parts());
        Vec::from_iter([function].into_iter().chain(parameters).map(|it| it.field("type").map(|it| source.of(it))))
    };
    for &(other, function) in &scope.functions {
        let is_alike = strsim::normalized_levenshtein(other, source.of(name)) >= 0.5;
        let is_in_reach = function.parent() == own.parent() && scope.can_call(function, call.start_byte());
        if function != own && is_alike && is_in_reach && signature(function) == signature(own) {
            offers.replace(0, name, other);
        }
    }
}

/// A row and a column together: `[nr][nc]` for `[r][c]`, or one pair of tables of steps for another.
pub fn another_pair<'t>(offers: &mut Offers<'_, 't>, site: Node<'t>) {
    let scope = &offers.outline.scope;
    let pairs = [scope.pairs_at(site.start_byte()), scope.paired_tables_at(site.start_byte())].concat();
    let uses_in = |site: Node<'t>| site.descendants().into_iter().filter(|&node| scope.used_by(node).is_some());
    let mut later = offers.outline.sites.iter().map(|it| it.node).skip_while(|&it| it != site).skip(1);
    let next = later.next().filter(|next| next.kind() == site.kind() && next.line().abs_diff(site.line()) <= 1);

    for old in &pairs {
        let is_old = |&node: &Node| old.iter().any(|it| it.name == offers.text(node));
        let mut own: Vec<Node> = uses_in(site).filter(is_old).collect();
        // The row may have a statement of its own, and the column the next.
        if !own.is_empty() && own.iter().all(|&node| offers.text(node) == old[0].name) {
            own.extend(next.into_iter().flat_map(uses_in).filter(is_old));
        }
        let mut groups: Vec<&[Node]> =
            own.chunks_exact(2).filter(|two| offers.text(two[0]) != offers.text(two[1])).collect();
        if own.len() > 2 && own.iter().any(|&node| offers.text(node) != offers.text(own[0])) {
            groups.push(&own);
        }
        let mut others: Vec<_> = pairs.clone();
        others.retain(|new| new[0].name != old[0].name && new[0].kind == old[0].kind);
        others.sort_by_cached_key(|new| remoteness(old[0], new[0], site));
        others.insert(0, [old[1], old[0]]);
        for group in groups {
            for (index, new) in others.iter().enumerate() {
                if group.iter().any(|&node| {
                    is_written(offers.outline.source, node) && !new.iter().all(|it| scope.can_assign(it, node))
                }) {
                    continue;
                }
                let renamed = |node: Node<'t>| new[usize::from(offers.text(node) == old[1].name)].name.to_owned();
                let changes = group.iter().map(|&node| Change::Replace(node, renamed(node))).collect();
                let [from, to] = [old, new].map(|[a, b]| format!("{} and {}", quoted(a.name), quoted(b.name)));
                let rank = LESS_LIKELY * index / 2 + strangeness(scope, old[0], new[0]);
                offers.add(rank, group[0], format!("{to} in place of {from} here"), changes);
            }
        }
    }
}

/// A board's size is seldom written for a local number, or the other way round, unless as `K` for `k`.
fn strangeness(scope: &Scope, own: &Variable, other: &Variable) -> usize {
    let is_mixed = own.kind == NUMBER && scope.is_a_size(own) != scope.is_a_size(other);
    if is_mixed && !own.name.eq_ignore_ascii_case(other.name) || own.name == "_" { 3 * LESS_LIKELY } else { 0 }
}

/// A slip is most often for a name that looks alike, or that was declared beside it or nearby.
fn remoteness(own: &Variable, other: &Variable, at: Node) -> usize {
    if own.name.eq_ignore_ascii_case(other.name) {
        return 0;
    }
    let likeness = (8.0 * strsim::normalized_levenshtein(own.name, other.name)) as usize;
    let is_contained = own.name.contains(other.name) || other.name.contains(own.name);
    let from_its_twin = own.declared.line().abs_diff(other.declared.line()).min(6);
    let is_local = other.home.is(FUNCTIONS) || other.home.ancestors().any(|outer| outer.is(FUNCTIONS));
    let from_here = if is_local { (at.line().abs_diff(other.declared.line()) / 6).min(3) } else { 4 };
    let shape = own.name.len().abs_diff(other.name.len()).min(3);
    8 - likeness + 2 * usize::from(!is_contained) + from_its_twin + from_here + shape
}
