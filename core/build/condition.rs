//! Compiles a rule's conditions, ranges and signatures.

use anyhow::{Context, Result, bail, ensure};

use crate::{
    command::Switch,
    packed::{field, fields, list},
    rule_file::Condition,
    software::Catalog,
    squash::squash,
    version::Range,
    vocabulary::{Compiler, Fabric, Feature, Gpu, Key, Launcher, Library, Package, Platform, Scheduler},
    word::Word,
};

/// Shorter text turns up in logs by chance.
const SHORTEST_ANCHOR: usize = 8;
pub const FILE_PLACEHOLDERS: [&str; 3] = ["{header}", "{library}", "{program}"];

/// The fields of every distinct signature so far.
pub struct Signatures<'a> {
    pub software: &'a Catalog,
    pub all: Vec<String>,
}

impl Signatures<'_> {
    /// The fields of a signature, or of several if it has a file placeholder.
    pub fn add(&mut self, text: &str) -> Result<Vec<String>> {
        let Some(placeholder) = FILE_PLACEHOLDERS.into_iter().find(|placeholder| text.contains(placeholder)) else {
            return Ok(vec![self.add_one(text, &field(0))?]);
        };
        let mut each = Vec::new();
        for (index, software) in self.software.values().enumerate() {
            for file in software.files(placeholder) {
                each.push(self.add_one(&text.replace(placeholder, file), &(fields([file]) + &field(index)))?);
            }
        }
        Ok(each)
    }

    fn add_one(&mut self, text: &str, file: &str) -> Result<String> {
        let anchor = text.split('*').map(|piece| piece.chars().filter_map(squash).count()).max();
        ensure!(anchor >= Some(SHORTEST_ANCHOR), "the signature {text:?} needs a part of {SHORTEST_ANCHOR} characters");
        let full = field("") + &field(text) + file;
        Ok(self.all.iter().position(|known| *known == full).map(field).unwrap_or_else(|| {
            self.all.push(full.clone());
            full
        }))
    }
}

pub fn conditions(items: &[Condition], signatures: &mut Signatures<'_>) -> Result<String> {
    list(items.iter().map(|item| condition(item, signatures)))
}

fn condition(item: &Condition, signatures: &mut Signatures<'_>) -> Result<String> {
    Ok(match item {
        Condition::Flag(flag) => {
            let Switch { name, value } = Switch::parse(flag).with_context(|| format!("{flag:?} is no option"))?;
            field("flag") + &field(name) + &fields((flag.contains('=') || value == "no").then_some(value))
        }
        Condition::Env(text) => {
            let (name, patterns) =
                text.split_once('=').map_or((text.as_str(), None), |(name, rest)| (name, Some(rest)));
            field("env") + &field(name) + &fields(patterns)
        }
        Condition::Has(text) => {
            let (name, range) = text.split_once(' ').unwrap_or((text, ""));
            subject(name)? + &versions(range)?
        }
        Condition::Absent(name) => field("absent") + &word::<Library>(name)?,
        Condition::Twice(name) => field("twice") + &word::<Library>(name)?,
        Condition::Site(text) => site(text)?,
        Condition::Log(text) => {
            let logs = signatures.add(text)?.into_iter().map(|signature| Ok(field("log") + &signature));
            field("any") + &list(logs)?
        }
        Condition::Any(items) => field("any") + &conditions(items, signatures)?,
        Condition::All(items) => field("all") + &conditions(items, signatures)?,
        Condition::Not(inner) => field("not") + &condition(inner, signatures)?,
    })
}

fn subject(name: &str) -> Result<String> {
    let of = |kind: &str, word: Result<String>| word.map(|word| field(kind) + &word);
    of("package", word::<Package>(name))
        .or(of("compiler", word::<Compiler>(name)))
        .or(of("scheduler", word::<Scheduler>(name)))
        .or(of("library", word::<Library>(name)))
}

/// A word's index in the vocabulary.
fn word<T: Word>(text: &str) -> Result<String> {
    let word = T::parse(text)?;
    Ok(field(T::ALL.iter().take_while(|&&other| other != word).count()))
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
    Ok(field("site") + &word::<Key>(key.id())? + &fields(ids))
}

/// From `openmpi 4.0.0..4.0.2`.
pub fn package(text: &str) -> Result<String> {
    let (name, range) = text.split_once(' ').unwrap_or((text, ""));
    Ok(word::<Package>(name)? + &versions(range)?)
}

pub fn versions(text: &str) -> Result<String> {
    text.parse::<Range>()?;
    Ok(field(text))
}

/// The name under which the tables know a flag.
pub fn option_name(flag: &str) -> Result<String> {
    Ok(Switch::parse(flag).with_context(|| format!("{flag:?} is no option"))?.name)
}
