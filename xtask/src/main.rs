//! The judge behind `cargo xtask`. docs/architecture.md is the map.

mod bench;
mod bundle;
mod check;
mod cli;
mod commands;
mod fault;
mod import;
mod judge;
mod lab;
mod options;
mod output;
mod process;
mod program;
mod replay;
mod report;
mod scaffold;
mod stress;
mod text;
mod workspace;

use std::process::ExitCode;

use clap::Parser;

use crate::fault::{Fault, Kind};

fn main() -> ExitCode {
    process::start_up();
    let result = match cli::Command::try_parse() {
        Ok(command) => command.run(),
        Err(help)
            if !help.use_stderr()
                || help.kind() == clap::error::ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand =>
        {
            help.exit()
        }
        Err(usage) => Err(Kind::Usage.error(usage.to_string().trim_start_matches("error: ").trim_end())),
    };
    process::shut_down();
    let status = result.unwrap_or_else(|error| {
        let fault = Fault::from(&error);
        report::error(&fault);
        // If standard output is what failed, there is nowhere left to say so.
        let _ = cli::json_of(&fault).map(|json| report::json(&json));
        fault.status()
    });
    ExitCode::from(status as u8)
}
