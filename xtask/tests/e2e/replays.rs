//! `trace`, in the terminal and as a page.

use std::fs;
use std::process::Command;

use rstest::rstest;

use crate::fixture::{self, Fixture, available, has, repository};
use crate::in_repository;

#[rstest]
#[case("battle-ground", "tie-goes-to-strength", "..")]
#[case("chess", "sample-1", "..")]
#[case("chess", "largest", "60")]
#[case("ward", "sample-1", "1..3")]
fn the_terminal_view(#[case] problem: &str, #[case] case: &str, #[case] steps: &str) {
    let shown = in_repository(&["trace", problem, case, "--steps", steps]).exits(0).stdout;
    insta::assert_snapshot!(format!("{problem}-{case}"), shown);
}

#[rstest]
#[case("chess", "1001 1000 0 0 0", 2, "at most 1000000 cells")]
#[case("battle-ground", "2 1 1000000 0 0 0 0 1 1 0 1", 2, "at most 100000 frames")]
#[case("ward", "5 5 x", 1, "line 1, column 5: expected the row of the lens")]
fn an_input_that_cannot_be_shown_is_refused(
    #[case] problem: &str,
    #[case] input: &str,
    #[case] code: i32,
    #[case] message: &str,
) {
    fixture::run(&mut fixture::xtask(&repository(), &["trace", problem, "-"]), input.as_bytes())
        .exits(code)
        .notes(message);
}

#[test]
fn wrong_steps_and_names_are_explained() {
    in_repository(&["trace", "ward", "sample-1", "--steps", "6.."]).exits(2).notes("the replay has 5 steps");
    in_repository(&["trace", "ward", "sample-1", "--steps", "0..2"]).exits(2).notes("1 <= A <= B");
    in_repository(&["trace", "ward", "sample1"]).exits(2).notes("did you mean `sample-1`?");
}

#[test]
fn a_page_replaces_only_an_untouched_page() {
    let folder = Fixture::new();
    let page = folder.path("page.html").display().to_string();
    let trace = || in_repository(&["trace", "ward", "sample-1", "--html", &page]);
    trace().exits(0);
    trace().exits(0);
    folder.edit("page.html", "<title>Replay", "<title>Mine");
    trace().exits(2).notes("remove it or choose another name");
    assert!(folder.read("page.html").contains("<title>Mine"));
}

#[test]
fn the_page_works_in_a_browser() {
    let tooling = repository().join("xtask");
    if !has("node") || !has("chromium") || !available(tooling.join("node_modules").is_dir(), "`npm ci` in xtask/") {
        return;
    }
    let folder = Fixture::new();
    let hostile = folder.write("<img src=x onerror=alert(1)></script>.in", "5 5 2 8 5 5 7 9").display().to_string();
    let pages = [
        ("battle-ground", "sample-3"),
        ("battle-ground", "largest-crowded"),
        ("chess", "sample-1"),
        ("chess", "largest"),
        ("ward", &hostile),
    ];
    let pages = pages.iter().enumerate().map(|(index, &(problem, source))| {
        let file = folder.path(&format!("{index}.html"));
        in_repository(&["trace", problem, source, "--html", file.to_str().unwrap()]).exits(0);
        assert!(file.metadata().unwrap().len() < 5_000_000);
        let case = if problem == "ward" { "sample-1" } else { source };
        let answer = fs::read_to_string(repository().join(format!("testdata/{problem}/{case}.out"))).unwrap();
        serde_json::json!({ "file": file, "source": source, "answer": answer.trim() })
    });
    let mut node = Command::new("node");
    let driven = node
        .arg(tooling.join("tests/browser/drive.js"))
        .arg(pages.collect::<serde_json::Value>().to_string())
        .output()
        .unwrap();
    assert!(driven.status.success(), "{}", String::from_utf8_lossy(&driven.stderr));
}
