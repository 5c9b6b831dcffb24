//! Checks each file of `rules/` and compiles it.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use anyhow::{Context, Result, bail, ensure};

use super::{
    components::Components,
    condition::Compiler,
    files::{kept, read_folder, read_toml},
    rule_file::RuleFile,
    vocabulary::Vocabulary,
};
use crate::rule::{Case, Confidence, Edit, Evidence, Head, LogPart, Signature};

pub struct Rules {
    /// Sorted by id.
    pub all: Vec<Rule>,
    pub signatures: Vec<Signature>,
}

impl Rules {
    fn log_cases(&self) -> impl Iterator<Item = &Case> {
        self.all.iter().flat_map(|rule| &rule.log_part.cases)
    }

    /// The names of the causes that code finds.
    pub fn causes(&self) -> BTreeSet<&'static str> {
        self.log_cases().map(|case| case.cause).filter(|name| !name.is_empty()).collect()
    }
}

/// It is packed in parts, so that a program that only recommends links none of the diagnosis.
pub struct Rule {
    pub head: Head,
    /// Whether code raises it.
    pub raised: bool,
    /// The cases that judge a command, or the one that is raised.
    pub command_cases: Vec<Case>,
    pub log_part: LogPart,
}

pub fn load(folder: &Path, components: &Components, vocabulary: &Vocabulary) -> Result<Rules> {
    let mut files = BTreeMap::new();
    for group in fs::read_dir(folder)? {
        let group = group?;
        let named = |(name, file)| (format!("{}/{name}", group.file_name().display()), file);
        files.extend(read_folder(&group.path(), read_toml::<RuleFile>)?.into_iter().map(named));
    }
    let mut compiler = Compiler { components, vocabulary, signatures: Vec::new() };
    let (mut all, mut faults) = (Vec::new(), Vec::new());
    for (id, file) in &files {
        match rule(id, file, &files, &mut compiler) {
            Ok(rule) => all.push(rule),
            Err(fault) => faults.push(format!("rules/{id}.toml: {fault:#}")),
        }
    }
    ensure!(faults.is_empty(), "\n{}", faults.join("\n"));
    let rules = Rules { all, signatures: compiler.signatures };
    for name in rules.causes().into_iter().filter(|&name| name != "advice") {
        let general = rules.log_cases().filter(|case| case.cause == name && case.packages.is_empty());
        ensure!(general.count() == 1, "the cause {name} needs exactly one case without packages");
    }
    Ok(rules)
}

fn rule(id: &str, file: &RuleFile, all: &BTreeMap<String, RuleFile>, compiler: &mut Compiler<'_>) -> Result<Rule> {
    let title = kept(file.title.as_ref().context("it has no title")?);
    if file.raised {
        let has_only_causes = file.case.iter().all(|case| case.cause.is_some());
        ensure!(!file.can_fire() && has_only_causes, "a raised rule has no conditions");
    } else {
        let cases = || file.case.iter().chain([file]);
        ensure!(!file.fires.is_empty() || cases().any(|case| !case.shows.is_empty()), "it needs a [[fires]] example");
        ensure!(
            !file.quiet.is_empty() || cases().all(|case| case.when.is_none()),
            "a `when` needs a [[quiet]] example"
        );
    }
    let mut written: Vec<_> = file.case.iter().map(|case| case.clone().within(file)).collect();
    if let Some(id) = &file.inherits {
        let other = all.get(id).with_context(|| format!("it inherits from {id}, which is no rule"))?;
        let own = |case: &RuleFile| RuleFile {
            packages: file.packages.clone(),
            folds: file.folds.clone(),
            ..case.clone().within(other)
        };
        written.extend(other.case.iter().filter(|case| case.cause.is_some()).map(own));
    }
    if file.can_fire() || file.raised || written.is_empty() {
        written.push(file.clone());
    }
    let (mut command_cases, mut cases) = (Vec::new(), Vec::new());
    for (position, item) in written.iter().enumerate() {
        ensure!(item.can_fire() || file.raised, "a case has no `when`, `log` or `cause`");
        if let Some(unknown) = item.folds.iter().flatten().find(|folded| !all.contains_key(*folded)) {
            bail!("it folds {unknown}, which is no rule");
        }
        let part = if item.when.is_some() || item.raised { &mut command_cases } else { &mut cases };
        part.push(case(item, position, compiler)?);
    }
    let mut judges = 0;
    for (index, package) in compiler.components.packages().enumerate() {
        let applies = |case: &Case| case.packages.is_empty() || case.packages.iter().any(|(id, _)| *id == package.id);
        judges |= u32::from(!file.raised && command_cases.iter().any(applies)) << index;
    }
    Ok(Rule {
        head: Head { id: kept(id), judges },
        raised: file.raised,
        command_cases,
        log_part: LogPart { title, cases },
    })
}

