//! Which event ended the log, and the events that led to it.

use super::event::{Event, Fault, Kind};
use crate::read::text::Span;

/// Up to this many checks are an excerpt, which someone chose for what its probes say.
const EXCERPT: usize = 5;
/// How many bytes before make's own error a fault that a build can survive still counts as its cause.
const ADJACENT: usize = 300;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stage {
    Configure,
    /// Probes that failed, in a text that does not show whether configure then stopped.
    Excerpt,
    Build,
    Run,
}

#[derive(Debug)]
pub(crate) struct Failure<'a> {
    pub stage: Stage,
    /// Where it failed: configure's own error or a daemon's fatal one, else the first error of a tool or a program.
    pub at: Event<'a>,
    /// The lines that are about it.
    pub scope: Span,
    /// configure's warnings just before its error.
    pub warnings: Vec<Event<'a>>,
    /// The failed script's checks, oldest first.
    pub probes: Vec<Probe<'a>>,
    /// The errors of the failed step of a build, or those of a run.
    pub errors: Vec<Event<'a>>,
    /// The folder of the bundled part or of make, and what make was making. Either may be empty.
    pub folder: &'a str,
    pub target: &'a str,
    /// Whether configure only passes on the failure of the part in `folder`, whose own error the text lacks.
    pub is_passed_on: bool,
}

/// A check of configure, with what its commands printed. An excerpt may lack the check's own line.
#[derive(Debug, Default)]
pub(crate) struct Probe<'a> {
    pub what: &'a str,
    pub result: &'a str,
    pub span: Span,
    pub faults: Vec<Event<'a>>,
}

impl Probe<'_> {
    pub fn failed(&self) -> bool {
        let first = self.result.split([' ', ',']).next().unwrap_or_default().to_ascii_lowercase();
        matches!(&first[..], "" | "no" | "not" | "failed" | "error" | "unknown" | "unsupported" | "unavailable" | "0")
    }
}

impl<'a> Failure<'a> {
    fn new(stage: Stage, at: &Event<'a>, scope: Span) -> Self {
        let (warnings, probes, errors) = Default::default();
        Self { stage, at: at.clone(), scope, warnings, probes, errors, folder: "", target: "", is_passed_on: false }
    }
}

pub(super) fn find<'a>(text: &str, events: &[Event<'a>]) -> Option<Failure<'a>> {
    // Whatever came before a script wrote its files was survived.
    let mut runs = events.rsplit(|event| event.kind == Kind::Configured);
    let last = runs.next()?;
    // But a script that builds several packages may go on after one of them failed.
    let built = |run: &[Event<'a>]| of_build(text, run.split(|event| is_check(event.kind)).next()?);
    of_configure(last)
        .or_else(|| of_build(text, last))
        .or_else(|| of_run(text, last))
        .or_else(|| [last].into_iter().chain(runs).find_map(built))
        .or_else(|| of_excerpt(last))
}

fn after_last(events: &[Event<'_>], is: impl Fn(Kind<'_>) -> bool) -> usize {
    events.iter().rposition(|event| is(event.kind)).map_or(0, |at| at + 1)
}

fn is_check(kind: Kind<'_>) -> bool {
    matches!(kind, Kind::Check { .. })
}

fn checks(events: &[Event<'_>]) -> usize {
    events.iter().filter(|event| is_check(event.kind)).count()
}

/// Each of configure's errors, but for `in DIR:`, which only introduces one.
fn stops<'a>(events: &[Event<'a>]) -> Vec<(usize, &'a str)> {
    let stop = |(at, event): (usize, &Event<'a>)| match event.kind {
        Kind::Stop(words) if !(words.starts_with("in ") && words.ends_with(':')) => Some((at, words)),
        _ => None,
    };
    events.iter().enumerate().filter_map(stop).collect()
}

/// Whether an error may only pass on that of a bundled part's script.
fn passes_on(words: &str) -> bool {
    ["configure failed", "configuration failed", "failed for", "not configure", "to configure", "viable"]
        .iter()
        .any(|sign| words.to_ascii_lowercase().contains(sign))
}

