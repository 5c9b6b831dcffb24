//! A source file that does not compile: the library whose names it misses, or the part that it belongs to.

use model::role::Role;

use super::{
    copy::Copy,
    scene::{Cause, Scene, Strength},
    subject::{self, Subject},
};
use crate::{
    judge::signatures::quoted,
    knowledge::options::Table,
    read::events::{Event, Fault, Kind, file_name},
    rules::causes,
};

/// How compilers say that code and a header disagree.
const MISMATCHES: [&str; 13] = [
    "undeclared",
    "not declared",
    "not been declared",
    "no member",
    "has no field",
    "implicit declaration",
    "unknown type",
    "not name a type",
    "too few arguments",
    "too many arguments",
    "is undefined",
    "conflicting types",
    "incomplete type",
];
/// Where the packages keep the libraries that they bundle.
const BUNDLED: [&str; 3] = ["3rd-party/", "modules/", "contrib/"];

/// Whether configure or make should have written the file.
pub(super) fn is_generated(scene: &Scene<'_>, header: &str) -> bool {
    let name = file_name(header);
    let has_no_rule = |event: &Event<'_>| matches!(event.kind, Kind::NoRule(file) if file_name(file) == name);
    let is_template = ["config.h", "conf.h", "config_bottom.h"].iter().any(|end| name.ends_with(end)) && name == header;
    scene.context.log.events.iter().any(has_no_rule) || (is_template && subject::of_header(header).is_none())
}

fn is_other(scene: &Scene<'_>, component: Subject) -> bool {
    component.role != Role::Mpi && scene.package.is_none_or(|package| package.component() != component)
}

pub(super) fn compile_error(scene: &Scene<'_>, event: &Event<'_>, file: &str, message: &str) -> Option<Cause> {
    if message.contains("-Werror")
        && let Some((variable, token)) = scene.variable_with(|word| word.starts_with("-Werror"))
    {
        let values = vec![("variable", variable.to_owned()), ("file", quoted(file)), ("said", quoted(message))];
        return Some(scene.cause(causes::WARNINGS_ARE_ERRORS, &event.line, values).blaming(Some(token)));
    }
    // A translated message is known only by the names in it.
    let is_mismatch = MISMATCHES.iter().any(|sign| message.contains(sign)) || !scene.text(&event.line).contains("rror");
    let own = message.split("; did you mean").next()?;
    let by_name = subject::words(own)
        .find_map(|word| Some((word, subject::of_symbol(word).filter(|_| word.contains('_') || word.len() > 6)?)));
    let by_note = || {
        let headers = subject::words(scene.text(&(event.line.end..event.span.end)))
            .filter(|word| word.ends_with(".h") && word.contains("include/"));
        Some((
            own.split('\'').nth(1)?,
            headers.filter_map(subject::of_header).find(|component| component.is_library())?,
        ))
    };
    let (symbol, component) =
        by_name.or_else(by_note).filter(|&(_, component)| is_mismatch && is_other(scene, component))?;
    let path = format!("{}/{file}", scene.failure.folder);
    let is_its_own = BUNDLED
        .iter()
        .filter_map(|folder| path.split_once(folder)?.1.split('/').next())
        .any(|folder| folder.contains(&component.id));
    let values = vec![("symbol", quoted(symbol)), ("file", quoted(file_name(file))), ("said", quoted(own))];
    (!is_its_own).then(|| Copy::new(scene, component).cause(causes::HEADERS_DO_NOT_FIT, &event.line, values))
}

/// The part of the package in whose folder the build failed.
pub(super) fn failed_part(scene: &Scene<'_>) -> Option<Cause> {
    let failure = scene.failure;
    if let Kind::NoRule(file) = failure.at.kind {
        let is_generated = file.ends_with(".h") && file_name(file).contains("conf");
        return is_generated
            .then(|| scene.cause(causes::GENERATED_FILE_MISSING, &failure.at.line, vec![("file", quoted(file))]));
    }
    let file = match failure.at.fault() {
        Some(Fault::Compile { file, .. }) => file,
        _ => "",
    };
    // A flaw in a header that all parts share, or in installing, is not that part's.
    let is_built = failure.at.fault().is_some() || [".lo", ".la", ".o"].iter().any(|end| failure.target.ends_with(end));
    if let Some(cause) = old_standard(scene, file) {
        return Some(cause);
    } else if !is_built || (file.ends_with(".h") && file.starts_with(['.', '/']) && subject::of_folder(file).is_none())
    {
        return None;
    }
    let paths =
        [format!("{}/{}", failure.folder, failure.target), file.to_owned(), plugin_folder(file, failure.target)];
    let said = ("said", scene.said());
    let plugin = paths.iter().find_map(|path| {
        let mut folders = path.rsplit_once("mca/")?.1.split('/');
        let (framework, name) = (folders.next()?, folders.next()?);
        let is_optional = folders.next().is_some()
            && name != "base"
            && framework != "common"
            && !BUNDLED.iter().any(|folder| path.contains(folder));
        let can_skip = scene.package.is_none_or(|package| Table::of(package).option("enable-mca-no-build").exists());
        (is_optional && can_skip && !scene.is_foreign).then(|| format!("{framework}-{name}"))
    });
    let component =
        paths.iter().find_map(|path| subject::of_folder(path)).filter(|&component| is_other(scene, component));
    let cause = match (component.filter(|component| component.role != Role::Tool && scene.package.is_some()), plugin) {
        (Some(component), None) => {
            Copy::new(scene, component).cause(causes::LIBRARY_PART_FAILS, &failure.at.line, vec![said])
        }
        (Some(component), Some(plugin)) => Copy::new(scene, component).cause(
            causes::LIBRARY_PLUGIN_FAILS,
            &failure.at.line,
            vec![said, ("plugin", quoted(&plugin))],
        ),
        (None, plugin) => scene.cause(causes::PLUGIN_FAILS, &failure.at.line, vec![said, ("plugin", quoted(&plugin?))]),
    };
    Some(cause.only(Strength::Located))
}

/// Open MPI names a plugin's files after its folder, which an excerpt may not show: `btl_uct_amo.c` is in `mca/btl/uct`.
fn plugin_folder(file: &str, target: &str) -> String {
    let name = if file.is_empty() { target } else { file };
    let folder = name.split('_').take(2).collect::<Vec<_>>().join("/");
    let is_known = !name.contains('/')
        && subject::of_folder(&folder).is_some_and(|own| own.marks().source_folders.contains(&folder));
    if is_known && folder.contains('/') { format!("mca/{folder}/") } else { String::new() }
}

/// A flag that asks for an older C than the packages are written in, beside an error in the C file `file`.
fn old_standard(scene: &Scene<'_>, file: &str) -> Option<Cause> {
    const OLD: [&str; 5] = ["-std=c89", "-std=c90", "-std=gnu89", "-std=gnu90", "-ansi"];
    let above = scene.text(
        &(scene.context.text.ceil_char_boundary(scene.failure.scope.start.saturating_sub(8 << 10))
            ..scene.failure.scope.start),
    );
    let is_given = |flag: &&str| scene.variable_with(|word| word == *flag).is_some() || above.contains(flag);
    let flag = OLD.into_iter().find(is_given).filter(|_| file.ends_with(".c") || file.ends_with(".h"))?;
    let values = vec![("flag", flag.to_owned()), ("said", scene.said())];
    Some(scene.cause(causes::STANDARD_TOO_OLD, &scene.failure.at.line, values).only(Strength::Inferred))
}
