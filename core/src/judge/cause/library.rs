//! What is wrong with a library that configure could not use, from its checks and what their commands printed.

use super::{
    copy::Copy,
    faults,
    scene::{Cause, Scene, Strength, optional},
    subject::{self, Subject},
    symbols,
};
use crate::{
    finding::Confidence,
    judge::signatures::quoted,
    read::{
        Span,
        events::{Event, Fault, Probe, is_toolchain},
    },
    rules::causes,
};

/// How far back a library's checks are looked for, and how many others may stand between two of them.
const REACH: usize = 100;
const GAP: usize = 6;
/// The folders of an installation.
const PARTS: [&str; 4] = ["/include", "/lib", "/lib64", "/bin"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Test {
    Header,
    /// Whether a library file is there.
    File,
    Link,
    Version,
    /// One that fails in sound builds too, or that sums up the others.
    Other,
}

/// `said` is configure's error with its warnings.
pub(super) fn explain(scene: &Scene<'_>, component: Subject, said: &str) -> Option<Cause> {
    let probes = probes(scene, component);
    let in_probes = probes.iter().rev().find_map(|probe| folder_in(probe.what).or_else(|| folder_in(probe.result)));
    let in_probes = in_probes.map(|folder| PARTS.iter().find_map(|part| folder.strip_suffix(part)).unwrap_or(folder));
    let copy =
        Copy::new(scene, component).or_in(folder_in(said).or(in_probes).and_then(|folder| original(scene, folder)));
    let library = Library { scene, copy, probes, said: said.to_ascii_lowercase() };
    let inferred = || library.by_its_words(said).or_else(|| library.by_its_checks()).or_else(|| library.unexplained());
    library.by_its_faults().or_else(|| inferred().map(|cause| cause.only(Strength::Inferred)))
}

/// The last run of checks that are about the component, oldest first.
fn probes<'a>(scene: &Scene<'a>, component: Subject) -> Vec<&'a Probe<'a>> {
    let is_about = |probe: &Probe<'_>| {
        // An excerpt of config.log may lack the line of its check.
        probe.what.is_empty()
            || subject::named_in(probe.what, scene.package).any(|own| own == component)
            || probe.faults.iter().filter_map(Event::fault).any(|fault| subject::of_fault(fault) == Some(component))
    };
    let (mut found, mut gap) = (Vec::new(), 0);
    for probe in scene.failure.probes.iter().rev().take(REACH) {
        if is_about(probe) {
            found.insert(0, probe);
            gap = 0;
        } else if !found.is_empty() && gap == GAP {
            break;
        } else {
            gap += 1;
        }
    }
    found
}

/// The install prefix that a text names.
fn folder_in(text: &str) -> Option<&str> {
    let path = subject::words(text)
        .find(|word| word.starts_with('/') && !word.contains("/bin/") && !word.ends_with("configure"))?;
    let prefix =
        ["/include/", "/lib/pkgconfig", "/lib64/pkgconfig"].iter().find_map(|part| Some(path.rsplit_once(part)?.0));
    Some(prefix.unwrap_or(path))
}

/// The same characters within the text, which outlives a message that was put together.
fn original<'a>(scene: &Scene<'a>, part: &str) -> Option<&'a str> {
    let text = scene.context.text;
    let start = text.ceil_char_boundary(scene.failure.scope.start.saturating_sub(1 << 16));
    text[start..].find(part).map(|at| &text[start + at..][..part.len()])
}

fn test(probe: &Probe<'_>) -> Test {
    let what = probe.what.to_ascii_lowercase();
    let has = |signs: &[&str]| signs.iter().any(|sign| what.contains(sign));
    match () {
        () if has(&[
            "pkg-config",
            "wrapper",
            "mca component",
            "-config",
            "_config",
            "support",
            " value",
            "declared",
        ]) =>
        {
            Test::Other
        }
        () if has(&["version", ">=", " or greater"]) => Test::Version,
        () if has(&["header"]) || subject::words(&what).any(|word| word.ends_with(".h")) => Test::Header,
        () if has(&[" library ("]) || (what.trim_start_matches("for ").starts_with("lib") && has(&[" in /"])) => {
            Test::File
        }
        () if function(probe).is_some() => Test::Link,
        () => Test::Other,
    }
}

fn function<'a>(probe: &Probe<'a>) -> Option<&'a str> {
    let mut words = subject::words(probe.what).skip_while(|word| matches!(*word, "for" | "library" | "containing"));
    let is_function = |word: &&str| {
        !word.contains(['.', '/'])
            && (word.contains('_') || word[1..].contains(char::is_uppercase) && word.contains(char::is_lowercase))
    };
    words.next().filter(is_function).filter(|word| {
        subject::of_symbol(word).is_some() || probe.what.contains(" -l") || probe.what.contains("containing")
    })
}

struct Library<'a> {
    scene: &'a Scene<'a>,
    copy: Copy<'a>,
    probes: Vec<&'a Probe<'a>>,
    /// In lower case.
    said: String,
}

