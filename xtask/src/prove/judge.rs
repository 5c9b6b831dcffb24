//! What a recommended line and a mistake must show.

use anyhow::{Context, Result, ensure};
use mpiconf::{Finding, Format, Plan, Request, Severity, Step};

use super::{
    cases::{Broken, Cases, Depth, Recommended, release_of},
    cluster::Cluster,
    workshop::{Job, Run, Workshop},
};
use crate::import::scripts::Scripts;

pub struct Judge<'a> {
    pub workshop: &'a Workshop<'a>,
    pub cases: &'a Cases,
}

/// What a mistake showed.
pub struct Diagnosed {
    /// The words at which its rule fired: the command's flag, and the output's message.
    pub words: Vec<String>,
    pub was_fixed: bool,
}

impl Judge<'_> {
    /// The lines configure as meant, and whatever else the case runs works.
    pub fn recommended(&self, case: &Recommended) -> Result<Plan> {
        let plan = case.plan()?;
        let cluster = Cluster { workshop: self.workshop, cases: self.cases };
        let mut printed = String::new();
        match case.run {
            Depth::Configure => {
                let step = &plan.steps[0];
                let run = self.workshop.configure(&case.release, &step.command, &case.compile)?;
                self.ensure_configured(&case.release, &step.command, &run, case.bundled_option.as_deref())?;
                let made = (!case.compile.is_empty()).then_some("make.log");
                for log in ["output.log", "config.log"].into_iter().chain(made) {
                    read_back(case, &plan, step, &run.beside(log)?)?;
                }
                printed = run.output;
            }
            Depth::Build => {
                let run = cluster.build(case)?;
                for step in &plan.steps {
                    let log = |phase| run.beside(&format!("{}-{}.{phase}.log", step.package, step.version));
                    let configured = log("configure")?;
                    self.ensure_configured(&release_of(step), &step.command, &configured, None)?;
                    read_back(case, &plan, step, &configured)?;
                    read_back(case, &plan, step, &log("install")?)?;
                    printed += &configured.output;
                }
                cluster.try_out(case, &plan)?;
            }
            Depth::Binary => cluster.try_out(case, &plan)?,
            Depth::Rpmbuild => printed = self.through(case, Format::Rpmbuild)?,
            Depth::Easybuild => printed = self.through(case, Format::EasyBuild)?,
        }
        for text in &case.shows {
            ensure!(says(&printed, text), "it did not print \"{text}\"");
        }
        Ok(plan)
    }

    /// The mistake is real, `check` names it first, and its fixed line configures.
    pub fn broken(&self, case: &Broken) -> Result<Diagnosed> {
        let run = if case.configures() {
            self.workshop.configure(&case.release, &case.command, &[])?
        } else {
            let cluster = Cluster { workshop: self.workshop, cases: self.cases };
            cluster.on_one_node(&case.name, self.cases.build_of(&case.release)?, &case.command)?
        };
        let see = || format!("see {}", run.log.display());
        for line in case.excerpt.lines() {
            ensure!(says(&run.output, line), "the output lacks \"{line}\"; {}", see());
        }
        cause(case, &run.output).with_context(see)?;
        let report = mpiconf::check(case.paste(&run.output, true), &case.request()?)?;
        let fixed = report.commands.into_iter().find_map(|command| command.fixed);
        if let Some(line) = &fixed {
            self.ensure_configured(&case.release, line, &self.workshop.configure(&case.release, line, &[])?, None)?;
        }
        Ok(Diagnosed { words: words(case, &run.output)?, was_fixed: fixed.is_some() })
    }

    /// Gives an export to its own tool, and returns what that printed.
    fn through(&self, case: &Recommended, format: Format) -> Result<String> {
        let export = mpiconf::export(&case.request()?, format)?;
        let mut script = format!("cat >export <<'END_OF_EXPORT'\n{export}END_OF_EXPORT\n");
        script += &format!("\"$FILES/through-{format}\" export\n");
        if format == Format::EasyBuild {
            crate::tools::install_easybuild(self.workshop.sh, &self.workshop.folder.join("easybuild"))?;
        }
        let run = self.workshop.once(&Job { releases: vec![case.release.clone()], script, ..Job::default() })?;
        run.ensure_success(&format.to_string())?;
        Ok(run.output)
    }

    fn ensure_configured(&self, release: &str, line: &str, run: &Run, bundled: Option<&str>) -> Result<()> {
        run.ensure_success(line)?;
        let mut unknown = run.output.lines().filter_map(|line| line.split_once("unrecognized options: "));
        ensure!(
            unknown.all(|(_, options)| Some(options) == bundled),
            "an option was ignored; see {}",
            run.log.display()
        );
        // MPICH 4.0 ignores an option without a word, so ask the scripts themselves.
        let scripts = Scripts::read(self.workshop.sh, &self.workshop.source(release)?)?;
        for word in line.split_whitespace() {
            let name = word.split('=').next().unwrap_or(word).trim_matches(['"', '\'']);
            let name = name.replacen("--without-", "--with-", 1).replacen("--disable-", "--enable-", 1);
            let is_option = name.starts_with("--with-") || name.starts_with("--enable-");
            let is_excused = Some(&name[..]) == bundled;
            ensure!(!is_option || is_excused || scripts.declares(&name), "no script of {release} declares {word}");
        }
        Ok(())
    }
}

/// `check` finds nothing grave in a log of a success: alone, or beside the site, except what the plan said itself.
fn read_back(case: &Recommended, plan: &Plan, step: &Step, run: &Run) -> Result<()> {
    let mut site = case.request()?;
    site.packages = release_of(step).parse().into_iter().collect();
    for (request, said) in [(&Request::default(), &[][..]), (&site, &plan.findings)] {
        let is_alarm =
            |found: &Finding| found.severity != Severity::Note && said.iter().all(|own| own.rule != found.rule);
        let alarms: Vec<_> = mpiconf::check(&run.output, request)?.findings.into_iter().filter(is_alarm).collect();
        ensure!(alarms.is_empty(), "check objects to {}: {alarms:#?}", run.log.display());
    }
    Ok(())
}

/// The first finding of `check`, which must be the case's rule.
pub fn cause(case: &Broken, output: &str) -> Result<Finding> {
    let report = mpiconf::check(case.paste(output, case.needs_command), &case.request()?)?;
    let rules: Vec<_> = report.findings.iter().map(|finding| finding.rule.clone()).collect();
    let first = report.findings.into_iter().next().filter(|finding| finding.rule == case.rule);
    first.with_context(|| format!("check found {rules:?}, where {} should come first", case.rule))
}

/// Where the case's rule fires in its command, its output, and both.
fn words(case: &Broken, output: &str) -> Result<Vec<String>> {
    let mut words = Vec::new();
    for text in [case.paste("", true), case.paste(output, false), case.paste(output, true)] {
        let findings = mpiconf::check(&text, &case.request()?)?.findings;
        for place in findings.iter().filter(|found| found.rule == case.rule).filter_map(|found| found.place) {
            let lines = text.lines().zip(1..).take(place.end_line).skip(place.line - 1).map(|(line, number)| {
                let end = if number == place.end_line { place.end_column - 1 } else { usize::MAX };
                line.chars().take(end).skip(if number == place.line { place.column - 1 } else { 0 }).collect()
            });
            words.push(collapsed(&lines.collect::<Vec<String>>().join(" ")));
        }
    }
    Ok(words)
}

fn says(output: &str, text: &str) -> bool {
    collapsed(output).contains(&collapsed(text))
}

fn collapsed(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
