//! Runs the rules over a draft, as `check` runs them over a pasted line.

use super::{
    answer::Flag,
    draft::Draft,
    level::{Level, library_of},
};
use crate::{
    finding::{Confidence, Finding, Severity},
    rules::{Case, Doubt, Rule, Situation, Subject, is_system_folder},
    site::{Folder, Library, word::Word},
};

/// One edit can make another rule fire; no real chain is nearly this long.
const MOST_EDITS: usize = 16;

/// A library that a rule speaks against, and what the rule says.
pub(super) struct Objection {
    pub library: Library,
    pub finding: Finding,
}

struct Fired {
    case: &'static Case,
    doubt: Option<Doubt>,
    finding: Finding,
}

/// Applies the rules' edits, reports what fires, and returns the reasons to use another copy.
pub(super) fn review(draft: &mut Draft) -> Vec<Objection> {
    let mut fired = judge(draft);
    for _ in 0..MOST_EDITS {
        let mends = |Fired { case, doubt, .. }: &Fired| !case.edit.is_empty() && (doubt.is_none() || case.precaution);
        let Some(index) = fired.iter().position(mends) else { break };
        mend(draft, fired.swap_remove(index));
        fired = judge(draft);
    }
    let mut objections = Vec::new();
    for Fired { case, doubt, mut finding } in fired {
        match doubt.and_then(|doubt| holds_as_shipped(draft, doubt)) {
            Some(false) => continue,
            // A note that may not even apply is not worth a reader's time.
            _ if doubt.is_some() && case.severity == Severity::Note => continue,
            Some(true) => {
                finding.severity = Severity::Warning;
                finding.confidence = Confidence::Likely;
                finding.message += " That is so on every current system.";
            }
            None => {}
        }
        objections.extend(object(draft, case, &finding));
        draft.advice.report(finding, Level::of(case));
    }
    // Another PMIx may bring another hwloc or libevent with it.
    tiny_sort::stable::sort_by_key(&mut objections, |objection| objection.library != Library::Pmix);
    objections
}

fn situation(draft: &Draft) -> Situation<'_> {
    Situation {
        package: draft.package,
        version: Some(&draft.release),
        command: Some(&draft.line.command),
        site: &draft.site,
        seen: &|_| false,
    }
}

/// A draft's findings, citing the releases that it builds and uses.
pub(super) fn findings(draft: &Draft) -> impl Iterator<Item = Finding> {
    draft.advice.findings.iter().map(|(finding, _)| {
        let mut finding = finding.clone();
        finding.cite(&|package| situation(draft).release_of(package));
        finding
    })
}

fn judge(draft: &Draft) -> Vec<Fired> {
    let Some(package) = draft.package else { return Vec::new() };
    let situation = &situation(draft);
    let fired = |rule: &'static Rule| {
        let fired = move |(case, doubt)| Fired { case, doubt, finding: rule.finding(case, situation, doubt, &[]) };
        rule.judge(situation).into_iter().map(fired)
    };
    Rule::judging(package).flat_map(fired).collect()
}

/// Whether a doubt about the system's own copy of a library holds on all current systems, or on none.
fn holds_as_shipped(draft: &Draft, doubt: Doubt) -> Option<bool> {
    let Subject::Component(id) = doubt.subject else { return None };
    let library = Library::from_id(id)?;
    let folder = draft.listed(library).and_then(|copy| copy.prefix.as_ref()).map(Folder::path);
    let is_systems = draft.listed_version(library).is_none() && folder.is_none_or(|folder| is_system_folder(&folder));
    let shipped = library.component().shipped.filter(|_| is_systems)?;
    Some(doubt.versions.range.covers(shipped)? == doubt.inside)
}

fn mend(draft: &mut Draft, Fired { case, mut finding, .. }: Fired) {
    let why = Flag {
        flag: String::new(),
        reason: (if case.reason.is_empty() { &finding.message } else { case.reason }).to_owned(),
        sources: finding.sources.clone(),
        evidence: case.evidence,
        result: None,
        capability: None,
    };
    case.edit.iter().for_each(|&edit| draft.line.edit(edit, why.clone()));
    finding.severity = finding.severity.max(Severity::Warning);
    finding.message += " The recommended line works around this.";
    draft.advice.report(finding, Level::of(case));
}

/// Another PMIx is cheap, so a warning is reason enough to pass one over. Other libraries need an error.
fn object(draft: &Draft, case: &Case, finding: &Finding) -> Option<Objection> {
    let library = library_of(case).filter(|library| draft.links.considered.contains(library))?;
    let grave = if library == Library::Pmix { Severity::Warning } else { Severity::Error };
    let applies = finding.severity != Severity::Note;
    (applies && case.severity <= grave).then(|| Objection { library, finding: finding.clone() })
}
