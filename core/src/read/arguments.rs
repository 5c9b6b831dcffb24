//! Reading a command's arguments up to where the command ends and prose or output begins.

use super::{
    line_before, starts_with_any,
    words::{Item, Words, assigned, sets_toolchain},
};
use crate::{command::Token, shell};

/// The most words of one command that are read.
pub(crate) const ARGUMENT_LIMIT: usize = 400;
/// A shorter line was not wrapped by a terminal.
const NARROWEST_TERMINAL: usize = 70;

/// How options start that no other command is likely to have.
pub(super) const CONFIGURE_OPTIONS: [&str; 5] = ["--with-", "--without-", "--enable-", "--disable-", "--prefix"];

#[derive(Default)]
pub(super) struct Arguments {
    pub tokens: Vec<Token>,
    /// Whether the paste ends in the middle of them, or there are too many.
    pub cut: bool,
    /// Whether prose follows on the same line.
    pub in_prose: bool,
    /// How far the text was read.
    pub read_to: usize,
}

impl Arguments {
    /// `unquoted` is for a program's record of its arguments, in which quotes are lost.
    pub fn read(text: &str, at: usize, unquoted: bool) -> Self {
        let mut words = Words::new(text, at);
        let mut all = Self::default();
        let mut goes_on = all.read_line(&mut words, unquoted);
        all.read_to = words.at;
        while goes_on && !all.cut && !all.in_prose {
            let line_start = words.at;
            let rest = words.rest().trim_start();
            let ends_wide = line_before(text, line_start - 1, NARROWEST_TERMINAL).len() == NARROWEST_TERMINAL;
            words.at = text.len() - rest.len();
            let adjacent = !text[line_start..words.at].contains('\n');
            if rest.starts_with('#') && adjacent {
                goes_on = Self::default().read_line(&mut words, unquoted);
                continue;
            }
            let split =
                all.tokens.last().is_some_and(|last| last.text.starts_with('-') && last.text.ends_with(['-', '=']));
            let opening = super::head(rest.trim_start_matches(['\'', '"']), 64);
            if is_long_option(opening) || (adjacent && sets_toolchain(opening)) {
                // It is a wrapped line, or one whose backslash is missing.
            } else if adjacent && (split || ends_wide) && all.mend(&mut words, split) {
            } else {
                break;
            }
            let mut line = Self::default();
            goes_on = line.read_line(&mut words, unquoted);
            if line.in_prose || line.tokens.iter().any(|token| !is_argument(&token.text) && !is_value(&token.text)) {
                break;
            }
            all.cut = line.cut || all.tokens.len() + line.tokens.len() > ARGUMENT_LIMIT;
            all.tokens.append(&mut line.tokens);
            all.read_to = words.at;
        }
        all.tokens.last_mut().into_iter().for_each(drop_punctuation);
        all
    }

    /// Reads to the end of a line, and returns whether the next line could go on with the command.
    fn read_line(&mut self, words: &mut Words<'_>, unquoted: bool) -> bool {
        let mut stray = None;
        let goes_on = loop {
            let token = match words.next() {
                Some(Item::Word(token)) => token,
                Some(Item::Cut(token)) => {
                    self.cut = is_argument(&token.text) || token.text.is_empty();
                    break false;
                }
                Some(Item::Newline) => break true,
                Some(Item::Operator) | None => break false,
            };
            if self.tokens.len() == ARGUMENT_LIMIT {
                self.cut = true;
                break false;
            }
            let last = self.tokens.last_mut();
            let continues = last.as_ref().is_some_and(|last| takes_next(&last.text, &token.text));
            if let Some(last) = last.filter(|last| unquoted && last.text.contains('=') && is_compiler_flag(&token.text))
            {
                last.text.extend([" ", &token.text]);
                last.written = shell::word(&last.text);
                extend_origin(last, &token);
            } else if is_argument(&token.text) || continues {
                self.tokens.extend(stray.take());
                self.tokens.push(token);
            } else if stray.is_some() || self.tokens.is_empty() || token.text.ends_with("configure") {
                self.cut = !self.tokens.is_empty()
                    && super::head(words.rest(), 256).lines().next().is_some_and(|rest| rest.contains(" --with-"));
                stray = Some(token);
                break false;
            } else {
                stray = Some(token);
            }
        };
        self.in_prose = stray.is_some();
        goes_on
    }

    /// Joins the next word to the last, if a line break fell inside a word.
    fn mend(&mut self, words: &mut Words<'_>, split: bool) -> bool {
        let (Some(last), Some(Item::Word(tail))) = (self.tokens.last_mut(), words.next()) else { return false };
        let rest = words.rest().trim_start_matches(' ');
        let alone = rest.is_empty() || rest.starts_with('\n');
        let completes = split
            || (!last.text.contains('=') && tail.text.contains('=') && !tail.text.starts_with(char::is_uppercase));
        let is_word =
            tail.text.ends_with("configure") || (last.text.ends_with('=') && !tail.text.starts_with(['/', '$']));
        let fits = !is_word && (starts_with_any(rest, &CONFIGURE_OPTIONS) || (alone && completes));
        if fits {
            last.text += &tail.text;
            last.written += &tail.written;
            extend_origin(last, &tail);
        }
        fits
    }
}

fn extend_origin(token: &mut Token, to: &Token) {
    token.origin = token.origin.take().zip(to.origin.as_ref()).map(|(first, last)| first.start..last.end);
}

pub(super) fn is_long_option(word: &str) -> bool {
    word.strip_prefix("--").is_some_and(|name| name.starts_with(|c: char| c.is_ascii_alphabetic()))
}

fn is_compiler_flag(word: &str) -> bool {
    word.starts_with('-') && !starts_with_any(word, &["--", "-with", "-enable", "-disable", "-prefix"])
}

fn is_argument(word: &str) -> bool {
    is_long_option(word)
        || word.strip_prefix('-').is_some_and(|name| name.starts_with(|c: char| c.is_ascii_alphabetic()))
        || assigned(word).is_some()
        || hides_options(word)
}

/// Whether the word stands for others: `$OPTIONS`, `"${FLAGS[@]}"`, `...`, `<more>`.
pub(super) fn hides_options(word: &str) -> bool {
    let is_placeholder = word.starts_with('[') && word.ends_with(']');
    (word.len() > 1 && word.starts_with(['$', '`', '<', '%', '{'])) || is_placeholder || word.starts_with("...")
}

/// Whether `word` is a value that a space parts from its option.
fn takes_next(option: &str, word: &str) -> bool {
    let is_bare = is_long_option(option) && (!option.contains('=') || option.ends_with('='));
    is_bare && (is_value(word) || matches!(option, "--build" | "--host" | "--target"))
}

/// Whether a word can only be an option's value.
pub(crate) fn is_value(word: &str) -> bool {
    word.starts_with(['/', '~']) || matches!(word, "internal" | "external" | "embedded")
}

/// Takes the end of a sentence or of bold type off the last word.
pub(super) fn drop_punctuation(token: &mut Token) {
    let bare = token.written.trim_end_matches(['.', ',', '*', '?', '!']);
    let extra = token.written.len() - bare.len();
    let is_punctuation = bare.ends_with(|c: char| c.is_ascii_alphanumeric()) && !token.written.ends_with("...");
    if is_punctuation && token.text.ends_with(&token.written[bare.len()..]) {
        token.text.truncate(token.text.len() - extra);
        token.written.truncate(token.written.len() - extra);
        token.origin.iter_mut().for_each(|origin| origin.end -= extra);
    }
}
