//! What real runs showed, as `cargo xtask prove --record` wrote it down. Nothing else has the evidence `run`.

use std::sync::LazyLock;

use model::switch::without_path;

use super::packed;
use crate::version::Version;

/// Lines of `PACKAGE@VERSION CASE FLAG`.
static FLAGS: LazyLock<&str> = LazyLock::new(|| packed::FLAGS_RUN.unpack());
/// Lines of `PACKAGE@VERSION CASE RULE WORDS`.
static FINDINGS: LazyLock<&str> = LazyLock::new(|| packed::FINDINGS_RUN.unpack());

/// The result of the run in which this release took the flag.
pub(crate) fn of_flag(id: &str, release: &Version, flag: &str) -> Option<String> {
    result(&FLAGS, id, release, &without_path(flag))
}

/// The result of the run in which the rule fired at these very words, on this release.
pub(crate) fn of_finding(id: &str, release: &Version, rule: &str, words: &str) -> Option<String> {
    let words: Vec<_> = [rule].into_iter().chain(words.split_whitespace()).collect();
    result(&FINDINGS, id, release, &words.join(" "))
}

fn result(table: &str, id: &str, release: &Version, thing: &str) -> Option<String> {
    let start = format!("{id}@{release} ");
    let mut rows = table.lines().filter_map(|line| line.strip_prefix(&start)?.split_once(' '));
    rows.find(|(_, own)| *own == thing).map(|(case, _)| format!("docs/evidence.md#{case}"))
}
