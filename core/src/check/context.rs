//! What a text is about: the request, completed from what the text itself shows.
//!
//! A wrong inference becomes a wrong cause, so where the text names two answers, neither is taken.

use super::build::{self, Build, Fit};
use crate::{
    command::Command,
    read::{self, COMMAND_LIMIT, Clean, Form, Hits, Mention, Owner, Pasted, Span, Thing},
    request::{Compiler, Key, Package, Request, Scheduler, Spec, word::Word},
    rules::Situation,
    version::Version,
};

/// People describe their site, and programs print their banners, within this many bytes of either end.
const ENDS: usize = 32 << 10;

pub(super) struct Context<'a> {
    pub text: &'a str,
    pub clean: &'a Clean<'a>,
    pub hits: Hits,
    pub site: Request,
    /// The MPIs that the text may be about. If there is none, it may be about any.
    pub mpis: Vec<Package>,
    pub builds: Vec<Build>,
    /// The commands of other projects.
    pub foreign: Vec<Span>,
    /// The first command past [`COMMAND_LIMIT`].
    pub unread: Option<Span>,
    pub inferred: Vec<(Key, String, Span)>,
}

impl<'a> Context<'a> {
    pub fn new(clean: &'a Clean<'a>, request: &Request) -> Self {
        let text = &clean.text[..];
        let mut commands = read::commands(text);
        let unread = commands.drain(COMMAND_LIMIT.min(commands.len())..).next().map(|pasted| pasted.span);
        let mut mentions = read::mentions(text, 0..text.len().min(ENDS));
        mentions.extend(read::mentions(text, ENDS.max(text.len().saturating_sub(ENDS))..text.len()));
        // A command's options name what it uses, which is not what it builds.
        mentions.retain(|mention| !commands.iter().any(|pasted| pasted.span.contains(&mention.span.start)));
        let (hits, site) = (Hits::find(text), request.clone());
        let mut context = Self {
            text,
            clean,
            hits,
            site,
            mpis: Vec::new(),
            builds: Vec::new(),
            foreign: Vec::new(),
            unread,
            inferred: Vec::new(),
        };
        context.add_builds(commands, &mentions, request);
        context.infer_packages(&mentions, request);
        context.infer_site(&mentions);
        for index in 0..context.builds.len() {
            let mut site = context.site.clone();
            let pasted = &context.builds[index].pasted;
            if let Some(named) = build::compiler(pasted).filter(|_| request.compiler.is_none())
                && (named.version.is_some()
                    || site.compiler.as_ref().map_or(Compiler::Gcc, |spec| spec.name) != named.name)
            {
                context.infer(Key::Compiler, named.to_string(), &pasted.span.clone());
                site.compiler = Some(named);
            }
            context.builds[index].site = site;
        }
        context
    }

