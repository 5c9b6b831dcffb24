//! The packed rules. What only a diagnosis needs is in statics of its own, which a program that only
//! recommends does not link.

use std::{ops::Deref, sync::LazyLock};

use model::rule::{Case, Head, LogPart, Signature};

use crate::knowledge::{names::Package, packed, shelf::Shelf};

/// Sorted by id.
pub(crate) static RULES: LazyLock<Vec<Rule>> =
    LazyLock::new(|| packed::RULE_IDS.lines().enumerate().map(|(index, id)| Rule { id, index }).collect());
/// Those that judge commands or that code raises, each with its [`Head::judges`].
static COMMAND_RULES: LazyLock<Vec<(Rule, u32)>> = LazyLock::new(|| {
    let rule = |(index, Head { id, judges })| (Rule { id, index }, judges);
    packed::HEADS.unpack::<Vec<_>>().into_iter().map(rule).collect()
});
pub(crate) static SIGNATURES: LazyLock<Vec<Signature>> = LazyLock::new(|| packed::SIGNATURES.lines().collect());
static COMMAND_CASES: Shelf<Vec<Case>> = Shelf::new(packed::COMMAND_CASES);
static LOG_PARTS: Shelf<LogPart> = Shelf::new(packed::LOG_PARTS);

#[derive(Debug)]
pub(crate) struct Rule {
    pub id: &'static str,
    index: usize,
}

impl Rule {
    pub fn title(&self) -> &'static str {
        LOG_PARTS.get(self.index).title
    }

    /// Never empty. The rule's own conditions come last.
    pub fn cases(&self) -> Vec<&'static Case> {
        let mut cases: Vec<_> = self.command_cases().iter().chain(&LOG_PARTS.get(self.index).cases).collect();
        tiny_sort::stable::sort_by_key(&mut cases, |case| case.position);
        cases
    }

    /// The cases that have a `when`, or the one that code raises.
    pub(super) fn command_cases(&self) -> &'static [Case] {
        COMMAND_CASES.get(self.index)
    }

    /// Those in which some case has conditions on the package's commands.
    pub fn judging(package: Package) -> impl Iterator<Item = &'static Self> {
        COMMAND_RULES.iter().filter(move |(_, judges)| judges & (1 << package as usize) != 0).map(|(rule, _)| rule)
    }

    /// The one with this id, if it judges commands or code raises it.
    pub(super) fn of_commands(id: &str) -> Option<&'static Self> {
        COMMAND_RULES.iter().map(|(rule, _)| rule).find(|rule| rule.id == id)
    }
}

/// A rule that code raises, by its index in [`COMMAND_RULES`].
#[derive(Clone, Copy)]
pub(crate) struct Raised(usize);

impl Deref for Raised {
    type Target = Rule;

    fn deref(&self) -> &Rule {
        &COMMAND_RULES[self.0].0
    }
}

/// `GROUP_NAME` for each rule that code raises.
pub(crate) mod raised {
    include!(concat!(env!("OUT_DIR"), "/raised.rs"));
}

/// The name of each cause that code finds, in capitals.
pub(crate) mod causes {
    include!(concat!(env!("OUT_DIR"), "/causes.rs"));
}

fn cause_cases(name: &str) -> impl Iterator<Item = (&'static Rule, &'static Case)> {
    let cases = |rule: &'static Rule| LOG_PARTS.get(rule.index).cases.iter().map(move |case| (rule, case));
    RULES.iter().flat_map(cases).filter(move |(_, case)| case.cause == name)
}

/// The case that words one of the [`causes`]: the package's own, else the one for all.
pub(crate) fn cause(name: &str, package: Option<Package>) -> (&'static Rule, &'static Case) {
    let suits = |case: &Case| case.packages.is_empty() || package.is_some_and(|package| case.applies_to(package));
    let cases = cause_cases(name).filter(|(_, case)| suits(case));
    cases
        .min_by_key(|(_, case)| case.packages.is_empty())
        .expect("the build checked that each cause has a case for all")
}

/// The case whose fix adds what is particular to a component that a package's configure cannot use.
pub(crate) fn advice(component: &str, package: Package) -> Option<&'static Case> {
    cause_cases(causes::ADVICE)
        .map(|(_, case)| case)
        .find(|case| case.about.contains(&component) && case.applies_to(package))
}
