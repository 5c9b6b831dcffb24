//! Reading the data files.

use std::{collections::BTreeMap, fs, path::Path};

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;

pub fn read_toml<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let parse = || anyhow::Ok(toml::from_str(&fs::read_to_string(path)?)?);
    parse().with_context(|| path.display().to_string())
}

/// Each TOML file of a folder, by its id.
pub fn read_folder<T>(folder: &Path, read: fn(&Path) -> Result<T>) -> Result<BTreeMap<String, T>> {
    let mut files = BTreeMap::new();
    for file in fs::read_dir(folder).with_context(|| folder.display().to_string())? {
        let path = file?.path();
        if let Some(id) = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".toml")) {
            let readable = id.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-');
            ensure!(readable, "{}: an id has only lower-case letters, digits and dashes", path.display());
            files.insert(id.to_owned(), read(&path)?);
        }
    }
    Ok(files)
}

/// The compiled types borrow their text for good, since the core reads them from its own binary.
pub fn kept(text: impl Into<String>) -> &'static str {
    text.into().leak()
}
