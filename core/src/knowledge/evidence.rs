//! What real runs showed, as `cargo xtask prove --record` wrote it down. Nothing else has the evidence `run`.

use std::sync::LazyLock;

use model::switch::without_path;

use super::packed::{self, Packed};
use crate::version::Version;

/// `PACKAGE@VERSION`, the case, and what it showed.
type Row = (&'static str, &'static str, &'static str);

/// What they showed is a flag.
static FLAGS: LazyLock<Vec<Row>> = LazyLock::new(|| rows(&packed::FLAGS_RUN));
/// What they showed is `RULE WORDS`.
static FINDINGS: LazyLock<Vec<Row>> = LazyLock::new(|| rows(&packed::FINDINGS_RUN));

fn rows(table: &Packed) -> Vec<Row> {
    let row = |line: &'static str| {
        let (build, rest) = line.split_once(' ')?;
        rest.split_once(' ').map(|(case, thing)| (build, case, thing))
    };
    table.lines().filter_map(row).collect()
}

/// The result of the run in which this release took the flag.
pub(crate) fn of_flag(id: &str, release: &Version, flag: &str) -> Option<String> {
    result(&FLAGS, id, release, &without_path(flag))
}

/// The result of the run in which the rule fired at these very words, on this release.
pub(crate) fn of_finding(id: &str, release: &Version, rule: &str, words: &str) -> Option<String> {
    let words: Vec<_> = [rule].into_iter().chain(words.split_whitespace()).collect();
    result(&FINDINGS, id, release, &words.join(" "))
}

fn result(table: &[Row], id: &str, release: &Version, thing: &str) -> Option<String> {
    let build = format!("{id}@{release}");
    let (_, case, _) = table.iter().find(|row| (row.0, row.2) == (&build, thing))?;
    Some(format!("docs/evidence.md#{case}"))
}
