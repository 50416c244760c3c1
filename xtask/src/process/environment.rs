//! Keeps what `cargo xtask` put into our environment away from the programs that we run.

use std::env;
use std::process::Command;

/// A backtrace adds 40 MB and 130 ms to a panic, and a judge defines none of cargo's variables.
const PREFIXES: [&str; 4] = ["RUST_BACKTRACE", "RUST_LIB_BACKTRACE", "CARGO_PKG_", "CARGO_MANIFEST_"];

pub fn clear(command: &mut Command) {
    for (name, _) in env::vars_os() {
        if name.to_str().is_some_and(|name| PREFIXES.iter().any(|prefix| name.starts_with(prefix))) {
            command.env_remove(name);
        }
    }
    // Cargo adds its own folders to the library path, where every program would then search as it starts.
    if let (Some(path), Ok(xtask)) = (env::var_os("LD_LIBRARY_PATH"), env::current_exe()) {
        let users = env::split_paths(&path).filter(|folder| {
            let ours = xtask.parent().is_some_and(|build| folder.starts_with(build) && build.join("deps").is_dir());
            !ours && !folder.iter().any(|part| part == "rustlib" || part == "toolchains")
        });
        match env::join_paths(users) {
            Ok(path) if !path.is_empty() => command.env("LD_LIBRARY_PATH", path),
            _ => command.env_remove("LD_LIBRARY_PATH"),
        };
    }
}
