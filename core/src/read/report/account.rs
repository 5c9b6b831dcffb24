//! What one build says of itself.

use litemap::LiteMap;
use model::{capability::Kind, role::Role};

use crate::{
    command::Command,
    knowledge::components::{self, Component},
    read::text::Span,
    version::Version,
};

/// The most facts, and the most libraries, that are kept of one build. A real one has a few hundred.
const FACT_LIMIT: usize = 4000;
/// The most characters of a line that an answer repeats.
const QUOTE_LIMIT: usize = 100;

/// A line or a file, for people.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Shown {
    pub text: String,
    pub span: Option<Span>,
}

impl Shown {
    pub fn new(text: &str, span: Option<Span>) -> Self {
        let spaced = text.split_whitespace().flat_map(|word| [" ", word]).skip(1);
        let mut characters = spaced.flat_map(str::chars).filter(|c| !c.is_control());
        let start: String = characters.by_ref().take(QUOTE_LIMIT).collect();
        Self { text: if characters.next().is_some() { start + "..." } else { start }, span }
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Fact {
    pub on: bool,
    pub shown: Shown,
}

/// A listing that was seen whole, so that what it lacks counts.
#[derive(Debug, Clone)]
pub(crate) struct Listing {
    pub kind: Kind,
    /// What the names that it covers start with.
    pub scope: String,
    /// False where it leaves out what cannot load or has no hardware on this node, or has what others link.
    pub is_exact: bool,
    pub shown: Shown,
}

/// A library that `ldd` names.
#[derive(Debug, Clone)]
pub(crate) struct Link {
    /// The file that needs it, if known.
    pub object: String,
    pub soname: String,
    /// None if it was not found.
    pub path: Option<String>,
    pub span: Option<Span>,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Account {
    /// The ids of the packages that it can be of. MPICH and MVAPICH print some things alike.
    pub packages: Vec<&'static str>,
    pub version: Option<Version>,
    pub prefix: Option<String>,
    /// Its main library, by which a build that links it is known to.
    pub library: Option<String>,
    /// Whether it was looked at only because another build uses it.
    pub is_beside: bool,
    pub span: Option<Span>,
    pub facts: LiteMap<(Kind, String), Fact>,
    pub listings: Vec<Listing>,
    pub links: Vec<Link>,
    /// The line that it was built with.
    pub command: Option<Command>,
    /// What configure printed.
    pub output: Option<Span>,
}

impl Account {
    pub fn of(packages: &[&'static str], span: Option<Span>) -> Self {
        Self { packages: packages.to_vec(), span, ..Self::default() }
    }

    pub fn id(&self) -> &'static str {
        if let [only] = self.packages[..] { only } else { "" }
    }

    pub fn component(&self) -> Option<&'static Component> {
        components::find(self.id())
    }

    pub fn is_mpi(&self) -> bool {
        self.component().is_some_and(|component| component.role == Role::Mpi)
    }

    /// For people: `Open MPI 5.0.7`.
    pub fn title(&self) -> String {
        match (self.component(), &self.version) {
            (Some(component), Some(version)) => format!("{} {version}", component.name_at(version)),
            (Some(component), None) => component.name.clone(),
            (None, _) => "The program".to_owned(),
        }
    }

    /// Of an entry that is both there and unable to load, the second counts.
    pub fn add(&mut self, kind: Kind, name: &str, on: bool, shown: &Shown) {
        let key = (kind, name.to_ascii_lowercase());
        let is_new = self.facts.get(&key).map_or(self.facts.len() < FACT_LIMIT, |known| known.on && !on);
        if is_new && name.len() <= QUOTE_LIMIT {
            self.facts.insert(key, Fact { on, shown: shown.clone() });
        }
    }

    pub fn link(&mut self, link: Link) {
        if self.links.len() < FACT_LIMIT {
            self.links.push(link);
        }
    }

    pub fn lists(&mut self, kind: Kind, scope: &str, is_exact: bool, shown: Shown) {
        let is_same = |known: &Listing| (known.kind, &known.scope[..], known.is_exact) == (kind, scope, is_exact);
        if self.listings.len() < QUOTE_LIMIT && !self.listings.iter().any(is_same) {
            self.listings.push(Listing { kind, scope: scope.to_owned(), is_exact, shown });
        }
    }

    pub fn names(&self, kind: Kind) -> impl Iterator<Item = (&str, &Fact)> {
        let facts = self.facts.as_slice();
        let from = &facts[facts.partition_point(|((listed, _), _)| *listed < kind)..];
        from.iter().take_while(move |((listed, _), _)| *listed == kind).map(|((_, name), fact)| (&name[..], fact))
    }

    /// Whether, for each of `starts`, some entry starts with one of the words that `|` separates in it.
    pub fn has_all(&self, starts: &[&str]) -> bool {
        let has = |start: &str| self.names(Kind::Has).any(|(name, _)| name.starts_with(start));
        starts.iter().all(|any| any.split('|').any(has))
    }

    /// The libraries that were not found, by the file that needs them.
    pub fn unresolved(&self) -> LiteMap<String, Vec<String>> {
        let mut missing: LiteMap<_, Vec<_>> = LiteMap::new();
        for link in self.links.iter().filter(|link| link.path.is_none()) {
            missing.entry(link.object.clone()).or_default().push(link.soname.clone());
        }
        missing
    }

    /// Whether the two can be of one build.
    pub fn agrees_with(&self, other: &Self) -> bool {
        let differ = |(key, fact): (_, &Fact)| other.facts.get(key).is_some_and(|theirs| theirs.on != fact.on);
        let versions = self.version.as_ref().zip(other.version.as_ref());
        self.packages.iter().any(|id| other.packages.contains(id))
            && versions.is_none_or(|(own, theirs)| own.is_in(theirs.span()) || theirs.is_in(own.span()))
            && self.prefix.as_ref().zip(other.prefix.as_ref()).is_none_or(|(own, theirs)| own == theirs)
            && !self.facts.iter().filter(|((kind, _), _)| *kind == Kind::Line).any(differ)
    }

    pub fn absorb(&mut self, other: Self) {
        self.packages.retain(|id| other.packages.contains(id));
        self.version = self.version.take().into_iter().chain(other.version).max_by_key(|version| version.given.min(3));
        self.prefix = self.prefix.take().or(other.prefix);
        self.span = self.span.take().or(other.span);
        self.command = self.command.take().or(other.command);
        self.output = self.output.take().or(other.output);
        other.facts.iter().for_each(|((kind, name), fact)| self.add(*kind, name, fact.on, &fact.shown));
        other.listings.into_iter().for_each(|own| self.lists(own.kind, &own.scope, own.is_exact, own.shown));
        other.links.into_iter().for_each(|link| self.link(link));
    }
}

/// The `event_core` of `libevent_core-2.1.so.7`, and the `-2.1.so.7`.
pub(crate) fn library_name(soname: &str) -> Option<(&str, &str)> {
    let file = soname.strip_prefix("lib")?;
    let stem = &file[..file.find(".so")?];
    let is_release = |rest: &str| rest.contains('.') && rest.chars().all(|c| c.is_ascii_digit() || c == '.');
    let name = stem.rsplit_once('-').filter(|(_, rest)| is_release(rest)).map_or(stem, |(name, _)| name);
    Some((name, &file[name.len()..]))
}