fn of_configure<'a>(events: &[Event<'a>]) -> Option<Failure<'a>> {
    let stops = stops(events);
    let last = stops.len().checked_sub(1)?;
    // A script stops at its first error, so one that follows closely is that of the script which called it.
    let has_attempts = |part: &[Event<'_>]| part.iter().any(|event| event.kind == Kind::Attempt);
    let follows = |index: usize| {
        let between = &events[stops[index - 1].0..stops[index].0];
        passes_on(stops[index].1) || (checks(between) <= 1 && !has_attempts(between))
    };
    let own = (0..=last).rfind(|&index| index == 0 || !follows(index))?;
    // A paste may have one error twice, on the terminal and in config.log, which says more.
    let start = |index: usize| index.checked_sub(1).map_or(0, |before| stops[before].0 + 1);
    let same = |index: &usize| stops[*index].1.lines().next() == stops[own].1.lines().next();
    let own =
        (0..=last).filter(same).rfind(|&index| has_attempts(&events[start(index)..stops[index].0])).unwrap_or(own);
    let (before, at) = (&events[start(own)..stops[own].0], &events[stops[own].0]);
    let said = &before[after_last(before, |kind| is_check(kind) || matches!(kind, Kind::Part(_)))..];
    // A bundled part prints its checks on the same terminal, but has a config.log of its own.
    let is_part = |kind: Kind<'_>| matches!(kind, Kind::Part(_));
    let since_part = &before[after_last(before, is_part)..];
    let mut probes = probes(if has_attempts(since_part) { before } else { since_part });
    let mut scope = probes.last().map_or(0, |probe| probe.span.start)..events[stops[last].0].span.end;
    // People add the telling part of config.log below the error.
    let below = &events[stops[last].0 + 1..];
    if checks(below) <= EXCERPT {
        let added: Vec<_> = self::probes(below).into_iter().filter(|probe| !probe.faults.is_empty()).collect();
        scope.end = added.last().map_or(scope.end, |probe| probe.span.end);
        probes.extend(added);
    }
    let part = before.iter().rev().find_map(|event| {
        if let Kind::Part(folder) = event.kind { Some(folder).filter(|folder| !folder.is_empty()) } else { None }
    });
    Some(Failure {
        warnings: said.iter().filter(|event| matches!(event.kind, Kind::Warning(_))).cloned().collect(),
        probes,
        folder: part.filter(|_| own < last || passes_on(stops[own].1)).unwrap_or_default(),
        is_passed_on: passes_on(stops[own].1) && part.is_some(),
        ..Failure::new(Stage::Configure, at, scope)
    })
}

fn probes<'a>(events: &[Event<'a>]) -> Vec<Probe<'a>> {
    let mut probes: Vec<Probe<'a>> = Vec::new();
    for event in events {
        match event.kind {
            Kind::Check { what, result } => {
                probes.push(Probe { what, result, span: event.span.clone(), faults: Vec::new() })
            }
            Kind::Fault(_) | Kind::Attempt if probes.is_empty() => {
                probes.push(Probe { span: event.span.clone(), ..Probe::default() })
            }
            _ => {}
        }
        if let (Some(probe), Kind::Fault(_) | Kind::Attempt | Kind::Complaint) = (probes.last_mut(), event.kind) {
            probe.span.end = probe.span.end.max(event.span.end);
            probe.faults.extend((event.fault().is_some() && !is_bait(event)).then(|| event.clone()));
        }
    }
    probes
}

/// Whether configure provokes it with every compiler.
fn is_bait(event: &Event<'_>) -> bool {
    match event.fault() {
        Some(Fault::BadFlag { flag, .. }) => matches!(flag, "-V" | "-qversion" | "-version" | "--version" | "-v"),
        Some(Fault::NoHeader { header, .. }) => matches!(header, "ac_nonexistent.h" | "minix/config.h"),
        _ => false,
    }
}

