//! The checks and the benchmark of the wizard and the npm package, on their optimised builds.

use std::{env, path::PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Cmd, Shell, cmd};

use crate::{
    dist,
    toolchain::{self, Toolchain},
    typescript,
};

pub fn test(sh: &Shell) -> Result<()> {
    build(sh)?;
    test_built(sh)
}

/// Lints and builds what the tests run.
pub fn build(sh: &Shell) -> Result<()> {
    let current = sh.read_file(typescript::FILE)? == typescript::declarations()?;
    ensure!(current, "{} is stale; run `cargo xtask types`", typescript::FILE);
    install_packages(sh)?;
    cmd!(sh, "npm run --silent lint").run()?;
    let clippy = Toolchain::set_up(sh)?.cargo(sh, "clippy", &["mpiconf-web", "mpiconf-wasm"]);
    clippy.args(["--no-deps", "--", "-D", "warnings"]).run()?;
    dist::run(sh)
}

pub fn test_built(sh: &Shell) -> Result<()> {
    // The bindings' answers are compared with the command's.
    cmd!(sh, "cargo build --quiet -p mpiconf-cli").run()?;
    let cli = env::current_exe()?.with_file_name("mpiconf");
    let firefox = browser(sh, "FIREFOX", &["firefox-esr", "firefox"])?;
    Ok(script(sh, "test")?.env("MPICONF", cli).env("FIREFOX", firefox).env("DOC_TOOLS", doc_tools(sh)?).run()?)
}

/// Prints how long the wizard takes to redraw.
pub fn bench(sh: &Shell) -> Result<()> {
    install_packages(sh)?;
    dist::build_site(sh)?;
    Ok(script(sh, "bench")?.run()?)
}

fn script<'a>(sh: &'a Shell, name: &str) -> Result<Cmd<'a>> {
    let chromium = browser(sh, "CHROMIUM", &["chromium", "chromium-browser", "google-chrome"])?;
    Ok(cmd!(sh, "npm run --silent {name}").env("CHROMIUM", chromium))
}

fn install_packages(sh: &Shell) -> Result<()> {
    let modified = |file: &str| sh.current_dir().join(file).metadata().and_then(|file| file.modified()).ok();
    if modified("node_modules/.package-lock.json") < modified("package-lock.json") {
        cmd!(sh, "npm ci --silent").run().context("the JavaScript tests need Node.js 20.19 or later, with npm")?;
    }
    Ok(())
}

/// The browser that `variable` names, else one of `names` on `PATH`, else Debian's package of the first if we may.
fn browser(sh: &Shell, variable: &str, names: &[&str]) -> Result<PathBuf> {
    let find = || {
        let path = env::var_os("PATH").unwrap_or_default();
        let folders: Vec<_> = env::split_paths(&path).collect();
        names.iter().flat_map(|name| folders.iter().map(move |folder| folder.join(name))).find(|file| file.exists())
    };
    if let Some(browser) = env::var_os(variable).map(PathBuf::from).or_else(find) {
        return Ok(browser);
    }
    let package = names[0];
    let advice =
        || format!("the tests need a browser: run `sudo apt-get install {package}`, or set {variable} to its path");
    ensure!(cmd!(sh, "id -u").read()? == "0", advice());
    cmd!(sh, "apt-get update -qq").run().with_context(advice)?;
    cmd!(sh, "apt-get install -qq --no-install-recommends {package} fonts-dejavu-core").run().with_context(advice)?;
    find().with_context(advice)
}

/// The folder of `sphinx-build` and `mkdocs`, in a virtual environment.
fn doc_tools(sh: &Shell) -> Result<PathBuf> {
    let (wanted, venv) = ("tests/web/requirements.txt", toolchain::cache()?.join("doc-tools"));
    let installed = venv.join("requirements.txt");
    if sh.read_file(&installed).ok() != Some(sh.read_file(wanted)?) {
        cmd!(sh, "python3 -m venv {venv}").run().context("run `sudo apt-get install python3-venv`")?;
        cmd!(sh, "{venv}/bin/pip install --quiet --no-compile --requirement {wanted}").run()?;
        sh.copy_file(wanted, installed)?;
    }
    Ok(venv.join("bin"))
}