impl Library<'_> {
    fn last(&self, wanted: Test) -> Option<&Probe<'_>> {
        self.probes.iter().copied().rfind(|probe| test(probe) == wanted)
    }

    fn passed(&self, wanted: Test) -> bool {
        self.last(wanted).is_some_and(|probe| !probe.failed())
    }

    /// Whether its last check found it, right before configure stopped.
    fn was_found(&self) -> bool {
        let is_last =
            |probe: &&&Probe<'_>| self.scene.failure.probes.last().is_some_and(|last| last.span == probe.span);
        self.probes
            .last()
            .filter(is_last)
            .is_some_and(|probe| probe.result.starts_with('/') && !probe.result.contains("/bin/"))
    }

    fn by_its_faults(&self) -> Option<Cause> {
        // A later try of the same kind makes up for an earlier one.
        let counts = |probe: &&&Probe<'_>| {
            self.was_found() || (probe.failed() && (test(probe) == Test::Other || !self.passed(test(probe))))
        };
        let events: Vec<_> = self.probes.iter().filter(counts).flat_map(|probe| &probe.faults).collect();
        let is_own = |fault: Fault<'_>| subject::of_fault(fault) == Some(self.copy.component);
        let first = |is: &dyn Fn(&Event<'_>, Fault<'_>) -> bool| {
            events.iter().copied().find(|event| event.fault().is_some_and(|fault| is(event, fault)))
        };
        let lacks_library = events.iter().any(|event| matches!(event.fault(), Some(Fault::NoLibrary(_))));
        let unusable = first(&|_, fault| match fault {
            Fault::Incompatible { skipped, .. } => {
                !skipped
                    || is_own(fault)
                    || (lacks_library && subject::of_fault(fault).is_some_and(|own| own.id != "libc"))
            }
            Fault::NoCommand(program) => is_toolchain(program) || program.ends_with("pkg-config"),
            Fault::UnfitModule { .. }
            | Fault::Damaged(_)
            | Fault::NotPic(_)
            | Fault::BadFlag { .. }
            | Fault::NotLoaded { .. }
            | Fault::NoVersion { .. } => true,
            _ => false,
        });
        if let Some(event) = unusable {
            return faults::explain(self.scene, event).map(|cause| cause.blaming(self.copy.token));
        }
        let needs = first(&|_, fault| match fault {
            Fault::Needed { .. } => true,
            Fault::NoHeader { from, .. } => !is_own(fault) && !from.contains("conftest"),
            Fault::Undefined { from, .. } => subject::library_name(from).is_some(),
            Fault::NoLibrary(_) | Fault::NoModule(_) => !is_own(fault) && !self.is_alternative(fault),
            _ => false,
        });
        if let Some(event) = needs {
            return symbols::lacked_by(&self.copy, event);
        }
        let own = first(&|event, fault| match fault {
            Fault::Undefined { .. } => is_own(fault) && symbols::links(event.command, self.copy.component),
            Fault::NoHeader { .. } | Fault::NoLibrary(_) => is_own(fault),
            Fault::Compile { .. } => true,
            _ => false,
        })?;
        let (line, copy) = (&own.line, &self.copy);
        Some(match own.fault()? {
            Fault::NoHeader { header, .. } if self.was_found() || self.passed(Test::Header) => {
                self.unfit(line, &format!("it has no {header}"))
            }
            Fault::NoHeader { header, .. } => self.no_header(line, header),
            Fault::NoLibrary(name) => self.no_library(line, name),
            Fault::Undefined { symbol, .. } => {
                copy.cause(causes::LIBRARY_LACKS_SYMBOL, line, vec![("symbol", quoted(symbol))])
            }
            Fault::Compile { message, .. } if message.contains("-Werror") => faults::explain(self.scene, own)?,
            Fault::Compile { message, .. }
                if self.was_found() || self.last(Test::Version).is_some_and(Probe::failed) =>
            {
                self.unfit(line, &format!("a test of its version gives \"{message}\"")).only(Strength::Inferred)
            }
            Fault::Compile { message, .. } => copy
                .cause(causes::LIBRARY_DOES_NOT_COMPILE, line, vec![("said", quoted(message))])
                .only(Strength::Inferred),
            _ => return None,
        })
    }

    /// Whether a missing library is only another that would have done, as PBS's for Torque's.
    fn is_alternative(&self, fault: Fault<'_>) -> bool {
        let Fault::NoLibrary(name) = fault else { return false };
        let is_tried = self
            .probes
            .iter()
            .any(|probe| probe.what.contains("containing") || probe.what.ends_with(&format!("-l{name}")));
        is_tried
            && subject::of_library(name)
                .is_none_or(|other| other.role == self.copy.component.role && other.role != Default::default())
    }

    fn by_its_words(&self, said: &str) -> Option<Cause> {
        let (line, has) = (&self.scene.failure.at.line, |sign| self.said.contains(sign));
        if has("directory /") && has("not found") {
            let folder = subject::words(said).find(|word| word.starts_with('/'))?;
            return Some(self.copy.cause(causes::LIBRARY_FOLDER_MISSING, line, vec![("folder", quoted(folder))]));
        }
        let is_part = PARTS.iter().any(|part| self.copy.folder.trim_end_matches('/').ends_with(part));
        if is_part && self.copy.takes_prefix() && !self.passed(Test::Header) && !has("directories") {
            return Some(self.copy.cause(causes::LIBRARY_FOLDER_IS_A_PART, line, Vec::new()));
        }
        // A test of the version also fails where there is no copy, and configure may blame the version all the same.
        let is_absent = [Test::Header, Test::File].into_iter().any(|test| self.last(test).is_some_and(Probe::failed));
        let is_of_age = ["too old", "too new", "minimum version", "or greater", "or above", "or later"];
        if !is_absent && is_of_age.into_iter().any(has) {
            let cause = self.unfit(line, &format!("configure says \"{}\"", quoted(said)));
            let is_there = !has("not found") || self.passed(Test::Header) || self.passed(Test::Link);
            return Some(if is_there { cause } else { cause.at_most(Confidence::Likely) });
        }
        let header = subject::words(said).find(|word| word.ends_with(".h") && word.starts_with('/'))?;
        Some(self.no_header(line, header.rsplit("/include/").next()?))
    }

    fn by_its_checks(&self) -> Option<Cause> {
        let line = &self.scene.failure.at.line;
        let failed = |wanted| self.last(wanted).filter(|probe| probe.failed());
        let cause = if let Some(probe) = failed(Test::Header) {
            let header = subject::words(probe.what).find(|word| word.ends_with(".h"));
            let cause =
                self.no_header(line, header.or(self.copy.component.marks().headers.first().map(String::as_str))?);
            // A header that is there but does not compile gets a "no" too.
            return Some(if probe.result.starts_with("not found") { cause } else { cause.at_most(Confidence::Likely) });
        } else if failed(Test::File).is_some() {
            return Some(self.no_library(line, self.copy.component.marks().libraries.first()?));
        } else if let Some(symbol) = failed(Test::Link).and_then(function) {
            self.copy.cause(causes::LIBRARY_DOES_NOT_LINK, line, vec![("symbol", quoted(symbol))])
        } else if let Some(probe) =
            failed(Test::Version).filter(|_| self.passed(Test::Header) || self.passed(Test::Link))
        {
            self.unfit(line, &format!("it fails the check \"{}\"", probe.what))
        } else if self.was_found() {
            self.unfit(line, "configure found and linked it, and still refuses it")
        } else {
            return None;
        };
        Some(cause.at_most(Confidence::Likely))
    }

    fn unexplained(&self) -> Option<Cause> {
        let lacks_pkg_config = !self.copy.component.marks().pkg_config.is_empty()
            && self
                .scene
                .failure
                .probes
                .iter()
                .rfind(|probe| probe.what == "for pkg-config")
                .is_some_and(Probe::failed);
        let also = if lacks_pkg_config { "configure found no pkg-config, with which it may look for it." } else { "" };
        let values = vec![("also", also.to_owned())];
        let cause = self.copy.cause(causes::LIBRARY_NOT_FOUND, &self.scene.failure.at.line, values);
        Some(Cause { only_names: &self.copy.component.name, ..cause })
    }

    fn no_header(&self, line: &Span, header: &str) -> Cause {
        let is_installed = self.copy.is_listed() || self.passed(Test::Link) || self.passed(Test::File);
        let name = if is_installed { causes::LIBRARY_WITHOUT_HEADERS } else { causes::LIBRARY_ABSENT };
        self.copy.cause(name, line, vec![("header", quoted(header))])
    }

    fn no_library(&self, line: &Span, name: &str) -> Cause {
        let is_static = self.scene.variable_with(|word| word == "-static").is_some();
        let file = format!("lib{}.{}", quoted(name), if is_static { "a, which -static asks for," } else { "so" });
        let searched = self.last(Test::File).and_then(|probe| folder_in(probe.what)).unwrap_or_default();
        let headers = [
            optional(searched, |folder| format!("configure looked in {folder}.")),
            if self.passed(Test::Header) { "Its headers are there." } else { "" }.to_owned(),
        ];
        let headers = headers.join(" ").trim().to_owned();
        self.copy.cause(causes::LIBRARY_FILE_MISSING, line, vec![("file", file), ("headers", headers)])
    }

    /// `why` is a clause.
    fn unfit(&self, line: &Span, why: &str) -> Cause {
        let check = self.last(Test::Version).filter(|probe| probe.failed()).map_or("", |probe| probe.what);
        let words = format!("{} {}", self.said, check.to_ascii_lowercase());
        let has = |signs: &[&str]| signs.iter().any(|sign| words.contains(sign));
        let (age, other) = match () {
            () if has(&["too new"]) || check.contains("less than") || check.contains("below") => {
                ("too new", "an older")
            }
            () if has(&["too old", "minimum", "or greater", "or above", "or later", ">", "at least"]) => {
                ("too old", "a newer")
            }
            () => ("too old or too new", "another"),
        };
        let why: String = why.chars().filter(|c| !c.is_control()).take(200).collect();
        self.copy.cause(
            causes::LIBRARY_UNFIT,
            line,
            vec![("age", age.to_owned()), ("other", other.to_owned()), ("why", why)],
        )
    }
}
