//! A problem's folder in the user's own clone of testcase.ac's repository.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::{Imported, ImportedCheck, entries, file_name, yaml};
use crate::fault::Kind;
use crate::files::{Scratch, saved};
use crate::oracle::output_of;
use crate::parallel;
use crate::program::{Program, Purpose, language};
use crate::progress::Progress;
use crate::workspace::Workspace;
use crate::workspace::store::{self, NewCase};

const CREDIT: &str = "The helper programs and the cases come from the contributors to \
    [testcase.ac](https://github.com/testcase-ac/testcase-ac), under the MIT licence.";

/// How the names of its programs start.
const HELPERS: [&str; 5] = ["correct", "generator", "singlegen", "validator.", "checker."];

type Built = (PathBuf, Program);

/// Any of its files may be missing, so any one of its kind will do.
pub fn is_problem(folder: &Path) -> bool {
    let is_its_own =
        |name: String| name == "metadata.yaml" || name.starts_with("correct_") || name.starts_with("correct.");
    entries(folder).iter().any(|path| is_its_own(file_name(path)))
}

pub fn read(workspace: &Workspace, folder: &Path, progress: &Progress) -> Result<Imported> {
    let metadata = yaml::read(&folder.join("metadata.yaml"))?;
    let mut imported = Imported {
        title: yaml::text(&metadata["title"]),
        url: yaml::text(&metadata["externalLink"]),
        credit: Some(CREDIT.to_owned()),
        ..Imported::default()
    };
    imported.set_limits(yaml::number(&metadata["timeLimitMs"]), yaml::number(&metadata["memoryLimitMb"]))?;
    ensure!(metadata["outputOnly"].as_bool() != Some(true), "the problem has no input, so there is nothing to test");

    progress.note(
        "note: this folder has other people's programs. They are compiled now, and run as you, with no sandbox: \
         now, and whenever the problem is tested.",
    );
    let programs = build_programs(workspace, folder, &mut imported, progress)?;
    if let Some((file, _)) = named(&programs, "correct").next() {
        imported.reference = Some(imported.add_file(file)?);
    }
    if let Some((file, _)) = named(&programs, "validator.").next() {
        imported.validator = Some(imported.add_file(file)?);
    }
    for (file, _) in named(&programs, "generator") {
        let name = imported.add_file(file)?;
        imported.generators.push(name);
    }
    if let Some((file, _)) = named(&programs, "checker.").next() {
        imported.check = Some(ImportedCheck::Program { file: imported.add_file(file)?, convention: "testlib" });
    } else {
        // There, a line break may stand for a space.
        imported.check = Some(ImportedCheck::Tokens);
        if metadata["isSpecialJudge"].as_bool() == Some(true) {
            imported.warnings.push("several outputs may be right, but it has no checker, so some get WA".into());
        }
    }
    add_cases(folder, &programs, &mut imported);
    Ok(imported)
}

fn named<'a>(programs: &'a [Built], start: &str) -> impl Iterator<Item = &'a Built> {
    programs.iter().filter(move |(file, _)| file_name(file).starts_with(start))
}

fn add_cases(folder: &Path, programs: &[Built], imported: &mut Imported) {
    // Each input with the file that has its answer, if that is there.
    let mut inputs: Vec<(String, Result<String>, PathBuf)> = Vec::new();
    for file in entries(folder) {
        let name = file_name(&file);
        if (name.starts_with("testcase") || name.contains(".in")) && !name.contains(".out") {
            let answer = if name.contains(".in") { name.replacen(".in", ".out", 1) } else { format!("{name}.out") };
            inputs.push((name, saved::read_input(&file), folder.join(answer)));
        }
    }
    for (file, program) in named(programs, "singlegen") {
        let name = file_name(file);
        let input = output_of(program.as_helper(), "", &name).map(saved::with_final_newline);
        inputs.push((name.clone(), input, folder.join(name + ".out")));
    }
    for (name, input, answer_file) in inputs {
        let case = input.and_then(|input| {
            let answer = match named(programs, "correct").next() {
                _ if answer_file.is_file() => saved::read_text(&answer_file)?,
                Some((_, reference)) => output_of(reference.as_helper(), &input, "the reference")?,
                None => anyhow::bail!("it has no answer, and there is no reference"),
            };
            Ok(NewCase::new(store::safe_name(name.split('.').next().unwrap_or_default()), &input, &answer))
        });
        imported.add_case(case.context(name));
    }
}

fn helper_files(folder: &Path, imported: &mut Imported) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for file in entries(folder) {
        let name = file_name(&file);
        if !HELPERS.iter().any(|start| name.starts_with(start)) || name.ends_with(".out") {
            continue;
        }
        if language::of_file(&file).is_some() {
            files.push(file);
        } else {
            imported.warnings.push(format!("{name} was left out, since it is not {}", language::KNOWN));
        }
    }
    // One reference is enough, and C++ is the quickest.
    let references = files.iter().filter(|file| file_name(file).starts_with("correct"));
    let reference = references.min_by_key(|file| !file_name(file).ends_with(".cpp")).cloned();
    files.retain(|file| !file_name(file).starts_with("correct") || Some(file) == reference.as_ref());
    files
}

fn find_testlib(folder: &Path) -> Option<PathBuf> {
    let places = |above: &Path| ["testlib.h", "third_party/testlib/testlib.h"].map(|name| above.join(name));
    folder.canonicalize().ok()?.ancestors().flat_map(places).find(|file| file.is_file())
}

/// Those that compile, all at once and with `testlib.h` beside them, as they will be in the problem's folder.
fn build_programs(
    workspace: &Workspace,
    folder: &Path,
    imported: &mut Imported,
    progress: &Progress,
) -> Result<Vec<Built>> {
    let beside = Scratch::staging(&workspace.cache("imports")?)?;
    if let Some(testlib) = find_testlib(folder) {
        beside.write(imported.add_file(&testlib)?, saved::read_bytes(&testlib)?)?;
    }
    let files = helper_files(folder, imported);
    let _stage = progress.stage("compiling", Some(files.len()));
    let built = parallel::map(&files, parallel::cores(), |file| {
        // A script runs from where it is, so it cannot be in a folder that is about to go.
        let is_compiled = file.extension().is_some_and(|extension| extension == "cpp" || extension == "c");
        let source = if is_compiled { beside.write(file_name(file), saved::read_bytes(file)?)? } else { file.clone() };
        let program = Program::from_file(workspace, &source, Purpose::Helper);
        progress.step();
        Ok(program)
    })?;

    let mut programs = Vec::new();
    for (file, program) in files.into_iter().zip(built) {
        let name = file_name(&file);
        match program {
            Ok(program) => programs.push((file, program)),
            Err(error) if error.to_string().contains("testlib.h") && imported.files.is_empty() => {
                anyhow::bail!("{name} needs third_party/testlib/testlib.h; import it from a whole clone")
            }
            Err(error) if Kind::of(&error) == Kind::Compile => {
                let cause = error.to_string().lines().find(|line| line.contains("rror")).unwrap_or_default().to_owned();
                imported.warnings.push(format!("{name} was left out, since it does not compile here: {cause}"));
            }
            Err(error) => return Err(error),
        }
    }
    Ok(programs)
}
