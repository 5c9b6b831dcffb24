//! The answer of the Recommend tab.

use mpiconf::{Key, Plan, Step, SystemPackages};
use yew::prelude::*;

use super::{
    controls::{button, click, copy_button, plain_shell, shell},
    parts::{
        basis, bullets, column, details, element, finding, growing, notice, notice_with, p, prose, row, section, tally,
        text, words,
    },
    stack::stack,
};
use crate::{
    browser::{Message, State},
    model::{CATALOG, card::Card, level::Level},
};

pub fn plan(state: &State) -> Html {
    let plan = match &state.form.plan {
        _ if !state.packages().is_answered() => {
            return [origin(state), notice("note", "Choose a package", "Its configure line appears here.")]
                .into_iter()
                .collect();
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
        (!state.host.embedded()).then(|| element("div", "end small", vec![copy_button(state, "Copy link", "", "")]));
    let number = |index: usize| if plan.steps.len() > 1 { format!("{}. ", index + 1) } else { String::new() };
    let steps = plan.steps.iter().enumerate();
    [
        origin(state),
        element("div", "line", vec![text("h2", "", "Your build"), tally(&cards), share.unwrap_or_default()]),
        plan.stacks
            .iter()
            .map(|one| stack("The stack", &one.layers.iter().map(Level::from).collect::<Vec<_>>()))
            .collect(),
        column(findings(false)),
        steps.clone().map(|(index, step)| configure(state, &number(index), step)).collect(),
        section("h3", "From your text", bullets(&mut state.carried.iter().flatten().flatten().map(String::as_str))),
        section("h3", "Assumed", bullets(&mut plan.assumptions.iter().map(|assumed| assumed.message.as_str()))),
        section("h3", "Notes", findings(true)),
        requirements(state, plan),
        steps.map(|(index, step)| afterwards(state, &number(index), step, plan.steps.len() == 1)).collect(),
        if plan.has_errors() { Html::default() } else { exports(state) },
    ]
    .into_iter()
    .collect()
}

/// Beside a text under Check, an answer that took nothing from it could pass for its answer.
fn origin(state: &State) -> Html {
    let message = match &state.carried {
        _ if state.texts.is_empty() => return Html::default(),
        Some(Ok(_)) => return Html::default(),
        Some(Err(error)) => error,
        None => "It follows from the form alone.",
    };
    let action = button(state, "plain", "Get the full line", Message::FullLine);
    notice_with("note", "This is not about your text under Check", p("", message), action)
}

fn configure(state: &State, number: &str, step: &Step) -> Html {
    let reasons = step.env_reasons.iter().chain(&step.flags).map(|flag| {
        row(
            text("code", "", &flag.flag),
            vec![element("p", "", vec![prose(&flag.reason)]), basis(flag.evidence.title(), &flag.sources)],
        )
    });
    let command = words(&mut step.command.split(' ').map(|word| ("span", word)));
    column(vec![
        text("h3", "step", &[number, "Configure ", &step.title].concat()),
        shell(state, "shell main", &["the line for ", &step.title].concat(), &step.command, command),
        element("dl", "reasons", reasons.collect()),
    ])
}

fn afterwards(state: &State, number: &str, step: &Step, open: bool) -> Html {
    let lines = |what: &str, lines: &[String]| -> Vec<_> {
        (!lines.is_empty()).then(|| plain_shell(state, what, &lines.join("\n"))).into_iter().collect()
    };
    let settings = step.runtime.iter().map(|setting| {
        let place = if setting.kind == "env" { "In the job's environment" } else { &["In ", &setting.kind].concat() };
        let name = text("code", "", &[&setting.name, "=", &setting.value].concat());
        row(name, vec![p("", &setting.reason), p("small", place)])
    });
    let mut run = table(settings.collect());
    run.extend(step.launch.iter().map(|line| plain_shell(state, "the launch command", line)));
    let verify = step.verify.iter().map(|check| {
        let place = if check.needs_cluster { "On the cluster, prints " } else { "Prints " };
        let expected = element("p", "small", vec![place.into(), text("code", "", &check.expect)]);
        row(plain_shell(state, "the check", &check.command), vec![expected])
    });
    let source =
        html! { <p>{ "Source: " }<a href={step.tarball.clone()} rel="noreferrer">{ step.tarball.as_str() }</a></p> };
    let content = column(vec![
        source,
        step.sha256.iter().map(|sum| element("p", "small", vec!["SHA-256: ".into(), text("code", "", sum)])).collect(),
        section("h4", "Build and install", lines("the build commands", &step.install)),
        section("h4", "Run", run),
        section("h4", "Verify", vec![element("dl", "checks", verify.collect())]),
    ]);
    details(&[number, "Build, run and verify ", &step.title].concat(), open, content)
}

/// What the whole plan needs of the system: of the site's, or else of each.
fn requirements(state: &State, plan: &Plan) -> Html {
    let system = |system: &SystemPackages| {
        let title = state.form.field(Key::Os).describe(&system.os);
        let what = ["the packages for ", &title].concat();
        let mut content = vec![plain_shell(state, &what, &system.command)];
        content.extend(system.unpackaged.iter().map(|needed| p("small", &["Also ", needed].concat())));
        row(title.into(), vec![column(content)])
    };
    if plan.system_packages.is_empty() {
        return Html::default();
    }
    details("Install first", true, element("dl", "reasons wide", plan.system_packages.iter().map(system).collect()))
}

fn exports(state: &State) -> Html {
    let formats = CATALOG.formats.iter().enumerate().map(|(index, format)| {
        let pressed = if state.format == Some(index) { "true" } else { "false" };
        html! { <button aria-pressed={pressed} onclick={click(state, Message::Export(index))}>{ format.title }</button> }
    });
    let mut content = vec![text("h3", "step", "Export"), element("div", "line", formats.collect())];
    match state.format.and_then(|index| CATALOG.formats.get(index)).map(|format| (format.file_name, &state.exported)) {
        Some((name, Some(Ok(file)))) => content.extend([
            plain_shell(state, "the export", file),
            button(state, "plain", &["Download ", name].concat(), Message::Save(name, file.clone())),
        ]),
        Some((_, Some(Err(error)))) => content.push(notice("note", "There is no such export", error)),
        Some((_, None)) => content.push(p("small", "Loading…")),
        None => {}
    }
    element("div", "column apart", vec![growing(content)])
}

fn table(rows: Vec<Html>) -> Vec<Html> {
    if rows.is_empty() { rows } else { vec![element("dl", "reasons", rows)] }
}
