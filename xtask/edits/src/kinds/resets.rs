//! Edits for what is left over from the turn before.

use super::Offers;
use super::gaps::{add_statement, gaps};
use crate::edit::Gap;
use crate::outline::Outline;
use crate::scope::{NUMBER, Variable, is_a_target, is_changed};
use crate::syntax::{LOOPS, Language, MEMBERS, SUBSCRIPTS};
use crate::tree::Node;

const ADDING: &[&str] = &["append", "add", "offer", "put", "push", "push_back", "emplace", "emplace_back", "insert"];
/// Of the loops around the place where it is filled, from the outermost.
const DEEPEST_RESET: usize = 3;

/// A counter that keeps its value from the turn before.
pub fn reset(offers: &mut Offers) {
    let (outline, source) = (offers.outline, offers.outline.source);
    for gap in gaps(outline).into_iter().filter(|gap| gap.index == 0 && outline.blocks[gap.block].is_a_body()) {
        let block = outline.blocks[gap.block].node;
        let mut names: Vec<&str> =
            block.descendants().into_iter().filter(|&node| is_changed(node)).map(|node| source.of(node)).collect();
        names.sort_unstable();
        names.dedup();
        for variable in names.into_iter().filter_map(|name| outline.scope.named(name, block.start_byte())) {
            let first = outline.scope.first_value(variable, block.start_byte());
            if let Some(value) = first.or((variable.kind == NUMBER).then_some("0"))
                && !block.byte_range().contains(&variable.declared.start_byte())
                && outline.scope.can_assign(variable, block)
            {
                add_statement(offers, 0, gap, &format!("{} = {value}{}", variable.name, source.semicolon()));
            }
        }
    }
}

/// A list or a board that is filled anew each time, but never emptied.
pub fn emptied(offers: &mut Offers) {
    let (outline, scope) = (offers.outline, &offers.outline.scope);
    for gap in gaps(outline) {
        let block = &outline.blocks[gap.block];
        let depth = block.node.ancestors().filter(|it| it.is(LOOPS)).count();
        if depth > DEEPEST_RESET || !opens_a_body(outline, gap) {
            continue;
        }
        // A turn is mostly calls.
        let mut reached = block.node.descendants();
        for function in Vec::from_iter(reached.iter().filter_map(|&call| scope.called_by(call))) {
            reached.extend(function.descendants());
        }
        let filled = Vec::from_iter(reached.into_iter().filter(|&it| is_filled(outline, it)));
        for variable in scope.visible_at(gap.offset(outline)).filter(|it| it.kind != NUMBER) {
            let Some(place) = filled.iter().find(|&&it| outline.source.of(it) == variable.name) else { continue };
            let is_its_own = block.node.byte_range().contains(&place.start_byte());
            if let Some(text) = emptying(outline, variable, gap) {
                add_statement(offers, 4 * depth + if is_its_own { 0 } else { 8 }, gap, &text);
            }
        }
    }
}

/// It comes after the declarations, where C's arrays still hold whatever was there.
fn opens_a_body(outline: &Outline, gap: Gap) -> bool {
    let block = &outline.blocks[gap.block];
    let declares = |it: &&Node| it.is(&["declaration", "global_statement"]);
    block.is_a_body() && gap.index == block.statements.iter().take_while(declares).count()
}

/// Whether it is the name in `seen[r][c] = 1` or in `path.append(r)`.
fn is_filled(outline: &Outline, name: Node) -> bool {
    let Some(parent) = name.parent().filter(|it| name.is(&["identifier"]) && it.parts()[0] == name) else {
        return false;
    };
    let cell = name.ancestors().take_while(|it| it.is(SUBSCRIPTS)).last();
    let method = name.next_named_sibling().filter(|_| parent.is(MEMBERS) || parent.is(&["method_invocation"]));
    cell.is_some_and(|it| is_a_target(it) || it.parent().is_some_and(|it| it.is(&["update_expression"])))
        || method.is_some_and(|it| ADDING.contains(&outline.source.of(it)))
}

fn emptying(outline: &Outline, variable: &Variable, gap: Gap) -> Option<String> {
    let (source, scope, Variable { name, kind, .. }) = (outline.source, &outline.scope, variable);
    if variable.declared.ancestors().any(|it| it.kind().contains("parameter")) {
        return None;
    }
    if source.language == Language::Cpp {
        return match kind.trim_start_matches("std::").split(['<', '[']).next()? {
            // Unlike `memset`, it needs no header.
            "int" | "bool" | "char" => Some(format!("__builtin_memset({name}, 0, sizeof {name});")),
            _ if !kind.ends_with('>') || kind.starts_with("pair") => None,
            "queue" | "stack" | "priority_queue" => Some(format!("{name} = {{}};")),
            _ => Some(format!("{name}.clear();")),
        };
    }
    let is_made_for_it = |value: &Node| {
        let is_new = value.kind().ends_with("creation_expression") || source.language == Language::Python;
        let is_given = value.prev_sibling().is_some_and(|before| before.kind() == "=")
            && value.parent().is_some_and(|it| source.of(it.parts()[0]) == *name);
        is_new && is_given && scope.fits_at(*value, gap.offset(outline))
    };
    let made = outline.sites.iter().flat_map(|site| site.node.descendants()).find(is_made_for_it)?;
    let value = source.of(made);
    if value.contains('\n') || made.descendants().iter().any(|&it| ["input", "readline"].contains(&source.of(it))) {
        None
    } else if scope.can_assign(variable, gap.neighbour(outline)) {
        Some(format!("{name} = {value}{}", source.semicolon()))
    } else if source.language == Language::Python && value.starts_with('[') && value != "[]" {
        Some(format!("{name}[:] = {value}"))
    } else {
        Some(format!("{name}.clear(){}", source.semicolon()))
    }
}
