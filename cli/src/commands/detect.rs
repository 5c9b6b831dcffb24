//! `mpiconf detect`

use std::{path::PathBuf, process::ExitCode};

use anyhow::Result;

use crate::{output, probe, site_file};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Read the files under DIR, and run no tool or compiler
    #[arg(long, value_name = "DIR")]
    root: Option<PathBuf>,
    /// Print the shell probe, to run on a node without mpiconf
    #[arg(long, exclusive = true)]
    probe: bool,
    /// Read the probe's saved output, or - for standard input
    #[arg(long, value_name = "FILE", conflicts_with = "root")]
    from: Option<PathBuf>,
    /// How to print the answer
    #[arg(long, value_enum, ignore_case = true, default_value_t = Format::Toml)]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Toml,
    Json,
}

const EXAMPLES: &str = "\
Examples:
  mpiconf detect > site.toml
  mpiconf detect --probe | ssh node01 sh | mpiconf detect --from - > site.toml";

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        if self.probe {
            output::plain(mpiconf::PROBE)?;
            return Ok(ExitCode::SUCCESS);
        }
        let node = match &self.from {
            Some(path) => mpiconf::detect(&site_file::small_text(path)?)?,
            None => probe::this_node(self.root.as_deref())?,
        };
        match self.format {
            Format::Toml => output::plain(&node.site_file)?,
            Format::Json => output::json(&node)?,
        }
        Ok(ExitCode::SUCCESS)
    }
}
