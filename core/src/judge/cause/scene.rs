//! A failure with the build that it belongs to, and the wording of its causes.

use crate::{
    command::{Command, Token},
    finding::{Confidence, Severity},
    judge::{
        build::Build,
        context::Context,
        found::{Found, Ground},
        signatures::quoted,
    },
    knowledge::messages::{self, Message},
    read::{
        Span,
        events::{Event, Failure, Kind, Stage},
    },
    rules::{self, Case, Situation, Verdict, causes},
    site::Package,
    version::Version,
};

/// How much of a cause the text shows, the most first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Strength {
    /// A tool's own words name it.
    Shown,
    /// It follows from what failed.
    Inferred,
    /// Only the part that failed is known.
    Located,
}

pub(super) struct Cause {
    pub found: Found,
    pub strength: Strength,
    /// The library that configure's error names, where nothing tells what is wrong with it.
    pub only_names: &'static str,
    /// The lines that show it.
    pub evidence: Span,
}

impl Cause {
    pub fn at_most(mut self, confidence: Confidence) -> Self {
        self.found.finding.confidence = self.found.finding.confidence.max(confidence);
        self
    }

    pub fn only(self, strength: Strength) -> Self {
        Self { strength: self.strength.max(strength), ..self }
    }

    /// Whether it says that a library is not where the line has it.
    pub fn is_absence(&self) -> bool {
        const ABSENCES: [&str; 3] =
            [causes::LIBRARY_ABSENT, causes::LIBRARY_WITHOUT_HEADERS, causes::LIBRARY_FOLDER_MISSING];
        self.found.case.is_some_and(|case| ABSENCES.contains(&case.cause))
    }

    pub fn blaming(mut self, token: Option<&Token>) -> Self {
        self.found.blames = token.and_then(|token| Some(token.origin.as_ref()?.start));
        self
    }
}

/// What fills a case's placeholders.
pub(super) type Values = Vec<(&'static str, String)>;

pub(super) struct Scene<'a> {
    pub context: &'a Context<'a>,
    pub failure: &'a Failure<'a>,
    /// The index of the last command above the failure, else of the first below.
    index: Option<usize>,
    pub package: Option<Package>,
    pub version: Option<&'a Version>,
    /// What upstream's source says of the failure's message.
    pub message: Option<Message>,
    /// Whether the last command above it is another project's.
    pub is_foreign: bool,
}

impl<'a> Scene<'a> {
    pub fn new(context: &'a Context<'a>, failure: &'a Failure<'a>) -> Self {
        let (at, builds) = (failure.at.line.start, &context.builds);
        let above = builds.iter().rposition(|build| build.pasted.span.start <= at);
        let last_own = above.map_or(0, |index| builds[index].pasted.span.start);
        let is_foreign =
            failure.stage != Stage::Run && context.foreign.iter().any(|span| (last_own..at).contains(&span.start));
        let index = above.or((!builds.is_empty()).then_some(0)).filter(|_| !is_foreign);
        let named = context.site.packages.iter().min_by_key(|spec| !spec.name.is_mpi()).map(|spec| spec.name);
        let known = index.and_then(|index| builds[index].package).or(named).filter(|_| !is_foreign);
        let mut said =
            failure.warnings.iter().chain([&failure.at]).rev().map(|event| &context.text[event.span.clone()]);
        let message = said
            .find_map(|words| messages::of_configure(words, known))
            .filter(|_| failure.stage == Stage::Configure && !is_foreign);
        let package = known.or(message.map(|message| message.package));
        let stated = || context.site.packages.iter().find(|spec| Some(spec.name) == package)?.version.as_ref();
        let version = index.and_then(|index| builds[index].version.as_ref()).or_else(stated);
        Self { context, failure, index, package, version, message, is_foreign }
    }

    /// Whether it ended a build, which goes on past all that is harmless. A job may die of any of its messages.
    pub fn is_build(&self) -> bool {
        matches!(self.failure.stage, Stage::Configure | Stage::Build)
    }

    /// The failure's lines, and those above them that may lead up to it.
    pub fn near(&self) -> Span {
        const NEARBY: usize = 1000;
        self.failure.scope.start.saturating_sub(NEARBY)..self.failure.scope.end
    }

    pub fn build(&self) -> Option<&'a Build> {
        Some(&self.context.builds[self.index?])
    }

    pub fn command(&self) -> Option<&'a Command> {
        Some(&self.build()?.pasted.command)
    }

    pub fn text(&self, span: &Span) -> &'a str {
        &self.context.text[span.clone()]
    }

    /// The failure's own message, for a sentence.
    pub fn said(&self) -> String {
        quoted(self.text(&self.failure.at.line))
    }

    /// The variable of the line that has a word for which `is` holds.
    pub fn variable_with(&self, is: impl Fn(&str) -> bool) -> Option<(&'static str, &'a Token)> {
        const VARIABLES: [&str; 12] =
            ["CC", "CXX", "FC", "F77", "CPP", "CFLAGS", "CXXFLAGS", "FCFLAGS", "FFLAGS", "CPPFLAGS", "LDFLAGS", "LIBS"];
        let command = self.command()?;
        VARIABLES.into_iter().find_map(|name| {
            let token = command.variable(name)?;
            token.assigns(name)?.split_whitespace().any(&is).then_some((name, token))
        })
    }

    pub fn situation<'b>(&'b self, seen: &'b dyn Fn(u16) -> bool) -> Situation<'b> {
        let site = self.build().map_or(&self.context.site, |build| &build.site);
        Situation { package: self.package, version: self.version, command: self.command(), site, seen }
    }

    /// Whether nothing speaks against the case's `log_when`.
    pub fn allows(&self, case: &Case) -> bool {
        self.situation(&|signature| self.context.hits.get(signature).is_some()).all_hold(&case.log_when) != Verdict::No
    }

    /// The finding of a cause, placed at `line`. The values are shown as they are given.
    pub fn cause(&self, name: &str, line: &Span, values: Values) -> Cause {
        let (rule, case) = rules::cause(name, self.package);
        let values: Vec<_> = values.iter().map(|(name, value)| (*name, &value[..])).collect();
        let mut finding = rule.finding(case, &self.situation(&|_| false), None, &values);
        if self.is_foreign {
            finding.severity = Severity::Note;
        }
        let tell = match (case.tell, self.failure.stage) {
            ("", Stage::Configure | Stage::Excerpt) => {
                "read the last tests in config.log, or check that file".to_owned()
            }
            (tell, _) => rules::fill(tell, &values),
        };
        let found =
            Found { case: Some(case), tell, ..Found::raised(finding, Ground::Log, Some(line.clone()), self.index) };
        // A rule about a help text knows why it quotes an error.
        let shows =
            |event: &&Event<'_>| event.line == *line || (event.kind == Kind::Help && event.span.contains(&line.start));
        let event = self.context.log.events.iter().find(shows);
        let evidence = event.map_or(line, |event| &event.span).clone();
        Cause { found, strength: Strength::Shown, only_names: "", evidence }
    }
}

/// ` WORDS`, or nothing: for a part of a sentence that the text may not give.
pub(super) fn optional(known: &str, words: impl Fn(String) -> String) -> String {
    if known.is_empty() { String::new() } else { words(quoted(known)) }
}
