//! Reads the components, and checks each and the graph that they form.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::{component_file::ComponentFile, files::read_folder, vocabulary::Vocabulary};
use crate::{
    component::{Check, Component, Take, address},
    word::folded,
};

pub struct Components {
    /// In the order in which a form lists them.
    pub all: Vec<ComponentFile>,
    /// The ids of those that have an option table.
    packages: Vec<String>,
}

impl Components {
    /// Without the rest of the knowledge, which may be waiting for a table.
    pub fn read(knowledge: &Path) -> Result<Self> {
        Self::load(knowledge, &Vocabulary::load(&knowledge.join("vocabulary.toml"))?)
    }

    pub(super) fn load(knowledge: &Path, vocabulary: &Vocabulary) -> Result<Self> {
        let mut all = Vec::new();
        for (id, mut file) in read_folder(&knowledge.join("components"), ComponentFile::read)? {
            let resolved = file.site_tests().try_for_each(|test| vocabulary.resolve(test));
            resolved.with_context(|| format!("components/{id}.toml"))?;
            file.component.id = id;
            all.push(file);
        }
        all.sort_by_key(|component| (component.role, component.order.unwrap_or(u8::MAX)));
        for index in 0..all.len() {
            let is_used = |used: &&ComponentFile| used.edges_from(&all[index].id).any(|edge| edge.take == Take::Always);
            all[index].component.always_uses = all.iter().filter(is_used).map(|used| used.id.clone()).collect();
        }
        let ids = all.iter().map(|component| component.id.clone());
        let packages = ids.filter(|id| knowledge.join(format!("options/{id}.txt")).exists()).collect();
        let components = Self { all, packages };
        for component in &components.all {
            components.check(component).with_context(|| format!("components/{}.toml", component.id))?;
        }
        Ok(components)
    }

    pub fn get(&self, id: &str) -> Result<&ComponentFile> {
        self.all.iter().find(|component| component.id == id).with_context(|| format!("{id:?} is no component"))
    }

    pub fn packages(&self) -> impl Iterator<Item = &ComponentFile> {
        self.all.iter().filter(|component| self.packages.contains(&component.id))
    }

    pub fn libraries(&self) -> impl Iterator<Item = &ComponentFile> {
        self.all.iter().filter(|component| component.is_library())
    }

    fn check(&self, component: &ComponentFile) -> Result<()> {
        ensure!(component.id.starts_with(|c: char| c.is_ascii_lowercase()), "an id starts with a letter");
        ensure!(!component.name.is_empty(), "it has no name");
        let has_header = !component.marks.headers.is_empty();
        ensure!(!component.is_library() || has_header, "a library needs a header to be found by");
        self.check_names(component)?;
        check_releases(component)?;
        self.check_build(component)?;
        for edge in &component.used_by {
            self.get(&edge.user)?;
            let is_followed = matches!(edge.take, Take::Listed | Take::Always);
            let is_explained = !edge.reason.is_empty() && !edge.source.is_empty();
            let adds_flag = is_followed && (edge.option.is_some() || !edge.also.is_empty());
            ensure!(!adds_flag || is_explained, "the edge from {} needs a reason and a source", edge.user);
            self.check_parts(&edge.requires, &edge.verify)?;
        }
        self.check_no_cycle(&mut vec![component])
    }

    /// A name or a file that two components claim would be resolved by chance.
    fn check_names(&self, component: &ComponentFile) -> Result<()> {
        let names = |of: &Component| -> Vec<String> {
            [&of.id, &of.name].into_iter().chain(&of.spellings).map(|name| folded(name).collect()).collect()
        };
        let own = names(component);
        for other in self.all.iter().filter(|other| other.id != component.id) {
            let lists = [
                (&own, &names(other)),
                (&component.marks.headers, &other.marks.headers),
                (&component.marks.libraries, &other.marks.libraries),
                (&component.marks.programs, &other.marks.programs),
                (&component.marks.symbols, &other.marks.symbols),
                (&component.marks.pkg_config, &other.marks.pkg_config),
            ];
            if let Some(shared) = lists.iter().find_map(|(own, theirs)| own.iter().find(|name| theirs.contains(name))) {
                bail!("{shared:?} is also {}'s", other.id);
            }
        }
        Ok(())
    }

    fn check_build(&self, component: &Component) -> Result<()> {
        let Some(build) = &component.build else { return Ok(()) };
        ensure!(build.prefer.iter().any(|choice| choice.site.is_empty()), "[build] prefers no release for every site");
        for choice in &build.prefer {
            ensure!(component.release(&choice.version).is_some(), "{} is not among the releases", choice.version);
        }
        self.check_parts(&build.requires, &build.verify)?;
        build.argument.iter().try_for_each(|argument| self.check_parts(&argument.requires, &argument.verify))
    }

    fn check_parts(&self, requires: &[String], checks: &[Check]) -> Result<()> {
        for check in checks {
            ensure!(!check.expect.is_empty(), "{:?} expects nothing, so it cannot fail", check.command);
        }
        requires.iter().try_for_each(|id| self.get(id).map(drop))
    }

    /// Follows the edges that a plan can take, from the last of `path` to its users.
    fn check_no_cycle<'a>(&'a self, path: &mut Vec<&'a Component>) -> Result<()> {
        let edges = path.last().map_or(&[][..], |last| &last.used_by);
        for edge in edges.iter().filter(|edge| edge.take != Take::Never) {
            let user = &self.get(&edge.user)?.component;
            ensure!(!path.contains(&user), "{} would have to be built before itself", user.id);
            path.push(user);
            self.check_no_cycle(path)?;
            path.pop();
        }
        Ok(())
    }
}

fn check_releases(component: &Component) -> Result<()> {
    ensure!(component.releases.is_sorted_by(|one, next| one.version < next.version), "the releases are out of order");
    for release in &component.releases {
        let version = &release.version;
        let source = component.source_of(version).with_context(|| format!("no [[source]] covers {version}"))?;
        for url in [component.archive(version).0, address(&source.files, version)] {
            ensure!(url.starts_with("https://") && !url.contains('{'), "{url:?} is no address");
        }
        let is_sum =
            |sum: &String| sum.len() == 64 && sum.bytes().all(|digit| matches!(digit, b'0'..=b'9' | b'a'..=b'f'));
        ensure!(release.sha256.iter().all(is_sum), "the sum of {version} is not 64 lower-case hexadecimal digits");
    }
    Ok(())
}
