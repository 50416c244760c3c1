//! C++ macros that stand for a loop's head. The parser is shown `for(i;0;n)` for `FOR(i,0,n)`, which has the same length.

use crate::tree::Node;

/// `None` if it uses no such macro. `root` is its tree, in which each use has been misread.
pub fn as_loops(root: Node, text: &str) -> Option<String> {
    let nodes = root.descendants();
    let mut names = Vec::new();
    for definition in nodes.iter().filter(|node| node.is(&["preproc_function_def"])) {
        let [name, parameters, body] = definition.parts()[..] else { continue };
        let body = text[body.byte_range()].trim();
        if parameters.parts().len() == 3
            && body.starts_with("for")
            && body.ends_with(')')
            && name.byte_range().len() >= 3
        {
            names.push((&text[name.byte_range()], name));
        }
    }
    let tokens = Vec::from_iter(nodes.iter().filter(|node| node.tokens().is_empty()));
    let mut masked = text.to_owned();
    for (index, token) in tokens.iter().enumerate() {
        if !names.iter().any(|(name, definition)| *name == &text[token.byte_range()] && definition != *token) {
            continue;
        }
        masked.replace_range(token.byte_range(), &format!("{:1$}", "for", token.byte_range().len()));
        let mut depth = 0;
        for inner in &tokens[index + 1..] {
            match &text[inner.byte_range()] {
                "(" => depth += 1,
                ")" => depth -= 1,
                "," if depth == 1 => masked.replace_range(inner.byte_range(), ";"),
                _ => {}
            }
            if depth <= 0 {
                break;
            }
        }
    }
    (masked != text).then_some(masked)
}

/// The macro declares it.
pub fn is_a_macros_counter(node: Node) -> bool {
    node.is(&["identifier"]) && node.plays(&["initializer"])
}