fn of_build<'a>(text: &str, events: &[Event<'a>]) -> Option<Failure<'a>> {
    let events = &events[after_last(events, is_check)..];
    let gives_up = |event: &Event<'_>| matches!(event.kind, Kind::GaveUp(_) | Kind::NoRule(_));
    let is_own = |event: &&Event<'_>| event.fault().is_some() && !event.is_probed(text) && !is_bait(event);
    let is_hard = |event: &Event<'_>| is_own(&event) && event.fault().is_some_and(Fault::stops_a_build);
    let first = events.iter().position(|event| gives_up(event) || is_hard(event))?;
    let end = events[first..].iter().position(gives_up).map(|at| first + at);
    // The linker's warnings, and a missing command, stand right above the error.
    let is_adjacent = |&at: &usize| {
        matches!(events[at].kind, Kind::Fault(_) | Kind::Complaint | Kind::Folder(_))
            && events[at + 1].span.start.saturating_sub(events[at].span.end) <= ADJACENT
    };
    let start = (0..first).rev().take_while(is_adjacent).last().unwrap_or(first);
    let step = match end {
        Some(end) if end > first || !matches!(events[end].kind, Kind::NoRule(_)) => &events[start..end],
        // The compiler may be the next to miss the file.
        _ => &events[start..],
    };
    let errors: Vec<_> = step.iter().filter(is_own).cloned().collect();
    let complaint = events[start..first].iter().find(|event| event.kind == Kind::Complaint);
    let at = errors.iter().find(|event| is_hard(event)).or(errors.last()).or(complaint).unwrap_or(&events[first]);
    let last = events.iter().rfind(|event| gives_up(event) || is_own(event))?;
    // Without a fault, what make ran may have said anything.
    let lead = if errors.is_empty() { 4 * ADJACENT } else { 0 };
    let scope = events[start].span.start.saturating_sub(lead)..last.span.end;
    let folder = |event: &Event<'a>| if let Kind::Folder(folder) = event.kind { Some(folder) } else { None };
    let (above, below) = events.split_at(end.unwrap_or(first));
    Some(Failure {
        folder: below
            .iter()
            .take(3)
            .find_map(folder)
            .or_else(|| above.iter().rev().find_map(folder))
            .unwrap_or_default(),
        target: match below[0].kind {
            Kind::GaveUp(target) | Kind::NoRule(target) => target,
            _ => "",
        },
        ..Failure { errors: errors.clone(), ..Failure::new(Stage::Build, at, scope) }
    })
}

fn of_run<'a>(text: &str, events: &[Event<'a>]) -> Option<Failure<'a>> {
    // A build that went on after a fault survived it.
    let events = &events[after_last(events, |kind| is_check(kind) || matches!(kind, Kind::Folder(_)))..];
    let is_error = |event: &&Event<'_>| match event.kind {
        Kind::Fault(Fault::NoCommand(_)) => true,
        Kind::Fault(_) => !event.is_probed(text) && !is_bait(event),
        Kind::Help | Kind::Complaint => event.command.is_empty(),
        _ => false,
    };
    let errors: Vec<_> = events.iter().filter(is_error).cloned().collect();
    let scope = errors.first()?.span.start..errors.iter().map(|event| event.span.end).max()?;
    // A daemon reports much that it survives.
    let at = errors.iter().find(|event| event.is_last_word(text)).unwrap_or(&errors[0]);
    Some(Failure { errors: errors.clone(), ..Failure::new(Stage::Run, at, scope) })
}

fn of_excerpt<'a>(events: &[Event<'a>]) -> Option<Failure<'a>> {
    let probes = probes(events);
    let last = probes.iter().rfind(|probe| probe.failed()).filter(|_| probes.len() <= EXCERPT)?;
    let at = last.faults.last().or_else(|| events.iter().find(|event| event.span.start == last.span.start))?.clone();
    let scope = probes.first()?.span.start..probes.last()?.span.end;
    Some(Failure { probes, ..Failure::new(Stage::Excerpt, &at, scope) })
}

/// The output of the probes that did not end a run, and what every run provokes.
pub(super) fn harmless(text: &str, events: &[Event<'_>], failure: Option<&Failure<'_>>) -> Vec<Span> {
    let is_excerpt = checks(events) <= EXCERPT;
    let is_telling = |event: &Event<'_>| failure.is_some_and(|failure| failure.scope.contains(&event.span.start));
    let mut spans = Vec::new();
    for (at, event) in events.iter().enumerate() {
        // A test for a function leaves it undefined on purpose, before it tries each library.
        let is_provoked = event.is_probed(text) && matches!(event.fault(), Some(Fault::Undefined { .. }));
        if is_bait(event) || is_provoked || (event.is_probed(text) && !is_excerpt && !is_telling(event)) {
            spans.push(event.span.clone());
        } else if event.kind == Kind::Attempt && !is_excerpt && !is_telling(event) {
            let is_output = |next: &&Event<'_>| matches!(next.kind, Kind::Fault(_) | Kind::Complaint);
            let next = events[at + 1..].iter().find(|next| !is_output(next));
            spans.push(event.span.start..next.map_or(event.span.end, |next| next.span.start));
        }
    }
    spans
}
