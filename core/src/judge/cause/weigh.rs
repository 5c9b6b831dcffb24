//! Weighing the causes that events show against the rules that fired.
//!
//! A rule knows more than a mechanism about the very lines that show a cause. But what a tool says outweighs a rule
//! about configure's or make's summary of it, and a line that the build survived explains nothing.

use super::scene::{Cause, Scene, Strength};
use crate::{
    finding::{Confidence, Severity},
    judge::{
        found::{Found, Ground},
        signatures::quoted,
    },
    read::{
        Span,
        events::{Event, Failure, Kind, Stage},
    },
};

pub(super) fn weigh(scene: &Scene<'_>, mut causes: Vec<Cause>, found: &mut Vec<Found>) {
    let failure = scene.failure;
    let (is_build, near) = (scene.is_build(), scene.near());
    if is_build {
        found.retain_mut(|rule| !(rule.is_logged() && rule.end() <= near.start) || survives(scene, rule));
        // The script that called a bundled part's only passes on its error.
        let own = failure.scope.start..if failure.stage == Stage::Configure {
            failure.at.span.end
        } else {
            failure.scope.end
        };
        for rule in found.iter_mut().filter(|rule| rule.is_logged()) {
            rule.is_fatal = rule.touches(if rule.ground == Ground::Symptom { &own } else { &failure.scope });
        }
    }
    causes.retain(|cause| cause.found.case.is_none_or(|case| scene.allows(case)));
    causes.retain(|cause| {
        let mut better = found.iter_mut().filter(|rule| outweighs(rule, cause, failure.stage, &near)).peekable();
        let stands = better.peek().is_none();
        for rule in better {
            name_the_option(scene, rule, cause);
            rule.is_fatal = is_build;
        }
        stands
    });
    let strongest = causes.iter().map(|cause| cause.strength).min();
    found.retain(|rule| strongest.is_none_or(|strength| !is_echo(rule, strength, failure.stage)));
    found.extend(causes.into_iter().map(|cause| Found { is_fatal: is_build, ..cause.found }));
    if failure.stage == Stage::Run {
        doubt_bystanders(scene, found);
    }
}

/// A rule speaks of no one line, but the failure is of the folder that this one gives.
fn name_the_option(scene: &Scene<'_>, rule: &mut Found, cause: &Cause) {
    let blamed = || {
        let mut origins = scene.command()?.arguments.iter().filter_map(|token| token.origin.clone());
        origins.find(|origin| Some(origin.start) == cause.found.blames && scene.failure.stage == Stage::Configure)
    };
    let span = if rule.ground == Ground::Command { rule.span.clone().filter(|_| !rule.is_fatal) } else { blamed() };
    let word = span.map(|span| quoted(scene.text(&span)));
    let unnamed = word.filter(|word| word.contains('/') && !rule.finding.message.contains(word));
    rule.finding.message.extend(unnamed.map(|word| format!(" The line gives the folder in {word}.")));
}

/// A note is about what a job can survive. Where other errors follow, it is not surely their cause.
fn doubt_bystanders(scene: &Scene<'_>, found: &mut [Found]) {
    let Failure { at, errors, .. } = scene.failure;
    let names_the_end = |rule: &Found| rule.ground == Ground::Log && rule.touches(&at.line);
    let is_explained = at.is_last_word(scene.context.text) && found.iter().any(names_the_end);
    for rule in found.iter_mut().filter(|rule| rule.ground == Ground::Log && !rule.is_fault()) {
        rule.is_fatal = is_explained && names_the_end(rule);
        let Some(own) = rule.span.as_ref().map(|span| scene.text(span)) else { continue };
        let is_other = |event: &Event<'_>| event.span.start >= rule.end() && !scene.text(&event.span).contains(own);
        if errors.iter().any(is_other) {
            let is_error = errors.iter().any(|event| event.kind != Kind::Help && rule.touches(&event.span));
            let is_likely = is_error && (!is_explained || names_the_end(rule));
            let at_most = if is_likely { Confidence::Likely } else { Confidence::Possible };
            rule.finding.confidence = rule.finding.confidence.max(at_most);
            rule.tell = "cure it, and see whether the later errors remain".to_owned();
        }
    }
}

/// Whether a finding about a line far above the failure stays. An error that the build went on after is doubted.
fn survives(scene: &Scene<'_>, rule: &mut Found) -> bool {
    const REACH: usize = 64 << 10;
    let between = scene.text(&(rule.end()..scene.failure.scope.start));
    let between = &between[..between.floor_char_boundary(REACH)];
    let went_on = ["\nchecking ", "\nmake", "\n  CC "].iter().any(|sign| between.contains(sign));
    if went_on && rule.finding.severity == Severity::Error && rule.edits().is_empty() {
        rule.doubt();
        rule.tell = "cure the later failure first: the build went on after this line".to_owned();
        return rule.case.is_some_and(|case| !case.symptom);
    }
    rule.ground != Ground::Symptom
}

fn outweighs(rule: &Found, cause: &Cause, stage: Stage, near: &Span) -> bool {
    let is_shown = cause.strength == Strength::Shown;
    let blames_the_same = rule.blames.is_some() && rule.blames == cause.found.blames;
    match rule.ground {
        Ground::Log if rule.touches(&cause.evidence) => true,
        Ground::Log => {
            !is_shown
                && rule.touches(near)
                && rule.is_fault()
                && (rule.is_fatal || cause.strength == Strength::Located || blames_the_same)
        }
        Ground::Symptom if !cause.only_names.is_empty() && rule.finding.message.contains(cause.only_names) => {
            rule.touches(near)
        }
        Ground::Symptom if cause.strength == Strength::Located => rule.touches(near) && !rule.is_of_the_job(),
        Ground::Symptom => {
            (!is_shown || !rule.edits().is_empty())
                && stage != Stage::Configure
                && rule.touches(&cause.evidence)
                && !rule.is_general()
                && (rule.finding.severity <= cause.found.finding.severity || (!is_shown && rule.is_fault()))
        }
        Ground::Command => {
            let is_same =
                rule.finding.rule == cause.found.finding.rule && cause.found.finding.confidence != Confidence::Certain;
            let is_surer = !is_shown || cause.found.finding.confidence != Confidence::Certain;
            // What a rule expects of a copy does not explain why there is none.
            let may_explain = !cause.is_absence() || rule.case.is_none();
            is_same
                || (rule.finding.severity != Severity::Note && blames_the_same && is_surer && may_explain)
                || (rule.case.is_none() && rule.finding.severity == Severity::Error && is_surer)
        }
        _ => false,
    }
}

/// Whether a rule only reads a consequence of a cause that stands.
fn is_echo(rule: &Found, strength: Strength, stage: Stage) -> bool {
    match rule.ground {
        Ground::Symptom => stage != Stage::Run && strength != Strength::Located && rule.edits().is_empty(),
        Ground::Log => {
            let is_summary = stage == Stage::Configure && rule.is_fatal && !rule.is_of_the_job();
            strength == Strength::Shown && is_summary && rule.edits().is_empty()
        }
        _ => false,
    }
}
