//! A package's options, from `knowledge/options/`.

use serde::{Deserialize, Serialize};

use crate::{range::Range, version::Version};

#[derive(Debug, Serialize, Deserialize)]
#[serde(bound(deserialize = "'de: 'static"))]
pub struct Table {
    /// The releases whose scripts were read, oldest first.
    pub sampled: Vec<Version>,
    /// The address of what was read of each.
    pub origins: Vec<&'static str>,
    /// Each option's name, by which they are sorted, and the initial of its state in each sampled release.
    pub rows: Vec<(&'static str, &'static str)>,
    pub history: Vec<History>,
}

/// What the sampled tables cannot say about an option.
#[derive(Debug, Serialize, Deserialize)]
pub struct History {
    /// As in `Switch::name`.
    pub names: Vec<&'static str>,
    /// From the first release that has it to the last.
    pub lifetime: Range,
    /// The flag to use in its place.
    pub instead: Option<&'static str>,
    pub advice: Option<&'static str>,
    pub sources: Vec<&'static str>,
}
