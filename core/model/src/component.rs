//! A library, tool or package: one file of `knowledge/components/`. `docs/components.md` is the guide.

use serde::{Deserialize, Serialize};

use crate::{range::Range, role::Role, site_test::SiteTest, version::Version};

/// What a plan needs of the file. The other keys are its [`Marks`](crate::marks::Marks) and its
/// [`Delivery`](crate::delivery::Delivery).
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "load", serde(default, rename_all = "kebab-case"))]
pub struct Component {
    /// The name of its file.
    pub id: String,
    /// For a label: `CUDA`.
    pub name: String,
    /// For a sentence, where that differs: `the CUDA toolkit`.
    pub described: Option<String>,
    /// What else people call it.
    pub spellings: Vec<String>,
    /// Its variant of `Package` or `Library`, where that does not follow from the id.
    pub rust_name: Option<String>,
    pub role: Role,
    /// Those of one role are listed by this, then by id.
    pub order: Option<u8>,

    /// Its development packages, separated by spaces.
    pub debian: Option<String>,
    pub rhel: Option<String>,
    pub sles: Option<String>,
    /// The releases that current systems have, which a plan presumes of the system's copy.
    pub shipped: Option<Range>,
    /// Where else it comes from.
    pub origin: Option<String>,

    /// How a person sees which release is installed.
    pub version_command: Option<String>,
    /// Where it is unless the site says otherwise. The first that suits the site counts.
    pub usual_folder: Vec<UsualFolder>,

    /// Oldest first.
    pub releases: Vec<Release>,
    /// The first that covers a release counts.
    pub source: Vec<Source>,
    pub moved: Vec<Moved>,
    /// How to build it. The MPIs' and Slurm's lines are decided in Rust instead.
    pub build: Option<Build>,
    /// Why `NAME=none` cannot build it, for a sentence: `it is a kernel module`.
    pub unbuildable: Option<String>,
    /// The edges of the graph that end here.
    pub used_by: Vec<Edge>,
    /// The ids of the components that it takes unasked. The loader fills it from their edges.
    pub always_uses: Vec<String>,
}

/// Declares tables of a component's file.
macro_rules! tables {
    ($($item:item)+) => {$(
        #[derive(Debug, Clone, Serialize, Deserialize)]
        #[serde(deny_unknown_fields, rename_all = "kebab-case")]
        $item
    )+};
}

