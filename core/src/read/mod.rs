//! Reading a pasted text: its configure commands, what it says of the site, and its known log lines.
//!
//! Everything here works on the [`Clean`] text, and only a finding's place is mapped back.

mod arguments;
mod clean;
mod commands;
mod config_log;
mod log;
mod margin;
mod mentions;
mod owner;
mod place;
mod script;
mod words;

pub(crate) use self::{
    arguments::{ARGUMENT_LIMIT, is_value},
    clean::Clean,
    commands::{COMMAND_LIMIT, Pasted, Source, commands},
    log::{Hit, Hits},
    mentions::{Form, Mention, Thing, mentions},
    owner::{Owner, owner},
    place::Places,
};

/// Bytes of the clean text.
pub(crate) type Span = std::ops::Range<usize>;

/// Each line without its line feed, and where it starts.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut start = 0;
    memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]).map(move |end| {
        let line = (start, &text[start..end]);
        start = end + 1;
        line
    })
}

/// What stands before `at` on its line, up to `reach` bytes of it.
pub(crate) fn line_before(text: &str, at: usize, reach: usize) -> &str {
    let near = &text[text.ceil_char_boundary(at.saturating_sub(reach))..at];
    memchr::memrchr(b'\n', near.as_bytes()).map_or(near, |feed| &near[feed + 1..])
}

/// The start of `text`, up to `reach` bytes of it.
fn head(text: &str, reach: usize) -> &str {
    &text[..text.floor_char_boundary(reach)]
}

fn starts_with_any(text: &str, starts: &[&str]) -> bool {
    starts.iter().any(|start| text.starts_with(start))
}
