//! `mpiconf presets`

use std::process::ExitCode;

use anyhow::Result;
use mpiconf::PresetInfo;

use crate::output::{
    self, Format,
    page::{CODE, Page},
};

#[derive(clap::Args)]
pub struct Args {
    /// How to print the list
    #[arg(long, value_enum, ignore_case = true, default_value_t = Format::Text)]
    format: Format,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let presets = mpiconf::catalog().presets;
        match self.format {
            Format::Text => output::styled(&render(&presets))?,
            Format::Json => output::json(&presets)?,
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn render(presets: &[PresetInfo]) -> String {
    let mut page = Page::default();
    for preset in presets {
        page.heading(0, &preset.id);
        page.prose(2, &format!("{}: {}.", preset.title, preset.description));
        let flags: Vec<_> = preset.request.pairs().iter().map(|(key, value)| format!("--{key} {value}")).collect();
        page.line(2, CODE, &flags.join(" "));
        preset.assumptions.iter().for_each(|assumption| page.prose(2, &assumption.message));
    }
    page.0
}
