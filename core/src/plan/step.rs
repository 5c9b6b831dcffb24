//! Turns a finished draft into a step of the plan.

use std::collections::BTreeMap;

use super::{
    advice::PREFIX,
    answer::{Flag, Step, Verification},
    draft::Draft,
};
use crate::{command::Token, finding::Evidence, knowledge::evidence, shell};

const PARALLEL_MAKE: &str = "make -j \"$(nproc)\"";

pub(super) fn of(draft: &Draft, prefix: &str, needs: Vec<usize>) -> Step {
    let Draft { line, advice, .. } = draft;
    let build = draft.component.build.as_ref();
    let prefix_flag = format!("{}={prefix}", build.and_then(|build| build.prefix.as_deref()).unwrap_or("--prefix"));
    let own_folder = draft.explained(&prefix_flag, "Where it is installed.", draft.manual());
    let mut command = line.command.clone();
    command.arguments.insert(0, Token::new(prefix_flag));

    let with_prefix = |text: &str| text.replace(PREFIX, &shell::word(prefix));
    let arguments = command.arguments.iter().map(|word| word.written.as_str()).collect::<Vec<_>>().join(" ");
    // In one pass, so that braces in a user's folder stay text.
    let installed = |text: &str| {
        let parts = text.split("{arguments}").map(|part| with_prefix(&part.replace("{prefix}", PREFIX)));
        parts.collect::<Vec<_>>().join(&arguments)
    };
    let prepare: String = build.iter().flat_map(|build| &build.prepare).map(|first| installed(first) + "; ").collect();
    let install = match build.filter(|build| !build.install.is_empty()) {
        Some(build) => build.install.iter().map(|then| installed(then)).collect(),
        None => [PARALLEL_MAKE, "make install"].iter().chain(&advice.also_install).map(|&then| then.into()).collect(),
    };
    let unsets = command.unset.iter().map(|name| format!("unset {name}"));
    let variables = unsets.chain(command.assignments.iter().map(|token| token.text.clone()));
    // `collect` would link the standard library's sort.
    let mut env = BTreeMap::new();
    env.extend(command.unset.iter().map(|name| (name.clone(), None)));
    let assigned = command.assignments.iter().filter_map(|token| token.text.split_once('='));
    env.extend(assigned.map(|(name, value)| (name.to_owned(), Some(value.to_owned()))));
    let in_use = |name: &String| command.value(name).is_some_and(|value| !matches!(value, "no" | "embedded"));
    let checks = advice.verify.iter().filter(|(_, options)| options.is_empty() || options.iter().any(in_use));
    let labelled = |flag: Flag| match evidence::of_flag(&draft.component.id, &draft.release, &flag.flag) {
        None => flag,
        result => Flag { evidence: Evidence::Run, result, ..flag },
    };
    let (tarball, sum) = draft.component.archive(&draft.release);
    Step {
        package: draft.component.id.clone(),
        version: draft.release.to_string(),
        title: draft.title(),
        tarball,
        sha256: sum.map(str::to_owned),
        prefix: prefix.to_owned(),
        needs,
        requires: advice.requires.clone(),
        command: format!("{prepare}{command}"),
        env,
        env_reasons: variables.filter_map(|text| line.why(&text)).map(labelled).collect(),
        flags: [own_folder]
            .into_iter()
            .chain(line.command.arguments.iter().filter_map(|word| line.why(&word.text)))
            .map(labelled)
            .collect(),
        install,
        runtime: advice.runtime.clone(),
        launch: advice.launch.iter().map(|command| with_prefix(command)).collect(),
        verify: checks
            .map(|(check, _)| Verification { command: with_prefix(&check.command), ..check.clone() })
            .collect(),
    }
}
