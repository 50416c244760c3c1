//! What `grid_utils::run` gives every problem's binary, shown on the smallest one.

use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};
use std::{env, fs};

const WARD: &str = env!("CARGO_BIN_EXE_ward");
const SAMPLE: &str = "5 5\n2 8\n5 5\n7 9\n";

fn start(program: &str, args: &[&str]) -> std::io::Result<Child> {
    Command::new(program).args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()
}

fn finish(mut child: Child, input: &str) -> (i32, String, String) {
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

fn ward(args: &[&str], input: &str) -> (i32, String, String) {
    finish(start(WARD, args).unwrap(), input)
}

#[test]
fn it_answers_standard_input_or_a_file() {
    let file = format!("{}/와드 sample.txt", env!("CARGO_TARGET_TMPDIR"));
    fs::write(&file, SAMPLE).unwrap();
    for result in [ward(&[], SAMPLE), ward(&["-"], SAMPLE), ward(&[&file], "")] {
        assert_eq!(result, (0, "27\n".into(), String::new()));
    }
}

#[test]
fn a_refusal_is_exit_1_and_one_message() {
    for (input, message) in [
        (
            "5 5\n2 8\n7 5\n5 9\n",
            "line 4, column 1: the bush's corners are in the wrong order: (5, 9) is above or left of (7, 5)",
        ),
        ("5 5\n2 8\n5 5\n7 9\n27\n", "line 5, column 1: expected the end of the input, found `27`"),
        ("5 10", "line 1, column 3: expected the column of the ward (an integer from 1 to 9), found `10`"),
    ] {
        assert_eq!(ward(&[], input), (1, String::new(), format!("error: {message}\n")));
    }
}

#[test]
fn wrong_usage_and_unreadable_files_are_exit_2() {
    for (args, cause) in [
        (&["--fast"][..], "unknown option"),
        (&["a", "b"], "at most one FILE"),
        (&["-", "b"], "at most one FILE"),
        (&["no-such-file"], "cannot read \"no-such-file\""),
        (&["."], "cannot read"),
    ] {
        let (code, out, err) = ward(args, "");
        assert!(code == 2 && out.is_empty() && err.contains(cause), "{args:?}: {err}");
    }
}

#[test]
fn help_shows_the_input_format() {
    for flag in ["--help", "-h"] {
        let (code, out, _) = ward(&[flag], "");
        assert!(code == 0 && out.contains(ward::INPUT_FORMAT));
    }
}

#[test]
fn a_closed_output_pipe_ends_quietly() {
    let mut child = start(WARD, &[]).unwrap();
    drop(child.stdout.take());
    assert_eq!(finish(child, SAMPLE), (0, String::new(), String::new()));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let (code, _, err) = finish(start("sh", &["-c", "\"$0\" >/dev/full", WARD]).unwrap(), SAMPLE);
    assert!(code == 2 && err.contains("cannot write"), "{err}");
}

#[test]
fn a_sample_pasted_into_a_terminal_needs_no_ctrl_d() {
    // util-linux's `script` lends a terminal. Its input stays open, so a wait for more would hit the time-out.
    let terminal = start("script", &["-qec", &format!("timeout --foreground 20 '{WARD}'"), "/dev/null"]);
    let Some(mut child) = terminal.ok().filter(|_| cfg!(target_os = "linux")) else {
        assert!(env::var_os("CI").is_none(), "CI needs util-linux's `script`");
        return std::io::stderr().write_all(b"skipped: needs util-linux's `script`\n").unwrap();
    };
    child.stdin.as_mut().unwrap().write_all(SAMPLE.as_bytes()).unwrap();
    let mut screen = String::new();
    child.stdout.take().unwrap().read_to_string(&mut screen).unwrap();
    assert!(child.wait().unwrap().success() && screen.ends_with("27\r\n"), "{screen:?}");
}
