//! A pasted command, with the package and release that it is taken to configure.

use super::spelling;
use crate::{
    read::Pasted,
    request::{Compiler, Package, Request, Spec, word::Word},
    version::Version,
};

pub(super) struct Build {
    pub pasted: Pasted,
    pub package: Option<Package>,
    pub version: Option<Version>,
    /// The site, with the compiler that this command names.
    pub site: Request,
}

impl Build {
    /// The packages that it can be.
    pub fn candidates(&self) -> &[Package] {
        if self.package.is_some() { self.package.as_slice() } else { Package::ALL }
    }

    /// The releases that it can be, oldest first.
    pub fn releases(&self) -> Vec<&Version> {
        let known = self.package.map_or(&[][..], Package::releases).iter();
        match &self.version {
            None => known.collect(),
            Some(version) => {
                let series: Vec<_> =
                    known.filter(|release| version.is_series() && release.is_in(version.span())).collect();
                if series.is_empty() { vec![version] } else { series }
            }
        }
    }

    /// For people: `Open MPI 5.0.7`.
    pub fn title(&self) -> String {
        let name = self.package.map_or("The package", |package| package.name_at(self.version.as_ref()));
        match &self.version {
            Some(version) if version.given > 1 => format!("{name} {version}"),
            _ => name.to_owned(),
        }
    }
}

/// How a command's `--with` and `--enable` options suit the packages.
pub(super) struct Fit {
    /// For each option, the packages that have it.
    options: Vec<Vec<Package>>,
    /// Whether it builds something with an MPI that is installed already.
    uses_mpi: bool,
}

impl Fit {
    pub fn of(pasted: &Pasted) -> Self {
        let command = &pasted.command;
        let switches = command
            .arguments
            .iter()
            .filter_map(|token| token.switch())
            .filter(|switch| spelling::is_switch(&switch.name));
        let wrapper = |name: &str| command.variable(name).is_some_and(|token| program(&token.text).starts_with("mpi"));
        Self {
            options: switches.map(|switch| spelling::packages_with(&switch.name)).collect(),
            uses_mpi: ["CC", "CXX", "FC", "MPICC"].into_iter().any(wrapper) || command.option("with-mpi").is_some(),
        }
    }

    fn score(&self, package: Package) -> usize {
        self.options.iter().filter(|packages| packages.contains(&package)).count()
    }

    /// The one of `packages` that has the most of the options. MVAPICH has nearly all of MPICH's.
    pub fn best(&self, packages: &[Package]) -> Option<Package> {
        let most = packages.iter().map(|&package| self.score(package)).max().filter(|&most| most > 0)?;
        match packages.iter().copied().filter(|&package| self.score(package) == most).collect::<Vec<_>>()[..] {
            [package] | [package @ Package::Mpich, Package::Mvapich] => Some(package),
            _ => None,
        }
    }

    /// Whether it looks like the line of some other project.
    pub fn is_foreign(&self) -> bool {
        let unknown = self.options.iter().filter(|packages| packages.is_empty()).count();
        self.uses_mpi || (unknown >= 2 && 2 * unknown > self.options.len())
    }
}

/// The program in `CC=/usr/bin/gcc-12 -m64`.
fn program(assignment: &str) -> &str {
    let value = assignment.split_once('=').map_or("", |(_, value)| value);
    value.split(' ').next().and_then(|path| path.rsplit('/').next()).unwrap_or_default()
}

/// The compilers that a command names, if they are of one family.
pub(super) fn compiler(pasted: &Pasted) -> Option<Spec<Compiler>> {
    let named = |variable| {
        let program = program(&pasted.command.variable(variable)?.text);
        let (name, version) =
            program.rsplit_once('-').map_or((program, None), |(name, version)| (name, version.parse().ok()));
        let family = match name {
            "gcc" | "gfortran" => Compiler::Gcc,
            "clang" | "flang" => Compiler::Llvm,
            "icc" | "icx" | "ifort" | "ifx" => Compiler::Intel,
            "nvc" | "nvfortran" | "pgcc" | "pgfortran" | "pgf90" => Compiler::Nvhpc,
            _ => return None,
        };
        Some(Spec { version, ..Spec::from(family) })
    };
    match (named("CC"), named("FC")) {
        (Some(c), Some(fortran)) => (c.name == fortran.name).then_some(fortran),
        // Beside another C compiler, configure still picks gfortran first.
        (Some(one), None) | (None, Some(one)) => (one.name == Compiler::Gcc).then_some(one),
        (None, None) => None,
    }
}