tables! {
    pub struct UsualFolder {
        /// It may hold `{version}`.
        pub folder: String,
        /// What fills that where the site gives none.
        pub version: Option<String>,
        #[serde(default)]
        pub site: Vec<SiteTest>,
    }

    pub struct Release {
        /// As upstream names it.
        pub version: Version,
        pub sha256: Option<String>,
        /// Where its address does not follow the pattern.
        pub url: Option<String>,
        /// What tells of it if its source could not be read, for a sentence: `Debian's build`.
        pub known_from: Option<String>,
    }

    /// Where releases come from. An address may hold `{version}`, `{major}`, `{minor}`, and `{dashed}`, which
    /// is `24-11-5-1` for 24.11.5.
    pub struct Source {
        #[serde(default)]
        pub releases: Range,
        /// The archive.
        pub url: String,
        /// The tree that the sources of flags are relative to.
        pub files: String,
        /// The file there that covers the prefix and the compilers.
        pub manual: String,
        /// The name and the id of these releases, where they had others.
        pub name: Option<String>,
        pub id: Option<String>,
    }

    /// A file that flags cite, and where some releases have what it says.
    pub struct Moved {
        pub file: String,
        pub releases: Range,
        pub was: String,
    }

    #[derive(Default)]
    #[cfg_attr(feature = "load", serde(default))]
    pub struct Build {
        /// The releases worth building, the best first. The rules say which of them a package can use.
        pub prefer: Vec<Preference>,
        /// The lines that come first, such as `./autogen.sh`.
        pub prepare: Vec<String>,
        /// What the line starts with, if not `./configure`.
        pub program: Option<String>,
        /// What is given the install folder, if not `--prefix`.
        pub prefix: Option<String>,
        /// The lines that follow, if not `make` and `make install`. They may hold `{prefix}`, and `{arguments}`
        /// for all that the line gives its program.
        pub install: Vec<String>,
        /// The ids of what must be installed first, besides a C compiler and `make`.
        pub requires: Vec<String>,
        pub verify: Vec<Check>,
        /// What building it does not give the site, such as a kernel module.
        pub assumes: Option<String>,
        pub argument: Vec<Argument>,
    }

    pub struct Preference {
        pub version: Version,
        /// Where one that has conditions suits the site, those without are not tried.
        #[serde(default)]
        pub site: Vec<SiteTest>,
    }

    /// Words of a component's own line.
    pub struct Argument {
        pub flags: Vec<String>,
        pub reason: String,
        /// An address, or a file of [`Source::files`].
        pub source: String,
        #[serde(default)]
        pub releases: Range,
        /// All must hold. The first names the capability that the flags ask for.
        #[serde(default)]
        pub site: Vec<SiteTest>,
        #[serde(default)]
        pub requires: Vec<String>,
        #[serde(default)]
        pub verify: Vec<Check>,
    }

    /// How another component takes this one. Of several for one user, the first that suits counts.
    pub struct Edge {
        /// The id of the component that takes it.
        pub user: String,
        /// The user's releases. The option table already says which of them have the option.
        #[serde(default)]
        pub releases: Range,
        /// `--with-knem`, or a variable such as `CUDA_HOME`. Its value is the folder. Without one, the
        /// component is only looked for in the system's folders.
        pub option: Option<String>,
        /// The flag that does without an installed copy, if not the option's negative. Empty where none does.
        pub instead: Option<String>,
        #[serde(default)]
        pub take: Take,
        /// All must hold. The first names the capability that the option asks for.
        #[serde(default)]
        pub site: Vec<SiteTest>,
        /// An option that the line must have already, with the start of its value: `--with-device=ch4:ucx`.
        pub beside: Option<String>,
        /// The same for one that it must not have.
        pub unless: Option<String>,
        /// The value for a copy in a folder of its own, if not `{folder}`. Empty for the bare option.
        pub value: Option<String>,
        /// The value for a copy in the system's folders, where the bare option will not do.
        pub system: Option<String>,
        /// Whether the option is left out for a copy in the system's folders, which is found unasked.
        #[serde(default)]
        pub found_unasked: bool,
        /// Whether the user forgets where a copy in a folder of its own is, so that `LDFLAGS` must say.
        #[serde(default)]
        pub rpath: bool,
        /// Whether such a copy is found through `PKG_CONFIG_PATH`.
        #[serde(default)]
        pub pkg_config: bool,
        /// Flags that go with it.
        #[serde(default)]
        pub also: Vec<String>,
        #[serde(default)]
        pub reason: String,
        /// An address, or a file of the user's [`Source::files`].
        #[serde(default)]
        pub source: String,
        #[serde(default)]
        pub requires: Vec<String>,
        #[serde(default)]
        pub set: Vec<Setting>,
        #[serde(default)]
        pub verify: Vec<Check>,
        /// The variants that ask for it in the user's Spack recipe.
        pub spack: Option<String>,
    }

    /// When a plan follows an edge.
    #[derive(Copy, Default, PartialEq, Eq)]
    pub enum Take {
        /// Where the site lists the component, as installed or as one to build.
        #[default]
        Listed,
        /// Wherever the edge's conditions hold.
        Always,
        /// Where the user's module in `src/plan/` decides so.
        Decided,
        /// Never. The edge only tells which component a pasted option or a failure is about.
        Never,
    }

    /// A run-time setting.
    pub struct Setting {
        /// Left out for the job's environment.
        pub file: Option<String>,
        pub name: String,
        pub value: String,
        pub reason: String,
    }

    /// A check of an installed build. Both texts may hold `{version}`, and the command `{prefix}`.
    pub struct Check {
        pub command: String,
        pub expect: String,
        #[serde(default)]
        pub on_cluster: bool,
    }
}

