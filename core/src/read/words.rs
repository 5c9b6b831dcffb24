//! Splitting text into words as `sh` does, with allowance for how pastes are wrapped and cut.
//! Nothing is expanded: `$VAR`, `$(...)` and placeholders stay as they are written.

use super::{head, starts_with_any};
use crate::command::Token;

/// A quote that does not close within this many bytes was cut off.
const QUOTE_REACH: usize = 4096;

pub(super) enum Item {
    Word(Token),
    /// The start of a word whose quote never closes.
    Cut(Token),
    /// `;`, `&&`, a pipe or a redirection.
    Operator,
    Newline,
}

#[derive(Clone)]
pub(super) struct Words<'a> {
    /// Up to where reading must stop.
    text: &'a str,
    pub at: usize,
}

impl<'a> Words<'a> {
    pub fn new(text: &'a str, at: usize) -> Self {
        Self { text, at }
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// Steps over a backslash at the end of a line, even where spaces follow it.
    fn skip_continuation(&mut self) -> bool {
        let Some(after) = self.rest().strip_prefix('\\') else { return false };
        let after = after.trim_start_matches([' ', '\t']);
        let continues = after.is_empty() || after.starts_with('\n');
        if continues {
            // Mail doubles line feeds.
            self.at = self.text.len() - after.trim_start_matches('\n').len();
        }
        continues
    }

    fn word(&mut self) -> Item {
        let start = self.at;
        let (mut text, mut written) = (String::new(), String::new());
        let mut closed = true;
        while let Some(c) = self.rest().chars().next() {
            let rest = self.rest();
            if self.skip_continuation() {
                // `--a\` before `--b` was meant as two words.
                if self.rest().starts_with("--") || self.rest().starts_with(char::is_whitespace) {
                    self.at = self.text.len() - rest.len();
                    break;
                }
                continue;
            }
            let length = match c {
                '\'' if is_apostrophe(&text, &rest[1..]) => 1,
                '\'' | '"' => {
                    closed = self.quoted(c, &mut text, &mut written);
                    if closed { continue } else { break }
                }
                '\\' => {
                    let escaped = &rest[1..rest.ceil_char_boundary(2)];
                    text.push_str(escaped);
                    written.extend(["\\", escaped]);
                    self.at += 1 + escaped.len();
                    continue;
                }
                '`' | '$' | '<' if let Some(length) = unexpanded(rest) => length,
                '`' | ';' | '&' | '|' | '<' | '>' | '(' | ')' => break,
                _ if c.is_whitespace() => break,
                _ => c.len_utf8(),
            };
            text.push_str(&rest[..length]);
            written.push_str(&rest[..length]);
            self.at += length;
        }
        if self.at == start || (self.rest().starts_with('>') && matches!(&text[..], "1" | "2")) {
            self.at = self.text.ceil_char_boundary(self.at + 1);
            return Item::Operator;
        }
        let token = Token { text, written, origin: Some(start..self.at) };
        if closed { Item::Word(token) } else { Item::Cut(token) }
    }

    /// Reads from a quote to its partner. Without one, it reads the rest of the line and returns false.
    fn quoted(&mut self, quote: char, text: &mut String, written: &mut String) -> bool {
        let inside = head(&self.rest()[1..], QUOTE_REACH);
        let end = closing(inside, quote).filter(|&end| is_wrapped(&inside[..end]));
        let inside = &inside[..end.or_else(|| inside.find('\n')).unwrap_or(inside.len())];
        self.at += 1 + inside.len() + usize::from(end.is_some());
        let mut joined = String::new();
        for (index, line) in inside.split('\n').enumerate() {
            let line = if index > 0 { line.trim_start() } else { line };
            joined.truncate(joined.strip_suffix('\\').map_or(joined.len(), str::len));
            // Spack wraps in the middle of a word; mail wraps at a space, which only a list of flags has.
            let lists_flags = joined.contains(['=', ' ']) && !joined.starts_with("--") || !text.is_empty();
            if index > 0 && lists_flags && line.starts_with('-') && !joined.ends_with([' ', '=']) {
                joined.push(' ');
            }
            joined.push_str(line);
        }
        written.push(quote);
        written.push_str(&joined);
        written.push(quote);
        let mut characters = joined.chars().peekable();
        while let Some(c) = characters.next() {
            let escaped =
                characters.next_if(|next| quote == '"' && c == '\\' && matches!(next, '"' | '\\' | '$' | '`'));
            text.push(escaped.unwrap_or(c));
        }
        end.is_some()
    }
}

impl Iterator for Words<'_> {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        loop {
            let rest = self.rest().trim_start_matches(|c: char| c != '\n' && c.is_whitespace());
            self.at = self.text.len() - rest.len();
            match rest.chars().next()? {
                '\n' => {
                    self.at += 1;
                    return Some(Item::Newline);
                }
                '#' => self.at += rest.find('\n').unwrap_or(rest.len()),
                _ if self.skip_continuation() => {}
                _ => return Some(self.word()),
            }
        }
    }
}

/// Whether a `'` between these is that of "doesn't".
pub(super) fn is_apostrophe(before: &str, after: &str) -> bool {
    let word = before.trim_end_matches(|c: char| c.is_alphabetic());
    word.len() < before.len()
        && (word.is_empty() || word.ends_with(' '))
        && starts_with_any(after, &["s ", "t ", "d ", "m ", "ve ", "re ", "ll "])
}

/// Where the quote closes in the text that follows it.
pub(super) fn closing(inside: &str, quote: char) -> Option<usize> {
    let escaped = |at: usize| quote == '"' && (at - inside[..at].trim_end_matches('\\').len()) % 2 == 1;
    inside.match_indices(quote).map(|(at, _)| at).find(|&at| !escaped(at))
}

/// Whether the lines between two quotes are one word, and not a cut word and the log below it.
fn is_wrapped(inside: &str) -> bool {
    inside.split('\n').skip(1).all(|line| {
        let line = line.trim();
        !line.contains(' ')
            || line.split(' ').skip(1).all(|word| word.is_empty() || word.starts_with(['-', '$', '/', '\\']))
    })
}

/// The length of the substitution or `<placeholder>` that `text` starts with.
fn unexpanded(text: &str) -> Option<usize> {
    let (open, close, reach) = match text.as_bytes() {
        [b'$', b'(', ..] => (b'(', b')', 256),
        [b'$', b'{', ..] => (b'{', b'}', 256),
        [b'`', next, ..] if next.is_ascii_alphabetic() || matches!(next, b'#' | b'/') => (0, b'`', 256),
        [b'<', next, ..] if next.is_ascii_alphabetic() || matches!(next, b'.' | b'/') => (0, b'>', 64),
        _ => return None,
    };
    let mut depth = usize::from(open == 0);
    let mut bytes = text.bytes().enumerate().take(reach).skip(1).take_while(|&(_, byte)| byte != b'\n');
    bytes.find_map(|(at, byte)| {
        depth = depth + usize::from(byte == open) - usize::from(byte == close);
        (depth == 0).then_some(at + 1)
    })
}

/// The variable that a word assigns to.
pub(super) fn assigned(word: &str) -> Option<&str> {
    let (name, _) = word.split_once('=')?;
    let valid =
        name.starts_with(|c: char| !c.is_ascii_digit()) && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    valid.then_some(name)
}

/// Whether a word sets one of the variables that are usually meant for configure.
pub(super) fn sets_toolchain(word: &str) -> bool {
    assigned(word)
        .is_some_and(|name| name.ends_with("FLAGS") || matches!(name, "CC" | "CXX" | "FC" | "F77" | "F90" | "LIBS"))
}
