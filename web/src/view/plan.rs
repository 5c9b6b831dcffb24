//! The answer of the Recommend tab.

use mpiconf::{Layer, Requirement, Severity, Step};
use yew::prelude::*;

use super::{
    View,
    parts::{
        basis, bullets, column, details, element, finding, growing, notice, p, prose, section, tally, text, words,
    },
};
use crate::{
    browser::app::Message,
    model::{CATALOG, outcome::Card},
};

impl View<'_> {
    pub(super) fn plan(&self) -> Html {
        let plan = match &self.app.plan {
            _ if self.app.recommend.request.packages.is_empty() => {
                return notice("note", "Choose a package", "Its configure line appears here.");
            }
            Ok(plan) => plan,
            Err(error) => return notice("error", "This request has no answer", error),
        };
        let cards: Vec<_> = plan.findings.iter().map(Card::from).collect();
        let findings = |notes: bool| -> Vec<_> {
            let wanted = cards.iter().filter(|card| (card.severity == "note") == notes);
            wanted.map(|card| finding(card, Html::default())).collect()
        };
        let share =
            if self.embedded { Html::default() } else { element("div", "end small", vec![self.copy_button("", "")]) };
        let number = |index: usize| if plan.steps.len() > 1 { format!("{}. ", index + 1) } else { String::new() };
        let steps = plan.steps.iter().enumerate();
        let stacks = plan.stacks.iter().map(|stack| {
            html! { <ol class="stack" aria-label="The stack">{ for stack.layers.iter().map(layer) }</ol> }
        });
        [
            element("div", "line", vec![text("h2", "", "Your build"), tally(&cards), share]),
            stacks.collect(),
            column(findings(false)),
            steps.clone().map(|(index, step)| self.configure(&number(index), step)).collect(),
            section("h3", "Assumed", bullets(&mut plan.assumptions.iter().map(|assumed| assumed.message.as_str()))),
            section("h3", "Notes", findings(true)),
            steps.map(|(index, step)| self.afterwards(&number(index), step, plan.steps.len() == 1)).collect(),
            if plan.has_errors() { Html::default() } else { self.exports() },
        ]
        .into_iter()
        .collect()
    }

    fn configure(&self, number: &str, step: &Step) -> Html {
        let reasons = step.env_reasons.iter().chain(&step.flags).map(|flag| {
            row(
                text("code", "", &flag.flag),
                vec![element("p", "", vec![prose(&flag.reason)]), basis(flag.evidence.title(), &flag.sources)],
            )
        });
        column(vec![
            text("h3", "step", &[number, "Configure ", &step.title].concat()),
            self.shell("shell main", &["the line for ", &step.title].concat(), &step.command, command(&step.command)),
            element("dl", "reasons", reasons.collect()),
        ])
    }

    fn afterwards(&self, number: &str, step: &Step, open: bool) -> Html {
        let lines = |what: &str, lines: &[String]| -> Vec<_> {
            (!lines.is_empty()).then(|| self.plain_shell(what, &lines.join("\n"))).into_iter().collect()
        };
        let settings = step.runtime.iter().map(|setting| {
            let place =
                if setting.kind == "env" { "In the job's environment" } else { &["In ", &setting.kind].concat() };
            let name = text("code", "", &[&setting.name, "=", &setting.value].concat());
            row(name, vec![p("", &setting.reason), p("small", place)])
        });
        let mut run = table(settings.collect());
        run.extend(step.launch.iter().map(|line| self.plain_shell("the launch command", line)));
        let verify = step.verify.iter().map(|check| {
            let place = if check.needs_cluster { "On the cluster, prints " } else { "Prints " };
            let expected = element("p", "small", vec![place.into(), text("code", "", &check.expect)]);
            row(self.plain_shell("the check", &check.command), vec![expected])
        });
        let source = html! { <p>{ "Source: " }<a href={step.tarball.clone()} rel="noreferrer">{ step.tarball.as_str() }</a></p> };
        let content = column(vec![
            source,
            section("h4", "Install first", self.requirements(&step.requires)),
            section("h4", "Build and install", lines("the build commands", &step.install)),
            section("h4", "Run", run),
            section("h4", "Verify", vec![element("dl", "checks", verify.collect())]),
        ]);
        details(&[number, "Build, run and verify ", &step.title].concat(), open, content)
    }

    fn requirements(&self, requires: &[Requirement]) -> Vec<Html> {
        let mut content = Vec::new();
        for (system, manager) in [("Debian and Ubuntu", "apt-get install"), ("RHEL and its rebuilds", "dnf install")] {
            let (mut line, mut elsewhere) = (manager.to_owned(), Vec::new());
            for needed in requires {
                match if manager.starts_with("apt") { &needed.debian } else { &needed.rhel } {
                    Some(packages) => line += &[" ", packages].concat(),
                    None => {
                        let origin = needed.origin.as_ref().map(|origin| [", from ", origin].concat());
                        elsewhere.push(p("small", &["Also ", &needed.name, &origin.unwrap_or_default()].concat()));
                    }
                }
            }
            if line != manager {
                elsewhere
                    .insert(0, self.shell("shell", &["the packages for ", system].concat(), &line, command(&line)));
            }
            content.extend((!elsewhere.is_empty()).then(|| row(system.into(), vec![column(elsewhere)])));
        }
        vec![element("dl", "reasons wide", content)]
    }

    fn exports(&self) -> Html {
        let formats = CATALOG.formats.iter().enumerate().map(|(index, format)| {
            let pressed = if self.app.format == Some(index) { "true" } else { "false" };
            html! { <button aria-pressed={pressed} onclick={self.click(Message::Export(index))}>{ format.title }</button> }
        });
        let mut content = vec![text("h3", "step", "Export"), element("div", "line", formats.collect())];
        if let Some(format) = self.app.format.and_then(|index| CATALOG.formats.get(index)) {
            match format.id.parse().and_then(|format| mpiconf::export(&self.app.recommend.request, format)) {
                Ok(file) => content.extend([
                    self.plain_shell("the export", &file),
                    self.button(
                        "plain",
                        &["Download ", format.file_name].concat(),
                        Message::Save(format.file_name, file),
                    ),
                ]),
                Err(error) => content.push(notice("note", "Not for this request", &error.to_string())),
            }
        }
        element("div", "column apart", vec![growing(content)])
    }
}

fn layer(layer: &Layer) -> Html {
    let role = match layer.role.as_str() {
        "scheduler" => "Scheduler",
        "pmi" => "PMI",
        "mpi" => "MPI",
        "transport" => "Transport",
        "fabric" => "Fabric",
        other => other,
    };
    let (class, mark) = match layer.problem {
        Some(Severity::Error) => ("error", text("em", "", "✕ does not fit")),
        Some(Severity::Warning) => ("warning", text("em", "", "! see warning")),
        _ => ("", Html::default()),
    };
    element("li", class, vec![text("span", "small", role), text("strong", "", &layer.name), mark])
}

fn command(line: &str) -> Html {
    words(&mut line.split(' ').map(|word| ("span", word)))
}

fn row(term: Html, description: Vec<Html>) -> Html {
    element("div", "", vec![element("dt", "", vec![term]), element("dd", "", description)])
}

fn table(rows: Vec<Html>) -> Vec<Html> {
    if rows.is_empty() { rows } else { vec![element("dl", "reasons", rows)] }
}
