//! What a component's file says about recognising it: in a log, in a build and on a node.

use serde::{Deserialize, Serialize};

use crate::{capability::ShownBy, probe::Probe};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "load", serde(default, rename_all = "kebab-case"))]
pub struct Marks {
    /// As in `#include <...>`. The first marks an installation.
    pub headers: Vec<String>,
    /// As in `-lNAME`.
    pub libraries: Vec<String>,
    /// What its symbols start with.
    pub symbols: Vec<String>,
    pub pkg_config: Vec<String>,
    pub programs: Vec<String>,
    /// What the folders of its source are called, also where another package bundles it.
    pub source_folders: Vec<String>,
    pub probe: Option<Probe>,
    /// What shows that a build has it, beyond what follows from its names and edges.
    pub shown_by: ShownBy,
    /// Whether packages bring a copy of their own. It is then never lacking, but two in one program clash.
    pub bundled: bool,
}
