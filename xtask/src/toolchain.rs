//! The tools that make WebAssembly: the machine's own where it has them, else installed.

use std::{
    env,
    ffi::OsString,
    fmt::Display,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use xshell::{Cmd, Shell, cmd};

const TARGET: &str = "wasm32-unknown-unknown";
/// Apart from the native builds, since the compiler may be another.
const TARGET_DIR: &str = "target/web";
/// One release, since the modules' sizes depend on it, and on options that another may not have.
const RUST: &str = "1.95.0";
/// The oldest release of Binaryen that is known to read what this Rust writes.
const BINARYEN: u32 = 121;
const ESBUILD: &str = "0.28.0";

/// A panic traps at once, so no module holds the places and the wording of panics. That needs the standard library
/// to be compiled again.
const BUILD_STD: [&str; 2] = ["-Zbuild-std=std,panic_abort", "-Zbuild-std-features=optimize_for_size"];
/// LLVM is to write a move as one copy instruction, and to leave loops as they are.
const FOR_SIZE: &str = "-Zunstable-options -Cpanic=immediate-abort \
    -Cllvm-args=--max-store-memcpy=1 -Cllvm-args=--max-store-memset=1 \
    -Cllvm-args=--disable-lsr -Cllvm-args=--disable-machine-licm -Cllvm-args=--disable-licm-promotion";

pub struct Toolchain {
    /// A `PATH` that starts with [`RUST`].
    path: OsString,
}

impl Toolchain {
    /// Uses the machine's Rust if it is the release, else gets that with rustup, else with micromamba.
    pub fn set_up(sh: &Shell) -> Result<Self> {
        let own = cmd!(sh, "rustc --version").read()?.starts_with(&format!("rustc {RUST} "));
        let sysroot = own.then(|| completed(sh)).flatten().or_else(|| from_rustup(sh));
        let sysroot = sysroot.map_or_else(|| from_conda(sh), Ok)?;
        let path = env::var_os("PATH").unwrap_or_default();
        Ok(Self { path: env::join_paths([sysroot.join("bin")].into_iter().chain(env::split_paths(&path)))? })
    }

    /// `cargo VERB` of the packages, for the target and optimised for size.
    pub fn cargo<'a>(&self, sh: &'a Shell, verb: &str, packages: &[&str]) -> Cmd<'a> {
        cmd!(sh, "cargo {verb} --target {TARGET} --profile wasm --target-dir {TARGET_DIR} {BUILD_STD...}")
            .args(packages.iter().flat_map(|name| ["-p", name]))
            .env("PATH", &self.path)
            .env("RUSTC_BOOTSTRAP", "1")
            .env("RUSTFLAGS", FOR_SIZE)
            // These would lead back to the Rust that runs this task.
            .env_remove("CARGO")
            .env_remove("LD_LIBRARY_PATH")
    }

    /// Where `cargo build` leaves a library's or a program's module.
    pub fn module(sh: &Shell, name: &str) -> PathBuf {
        sh.current_dir().join(format!("{TARGET_DIR}/{TARGET}/wasm/{}.wasm", name.replace('-', "_")))
    }

    /// Binaryen's optimiser, from its npm package where the machine has none that is new enough.
    pub fn wasm_opt<'a>(&self, sh: &'a Shell) -> Result<Cmd<'a>> {
        let own = || cmd!(sh, "wasm-opt").env("PATH", &self.path).quiet();
        let banner = own().arg("--version").read().unwrap_or_default();
        if banner.split_whitespace().find_map(|word| word.parse::<u32>().ok()) >= Some(BINARYEN) {
            return Ok(own());
        }
        from_npm(sh, "binaryen", BINARYEN, "wasm-opt")
            .with_context(|| format!("wasm-opt {BINARYEN} or later is not on PATH"))
    }
}

/// The minifier of scripts and styles.
pub fn esbuild(sh: &Shell) -> Result<Cmd<'_>> {
    from_npm(sh, "esbuild", ESBUILD, "esbuild")
}

fn from_npm<'a>(sh: &'a Shell, package: &str, release: impl Display, program: &str) -> Result<Cmd<'a>> {
    let (folder, release) = (cache()?.join(package), release.to_string());
    let program = folder.join("node_modules/.bin").join(program);
    if !program.exists() {
        cmd!(sh, "npm install --silent --prefix {folder} {package}@{release}")
            .run()
            .with_context(|| format!("npm could not install {package}; install Node.js"))?;
    }
    Ok(cmd!(sh, "{program}").quiet())
}

/// Whether a Rust has the source of its standard library.
fn has_source(sysroot: &Path) -> bool {
    sysroot.join("lib/rustlib/src/rust/library").exists()
}

/// The sysroot of the Rust in use, once it has that source.
fn completed(sh: &Shell) -> Option<PathBuf> {
    let sysroot = PathBuf::from(cmd!(sh, "rustc --print sysroot").read().ok()?);
    if !has_source(&sysroot) {
        cmd!(sh, "rustup component add rust-src").run().ok()?;
    }
    has_source(&sysroot).then_some(sysroot)
}

fn from_rustup(sh: &Shell) -> Option<PathBuf> {
    let _chosen = sh.push_env("RUSTUP_TOOLCHAIN", RUST);
    if !cmd!(sh, "rustup toolchain list").read().ok()?.contains(RUST) {
        cmd!(sh, "rustup toolchain install {RUST} --profile minimal --component clippy").run().ok()?;
    }
    completed(sh)
}

fn from_conda(sh: &Shell) -> Result<PathBuf> {
    let folder = cache()?.join(format!("rust-{RUST}"));
    if !has_source(&folder) {
        let binaryen = format!("binaryen={BINARYEN}");
        cmd!(sh, "micromamba create -qy -p {folder} -c conda-forge rust={RUST} rust-src={RUST} {binaryen}")
            .run()
            .with_context(|| format!("the WebAssembly is built with Rust {RUST}; install rustup, which gets it"))?;
    }
    Ok(folder)
}

/// The folder of the tools that tasks install.
pub fn cache() -> Result<PathBuf> {
    let home = env::home_dir().context("HOME is not set")?;
    Ok(env::var_os("XDG_CACHE_HOME").map_or(home.join(".cache"), PathBuf::from).join("mpiconf"))
}
