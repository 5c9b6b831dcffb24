//! Reads and checks `knowledge/`.

mod adapters;
mod capabilities;
mod component_file;
mod components;
mod condition;
mod files;
mod links;
mod messages;
mod option_file;
mod options;
mod probe;
mod rule_file;
mod rules;
mod vocabulary;

use std::path::Path;

use anyhow::{Result, ensure};
use serde::Deserialize;

pub use self::{
    adapters::adapters,
    capabilities::capabilities,
    component_file::ComponentFile,
    components::Components,
    option_file::{OptionFile, Options, Sample, State},
    probe::probe_lines,
    rules::{Rule, Rules},
    vocabulary::{Kind, Vocabulary},
};
use crate::{gpu::GpuFamily, message::Section, options::Table, preset::Preset};

pub struct Knowledge {
    pub vocabulary: Vocabulary,
    pub components: Components,
    /// One for each package, in their order.
    pub tables: Vec<Table>,
    pub messages: Vec<Section>,
    pub presets: Vec<Preset>,
    pub gpus: Vec<GpuFamily>,
    pub rules: Rules,
    /// What is allowed and yet may be a slip.
    pub warnings: Vec<String>,
}

impl Knowledge {
    pub fn load(folder: &Path) -> Result<Self> {
        let vocabulary = Vocabulary::load(&folder.join("vocabulary.toml"))?;
        let components = Components::load(folder, &vocabulary)?;
        let (mut tables, mut messages, mut warnings) = (Vec::new(), Vec::new(), Vec::new());
        for package in components.packages() {
            let mut table = options::load(&folder.join("options"), package)?;
            warnings.extend(options::add_unlisted(&mut table, package, &components));
            tables.push(table);
            messages.extend(messages::load(&folder.join("messages"), &package.id)?);
        }
        let presets = presets(&folder.join("presets.toml"), &components)?;
        let mut rules = rules::load(&folder.join("rules"), &components, &vocabulary)?;
        links::load(&folder.join("links.txt"), &components, &mut rules)?;
        let gpus = gpus(&folder.join("gpus.toml"), &vocabulary)?;
        Ok(Self { vocabulary, gpus, rules, components, tables, messages, presets, warnings })
    }
}

fn gpus(path: &Path, vocabulary: &Vocabulary) -> Result<Vec<GpuFamily>> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct File {
        gpu: Vec<GpuFamily>,
    }
    let families = files::read_toml::<File>(path)?.gpu;
    families.iter().try_for_each(|family| vocabulary.kind("gpu")?.variant(&family.toolkit).map(drop))?;
    Ok(families)
}

fn presets(path: &Path, components: &Components) -> Result<Vec<Preset>> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct File {
        preset: Vec<Preset>,
    }
    let presets = files::read_toml::<File>(path)?.preset;
    for id in presets.iter().flat_map(|preset| &preset.assumed).filter_map(|guess| guess.library.as_ref()) {
        ensure!(components.libraries().any(|library| library.id == *id), "{}: {id} is no library", path.display());
    }
    Ok(presets)
}
