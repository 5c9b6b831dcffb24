//! The text without what terminals, mail and log collectors added to it.

use std::borrow::Cow;

use super::{Span, config_log, head, margin, starts_with_any};

/// An offset after a rewrite, and the same point before it.
type Shift = (u32, u32);

pub(crate) struct Clean<'a> {
    pub original: &'a str,
    pub text: Cow<'a, str>,
    /// The shifts of each rewrite, in the order in which they were made.
    passes: Vec<Vec<Shift>>,
}

/// A copy of a text in the making, with replacements from left to right.
#[derive(Default)]
pub(super) struct Rewrite<'a> {
    source: &'a str,
    done: usize,
    text: String,
    shifts: Vec<Shift>,
}

impl Rewrite<'_> {
    pub fn replace(&mut self, span: Span, with: &str) {
        self.text.push_str(&self.source[self.done..span.start]);
        self.text.push_str(with);
        self.done = span.end;
        if span.len() != with.len() {
            let at = self.text.len() as u32;
            self.shifts.pop_if(|last| last.0 == at);
            self.shifts.push((at, span.end as u32));
        }
    }
}

impl<'a> Clean<'a> {
    pub fn new(original: &'a str) -> Self {
        let mut clean = Self { original, text: Cow::Borrowed(original), passes: Vec::new() };
        for pass in [plain_characters, margin::strip, config_log::condense] {
            let mut rewrite = Rewrite { source: &clean.text, ..Rewrite::default() };
            pass(&clean.text, &mut rewrite);
            if rewrite.done > 0 {
                let Rewrite { source, done, mut text, shifts } = rewrite;
                text.push_str(&source[done..]);
                clean.text = Cow::Owned(text);
                clean.passes.push(shifts);
            }
        }
        clean
    }

    /// The bytes of the original that became `span`.
    pub fn origin(&self, span: &Span) -> Span {
        let back = |at: usize| {
            self.passes.iter().rev().fold(at, |at, shifts| {
                let passed = &shifts[..shifts.partition_point(|shift| shift.0 as usize <= at)];
                passed.last().map_or(at, |&(after, before)| before as usize + at - after as usize)
            })
        };
        let start = self.original.floor_char_boundary(back(span.start));
        start..self.original.ceil_char_boundary(back(span.end.saturating_sub(1)) + 1).max(start)
    }
}

/// Drops colour codes and invisible characters, and undoes typography and HTML.
fn plain_characters(text: &str, rewrite: &mut Rewrite<'_>) {
    let is_special = |byte: &u8| matches!(byte, 0 | b'\r' | 0x1b | b'&' | b'<' | b'^' | 0x80..);
    let mut at = 0;
    while let Some(skipped) = text.as_bytes()[at..].iter().position(is_special) {
        at += skipped;
        match plain(&text[..at], &text[at..]) {
            Some((length, with)) => {
                rewrite.replace(at..at + length, with);
                at += length;
            }
            None => at = text.ceil_char_boundary(at + 1),
        }
    }
}

/// How many bytes at the start of `rest` to replace, and with what.
fn plain(before: &str, rest: &str) -> Option<(usize, &'static str)> {
    const HTML: [(&str, &str); 12] = [
        ("&gt;", ">"),
        ("&lt;", "<"),
        ("&amp;", "&"),
        ("&quot;", "\""),
        ("&#39;", "'"),
        ("&nbsp;", " "),
        ("<details>", ""),
        ("</details>", ""),
        ("<pre>", ""),
        ("</pre>", ""),
        ("<code>", ""),
        ("</code>", ""),
    ];
    const LONG_OPTIONS: [&str; 8] = ["with", "enable", "disable", "prefix", "sysconfdir", "libdir", "mpi", "mca"];
    let first = rest.chars().next()?;
    let after = &rest[first.len_utf8()..];
    let with = match first {
        // Browsers and pagers show the escape character in these ways.
        '\x1b' | '\u{fffd}' | '␛' => return Some((first.len_utf8() + colour_code(after)?, "")),
        '^' => return Some((2 + colour_code(after.strip_prefix('[')?)?, "")),
        '&' | '<' => {
            return HTML.iter().find(|(name, _)| rest.starts_with(name)).map(|&(name, with)| (name.len(), with));
        }
        '\r' if after.starts_with(['\n', '\r']) => "",
        '\r' => "\n",
        '\0' | '\u{feff}' | '\u{ad}' | '\u{200b}'..='\u{200f}' => "",
        '‘' | '’' => "'",
        '“' | '”' => "\"",
        '…' => "...",
        '–' | '—' | '−' if !before.ends_with(|c: char| c.is_alphanumeric() || c == '-') => {
            if starts_with_any(after, &LONG_OPTIONS) { "--" } else { "-" }
        }
        '\u{2010}'..='\u{2015}' | '−' => "-",
        _ if first.is_whitespace() => " ",
        _ => return None,
    };
    Some((first.len_utf8(), with))
}

/// The length of the code that follows an escape character.
fn colour_code(text: &str) -> Option<usize> {
    if text.starts_with("(B") {
        return Some(2);
    }
    let code = head(text, 32).strip_prefix('[')?;
    let numbers = code.bytes().position(|byte| !matches!(byte, b'0'..=b'9' | b';' | b'?'))?;
    code.as_bytes()[numbers].is_ascii_alphabetic().then_some(numbers + 2)
}
