//! One thing that is wrong, or worth knowing, in either kind of answer.

use std::fmt;

use serde::Serialize;

/// How much a finding matters. They are ordered with the gravest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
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

/// What a flag or a finding rests on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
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

/// A problem, its consequence and the way out.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Finding {
    /// The rule's stable id, which `explain` takes.
    pub rule: String,
    /// How much it matters.
    pub severity: Severity,
    /// The cause and its consequence.
    pub message: String,
    /// The way out.
    pub fix: String,
    /// Addresses of the upstream files or reports that it rests on.
    pub sources: Vec<String>,
    /// What kind of support it has.
    pub evidence: Evidence,
    /// Where the checked text shows it. It is null in a plan.
    pub place: Option<Place>,
}

/// A stretch of checked text. Lines and columns count from 1, in Unicode characters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Place {
    /// The line of the first character.
    pub line: usize,
    /// The column of the first character.
    pub column: usize,
    /// The line of the last character.
    pub end_line: usize,
    /// The column after the last character.
    pub end_column: usize,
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

impl fmt::Display for Evidence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Run => "run",
            Self::Source => "source",
            Self::Reported => "reported",
        })
    }
}
