//! Pointing a finding's sources at the releases that it is about.

use model::{link, rule::Case};

use super::{situation::Situation, table::Rule, usage};
use crate::{
    finding::Finding,
    site::{Library, Package, word::Word},
    version::Version,
};

/// The release of a package that is in use, if that is known.
pub(crate) type InUse<'a> = &'a dyn Fn(Package) -> Option<Version>;

/// A case's sources. One moves to the release in use if it says the same there, and else stays where it was read.
pub(super) fn of(case: &Case, in_use: InUse<'_>) -> Vec<String> {
    let moved = |index: usize, address: &str| {
        let alike = case.alike.iter().find(|alike| alike.source == index)?;
        let package = Package::from_id(alike.package)?;
        let stated = in_use(package)?;
        let release = package.release(&stated).unwrap_or(&stated);
        let read = package.component().read_for(release);
        let (.., path) = link::parts(address)?;
        (read.is_in(alike.releases) && read.is_in(release.series()))
            .then(|| format!("{}/{path}", package.upstream(read)))
    };
    let mut sources = Vec::new();
    for (index, &address) in case.sources.iter().enumerate() {
        let source = moved(index, address).unwrap_or_else(|| address.to_owned());
        if !sources.contains(&source) {
            sources.push(source);
        }
    }
    sources
}

impl Finding {
    /// Moves the sources of a finding that code raised, unless the code gave it others.
    pub(crate) fn cite(&mut self, in_use: InUse<'_>) {
        if let Some([case]) = Rule::of_commands(&self.rule).map(Rule::command_cases)
            && self.sources == case.sources
        {
            self.sources = of(case, in_use);
        }
    }
}

impl Situation<'_> {
    pub fn sources(&self, case: &Case) -> Vec<String> {
        of(case, &|package| self.release_of(package))
    }

    /// The judged build's release, or that of the one copy that it uses, or of a package beside it.
    pub fn release_of(&self, package: Package) -> Option<Version> {
        if self.package == Some(package) {
            return self.version.cloned();
        }
        if let Some(library) = Library::from_id(package.id()) {
            let [only] = &usage::copies(library, self.package, self.command, self.site)?[..] else { return None };
            return only.clone();
        }
        let listed = self.site.packages.iter().find(|listed| listed.name == package);
        let scheduler = self.site.scheduler.as_ref().filter(|scheduler| scheduler.name.id() == package.id());
        listed.and_then(|listed| listed.version.clone()).or_else(|| scheduler?.version.clone())
    }
}
