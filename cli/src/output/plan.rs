//! A plan for the terminal: the commands to copy first, then the warnings, the reasons and the notes.

use mpiconf::{Key, Plan, Requirement, Severity, Step};

use super::page::{CODE, PLAIN, Page};

pub fn render(plan: &Plan) -> String {
    let mut page = Page::default();
    for (index, step) in plan.steps.iter().enumerate() {
        let number = if plan.steps.len() > 1 { format!("{}. ", index + 1) } else { String::new() };
        page.heading(0, &format!("# {number}{}", step.title));
        for command in [&step.command].into_iter().chain(&step.install) {
            page.line(0, CODE, command);
        }
    }
    let (notes, grave): (Vec<_>, Vec<_>) = plan.findings.iter().partition(|finding| finding.severity == Severity::Note);
    grave.into_iter().for_each(|finding| page.finding(finding));
    for step in &plan.steps {
        details(&mut page, step);
    }
    notes.into_iter().for_each(|finding| page.finding(finding));
    if !plan.assumptions.is_empty() {
        page.heading(0, "Assumed");
        for assumption in &plan.assumptions {
            let argument = match assumption.key {
                Key::Packages => "PACKAGE@VERSION".to_owned(),
                _ => format!("--{}", assumption.key),
            };
            page.prose(2, &format!("{} ({argument})", assumption.message));
        }
    }
    page.0
}

fn details(page: &mut Page, step: &Step) {
    page.heading(0, &format!("Why this line for {}", step.title));
    for flag in step.env_reasons.iter().chain(&step.flags) {
        page.line(2, CODE, &flag.flag);
        page.prose(6, &flag.reason);
        page.sources(6, flag.evidence, &flag.sources);
    }
    page.heading(2, "Get first");
    page.line(4, PLAIN, &format!("Source: {}", step.tarball));
    requirements(page, &step.requires);
    if !step.runtime.is_empty() {
        page.heading(2, "Set at run time");
        for setting in &step.runtime {
            let (name, value) = (&setting.name, &setting.value);
            let line = match setting.kind.as_str() {
                "env" => format!("export {name}={value}"),
                file => format!("{name}={value}  # in {file}"),
            };
            page.line(4, CODE, &line);
            page.prose(8, &setting.reason);
        }
    }
    if !step.launch.is_empty() {
        page.heading(2, "Launch");
        step.launch.iter().for_each(|command| page.line(4, CODE, command));
    }
    page.heading(2, "Verify");
    for check in &step.verify {
        let place = if check.needs_cluster { ", on the cluster" } else { "" };
        page.line(4, CODE, &check.command);
        page.prose(8, &format!("should print \"{}\"{place}", check.expect));
    }
}

fn requirements(page: &mut Page, requires: &[Requirement]) {
    let debian: Vec<_> = requires.iter().filter_map(|needed| needed.debian.as_deref()).collect();
    let rhel: Vec<_> = requires.iter().filter_map(|needed| needed.rhel.as_deref()).collect();
    page.line(4, PLAIN, &format!("Debian: apt install {}", debian.join(" ")));
    page.line(4, PLAIN, &format!("RHEL:   dnf install {}", rhel.join(" ")));
    for needed in requires.iter().filter(|needed| needed.debian.is_none() || needed.rhel.is_none()) {
        let origin = needed.origin.as_ref().map(|origin| format!(", from {origin}")).unwrap_or_default();
        page.prose(4, &format!("Where not packaged: {}{origin}", needed.name));
    }
}
