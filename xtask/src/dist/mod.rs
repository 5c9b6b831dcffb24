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
use crate::toolchain::Toolchain;

pub const SITE: &str = "dist/site";
/// Where the npm package is put together.
const PACKAGE: &str = "target/npm";
/// The files of the site that the element does without.
const PAGE_ONLY: [&str; 4] = ["index.html", "site.css", "site.js", "icon.svg"];
/// The files of the site that its own page does without.
const ELEMENT_ONLY: [&str; 5] = ["mpiconf-wizard.js", "anchor.js", "keys.js", "settings.js", "theme.js"];
/// The files of the site that the first line does not wait for.
const DEFERRED: [&str; 3] = ["mpiconf-deferred.js", "mpiconf-deferred_bg.wasm", "worker.js"];
const FIRST_LINE: Budget = Budget { limit: 300, ceiling: 370 };
const FUNCTIONS: Budget = Budget { limit: 600, ceiling: 825 };

/// In kilobytes, gzipped. While a limit is missed, a ceiling a little above the size stops further growth.
struct Budget {
    limit: usize,
    ceiling: usize,
}

impl Budget {
    /// Prints whether a size meets the limit, and fails above the ceiling.
    fn hold(&self, name: &str, size: usize) -> Result<()> {
        let Self { limit, ceiling } = *self;
        println!("{name}: limit of {limit} KB {}; ceiling {ceiling} KB", if size <= limit { "met" } else { "MISSED" });
        ensure!(size <= ceiling, "{name}: {size} KB is past the ceiling");
        Ok(())
    }
}

pub fn run(sh: &Shell) -> Result<()> {
    let tools = Toolchain::set_up(sh)?;
    tools.build(sh, &["mpiconf-web", "mpiconf-wasm"])?;
    sh.remove_path("dist")?;
    site(sh, &tools)?;
    package(sh, &tools)?;
    let (deferred, first): (Vec<_>, Vec<_>) =
        sh.read_dir(SITE)?.into_iter().partition(|file| is_among(file, &DEFERRED));
    let functions = ["browser.js", "mpiconf-wasm.js", "mpiconf-wasm_bg.wasm"].map(|name| Path::new(PACKAGE).join(name));
    let without = |others: &[&str]| first.iter().filter(|file| !is_among(file, others)).cloned().collect::<Vec<_>>();
    let page = weigh(sh, "the page, to its first line", &without(&ELEMENT_ONLY))?;
    let element = weigh(sh, "the element, to its first line", &without(&PAGE_ONLY))?;
    weigh(sh, "either, on demand", &deferred)?;
    let functions = weigh(sh, "the npm functions", &functions)?;
    FIRST_LINE.hold("the first line", page.max(element)).and(FUNCTIONS.hold("the npm functions", functions))
}

/// Builds the site alone, which needs no npm.
pub fn build_site(sh: &Shell) -> Result<()> {
    let tools = Toolchain::set_up(sh)?;
    tools.build(sh, &["mpiconf-web"])?;
    site(sh, &tools)
}

fn site(sh: &Shell, tools: &Toolchain) -> Result<()> {
    sh.remove_path(SITE)?;
    copy(sh, "web/static", SITE, &["keys.d.ts", "mpiconf-deferred.d.ts", "mpiconf-web.d.ts"])?;
    // The element needs its properties before any WebAssembly has loaded.
    let keys: Vec<_> = mpiconf::catalog().questions.iter().map(|question| question.key.to_string()).collect();
    sh.write_file(format!("{SITE}/keys.js"), format!("export const KEYS = {keys:?};\n"))?;
    for (program, name) in [("wizard", "mpiconf-web"), ("deferred", "mpiconf-deferred")] {
        bindgen(sh, program, name).web(true)?.generate(sh.current_dir().join(SITE))?;
        optimise(sh, tools, format!("{SITE}/{name}_bg.wasm"))?;
    }
    let is_source = |file: &PathBuf| file.extension().is_some_and(|end| end == "js" || end == "css");
    minify(sh, tools, SITE, sh.read_dir(SITE)?.into_iter().filter(is_source))
}

fn package(sh: &Shell, tools: &Toolchain) -> Result<()> {
    sh.remove_path(PACKAGE)?;
    copy(sh, "wasm-pkg/npm", PACKAGE, &["mpiconf-wasm.d.ts", "mpiconf-wasm.d.cts"])?;
    copy(sh, SITE, &format!("{PACKAGE}/wizard"), &PAGE_ONLY)?;
    for file in sh.read_dir(".")? {
        if file.file_name().is_some_and(|name| name.to_string_lossy().starts_with("LICENSE")) {
            sh.copy_file(file, PACKAGE)?;
        }
    }
    sh.copy_file("docs/javascript.md", format!("{PACKAGE}/README.md"))?;

    // Browsers and Node get a glue each, for one module.
    let node = bindgen(sh, "mpiconf-wasm", "mpiconf-wasm").nodejs(true)?.generate_output()?;
    sh.write_file(format!("{PACKAGE}/mpiconf-wasm.cjs"), node.js())?;
    bindgen(sh, "mpiconf-wasm", "mpiconf-wasm").web(true)?.generate(sh.current_dir().join(PACKAGE))?;
    optimise(sh, tools, format!("{PACKAGE}/mpiconf-wasm_bg.wasm"))?;
    minify(sh, tools, PACKAGE, [Path::new(PACKAGE).join("mpiconf-wasm.js")])?;

    let (version, dist) = (env!("CARGO_PKG_VERSION"), sh.current_dir().join("dist"));
    let _folder = sh.push_dir(PACKAGE);
    cmd!(sh, "npm pkg set version={version}").quiet().run()?;
    cmd!(sh, "npm pack --silent --pack-destination {dist}").quiet().run()?;
    Ok(())
}

fn minify(sh: &Shell, tools: &Toolchain, folder: &str, files: impl IntoIterator<Item = PathBuf>) -> Result<()> {
    // A browser that is too old must still read the script that tells it so.
    let options = ["--minify", "--target=es2020", "--allow-overwrite", "--log-level=warning"];
    Ok(tools.esbuild(sh)?.args(options).arg(format!("--outdir={folder}")).args(files).run()?)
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
