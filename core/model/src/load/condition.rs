//! Compiles a rule's conditions, ranges and signatures.

use anyhow::{Context, Result, ensure};

use super::{components::Components, files::kept, rule_file, vocabulary::Vocabulary};
use crate::{
    rule::{Condition, Signature, Subject, Versions},
    squash::squash,
    switch::Switch,
};

/// Shorter text turns up in logs by chance.
const SHORTEST_ANCHOR: usize = 8;

pub struct Compiler<'a> {
    pub components: &'a Components,
    pub vocabulary: &'a Vocabulary,
    /// Every distinct one so far.
    pub signatures: Vec<Signature>,
}

impl Compiler<'_> {
    /// The index of a signature.
    pub fn signature(&mut self, text: &str) -> Result<u16> {
        let anchor = text.split('*').map(|piece| piece.chars().filter_map(squash).count()).max();
        ensure!(anchor >= Some(SHORTEST_ANCHOR), "the signature {text:?} needs a part of {SHORTEST_ANCHOR} characters");
        ensure!(!text.contains(['\n', '\r']), "the signature {text:?} is not one line");
        let index = self.signatures.iter().position(|known| *known == text).unwrap_or_else(|| {
            self.signatures.push(kept(text));
            self.signatures.len() - 1
        });
        Ok(index.try_into()?)
    }

    pub fn conditions(&mut self, items: &[rule_file::Condition]) -> Result<Vec<Condition>> {
        items.iter().map(|item| self.condition(item)).collect()
    }

    fn condition(&mut self, item: &rule_file::Condition) -> Result<Condition> {
        use rule_file::Condition as Written;
        Ok(match item {
            Written::Flag(flag) => {
                let Switch { name, value } = Switch::parse(flag).with_context(|| format!("{flag:?} is no option"))?;
                Condition::Flag(kept(name), (flag.contains('=') || value == "no").then(|| kept(value)))
            }
            Written::Env(text) => match text.split_once('=') {
                Some((name, patterns)) => Condition::Env(kept(name), Some(kept(patterns))),
                None => Condition::Env(kept(text), None),
            },
            Written::Has(text) => {
                let (name, range) = text.split_once(' ').unwrap_or((text, ""));
                Condition::Has(self.subject(name)?, versions(range)?)
            }
            Written::Absent(id) => Condition::Absent(self.library(id)?),
            Written::Twice(id) => Condition::Twice(self.library(id)?),
            Written::Site(text) => {
                let mut test = text.parse()?;
                self.vocabulary.resolve(&mut test)?;
                Condition::Site(test)
            }
            Written::Log(text) => Condition::Log(self.signature(text)?),
            Written::Any(items) => Condition::Any(self.conditions(items)?),
            Written::All(items) => Condition::All(self.conditions(items)?),
            Written::Not(inner) => Condition::Not(Box::new(self.condition(inner)?)),
        })
    }

    fn subject(&self, name: &str) -> Result<Subject> {
        if name == "gfortran" {
            return Ok(Subject::Gfortran);
        }
        let word = |key| self.vocabulary.kind(key)?.variant(name).map(|_| kept(name));
        (self.package(name).map(|(id, _)| Subject::Component(id)))
            .or(word("compiler").map(Subject::Compiler))
            .or(word("scheduler").map(Subject::Scheduler))
            .or(self.library(name).map(Subject::Component))
    }

    fn library(&self, id: &str) -> Result<&'static str> {
        ensure!(self.components.libraries().any(|library| library.id == id), "{id:?} is no library");
        Ok(kept(id))
    }

    /// From `openmpi 4.0.0..4.0.2`.
    pub fn package(&self, text: &str) -> Result<(&'static str, Versions)> {
        let (id, range) = text.split_once(' ').unwrap_or((text, ""));
        ensure!(self.components.packages().any(|package| package.id == id), "{id:?} is no package");
        Ok((kept(id), versions(range)?))
    }
}

fn versions(text: &str) -> Result<Versions> {
    let words = match text.split_once("..") {
        None => text.to_owned(),
        Some((first, "")) => format!("{first} or later"),
        Some(("", last)) => format!("{last} or older"),
        Some((first, last)) if first.starts_with(&format!("{last}.")) => format!("{first} or a later {last}.x"),
        Some((first, last)) => format!("{first} to {last}"),
    };
    Ok(Versions { range: text.parse()?, words: kept(words) })
}
