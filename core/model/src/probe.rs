//! How `detect` finds a component on a node: the `[probe]` table of its file.

use serde::{Deserialize, Serialize};

/// A library needs none to be found by its first header, in its usual folders, `/opt`, `/usr/local` and `/usr`.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "load", serde(default, deny_unknown_fields, rename_all = "kebab-case"))]
pub struct Probe {
    /// The header that marks a copy, if not the component's first.
    pub header: Option<String>,
    /// A program in `PREFIX/bin`, with its arguments. The copy that has it on `PATH` comes first.
    pub tool: Option<String>,
    /// What stands before the version in the tool's first lines. Without any, the tool is not run.
    pub says: Vec<String>,
    /// Where the version is if pkg-config does not have it: a file under the prefix, and an extended regular
    /// expression for the lines that hold its numbers.
    pub version_in: Option<[String; 2]>,
    /// Where those lines hold one number, what each part of the version is multiplied by: `[1000, 10]`.
    pub weights: Vec<u32>,
    /// Variables that name a prefix.
    pub variables: Vec<String>,
    /// Programs of other components, in whose prefix it may be.
    pub beside: Vec<String>,
    /// More prefixes, which may hold `*`.
    pub folders: Vec<String>,
    /// Whether to leave out the folders that every library is looked for in, where its header is another's.
    pub nowhere_else: bool,
    /// Whether a site has use for several copies at once.
    pub every_copy: bool,
}

impl Probe {
    pub fn program(&self) -> Option<&str> {
        self.tool.as_ref()?.split(' ').next()
    }
}
