//! Edits for one name or one number that has come to mean two things.

use std::collections::BTreeMap;

use super::values::{is_a_constant, is_a_value};
use super::{Offers, quoted};
use crate::edit::Change;
use crate::scope::is_a_target;
use crate::syntax::{Language, UNARIES};
use crate::tree::Node;

/// A smaller number stands for too many things to be changed everywhere.
const LEAST_MARK: u32 = 5;

/// In Python, a loop or an unpacking takes a name whose value is still needed, such as `k` or `c`.
pub fn a_name_reused(offers: &mut Offers) {
    let (outline, source, scope) = (offers.outline, offers.outline.source, &offers.outline.scope);
    for (block, index, statement) in outline.statements().into_iter().filter(|_| source.language == Language::Python) {
        let is_a_loop = statement.is(&["for_statement"]);
        let binding = if is_a_loop { Some(statement) } else { statement.parts().pop() };
        let Some((target, value)) = binding.and_then(|it| it.field("left").zip(it.field("right"))) else { continue };
        let block = &outline.blocks[block];
        let stretch = if is_a_loop { &[statement] } else { &block.statements[index..] };
        if !is_a_loop && !target.is(&["pattern_list", "tuple_pattern"]) {
            continue;
        }
        for name in target.descendants().into_iter().filter(|&it| is_a_target(it)) {
            let Some(variable) = scope.used_by(name).filter(|it| it.name != "_") else { continue };
            // It got its value in a head or a block around this one.
            let home = variable.declared.ancestors().find(|it| it.is(&["block", "module", "for_statement"]));
            let is_live = variable.declared.start_byte() < statement.start_byte()
                && home.is_some_and(|it| statement.ancestors().any(|outer| outer == it));
            let mut uses = Vec::from_iter(stretch.iter().flat_map(Node::descendants));
            uses.retain(|&it| scope.used_by(it).is_some_and(|used| used.declared == variable.declared));
            uses.retain(|it| !value.byte_range().contains(&it.start_byte()));
            if let Some(last) = uses.last().filter(|_| is_live && stretch.iter().all(|&it| outline.is_harmless(it))) {
                let (old, new) = (variable.name, format!("inner_{}", variable.name));
                let words = format!(
                    "{} called {} from here to line {}, so that the earlier one keeps its value",
                    quoted(old),
                    quoted(&new),
                    last.line()
                );
                offers.add(0, name, words, uses.iter().map(|&it| Change::Replace(it, new.clone())).collect());
            }
        }
    }
}

/// A mark or a limit that a real value can reach, in every place that has it.
pub fn a_mark_reached(offers: &mut Offers) {
    let mut places: BTreeMap<i32, Vec<Node>> = BTreeMap::new();
    for &node in offers.nodes.iter().filter(|&&it| is_a_constant(it)) {
        let is_signed = node.parent().is_some_and(|it| it.is(UNARIES));
        if let Some(value) = offers.text(node).parse().ok().filter(|_| !is_signed) {
            places.entry(value).or_default().push(node);
        }
    }
    for (value, nodes) in places {
        let first = nodes.iter().copied().find(|&it| is_a_value(it)).unwrap_or(nodes[0]);
        let Some(new) = value.checked_mul(100).filter(|_| value.unsigned_abs() >= LEAST_MARK && nodes.len() > 1) else {
            continue;
        };
        let words = format!("`{new}` in place of `{value}` here, and in all {} places that have it", nodes.len());
        offers.add(0, first, words, nodes.iter().map(|&it| Change::Replace(it, new.to_string())).collect());
    }
}