impl Component {
    pub fn described(&self) -> &str {
        self.described.as_ref().unwrap_or(&self.name)
    }

    /// What to install, for a sentence: `libucx-dev (Debian) or ucx-devel (RHEL)`.
    pub fn install(&self) -> String {
        let elsewhere = self.origin.as_ref().map(|origin| format!("{} from {origin}", self.described()));
        match (&self.debian, &self.rhel, elsewhere) {
            (Some(debian), Some(rhel), _) if debian == rhel => format!("{debian} (Debian and RHEL)"),
            (Some(debian), Some(rhel), _) => format!("{debian} (Debian) or {rhel} (RHEL)"),
            (Some(debian), None, Some(elsewhere)) => format!("{debian} (Debian) or {elsewhere}"),
            (None, Some(rhel), Some(elsewhere)) => format!("{rhel} (RHEL) or {elsewhere}"),
            (Some(debian), None, None) => format!("{debian} (Debian)"),
            (None, Some(rhel), None) => format!("{rhel} (RHEL)"),
            (None, None, elsewhere) => elsewhere.unwrap_or_else(|| self.described().to_owned()),
        }
    }

    /// Whether a site can list it under `with`.
    pub fn is_library(&self) -> bool {
        self.role != Role::Scheduler && self.used_by.iter().any(|edge| edge.take != Take::Never)
    }

    pub fn edges_from<'a>(&'a self, user: &str) -> impl Iterator<Item = &'a Edge> {
        self.used_by.iter().filter(move |edge| edge.user == user)
    }

    pub fn source_of(&self, release: &Version) -> Option<&Source> {
        self.source.iter().find(|source| release.is_in(source.releases))
    }

    pub fn name_at(&self, release: &Version) -> &str {
        self.source_of(release).and_then(|source| source.name.as_ref()).unwrap_or(&self.name)
    }

    /// What a release's folder is called, before the version.
    pub fn id_at(&self, release: &Version) -> &str {
        self.source_of(release).and_then(|source| source.id.as_ref()).unwrap_or(&self.id)
    }

    /// The known release that `version` names, or the default of the series that it names.
    pub fn release(&self, version: &Version) -> Option<&Release> {
        if version.is_series() {
            self.default_in(version.span())
        } else {
            self.releases.iter().find(|release| release.version == *version)
        }
    }

    /// The releases in `range` that are no pre-releases, oldest first.
    pub fn finals_in(&self, range: Range) -> impl Iterator<Item = &Release> {
        self.releases.iter().filter(move |release| release.version.is_final() && release.version.is_in(range))
    }

    /// The newest of those whose download can be checked, or failing that the newest.
    pub fn default_in(&self, range: Range) -> Option<&Release> {
        self.finals_in(range).max_by_key(|release| (release.sha256.is_some(), &release.version))
    }

    /// The address of a release's archive, and its SHA-256 if that is on record.
    pub fn archive(&self, version: &Version) -> (String, Option<&str>) {
        let known = self.releases.iter().find(|release| release.version == *version);
        let pattern = known.and_then(|release| release.url.as_ref()).or(self.source_of(version).map(|from| &from.url));
        let sum = known.and_then(|release| release.sha256.as_deref());
        (pattern.map(|pattern| address(pattern, version)).unwrap_or_default(), sum)
    }
}

impl PartialEq for Component {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

/// Fills in an address of a [`Source`].
pub fn address(pattern: &str, release: &Version) -> String {
    let [major, minor, ..] = release.numbers.map(|number| number.to_string());
    let dashed = release.text.replace('.', "-") + if release.text.contains('-') { "" } else { "-1" };
    [("{version}", &release.text), ("{major}", &major), ("{minor}", &minor), ("{dashed}", &dashed)]
        .iter()
        .fold(pattern.to_owned(), |address, (name, value)| address.replace(name, value))
}
