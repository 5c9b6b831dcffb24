//! Compiles a rule's conditions, ranges and signatures.

use anyhow::{Context, Result, bail, ensure};

use crate::{
    command::Switch,
    constant,
    rule_file::Condition,
    slice,
    software::Catalog,
    squash::squash,
    version::Range,
    vocabulary::{Compiler, Fabric, Feature, Gpu, Key, Launcher, Library, Package, Platform, Scheduler},
    word::Word,
};

/// Shorter text turns up in logs by chance.
const SHORTEST_ANCHOR: usize = 8;
pub const FILE_PLACEHOLDERS: [&str; 3] = ["{header}", "{library}", "{program}"];

/// The code of every distinct signature so far.
pub struct Signatures<'a> {
    pub software: &'a Catalog,
    pub all: Vec<String>,
}

impl Signatures<'_> {
    /// The indices of a signature: several if it has a file placeholder.
    pub fn add(&mut self, text: &str) -> Result<Vec<usize>> {
        let Some(placeholder) = FILE_PLACEHOLDERS.into_iter().find(|placeholder| text.contains(placeholder)) else {
            return Ok(vec![self.add_one(text, "None")?]);
        };
        let mut indices = Vec::new();
        for (id, software) in self.software {
            for file in software.files(placeholder) {
                let code = format!("Some(({file:?}, &software::{}))", constant(id));
                indices.push(self.add_one(&text.replace(placeholder, file), &code)?);
            }
        }
        Ok(indices)
    }

    fn add_one(&mut self, text: &str, file: &str) -> Result<usize> {
        let anchor = text.split('*').map(|piece| piece.chars().filter_map(squash).count()).max();
        ensure!(anchor >= Some(SHORTEST_ANCHOR), "the signature {text:?} needs a part of {SHORTEST_ANCHOR} characters");
        let code = format!("Signature {{ text: {text:?}, file: {file} }}");
        Ok(self.all.iter().position(|known| *known == code).unwrap_or_else(|| {
            self.all.push(code);
            self.all.len() - 1
        }))
    }
}

pub fn conditions(list: &[Condition], signatures: &mut Signatures<'_>) -> Result<String> {
    slice(list.iter().map(|item| condition(item, signatures)))
}

fn condition(item: &Condition, signatures: &mut Signatures<'_>) -> Result<String> {
    let variant = match item {
        Condition::Flag(flag) => {
            let Switch { name, value } = Switch::parse(flag).with_context(|| format!("{flag:?} is no option"))?;
            format!("Flag({name:?}, {:?})", (flag.contains('=') || value == "no").then_some(value))
        }
        Condition::Env(text) => {
            let (name, patterns) =
                text.split_once('=').map_or((text.as_str(), None), |(name, rest)| (name, Some(rest)));
            format!("Env({name:?}, {patterns:?})")
        }
        Condition::Has(text) => {
            let (name, range) = text.split_once(' ').unwrap_or((text, ""));
            format!("Has({}, {})", subject(name)?, versions(range)?)
        }
        Condition::Absent(name) => format!("Absent(Library::{:?})", Library::parse(name)?),
        Condition::Twice(name) => format!("Twice(Library::{:?})", Library::parse(name)?),
        Condition::Site(text) => site(text)?,
        Condition::Log(text) => {
            let logs = signatures.add(text)?.into_iter().map(|index| Ok(format!("Condition::Log({index})")));
            format!("Any({})", slice(logs)?)
        }
        Condition::Any(list) => format!("Any({})", conditions(list, signatures)?),
        Condition::All(list) => format!("All({})", conditions(list, signatures)?),
        Condition::Not(inner) => format!("Not(&{})", condition(inner, signatures)?),
    };
    Ok(format!("Condition::{variant}"))
}

fn subject(name: &str) -> Result<String> {
    let package = Package::parse(name).map(|word| format!("Package(Package::{word:?})"));
    let compiler = Compiler::parse(name).map(|word| format!("Compiler(Compiler::{word:?})"));
    let scheduler = Scheduler::parse(name).map(|word| format!("Scheduler(Scheduler::{word:?})"));
    let library = Library::parse(name).map(|word| format!("Library(Library::{word:?})"));
    Ok(format!("Subject::{}", package.or(compiler).or(scheduler).or(library)?))
}

fn site(text: &str) -> Result<String> {
    let (key, values) = text.split_once('=').with_context(|| format!("{text:?} is not KEY=VALUE"))?;
    let key = Key::parse(key)?;
    let mut ids = Vec::new();
    for value in values.split('|') {
        match key {
            Key::Fabric if value == "mellanox" => {
                ids.extend(Fabric::ALL.iter().filter(|fabric| fabric.is_mellanox()).map(|fabric| fabric.id()));
            }
            Key::Fabric => ids.push(Fabric::parse(value)?.id()),
            Key::Platform => ids.push(Platform::parse(value)?.id()),
            Key::Scheduler => ids.push(Scheduler::parse(value)?.id()),
            Key::Launcher => ids.push(Launcher::parse(value)?.id()),
            Key::Gpu => ids.push(Gpu::parse(value)?.id()),
            Key::Compiler => ids.push(Compiler::parse(value)?.id()),
            Key::Features => ids.push(Feature::parse(value)?.id()),
            _ => bail!("a site condition cannot test {key}"),
        }
    }
    Ok(format!("Site(Key::{key:?}, &{ids:?})"))
}

/// From `openmpi 4.0.0..4.0.2`.
pub fn package(text: &str) -> Result<String> {
    let (name, range) = text.split_once(' ').unwrap_or((text, ""));
    Ok(format!("(Package::{:?}, {})", Package::parse(name)?, versions(range)?))
}

fn versions(text: &str) -> Result<String> {
    let words = match text.split_once("..") {
        None => text.to_owned(),
        Some((first, "")) => format!("{first} or later"),
        Some(("", last)) => format!("{last} or older"),
        Some((first, last)) => format!("{first} to {last}"),
    };
    Ok(format!("Versions {{ range: &{:?}, words: {words:?} }}", text.parse::<Range>()?))
}

/// The name under which the tables know a flag.
pub fn option_name(flag: &str) -> Result<String> {
    Ok(Switch::parse(flag).with_context(|| format!("{flag:?} is no option"))?.name)
}
