//! One step as an easyconfig.

use model::{component::Build, role::Role, switch::Switch};

use super::toolchain::{Toolchain, name, root};
use crate::{
    export::{document::Document, planned::Planned, steps::ALL_CORES},
    knowledge::components,
    literal::quoted,
    plan::{Setting, Step},
    shell::{is_tame, word},
};

pub(super) struct Easyconfig {
    /// With the roots of modules in place of the folders of other steps.
    step: Step,
    toolchain: Option<Toolchain>,
    /// The name of each module that it needs, and the rest of its tuple.
    dependencies: Vec<(&'static str, String)>,
}

impl Easyconfig {
    pub fn of(planned: &Planned, original: &Step, toolchain: Option<Toolchain>, doc: &mut Document) -> Self {
        let mut step = original.clone();
        let modules = components::all().filter_map(|library| toolchain?.module(library));
        let modules = modules.filter(|(name, _)| step.names_folder(&root(name)));
        let mut dependencies: Vec<_> = modules.map(|(name, release)| (name, format!("'{release}'"))).collect();
        for used in planned.used_by(original).rev() {
            if dependencies.iter().any(|(listed, _)| *listed == name(used)) {
                let why = format!("one release of it can be loaded, so {} expects this in {}", step.title, used.prefix);
                doc.leave_out(&used.title, &why);
                continue;
            }
            let (old, new) = (&used.prefix, root(name(used)));
            step.move_folder(old, &new);
            step.install.iter_mut().for_each(|line| *line = line.replace(old, &new));
            // Without the toolchain, EasyBuild would take its own easyconfig of that release over the block.
            let built_with = toolchain.map(|toolchain| format!(", '', ('GCC', '{}')", toolchain.gcc));
            dependencies.push((name(used), format!("'{}'{}", used.version, built_with.unwrap_or_default())));
        }
        Self { step, toolchain, dependencies }
    }

    fn has(&self, module: &str) -> bool {
        self.dependencies.iter().any(|(name, _)| *name == module)
    }

    /// A package's own easyblock adds flags and checks, some of which would undo the plan's.
    fn has_own_easyblock(&self) -> bool {
        let step = &self.step;
        self.toolchain.is_some()
            && !["enable-mpi-fortran", "enable-fortran", "with-pm", "with-prrte"]
                .iter()
                .any(|name| step.turns_off(name))
            && match name(step) {
                "OpenMPI" => self.has("PMIx") == self.has("libevent"),
                "MPICH" => {
                    self.has("hwloc")
                        && ["with-pmix", "with-pmi", "enable-g"].iter().all(|name| step.option(name).is_none())
                }
                _ => false,
            }
    }

    pub fn write(&self, doc: &mut Document) {
        let step = &self.step;
        let (folder, _) = step.archive();
        let homepage = step.component().origin.as_deref().filter(|origin| origin.starts_with("https://"));
        if !self.has_own_easyblock() {
            doc.code("easyblock = 'ConfigureMake'\n");
        }
        doc.code(&format!("name = '{}'\nversion = '{}'\n", name(step), step.version));
        doc.code(&format!("homepage = {}", quoted(homepage.unwrap_or(folder))));
        doc.code(&format!("description = {}\n", quoted(&format!("{}, configured for this site", step.title))));
        doc.code(&self.toolchain.map_or("toolchain = SYSTEM".to_owned(), |toolchain| {
            format!("toolchain = {{'name': 'GCC', 'version': '{}'}}", toolchain.gcc)
        }));
        self.source(doc);
        doc.code("\ndependencies = [");
        self.dependencies.iter().for_each(|(name, rest)| doc.code(&format!("    ('{name}', {rest}),")));
        doc.code("]\n");
        match &step.component().build {
            Some(build) if build.program.is_some() || !build.install.is_empty() => self.build_otherwise(build, doc),
            _ => {
                self.configure(doc);
                self.install(doc);
            }
        }
        self.module(doc);
    }

    fn source(&self, doc: &mut Document) {
        let step = &self.step;
        let (folder, archive) = step.archive();
        let (folder, archive, saved) = (quoted(folder), quoted(archive), quoted(&step.archive_name()));
        let source =
            if archive == saved { saved } else { format!("{{'download_filename': {archive}, 'filename': {saved}}}") };
        doc.code(&format!("\nsource_urls = [{folder}]\nsources = [{source}]"));
        // EasyBuild builds an archive that has no sum, but stops at a wrong one.
        doc.code(&format!("checksums = ['{}']", step.sha256.clone().unwrap_or("0".repeat(64))));
        if step.sha256.is_none() {
            doc.comment(&format!(
                "No SHA-256 is on record for {}, so the build stops at its download and shows the sum that it got. \
                 Compare that with the publisher's, and put it in checksums.",
                step.title
            ));
        }
    }

