use std::sync::Mutex;

use anyhow::Result;

use super::judging::language_parser;
use crate::fault::{Fault, Status};
use crate::files::{self, saved};
use crate::import::companion;
use crate::import::http::Server;
use crate::program::language::Language;
use crate::report;
use crate::scaffold::{self, Blueprint};
use crate::text::visible;
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub struct Args {
    /// One of the ports that Competitive Companion posts to
    #[arg(long, value_name = "N", default_value_t = 10043)]
    port: u16,
    /// The language that you will solve them in
    #[arg(long, default_value = "rust", value_parser = language_parser())]
    language: &'static dyn Language,
}

pub fn run(args: &Args) -> Result<Status> {
    let server = Server::bind(args.port)?;
    report::note(format_args!(
        "Listening on localhost:{}. Click Competitive Companion's plus; Ctrl-C stops.",
        server.port
    ));
    // A contest arrives as several posts at once, and each must see the crates of those before it.
    let one_at_a_time = Mutex::new(());
    let blueprint = Blueprint { language: args.language, has_lab: false };
    let accept = |body| {
        let imported = companion::parse(&saved::decode(body)?)?;
        let _turn = one_at_a_time.lock();
        let stored = scaffold::receive(&Workspace::find()?, &imported, blueprint)?;
        let (name, title) = (&stored.name, visible::line(imported.title.as_deref().unwrap_or_default()));
        let source = files::shown(&stored.folder.join(blueprint.solution()));
        report::say(format_args!(
            "{name} ({title}): {}; solve it in {source}, then run `cargo xtask verify {name}`",
            stored.cases
        ));
        report::scaffold::warnings(&stored);
        Ok(())
    };
    server.serve(accept, |refusal| report::error(&Fault::from(&refusal)));
    Ok(Status::Holds)
}
