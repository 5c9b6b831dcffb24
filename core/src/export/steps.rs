//! What the exports ask of a step.

use model::{role::Role, switch::Switch};

use crate::{
    knowledge::components::{self, Component},
    plan::{Setting, Step},
    shell::{Piece, pieces, word},
    version::Version,
};

/// How a plan's lines ask for a job on each core.
pub(super) const ALL_CORES: &str = "\"$(nproc)\"";

/// Every MPI installs these, so each is in the way of any other.
const MPI_FILES: &str = "bin/mpicc bin/mpiexec include/mpi.h lib*/libmpi.* lib/*/libmpi.*";

impl Step {
    pub(super) fn component(&self) -> &'static Component {
        components::get(&self.package)
    }

    pub(super) fn is_mpi(&self) -> bool {
        self.component().role == Role::Mpi
    }

    pub(super) fn is_scheduler(&self) -> bool {
        self.component().role == Role::Scheduler
    }

    pub(super) fn release(&self) -> Version {
        Version::leading(&self.version).expect("the plan wrote it from a version").exact()
    }

    /// `openmpi-5.0.7`
    pub(super) fn name(&self) -> String {
        format!("{}-{}", self.package, self.version)
    }

    pub(super) fn switches(&self) -> impl Iterator<Item = Switch<'_>> {
        self.flags.iter().filter_map(|flag| Switch::parse(&flag.flag))
    }

    /// The value of an option that is on.
    pub(super) fn option(&self, name: &str) -> Option<&str> {
        self.switches().filter(|switch| switch.name == name).last().filter(Switch::is_on).map(|switch| switch.value)
    }

    pub(super) fn turns_off(&self, name: &str) -> bool {
        self.switches().any(|switch| switch.name == name && matches!(switch.value, "no" | "none"))
    }

    /// The value of the option by which the step takes a component.
    pub(super) fn takes(&self, component: &Component) -> Option<&str> {
        let options = component.edges_from(&self.package).filter_map(|edge| Switch::parse(edge.option.as_ref()?));
        options.filter_map(|option| self.option(&option.name)).next()
    }

    /// The line's arguments and the values of its variables.
    fn words(&self) -> impl Iterator<Item = &str> {
        let flags = self.flags.iter().map(|flag| flag.flag.as_str());
        flags.chain(self.env.values().filter_map(Option::as_deref))
    }

    pub(super) fn names_folder(&self, folder: &str) -> bool {
        self.words().any(|word| with_folder(word, folder, "") != word)
    }

    /// Has the line's arguments and variables, and the settings, name `new` where they name the folder `old`.
    pub(super) fn move_folder(&mut self, old: &str, new: &str) {
        let flags = self.flags.iter_mut().map(|flag| &mut flag.flag);
        let settings = self.runtime.iter_mut().map(|setting| &mut setting.value);
        for word in flags.chain(self.env.values_mut().flatten()).chain(settings) {
            *word = with_folder(word, old, new);
        }
    }

    /// The variables that the user's paths read, each once.
    pub(super) fn variables(&self) -> Vec<&str> {
        let mut names = Vec::new();
        for piece in self.words().chain([self.prefix.as_str()]).flat_map(pieces) {
            // `PATH=/x:$PATH` adds to what may well be unset.
            if let Piece::Variable(name) = piece
                && !names.contains(&name)
                && !self.env.contains_key(name)
            {
                names.push(name);
            }
        }
        names
    }

    /// The lines that build it, and those from the first that installs.
    pub(super) fn make_and_install(&self) -> (&[String], &[String]) {
        let installs = |line: &String| line.split(' ').any(|word| !word.contains('/') && word.ends_with("install"));
        self.install.split_at(self.install.iter().position(installs).unwrap_or(0))
    }

    /// The settings for the environment of jobs.
    pub(super) fn job_settings(&self) -> impl Iterator<Item = &Setting> {
        self.runtime.iter().filter(|setting| setting.kind == "env")
    }

    /// The programs that the step's checks run, relative to its prefix.
    pub(super) fn programs(&self) -> Vec<String> {
        let own = format!("{}/", word(&self.prefix));
        let commands = self.verify.iter().filter_map(|check| check.command.strip_prefix(&own)?.split(' ').next());
        let mut programs: Vec<_> = commands.map(str::to_owned).collect();
        tiny_sort::stable::sort(&mut programs);
        programs.dedup();
        programs
    }

    /// Patterns for the files by which a copy of the package, or of a rival, is known in a prefix.
    pub(super) fn marks(&self) -> String {
        let component = self.component();
        let mut marks = self.programs();
        if self.is_mpi() {
            marks.push(MPI_FILES.to_owned());
        } else {
            marks.extend(component.marks().headers.first().map(|header| format!("include/{header}")));
            marks.extend(component.marks().libraries.first().map(|name| format!("lib*/lib{name}.* lib/*/lib{name}.*")));
        }
        marks.join(" ")
    }

    /// A name for the download that no other has, as `v1.2.tar.gz` might.
    pub(super) fn archive_name(&self) -> String {
        let (_, file) = self.archive();
        format!("{}{}", self.name(), file.rfind(".tar").or(file.rfind('.')).map_or("", |at| &file[at..]))
    }

    /// The address of the folder that has the source archive, and the archive's name.
    pub(super) fn archive(&self) -> (&str, &str) {
        self.tarball.rsplit_once('/').unwrap_or_default()
    }
}

/// `word` with `new` for the folder `old`, but not for a longer name that starts or ends alike.
fn with_folder(word: &str, old: &str, new: &str) -> String {
    let (mut moved, mut done) = (String::new(), 0);
    for (at, _) in word.match_indices(old) {
        let (before, after) = (&word[..at], &word[at + old.len()..]);
        let starts = before.is_empty() || ["=", ":", " ", ",", ";", "-I", "-L"].iter().any(|end| before.ends_with(end));
        if starts && (after.is_empty() || after.starts_with(['/', ':', ' ', ',', ';'])) {
            moved.extend([&word[done..at], new]);
            done = at + old.len();
        }
    }
    moved + &word[done..]
}
