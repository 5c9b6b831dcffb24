//! What outlasts a reload. The browser keeps it for this tab alone, and it never enters the address.

use serde::{Deserialize, Serialize};

use crate::{deferred::Reading, model::Tab};

/// Answers are `key=value` texts, bad ones too.
#[derive(Default, Serialize, Deserialize)]
pub struct Session {
    /// The link or the attributes that go with these answers.
    pub parameters: Vec<String>,
    pub tab: Tab,
    pub answers: Vec<String>,
    pub made_up: Vec<String>,
    pub read: Vec<String>,
    pub subject: Vec<String>,
    pub carried: Option<Vec<String>>,
    pub probed: String,
    pub detected: Reading,
    pub folders: String,
    pub typed: String,
    /// The attachments' names, to tell which were too large to keep.
    pub files: Vec<String>,
}

impl Session {
    /// The browser stores text, so each byte is a character.
    pub fn write(&self) -> String {
        postcard::to_allocvec(self).unwrap_or_default().into_iter().map(char::from).collect()
    }

    pub fn read(text: &str) -> Option<Self> {
        postcard::from_bytes(&text.chars().map(|c| c as u8).collect::<Vec<_>>()).ok()
    }
}
