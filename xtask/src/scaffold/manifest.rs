//! Edits to a `Cargo.toml` that keep its comments and its order. Values go in as values, never as TOML.

use std::fmt;
use std::path::Path;

use anyhow::{Context, Result};
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table, TableLike, value};

use crate::import::Imported;
use crate::text::saved;

pub struct Manifest(DocumentMut);

impl Manifest {
    pub fn new(name: &str) -> Result<Self> {
        let mut manifest = Self(include_str!("../../templates/Cargo.toml.in").parse()?);
        manifest.0["package"]["name"] = value(name);
        Ok(manifest)
    }

    pub fn read(path: &Path) -> Result<Self> {
        saved::read_text(path)?.parse().map(Self).with_context(|| format!("cannot read {}", path.display()))
    }

    /// Sets what is not set yet, and returns whether there was any.
    pub fn add_settings(&mut self, imported: &Imported) -> Result<bool> {
        let number = |limit: u64| value(limit as i64);
        let settings = [
            ("title", imported.title.as_ref().map(value)),
            ("url", imported.url.as_ref().map(value)),
            ("time-limit-ms", imported.time_limit_ms.map(number)),
            ("memory-limit-mb", imported.memory_limit_mb.map(number)),
        ];
        let judge = self.table(&["package", "metadata", "judge"])?;
        let before = judge.len();
        for (key, setting) in settings.into_iter().filter_map(|(key, setting)| Some((key, setting?))) {
            judge.entry(key).or_insert(setting);
        }
        Ok(judge.len() > before)
    }

    pub fn add_lab(&mut self, problem: &str) -> Result<()> {
        let mut inherited = InlineTable::from_iter([("workspace", true)]);
        inherited.set_dotted(true);
        self.table(&["dev-dependencies"])?.entry("problem-lab").or_insert(value(inherited));

        let fields = [("name", value(format!("{problem}-lab"))), ("path", value("lab/main.rs")), ("test", value(true))];
        let examples = self.0.entry("example").or_insert(Item::ArrayOfTables(ArrayOfTables::new()));
        examples.as_array_of_tables_mut().context("`example` is not a list of tables")?.push(Table::from_iter(fields));
        Ok(())
    }

    /// The workspace's manifest, for a copy that holds only a new crate.
    pub fn for_staging(mut self, root: &Path) -> String {
        let workspace = &mut self.0["workspace"];
        workspace["members"] = value(Array::from_iter(["crates/*"]));
        workspace["default-members"] = Item::None;
        let dependencies = workspace.get_mut("dependencies").and_then(Item::as_table_like_mut);
        for (_, dependency) in dependencies.into_iter().flat_map(TableLike::iter_mut) {
            if let Some(path) = dependency.get("path").and_then(Item::as_str) {
                dependency["path"] = value(root.join(path).display().to_string());
            }
        }
        self.0.retain(|key, _| key == "workspace");
        self.to_string()
    }

    /// The table at `path`, which is made if it is missing.
    fn table(&mut self, path: &[&str]) -> Result<&mut dyn TableLike> {
        path.iter().try_fold(self.0.as_table_mut() as &mut dyn TableLike, |table, key| {
            let mut missing = Table::new();
            missing.set_implicit(true);
            table
                .entry(key)
                .or_insert(Item::Table(missing))
                .as_table_like_mut()
                .with_context(|| format!("`{key}` is not a table"))
        })
    }
}

impl fmt::Display for Manifest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
