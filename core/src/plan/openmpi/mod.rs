//! Open MPI's line.

mod info;
mod launch;
mod network;

use model::v;

use self::info::shows;
use super::{advice::PREFIX, context::Context, described, draft::Draft};
use crate::{
    knowledge::components,
    site::{Capability, Feature, Gpu, Library},
};

pub(super) fn write(draft: &mut Draft, context: &Context) {
    draft.advice.require(&components::PERL);
    draft.advice.require(&components::ZLIB);
    if draft.is(v!("5.0..")) {
        draft.advice.require(&components::PKG_CONFIG);
        draft.advice.require(&components::PYTHON3);
    }
    shows(draft, &format!("Open MPI: {}", draft.release));
    network::choose(draft);
    launch::choose(draft, context);
    draft.serving([Capability::Gpu(draft.gpu())], gpu);
    draft.if_wanted(Feature::GpuOptional, gpu_optional);
    files(draft);
    features(draft);
    described::edges(draft);
}

fn gpu(draft: &mut Draft) {
    match draft.gpu() {
        Gpu::Cuda => {
            const SOURCE: &str = "config/opal_check_cuda.m4";
            draft.with_value("--with-cuda", Library::Cuda, "/usr", "Lets MPI calls take CUDA buffers.", SOURCE);
            if let Some(folder) = draft.take(Library::Cuda).filter(|_| draft.is(v!("5.0.."))) {
                let reason = "Links libcuda without the driver; otherwise CUDA can be dropped in silence.";
                draft.flag(&format!("--with-cuda-libdir={folder}/lib64/stubs"), reason, SOURCE);
            }
            let command = format!("{PREFIX}/bin/ompi_info --parsable --all | grep mpi_built_with_cuda_support:value");
            draft.advice.verify(command, "value:true");
        }
        Gpu::Rocm if draft.is(v!("5.0..")) => {
            let reason = "Lets MPI calls take ROCm buffers.";
            draft.with_value("--with-rocm", Library::Rocm, "/usr", reason, "config/opal_check_rocm.m4");
            let is_systems = draft.line.command.value("with-rocm") == Some("/usr");
            if let Some(folder) = draft.debian_library_folder().filter(|_| is_systems) {
                let reason = "Under /usr, configure skips this folder. It calls the option unrecognized, and reads it.";
                draft.flag(&format!("--with-rocm-libdir={folder}"), reason, "config/opal_check_rocm.m4");
            }
            shows(draft, "accelerator: rocm");
        }
        // The rules say what a release cannot drive.
        _ => {}
    }
}

/// From 5.0.2 the GPU components are plugins unasked, and before 5.0 libcuda is opened only when it is needed.
fn gpu_optional(draft: &mut Draft) {
    let components = match draft.gpu() {
        Gpu::Cuda => "accelerator-cuda,btl-smcuda,rcache-gpusm,rcache-rgpusm",
        Gpu::Rocm => "accelerator-rocm",
        Gpu::LevelZero | Gpu::None => return,
    };
    if draft.is(v!("5.0.0..5.0.1")) {
        let reason = "Keeps the GPU's libraries out of libmpi, so that it loads on nodes without them.";
        draft.flag(&format!("--enable-mca-dso={components}"), reason, "config/opal_mca.m4");
    }
    if draft.gpu() == Gpu::Cuda && draft.is(v!("4")) {
        let reason = "Keeps quiet on nodes without the NVIDIA driver.";
        draft.advice.set("env", "OMPI_MCA_opal_warn_on_missing_libcuda", "0", reason);
    }
    if draft.is(v!("5.0..")) && !draft.wants(Feature::Static) {
        let plugin = format!("mca_accelerator_{}.so", draft.gpu());
        draft.advice.verify_line(&format!("ls {PREFIX}/lib*/openmpi"), &plugin);
    }
}

fn files(draft: &mut Draft) {
    if draft.listed(Library::Lustre).is_some() && draft.is(v!("..4.0")) {
        let reason = "Before 4.1, Lustre files go through ROMIO, which needs its own driver.";
        draft.serving([Capability::Library(Library::Lustre)], |draft| {
            draft.flag("--with-io-romio-flags=--with-file-system=ufs+nfs+lustre", reason, "README");
        });
    }
    if draft.is(v!("5.0")) && draft.gpu() == Gpu::LevelZero {
        let reason = "ROMIO does not compile beside Level Zero's headers. OMPIO still provides MPI-IO.";
        draft.flag("--disable-io-romio", reason, "3rd-party/romio341/mpl/configure.ac");
    }
    draft.if_wanted(Feature::Gpfs, |draft| {
        if !draft.accepts("with-gpfs") {
            return draft.lacks("GPFS", "with-gpfs");
        }
        draft.flag("--with-gpfs", "Lets MPI-IO give GPFS its access hints.", "config/ompi_check_gpfs.m4");
        draft.advice.require(&components::GPFS);
        shows(draft, "fs: gpfs");
    });
}

fn features(draft: &mut Draft) {
    const OPTIONS: &str = "config/ompi_configure_options.m4";
    draft.if_wanted(Feature::NoFortran, |draft| {
        draft.flag("--disable-mpi-fortran", "You asked for no Fortran bindings.", OPTIONS);
    });
    if !draft.wants(Feature::NoFortran) {
        shows(draft, "Fort mpif.h: yes");
    }
    draft.if_wanted(Feature::Static, |draft| {
        let source = if draft.is(v!("5.0..")) { "docs/building-apps/building-static-apps.rst" } else { "README" };
        draft.flag("--enable-static", "You asked for static libraries.", source);
        draft.flag("--disable-shared", "Keeps programs from linking shared ones instead.", source);
    });
    draft.if_wanted(Feature::Debug, |draft| {
        let reason = "Adds symbols and internal checks, at a cost in speed.";
        draft.flag("--enable-debug", reason, "config/opal_configure_options.m4");
    });
    // Earlier releases have those functions anyway.
    if draft.is(v!("4.0..")) {
        draft.if_wanted(Feature::Mpi1Compat, |draft| {
            draft.flag("--enable-mpi1-compatibility", "Keeps the functions that MPI-3 removed.", OPTIONS);
        });
    }
}
