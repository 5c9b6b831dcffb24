//! Which `--with` and `--enable` options each release has, from `knowledge/options/`.

use std::ops::Deref;

use model::options::History;
use serde::Deserialize;

use super::{names::Package, packed, shelf::Shelf};
use crate::{range::Range, version::Version};

/// What a release's `configure` does with an option.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum State {
    /// The top-level script declares it.
    Top,
    /// Only the script of a bundled part declares it.
    Bundled,
    /// No script declares it, but one reads it.
    Undeclared,
    /// It exists only to stop `configure`. Its negative form is accepted.
    Rejected,
    /// It is ignored.
    Absent,
    /// The nearest tables disagree, or there is none.
    Unknown,
}

impl State {
    /// Whether some script acts on it.
    pub fn is_live(self) -> bool {
        matches!(self, Self::Top | Self::Bundled | Self::Undeclared)
    }
}

#[derive(Debug, Deserialize)]
#[serde(bound(deserialize = "'de: 'static"))]
pub(crate) struct Table(model::options::Table);

impl Deref for Table {
    type Target = model::options::Table;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl Table {
    pub fn of(package: Package) -> &'static Self {
        static TABLES: Shelf<Table> = Shelf::new(packed::OPTIONS);
        TABLES.get(package as usize)
    }

    /// Every option that some release has, named as in `Switch::name`.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.rows.iter().map(|(name, _)| *name)
    }

    /// The release if it was read, else the last one before it, else the first.
    pub fn nearest(&self, release: &Version) -> &Version {
        &self.sampled[self.sampled.partition_point(|sampled| sampled <= release).saturating_sub(1)]
    }

    /// Whether it was read, or a later release of its series. Any other may have options that no table has.
    pub fn reaches(&self, release: &Version) -> bool {
        self.sampled.iter().any(|read| read >= release && read.is_in(release.series()))
    }

    /// One option across the releases. `name` is as in `Switch::name`, and need not exist.
    pub fn option(&'static self, name: &str) -> Row {
        let from = &self.rows[self.rows.partition_point(|(own, _)| *own < name)..];
        let letters = from.first().filter(|(own, _)| *own == name).map(|(_, letters)| *letters);
        let history = self.history.iter().find(|history| history.names.contains(&name));
        Row { sampled: &self.sampled, letters: letters.unwrap_or_default().as_bytes(), history }
    }
}

/// One option of one package.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Row {
    sampled: &'static [Version],
    letters: &'static [u8],
    pub history: Option<&'static History>,
}

impl Row {
    /// Its state in one release. One that is newer than every table of its series gets the newest one's answer.
    pub fn state(&self, release: &Version) -> State {
        let same_numbers = || self.sampled.iter().rposition(|sampled| sampled.numbers == release.numbers);
        let next = match self.sampled.binary_search(release) {
            Ok(index) => return self.sampled_state(index),
            Err(next) => next,
        };
        if let Some(index) = same_numbers() {
            return self.sampled_state(index);
        }
        let lifetime = self.history.map_or(Range::ALL, |history| history.lifetime);
        let first_series = self.sampled.first().is_some_and(|first| first.numbers[..2] == release.numbers[..2]);
        if next == 0 && !first_series {
            return State::Unknown;
        }
        let previous = next.saturating_sub(1);
        let is_akin = |index: usize| self.sampled.get(index).is_some_and(|sampled| sampled.is_in(release.series()));
        let is_last = next == self.sampled.len() || (is_akin(previous) && !is_akin(next));
        let around = [previous, if is_last { previous } else { next }];
        let [before, after] = around.map(|index| self.sampled_state(index));
        // A stated boundary between the two tables says which of them this release is like.
        let like = |index: usize| self.sampled[index].is_in(lifetime) == release.is_in(lifetime);
        match around.map(like) {
            [true, false] => before,
            [false, true] => after,
            [false, false] if !release.is_in(lifetime) => State::Absent,
            [true, true] if before == after || (before.is_live() && after.is_live()) => before,
            _ => State::Unknown,
        }
    }

    /// Whether some release has it.
    pub fn exists(&self) -> bool {
        !self.letters.is_empty()
    }

    /// Whether the top-level script of some release has it.
    pub fn is_declared(&self) -> bool {
        self.letters.contains(&b't')
    }

    /// Those of `releases` in which it has a state, for people: `3.0.4 to 4.1.8`, `5.0.0 or later`.
    pub fn releases_in(&self, package: Package, state: State, releases: &[&Version]) -> String {
        stretches(package, releases, &|release| self.state(release) == state)
    }

    /// The releases that act on it, if there are any.
    pub fn live_releases(&self, package: Package) -> Option<String> {
        let releases: Vec<_> = package.component().releases.iter().map(|release| &release.version).collect();
        Some(stretches(package, &releases, &|release| self.state(release).is_live())).filter(|words| !words.is_empty())
    }

    fn sampled_state(&self, index: usize) -> State {
        match self.letters.get(index) {
            Some(b't') => State::Top,
            Some(b'b') => State::Bundled,
            Some(b'u') => State::Undeclared,
            Some(b'r') => State::Rejected,
            _ => State::Absent,
        }
    }
}

fn stretches(package: Package, releases: &[&Version], holds: &dyn Fn(&Version) -> bool) -> String {
    let newest = package.component().releases.last().map(|release| &release.version);
    let words = releases.split(|release| !holds(release)).filter_map(|stretch| match stretch {
        [] => None,
        [first, ..] if stretch.last().copied() == newest => Some(format!("{first} or later")),
        [only] => Some(only.to_string()),
        [first, .., last] => Some(format!("{first} to {last}")),
    });
    words.collect::<Vec<_>>().join(", ")
}