    pub fn situation<'b>(&'b self, index: usize, command: &'b Command, seen: &'b dyn Fn(u16) -> bool) -> Situation<'b> {
        let build = &self.builds[index];
        Situation {
            package: build.package,
            version: build.version.as_ref(),
            command: Some(command),
            site: &build.site,
            seen,
        }
    }

    fn infer(&mut self, key: Key, value: String, span: &Span) {
        if !self.inferred.iter().any(|known| known.0 == key && known.1 == value) {
            self.inferred.push((key, value, span.clone()));
        }
    }

    fn add_builds(&mut self, commands: Vec<Pasted>, mentions: &[Mention], request: &Request) {
        let stated: Vec<_> = Package::ALL.iter().copied().filter(|&package| spec(request, package).is_some()).collect();
        let owners: Vec<_> = commands.iter().map(|pasted| read::owner(self.text, pasted)).collect();
        let alone = commands.len() == 1;
        for (pasted, owner) in commands.iter().zip(owners) {
            let fit = Fit::of(pasted);
            let owned = match &owner {
                Some(Owner { mention: Mention { thing: Thing::Package(package), .. }, certain })
                    if *certain || !fit.is_foreign() =>
                {
                    Some(*package)
                }
                None if !installs_a_dependency(pasted, &commands)
                    && (!fit.is_foreign() || (alone && !stated.is_empty())) =>
                {
                    None
                }
                _ => {
                    self.foreign.push(pasted.span.clone());
                    continue;
                }
            };
            let certain = owner.as_ref().is_some_and(|owner| owner.certain);
            let choose = |packages: &[Package]| if let [only] = packages { Some(*only) } else { fit.best(packages) };
            let named = most_named(mentions);
            let package = match owned {
                // One line is the stated package's, unless it is surely Slurm's beside an MPI, or the reverse.
                Some(owned)
                    if alone
                        && !stated.contains(&owned)
                        && let [only] = stated[..]
                        && (!certain || only.is_mpi() == owned.is_mpi()) =>
                {
                    Some(only)
                }
                Some(owned) => Some(owned),
                None if !stated.is_empty() => choose(&stated).or(stated.first().copied()),
                // "Under Slurm" says little about a line, and an MPI may be named beside Slurm's own line.
                None => match (
                    fit.best(Package::ALL),
                    choose(&named)
                        .or(named.first().copied().filter(|first| first.is_mpi() && named[1..] == [Package::Slurm])),
                ) {
                    (Some(best), Some(named))
                        if best.is_mpi() != named.is_mpi() && fit.best(&[best, named]) == Some(best) =>
                    {
                        Some(best)
                    }
                    (None, Some(Package::Slurm)) if dated(mentions, Thing::Package(Package::Slurm)).is_none() => None,
                    (best, named) => named.or(best),
                },
            };
            let mut version = None;
            if let Some(package) = package {
                let own = owner.as_ref().filter(|owner| owner.mention.thing == Thing::Package(package));
                let shown = shown_version(package, own, mentions);
                let given = spec(request, package).and_then(|spec| spec.version.clone());
                // `mvapich2` gives no more than the major number.
                let refines = |given: &Version| {
                    given.given == 1 && shown.as_ref().is_some_and(|(shown, _)| shown.major() == given.major())
                };
                version = given.clone().filter(|given| !refines(given)).or_else(|| Some(shown.clone()?.0));
                if spec(request, package).is_none() || version != given {
                    let span = shown.map(|(_, span)| span).or(own.map(|owner| owner.mention.span.clone()));
                    let value = Spec { version: version.clone(), ..Spec::from(package) }.to_string();
                    self.infer(Key::Packages, value, &span.unwrap_or_else(|| pasted.span.clone()));
                }
                if package.is_mpi() && (owned.is_some() || !stated.is_empty()) {
                    self.mpis.push(package);
                }
            }
            self.builds.push(Build { pasted: pasted.clone(), package, version, site: Request::default() });
        }
    }

    /// Completes the site's packages, which decide whose signatures count.
    fn infer_packages(&mut self, mentions: &[Mention], request: &Request) {
        self.mpis.extend(request.packages.iter().map(|spec| spec.name).filter(|package| package.is_mpi()));
        let is_settled = !self.mpis.is_empty();
        let named = most_named(mentions);
        if !is_settled && !named.is_empty() {
            let is_mentioned = |package: &Package| {
                package.is_mpi() && mentions.iter().any(|mention| mention.thing == Thing::Package(*package))
            };
            self.mpis.extend(Package::ALL.iter().copied().filter(is_mentioned));
        }
        for build in &self.builds {
            let Some(package) = build.package else { continue };
            self.site.packages.retain(|spec| spec.name != package);
            self.site.packages.push(Spec { version: build.version.clone(), ..Spec::from(package) });
        }
        if let (true, [only] | [only, Package::Slurm]) = (self.site.packages.is_empty(), &named[..]) {
            self.site.packages.push(Spec::from(*only));
            let first = mentions.iter().find(|mention| mention.thing == Thing::Package(*only));
            if let (None, Some(first)) = (shown_version(*only, None, mentions), first) {
                self.infer(Key::Packages, only.to_string(), &first.span);
            }
        }
        for index in 0..self.site.packages.len() {
            let listed = &mut self.site.packages[index];
            if let (None, Some((version, span))) = (&listed.version, shown_version(listed.name, None, mentions)) {
                listed.version = Some(version);
                let value = listed.to_string();
                self.infer(Key::Packages, value, &span);
            }
        }
    }

    /// Hardware, the scheduler and libraries, from what a person wrote about them.
    fn infer_site(&mut self, mentions: &[Mention]) {
        let stated = self.site.clone();
        let builds_mpi = stated.packages.iter().any(|spec| spec.name.is_mpi());
        let said: Vec<_> = mentions.iter().filter(|mention| self.is_said(mention)).cloned().collect();
        let mut answers: Vec<(Key, String, &Mention)> = Vec::new();
        for mention in &said {
            let version = dated(&said, mention.thing).and_then(|mention| mention.version.as_ref());
            let with_version = |id: &str| version.map_or_else(|| id.to_owned(), |version| format!("{id}@{version}"));
            let (key, value) = match mention.thing {
                Thing::Fabric(fabric) if stated.fabric.is_empty() => (Key::Fabric, fabric.to_string()),
                Thing::Platform(platform) if stated.platform.is_none() => (Key::Platform, platform.to_string()),
                Thing::Scheduler(scheduler) if stated.scheduler.is_none() => {
                    (Key::Scheduler, with_version(scheduler.id()))
                }
                Thing::Package(Package::Slurm) if stated.scheduler.is_none() && builds_mpi => {
                    (Key::Scheduler, with_version(Scheduler::Slurm.id()))
                }
                Thing::Gcc if stated.compiler.is_none() && version.is_some() => {
                    (Key::Compiler, with_version(Compiler::Gcc.id()))
                }
                Thing::Library(library)
                    if version.is_some() && stated.with.iter().all(|listed| listed.name != library) =>
                {
                    (Key::With, with_version(library.id()))
                }
                _ => continue,
            };
            if !answers.iter().any(|known| known.0 == key && known.1 == value) {
                answers.push((key, value, mention));
            }
        }
        for (key, value, mention) in &answers {
            let is_contested = !key.is_list() && answers.iter().any(|other| other.0 == *key && other.1 != *value);
            if !is_contested && self.site.set(*key, value).is_ok() {
                self.infer(*key, value.clone(), &mention.span);
            }
        }
    }

    /// Whether a mention describes the site, and is no path, probe, summary line or example in a message.
    fn is_said(&self, mention: &Mention) -> bool {
        let line = read::line_before(self.text, mention.span.start, 200).trim_start();
        let is_output = line.starts_with("checking ")
            || line.starts_with("configure:")
            || line.contains("e.g.")
            || line.contains("error");
        let is_label = mention.version.is_none() && self.text[mention.span.end..].starts_with([':', '\'']);
        let is_path = match mention.thing {
            Thing::Library(_) => mention.form != Form::Prose,
            _ => mention.form == Form::Path,
        };
        !(is_output || is_label || is_path)
    }
}

