//! The cause that one fault of a shell, compiler, linker or loader shows.

use std::mem::discriminant;

use model::role::Role;

use super::{
    compiler,
    copy::Copy,
    scene::{Cause, Scene, Strength, optional},
    source, subject, symbols,
};
use crate::{
    finding::Confidence,
    judge::signatures::quoted,
    knowledge::components,
    read::events::{Event, Fault, Stage, file_name, is_toolchain},
    rules::causes,
};

/// One link can lack several libraries, and each is worth a finding.
const SUBJECT_LIMIT: usize = 4;
/// The faults of one failure that are looked into.
const FAULT_LIMIT: usize = 64;

pub(super) fn of_build(scene: &Scene<'_>) -> Vec<Cause> {
    let causes = causes_among(scene, &scene.failure.errors);
    if causes.is_empty() { source::failed_part(scene).into_iter().collect() } else { causes }
}

pub(super) fn first_cause(scene: &Scene<'_>, events: &[Event<'_>]) -> Option<Cause> {
    causes_among(scene, events).into_iter().next()
}

/// The causes of one step's faults, without those that follow from the first.
pub(super) fn causes_among(scene: &Scene<'_>, events: &[Event<'_>]) -> Vec<Cause> {
    let faults = || events.iter().take(FAULT_LIMIT).filter_map(|event| Some((event, event.fault()?)));
    let has = |is: &dyn Fn(Fault<'_>) -> bool| faults().any(|(_, fault)| is(fault));
    let is_hard = scene.failure.stage != Stage::Run && has(&|fault| fault.stops_a_build());
    let counts = |&(_, fault): &(&Event<'_>, Fault<'_>)| match fault {
        // The linker looks further, so this matters only if it then finds nothing.
        Fault::Incompatible { file, skipped: true } => {
            has(&|other| match other {
                Fault::NoLibrary(name) => subject::library_name(file) == Some(name),
                // It may fall back on the archive, which needs more on the line.
                Fault::Undefined { from, .. } => {
                    subject::library_name(from).is_some_and(|name| subject::library_name(file) == Some(name))
                }
                _ => false,
            })
        }
        Fault::NoInput(_) => {
            !has(&|other| matches!(other, Fault::Incompatible { .. } | Fault::BadFlag { .. } | Fault::NoCommand(_)))
        }
        Fault::Refused { .. } => !is_hard,
        Fault::Needed { .. } => !is_hard || has(&|other| matches!(other, Fault::Undefined { .. })),
        Fault::NoCommand(_) | Fault::NotRunnable(_) | Fault::NoModule(_) | Fault::NotLoaded { .. } => {
            !is_hard || has(&|other| matches!(other, Fault::NoInput(_)))
        }
        _ => true,
    };
    let counted: Vec<_> = faults().filter(counts).collect();
    let Some(&(_, first)) = counted.first() else { return Vec::new() };
    let is_alike = |fault: &Fault<'_>| scene.failure.stage == Stage::Run || discriminant(fault) == discriminant(&first);
    let (mut causes, mut subjects) = (Vec::new(), Vec::new());
    for &(event, fault) in counted.iter().filter(|(_, fault)| is_alike(fault)) {
        let is_listed = matches!(fault, Fault::NoLibrary(_) | Fault::NotLoaded { .. } | Fault::Needed { .. });
        let key = subject::of_fault(fault).map(|component| &component.id);
        if (causes.is_empty() || (is_listed && (key.is_none() || !subjects.contains(&key))))
            && causes.len() < SUBJECT_LIMIT
        {
            causes.extend(explain(scene, event));
            subjects.push(key);
        }
    }
    causes
}

pub(super) fn explain(scene: &Scene<'_>, event: &Event<'_>) -> Option<Cause> {
    let (fault, line) = (event.fault()?, &event.line);
    let copy = subject::of_fault(fault).map(|component| Copy::new(scene, component));
    let one = |name, key, value: &str| scene.cause(name, line, vec![(key, quoted(value))]);
    let in_variable = |is: &dyn Fn(&str) -> bool| {
        let (variable, token) = scene.variable_with(is).unzip();
        (variable.unwrap_or_default(), token)
    };
    let whose = || optional(copy.as_ref().map_or("", |copy| &copy.component.name), |name| format!("({name})"));
    Some(match fault {
        Fault::NoCommand(program) => return no_command(scene, event, program),
        Fault::NotRunnable(program) if program.ends_with("conftest") => {
            one(causes::TEST_PROGRAM_DENIED, "program", program)
        }
        Fault::NotRunnable(program) => one(causes::PROGRAM_NOT_RUNNABLE, "program", program),
        Fault::Crashed(signal) => {
            let flag = event
                .command
                .split(' ')
                .chain(scene.text(&scene.failure.scope).split(' '))
                .find(|word| word.starts_with("-march=") || word.starts_with("-mavx"));
            let flag = optional(flag.unwrap_or_default(), |flag| format!("It was compiled with {flag}."));
            scene.cause(causes::TEST_PROGRAM_CRASHES, line, vec![("signal", signal.to_owned()), ("flag", flag)])
        }
        Fault::BadFlag { tool, flag, value } => {
            let holds = |word: &str| word.contains(flag) && word.contains(value);
            let typed = event
                .command
                .split(' ')
                .find(|word| holds(word))
                .map_or_else(|| format!("{flag}{value}"), str::to_owned);
            let (variable, token) = in_variable(&holds);
            let tool = event
                .command
                .split(' ')
                .next()
                .filter(|_| tool.is_empty() || tool.starts_with("cc1") || tool == "f951")
                .unwrap_or(tool);
            let variable = if variable.is_empty() { "CFLAGS, CXXFLAGS, FCFLAGS or LDFLAGS" } else { variable };
            let tool = if tool.is_empty() { "The compiler".to_owned() } else { quoted(tool) };
            scene
                .cause(
                    causes::FLAG_REJECTED,
                    line,
                    vec![("tool", tool), ("flag", quoted(&typed)), ("variable", variable.to_owned())],
                )
                .blaming(token)
        }
        Fault::Unwritten { path, .. } if scene.failure.stage == Stage::Run && !path.starts_with("conf") => return None,
        Fault::Unwritten { path, reason } => {
            let is_denied =
                ["Permission denied", "Read-only", "not permitted"].iter().any(|sign| reason.contains(sign));
            let name = match () {
                () if !is_denied => causes::WRITE_FAILS,
                () if path.starts_with('/') && !scene.failure.target.ends_with("o") => causes::INSTALL_DENIED,
                () => causes::BUILD_FOLDER_DENIED,
            };
            scene.cause(name, line, vec![("path", quoted(path)), ("reason", quoted(reason))])
        }
        Fault::NoInput(file) if file.contains("lto_plugin") => one(causes::COMPILER_FILE_MISSING, "file", file),
        Fault::NoInput(file) if file.contains(".libs/lib") => one(causes::OWN_LIBRARY_NOT_MADE, "file", file),
        Fault::NoInput(file) if subject::library_name(file).is_some() => match subject::of_file(file) {
            Some(component) => {
                Copy::new(scene, component).cause(causes::KNOWN_LIBRARY_FILE_GONE, line, vec![("file", quoted(file))])
            }
            None => one(causes::LIBRARY_FILE_GONE, "file", file),
        },
        Fault::Refused { tool, message } => return compiler::refused(scene, event, tool, message),
        Fault::NoInput(file) if file.contains("crtbegin") && word_size(scene, event).is_none() => {
            one(causes::COMPILER_FILE_MISSING, "file", file)
        }
        Fault::NoInput(file) if file.contains("crt") && file.ends_with(".o") => match word_size(scene, event) {
            Some(flag) => one(causes::NO_MULTILIB, "flag", flag),
            None => Copy::new(scene, &components::LIBC).cause(
                causes::START_FILE_MISSING,
                line,
                vec![("file", quoted(file))],
            ),
        },
        Fault::NoInput(program @ ("as" | "ld")) => match chosen_linker(scene, event).filter(|_| program == "ld") {
            Some(flag) => one(causes::LINKER_MISSING, "flag", flag).blaming(in_variable(&|word| word == flag).1),
            None => return no_command(scene, event, program),
        },
        Fault::NoInput(word) => {
            let (variable, token) = in_variable(&|own| own == word || (word.contains('/') && own.ends_with(word)));
            let values =
                vec![("word", quoted(word)), ("variable", optional(variable, |name| format!("It stands in {name}.")))];
            let cause = scene.cause(causes::STRAY_WORD, line, values).blaming(token);
            if token.is_some() || event.command.contains(word) {
                cause
            } else {
                cause.at_most(Confidence::Likely).only(Strength::Inferred)
            }
        }
        Fault::NoHeader { header, .. } => match (word_size(scene, event), copy) {
            (Some(flag), _) if header.starts_with("bits/") || header.starts_with("gnu/stubs") => {
                one(causes::NO_MULTILIB, "flag", flag)
            }
            _ if source::is_generated(scene, header) => one(causes::GENERATED_FILE_MISSING, "file", header),
            (_, Some(copy)) => copy.cause(causes::KNOWN_HEADER_MISSING, line, vec![("header", quoted(header))]),
            (_, None) => one(causes::HEADER_MISSING, "header", header).only(Strength::Inferred),
        },
        Fault::NoLibrary(name) => {
            let (variable, token) = in_variable(&|word| word.strip_prefix("-l") == Some(name));
            let is_static = event.command.split(' ').any(|word| word == "-static")
                || scene.variable_with(|word| word == "-static").is_some();
            let values = vec![
                ("library", quoted(name)),
                ("variable", optional(variable, |variable| format!("Or take -l{} out of {variable}.", quoted(name)))),
                ("static", if is_static { "With -static it takes only the .a archive." } else { "" }.to_owned()),
            ];
            match copy {
                Some(copy) if token.is_none() => copy.cause(causes::KNOWN_LIBRARY_MISSING, line, values),
                Some(copy) => copy.cause(causes::KNOWN_LIBRARY_MISSING, line, values).blaming(token),
                None => scene.cause(causes::LIBRARY_MISSING, line, values).blaming(token),
            }
        }
        Fault::NoModule(module) => {
            let install = copy.map_or_else(|| "its development package".to_owned(), |copy| copy.component.install());
            scene
                .cause(causes::MODULE_MISSING, line, vec![("module", quoted(module)), ("install", install)])
                .only(Strength::Inferred)
        }
        Fault::UnfitModule { module, version } => {
            let why = format!("pkg-config finds {} {}", quoted(module), quoted(version));
            let (age, other) =
                if scene.text(line).contains('>') { ("too old", "a newer") } else { ("too old or too new", "another") };
            copy?.cause(
                causes::LIBRARY_UNFIT,
                line,
                vec![("age", age.to_owned()), ("other", other.to_owned()), ("why", why)],
            )
        }
        Fault::Incompatible { file, .. } => match word_size(scene, event) {
            Some(flag) if file.starts_with("/usr/lib") || file.starts_with("/lib") => {
                one(causes::NO_MULTILIB, "flag", flag)
            }
            flag => {
                let flag = optional(flag.unwrap_or_default(), |flag| format!("The build has {flag}."));
                scene.cause(
                    causes::WRONG_ARCHITECTURE,
                    line,
                    vec![("file", or_a_file(file)), ("whose", whose()), ("flag", flag)],
                )
            }
        },
        Fault::Damaged(file) => {
            scene.cause(causes::FILE_DAMAGED, line, vec![("file", or_a_file(file)), ("whose", whose())])
        }
        Fault::NotPic(file) if subject::library_name(file).is_some() => {
            scene.cause(causes::ARCHIVE_NOT_PIC, line, vec![("file", quoted(file)), ("whose", whose())])
        }
        Fault::NotPic(file) => {
            let specs = event.command.split(' ').find(|word| word.starts_with("-specs=") || *word == "-pie");
            let hardening = optional(specs.unwrap_or_default(), |flag| {
                format!("Or drop the hardening flag {flag}, which asks for such code.")
            });
            scene.cause(causes::OBJECT_NOT_PIC, line, vec![("file", or_a_file(file)), ("hardening", hardening)])
        }
        Fault::NotLoaded { library, by } if is_toolchain(by) => {
            scene.cause(causes::COMPILER_LACKS_LIBRARY, line, vec![("program", quoted(by)), ("file", quoted(library))])
        }
        Fault::NotLoaded { library, by } if by.ends_with("conftest") => {
            scene.cause(causes::TEST_PROGRAM_LACKS_LIBRARY, line, vec![("file", quoted(library)), ("whose", whose())])
        }
        Fault::Needed { library, by } | Fault::NotLoaded { library, by } => {
            let by = if by.is_empty() { "The program".to_owned() } else { quoted(by) };
            let values = vec![("file", quoted(library)), ("by", by)];
            match copy {
                Some(copy) => copy.cause(causes::KNOWN_LIBRARY_NOT_LOADED, line, values),
                None => scene.cause(causes::LIBRARY_NOT_LOADED, line, values).only(Strength::Inferred),
            }
        }
        Fault::NoVersion { library, version } => scene.cause(
            causes::OLDER_LIBRARY_LOADED,
            line,
            vec![("file", or_a_file(library)), ("whose", whose()), ("needs", quoted(version))],
        ),
        Fault::Undefined { symbol, from, at_run_time } => match copy {
            Some(copy) => symbols::undefined(scene, event, &copy, symbol, from, at_run_time)?,
            None => symbols::of_no_component(scene, event, symbol, from, at_run_time)?,
        },
        Fault::Compile { file, message } => return source::compile_error(scene, event, file, message),
    })
}

fn or_a_file(file: &str) -> String {
    if file.is_empty() { "A file".to_owned() } else { quoted(file) }
}

/// The flag that asks for another word size than the compiler's own.
fn word_size(scene: &Scene<'_>, event: &Event<'_>) -> Option<&'static str> {
    ["-m32", "-mx32"].into_iter().find(|flag| {
        event.command.split(' ').any(|word| word == *flag) || scene.variable_with(|word| word == *flag).is_some()
    })
}

