//! What the two modules say to each other.

use serde::{Deserialize, Serialize};

use crate::model::{card::Card, level::Level};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Task {
    Check,
    /// The request for the build that the texts show.
    Like,
    Detect,
    /// The command that examines installed builds.
    Probe,
    Export,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Call {
    pub task: Task,
    /// As `key=value` texts.
    pub request: Vec<String>,
    /// The keys whose answers the page has fixed.
    pub locked: Vec<String>,
    /// What is in the box, the probe's output, the builds' folders, or the format's id.
    pub text: String,
    /// The attachments' names. Their contents travel beside the call.
    pub files: Vec<String>,
}

/// A reply, or why there is none.
pub type Answer = Result<Reply, String>;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Reply {
    Checked(Outcome),
    Like(Reading),
    Detected(Reading),
    Probe(String),
    Exported(String),
}

/// Answers that were read from a text.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Reading {
    /// As `key=value` texts.
    pub answers: Vec<String>,
    /// How they came about, and what was left.
    pub notes: Vec<String>,
}

/// A check's report.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Outcome {
    pub cards: Vec<Card>,
    pub fixes: Vec<Fix>,
    pub audits: Vec<Audit>,
    /// What was taken from the texts.
    pub inferred: Vec<String>,
    /// All of it, for a ticket or a mail.
    pub markdown: String,
}

/// A build that reported on itself.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Audit {
    pub title: String,
    pub levels: Vec<Level>,
    /// Each capability's name, its verdict, and what shows that.
    pub rows: Vec<[String; 3]>,
}

/// A fixed command.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Fix {
    pub command: String,
    /// What stands between its spaces, each with whether it is new.
    pub words: Vec<(String, bool)>,
    /// The pasted command's words that it lacks.
    pub removed: Vec<String>,
}
