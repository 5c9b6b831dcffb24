//! Which package prints a message, and for which of its options or parts.

use std::sync::LazyLock;

use model::{
    message::{PHRASE, Section, Stage, key, words},
    word::Word,
};

use super::{names::Package, packed};

/// A message is known by words near its start.
const WORD_LIMIT: usize = 120;

static SECTIONS: LazyLock<Vec<Section>> = LazyLock::new(|| packed::MESSAGES.unpack());

#[derive(Debug, Clone, Copy)]
pub(crate) struct Message {
    pub package: Package,
    /// As in [`Section::owner`].
    pub owner: &'static str,
}

/// Each package that has the message, those with the longest phrase first.
fn find(text: &str, stage: Stage) -> Vec<Message> {
    let words: Vec<_> = words(text).take(WORD_LIMIT).collect();
    let keys: Vec<_> = PHRASE.rev().flat_map(|length| words.windows(length)).map(key).collect();
    let sections = SECTIONS.iter().filter(|section| section.stage == stage);
    let found = sections.filter_map(|section| {
        let rank = keys.iter().position(|key| section.keys.binary_search(key).is_ok())?;
        Some((rank, Message { package: Package::from_id(section.package)?, owner: section.owner }))
    });
    let mut found: Vec<_> = found.collect();
    tiny_sort::stable::sort_by_key(&mut found, |&(rank, _)| rank);
    found.into_iter().map(|(_, message)| message).collect()
}

/// The packages whose configure can print the text.
pub(crate) fn printers(text: &str) -> Vec<Package> {
    find(text, Stage::Configure).into_iter().map(|message| message.package).collect()
}

/// With the package unknown, only a message that one package alone has counts. MVAPICH has nearly all of MPICH's.
pub(crate) fn of_configure(text: &str, package: Option<Package>) -> Option<Message> {
    let mut found = find(text, Stage::Configure);
    let has_mpich = found.iter().any(|message| message.package == Package::Mpich);
    found.retain(|own| package.map_or(!has_mpich || own.package != Package::Mvapich, |package| own.package == package));
    // An MPI also has the messages of the libraries that it bundles.
    let has_mpi = found.iter().any(|message| message.package.is_mpi());
    found.retain(|own| own.package.is_mpi() || !has_mpi);
    found.first().copied().filter(|first| found.iter().all(|other| other.package == first.package))
}

pub(crate) fn of_run(text: &str, is_possible: &dyn Fn(Package) -> bool) -> Option<Message> {
    find(text, Stage::Run).into_iter().find(|message| is_possible(message.package))
}
