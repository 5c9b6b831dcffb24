//! Reads the capabilities, and checks them and the components' signs.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::{components::Components, files::read_toml, vocabulary::Vocabulary};
use crate::{
    capability::{Capabilities, ShownBy, Sign, selection},
    range::Range,
};

pub fn capabilities(path: &Path, components: &Components, vocabulary: &Vocabulary) -> Result<Capabilities> {
    for component in &components.all {
        check_signs(&component.marks.shown_by, components)
            .with_context(|| format!("components/{}.toml", component.id))?;
    }
    let mut file: Capabilities = read_toml(path)?;
    check(&mut file, components, vocabulary).with_context(|| path.display().to_string())?;
    Ok(file)
}

fn check(file: &mut Capabilities, components: &Components, vocabulary: &Vocabulary) -> Result<()> {
    for part in &file.part {
        ensure!(components.get(&part.id).is_err(), "the part {} is a component too", part.id);
        check_signs(&part.shown_by, components)?;
    }
    for need in &mut file.need {
        vocabulary.resolve(&mut need.site)?;
        check_builds(&need.of, components)?;
        ensure!(!need.by.is_empty(), "nothing meets {}", need.site);
        for id in need.by.iter().filter(|id| file.part.iter().all(|part| part.id != **id)) {
            components.get(id)?;
        }
    }
    Ok(())
}

fn check_signs(shown_by: &ShownBy, components: &Components) -> Result<()> {
    for (builds, signs) in shown_by {
        check_builds(builds, components)?;
        signs
            .iter()
            .try_for_each(|sign| Sign::parse(sign).map(drop).with_context(|| format!("{sign:?} is no sign")))?;
    }
    Ok(())
}

fn check_builds(builds: &str, components: &Components) -> Result<()> {
    for (id, range) in selection(builds) {
        components.get(id)?;
        range.map(str::parse::<Range>).transpose()?;
    }
    Ok(())
}
