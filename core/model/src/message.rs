//! The index of upstream's own messages, from `knowledge/messages/`. Only a hash of a few words of each is packed.

use serde::{Deserialize, Serialize};

/// How many words a phrase has.
pub const PHRASE: std::ops::RangeInclusive<usize> = 3..=6;

/// The messages of one option or part of a package.
#[derive(Debug, Serialize, Deserialize)]
pub struct Section {
    pub package: &'static str,
    pub stage: Stage,
    /// An option such as `--with-ucx`, or a folder such as `btl/tcp`. Configure's may have none.
    pub owner: &'static str,
    pub keys: Vec<[u8; 4]>,
}

/// When a message is printed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Stage {
    Configure,
    Run,
}

/// The words by which a message is known, however it is wrapped or punctuated.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// FNV-1a of the words in lower case.
pub fn key(words: &[&str]) -> [u8; 4] {
    let bytes = words.iter().flat_map(|word| word.bytes().chain([b' ']));
    bytes
        .fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte.to_ascii_lowercase())).wrapping_mul(0x0100_0193))
        .to_le_bytes()
}
