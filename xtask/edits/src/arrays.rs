//! Edits that make C's arrays longer. No switch can do that, so each costs a build, and there are few.

use crate::edit::{Change, Edit};
use crate::syntax::Source;
use crate::tree::Node;

const MORE: u64 = 100;
/// With more, an array would outgrow any memory limit.
const MOST_DIMENSIONS: usize = 3;

/// The first lengthens them all. Each of the others lengthens those that share a size, if there are several sizes.
pub fn longer(source: &Source) -> Vec<Edit<'_>> {
    let nodes = source.root().descendants();
    let mut sizes: Vec<Node> = Vec::new();
    for array in nodes.iter().filter(|node| node.is(&["array_declarator"]) && !is_exempt(**node)) {
        let Some(size) = array.field("size") else { continue };
        let named = size.descendants().into_iter().find(|it| it.is(&["identifier"]));
        let written =
            named.map_or(Some(size), |name| nodes.iter().find_map(|&node| value_of(source, node, source.of(name))));
        sizes.extend(written.filter(|written| !sizes.contains(written)));
    }
    sizes.sort_by_key(Node::id);
    let mut groups: Vec<Vec<Node>> = Vec::new();
    for &size in &sizes {
        match groups.iter_mut().find(|group| source.of(group[0]) == source.of(size)) {
            Some(group) => group.push(size),
            None => groups.push(vec![size]),
        }
    }
    if groups.len() > 1 {
        groups.insert(0, sizes);
    }
    groups.iter().map(|sizes| lengthened(source, sizes)).collect()
}

/// A table that is written out has the length that it needs.
fn is_exempt(array: Node) -> bool {
    let whole = array.ancestors().take_while(|it| it.is(&["array_declarator"])).last().unwrap_or(array);
    let entries = whole.parent().and_then(|it| it.field("value")).map_or(0, |table| table.parts().len());
    entries > 1 || whole.descendants().iter().filter(|it| it.is(&["array_declarator"])).count() > MOST_DIMENSIONS
}

/// If `node` defines that name as a constant.
fn value_of<'t>(source: &Source, node: Node<'t>, name: &str) -> Option<Node<'t>> {
    let defined =
        node.field("name").or(node.field("declarator")).filter(|_| node.is(&["preproc_def", "init_declarator"]))?;
    node.field("value").filter(|_| source.of(defined) == name)
}

fn lengthened<'t>(source: &Source, sizes: &[Node<'t>]) -> Edit<'t> {
    let mut changes = Vec::new();
    for &size in sizes {
        // A macro's value runs to the end of its line.
        let whole = source.of(size);
        let old = whole.split("//").next().unwrap_or_default().trim_end();
        let new = old.parse().map_or(format!("({old} + {MORE})"), |number: u32| (u64::from(number) + MORE).to_string());
        changes.push(Change::Replace(size, new + &whole[old.len()..]));
    }
    let mut lines = Vec::from_iter(sizes.iter().map(|size| size.line().to_string()));
    lines.dedup();
    let also = if lines.len() > 1 { format!(" and on line {}", lines[1..].join(", ")) } else { String::new() };
    Edit { rank: 0, at: sizes[0], words: format!("{MORE} added to the size here{also}"), changes }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::outline::Outline;
    use crate::syntax::Language;

    #[rstest]
    #[case::one_size("int a[5][5], b[5];", &["int a[105][105], b[105];"])]
    #[case::two_sizes("int a[5], b[2 * 4];", &["int a[105], b[(2 * 4 + 100)];", "int a[105], b[2 * 4];", "int a[5], b[(2 * 4 + 100)];"])]
    #[case::a_macro("#define N 5 // 크기\nint a[N][N + 1];", &["#define N 105 // 크기\nint a[N][N + 1];"])]
    #[case::a_constant("const int N = 5;\nint a[N] = {0};", &["const int N = 105;\nint a[N] = {0};"])]
    #[case::a_table("int dr[4] = {0, 1, 0, -1};", &[])]
    #[case::too_large("int a[5][5][5][5];", &[])]
    fn sizes_grow_where_they_are_written(#[case] text: &str, #[case] expected: &[&str]) {
        let source = Source::parse(Language::Cpp, text.to_owned());
        let outline = Outline::of(&source);
        let made = |edit: &Edit| source.spliced(0..text.len(), &edit.written(&outline).splices);
        assert_eq!(Vec::from_iter(longer(&source).iter().map(made)), expected);
    }
}
