//! What each kind of case must show.

use anyhow::{Context, Result, ensure};
use mpiconf::{Finding, Format, Step};

use super::{
    cases::{Broken, Cases, Recommended},
    workshop::{Run, Workshop},
};
use crate::import::{scripts::Scripts, source::read};

const ONE_JOB: [&str; 2] = ["rank 0 of 2, sum 3", "rank 1 of 2, sum 3"];

pub struct Judge<'a> {
    pub workshop: &'a Workshop<'a>,
    pub cases: &'a Cases,
}

impl Judge<'_> {
    /// The line configures as meant. Where the case builds it, the build verifies and launches.
    pub fn recommended(&self, case: &Recommended) -> Result<Step> {
        let step = case.step()?;
        let run = if case.build { self.build(case)? } else { self.workshop.configure(&case.release, &step.command)? };
        self.ensure_configured(&case.release, &step.command, &run)?;
        for text in &case.shows {
            ensure!(says(&run.output, text), "configure did not print \"{text}\"; see {}", run.log.display());
        }
        if case.build {
            let on_hardware = |command: &str| case.needs_hardware.iter().any(|part| command.contains(part));
            for check in step.verify.iter().filter(|check| check.needs_cluster && !on_hardware(&check.command)) {
                self.ensure_prints(case, &check.command, &[&check.expect])?;
            }
            for line in &step.launch {
                self.ensure_prints(case, line, &ONE_JOB)?;
            }
        }
        Ok(step)
    }

    /// The mistake is real, `check` names it first, and its fixed line, which is returned, configures.
    pub fn broken(&self, case: &Broken) -> Result<Option<String>> {
        let run = if case.configures() {
            self.workshop.configure(&case.release, &case.command)?
        } else {
            self.launch(&case.name, self.cases.build_of(&case.release)?, &case.command)?
        };
        let see = || format!("see {}", run.log.display());
        for line in case.excerpt.lines() {
            ensure!(says(&run.output, line), "the output lacks \"{line}\"; {}", see());
        }
        cause(case, &run.output).with_context(see)?;
        let report = mpiconf::check(case.paste(&run.output, true), &case.request()?)?;
        let fixed = report.commands.into_iter().find_map(|command| command.fixed);
        if let Some(line) = &fixed {
            self.ensure_configured(&case.release, line, &self.workshop.configure(&case.release, line)?)?;
        }
        Ok(fixed)
    }

    /// Runs the exported script, and returns its configure phase.
    fn build(&self, case: &Recommended) -> Result<Run> {
        let source = self.workshop.source(&case.release)?;
        let script = mpiconf::export(&case.request()?, Format::Shell)?;
        let run = self.workshop.once(&source, &script, Some(&case.folder()))?;
        run.ensure_success("the exported script")?;
        let log = run.log.with_file_name(format!("{}-{}.configure.log", source.package, source.version));
        Ok(Run { succeeded: true, output: read(&log)?, log })
    }

    fn ensure_configured(&self, release: &str, line: &str, run: &Run) -> Result<()> {
        run.ensure_success(line)?;
        ensure!(!run.output.contains("unrecognized options"), "an option was ignored; see {}", run.log.display());
        // MPICH 4.0 ignores an option without a word, so ask the scripts themselves.
        let scripts = Scripts::read(self.workshop.sh, &self.workshop.source(release)?)?;
        for word in line.split_whitespace() {
            let name = word.split('=').next().unwrap_or(word).trim_matches(['"', '\'']);
            let name = name.replacen("--without-", "--with-", 1).replacen("--disable-", "--enable-", 1);
            let is_option = name.starts_with("--with-") || name.starts_with("--enable-");
            ensure!(!is_option || scripts.declares(&name), "no script of {release} declares {word}");
        }
        Ok(())
    }

    fn ensure_prints(&self, case: &Recommended, command: &str, texts: &[&str]) -> Result<()> {
        println!("  {command}");
        let run = self.launch(&case.name, case, command)?;
        run.ensure_success(command)?;
        for text in texts {
            ensure!(run.output.contains(text), "{command} did not print \"{text}\"; see {}", run.log.display());
        }
        Ok(())
    }

    /// Runs a command under the Slurm that was built, with the run-time settings of both plans.
    fn launch(&self, name: &str, case: &Recommended, command: &str) -> Result<Run> {
        let (mut setup, mut slurm_conf) = (String::new(), String::new());
        let slurm = self.cases.build_of("slurm")?;
        for build in [slurm].into_iter().chain((case.name != slurm.name).then_some(case)) {
            self.build(build)?;
            setup += &format!("PATH=\"{0}/bin:{0}/sbin:$PATH\"\n", build.prefix());
            for setting in build.step()?.runtime {
                match setting.kind.as_str() {
                    "env" => setup += &format!("export {}=\"{}\"\n", setting.name, setting.value),
                    "slurm.conf" => slurm_conf += &format!("{}={}\n", setting.name, setting.value),
                    _ => {}
                }
            }
        }
        setup += &format!("export SLURM_SETTINGS='{slurm_conf}' {}\n", case.stand_in);
        if !case.release.starts_with("slurm") {
            setup += &format!("\"{}/bin/mpicc\" app.c -o app\n", case.prefix());
        }
        self.workshop.on_cluster(name, &setup, command)
    }
}

/// The first finding of `check`, which must be the case's rule.
pub fn cause(case: &Broken, output: &str) -> Result<Finding> {
    let report = mpiconf::check(case.paste(output, case.needs_command), &case.request()?)?;
    let rules: Vec<_> = report.findings.iter().map(|finding| finding.rule.clone()).collect();
    let first = report.findings.into_iter().next().filter(|finding| finding.rule == case.rule);
    first.with_context(|| format!("check found {rules:?}, where {} should come first", case.rule))
}

fn says(output: &str, text: &str) -> bool {
    let collapsed = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    collapsed(output).contains(&collapsed(text))
}
