//! `mpiconf explain`

use std::process::ExitCode;

use anyhow::Result;

use crate::output::{self, Format};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A rule's id, as findings give it, or a flag of configure
    #[arg(value_name = "RULE|FLAG", allow_hyphen_values = true)]
    topic: String,
    /// How to print the answer
    #[arg(long, value_enum, ignore_case = true, default_value_t = Format::Text)]
    format: Format,
}

const EXAMPLES: &str = "\
Examples:
  mpiconf explain openmpi/btl-uct
  mpiconf explain --with-verbs";

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let explanation = mpiconf::explain(&self.topic)?;
        match self.format {
            Format::Text => output::styled(&output::explanation::render(&explanation))?,
            Format::Json => output::json(&explanation)?,
        }
        Ok(ExitCode::SUCCESS)
    }
}
