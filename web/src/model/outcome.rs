//! A check's report with the parts of the text that it points at, small enough to come back from a worker.

use std::ops::Range;

use mpiconf::{Finding, Place, Request};
use serde::{Deserialize, Serialize};

use super::difference::{Change, difference};

/// The most characters to quote of a place, and on each side of it.
const QUOTED: usize = 240;
const CONTEXT: usize = 48;

/// A report, or why the text cannot be checked.
pub type Checked = Result<Outcome, String>;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Outcome {
    pub cards: Vec<Card>,
    pub fixes: Vec<Fix>,
    /// What was taken from the text.
    pub inferred: Vec<String>,
}

/// A finding, in either tab.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Card {
    pub rule: String,
    pub severity: String,
    pub message: String,
    pub fix: String,
    pub sources: Vec<String>,
    pub evidence: String,
    pub excerpt: Option<Excerpt>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Excerpt {
    pub line: usize,
    /// The place's bytes in the text.
    pub span: Range<usize>,
    pub before: String,
    pub marked: String,
    pub after: String,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Fix {
    pub command: String,
    pub changes: Vec<(Change, String)>,
}

pub fn check(bytes: &[u8], request: &Request) -> Checked {
    let report = mpiconf::check(bytes, request).map_err(|error| error.to_string())?;
    let text = String::from_utf8_lossy(bytes);
    let card =
        |finding: &Finding| Card { excerpt: finding.place.and_then(|place| excerpt(&text, place)), ..finding.into() };
    let fixes = report.commands.into_iter().filter_map(|command| {
        let fixed = command.fixed?;
        Some(Fix { changes: difference(&command.original, &fixed), command: fixed })
    });
    let inferred =
        report.inferred.iter().map(|read| format!("{}: {} (line {})", read.key, read.value, read.place.line));
    Ok(Outcome {
        cards: report.findings.iter().map(card).collect(),
        fixes: fixes.collect(),
        inferred: inferred.collect(),
    })
}

impl From<&Finding> for Card {
    fn from(finding: &Finding) -> Self {
        Self {
            rule: finding.rule.clone(),
            severity: finding.severity.to_string(),
            message: finding.message.clone(),
            fix: finding.fix.clone(),
            sources: finding.sources.clone(),
            evidence: finding.evidence.title().to_owned(),
            excerpt: None,
        }
    }
}

fn excerpt(text: &str, place: Place) -> Option<Excerpt> {
    let span = offset(text, place.line, place.column)?..offset(text, place.end_line, place.end_column)?;
    let before = text[..span.start].rsplit('\n').next()?;
    let cut = before.char_indices().nth_back(CONTEXT).map(|(at, _)| at);
    Some(Excerpt {
        line: place.line,
        before: printable(&cut.map_or(before.to_owned(), |at| ["…", &before[at..]].concat())),
        marked: start_of(text.get(span.clone())?, QUOTED),
        after: start_of(text[span.end..].split('\n').next()?, CONTEXT),
        span,
    })
}

fn offset(text: &str, line: usize, column: usize) -> Option<usize> {
    let start: usize = text.split_inclusive('\n').take(line.checked_sub(1)?).map(str::len).sum();
    Some(start + text[start..].chars().take(column.checked_sub(1)?).map(char::len_utf8).sum::<usize>())
}

fn start_of(text: &str, length: usize) -> String {
    printable(&text.char_indices().nth(length).map_or(text.to_owned(), |(at, _)| [&text[..at], "…"].concat()))
}

fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t'), "")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_excerpt_is_found_by_characters_and_cut_short() {
        let text =
            format!("é — Open MPI 5.0.7\r\n./configure --prefix=/é/{} --with-slrum --with-sge\r\n", "x".repeat(99));
        let outcome = check(text.as_bytes(), &Request::default()).unwrap();
        let excerpt = outcome.cards[0].excerpt.as_ref().unwrap();
        assert_eq!((excerpt.line, &text[excerpt.span.clone()]), (2, "--with-slrum"));
        assert!(excerpt.before.starts_with("…xxx"));
        assert_eq!((&*excerpt.marked, &*excerpt.after), ("--with-slrum", " --with-sge"));
    }
}
