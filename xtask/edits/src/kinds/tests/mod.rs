mod offered;
mod told;
mod withheld;

use super::all_edits;
use crate::outline::Outline;
use crate::syntax::Language::{self, Cpp, Java, Python};
use crate::syntax::Source;

/// The text with each edit made, and that edit's line and words.
fn edited(language: Language, text: &str) -> Vec<(String, usize, String)> {
    let source = Source::parse(language, text.to_owned());
    let outline = Outline::of(&source);
    let written = all_edits(&outline).into_iter().map(|edit| edit.written(&outline));
    written.map(|edit| (source.spliced(0..text.len(), &edit.splices), edit.line, edit.words)).collect()
}

/// The body starts on line 2.
fn program(language: Language, body: &str) -> String {
    match language {
        Cpp => format!("void f(int r, int c, int nr, int nc, int a[9][9]) {{\n{body}\n}}\n"),
        Java => format!("class A {{ void f(int r, int c, int nr, int nc, int[][] a) {{\n{body}\n}} }}\n"),
        Python => format!("def f(r, c, nr, nc, a):\n  {}\n", body.replace('\n', "\n  ")),
    }
}