    /// What goes in front of the line's program.
    fn environment(&self) -> String {
        let (mut unset, mut assignments) = (String::new(), String::new());
        for (name, value) in &self.step.env {
            match value {
                None => unset += &format!("unset {name} && "),
                Some(_) if self.toolchain.is_some() && matches!(name.as_str(), "CC" | "CXX" | "FC" | "F77") => {}
                Some(value) if name.ends_with("FLAGS") => {
                    assignments += &(word(&format!("{name}=${name} {value}")) + " ")
                }
                Some(value) => assignments += &(word(&format!("{name}={value}")) + " "),
            }
        }
        let prepare = self.step.component().build.iter().flat_map(|build| &build.prepare);
        prepare.map(|line| format!("{line} && ")).chain([unset, assignments]).collect()
    }

    fn configure(&self, doc: &mut Document) {
        let device = self.step.option("with-device").filter(|_| self.has_own_easyblock());
        if let Some(device) = device {
            // The easyblock appends ":ucx" itself.
            doc.code(&format!("device = {}", quoted(if self.has("UCX") { "ch4" } else { device })));
        }
        let before = self.environment();
        if !before.is_empty() {
            doc.code(&format!("preconfigopts = {}", self.line(&before)));
        }
        let mut operator = "=";
        for flag in self.step.flags.iter().map(|flag| &flag.flag) {
            match Switch::parse(flag).as_ref().map(|switch| switch.name.as_str()) {
                Some("prefix") => doc.leave_out("the install folder", "EasyBuild chooses it; see eb --installpath"),
                Some("with-device") if device.is_some() => {}
                _ => {
                    doc.code(&format!("configopts {operator} {}", self.line(&(argument(flag) + " "))));
                    operator = "+=";
                }
            }
        }
    }

    /// What follows `make install`.
    fn install(&self, doc: &mut Document) {
        let mut more = String::new();
        for line in self.step.install.iter().skip_while(|line| *line != "make install").skip(1) {
            if line.starts_with("make ") {
                more += &format!(" && {line}");
            } else {
                doc.leave_out(line, "run it after the install");
            }
        }
        if !more.is_empty() {
            doc.code(&format!("installopts = {}", self.line(&more)));
        }
    }

    /// For what make or CMake builds: the plan's own lines.
    fn build_otherwise(&self, build: &Build, doc: &mut Document) {
        let arguments: Vec<_> = self.step.flags.iter().map(|flag| argument(&flag.flag)).collect();
        let program = build.program.as_deref().unwrap_or("./configure");
        let command = format!("{}{program} {}", self.environment(), arguments.join(" "));
        doc.code(&format!("configure_cmd = {}\nconfigure_without_installdir = True", self.line(&command)));
        doc.code(&format!("skipsteps = ['build']\ninstall_cmd = {}", self.line(&self.step.install.join(" && "))));
    }

    /// A piece of a shell line, with EasyBuild's templates for the step's own folder and the number of jobs.
    fn line(&self, line: &str) -> String {
        // EasyBuild must find no template in a user's text, where a bracket only ever stands inside single quotes.
        let line = line.replace("%(", "%''(").replace(ALL_CORES, "%(parallel)s");
        quoted(&line.replace(&self.step.prefix, "%(installdir)s"))
    }

    fn module(&self, doc: &mut Document) {
        let step = &self.step;
        if !self.has_own_easyblock() {
            let header = step.component().marks().headers.first().filter(|_| !step.is_mpi());
            let mut files = vec![header.map_or("bin/mpicc".to_owned(), |header| format!("include/{header}"))];
            files.extend(step.programs().into_iter().take(1).filter(|program| program != "bin/mpicc"));
            let files: Vec<_> = files.iter().map(|file| quoted(file)).collect();
            doc.code(&format!("\nsanity_check_paths = {{'files': [{}], 'dirs': ['include']}}", files.join(", ")));
        }
        let is_fixed = |setting: &Setting| setting.kind == "env" && !setting.value.contains(['$', '%']);
        if step.runtime.iter().any(is_fixed) {
            doc.code("\nmodextravars = {");
            for setting in step.runtime.iter().filter(|setting| is_fixed(setting)) {
                doc.code(&format!("    {}: {},", quoted(&setting.name), self.line(&setting.value)));
            }
            doc.code("}");
        }
        doc.leave_out_settings(step, |setting| !is_fixed(setting));
        let class = match step.component().role {
            Role::Mpi => "mpi",
            Role::Scheduler => "system",
            _ => "lib",
        };
        doc.code(&format!("\nmoduleclass = '{class}'"));
    }
}

fn argument(flag: &str) -> String {
    if is_tame(flag) { flag.to_owned() } else { word(flag) }
}
