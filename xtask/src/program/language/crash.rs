//! Where a run went wrong, by its runtime's own report.

pub struct Crash {
    pub file: String,
    pub line: Option<usize>,
    /// In plain words, to continue "On this input, ...".
    pub what: String,
    pub overflow: Option<Overflow>,
}

/// What has filled the stack of a build with checks. Its frames are larger, so the judged build may be fine.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Overflow {
    Recursion,
    OneFrame,
}

/// How a runtime's message starts, what else it has, and what that means.
pub type Meaning = (&'static str, &'static str, &'static str);

impl Crash {
    pub fn new(file: &str, line: Option<usize>, what: impl Into<String>) -> Self {
        Self { file: file.to_owned(), line, what: what.into(), overflow: None }
    }
}

/// What the first of `meanings` that fits `message` says, and then the message itself.
pub fn in_plain_words(message: &str, meanings: &[Meaning]) -> String {
    match meanings.iter().find(|(start, detail, _)| message.starts_with(start) && message.contains(detail)) {
        Some((.., meaning)) => format!("{meaning} ({message})"),
        None => format!("it stops with {}", message.trim_end_matches(['.', '?'])),
    }
}

/// The number in `FILE:LINE`, if `text` has that with the whole of `file`, after a space or a bracket.
pub fn line_in(text: &str, file: &str) -> Option<usize> {
    let place = format!("{file}:");
    let is_whole = |at: usize| at == 0 || text[..at].ends_with([' ', '(']) || text[..at].ends_with("file://");
    let (at, _) = text.match_indices(&place).find(|&(at, _)| is_whole(at))?;
    leading_number(&text[at + place.len()..])
}

pub fn leading_number(text: &str) -> Option<usize> {
    text.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use crate::process::End;
    use crate::program::language::of_file;

    /// Each is the report of a file `a.EXTENSION`, and is read as `LINE: WHAT`.
    #[rstest]
    #[case::own_words(
        "py",
        1,
        "Traceback (most recent call last):\n  File \"a.py\", line 3, in <module>\nValueError: pop from IndexError",
        "3: it stops with ValueError: pop from IndexError"
    )]
    #[case::a_question(
        "py",
        1,
        "Traceback (most recent call last):\n  File \"a.py\", line 3, in f\nNameError: no 'n'. Did you mean: 'N'?",
        "3: it stops with NameError: no 'n'. Did you mean: 'N'"
    )]
    #[case::a_thread(
        "py",
        0,
        "Exception in thread T:\nTraceback (most recent call last):\n  File \"a.py\", line 3, in f\nIndexError: pop from empty list",
        "3: it takes from something empty"
    )]
    #[case::caught_and_printed(
        "py",
        0,
        "Traceback (most recent call last):\n  File \"a.py\", line 3, in f\nKeyError: 1",
        "none"
    )]
    #[case::a_thread(
        "java",
        0,
        "Exception in thread \"big\" java.lang.ArithmeticException: / by zero\n\tat B.f(Ba.java:9)\n\tat A.f(a.java:2)",
        "2: it divides by zero"
    )]
    #[case::own_words(
        "java",
        1,
        "Exception in thread \"main\" java.lang.Error: NullPointer\n\tat A.f(a.java:2)",
        "2: it stops with Error: NullPointer"
    )]
    #[case::a_longer_name(
        "js",
        1,
        "Error: no\n    at f (/lib/data.js:9:1)\n    at g (a.js:4:2)",
        "4: it stops with Error: no"
    )]
    #[case::own_words(
        "rs",
        101,
        "thread 'main' (7) panicked at a.rs:5:9:\nnever index out of bounds",
        "5: it stops with never index"
    )]
    #[case::own_assertion(
        "cpp",
        1,
        "main: /as-judged:5: int main(): Assertion `q.empty()' failed.",
        "5: its own assertion `q.empty()` fails"
    )]
    #[case::own_assertion_on_windows(
        "cpp",
        3,
        "Assertion failed: q.empty(), file /as-judged, line 5",
        "5: its own assertion `q.empty()` fails"
    )]
    #[case::own_assertion_on_macos(
        "cpp",
        3,
        "Assertion failed: (n > 0), function main, file /as-judged, line 5.",
        "5: its own assertion `(n > 0)` fails"
    )]
    #[case::the_librarys(
        "cpp",
        1,
        "Assertion of mine\n/usr/q.h:9: T f(): Assertion '!this->empty()' failed.\n    #4 0x1 in main /as-judged:7",
        "7: it looks into, or takes from, a container that is empty"
    )]
    #[case::a_longer_name(
        "cpp",
        1,
        "==1==ERROR: AddressSanitizer: attempting double-free on 0x6\n    #0 0x1 in delete ../asa.cpp:164\n    #1 0x2 in main /tmp//as-judged:6",
        "6: it frees the same memory twice"
    )]
    #[case::a_trap(
        "cpp",
        1,
        "==1==ERROR: AddressSanitizer: ILL on unknown address\n    #1 0x2 in main /as-judged:6:3",
        "6: a check of the library stops it"
    )]
    #[case::a_debug_print("cpp", 1, "empty(): runtime error: 5\nassertion holds", "none")]
    fn a_report_is_read_by_its_form(
        #[case] extension: &str,
        #[case] code: i32,
        #[case] stderr: &str,
        #[case] read: &str,
    ) {
        let name = format!("a.{extension}");
        let crash = of_file(name.as_ref()).unwrap().crash(stderr, &End::Exited(code), &name);
        let said = crash.map_or("none".to_owned(), |crash| format!("{}: {}", crash.line.unwrap(), crash.what));
        assert!(said.starts_with(read), "{said}");
    }
}
