//! Finds what a Java file must be called and which class to start, whatever its author named them.

#[derive(Debug, PartialEq, Eq)]
pub struct Outline {
    /// javac insists on the public class's name.
    pub file_stem: String,
    /// With its package, as `java` wants it.
    pub main_class: Option<String>,
}

pub fn outline(source: &str) -> Outline {
    let tokens = tokens(source);
    let (mut package, mut public_class) = (String::new(), None);
    // The name of the class that each open brace belongs to, if it is a class's.
    let mut open: Vec<Option<&str>> = Vec::new();
    let mut mains: Vec<Vec<&str>> = Vec::new();
    // Each piece is one declaration's head or one statement.
    for piece in tokens.split_inclusive(|token| matches!(*token, "{" | "}" | ";")) {
        let declares = |at: &usize| {
            matches!(piece[at - 1], "class" | "interface" | "enum" | "record")
                && piece[*at].starts_with(is_name_part)
                && (*at < 2 || piece[at - 2] != ".")
        };
        match piece {
            ["package", name @ .., ";"] => package = name.concat() + ".",
            [.., "{"] => {
                let class = (1..piece.len()).find(declares).map(|at| piece[at]);
                if open.is_empty() && piece.contains(&"public") {
                    public_class = class;
                }
                if piece.contains(&"static") && piece.windows(3).any(|words| words == ["void", "main", "("]) {
                    mains.extend(open.iter().copied().collect::<Option<Vec<_>>>().filter(|path| !path.is_empty()));
                }
                open.push(class);
            }
            [.., "}"] => drop(open.pop()),
            _ => {}
        }
    }
    let preference = |path: &&Vec<&str>| (Some(path[0]) != public_class, !matches!(path[..], ["Main" | "Solution"]));
    let main_class = mains.iter().min_by_key(preference).map(|path| package + &path.join("$"));
    Outline { file_stem: public_class.unwrap_or("Main").to_owned(), main_class }
}

/// Names and punctuation, without comments, literals or the arguments of annotations.
fn tokens(mut rest: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    let mut annotation_depth = 0;
    while let Some(first) = rest.chars().next() {
        let skipped = [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
        if let Some((open, close)) = skipped.into_iter().find(|(open, _)| rest.starts_with(open)) {
            rest = after(&rest[open.len()..], close, open == close);
            continue;
        }
        let name_len = rest.find(|c| !is_name_part(c)).unwrap_or(rest.len());
        let token;
        (token, rest) = rest.split_at(name_len.max(first.len_utf8()));
        match (annotation_depth, token) {
            (0, "(") if matches!(tokens[..], [.., "@", _]) => annotation_depth = 1,
            (0, _) if !first.is_whitespace() => tokens.push(token),
            (1.., "(") => annotation_depth += 1,
            (1.., ")") => annotation_depth -= 1,
            _ => {}
        }
    }
    tokens
}

/// What follows the first `close`.
fn after<'a>(text: &'a str, close: &str, has_escapes: bool) -> &'a str {
    let mut chars = text.chars();
    while !chars.as_str().starts_with(close) {
        match chars.next() {
            Some('\\') if has_escapes => drop(chars.next()),
            Some(_) => {}
            None => return "",
        }
    }
    &chars.as_str()[close.len()..]
}

fn is_name_part(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    const MAIN: &str = "public static void main(String[] a) { int[] x = {1}; }";

    #[rstest]
    #[case("class Solution { MAIN }", "Main", Some("Solution"))]
    #[case(
        "package 백준.day1; import java.util.*; public final class 체스_1986 { MAIN }",
        "체스_1986",
        Some("백준.day1.체스_1986")
    )]
    #[case(
        "// public class A {\n/* class B { */ class P { char c = '{'; String s = \"\\\" class C {\"; } class D { MAIN }",
        "Main",
        Some("D")
    )]
    #[case("class Test { MAIN } class Main { MAIN }", "Main", Some("Main"))]
    #[case("public @SuppressWarnings({\"all\"}) class A { static class B { MAIN } }", "A", Some("A$B"))]
    #[case("public class A { } }", "A", None)]
    fn the_names_come_from_the_code(#[case] source: &str, #[case] stem: &str, #[case] main: Option<&str>) {
        let outline = super::outline(&source.replace("MAIN", MAIN));
        assert_eq!((outline.file_stem.as_str(), outline.main_class.as_deref()), (stem, main));
    }
}
