//! The rules whose signatures the text holds.

use super::{
    context::Context,
    found::{Found, Ground},
    matcher::Hit,
    naming,
};
use crate::{
    finding::{Confidence, Severity},
    rules::{Case, Condition, RULES, Rule, Situation, Verdict, fill},
    site::{Package, word::Word},
    version::Version,
};

/// The most characters of the text that a message repeats.
const QUOTE_LIMIT: usize = 120;

pub(super) fn judge(context: &Context<'_>) -> Vec<Found> {
    let mut found = Vec::new();
    for rule in RULES.iter() {
        for case in rule.cases() {
            let hits = case.log.iter().filter_map(|&signature| context.hits.get(signature));
            let hits = hits.filter(|hit| !(hit.is_passed && case.severity == Severity::Error));
            let is_elsewhere =
                |hit: &Hit| context.log.failure.as_ref().is_none_or(|failure| hit.span.end <= failure.scope.start);
            let is_the_end = |hit: &Hit| {
                let end = context.log.failure.as_ref().filter(|failure| failure.at.is_last_word(context.text));
                end.is_some_and(|failure| failure.at.line.contains(&hit.span.start))
            };
            let first = hits.min_by_key(|hit| (is_elsewhere(hit), !is_the_end(hit), hit.span.start));
            found.extend(first.and_then(|hit| fire(context, rule, case, hit)));
        }
    }
    found
}

fn fire(context: &Context<'_>, rule: &Rule, case: &'static Case, hit: &Hit) -> Option<Found> {
    let applies = |package| case.applies_to(package);
    // The log belongs to the last command above it, else to the first below.
    let builds = context.builds.iter().enumerate().filter(|(_, build)| build.package.is_none_or(applies));
    let above = builds.clone().rfind(|(_, build)| build.pasted.span.start <= hit.span.start);
    let build = above.or_else(|| builds.clone().next()).map(|(index, _)| index);
    let named = context.site.packages.iter().find(|spec| applies(spec.name));
    let is_another_mpis = !context.mpis.is_empty()
        && !Package::ALL
            .iter()
            .any(|&package| applies(package) && (!package.is_mpi() || context.mpis.contains(&package)));
    if is_another_mpis {
        return None;
    }
    let seen = |signature| context.hits.get(signature).is_some();
    let situation = match build {
        Some(index) => context.situation(index, &context.builds[index].pasted.command, &seen),
        None => Situation {
            package: named.map(|spec| spec.name),
            version: named.and_then(|spec| spec.version.as_ref()),
            command: None,
            site: &context.site,
            seen: &seen,
        },
    };
    if situation.all_hold(&case.log_when) == Verdict::No {
        return None;
    }
    let gap = |index: usize| hit.gaps.get(index).map_or_else(String::new, |gap| quoted(&context.text[gap.clone()]));
    let (first, second) = (gap(0), gap(1));
    let values = [("1", &first[..]), ("2", &second)];
    let ground = if case.symptom { Ground::Symptom } else { Ground::Log };
    let mut found = Found {
        case: Some(case),
        tell: fill(case.tell, &values),
        blames: situation.culprit(case.conditions()).and_then(|token| Some(token.origin.as_ref()?.start)),
        ..Found::raised(rule.finding(case, &situation, None, &values), ground, Some(hit.span.clone()), build)
    };
    let subject = naming::subject(context, &hit.span, &found.finding.message);
    found.finding.message.extend(subject.map(|subject| format!(" The log names {}.", quoted(subject))));
    weigh_versions(rule, case, &situation, &mut found);
    Some(found)
}

/// Lowers a finding whose rule is about other releases than the text's.
fn weigh_versions(rule: &Rule, case: &Case, situation: &Situation<'_>, found: &mut Found) {
    let ranges = case.packages.iter().filter(|(id, _)| situation.package.is_some_and(|package| package.id() == *id));
    let ranges: Vec<_> = ranges.map(|(_, versions)| versions).collect();
    let is_outside = |version: &&Version| {
        !ranges.is_empty() && ranges.iter().all(|versions| versions.range.covers(version.span()) == Some(false))
    };
    if let Some((package, version)) = situation.package.zip(situation.version.filter(is_outside)) {
        let known: Vec<_> = ranges.iter().map(|versions| versions.words).collect();
        let (name, known) = (package.title(), known.join(" and "));
        // Its texts would speak of this release as if it had the fault.
        found.finding.message = format!("{}. That is known of {name} {known}, but this is {version}.", rule.title());
        found.finding.fix =
            format!("If the log is from such a release after all, mpiconf explain {} has the cure.", rule.id);
        found.tell = "look for another release's folder in the log's paths, and build in a fresh tree".to_owned();
        found.doubt();
    } else if case.conditions().iter().any(|condition| {
        matches!(condition, Condition::Has(..)) && situation.all_hold(std::slice::from_ref(condition)) == Verdict::No
    }) {
        found.finding.confidence = Confidence::Possible;
        found.tell =
            "check which compiler and libraries the build really uses: those given here are not known to cause it"
                .to_owned();
    }
}

/// A stretch of the text for a message: on one line, short, and without control characters.
pub(super) fn quoted(text: &str) -> String {
    let mut characters = text.split('\n').map(str::trim).flat_map(str::chars).filter(|c| !c.is_control());
    let start: String = characters.by_ref().take(QUOTE_LIMIT).collect();
    if characters.next().is_some() { start + "..." } else { start }
}
