//! Why configure stopped: its compilers, a library, a tool, or one of its options.

use model::role::Role;

use super::{
    faults, library,
    scene::{Cause, Scene, Strength},
    subject::{self, Subject},
    toolchain,
};
use crate::{
    finding::{Confidence, Severity},
    judge::signatures::quoted,
    read::events::{Event, Kind, Probe, Stage},
    rules::causes,
};

/// How many checks can stand between a library's last one and the error that it leads to.
const REACH: usize = 12;
/// An error with one of these says that something is not there, or will not do.
const LACKS: [&str; 17] = [
    " without ",
    "not found",
    "not find",
    "n't find",
    "unable to",
    "missing",
    "not available",
    "requires",
    "is required",
    "too old",
    "too new",
    "cannot be built",
    "installation found",
    "not locate",
    "not link",
    "minimum version",
    "appears broken",
];

pub(super) fn explain(scene: &Scene<'_>) -> Option<Cause> {
    let said = said(scene);
    if scene.failure.stage == Stage::Excerpt {
        return of_excerpt(scene);
    }
    if scene.failure.is_passed_on {
        let values = vec![("folder", quoted(scene.failure.folder)), ("said", scene.said())];
        return Some(scene.cause(causes::BUNDLED_PART_FAILS, &scene.failure.at.line, values).only(Strength::Inferred));
    }
    toolchain::explain(scene, &said)
        .or_else(|| library::explain(scene, subject(scene, &said)?, &said))
        .or_else(|| missing_tool(scene, &said))
        .or_else(|| of_last_probe(scene))
        .or_else(|| of_option(scene))
        .or_else(|| unnamed_tool(scene))
}

/// configure's error, then the warnings that lead up to it.
fn said(scene: &Scene<'_>) -> String {
    let events = [&scene.failure.at].into_iter().chain(&scene.failure.warnings);
    let words = events
        .filter_map(|event| if let Kind::Stop(words) | Kind::Warning(words) = event.kind { Some(words) } else { None });
    words.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

fn recent<'a>(scene: &Scene<'a>) -> impl Iterator<Item = &'a Probe<'a>> {
    scene.failure.probes.iter().rev().take(REACH)
}

/// The library that the error is about.
fn subject(scene: &Scene<'_>, said: &str) -> Option<Subject> {
    let lower = said.to_ascii_lowercase();
    let lacks = LACKS.iter().any(|sign| lower.contains(sign));
    let named: Vec<_> = subject::named_in(said, scene.package).collect();
    let of = |probe: &Probe<'_>| subject::named_in(probe.what, scene.package).next();
    let failed = || recent(scene).filter(|probe| probe.failed());
    let probed =
        failed().flat_map(|probe| subject::named_in(probe.what, scene.package)).find(|own| named.contains(own));
    let indexed = || subject::of_option(scene.message?.owner.strip_prefix("--")?, scene.package);
    let last = || recent(scene).next().filter(|probe| probe.failed()).and_then(of);
    match named[..] {
        // The first of two alternatives is the usual one, and the last that was tried only a stand-in.
        [first, ..] if lower.contains("either ") && lacks => Some(first),
        // "PRRTE requires HWLOC"
        [first, second, ..] if lacks && first != second && lower.contains(" requires ") => probed.or(Some(second)),
        [first, ..] if lacks => probed.or(Some(first)),
        [_, ..] => probed.filter(|&probed| last() == Some(probed)),
        // Where any of several parts would do, the last that was tried is not the one to blame.
        [] if lower.contains("a suitable") => None,
        [] if lacks => last().or_else(indexed),
        // "Cannot continue" says nothing, so the check before it does.
        [] => last().filter(|_| scene.message.is_none() || last() == indexed()),
    }
}

/// The programs that configure looked for in vain, the last first.
fn absent_tools<'a>(probes: impl Iterator<Item = &'a Probe<'a>>) -> impl Iterator<Item = (&'a str, Subject)> {
    probes.filter(|probe| probe.failed()).filter_map(|probe| {
        let program = probe.what.strip_prefix("for ")?;
        Some((program, subject::of_program(program).filter(|own| own.role == Role::Tool)?))
    })
}

fn lacks_tool(scene: &Scene<'_>, (program, component): (&str, Subject)) -> Cause {
    let values = vec![("program", program.to_owned()), ("install", component.install())];
    scene.cause(causes::KNOWN_PROGRAM_MISSING, &scene.failure.at.line, values).only(Strength::Inferred)
}

/// One that the error names.
fn missing_tool(scene: &Scene<'_>, said: &str) -> Option<Cause> {
    let named: Vec<_> =
        subject::words(said).filter_map(|word| subject::of_program(&word.to_ascii_lowercase())).collect();
    Some(lacks_tool(scene, absent_tools(recent(scene)).find(|(_, component)| named.contains(component))?))
}

/// One whose stand-in failed the last check.
fn unnamed_tool(scene: &Scene<'_>) -> Option<Cause> {
    const STAND_INS: usize = 4;
    recent(scene).next().filter(|probe| probe.failed())?;
    let tool = absent_tools(recent(scene).take(STAND_INS)).next()?;
    Some(lacks_tool(scene, tool).only(Strength::Located).at_most(Confidence::Possible))
}

/// What the shell, the compiler or the linker said in the check right before the error.
fn of_last_probe(scene: &Scene<'_>) -> Option<Cause> {
    let probe = recent(scene).next().filter(|probe| probe.failed())?;
    // configure survives many a missing command, but config.status tries nothing that it can do without.
    let is_telling =
        |event: &&Event<'_>| event.is_probed(scene.context.text) || scene.text(&event.line).contains("/config.status");
    let probed: Vec<_> = probe.faults.iter().filter(is_telling).cloned().collect();
    Some(faults::first_cause(scene, &probed)?.only(Strength::Inferred).at_most(Confidence::Likely))
}

/// The option in whose code upstream raises the error.
fn of_option(scene: &Scene<'_>) -> Option<Cause> {
    let option = scene.message?.owner;
    let name = option.strip_prefix("--")?;
    let token = scene.command().and_then(|command| command.option(name));
    let values = vec![
        ("said", scene.said()),
        ("flag", quoted(token.map_or(option, |token| &token.text))),
        ("option", option.to_owned()),
    ];
    let cause = scene.cause(causes::OPTION_STOPS_CONFIGURE, &scene.failure.at.line, values).blaming(token);
    Some(cause.only(Strength::Located).at_most(if token.is_some() { Confidence::Likely } else { Confidence::Possible }))
}

/// Most probes are meant to fail, so without an error it takes a known subject and a tool's words, or an option
/// that asks for the subject.
fn of_excerpt(scene: &Scene<'_>) -> Option<Cause> {
    let probe = recent(scene).find(|probe| probe.failed())?;
    let named = subject::named_in(probe.what, scene.package).next();
    let subject = named.or_else(|| probe.faults.iter().find_map(|event| subject::of_fault(event.fault()?)));
    let mut cause = toolchain::explain(scene, "").or_else(|| library::explain(scene, subject?, ""))?;
    let is_function = subject::words(probe.what)
        .any(|word| !word.ends_with(".h") && subject::of_symbol(word).is_some() && word.contains('_'));
    let is_asked = cause.found.blames.is_some();
    if cause.strength == Strength::Shown || is_asked {
        return Some(cause.at_most(Confidence::Likely));
    }
    cause.found.finding.severity = Severity::Note;
    is_function.then(|| cause.at_most(Confidence::Possible))
}
