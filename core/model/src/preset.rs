//! A named kind of system, from `knowledge/presets.toml`.

use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Preset {
    pub id: String,
    pub title: String,
    pub description: String,
    /// Words of `KEY=VALUE`.
    pub answers: String,
    #[serde(default)]
    pub assumed: Vec<Guess>,
}

/// Something that differs between systems of one kind.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Guess {
    pub key: String,
    /// For `with`, the id of the library that it is about.
    pub library: Option<String>,
    /// Empty where there is no good guess.
    #[serde(default)]
    pub value: String,
    /// How to find the right value.
    pub hint: String,
}
