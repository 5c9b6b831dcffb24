//! What a component's file says about the tools that a plan is exported to.

use serde::{Deserialize, Serialize};

use crate::{component::Setting, range::Range, site_test::SiteTest, version::Version};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "load", serde(default, rename_all = "kebab-case"))]
pub struct Delivery {
    /// Its names in Spack and in EasyBuild.
    pub spack: Option<String>,
    pub easybuild: Option<String>,
    pub spack_recipe: Vec<SpackRecipe>,
    pub easyconfigs: Easyconfigs,
    pub rpm: Option<RpmSpec>,
    /// What it needs when each rank runs in a container of its own.
    pub in_container: Vec<Setting>,
}

/// A recipe of spack-packages v2026.06.0.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "load", serde(default, deny_unknown_fields, rename_all = "kebab-case"))]
pub struct SpackRecipe {
    /// Where it is not the component's `spack`.
    pub name: Option<String>,
    /// The component's releases that it is for. The first recipe that covers one counts.
    pub covers: Range,
    /// Those that it has, as upstream names them.
    pub releases: Vec<Version>,
    pub deprecated: Vec<Version>,
    /// How it writes a release, if not `{version}`.
    pub spelling: Option<String>,
    /// The options, without dashes in front, that it turns off unless a variant asks for them.
    pub off: Vec<String>,
    /// The first that matches counts, and after them the edges of the components that it takes.
    pub options: Vec<SpackOption>,
    /// What a site needs of it whatever the line says, even where Spack chooses the release.
    pub wanted: Vec<SpackVariants>,
    /// Other packages that an installed copy also is, as `NAME` or `NAME=SUBFOLDER`.
    pub parts: Vec<String>,
    /// Whether it has the variants `cuda_arch` and `amdgpu_target`.
    pub cuda_arch: bool,
    pub amdgpu_target: bool,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "load", serde(default, deny_unknown_fields))]
pub struct SpackOption {
    /// `OPTION[=START OF VALUE]`, without dashes in front. Without a value, any but `no` matches.
    pub flag: String,
    /// `*` stands for the value. None means that the recipe does it unasked.
    pub variants: String,
    /// Spack's name for the dependency that it brings.
    pub needs: Option<String>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "load", serde(default, deny_unknown_fields))]
pub struct SpackVariants {
    /// All must hold.
    pub site: Vec<SiteTest>,
    pub variants: String,
}

/// The easyconfigs that come with EasyBuild.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "load", serde(default, deny_unknown_fields))]
pub struct Easyconfigs {
    /// Pairs of a GCC and the release that is built with it, oldest first.
    pub releases: Vec<(Version, Version)>,
    /// Sites that they lack support for. One that holds is enough.
    pub unfit: Vec<SiteTest>,
}

/// The spec file that comes with a release.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "load", serde(default, deny_unknown_fields, rename_all = "kebab-case"))]
pub struct RpmSpec {
    /// Its path in the source. Left out where `rpmbuild -ta` can use it as it is.
    pub file: Option<String>,
    /// How the name of the archive that it expects ends.
    pub archive: String,
    /// The macro with which it ends its configure line.
    pub options: String,
    /// Macros to define always, as `NAME VALUE`.
    pub defines: Vec<String>,
    /// Whether it has the macros of Open MPI's, from which it is derived: `_name`, `mflags` and more.
    pub like_open_mpi: bool,
    /// The macro for `--sysconfdir`.
    pub sysconfdir: Option<String>,
    /// Options that it takes whole from a macro `_with_NAME`.
    pub macros: Vec<RpmSwitch>,
    /// What it builds and packages only `--with NAME`.
    pub conditions: Vec<RpmSwitch>,
    /// Options that it sets for itself.
    pub own: Vec<String>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "load", serde(default, deny_unknown_fields))]
pub struct RpmSwitch {
    pub name: String,
    /// The option, without dashes in front, if not `with-NAME`.
    pub option: Option<String>,
    pub releases: Range,
}

impl RpmSwitch {
    pub fn option(&self) -> String {
        self.option.clone().unwrap_or_else(|| format!("with-{}", self.name.replace('_', "-")))
    }
}
