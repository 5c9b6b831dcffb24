//! `mpiconf recommend`

use std::process::ExitCode;

use anyhow::Result;

use crate::{output, site::SiteArgs};

/// Give the configure lines for a site, with a reason and a source for each flag
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// What to build; several are made to agree and come in build order
    #[arg(value_name = "PACKAGE[@VERSION]")]
    packages: Vec<String>,
    /// How to print the answer
    #[arg(long, value_enum, ignore_case = true, default_value_t = Format::Text)]
    format: Format,
    #[command(flatten)]
    site: SiteArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

const EXAMPLES: &str = "\
Examples:
  mpiconf recommend openmpi@5.0.7 --fabric connectx-6 --scheduler slurm --with ucx@1.18.1=/opt/ucx
  mpiconf recommend slurm@24.11 openmpi mpich --fabric infiniband --prefix /opt/hpc
  mpiconf recommend mvapich@4.0 --platform cray-ex --fabric slingshot-11 --scheduler slurm --gpu rocm";

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let plan = mpiconf::recommend(&self.site.request(&self.packages)?)?;
        match self.format {
            Format::Text => output::styled(&output::plan::render(&plan))?,
            Format::Json => output::json(&plan)?,
        }
        Ok(output::status(plan.has_errors()))
    }
}
