//! A symbol that is undefined, and a library that lacks something of its own.

use model::role::Role;

use super::{
    copy::Copy,
    scene::{Cause, Scene, Strength, optional},
    subject::{self, Subject},
};
use crate::{
    judge::signatures::quoted,
    read::events::{Event, Fault, file_name},
    rules::causes,
};

/// Whether a command links one of the component's libraries.
pub(super) fn links(command: &str, component: Subject) -> bool {
    let library = |word| str::strip_prefix(word, "-l").or_else(|| subject::library_name(word));
    command.split_whitespace().filter_map(library).any(|name| component.marks().libraries.iter().any(|own| own == name))
}

pub(super) fn undefined(
    scene: &Scene<'_>,
    event: &Event<'_>,
    copy: &Copy<'_>,
    symbol: &str,
    from: &str,
    at_run_time: bool,
) -> Option<Cause> {
    let component = copy.component;
    // At run time a package's plugin may meet another copy of that package.
    let is_own = !at_run_time && scene.package.is_some_and(|package| package.component() == component);
    if component.role == Role::Mpi || is_own {
        return None;
    }
    let above = scene
        .text(&(scene.context.text.ceil_char_boundary(event.span.start.saturating_sub(8 << 10))..event.span.start));
    let command = above.lines().rfind(|line| line.contains(" -o ") && line.contains(" -l")).unwrap_or(event.command);
    let name = match () {
        () if at_run_time => causes::SYMBOL_NOT_LOADED,
        () if links(command, component) => causes::LIBRARY_LACKS_SYMBOL,
        () if command.is_empty() && component.is_library() && !from.contains(".a(") => causes::SYMBOL_UNDEFINED,
        () => causes::LIBRARY_NOT_LINKED,
    };
    let flags: Vec<_> = component.marks().libraries.iter().take(1).map(|name| format!("-l{name}")).collect();
    let from = if from.is_empty() { "The code".to_owned() } else { quoted(file_name(from)) };
    let values = vec![("symbol", quoted(symbol)), ("from", from), ("flags", flags.concat())];
    Some(copy.cause(name, &event.line, values).only(Strength::Inferred))
}

/// A symbol that no component claims. An installed library that wants it was built against some other one.
pub(super) fn of_no_component(
    scene: &Scene<'_>,
    event: &Event<'_>,
    symbol: &str,
    from: &str,
    at_run_time: bool,
) -> Option<Cause> {
    let is_installed = from.starts_with('/') && subject::library_name(from).is_some() && !from.contains("/.libs/");
    let whose = optional(subject::of_file(from).map_or("", |own| &own.name), |name| format!("({name})"));
    let values = vec![("symbol", quoted(symbol)), ("from", quoted(from)), ("whose", whose)];
    // What an MPI's own symbols mean is in the rules.
    let is_mpis = ["mpi", "pmpi", "ompi_", "opal_", "orte_", "mca_"]
        .iter()
        .any(|start| symbol.to_ascii_lowercase().starts_with(start));
    (!is_mpis && (is_installed || (at_run_time && !from.is_empty())))
        .then(|| scene.cause(causes::DEPENDENCY_DIFFERS, &event.line, values).only(Strength::Inferred))
}

/// A library that is there, and lacks what `event` names.
pub(super) fn lacked_by(copy: &Copy<'_>, event: &Event<'_>) -> Option<Cause> {
    let fault = event.fault()?;
    let lacked = match fault {
        Fault::Needed { library, .. } => quoted(library),
        Fault::NoHeader { header, .. } => format!("the header {}", quoted(header)),
        Fault::Undefined { symbol, .. } => format!("the symbol {}", quoted(symbol)),
        Fault::NoLibrary(name) => format!("-l{}", quoted(name)),
        Fault::NoModule(module) => format!("pkg-config's {}", quoted(module)),
        _ => return None,
    };
    let other = subject::of_fault(fault).filter(|other| *other != copy.component);
    let values = vec![
        ("lacked", lacked),
        ("whose", optional(other.map_or("", |other| &other.name), |name| format!("({name})"))),
        ("needs", other.map_or_else(|| "the package that has it".to_owned(), |other| other.install())),
    ];
    let name = if matches!(fault, Fault::Undefined { .. }) {
        causes::LIBRARY_LACKS_OWN_SYMBOL
    } else {
        causes::LIBRARY_LACKS_OWN_LIBRARY
    };
    Some(copy.cause(name, &event.line, values))
}
