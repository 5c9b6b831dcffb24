//! Chooses a GCC, and takes the libraries that EasyBuild has for it where they fit.

use model::{role::Role, word::Word};

use crate::{
    export::planned::Planned,
    knowledge::components::{self, Component, OPENMPI},
    plan::Step,
    site::{Compiler, Key, Library, Package, Request, Spec},
    version::Version,
};

/// The newest GCC that every recent release builds with.
const USUAL_GCC: u32 = 13;

/// A GCC of EasyBuild's.
#[derive(Clone, Copy)]
pub(super) struct Toolchain {
    pub gcc: &'static Version,
}

/// EasyBuild's name for what a step builds.
pub(super) fn name(step: &Step) -> &'static str {
    let component = step.component();
    let former = component.source_of(&step.release()).and_then(|source| source.name.as_ref());
    former.or(component.delivery().easybuild.as_ref()).unwrap_or(&component.id)
}

/// The variable in which a loaded module names its prefix, with its `$`.
pub(super) fn root(name: &str) -> String {
    format!("$EBROOT{}", name.to_ascii_uppercase().replace('-', "MIN").replace('+', "PLUS").replace('.', ""))
}

/// Plans again for the site as the build will see it, so that the rules judge EasyBuild's compiler and libraries.
pub(super) fn adopt(planned: &mut Planned) -> Option<Toolchain> {
    // EasyBuild chooses the folders, and plain ones are simple to replace.
    let request = Request { prefix: None, install_root: None, ..planned.request.clone() };
    *planned = Planned::working(request)?;
    let fits = |toolchain: Toolchain| Some((toolchain, Planned::working(toolchain.request(planned))?));
    // A package falls back on its bundled copy where the rules object to EasyBuild's.
    let bundled = |(_, replanned): &(_, Planned)| {
        replanned.plan.steps.iter().flat_map(Step::switches).filter(|switch| switch.value == "internal").count()
    };
    let (toolchain, replanned) = candidates(planned).into_iter().filter_map(fits).min_by_key(bundled)?;
    *planned = replanned;
    Some(toolchain)
}

/// The toolchains of the site's compiler, the best first.
fn candidates(planned: &Planned) -> Vec<Toolchain> {
    let own = match &planned.site.compiler {
        Some(compiler) if compiler.name != Compiler::Gcc || compiler.prefix.is_some() => return Vec::new(),
        compiler => compiler.as_ref().and_then(|compiler| compiler.version.as_ref()),
    };
    let mut all: Vec<_> = OPENMPI.delivery().easyconfigs.releases.iter().collect();
    all.retain(|(gcc, _)| own.is_none_or(|own| own.major() == gcc.major()));
    // Open MPI gets the toolchain of its time.
    let dated = match planned.mpis().find(|step| step.component() == &*OPENMPI) {
        Some(step) => all.iter().rposition(|(_, release)| *release <= step.release()),
        None => all.iter().position(|(gcc, _)| gcc.major() == USUAL_GCC),
    };
    if let Some(best) = all.iter().position(|(gcc, _)| Some(gcc) == own).or(dated) {
        all[..=best].reverse();
    }
    all.into_iter().map(|(gcc, _)| Toolchain { gcc }).collect()
}

impl Toolchain {
    /// The module of a library that comes with EasyBuild: its name and release.
    pub fn module(self, library: &'static Component) -> Option<(&'static str, &'static Version)> {
        let (_, release) = library.delivery().easyconfigs.releases.iter().find(|(gcc, _)| gcc == self.gcc)?;
        Some((library.delivery().easybuild.as_ref()?, release))
    }

    fn request(self, planned: &Planned) -> Request {
        let mut taken: Vec<_> = components::all().filter(|library| self.is_wanted(planned, library)).collect();
        // A module loads those that it was built with, so the other steps must use the same.
        taken.extend(taken.clone().into_iter().flat_map(|library| self.built_with(library)));
        let mut request = planned.request.clone();
        request.compiler = Some(Spec { version: Some(self.gcc.clone()), ..Compiler::Gcc.into() });
        for (library, (name, release)) in taken.into_iter().filter_map(|library| Some((library, self.module(library)?)))
        {
            request.with.retain(|listed| listed.name.id() != library.id);
            // A request that is at its limit of libraries keeps its own.
            request.set(Key::With, &format!("{}@{release}={}", library.id, root(name))).ok();
        }
        request
    }

    /// Whether the plan would add the library, or take the system's for want of one that the site lists.
    fn is_wanted(self, planned: &Planned, library: &'static Component) -> bool {
        let steps = || planned.plan.steps.iter();
        let is_bare = |step: &Step| match library.role {
            Role::Transport => matches!(step.takes(library), Some("yes" | "embedded")),
            // Its easyblock turns hwloc off unless that is a dependency.
            _ => step.package == Package::Mpich.id() && library.id == Library::Hwloc.id(),
        };
        steps().any(|step| step.component() == library || is_bare(step)) && self.may_take(planned, library)
    }

    /// Whether EasyBuild's copy serves the site, and takes the place of nothing that the request names.
    fn may_take(self, planned: &Planned, library: &'static Component) -> bool {
        let site = &planned.site;
        let builds: Vec<_> = planned.plan.steps.iter().filter(|step| step.component() == library).collect();
        let mut listed = site.with.iter().filter(|listed| listed.name.id() == library.id);
        // A listed copy that the plan builds anew did not fit.
        let is_kept = listed.any(|listed| if listed.absent { listed.version.is_some() } else { builds.is_empty() });
        let has_extra = site.extra.iter().any(|extra| extra.component == Some(&library.id));
        let is_own = builds.iter().any(|step| planned.is_named(step) || planned.has_twin(step) || has_extra);
        self.module(library).is_some()
            && !is_kept
            && !is_own
            && !library.delivery().easyconfigs.unfit.iter().any(|test| site.passes(test) == Some(true))
            && self.built_with(library).all(|used| self.may_take(planned, used))
    }

    fn built_with(self, library: &'static Component) -> impl Iterator<Item = &'static Component> {
        library.always_uses.iter().map(|id| components::get(id)).filter(move |used| self.module(used).is_some())
    }
}