fn spec(request: &Request, package: Package) -> Option<&Spec<Package>> {
    request.packages.iter().find(|spec| spec.name == package)
}

/// Whether another command is given this one's install folder as that of a library.
fn installs_a_dependency(pasted: &Pasted, commands: &[Pasted]) -> bool {
    let Some(prefix) = pasted.command.value("prefix") else { return false };
    let uses = |other: &Pasted| {
        let mut switches = other.command.arguments.iter().filter_map(|token| token.switch());
        switches.any(|switch| switch.name.starts_with("with-") && switch.name != "with-slurm" && switch.value == prefix)
    };
    !uses(pasted) && commands.iter().any(|other| other.command.value("prefix") != Some(prefix) && uses(other))
}

/// The packages that the text names, with only the best attested of the MPIs.
fn most_named(mentions: &[Mention]) -> Vec<Package> {
    let weight = |package: Package| {
        let own = mentions.iter().filter(|mention| mention.thing == Thing::Package(package));
        own.map(|mention| (mention.version.as_ref().is_none_or(|version| version.given < 2), mention.form)).min()
    };
    let best = Package::ALL.iter().filter(|package| package.is_mpi()).filter_map(|&package| weight(package)).min();
    Package::ALL
        .iter()
        .copied()
        .filter(|&package| weight(package).is_some() && (!package.is_mpi() || weight(package) == best))
        .collect()
}

/// The mention with the version of a thing, if the most telling ones agree on it.
fn dated(mentions: &[Mention], thing: Thing) -> Option<&Mention> {
    let dated = mentions.iter().filter(|mention| {
        mention.thing == thing
            && mention.version.as_ref().is_some_and(|version| version.given > 1 || thing == Thing::Gcc)
    });
    let form = dated.clone().map(|mention| mention.form).min()?;
    let telling = dated.filter(|mention| mention.form == form);
    let fullest = telling.clone().rev().max_by_key(|mention| mention.version.as_ref().map(|version| version.given))?;
    let version = fullest.version.as_ref()?;
    telling.filter_map(|mention| mention.version.as_ref()).all(|other| version.is_in(other.span())).then_some(fullest)
}

/// A package's version by its source folder, else by the text, else by its install folder.
fn shown_version(package: Package, owner: Option<&Owner>, mentions: &[Mention]) -> Option<(Version, Span)> {
    let thing = Thing::Package(package);
    let own = owner
        .map(|owner| &owner.mention)
        .filter(|mention| mention.version.as_ref().is_some_and(|version| version.given > 1));
    let major_only = || {
        owner.map(|owner| &owner.mention).into_iter().chain(mentions).find(|mention| {
            mention.thing == thing && mention.version.as_ref().is_some_and(|version| version.given == 1)
        })
    };
    let mention = own
        .filter(|_| owner.is_some_and(|owner| owner.certain))
        .or_else(|| dated(mentions, thing))
        .or(own)
        .or_else(major_only)?;
    Some((mention.version.clone()?, mention.span.clone()))
}
