use std::sync::Mutex;

use anyhow::Result;

use crate::fault::{Fault, Status};
use crate::import::http::Server;
use crate::import::{Imported, companion};
use crate::report;
use crate::scaffold::{self, names};
use crate::text::{saved, visible};
use crate::workspace::{self, Workspace};

#[derive(clap::Args)]
pub struct Args {
    /// One of the ports that Competitive Companion posts to
    #[arg(long, value_name = "N", default_value_t = 10043)]
    port: u16,
}

pub fn run(_: &Workspace, args: &Args) -> Result<Status> {
    let server = Server::bind(args.port)?;
    report::note(format_args!(
        "Listening on localhost:{}. Click Competitive Companion's plus; Ctrl-C stops.",
        server.port
    ));
    // A contest arrives as several posts at once, and each must see the crates of those before it.
    let one_at_a_time = Mutex::new(());
    let accept = |body| {
        let imported = companion::parse(&saved::decode(body)?)?;
        let _turn = one_at_a_time.lock();
        receive(&Workspace::find()?, &imported)
    };
    server.serve(accept, |refusal| report::error(&Fault::from(&refusal)));
    Ok(Status::Holds)
}

fn receive(workspace: &Workspace, imported: &Imported) -> Result<()> {
    let title = imported.title.as_deref().unwrap_or_default();
    let wanted = names::from_url(imported.url.as_deref().unwrap_or(title));
    let sent_before = workspace.problems.iter().filter(|problem| problem.name.starts_with(&wanted)).find(|problem| {
        problem
            .settings()
            .is_ok_and(|known| known.url == imported.url && (known.url.is_some() || known.title == imported.title))
    });
    if let Some(problem) = sent_before {
        report::say(format_args!("{}: {}", problem.name, scaffold::import_into(workspace, problem, imported)?));
        return Ok(());
    }
    let name = names::suggest(workspace, &wanted);
    let (folder, added) = scaffold::create(workspace, &name, imported, false)?;
    let (title, source) = (visible::line(title), workspace::shown(&folder.join("src/lib.rs")));
    report::say(format_args!("{name} ({title}): {added}; solve it in {source}, then run `cargo xtask verify {name}`"));
    Ok(())
}
