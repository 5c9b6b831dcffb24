//! One file of `knowledge/components/`.

use std::{ops::Deref, path::Path};

use anyhow::Result;
use serde::Deserialize;

use super::files::read_toml;
use crate::{component::Component, delivery::Delivery, marks::Marks, site_test::SiteTest};

/// Its parts are packed apart, so that a program that only recommends has only the first.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ComponentFile {
    #[serde(flatten)]
    pub component: Component,
    #[serde(flatten)]
    pub marks: Marks,
    #[serde(flatten)]
    pub delivery: Delivery,
}

impl ComponentFile {
    pub(super) fn read(path: &Path) -> Result<Self> {
        // Only a part that is read alone can name the line of a bad value.
        read_toml::<Component>(path).and(read_toml::<Marks>(path)).and(read_toml::<Delivery>(path))?;
        read_toml(path)
    }

    pub(super) fn site_tests(&mut self) -> impl Iterator<Item = &mut SiteTest> {
        let Self { component, delivery, .. } = self;
        let builds = component.build.iter_mut().flat_map(|build| {
            let preferences = build.prefer.iter_mut().map(|preference| &mut preference.site);
            preferences.chain(build.argument.iter_mut().map(|argument| &mut argument.site))
        });
        let folders = component.usual_folder.iter_mut().map(|usual| &mut usual.site);
        let wanted = delivery.spack_recipe.iter_mut().flat_map(|recipe| &mut recipe.wanted);
        let exports = wanted.map(|wanted| &mut wanted.site).chain([&mut delivery.easyconfigs.unfit]);
        builds.chain(folders).chain(exports).chain(component.used_by.iter_mut().map(|edge| &mut edge.site)).flatten()
    }
}

impl Deref for ComponentFile {
    type Target = Component;

    fn deref(&self) -> &Component {
        &self.component
    }
}
