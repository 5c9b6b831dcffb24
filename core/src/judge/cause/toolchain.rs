//! A compiler that does not work as configure calls it: missing, or given a flag or a library that it cannot use.

use super::{
    compiler::{LANGUAGES, Language},
    faults,
    scene::{Cause, Scene, Strength},
    subject,
};
use crate::{
    judge::{
        context::Context,
        found::{Found, Ground},
        signatures::quoted,
    },
    read::events::{Event, Fault, Probe, Stage, is_toolchain},
    rules::{self, causes},
};

/// How many checks can stand between the one that a broken compiler fails and the error.
const REACH: usize = 30;

/// `said` is configure's error with its warnings.
pub(super) fn explain(scene: &Scene<'_>, said: &str) -> Option<Cause> {
    let recent = || scene.failure.probes.iter().rev().take(REACH);
    let language = Language::of(said).or_else(|| Language::of(recent().next().filter(|probe| probe.failed())?.what));
    // The last check counts whatever the error says. Earlier ones count where it blames their compiler.
    let is_its = |probe: &Probe<'_>, event: &Event<'_>| {
        let own = Language::of(event.command).or_else(|| Language::of(probe.what));
        language.is_some_and(|language| own.is_none_or(|own| own.name == language.name))
    };
    for (age, probe) in scene.failure.probes.iter().rev().enumerate() {
        // A check for the preprocessor gives a name even where none works.
        let is_last = age == 0 && (probe.failed() || probe.what.ends_with("preprocessor"));
        // configure may go on for long after a compiler's first test, and only then stop for it.
        let is_first = fails_first_test(probe);
        let is_basic = (is_last || is_first) && language.is_some();
        let counts = |event: &&Event<'_>| {
            (is_last || ((age < REACH || is_first) && is_its(probe, event))) && is_users(scene, probe, event, is_basic)
        };
        let events: Vec<_> = probe.faults.iter().filter(counts).cloned().collect();
        if let Some(cause) = events
            .first()
            .and_then(|event| misplaced_option(scene, event))
            .or_else(|| faults::first_cause(scene, &events))
        {
            return Some(cause);
        }
    }
    unseen(scene, language.filter(|_| scene.failure.stage == Stage::Configure)?, said)
}

/// Whether it only tries if a compiler can build anything, and fails.
fn fails_first_test(probe: &Probe<'_>) -> bool {
    probe.failed() && ["compiler works", "can build an executable"].iter().any(|end| probe.what.ends_with(end))
}

/// Whether a fault comes from the compiler or the flags that configure was given, and not from what a check tries.
/// `is_basic` says that the check is of the compiler itself.
fn is_users(scene: &Scene<'_>, probe: &Probe<'_>, event: &Event<'_>, is_basic: bool) -> bool {
    let is_given =
        |word: &str| scene.variable_with(|own| own == word || (word.starts_with('-') && own.contains(word))).is_some();
    match event.fault() {
        Some(Fault::NoCommand(program) | Fault::NotRunnable(program)) => {
            is_toolchain(program)
                || is_given(program)
                || (is_basic && event.command.starts_with(program))
                || program.ends_with("conftest")
        }
        Some(Fault::BadFlag { flag, .. }) => {
            is_given(flag)
                || (is_basic
                    && !probe.what.contains(flag)
                    && !probe.what.contains("option")
                    && !probe.what.contains("flag"))
        }
        Some(Fault::NoLibrary(name)) => is_basic || is_given(&format!("-l{name}")),
        Some(Fault::NotLoaded { by, .. }) => is_basic || is_toolchain(by),
        Some(Fault::Compile { message, .. }) => {
            message.contains("-Werror") && probe.failed() && is_given("-Werror") && is_basic
        }
        Some(Fault::Undefined { .. } | Fault::NoModule(_)) | None => false,
        Some(_) => is_basic,
    }
}

/// The first word that is an option of configure, which GCC would report in words of its own.
fn option_among(words: &str) -> Option<&str> {
    let is_option = |word: &&str| {
        ["--enable-", "--disable-", "--with-", "--without-", "--prefix="].iter().any(|start| word.starts_with(start))
    };
    // The linker has options of the same form.
    words.split_whitespace().find(is_option).filter(|_| !words.contains("-Xlinker"))
}

