//! Judging a pasted text: its commands by the rules and the option tables, its log by its events and the signatures.

mod build;
mod capabilities;
mod cause;
mod conditions;
mod context;
mod fit;
mod fix;
mod flags;
mod found;
mod identify;
mod install;
mod matcher;
mod named;
mod naming;
mod notes;
pub(crate) mod probed;
mod report;
mod runs;
mod signatures;
mod site;
mod spelling;
mod survey;
mod texts;

pub use self::install::{Capability, Install, Presence};
pub use self::report::{CheckedCommand, Inference, Report};
pub(crate) use self::survey::{Sighted, survey};
pub use self::texts::INPUT_LIMIT;
use self::{capabilities::Capabilities, context::Context, found::Found};
use crate::{
    error::Error,
    finding::Finding,
    read::{self, Clean, Places, Source},
    site::Request,
};

/// Finds what is wrong in a configure line, a build's report or an error, and puts the line right.
///
/// The text is never run, and is read as [`decode`](crate::decode) gives it. What `request` says
/// overrides what the text shows. It fails if the input is empty, no text, or over [`INPUT_LIMIT`].
///
/// ```
/// let text = "cd openmpi-5.0.7 && ./configure --with-verbs --prefix=$HOME/mpi";
/// let report = mpiconf::check(text, &mpiconf::Request::default())?;
/// assert_eq!(report.findings[0].rule, "flag/ignored");
/// assert_eq!(report.commands[0].fixed.as_deref(), Some("./configure --prefix=$HOME/mpi"));
/// # Ok::<(), mpiconf::Error>(())
/// ```
pub fn check(text: impl AsRef<[u8]>, request: &Request) -> Result<Report, Error> {
    check_all(&[text], request)
}

/// Does as [`check`] for up to 64 texts about one site, and judges them together: an MPI's report beside that of
/// its UCX, say. [`INPUT_LIMIT`] is for their sum, and [`Place::text`](crate::Place::text) tells them apart.
pub fn check_all(texts: &[impl AsRef<[u8]>], request: &Request) -> Result<Report, Error> {
    check_bytes(&texts.iter().map(AsRef::as_ref).collect::<Vec<_>>(), &request.resolved())
}

fn check_bytes(texts: &[&[u8]], request: &Request) -> Result<Report, Error> {
    request.within_limits()?;
    let (text, parts) = texts::joined(texts)?;
    if parts.iter().all(|part| read::report::is_probe_output(&text[part.clone()])) {
        return probed::judge(&text, request);
    }
    let clean = Clean::new(&text);
    let context = Context::new(&clean, request);
    let mut found = signatures::judge(&context);
    for (index, build) in context.builds.iter().enumerate() {
        conditions::judge(&context, index, &build.pasted.command, &mut found);
    }
    cause::judge(&context, &mut found);
    found::hide_echoes(&mut found);
    let capabilities = Capabilities::new(&context, request);
    found.retain(|found| !capabilities.settles(found));
    let mut places = Places::new(&clean, &parts);
    let mut commands = Vec::new();
    for (index, build) in context.builds.iter().enumerate() {
        let fixed = build.pasted.line(&capabilities.with_flags(index, fix::fix(&context, index, &mut found)));
        let original = build.pasted.line(&build.pasted.command);
        if build.pasted.source == Source::Warned {
            continue;
        }
        commands.push(CheckedCommand {
            package: build.package.map(|package| package.to_string()),
            version: build.version.as_ref().map(ToString::to_string),
            fixed: (fixed != original && build.may_be_edited()).then_some(fixed),
            whole: build.pasted.gap.is_none(),
            original,
            place: places.of(&build.pasted.span),
        });
    }
    capabilities.add_findings(&context, request, &mut found);
    cause::place(&context, &mut found);
    notes::add(&context, !capabilities.is_empty(), &mut found);
    let installs = capabilities.installs(context.text, &mut places);
    found.iter_mut().for_each(|found| runs::label(&context, found));
    let placed = |found: Found| Finding { place: found.span.as_ref().map(|span| places.of(span)), ..found.worded() };
    let findings = found::in_order(found, !context.log.shows_a_build()).into_iter().map(placed).collect();
    let inferred = context.inferred.iter().map(|(key, value, span)| Inference {
        key: *key,
        value: value.clone(),
        place: places.of(span),
    });
    Ok(Report { findings, commands, inferred: inferred.collect(), installs })
}
