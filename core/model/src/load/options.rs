//! Compiles `options/`: the generated `PACKAGE.txt` and the hand-kept `PACKAGE.toml`.

use std::{fs, path::Path};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::{
    components::Components,
    files::{kept, read_toml},
    option_file::{OptionFile, State},
};
use crate::{
    component::{Component, Release},
    options::{History, Table},
    switch::Switch,
    version::Version,
};

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Histories {
    option: Vec<HistoryFile>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct HistoryFile {
    names: Vec<String>,
    #[serde(default)]
    since: String,
    #[serde(default)]
    until: String,
    instead: Option<String>,
    advice: Option<String>,
    sources: Vec<String>,
}

pub fn load(folder: &Path, package: &Component) -> Result<Table> {
    table(folder, package).with_context(|| format!("options/{}", package.id))
}

fn table(folder: &Path, package: &Component) -> Result<Table> {
    let written: OptionFile = fs::read_to_string(folder.join(format!("{}.txt", package.id)))?.parse()?;
    let sampled: Vec<_> = written.samples.keys().cloned().collect();
    check_sampled(&sampled, package)?;
    let origins = written.samples.values().map(|sample| kept(&sample.origin)).collect();
    let mut rows = Vec::new();
    for (flag, states) in written.rows() {
        let letters: String = states.iter().map(|(_, state)| state.map_or('-', State::letter)).collect();
        rows.push((kept(option_name(flag)?), kept(letters)));
    }
    rows.sort_by_key(|(name, _)| *name);
    let file = folder.join(format!("{}.toml", package.id));
    let histories: Histories = if file.exists() { read_toml(&file)? } else { Histories::default() };
    let history = histories.option.into_iter().map(history).collect::<Result<_>>()?;
    Ok(Table { sampled, origins, rows, history })
}

/// Takes a component's word for an option that no script had, as in a site's patched source, and says so.
pub fn add_unlisted(table: &mut Table, package: &Component, components: &Components) -> Vec<String> {
    let mut warnings = Vec::new();
    for component in &components.all {
        for edge in component.edges_from(&package.id) {
            let Some(Switch { name, .. }) = edge.option.as_deref().and_then(Switch::parse) else { continue };
            if let Err(at) = table.rows.binary_search_by_key(&&name[..], |(own, _)| own) {
                let letter = |release: &Version| if release.is_in(edge.releases) { 't' } else { '-' };
                let letters: String = table.sampled.iter().map(letter).collect();
                table.rows.insert(at, (kept(&name), kept(letters)));
                warnings.push(format!("components/{}.toml: no release of {} has --{name}", component.id, package.id));
            }
        }
    }
    warnings
}

/// A release passes for read only if it was, or a later one of its series.
fn check_sampled(sampled: &[Version], package: &Component) -> Result<()> {
    ensure!(!sampled.is_empty(), "no release has a table");
    // A branch calls itself a pre-release, and has no archive to list.
    for version in sampled.iter().filter(|version| version.is_final()) {
        ensure!(package.release(version).is_some(), "{version} is not among the component's releases");
    }
    for Release { version, known_from, .. } in &package.releases {
        let is_read = sampled.iter().any(|read| read >= version && read.is_in(version.series()));
        ensure!(is_read || known_from.is_some(), "{version} is past its series' tables, so it needs `known-from`");
    }
    Ok(())
}

fn history(file: HistoryFile) -> Result<History> {
    let HistoryFile { names, since, until, instead, advice, sources } = file;
    ensure!(!sources.is_empty(), "{names:?} has no source");
    Ok(History {
        names: names.iter().map(|flag| option_name(flag).map(kept)).collect::<Result<_>>()?,
        lifetime: format!("{since}..{until}").parse()?,
        instead: instead.map(kept),
        advice: advice.map(kept),
        sources: sources.into_iter().map(kept).collect(),
    })
}

/// The name under which the tables know a flag.
fn option_name(flag: &str) -> Result<String> {
    Ok(Switch::parse(flag).with_context(|| format!("{flag:?} is no option"))?.name)
}
