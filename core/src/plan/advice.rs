//! What a step says around its line.

use super::{
    answer::{Requirement, Setting, Verification},
    level::Level,
    unique::push_new,
};
use crate::{
    finding::{Finding, Severity},
    knowledge::components::Component,
    shell,
    site::{Assumption, Key},
};

/// Stands for the step's install folder in a command.
pub(super) const PREFIX: &str = "\0";

#[derive(Default)]
pub(super) struct Advice {
    pub requires: Vec<Requirement>,
    /// `make` targets beyond the usual install.
    pub also_install: Vec<&'static str>,
    pub runtime: Vec<Setting>,
    pub launch: Vec<String>,
    /// Each with the options that it verifies, if a rule or the user may yet turn those off.
    pub verify: Vec<(Verification, Vec<String>)>,
    /// Each with the level of the stack that it is about.
    pub findings: Vec<(Finding, Level)>,
    pub assumptions: Vec<Assumption>,
}

impl Advice {
    pub fn require(&mut self, component: &Component) {
        let [debian, rhel, sles, origin] =
            [&component.debian, &component.rhel, &component.sles, &component.origin].map(Option::clone);
        push_new(
            &mut self.requires,
            Requirement { name: component.described().to_owned(), debian, rhel, sles, origin },
        );
    }

    pub fn set(&mut self, kind: &str, name: &str, value: &str, reason: &str) {
        let line = match kind {
            "env" => format!("export {}", shell::word(&format!("{name}={value}"))),
            _ => format!("{name}={value}"),
        };
        let setting =
            Setting { line, kind: kind.into(), name: name.into(), value: value.into(), reason: reason.into() };
        push_new(&mut self.runtime, setting);
    }

    pub fn verify(&mut self, command: impl Into<String>, expect: impl Into<String>) {
        self.verify_option(Vec::new(), command, expect, false);
    }

    pub fn verify_on_cluster(&mut self, command: impl Into<String>, expect: impl Into<String>) {
        self.verify_option(Vec::new(), command, expect, true);
    }

    /// Verifies that a line of a long output has some text.
    pub fn verify_line(&mut self, command: &str, text: &str) {
        self.verify(format!("{command} | grep {}", shell::literal(text)), text);
    }

    pub fn verify_option(
        &mut self,
        options: Vec<String>,
        command: impl Into<String>,
        expect: impl Into<String>,
        needs_cluster: bool,
    ) {
        let check = Verification { command: command.into(), expect: expect.into(), needs_cluster };
        push_new(&mut self.verify, (check, options));
    }

    pub fn assume(&mut self, key: Key, message: impl Into<String>) {
        self.assumptions.push(Assumption { key, message: message.into() });
    }

    pub fn report(&mut self, finding: Finding, level: Level) {
        self.findings.push((finding, level));
    }

    pub fn refuses(&self) -> bool {
        self.findings.iter().any(|(finding, _)| finding.severity == Severity::Error)
    }
}
