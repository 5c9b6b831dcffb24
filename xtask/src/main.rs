//! Development tasks, run as `cargo xtask TASK`.

mod at_once;
mod bench;
mod citations;
mod dist;
mod docs;
mod import;
mod installs;
#[cfg(test)]
mod layout;
mod new_component;
mod prove;
mod schema;
mod serve;
mod test;
mod toolchain;
mod tools;
mod typescript;
mod web;

use std::path::Path;

use anyhow::Result;
use clap::Parser;
use xshell::Shell;

/// Development tasks of mpiconf.
#[derive(Parser)]
enum Task {
    /// Run the linters and every test, installing what they need.
    Test,
    /// Package the crates, install them from git outside the checkout, and run them.
    Installs,
    /// Build a copy with the made-up library of docs/components.md, and look for it everywhere.
    TestComponent,
    /// Measure speed beside hpccm and grep, in one run.
    Bench,
    /// Run only the checks of the wizard and the npm package.
    TestWeb,
    /// Run only the checks of the exports in shellcheck, Lmod, RPM and EasyBuild.
    TestTools,
    /// Build the static site and the npm tarball into dist/, and print the sizes.
    Dist,
    /// Build the wizard and serve it on this machine.
    Serve {
        /// The port to listen on; 0 takes a free one.
        #[arg(long, default_value_t = 8080)]
        port: u16,
    },
    /// Write the npm package's TypeScript types from the Rust ones.
    Types,
    /// Write the rule reference, docs/rules.md, and the JSON Schemas.
    Docs {
        /// Fail if it is out of date, and write nothing.
        #[arg(long)]
        check: bool,
    },
    /// Add a release's configure options to the tables, and print what changed.
    Import(import::Args),
    /// Check the cited upstream files against local copies of their repositories.
    Citations(citations::Args),
    /// Add only a release's error messages to the index, as import does too.
    ImportMessages(import::messages::Args),
    /// Try the advice on real builds and launches. It takes hours, and resumes.
    Prove(prove::Args),
}

fn main() -> Result<()> {
    let task = Task::parse();
    let sh = Shell::new()?;
    sh.change_dir(root());
    match task {
        Task::Test => test::run(&sh),
        Task::Installs => installs::run(&sh),
        Task::TestComponent => new_component::test(&sh),
        Task::Bench => bench::run(&sh),
        Task::TestTools => tools::test(&sh),
        Task::TestWeb => web::test(&sh),
        Task::Dist => dist::run(&sh),
        Task::Serve { port } => serve::run(&sh, port),
        Task::Types => Ok(sh.write_file(typescript::FILE, typescript::declarations()?)?),
        Task::Docs { check } => docs::run(&sh, check),
        Task::Import(args) => import::run(&sh, &args),
        Task::Citations(args) => citations::run(&sh, &args),
        Task::ImportMessages(args) => import::messages::run(&sh, &args),
        Task::Prove(args) => prove::run(&sh, &args),
    }
}

/// The workspace's folder.
fn root() -> &'static Path {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.parent().unwrap_or(xtask)
}
