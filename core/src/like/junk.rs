//! What belongs to the old install, its build host or its packager, and to no new build.

use super::{
    old::Old,
    part::{Kind, Part, mentions},
};
use crate::site::Package;

const FOLDERS: &str = "prefix exec-prefix bindir sbindir libexecdir sysconfdir sharedstatedir localstatedir \
    runstatedir libdir includedir oldincludedir datarootdir datadir infodir localedir mandir docdir htmldir dvidir \
    pdfdir psdir";
const HOST: &str = "build host target with-sysroot build-alias host-alias target-alias srcdir cache-file";
const HABITS: &str = "enable-option-checking enable-silent-rules enable-dependency-tracking enable-maintainer-mode";
const LABELS: &str = "with-package-string with-ident-string with-custom-version-string";
/// A package's libraries are where the loader looks anyway, and it is built without a network or documents.
const PACKAGING: &str = "enable-rpath enable-wrapper-rpath enable-wrapper-runpath with-wrapper-dl-type \
    enable-wrapper-dl-type with-dl-type with-wrapper-cflags with-wrapper-cxxflags with-wrapper-fcflags \
    with-wrapper-ldflags program-prefix program-suffix enable-doc enable-opal-btl-usnic-unit-tests";
/// The variables that name a program of the build.
const TOOLS: &str = "CC CXX FC F77 F90 CPP CXXCPP CCAS AS AR LD NM RANLIB NVCC HIPCC MAKE M4 LEX YACC PERL PYTHON \
    PKG_CONFIG CONFIG_SHELL";
/// How the compiler flags start that only a package's build has.
const PACKAGERS_FLAGS: [&str; 4] = ["-ffile-prefix-map", "-fdebug-prefix-map", "-fmacro-prefix-map", "-specs="];

pub(super) fn drop_all(old: &mut Old) {
    for at in 0..old.parts.len() {
        if let Some(reason) = reason(old, &old.parts[at]).filter(|_| old.parts[at].is_open()) {
            old.parts[at].drop(reason);
        }
    }
}

fn reason(old: &Old, part: &Part) -> Option<&'static str> {
    let is_among = |names: &str| names.split(' ').any(|name| name == part.name.replace('_', "-"));
    let is_inside = old.own_folder().is_some_and(|folder| mentions(&part.value, folder));
    let is_slurms_configuration = old.package == Package::Slurm && part.name == "sysconfdir";
    Some(match part.kind {
        Kind::Text => "It is neither an option nor a variable.",
        _ if has_login(&part.value) => "It holds a login, which does not belong in a line that is shared.",
        _ if is_slurms_configuration && part.folder().is_some() && !is_inside && !part.value.contains("{prefix}") => {
            return None;
        }
        _ if is_among(FOLDERS) => "It is a folder of the old install, which the new build leaves alone.",
        _ if is_among(HOST) => "It describes the old build host.",
        _ if is_among(HABITS) => "It changes how the build runs, and not what is built.",
        _ if is_among(LABELS) => "It labels the old build.",
        _ if old.is_packaged && (part.kind == Kind::Variable || is_among(PACKAGING)) => "It is the packager's.",
        Kind::Variable if part.value.trim().is_empty() => "It is empty.",
        Kind::Variable if part.value.contains("/spack/env/") => "It is Spack's wrapper, which works only inside Spack.",
        Kind::Variable if !is_for_the_build(part) => {
            "It is not known to affect the build, and may be a secret. If it does, give it as an extra."
        }
        Kind::Option
            if !part.name.starts_with("with-")
                && !part.name.starts_with("enable-")
                && !part.name.starts_with("program-") =>
        {
            "It is no --with or --enable option, so it does not choose what is built."
        }
        _ => return None,
    })
}

/// Whether it has an address like `http://user:password@host`.
fn has_login(value: &str) -> bool {
    value.split("://").skip(1).any(|rest| rest.split('/').next().is_some_and(|host| host.contains('@')))
}

/// Whether a variable is one that configure reads, or has a value that only a setting would: a path, a flag, a switch.
fn is_for_the_build(part: &Part) -> bool {
    part.is_flags()
        || part.name.contains("_cv_")
        || TOOLS.split(' ').any(|tool| tool == part.name)
        || part.value.starts_with(['/', '~', '$', '-'])
        || ["yes", "no", "0", "1"].contains(&&part.value[..])
}

/// Why a flag inside a variable such as `CFLAGS` is not carried over.
pub(super) fn in_flags(flag: &str) -> Option<&'static str> {
    let is_packagers = PACKAGERS_FLAGS.iter().any(|start| flag.starts_with(start));
    is_packagers.then_some("It is a packager's, or names the old build folder.")
}
