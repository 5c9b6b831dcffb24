//! Presets, the reading of probe output, and the text of exports. The CLI's tests run the real tools.

mod detect;
mod export;
mod presets;

use mpiconf::Request;

/// A request from `KEY=VALUE` words.
fn request(words: &str) -> Request {
    Request::from_pairs(words.split(' ').map(|word| word.split_once('=').unwrap())).unwrap()
}

/// The opening comments of an export as one line.
fn prose(text: &str) -> String {
    let comments = text.lines().map_while(|line| line.strip_prefix('#').or(line.strip_prefix("--")));
    comments.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}
