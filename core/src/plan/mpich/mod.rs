//! The lines of MPICH and of MVAPICH, which is built on it.

mod device;
mod family;
mod gpu;
mod launch;

use model::v;

use self::family::{CONFIGURE, base_is, is_mvapich2};
use super::{advice::PREFIX, context::Context, described, draft::Draft, libraries::own_folder};
use crate::{
    knowledge::components,
    site::{Capability, Feature, Library, Package},
};

pub(super) fn write(draft: &mut Draft, context: &Context) {
    if base_is(draft, v!("..3")) {
        for name in ["F90", "F90FLAGS"] {
            draft.unset(name, "Compiler modules often set it, and it stops this configure.", CONFIGURE);
        }
    } else {
        draft.advice.require(&components::PYTHON3);
    }
    draft.advice.require(&components::PERL);
    if is_mvapich2(draft) {
        draft.advice.require(&components::BISON);
    }
    device::choose(draft);
    draft.serving([Capability::Launcher(draft.launcher())], |draft| launch::choose(draft, context));
    draft.serving([Capability::Gpu(draft.gpu())], gpu::choose);
    file_systems(draft);
    features(draft);
    described::edges(draft);
    keep_system_out_of_run_path(draft);
}

/// MPICH's libtool asks ldconfig for the system's folders, and so knows them only as `/lib…`. When one library's `.la`
/// file names a system library in `/usr/lib…`, that folder enters the run path ahead of the next library's.
fn keep_system_out_of_run_path(draft: &mut Draft) {
    const BUILT_WITH_LIBTOOL: [Library; 4] = [Library::Pmix, Library::Ucx, Library::Libfabric, Library::Hwloc];
    let used = BUILT_WITH_LIBTOOL.into_iter().filter(|library| draft.links.considered.contains(library));
    let own = used.filter_map(|library| draft.listed(library).and_then(own_folder)).count();
    if own > 1 && draft.builds(Package::Mpich) && draft.is(v!("3.4..")) && !draft.wants(Feature::Static) {
        draft.variable(
            &format!("LT_SYS_LIBRARY_PATH={}:", draft.system_library_folders().join(":")),
            "Keeps the system's folder out of the run path, where its libraries would hide the ones named here.",
            "maint/patches/optional/confdb/sys_lib_dlsearch_path_spec.patch",
        );
    }
}

fn file_systems(draft: &mut Draft) {
    const ROMIO: &str = "src/mpi/romio/configure.ac";
    draft.serving([Capability::Library(Library::Lustre), Capability::Feature(Feature::Gpfs)], |draft| {
        let mut drivers = String::new();
        if draft.listed(Library::Lustre).is_some() {
            drivers += "lustre+";
            if let Some(folder) = draft.take(Library::Lustre) {
                draft.variable(&format!("CPPFLAGS=-I{folder}/include"), "Where Lustre's headers are.", ROMIO);
            }
        }
        if draft.wants(Feature::Gpfs) {
            drivers += "gpfs+";
            draft.advice.require(&components::GPFS);
        }
        if !drivers.is_empty() {
            let reason = "MPI-IO drivers. The list replaces the default, so it repeats ufs and nfs.";
            draft.flag(&format!("--with-file-system={drivers}ufs+nfs"), reason, ROMIO);
        }
    });
}

/// MPICH keeps the functions that MPI-3 removed, so `mpi1-compat` needs no flag.
fn features(draft: &mut Draft) {
    draft.if_wanted(Feature::NoFortran, |draft| {
        draft.flag("--disable-fortran", "You asked for no Fortran bindings.", CONFIGURE);
    });
    if !draft.wants(Feature::NoFortran) {
        draft.advice.verify_line(&format!("ls {PREFIX}/bin"), "mpifort");
    }
    draft.if_wanted(Feature::Static, |draft| {
        draft.flag("--enable-static", "You asked for static libraries.", CONFIGURE);
        draft.flag("--disable-shared", "Keeps programs from linking shared ones instead.", draft.manual());
    });
    draft.if_wanted(Feature::Debug, |draft| {
        draft.flag("--enable-g=dbg", "Adds debugging symbols.", CONFIGURE);
        draft.flag("--enable-fast=O0", "Turns optimisation off, so that a debugger can follow the code.", CONFIGURE);
    });
}
