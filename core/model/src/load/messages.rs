//! Reads `messages/PACKAGE.txt`, which `cargo xtask import` writes.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use anyhow::{Context, Result, bail};

use super::files::kept;
use crate::message::{Section, Stage, key, words};

/// A phrase that has several owners is kept for the package alone. At run time that would tell nothing.
pub fn load(folder: &Path, package: &str) -> Result<Vec<Section>> {
    let path = folder.join(format!("{package}.txt"));
    let text = fs::read_to_string(&path).with_context(|| path.display().to_string())?;
    let (mut owners, mut heading) = (BTreeMap::new(), None);
    for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        match (line.strip_prefix('[').and_then(|line| line.strip_suffix(']')), heading) {
            (Some(title), _) => {
                heading = match title.split_once(' ').unwrap_or((title, "")) {
                    ("configure", owner) => Some((Stage::Configure, owner)),
                    ("run", owner) => Some((Stage::Run, owner)),
                    _ => bail!("{}: {line} is no heading", path.display()),
                }
            }
            (None, Some((stage, owner))) => {
                let key = key(&words(line).collect::<Vec<_>>());
                owners.entry((stage, key)).or_insert_with(BTreeSet::new).insert(owner);
            }
            // The list of releases.
            (None, None) => {}
        }
    }
    let mut sections: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for ((stage, key), mut owners) in owners {
        owners.remove("");
        let owner = owners.pop_first().filter(|_| owners.is_empty()).unwrap_or_default();
        if stage == Stage::Configure || !owner.is_empty() {
            sections.entry((stage, owner)).or_default().push(key);
        }
    }
    let package = kept(package);
    Ok(sections
        .into_iter()
        .map(|((stage, owner), keys)| Section { package, stage, owner: kept(owner), keys })
        .collect())
}
