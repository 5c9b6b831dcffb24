//! `cargo xtask dist`: the static site and the npm tarball.

mod optimise;
mod order;

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use flate2::{Compression, write::GzEncoder};
use wasm_bindgen_cli_support::Bindgen;
use xshell::{Shell, cmd};

use self::optimise::optimise;
use crate::toolchain::{Toolchain, esbuild};

pub const SITE: &str = "dist/site";
/// Where the npm package is put together.
const PACKAGE: &str = "target/npm";
/// The files of the site that the element does without.
const PAGE_ONLY: [&str; 4] = ["index.html", "site.css", "site.js", "icon.svg"];
/// The files of the site that its own page does without.
const ELEMENT_ONLY: [&str; 5] = ["mpiconf-wizard.js", "anchor.js", "keys.js", "settings.js", "theme.js"];
/// The files of the site that the first line does not wait for.
const DEFERRED: [&str; 3] = ["mpiconf-deferred.js", "mpiconf-deferred_bg.wasm", "worker.js"];
const SITE_MODULES: [&str; 2] = ["dist/site/mpiconf-web_bg.wasm", "dist/site/mpiconf-deferred_bg.wasm"];
const PACKAGE_MODULE: &str = "target/npm/mpiconf-wasm_bg.wasm";
/// In kilobytes, gzipped.
const FIRST_LINE_LIMIT: usize = 300;
const FUNCTIONS_LIMIT: usize = 600;

pub fn run(sh: &Shell) -> Result<()> {
    let tools = Toolchain::set_up(sh)?;
    tools.cargo(sh, "build", &["mpiconf-web", "mpiconf-wasm"]).run()?;
    sh.remove_path("dist")?;
    site(sh)?;
    let is_source = |file: &PathBuf| file.extension().is_some_and(|end| end == "js" || end == "css");
    minify(sh, SITE, sh.read_dir(SITE)?.into_iter().filter(is_source))?;
    functions(sh)?;
    optimise(sh, &tools, &[&SITE_MODULES[..], &[PACKAGE_MODULE]].concat())?;
    pack(sh)?;
    let (deferred, first): (Vec<_>, Vec<_>) =
        sh.read_dir(SITE)?.into_iter().partition(|file| is_among(file, &DEFERRED));
    let functions = ["browser.js", "mpiconf-wasm.js", "mpiconf-wasm_bg.wasm"].map(|name| Path::new(PACKAGE).join(name));
    let without = |others: &[&str]| first.iter().filter(|file| !is_among(file, others)).cloned().collect::<Vec<_>>();
    let page = weigh(sh, "the page, to its first line", &without(&ELEMENT_ONLY))?;
    let element = weigh(sh, "the element, to its first line", &without(&PAGE_ONLY))?;
    weigh(sh, "either, on demand", &deferred)?;
    let functions = weigh(sh, "the npm functions", &functions)?;
    ensure!(page.max(element) <= FIRST_LINE_LIMIT, "the first line is past its limit of {FIRST_LINE_LIMIT} KB");
    ensure!(functions <= FUNCTIONS_LIMIT, "the npm functions are past their limit of {FUNCTIONS_LIMIT} KB");
    Ok(())
}

/// Builds the site alone, which needs no npm: its scripts stay as they are written.
pub fn build_site(sh: &Shell) -> Result<()> {
    let tools = Toolchain::set_up(sh)?;
    tools.cargo(sh, "build", &["mpiconf-web"]).run()?;
    site(sh)?;
    optimise(sh, &tools, &SITE_MODULES)
}

fn site(sh: &Shell) -> Result<()> {
    sh.remove_path(SITE)?;
    copy(sh, "web/static", SITE, &["keys.d.ts", "mpiconf-deferred.d.ts", "mpiconf-web.d.ts"])?;
    // The element needs its properties before any WebAssembly has loaded.
    let keys: Vec<_> = mpiconf::catalog().questions.iter().map(|question| question.key.to_string()).collect();
    sh.write_file(format!("{SITE}/keys.js"), format!("export const KEYS = {keys:?};\n"))?;
    for (program, name) in [("wizard", "mpiconf-web"), ("deferred", "mpiconf-deferred")] {
        bindgen(sh, program, name).web(true)?.generate(sh.current_dir().join(SITE))?;
    }
    Ok(())
}

fn functions(sh: &Shell) -> Result<()> {
    sh.remove_path(PACKAGE)?;
    copy(sh, "wasm-pkg/npm", PACKAGE, &["mpiconf-wasm.d.ts", "mpiconf-wasm.d.cts"])?;
    // Browsers and Node get a glue each, for one module.
    let node = bindgen(sh, "mpiconf-wasm", "mpiconf-wasm").nodejs(true)?.generate_output()?;
    sh.write_file(format!("{PACKAGE}/mpiconf-wasm.cjs"), node.js())?;
    bindgen(sh, "mpiconf-wasm", "mpiconf-wasm").web(true)?.generate(sh.current_dir().join(PACKAGE))?;
    minify(sh, PACKAGE, [Path::new(PACKAGE).join("mpiconf-wasm.js")])
}

/// Adds the element and the documents to the functions, and makes the tarball.
fn pack(sh: &Shell) -> Result<()> {
    copy(sh, SITE, &format!("{PACKAGE}/wizard"), &PAGE_ONLY)?;
    for file in sh.read_dir(".")? {
        if file.file_name().is_some_and(|name| name.to_string_lossy().starts_with("LICENSE")) {
            sh.copy_file(file, PACKAGE)?;
        }
    }
    sh.copy_file("docs/javascript.md", format!("{PACKAGE}/README.md"))?;
    let (version, dist) = (env!("CARGO_PKG_VERSION"), sh.current_dir().join("dist"));
    let _folder = sh.push_dir(PACKAGE);
    cmd!(sh, "npm pkg set version={version}").quiet().run()?;
    Ok(cmd!(sh, "npm pack --silent --pack-destination {dist}").quiet().run()?)
}

fn minify(sh: &Shell, folder: &str, files: impl IntoIterator<Item = PathBuf>) -> Result<()> {
    // A browser that is too old must still read the script that tells it so.
    let options = ["--minify", "--target=es2020", "--allow-overwrite", "--log-level=warning"];
    Ok(esbuild(sh)?.args(options).arg(format!("--outdir={folder}")).args(files).run()?)
}

fn copy(sh: &Shell, from: &str, to: &str, except: &[&str]) -> Result<()> {
    sh.create_dir(to)?;
    for file in sh.read_dir(from)? {
        if !is_among(&file, except) {
            sh.copy_file(file, to)?;
        }
    }
    Ok(())
}

fn is_among(file: &Path, names: &[&str]) -> bool {
    names.iter().any(|name| file.ends_with(name))
}

fn bindgen(sh: &Shell, built: &str, name: &str) -> Bindgen {
    let mut bindgen = Bindgen::new();
    bindgen.input_path(Toolchain::module(sh, built)).out_name(name);
    bindgen.omit_default_module_path(true).remove_producers_section(true);
    bindgen
}

/// Prints and returns the kilobytes of these files, each gzipped as a host would send it.
fn weigh(sh: &Shell, name: &str, files: &[PathBuf]) -> Result<usize> {
    let (mut gzipped, mut raw) = (0, 0);
    for file in files {
        let bytes = sh.read_binary_file(file)?;
        let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
        gzip.write_all(&bytes)?;
        gzipped += gzip.finish()?.len();
        raw += bytes.len();
    }
    println!("{name}: {} KB gzipped, {} KB raw", gzipped.div_ceil(1000), raw.div_ceil(1000));
    Ok(gzipped.div_ceil(1000))
}
