//! The compiler of an old build, from its line or its report.

use super::{
    old::Old,
    part::{Claim, Kind, Part},
};
use crate::{
    command::{Command, Token},
    read::lines,
    rules::{Language, is_system_folder, version_in_path},
    site::{Compiler, Key, Request},
    version::Version,
};

const VARIABLES: [&str; 5] = ["CC", "CXX", "FC", "F77", "CPP"];
/// What precedes each compiler in `ompi_info`, `mpichversion`, `mpiname -a` and `config.log`, the best first.
const LABELS: [(&str, &[&str]); 3] = [
    (
        "CC",
        &[
            "C compiler absolute:",
            "compiler:c:absolute:",
            "C compiler:",
            "MPICH CC:",
            "MVAPICH CC:",
            "MVAPICH2 CC:",
            "CC:",
            "ac_cv_env_CC_value=",
        ],
    ),
    (
        "CXX",
        &[
            "C++ compiler absolute:",
            "compiler:cxx:absolute:",
            "C++ compiler:",
            "MPICH CXX:",
            "MVAPICH CXX:",
            "MVAPICH2 CXX:",
            "CXX:",
            "ac_cv_env_CXX_value=",
        ],
    ),
    (
        "FC",
        &[
            "Fort compiler abs:",
            "compiler:fortran:absolute:",
            "Fort compiler:",
            "MPICH FC:",
            "MVAPICH FC:",
            "MVAPICH2 FC:",
            "FC:",
            "ac_cv_env_FC_value=",
        ],
    ),
];
const VERSION_LABELS: &[&str] = &["C compiler version:", "compiler:c:version:"];
/// The variables that `config.log` records, since its command line leaves out the environment.
const RECORDED: [&str; 7] = ["CFLAGS", "CXXFLAGS", "FCFLAGS", "FFLAGS", "CPPFLAGS", "LDFLAGS", "LIBS"];

/// Adds the variables that only the report around the line shows.
pub(super) fn complete(old: &mut Old, text: &str) {
    let program = |(name, labels): (&'static str, &[&str])| {
        let program = labelled(text, labels)?.split(' ').next()?;
        (!["none", "no"].contains(&program)).then_some((name, program))
    };
    let recorded = |name| Some((name, labelled(text, &[&format!("ac_cv_env_{name}_value=")])?));
    for (name, value) in LABELS.into_iter().filter_map(program).chain(RECORDED.into_iter().filter_map(recorded)) {
        if old.part(name).is_none() {
            old.parts.push(Part::word(&format!("{name}={value}")));
        }
    }
}

fn labelled<'a>(text: &'a str, labels: &[&str]) -> Option<&'a str> {
    let after = |label: &&str| {
        let values = lines(text).filter_map(|(_, line)| line.trim_start().strip_prefix(label));
        values.map(|value| value.trim().trim_matches('\'')).find(|value| !value.is_empty())
    };
    labels.iter().filter(|label| text.contains(*label)).find_map(after)
}

pub(super) fn is_compiler(part: &Part) -> bool {
    part.kind == Kind::Variable && VARIABLES.contains(&&part.name[..])
}

/// Whether it names what configure would find unasked.
pub(super) fn is_default(part: &Part) -> bool {
    is_compiler(part) && ["gcc", "g++", "gfortran"].contains(&part.value.trim_start_matches("/usr/bin/"))
}

/// The C compiler decides the family. The others stay variables where they are not that family's.
pub(super) fn claim(old: &mut Old, text: &str) {
    let fortran = old.part("FC").map(|part| part.value.rsplit('/').next().unwrap_or_default().to_owned());
    let Some(part) = old.parts.iter_mut().find(|part| part.name == "CC" && part.is_open() && !part.is_computed())
    else {
        return;
    };
    let command = Command { assignments: vec![Token::new(&part.text)], ..Command::default() };
    let (family, named) = match Language::C.named(&command) {
        Some((Some(Compiler::Llvm), version)) if part.value.to_ascii_lowercase().contains("aocc") => {
            (Compiler::Aocc, version)
        }
        Some((Some(family), version)) => (family, version),
        None if part.value.rsplit('/').next() == Some("cc") && fortran.as_deref() == Some("ftn") => {
            (Compiler::Cray, None)
        }
        _ => return,
    };
    let (folder, program) = part.value.rsplit_once("/bin/").unwrap_or(("", &part.value));
    let folder = Some(folder)
        .filter(|folder| folder.starts_with(['/', '$', '~']) && *folder != "/usr" && !program.contains('/'));
    // Other compilers give the release of GCC that they imitate, or the date of their build.
    let reported = labelled(text, VERSION_LABELS).filter(|_| family == Compiler::Gcc).and_then(Version::leading);
    let in_path = folder.filter(|folder| !is_system_folder(folder)).and_then(|folder| version_in_path(family, folder));
    let mut version = reported.or(named).or(in_path);
    if program.ends_with("icc") && version.is_none() {
        (version, part.guess) = (Version::leading("2021"), "icc is taken for its last series, 2021.");
    }
    let version = version.map(|version| format!("@{version}")).unwrap_or_default();
    let folder = folder.map(|folder| format!("={folder}")).unwrap_or_default();
    part.claims.extend(Claim::new(Key::Compiler, &format!("{family}{version}{folder}")));
}

/// A module sets the compiler out of sight.
pub(super) fn doubt(builds: &[Old], text: &str, stated: &Request) -> Option<String> {
    let mut parts = builds.iter().flat_map(|old| &old.parts);
    let is_shown = parts.any(|part| is_compiler(part) || part.claims.iter().any(|claim| claim.key == Key::Compiler));
    (!is_shown && stated.compiler.is_none() && text.contains("module load"))
        .then(|| "The script loads modules. If one of them chose the compiler, give that.".to_owned())
}
