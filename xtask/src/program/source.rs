//! The languages. A source is compiled from a UTF-8 copy, so its own name, path and encoding do not matter.

use std::collections::BTreeSet;
use std::path::{self, Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};

use super::compile::{Recipe, rustc};
use super::{Program, Runtime, java};
use crate::fault::{Blame, Kind};
use crate::process::{self, Invocation, Job};
use crate::text::{saved, words};
use crate::workspace::Workspace;

/// A source file or an executable.
pub fn from_file(workspace: &Workspace, path: &Path) -> Result<Program> {
    let name = path.display().to_string();
    let language: fn(&Source) -> Result<Program> =
        match path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase().as_str() {
            "rs" => rust,
            "c" => |source| c_family(source, "CC", "gcc", "-std=gnu11", "main.c"),
            "cpp" | "cc" | "cxx" => |source| c_family(source, "CXX", "g++", "-std=gnu++17", "main.cpp"),
            "java" => java,
            "py" => python,
            "js" => javascript,
            _ if process::is_executable(path) => return Ok(Program::executable(&path::absolute(path)?)),
            _ if !path.exists() => return Err(Kind::Usage.error(format_args!("there is no file {name}"))),
            _ => {
                let known = "a .rs, .c, .cpp, .cc, .java, .py or .js file";
                return Err(Kind::Usage.error(format_args!("{name} is neither an executable nor {known}")));
            }
        };
    let text = saved::read_text(path).blame(Kind::Usage)?.replace("\r\n", "\n").replace('\r', "\n");
    let folder = path::absolute(path)?.parent().map(Path::to_owned).unwrap_or_default();
    language(&Source { name, text, folder, cache: workspace.cache("programs")? })
}

struct Source {
    name: String,
    text: String,
    folder: PathBuf,
    cache: PathBuf,
}

impl Source {
    fn native(&self, recipe: &Recipe, language: String) -> Result<Program> {
        let executable = Recipe::executable_in(&recipe.build(&self.cache, &self.name)?);
        Ok(Program { language: Some(language), ..Program::executable(&executable) })
    }

    fn build(&self, compiler: Invocation, file_name: &str, source: String) -> Result<PathBuf> {
        let recipe =
            Recipe { compiler: compiler.arg(file_name), file_name: file_name.into(), source, includes: Vec::new() };
        recipe.build(&self.cache, &self.name)
    }
}

/// Edition 2024, or 2021 if only that compiles.
fn rust(source: &Source) -> Result<Program> {
    let recipe = |edition| Recipe::native(rustc().args(["-O", "--edition", edition]), "main.rs", &source.text);
    let build = |edition| source.native(&recipe(edition), format!("Rust {edition}"));
    if recipe("2021").is_built(&source.cache) {
        return build("2021");
    }
    build("2024").or_else(|error| build("2021").map_err(|_| error))
}

fn c_family(source: &Source, variable: &str, default: &str, standard: &str, file_name: &str) -> Result<Program> {
    let mut compiler = match env::var(variable) {
        Ok(value) if Path::new(&value).is_file() => vec![value],
        Ok(value) if !value.trim().is_empty() => {
            words::split(&value).context(variable.to_owned()).blame(Kind::Usage)?
        }
        _ => vec![default.to_owned()],
    };
    if Path::new(&compiler[0]).is_file() {
        compiler[0] = path::absolute(&compiler[0])?.display().to_string();
    }
    for (prefix, flag) in [("-O", "-O2"), ("-std=", standard)] {
        if !compiler.iter().any(|word| word.starts_with(prefix)) {
            compiler.push(flag.to_owned());
        }
    }
    let language = compiler.join(" ");
    let mut compiler = Invocation::default().args(compiler).arg("-DONLINE_JUDGE");
    let includes = local_headers(&source.text, &source.folder, &mut BTreeSet::new());
    if !includes.is_empty() {
        compiler = compiler.arg("-iquote").arg(source.folder.display());
    }
    let recipe = Recipe::native(compiler, file_name, &source.text);
    source.native(&Recipe { compiler: recipe.compiler.arg("-lm"), includes, ..recipe }, language)
}

/// The text of each `#include "..."` beside the source, such as a checker's `testlib.h`.
fn local_headers(text: &str, folder: &Path, seen: &mut BTreeSet<PathBuf>) -> Vec<String> {
    let directives =
        text.lines().filter_map(|line| line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include"));
    let mut headers = Vec::new();
    for path in directives.filter_map(|rest| folder.join(rest.split('"').nth(1)?).canonicalize().ok()) {
        if let (true, Ok(bytes)) = (seen.insert(path.clone()), fs::read(&path)) {
            let header = String::from_utf8_lossy(&bytes);
            headers.extend(local_headers(&header, path.parent().unwrap_or(folder), seen));
            headers.push(bytes.escape_ascii().to_string());
        }
    }
    headers
}

fn java(source: &Source) -> Result<Program> {
    let tool = |name| Invocation::new(name).env("LC_ALL", process::UTF8_LOCALE);
    let outline = java::outline(&source.text);
    let compiler = tool("javac").args(["-encoding", "UTF-8", "-d", "."]);
    let classes = source.build(compiler, &format!("{}.java", outline.file_stem), source.text.clone())?;
    let no_main = || Kind::Compile.error(format_args!("{} has no `static void main`", source.name));
    let invocation = tool("java")
        .args(["-XX:+UseSerialGC", "-XX:+ExitOnOutOfMemoryError", "-XX:-UsePerfData", "-Xss64m"])
        .args(["-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-DONLINE_JUDGE=1", "-cp"])
        .arg(classes.display())
        .arg(outline.main_class.ok_or_else(no_main)?);
    Ok(Program { invocation, runtime: Runtime::Java, language: Some("Java".to_owned()) })
}

fn python(source: &Source) -> Result<Program> {
    // A version manager's shim would add its own start-up to every case, so the real interpreter is asked for.
    let locate = |name: &&str| {
        let asked = Invocation::new(name).args(["-Xutf8", "-c", "import sys; print(sys.executable)"]);
        let path = Job::tool(asked, 30).in_folder(env::current_dir().ok()?).run(b"").ok()?.stdout_of(name).ok()?;
        Some(String::from_utf8(path).ok()?.trim().to_owned())
    };
    let missing =
        || Kind::Start.error(format_args!("{} needs `{}`; is it installed?", source.name, process::PYTHONS[0]));
    let python = Invocation::new(process::PYTHONS.iter().find_map(locate).ok_or_else(missing)?).arg("-Xutf8");
    // The copy is UTF-8, whatever a `# coding:` comment on its first two lines says.
    let lines = source.text.split_inclusive('\n').enumerate();
    let text = lines.map(|(index, line)| if index < 2 && line.trim_start().starts_with('#') { "#\n" } else { line });
    let folder = source.build(python.clone().args(["-m", "py_compile"]), "main.py", text.collect())?;
    let invocation = python.arg(folder.join("main.py").display());
    Ok(Program { invocation, runtime: Runtime::Python, language: Some("Python".to_owned()) })
}

fn javascript(source: &Source) -> Result<Program> {
    // The extension decides the kind of module, whatever `package.json` may lie above the cache.
    let file_name = if source.text.lines().any(|line| line.starts_with("import ")) { "main.mjs" } else { "main.cjs" };
    let folder = source.build(Invocation::new("node").arg("--check"), file_name, source.text.clone())?;
    let invocation = Invocation::new("node").arg("--stack-size=60000").arg(folder.join(file_name).display());
    Ok(Program { invocation, runtime: Runtime::Node, language: Some("JavaScript".to_owned()) })
}