fn misplaced_option(scene: &Scene<'_>, event: &Event<'_>) -> Option<Cause> {
    let flag = option_among(event.command)?;
    let (variable, token) = scene.variable_with(|word| word == flag).unzip();
    let values = vec![("flag", quoted(flag)), ("variable", variable.unwrap_or("the compiler's flags").to_owned())];
    Some(scene.cause(causes::OPTION_AMONG_FLAGS, &event.line, values).blaming(token))
}

/// Options of configure in the compilers' flags, which a line shows without any log.
pub(super) fn misplaced_options(context: &Context<'_>) -> Vec<Found> {
    let (rule, case) = rules::cause(causes::OPTION_AMONG_FLAGS, None);
    let variables = || LANGUAGES.iter().flat_map(|language| language.flags).chain(&["LDFLAGS", "LIBS"]);
    let builds = context.builds.iter().enumerate().filter(|(_, build)| !build.was_configured());
    let found = builds.filter_map(|(index, build)| {
        let command = &build.pasted.command;
        let (variable, token, flag) = variables().find_map(|&name| {
            let token = command.variable(name)?;
            Some((name, token, option_among(token.assigns(name)?)?))
        })?;
        let values = [("flag", &quoted(flag)[..]), ("variable", variable)];
        let finding = rule.finding(case, &context.situation(index, command, &|_| false), None, &values);
        let blames = token.origin.as_ref().map(|origin| origin.start);
        Some(Found { blames, ..Found::raised(finding, Ground::Command, token.origin.clone(), Some(index)) })
    });
    found.collect()
}

/// A compiler that fails where the text lacks its words. The line says what is unusual about it.
fn unseen(scene: &Scene<'_>, language: &Language, said: &str) -> Option<Cause> {
    const BROKEN: [&str; 4] =
        ["cannot create executables", "cannot compute suffix", "fails sanity check", "cannot compile a simple"];
    let command = scene.command();
    let value = |name: &&str| command?.variable(name)?.assigns(name).filter(|value| !value.trim().is_empty());
    let probes = || scene.failure.probes.iter().rev().take(REACH);
    let chosen = probes()
        .find(|probe| {
            probe
                .what
                .rsplit_once("for ")
                .is_some_and(|(_, name)| language.gnu.marks().programs.first().is_some_and(|own| own == name))
        })
        .map(|probe| probe.result);
    let refused = probes().filter(|probe| probe.failed()).find_map(|probe| {
        let (_, rest) = probe.what.split_once(' ')?;
        rest.strip_suffix(" accepts -g").or_else(|| rest.strip_suffix(" works")).filter(|name| is_toolchain(name))
    });
    let named = language.compilers.iter().find_map(value);
    let compiler = named.or(refused).or(chosen).filter(|name| !matches!(name.trim(), "no" | ""));
    let fails = |probe: &Probe<'_>| {
        fails_first_test(probe) && Language::of(probe.what).is_some_and(|own| own.name == language.name)
    };
    let is_basic = BROKEN.iter().any(|sign| said.to_ascii_lowercase().contains(sign));
    let set = |name: &&str| Some(format!("{name}={}", quoted(value(name)?)));
    let flags: Vec<_> = language.flags.iter().chain(&["LDFLAGS", "LIBS"]).filter_map(set).collect();
    if !(is_basic || (compiler.is_some() && (refused.is_some() || scene.failure.probes.iter().any(fails)))) {
        return None;
    }
    let is_usual = |name: &str| {
        subject::of_program(name).is_some_and(|component| *component == **language.gnu) && !name.contains('/')
    };
    let name = match (compiler.filter(|name| named.is_some() || !is_usual(name)), flags.is_empty()) {
        (Some(name), false) if !is_usual(name) => causes::COMPILER_OR_FLAGS_FAIL,
        (_, false) => causes::FLAGS_FAIL,
        (Some(name), true) if !is_usual(name) => causes::NAMED_COMPILER_FAILS,
        (_, true) => causes::COMPILER_FAILS,
    };
    let mut values = language.values(scene);
    values.extend([("program", compiler.map_or_else(String::new, quoted)), ("flags", flags.join(", "))]);
    let cause = scene.cause(name, &scene.failure.at.line, values);
    // Naming the suspect says more than a rule about configure's error can, but less than one about the compiler's.
    let evidence = scene.failure.probes.last().map_or(0..0, |probe| probe.span.clone());
    Some(if name == causes::COMPILER_FAILS { cause.only(Strength::Inferred) } else { Cause { evidence, ..cause } })
}
