//! Naming a library on a line: the site's copy, the usual one, or one that the plan builds.

use super::{draft::Draft, level::Level, unique::push_new};
use crate::{
    knowledge::components,
    rules::{is_system_folder, raised},
    shell,
    site::{Arch, Folder, Gpu, Key, Library, Os, Scheduler, Spec, word::Word},
};

/// Where Debian and its kin keep libraries.
fn multiarch_folder(arch: Arch) -> &'static str {
    match arch {
        Arch::X86_64 => "/usr/lib/x86_64-linux-gnu",
        Arch::Aarch64 => "/usr/lib/aarch64-linux-gnu",
        Arch::Ppc64le => "/usr/lib/powerpc64le-linux-gnu",
    }
}

/// A copy's folder, unless it is the distribution's, which the loader finds first anyway.
pub(super) fn own_folder(copy: &Spec<Library>) -> Option<String> {
    let folder = copy.prefix.as_ref().map(Folder::path);
    folder.filter(|folder| !is_system_folder(folder) && !folder.starts_with("/usr/lib/"))
}

impl Draft {
    /// The system's library folder, if the site is known to have a multiarch one.
    pub fn debian_library_folder(&self) -> Option<&'static str> {
        self.site.arch.filter(|_| self.site.os == Some(Os::Debian)).map(multiarch_folder)
    }

    /// The folders that may hold the system's libraries, for what is known of the site.
    pub fn system_library_folders(&self) -> Vec<&'static str> {
        let (os, arch) = (self.site.os, self.site.arch);
        let debians = Arch::ALL.iter().filter(|&&each| arch.is_none_or(|own| own == each));
        let debians = debians.filter(|_| os.is_none_or(|os| os == Os::Debian)).map(|&arch| multiarch_folder(arch));
        (os != Some(Os::Debian)).then_some("/usr/lib64").into_iter().chain(debians).collect()
    }

    /// Uses a library, and gives its folder unless the compilers find it unasked.
    pub fn take(&mut self, library: Library) -> Option<String> {
        let listed = self.listed(library).map(|copy| copy.prefix.as_ref().map(Folder::path));
        push_new(&mut self.links.considered, library);
        let folder = listed.clone().flatten().or_else(|| {
            let usual = self.usual_folder(library);
            let place = usual.as_deref().unwrap_or("the system's folders");
            let verb = if self.site.lacks(library) { "must first be" } else { "is" };
            self.advice.assume(Key::With, format!("{} {verb} installed in {place}.", library.title()));
            usual
        });
        let folder = folder.filter(|folder| !is_system_folder(folder));
        // A distribution's package would not fill a vendor's folder.
        if folder.is_none() || (listed.is_none() && library.component().debian.is_none()) {
            self.advice.require(library.component());
        }
        folder
    }

    fn usual_folder(&self, library: Library) -> Option<String> {
        let usual = library.component().usual_folder.iter().find(|usual| self.site.suits(&usual.site))?;
        let version = self.listed_version(library).map(|version| &version.text).or(usual.version.as_ref());
        Some(usual.folder.replace("{version}", version.map_or("", String::as_str)))
    }

    /// Adds `OPTION=FOLDER` for a library, or the bare option where the compilers find it unasked.
    pub fn with(&mut self, option: &str, library: Library, reason: &str, source: &str) {
        let flag = self.take(library).map_or(option.to_owned(), |folder| format!("{option}={folder}"));
        self.library_flag(library, &flag, reason, source);
    }

    /// The same for an option that needs a value, which is `system` for the system's copy.
    pub fn with_value(&mut self, option: &str, library: Library, system: &str, reason: &str, source: &str) {
        let flag = format!("{option}={}", self.take(library).unwrap_or_else(|| self.system_folder(library, system)));
        self.library_flag(library, &flag, reason, source);
    }

    /// `system`, unless that is a folder and the site names another of the system's.
    pub fn system_folder(&self, library: Library, system: &str) -> String {
        let stated = self.listed(library).and_then(|copy| copy.prefix.as_ref()).map(Folder::path);
        stated.filter(|_| is_system_folder(system)).unwrap_or_else(|| system.to_owned())
    }

    /// Lets the build find a library at run time, where its configure records no run path.
    pub fn add_run_path(&mut self, folder: &str, source: &str) {
        let reason = "Lets the loader find libraries outside the system's folders.";
        self.variable(&format!("LDFLAGS=-Wl,-rpath,{folder}/lib:{folder}/lib64"), reason, source);
    }

    /// The folder that has the scheduler's `include`.
    pub fn scheduler_folder(&mut self) -> String {
        let (component, usual): (&components::Component, _) = match self.scheduler() {
            Scheduler::PbsPro | Scheduler::OpenPbs => (&components::PBS, "/opt/pbs"),
            Scheduler::Torque => (&components::TORQUE, "/usr/local"),
            Scheduler::Lsf => (&components::LSF, "$LSF_LIBDIR/../.."),
            Scheduler::Slurm | Scheduler::Sge | Scheduler::None => (&components::SLURM, "/usr"),
        };
        self.advice.require(component);
        self.scheduler_prefix().unwrap_or_else(|| {
            self.advice.assume(Key::Scheduler, format!("{} is installed in {usual}.", self.scheduler().title()));
            usual.to_owned()
        })
    }

    /// The options that name a library to this package.
    pub fn options_for(&self, library: Library) -> Vec<String> {
        library.options(self.package).collect()
    }

    /// Verifies a line of UCX's or libfabric's own tool, which looks at the node's hardware.
    pub fn verify_hardware(&mut self, library: Library, tool: &str, text: &str) {
        let bin = self.take(library).map_or(String::new(), |folder| shell::word(&format!("{folder}/bin/")));
        if bin.is_empty() {
            let tools = if library == Library::Ucx { &components::UCX_TOOLS } else { &components::LIBFABRIC_TOOLS };
            self.advice.require(tools);
        }
        let command = format!("{bin}{tool} | grep {}", shell::literal(text));
        self.advice.verify_option(self.options_for(library), command, text, true);
    }

    /// Verifies that UCX was built for the site's adapters and GPUs, which no MPI's configure looks at.
    pub fn verify_ucx(&mut self) {
        if self.on_mellanox() {
            self.verify_hardware(Library::Ucx, "ucx_info -d", "Transport: rc_");
        }
        if self.on_mellanox() && self.gpu() == Gpu::Cuda {
            self.advice.report(raised::PLAN_GPU_DIRECT.raise(&[]), Level::Transport);
        }
        if let Some(toolkit @ (Library::Cuda | Library::Rocm)) = self.gpu().toolkit() {
            self.verify_hardware(Library::Ucx, "ucx_info -d", &format!("{toolkit}_copy"));
            let message = format!("UCX is built with {}, as GPU buffers need.", toolkit.title());
            self.links.presumed.push((Library::Ucx, message));
        }
    }
}
