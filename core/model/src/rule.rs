//! A rule of `knowledge/rules/`, as the loader compiles it. `docs/writing-rules.md` has the format.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{link::Alike, range::Range, site_test::SiteTest, word::Word};

/// Declares parts of a compiled rule, whose text is borrowed from the packed tables.
macro_rules! compiled {
    ($($item:item)+) => {$(
        #[derive(Debug, Serialize, Deserialize)]
        $item
    )+};
}

compiled! {
    /// What is read of a rule before its cases.
    pub struct Head {
        pub id: &'static str,
        /// A bit for each package whose commands some case judges.
        pub judges: u32,
    }

    /// The part of a rule that only `check` and `explain` read.
    pub struct LogPart {
        pub title: &'static str,
        /// The cases that have signatures or a cause, and no `when`.
        pub cases: Vec<Case>,
    }

    pub struct Case {
        /// Its place among the cases of its rule.
        pub position: usize,
        /// The ids of packages. It is empty for all.
        pub packages: Vec<(&'static str, Versions)>,
        pub severity: Severity,
        pub confidence: Confidence,
        pub when: Option<Vec<Condition>>,
        /// Indices of signatures.
        pub log: Vec<u16>,
        pub log_when: Vec<Condition>,
        /// The name of the cause that code finds and this case words, if any.
        pub cause: &'static str,
        /// For the cause `advice`, the ids of its components.
        pub about: Vec<&'static str>,
        pub message: &'static str,
        pub fix: &'static str,
        /// How to tell whether a cause that is not certain is the right one.
        pub tell: &'static str,
        pub edit: Vec<Edit<&'static str>>,
        pub reason: &'static str,
        pub precaution: bool,
        pub symptom: bool,
        /// Whether it counts only when no other case of its rule matches.
        pub fallback: bool,
        pub folds: Vec<&'static str>,
        pub sources: Vec<&'static str>,
        pub alike: Vec<Alike>,
        pub evidence: Evidence,
    }

    /// A range of releases, with its wording for people: `4.0.0 to 4.0.2`, `5.0 or later`.
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub struct Versions {
        pub range: Range,
        pub words: &'static str,
    }

    pub enum Condition {
        /// An option, named as in `Switch::name`, and `|`-separated patterns for its value. None means on.
        Flag(&'static str, Option<&'static str>),
        /// A variable, and patterns for its value. None means not empty.
        Env(&'static str, Option<&'static str>),
        Has(Subject, Versions),
        /// The id of a library that the site lacks.
        Absent(&'static str),
        /// The id of a library of which two copies in use share a major version.
        Twice(&'static str),
        Site(SiteTest),
        /// The index of a signature.
        Log(u16),
        Any(Vec<Condition>),
        All(Vec<Condition>),
        Not(Box<Condition>),
    }

    /// Something that has a version, by its id.
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub enum Subject {
        /// A package or a library.
        Component(&'static str),
        /// The C compiler.
        Compiler(&'static str),
        Gfortran,
        Scheduler(&'static str),
    }
}

/// As its rule writes it. Compare it after `squash`.
pub type Signature = &'static str;

/// A change to a command. `docs/writing-rules.md` describes each.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Edit<S> {
    Set(S),
    Remove(S),
    Rename(S, S),
    Append(S),
    Env(S),
    Unset(S),
}

/// How much a finding matters. They are ordered with the gravest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// As configured, the build or every launch fails.
    Error,
    /// It builds, but not as meant.
    Warning,
    /// Harmless, not cured by a rebuild, or dependent on something unknown.
    Note,
}

/// How sure a finding is of its cause. They are ordered with the surest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Confidence {
    /// The text or the request shows it.
    Certain,
    /// It is the commonest of the causes that fit.
    Likely,
    /// It fits, but so do others, or something speaks against it.
    Possible,
}

/// What a flag or a finding rests on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Evidence {
    /// A real build showed it.
    Run,
    /// It was read in upstream's source or documentation.
    Source,
    /// Someone reported it in a public thread.
    Reported,
}

impl Case {
    /// Whether it is about some release of the package.
    pub fn applies_to(&self, package: impl Word) -> bool {
        self.packages.is_empty() || self.packages.iter().any(|(listed, _)| *listed == package.id())
    }

    /// Those of `when`.
    pub fn conditions(&self) -> &[Condition] {
        self.when.as_deref().unwrap_or_default()
    }

    /// The first answer of `pick` for a condition of `when`, however deep. Negated ones do not count.
    pub fn find_condition<T>(&self, pick: &dyn Fn(&Condition) -> Option<T>) -> Option<T> {
        fn find<T>(conditions: &[Condition], pick: &dyn Fn(&Condition) -> Option<T>) -> Option<T> {
            conditions.iter().find_map(|condition| match condition {
                Condition::Any(inner) | Condition::All(inner) => find(inner, pick),
                _ => pick(condition),
            })
        }
        find(self.conditions(), pick)
    }
}

impl Evidence {
    /// Its name for people.
    pub fn title(self) -> &'static str {
        match self {
            Self::Run => "Seen in a real run",
            Self::Source => "Read in the source",
            Self::Reported => "Reported by users",
        }
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        })
    }
}

impl fmt::Display for Confidence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Certain => "certain",
            Self::Likely => "likely",
            Self::Possible => "possible",
        })
    }
}

impl fmt::Display for Evidence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Run => "run",
            Self::Source => "source",
            Self::Reported => "reported",
        })
    }
}
