//! The `mpiconf` command: arguments, files and the terminal.

mod choices;
mod commands;
mod output;
mod probe;
mod site;
mod site_file;

use std::{io, process::ExitCode};

use clap::{CommandFactory, Parser};

/// The right ./configure lines for Open MPI, MPICH, MVAPICH and Slurm.
#[derive(Parser)]
#[command(name = "mpiconf", version, after_help = AFTER_HELP)]
enum Cli {
    Recommend(commands::recommend::Args),
    Check(commands::check::Args),
    Explain(commands::explain::Args),
    Detect(commands::detect::Args),
    Presets(commands::presets::Args),
    /// Print the completion script for a shell
    Completions {
        shell: clap_complete::Shell,
    },
    /// Print the manual page, as roff
    Man,
}

const AFTER_HELP: &str = "\
Examples:
  mpiconf recommend openmpi --fabric connectx-6 --scheduler slurm
  mpiconf check config.log

Exit status: 0 without errors, 1 with an error finding, 2 for a wrong call or unusable input.";

fn main() -> ExitCode {
    let outcome = match Cli::parse() {
        Cli::Recommend(args) => args.run(),
        Cli::Check(args) => args.run(),
        Cli::Explain(args) => args.run(),
        Cli::Detect(args) => args.run(),
        Cli::Presets(args) => args.run(),
        Cli::Completions { shell } => commands::help::completions(Cli::command(), shell),
        Cli::Man => commands::help::manual(Cli::command()),
    };
    outcome.unwrap_or_else(|error| {
        if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        output::complain(&error);
        ExitCode::from(2)
    })
}
