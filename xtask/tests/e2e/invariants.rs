//! The rules of docs/architecture.md that can be checked.

use std::fs;
use std::path::{Path, PathBuf};

use cargo_metadata::{DependencyKind, MetadataCommand, Package};

use crate::fixture::repository;

fn members() -> Vec<Package> {
    MetadataCommand::new().current_dir(repository()).no_deps().exec().unwrap().packages
}

fn is_problem(package: &Package) -> bool {
    package.manifest_path.starts_with(repository().join("crates"))
        && package.targets.iter().any(|target| target.is_bin())
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

#[test]
fn dependencies_run_one_way() {
    let members = members();
    let problems: Vec<&str> =
        members.iter().filter(|member| is_problem(member)).map(|member| member.name.as_str()).collect();
    assert!(problems.len() >= 3);
    for member in &members {
        assert!(
            member.dependencies.iter().all(|used| !problems.contains(&used.name.as_str())),
            "{} uses a problem",
            member.name
        );
        let linked = member.dependencies.iter().filter(|used| used.kind != DependencyKind::Development);
        let ours: Vec<&str> =
            linked.clone().filter(|used| used.path.is_some()).map(|used| used.name.as_str()).collect();
        match member.name.as_str() {
            "grid-utils" => assert!(linked.count() == 0 && member.features.is_empty()),
            "problem-lab" => assert_eq!(ours, ["grid-utils"]),
            "xtask" => assert_eq!(ours, ["problem-lab"]),
            name => assert!(!ours.contains(&"problem-lab") && !ours.contains(&"xtask"), "{name} links tooling"),
        }
    }
}

#[test]
fn a_problem_has_one_binary_and_its_lab_is_an_example() {
    for problem in members().iter().filter(|member| is_problem(member)) {
        assert_eq!(problem.targets.iter().filter(|target| target.is_bin()).count(), 1, "{}", problem.name);
        for lab in problem.targets.iter().filter(|target| target.src_path.ends_with("lab/main.rs")) {
            assert!(lab.is_example() && lab.test && lab.name == format!("{}-lab", problem.name), "{}", problem.name);
        }
    }
}

#[test]
fn only_the_process_module_has_unsafe_or_platform_code() {
    let source = repository().join("xtask/src");
    let others = files(&source).into_iter().filter(|file| !file.starts_with(source.join("process")));
    for file in others.chain(files(&repository().join("crates/grid-utils/src"))) {
        let text = fs::read_to_string(&file).unwrap();
        let found = ["unsafe {", "unsafe fn", "std::os::", "libc::"].into_iter().find(|code| text.contains(code));
        assert_eq!(found, None, "{}", file.display());
    }
}

#[test]
fn commands_do_not_import_each_other() {
    for file in files(&repository().join("xtask/src/commands")) {
        let text = fs::read_to_string(&file).unwrap();
        assert!(!text.contains("super::") && !text.contains("commands::"), "{}", file.display());
    }
}

#[test]
fn the_model_problems_test_data_is_under_a_megabyte() {
    let files = ["battle-ground", "chess", "ward"]
        .into_iter()
        .flat_map(|problem| files(&repository().join("testdata").join(problem)));
    assert!(files.map(|file| file.metadata().unwrap().len()).sum::<u64>() < 1_000_000);
}
