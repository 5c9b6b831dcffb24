//! `mpiconf completions` and `mpiconf man`

use std::process::ExitCode;

use anyhow::Result;
use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

use crate::output;

pub fn completions(mut command: Command, shell: Shell) -> Result<ExitCode> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "mpiconf", &mut script);
    print(&script)
}

/// One page, with a section for each subcommand.
pub fn manual(command: Command) -> Result<ExitCode> {
    let mut command = command.disable_help_subcommand(true);
    // Subcommands get their arguments only when they are built.
    command.build();
    let mut page = Vec::new();
    let whole = Man::new(command.clone());
    whole.render_title(&mut page)?;
    whole.render_name_section(&mut page)?;
    whole.render_synopsis_section(&mut page)?;
    whole.render_extra_section(&mut page)?;
    for subcommand in command.get_subcommands() {
        let name = format!("mpiconf {}", subcommand.get_name());
        let part = Man::new(subcommand.clone().bin_name(&name).mut_args(|arg| arg.help_heading(None)));
        let mut sections = Vec::new();
        part.render_description_section(&mut sections)?;
        part.render_synopsis_section(&mut sections)?;
        part.render_options_section(&mut sections)?;
        let subsections = String::from_utf8(sections)?.replace("\n.SH ", "\n.SS ");
        page.extend(format!(".SH \"{}\"\n{subsections}", name.to_uppercase()).bytes());
    }
    print(&page)
}

fn print(text: &[u8]) -> Result<ExitCode> {
    output::plain(str::from_utf8(text)?)?;
    Ok(ExitCode::SUCCESS)
}
