//! The cases in `tests/real-builds/`, whose files describe the fields.

use anyhow::{Context, Result, bail};
use mpiconf::{Request, Step};
use serde::Deserialize;

use crate::import::source::read;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cases {
    pub recommended: Vec<Recommended>,
    pub broken: Vec<Broken>,
}

/// A site whose recommended line must work.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recommended {
    pub name: String,
    pub release: String,
    pub site: String,
    pub shows: Vec<String>,
    #[serde(default)]
    pub build: bool,
    #[serde(default)]
    pub stand_in: String,
    #[serde(default)]
    pub needs_hardware: Vec<String>,
}

/// A mistake whose cause `check` must name.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Broken {
    pub name: String,
    pub release: String,
    #[serde(default)]
    pub site: String,
    pub command: String,
    #[serde(default)]
    pub needs_command: bool,
    pub rule: String,
    pub excerpt: String,
}

impl Cases {
    pub fn load() -> Result<Self> {
        let file = |name| read(&crate::root().join("tests/real-builds").join(name));
        toml::from_str(&(file("recommended.toml")? + &file("broken.toml")?)).context("in tests/real-builds")
    }

    /// The case that builds a package or one release of it.
    pub fn build_of(&self, release: &str) -> Result<&Recommended> {
        let case = self.recommended.iter().find(|case| case.build && case.release.starts_with(release));
        case.with_context(|| format!("no case builds {release}"))
    }
}

impl Recommended {
    /// Where it is installed, inside the cache folder.
    pub fn folder(&self) -> String {
        format!("install/{}", self.release.replace('@', "-"))
    }

    pub fn prefix(&self) -> String {
        format!("$PROVE/{}", self.folder())
    }

    pub fn request(&self) -> Result<Request> {
        request(&self.release, &format!("{} prefix={}", self.site, self.prefix()))
    }

    pub fn step(&self) -> Result<Step> {
        let plan = mpiconf::recommend(&self.request()?)?;
        match <[Step; 1]>::try_from(plan.steps) {
            Ok([step]) => Ok(step),
            Err(steps) => bail!("the plan has {} steps, and these findings: {:#?}", steps.len(), plan.findings),
        }
    }
}

impl Broken {
    pub fn configures(&self) -> bool {
        self.command.contains("./configure")
    }

    pub fn request(&self) -> Result<Request> {
        request(&self.release, &self.site)
    }

    /// What a user would paste, with or without the command.
    pub fn paste(&self, output: &str, with_command: bool) -> String {
        if with_command { format!("$ {}\n{output}", self.command) } else { output.to_owned() }
    }
}

fn request(release: &str, site: &str) -> Result<Request> {
    let pairs = site.split_whitespace().map(|word| word.split_once('=').unwrap_or((word, "")));
    Ok(Request::from_pairs([("packages", release)].into_iter().chain(pairs))?)
}