fn case(case: &RuleFile, position: usize, compiler: &mut Compiler<'_>) -> Result<Case> {
    let components = compiler.components;
    let text = |name: &str, text: &Option<String>| {
        fill(text.as_ref().with_context(|| format!("it has no {name}"))?, case, components).map(kept)
    };
    let sources: Vec<_> = case.sources.iter().flatten().map(kept).collect();
    ensure!(!sources.is_empty() && sources.iter().all(|url| url.starts_with("http")), "it needs sources, as addresses");
    let adds = case.edit.iter().any(|edit| matches!(edit, Edit::Set(_) | Edit::Append(_) | Edit::Env(_)));
    let reason = match &case.reason {
        None if adds && case.when.is_some() => bail!("an edit that adds to a line needs a reason"),
        None => "",
        reason => text("reason", reason)?,
    };
    let symptom = case.symptom.unwrap_or_default();
    let evidence = case.evidence.context("it has no evidence")?;
    ensure!(evidence != Evidence::Run, "only a recorded case of `cargo xtask prove` gives the evidence run");
    // What caused a message for one reporter need not be its only cause.
    let is_hearsay =
        evidence == Evidence::Reported && !case.log.is_empty() && case.when.is_none() && case.edit.is_empty();
    let is_doubtful = (symptom && case.cause.is_none()) || is_hearsay;
    Ok(Case {
        position,
        packages: case.packages.iter().flatten().map(|text| compiler.package(text)).collect::<Result<_>>()?,
        severity: case.severity.context("it has no severity")?,
        confidence: case.confidence.unwrap_or(if is_doubtful { Confidence::Likely } else { Confidence::Certain }),
        when: case.when.as_ref().map(|when| compiler.conditions(when)).transpose()?,
        log: case.log.iter().map(|text| compiler.signature(text)).collect::<Result<_>>()?,
        log_when: compiler.conditions(&case.log_when)?,
        cause: kept(case.cause.as_deref().unwrap_or_default()),
        about: case.about.iter().map(|id| Ok(kept(&components.get(id)?.id))).collect::<Result<_>>()?,
        message: text("message", &case.message)?,
        fix: text("fix", &case.fix)?,
        tell: if case.tell.is_some() { text("tell", &case.tell)? } else { "" },
        edit: case.edit.iter().map(edit).collect(),
        reason,
        precaution: case.precaution.unwrap_or_default(),
        symptom,
        fallback: !case.case.is_empty() && !case.raised,
        folds: case.folds.iter().flatten().map(kept).collect(),
        sources,
        alike: Vec::new(),
        evidence,
    })
}

fn edit(edit: &Edit<String>) -> Edit<&'static str> {
    match edit {
        Edit::Set(flag) => Edit::Set(kept(flag)),
        Edit::Remove(flag) => Edit::Remove(kept(flag)),
        Edit::Rename(flag, name) => Edit::Rename(kept(flag), kept(name)),
        Edit::Append(flag) => Edit::Append(kept(flag)),
        Edit::Env(assignment) => Edit::Env(kept(assignment)),
        Edit::Unset(name) => Edit::Unset(kept(name)),
    }
}

/// Fills what is known now, and checks that the library can fill the rest.
fn fill(template: &str, case: &RuleFile, components: &Components) -> Result<String> {
    let mut text = template.to_owned();
    for (name, value) in &case.vars {
        text = text.replace(&format!("{{{name}}}"), value);
    }
    while let Some((before, (id, after))) =
        text.split_once("{install:").and_then(|(before, rest)| Some((before, rest.split_once('}')?)))
    {
        text = format!("{before}{}{after}", components.get(id)?.install());
    }
    for (at, _) in text.match_indices('{').filter(|(at, _)| !text[..*at].ends_with(['$', '%'])) {
        let name = text[at + 1..].split('}').next().unwrap_or_default();
        let known = match name {
            "package" | "version" => true,
            "1" | "2" => !case.log.is_empty(),
            _ => (case.raised || case.cause.is_some()) && !name.contains(':'),
        };
        ensure!(known, "nothing fills {{{name}}}");
    }
    Ok(text)
}
