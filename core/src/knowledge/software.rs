//! Software that a build needs, from `data/software.toml`.

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Software {
    pub name: &'static str,
    pub debian: Option<&'static str>,
    pub rhel: Option<&'static str>,
    pub origin: Option<&'static str>,
    /// For a sentence: `libucx-dev (Debian) or ucx-devel (RHEL)`.
    pub install: &'static str,
}

// One static for each entry, named as its id in capitals.
include!(concat!(env!("OUT_DIR"), "/software.rs"));
