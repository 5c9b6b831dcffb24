//! `cargo xtask test`: everything that CI runs.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{at_once::at_once, web};

pub fn run(sh: &Shell) -> Result<()> {
    cmd!(sh, "cargo fmt --all --check").run()?;
    cmd!(sh, "cargo clippy --workspace --all-targets -- -D warnings").run()?;
    // Each of these leaves a core idle for much of its time.
    at_once(sh, &[native, web::build], |sh, task| task(sh))?;
    web::test_built(sh)
}

fn native(sh: &Shell) -> Result<()> {
    cmd!(sh, "cargo test --workspace").run()?;
    crate::docs::run(sh, true)?;
    crate::tools::test(sh)?;
    crate::installs::run(sh)?;
    crate::new_component::test(sh)
}
