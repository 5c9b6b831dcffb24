//! `cargo xtask installs`: the crates as their users get them, outside the checkout.
//! The git installs see what is committed.

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

pub fn run(sh: &Shell) -> Result<()> {
    let root = crate::root();
    let url = format!("file://{}", root.display());
    // Sharing the build folder saves compiling every dependency three more times.
    let _target = sh.push_env("CARGO_TARGET_DIR", root.join("target"));
    // As in the workspace's profile, which a crate outside it does not have.
    let _profile = sh.push_env("CARGO_PROFILE_DEV_DEBUG", "false");
    cmd!(sh, "cargo package --quiet --allow-dirty --package mpiconf-model --package mpiconf --package mpiconf-cli")
        .run()?;

    let outside = sh.create_temp_dir()?;
    let _outside = sh.push_dir(outside.path());
    cmd!(sh, "cargo install --quiet --debug --locked --root . --git {url} mpiconf-cli").run()?;
    let answer = cmd!(sh, "bin/mpiconf recommend openmpi --fabric connectx-6").read()?;
    ensure!(answer.contains("--with-ucx"), "the installed command answered:\n{answer}");

    let manifest = format!("[package]\nname = 'user'\nedition = '2024'\n[dependencies]\nmpiconf.git = {url:?}\n");
    sh.write_file("Cargo.toml", manifest)?;
    sh.create_dir("src")?;
    sh.copy_file(root.join("core/examples/site_stack.rs"), "src/main.rs")?;
    let answer = cmd!(sh, "cargo run --quiet").read()?;
    ensure!(answer.contains("--with-device=ch4:ucx"), "a program that uses the crate printed:\n{answer}");
    let tree = cmd!(sh, "cargo tree --edges normal --prefix none").read()?;
    ensure!(!["clap", "wasm-bindgen", "yew", "toml"].iter().any(|name| tree.contains(name)), "it depends on:\n{tree}");
    println!("installs: packaged, installed from git and run");
    Ok(())
}
