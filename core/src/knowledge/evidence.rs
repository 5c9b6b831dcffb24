//! The recommended flags that a real build has confirmed.

use crate::{request::Package, version::Version};

/// Lines of `PACKAGE VERSION --flag`, each covered by a case of `cargo xtask prove`.
const RUN_FLAGS: &str = include_str!("../../data/run-flags.txt");

/// Whether a real build of this release ran with the flag, whatever its value.
pub(crate) fn was_run(package: Package, release: &Version, flag: &str) -> bool {
    let line = format!("{package} {release} {}", flag.split('=').next().unwrap_or_default());
    RUN_FLAGS.lines().any(|listed| listed == line)
}
