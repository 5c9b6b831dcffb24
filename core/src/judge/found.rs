//! Findings before they are placed: which of them are echoes, and their order.

use crate::{
    command::Edit,
    finding::{Confidence, Finding, Severity},
    read::Span,
    rules::Case,
};

/// How many bytes from a symptom a milder finding can stand and still explain it.
const NEARBY: usize = 4000;

/// What a finding rests on, the weightiest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Ground {
    Log,
    Command,
    /// A log line that follows many causes.
    Symptom,
    /// Where it failed, with no cause.
    Place,
    /// How the text was read.
    Reading,
    /// A condition on a version that is unknown.
    Doubt,
}

pub(super) struct Found {
    pub finding: Finding,
    pub ground: Ground,
    pub span: Option<Span>,
    /// The index of the build that it is about.
    pub build: Option<usize>,
    /// None for a rule that code raises.
    pub case: Option<&'static Case>,
    /// Where the word of the command that it blames starts.
    pub blames: Option<usize>,
    /// Whether it is about the failure that ended a build.
    pub is_fatal: bool,
    /// How to tell whether it is the cause, if the rule says.
    pub tell: String,
}

impl Found {
    pub fn raised(finding: Finding, ground: Ground, span: Option<Span>, build: Option<usize>) -> Self {
        Self { finding, ground, span, build, case: None, blames: None, is_fatal: false, tell: String::new() }
    }

    pub fn is_certain(&self) -> bool {
        self.ground != Ground::Doubt
    }

    pub fn is_logged(&self) -> bool {
        matches!(self.ground, Ground::Log | Ground::Symptom)
    }

    pub fn is_case(&self, case: &Case) -> bool {
        self.case.is_some_and(|own| std::ptr::eq(own, case))
    }

    pub fn edits(&self) -> &'static [Edit<'static>] {
        let is_sure = self.is_certain() && self.finding.confidence != Confidence::Possible;
        self.case.filter(|_| is_sure).map_or(&[], |case| &case.edit)
    }

    /// Whether it can make something fail. A note can only if it is about a fault of the job.
    pub fn is_fault(&self) -> bool {
        self.finding.severity != Severity::Note || self.is_of_the_job()
    }

    pub fn is_of_the_job(&self) -> bool {
        self.finding.rule.starts_with("job/")
    }

    /// Whether its rule is about any build, and so knows no more than the events do.
    pub fn is_general(&self) -> bool {
        self.finding.rule.starts_with("build/")
    }

    /// Makes it a note that explains nothing.
    pub fn doubt(&mut self) {
        (self.ground, self.finding.severity, self.finding.confidence) =
            (Ground::Doubt, Severity::Note, Confidence::Possible);
    }

    /// The finding, which says so where its cause is not certain, and how to tell.
    pub fn worded(self) -> Finding {
        let Self { mut finding, ground, case, tell, .. } = self;
        if finding.confidence == Confidence::Certain || ground == Ground::Place {
            return finding;
        }
        let article = if finding.confidence == Confidence::Likely { "the" } else { "a" };
        finding.message.extend((!finding.message.ends_with('.')).then_some('.'));
        finding.message += &format!(" This is {article} {} cause.", finding.confidence);
        let tell = match case {
            _ if !tell.is_empty() => &tell[..],
            // The finding states its condition.
            _ if ground == Ground::Doubt => return finding,
            Some(case) if case.symptom => "look for an earlier error above this line",
            _ => "compare your case with the cited source",
        };
        finding.fix += &format!(" To tell, {tell}.");
        finding
    }

    pub fn touches(&self, span: &Span) -> bool {
        self.span.as_ref().is_some_and(|own| own.start < span.end && span.start < own.end)
    }

    pub fn end(&self) -> usize {
        self.span.as_ref().map_or(usize::MAX, |span| span.end)
    }

    fn start(&self) -> usize {
        self.span.as_ref().map_or(usize::MAX, |span| span.start)
    }

    fn folds(&self, other: &Self) -> bool {
        self.is_certain()
            && (other.is_logged() || self.build == other.build)
            && self.finding.rule != other.finding.rule
            && other.case.is_none_or(|case| case.cause.is_empty())
            && self.case.is_some_and(|case| case.folds.contains(&&other.finding.rule[..]))
    }

    /// Whether it is the cause of a symptom. A harmless line must not hide a failure, so a milder
    /// finding has to be near it, and a note has to be about a fault of the job.
    fn explains(&self, symptom: &Self) -> bool {
        let is_near = self.start().abs_diff(symptom.start()) <= NEARBY;
        self.ground == Ground::Log
            && symptom.ground == Ground::Symptom
            && (self.is_fatal || !symptom.is_fatal)
            && !symptom.refines(self)
            && (self.finding.severity <= symptom.finding.severity || (self.is_fault() && is_near))
    }

    /// Whether it says more than another finding of its own rule.
    fn refines(&self, other: &Self) -> bool {
        let is_fallback = |found: &Self| found.case.is_some_and(|case| case.fallback);
        self.finding.rule == other.finding.rule
            && self.build == other.build
            && self.is_certain()
            && (!other.is_certain() || (is_fallback(other) && !is_fallback(self)))
    }
}

pub(super) fn hide_echoes(found: &mut Vec<Found>) {
    let is_echo = |(index, echo): (usize, &Found)| {
        found.iter().enumerate().any(|(other, cause)| {
            // Of two that fold each other, the first stays.
            let folds = cause.folds(echo) && (other < index || !(echo.folds(cause) || echo.explains(cause)));
            folds || (cause.explains(echo) && !(index < other && echo.folds(cause))) || cause.refines(echo)
        })
    };
    let mut echoes = found.iter().enumerate().map(is_echo).collect::<Vec<_>>().into_iter();
    found.retain(|_| echoes.next() != Some(true));
}

/// The most likely cause first, and each text once. Beside the output of a job, a warning about the line explains least.
pub(super) fn in_order(mut found: Vec<Found>, is_of_a_job: bool) -> Vec<Found> {
    tiny_sort::stable::sort_by_key(&mut found, |found| {
        let is_aside = is_of_a_job && found.ground == Ground::Command && found.finding.severity == Severity::Warning;
        (
            !found.is_fatal,
            found.ground == Ground::Place && found.is_fatal,
            if is_aside { Severity::Note } else { found.finding.severity },
            found.ground,
            found.finding.severity,
            !found.is_fault(),
            found.finding.confidence == Confidence::Possible,
            found.start(),
        )
    });
    let mut ordered: Vec<Found> = Vec::new();
    for next in found {
        if !ordered.iter().any(|other| other.finding == next.finding && other.build == next.build) {
            ordered.push(next);
        }
    }
    ordered
}
