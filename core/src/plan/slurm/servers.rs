//! The PMIx servers inside Slurm: one plugin for each major.

use model::v;

use super::plugins::has_plugin;
use crate::{
    finding::Severity,
    plan::{
        advice::PREFIX,
        context::Context,
        draft::Draft,
        level::Level,
        libraries::own_folder,
        pmix::{by_folder, objection},
    },
    rules::raised,
    shell,
    site::{Folder, Key, Library, Platform, Spec},
    version::Version,
};

const SOURCE: &str = "auxdir/x_ac_pmix.m4";

/// The PMIx versions that a planned Slurm has plugins for.
pub(in crate::plan) fn pmix_servers(slurm: &Draft) -> Vec<Option<Version>> {
    let mut servers: Vec<_> = slurm.site.copies(Library::Pmix).map(|copy| copy.version.clone()).collect();
    if servers.is_empty() && !slurm.site.lacks(Library::Pmix) {
        servers.push(None);
    }
    servers
}

/// Sets the plugin for jobs that name none, once the MPIs beside Slurm are known.
pub(in crate::plan) fn choose_default_plugin<'a>(slurm: &mut Draft, mpis: impl Iterator<Item = &'a Draft>) {
    // Cray's srun on an XC needs no plugin.
    if slurm.platform() == Platform::CrayXc {
        return;
    }
    let settings = mpis.flat_map(|mpi| &mpi.advice.runtime);
    let mut plugins = settings.filter(|setting| setting.name == "SLURM_MPI_TYPE").peekable();
    let all_use_pmi2 = plugins.peek().is_some() && plugins.all(|plugin| plugin.value == "pmi2");
    let (plugin, reason) =
        if slurm.platform() == Platform::CrayEx && slurm.is(v!("20.02..")) && !slurm.site.lacks(Library::CrayPmi) {
            ("cray_shasta", "The plugin for jobs that name none; Cray's own MPI needs this one.")
        } else if all_use_pmi2 || slurm.site.lacks(Library::Pmix) {
            ("pmi2", "The plugin for jobs that name none; with another, each rank would run alone.")
        } else {
            ("pmix", "The plugin for jobs that name none; it is the newest PMIx major.")
        };
    slurm.advice.set("slurm.conf", "MpiDefault", plugin, reason);
}

pub(super) fn choose(draft: &mut Draft, context: &Context) {
    const REASON: &str = "Builds the plugin behind srun --mpi=pmix.";
    if draft.site.lacks(Library::Pmix) {
        draft.flag("--without-pmix", "No PMIx fits this release.", SOURCE);
        return;
    }
    add_other_majors(draft, context);
    let copies: Vec<_> = draft.site.copies(Library::Pmix).cloned().collect();
    if copies.len() > 1 {
        let folder = |copy: &Spec<Library>| copy.prefix.as_ref().map_or("/usr".to_owned(), Folder::path);
        let folders: Vec<_> = copies.iter().map(folder).collect();
        draft.take(Library::Pmix);
        draft.flag(
            &format!("--with-pmix={}", folders.join(":")),
            "Builds one srun plugin for each PMIx major.",
            SOURCE,
        );
    } else if draft.is(v!("22.05..")) {
        draft.with("--with-pmix", Library::Pmix, REASON, SOURCE);
    } else {
        // Before 21.08 the bare option searches a folder named "yes"; before 22.05 it misses Debian's.
        by_folder(draft, REASON, SOURCE);
    }
    load_by_path(draft, &copies);
    let majors: Vec<_> = copies.iter().filter_map(|copy| copy.version.as_ref()).map(Version::major).collect();
    majors.iter().for_each(|major| has_plugin(draft, &format!("mpi_pmix_v{major}")));
    if majors.is_empty() {
        has_plugin(draft, "mpi_pmix");
    }
    draft.advice.verify_on_cluster(format!("{PREFIX}/bin/srun --mpi=list"), "pmix");
    if draft.on_mellanox() && context.request.copies(Library::Ucx).next().is_some() {
        let reason = if draft.is(v!("22.05..")) {
            "Lets PMIx start large jobs over UCX, once mpi.conf has PMIxDirectConnUCX=true."
        } else {
            "Lets PMIx start large jobs over UCX. MPI traffic does not use this copy."
        };
        draft.with("--with-ucx", Library::Ucx, reason, "auxdir/x_ac_ucx.m4");
    }
}

/// Slurm takes one PMIx of each major beside the one that was settled on.
fn add_other_majors(draft: &mut Draft, context: &Context) {
    let Some(settled) = draft.listed(Library::Pmix).cloned().filter(|copy| context.request.with.contains(copy)) else {
        return;
    };
    let mut others: Vec<_> = context.request.copies(Library::Pmix).filter(|copy| **copy != settled).collect();
    tiny_sort::stable::sort_by(&mut others, |one, other| other.version.cmp(&one.version));
    let major = |copy: &Spec<Library>| copy.version.as_ref().map(Version::major);
    for copy in others {
        let twin = draft.site.copies(Library::Pmix).find(|kept| major(kept).is_some() && major(kept) == major(copy));
        if let Some(mut finding) = objection(context, &draft.release, copy) {
            finding.severity = Severity::Warning;
            finding.message += &format!(" The line leaves out {}.", copy.title());
            draft.advice.report(finding, Level::Pmi);
        } else if let Some(kept) = twin {
            let finding = raised::PLAN_ONE_PMIX_PER_MAJOR.raise(&[("kept", &kept.title()), ("dropped", &copy.title())]);
            draft.advice.report(finding, Level::Pmi);
        } else {
            draft.target.site.with.push(copy.clone());
        }
    }
}

/// With run paths, a plugin opens libpmix by name, and gets the system's or one on `LD_LIBRARY_PATH`.
fn load_by_path(draft: &mut Draft, copies: &[Spec<Library>]) {
    for copy in copies {
        let Some(folder) = own_folder(copy) else { continue };
        draft.flag("--without-rpath", "Makes each plugin open its own PMIx by its full path, and no other.", SOURCE);
        let plugin = copy.version.as_ref().map_or("pmix".to_owned(), |version| format!("pmix_v{}", version.major()));
        let loaded = shell::word(&format!("{folder}/lib"));
        let command = format!(
            "LD_DEBUG=libs {PREFIX}/bin/srun --mpi={plugin} true 2>&1 | grep 'calling init' | grep -F {loaded}"
        );
        draft.advice.verify_on_cluster(command, "libpmix");
    }
    if draft.line.command.option("with-rpath").is_some() {
        let message = "slurmd starts with no PMIx in LD_LIBRARY_PATH or LD_PRELOAD, and without PMIX_INSTALL_PREFIX.";
        draft.advice.assume(Key::With, message);
    }
}

/// Gives the libraries that the line names their run paths back, where it turns off configure's own.
pub(super) fn keep_run_paths(draft: &mut Draft) {
    let used =
        draft.site.with.iter().filter(|copy| copy.name != Library::Pmix && draft.links.considered.contains(&copy.name));
    let mut folders: Vec<_> = used.filter_map(own_folder).collect();
    // A toolkit that the site does not list is in its usual folder.
    let toolkit = draft.gpu().toolkit().filter(|toolkit| draft.links.considered.contains(toolkit));
    folders.extend(toolkit.and_then(|toolkit| draft.take(toolkit)));
    if draft.line.command.value("with-rpath") == Some("no") {
        folders.iter().for_each(|folder| draft.add_run_path(folder, "auxdir/slurm.m4"));
    }
}