/// The flag that asks for another linker, which GCC still calls `ld` when it is missing.
fn chosen_linker<'a>(scene: &Scene<'a>, event: &Event<'a>) -> Option<&'a str> {
    let is_choice = |word: &str| word.starts_with("-fuse-ld=");
    let given = scene.variable_with(is_choice).and_then(|(name, token)| token.assigns(name));
    event.command.split(' ').chain(given.unwrap_or_default().split(' ')).find(|word| is_choice(word))
}

fn no_command(scene: &Scene<'_>, event: &Event<'_>, program: &str) -> Option<Cause> {
    let is_binutils = matches!(file_name(program), "as" | "ld");
    let component = if is_binutils { Some(&*components::BINUTILS) } else { subject::of_program(program) };
    let is_given = scene.variable_with(|word| word == program).is_some() || event.command.contains("conftest.");
    let values = |install| vec![("program", quoted(program)), ("install", install)];
    Some(match component {
        _ if !is_binutils && (is_toolchain(program) || is_given) => compiler::missing(scene, event, program),
        Some(component) if component.role == Role::Tool || scene.failure.stage != Stage::Run => {
            scene.cause(causes::KNOWN_PROGRAM_MISSING, &event.line, values(component.install()))
        }
        // Scripts and jobs call much that has nothing to do with a build.
        _ if scene.failure.stage == Stage::Run => return None,
        _ => scene.cause(causes::PROGRAM_MISSING, &event.line, values(String::new())).only(Strength::Inferred),
    })
}
