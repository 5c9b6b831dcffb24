//! The releases of each package.

use super::options::Table;
use crate::{
    request::{Package, word::Word},
    version::{Range, Stage, Version},
};

impl Package {
    /// The known releases, oldest first, as upstream names them.
    pub(crate) fn releases(self) -> &'static [Version] {
        Table::of(self).releases
    }

    /// The newest release that the knowledge was checked against.
    pub(crate) fn newest_checked(self) -> &'static Version {
        Table::of(self).newest
    }

    /// The known release that `version` names, or the newest of the series that it names.
    pub(crate) fn release(self, version: &Version) -> Option<&'static Version> {
        self.releases().iter().rfind(|release| {
            if version.is_series() {
                release.stage == Stage::Final && release.is_in(version.span())
            } else {
                *release == version
            }
        })
    }

    /// The releases that `version` can mean. A series ends at its newest known release.
    pub(crate) fn span(self, version: &Version) -> Range {
        let newest = self.release(version).filter(|_| version.is_series());
        newest.map_or(version.span(), |newest| Range { last: newest.numbers, ..version.span() })
    }

    /// The name for people, which for MVAPICH depends on the release.
    pub(crate) fn name_at(self, version: Option<&Version>) -> &'static str {
        match version {
            Some(version) if self == Self::Mvapich && version.major() < 3 => "MVAPICH2",
            _ => self.title(),
        }
    }
}
