//! How a fixed command differs from the pasted one, word by word.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Change {
    Kept,
    Removed,
    Added,
}

/// A fix never reorders words, so walking both commands in step is enough.
pub fn difference(old: &str, new: &str) -> Vec<(Change, String)> {
    let (old, new) = (words(old), words(new));
    let (mut old, mut new) = (old.as_slice(), new.as_slice());
    let mut changes = Vec::new();
    loop {
        let (change, word) = match (old, new) {
            ([gone, ..], [next, ..]) if gone == next => (Change::Kept, gone),
            ([gone, ..], _) if !new.contains(gone) => (Change::Removed, gone),
            (_, [next, ..]) => (Change::Added, next),
            _ => return changes,
        };
        changes.push((change, (*word).to_owned()));
        old = &old[usize::from(change != Change::Added)..];
        new = &new[usize::from(change != Change::Removed)..];
    }
}

fn words(command: &str) -> Vec<&str> {
    command.split_ascii_whitespace().filter(|word| *word != "\\").collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_marks_only_what_changed() {
        let changes = difference("./configure --a \\\n --b=1 --c --d", "X=1 ./configure --a --b=2 --c --e");
        let sign = |change| ["", "-", "+"][change as usize];
        let shown: Vec<_> = changes.iter().map(|(change, word)| format!("{}[{word}]", sign(*change))).collect();
        assert_eq!(shown.join(" "), "+[X=1] [./configure] [--a] -[--b=1] +[--b=2] [--c] -[--d] +[--e]");
    }
}
