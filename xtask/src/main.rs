//! Development tasks, run as `cargo xtask TASK`.

mod bench;
mod installs;
mod test;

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
    /// Measure speed beside hpccm and grep, in one run.
    Bench,
}

fn main() -> Result<()> {
    let task = Task::parse();
    let sh = Shell::new()?;
    sh.change_dir(root());
    match task {
        Task::Test => test::run(&sh),
        Task::Installs => installs::run(&sh),
        Task::Bench => bench::run(&sh),
    }
}

/// The workspace's folder.
fn root() -> &'static Path {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.parent().unwrap_or(xtask)
}
