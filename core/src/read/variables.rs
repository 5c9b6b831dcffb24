//! The variables that a text sets plainly: unconditionally, to what it shows.

use litemap::LiteMap;

use super::{
    arguments::{ARGUMENT_LIMIT, origin},
    shapes::{is_argument, is_in_name, is_name},
    text::Span,
    words::unexpanded,
};
use crate::command::Token;

/// The most variables that are remembered, the longest value, and the most bytes that all values come to.
const VARIABLE_LIMIT: usize = 512;
const VALUE_LIMIT: usize = 4 << 10;
const TOTAL_LIMIT: usize = 4 << 20;

struct Variable {
    /// `NAME=VALUE`, with the values of other variables put in.
    assignment: Token,
    /// The arguments that it stands for, unless a shell would split it in another way than it seems.
    words: Option<Vec<Token>>,
    /// In how many blocks, such as `if`, it was set. `None` once it is unsure that it was set at all.
    depth: Option<usize>,
    exported: bool,
}

#[derive(Default)]
pub(super) struct Variables {
    known: LiteMap<String, Variable>,
    depth: usize,
    total: usize,
}

impl Variables {
    /// Sets a variable to `value`, which is the end of `token` without its quotes.
    pub fn set(&mut self, text: &str, name: &str, value: &str, token: &Token) {
        let is_literal = token.written.contains('\'') && value.contains('$');
        // In `X=${X:-1}`, the default stands for what the caller may give.
        let default = value.strip_prefix("${").and_then(|rest| rest.strip_suffix('}')?.split_once(":-"));
        let value = match default {
            Some((other, default)) if is_name(other) && !default.is_empty() && !self.known.contains_key(other) => {
                default.trim_matches(['"', '\''])
            }
            _ => value,
        };
        let Span { mut start, end } = origin(token);
        let mut word = |piece: &str| {
            start += text[start..end].find(piece).unwrap_or_default();
            Token {
                text: piece.to_owned(),
                written: piece.to_owned(),
                origin: Some(start..text.floor_char_boundary(end.min(start + piece.len()))),
            }
        };
        let has_syntax = value.contains(['"', '\'', '\\', '`', ';', '&', '|', '<', '>', '*'])
            || (value.contains('(') && value.contains(' '));
        let splits_plainly = !is_literal && !has_syntax;
        let words = splits_plainly.then(|| value.split_whitespace().take(ARGUMENT_LIMIT + 1).map(&mut word).collect());
        let value = if is_literal { value.to_owned() } else { self.expand(value) };
        self.store(name, &value, words, token);
    }

    pub fn set_array(&mut self, name: &str, elements: Vec<Token>, token: &Token) {
        self.store(name, &format!("${name}"), Some(elements), token);
    }

    fn store(&mut self, name: &str, value: &str, words: Option<Vec<Token>>, token: &Token) {
        let exported = self.known.get(name).is_some_and(|known| known.exported);
        let has_room = self.total < TOTAL_LIMIT && self.known.len() < VARIABLE_LIMIT && value.len() <= VALUE_LIMIT;
        if !has_room {
            return self.unset(name);
        }
        let words = words.map(|words| self.arguments(words).0).filter(|words| words.len() <= ARGUMENT_LIMIT);
        self.total +=
            value.len() + words.iter().flatten().map(|word| size_of::<Token>() + word.text.len()).sum::<usize>();
        let assignment = Token { text: format!("{name}={value}"), ..token.clone() };
        self.known.insert(name.to_owned(), Variable { assignment, words, depth: Some(self.depth), exported });
    }

    pub fn unset(&mut self, name: &str) {
        self.known.remove(name);
    }

    pub fn export(&mut self, name: &str) {
        self.known.get_mut(name).into_iter().for_each(|variable| variable.exported = true);
    }

    /// The assignments that a command inherits, or may.
    pub fn exported(&self) -> Vec<Token> {
        self.known.values().filter(|variable| variable.exported).map(|variable| variable.assignment.clone()).collect()
    }

    pub fn enter_block(&mut self) {
        self.depth += 1;
    }

    /// What the block set is unsure after it.
    pub fn leave_block(&mut self) {
        let depth = self.depth.max(1);
        self.known.iter_mut().for_each(|(_, variable)| variable.depth = variable.depth.filter(|&own| own < depth));
        self.depth = depth - 1;
    }

    fn sure(&self, name: &str) -> Option<&Variable> {
        self.known.get(name).filter(|variable| variable.depth.is_some())
    }

    pub fn value(&self, name: &str) -> Option<&str> {
        self.sure(name)?.assignment.assigns(name)
    }

    /// `text` with the values that are known put in.
    pub fn expand(&self, text: &str) -> String {
        let (mut expanded, mut done) = (String::new(), 0);
        for (at, _) in text.match_indices(['$', '%', '{']) {
            if at >= done
                && expanded.len() <= VALUE_LIMIT
                && let Some((name, length)) = reference(&text[at..])
                && let Some(value) = self.value(name)
            {
                expanded.extend([&text[done..at], value]);
                done = at + length;
            }
        }
        expanded + &text[done..]
    }

    /// The arguments that `words` come to, and each word that stood for options with those.
    pub fn arguments(&self, words: Vec<Token>) -> (Vec<Token>, Vec<(Token, Vec<Token>)>) {
        let (mut arguments, mut expanded) = (Vec::new(), Vec::new());
        for mut word in words {
            match self.options(&word).filter(|options| arguments.len() + options.len() <= ARGUMENT_LIMIT) {
                Some(options) => {
                    arguments.extend_from_slice(options);
                    expanded.push((word, options.to_vec()));
                }
                None => {
                    let value = self.expand(&word.text);
                    // Unquoted, a value with a space is several words.
                    let is_one_word = !value.contains(' ')
                        || (word.written.contains('"') && is_argument(&word.text) && reference(&word.text).is_none());
                    if is_one_word && !word.written.contains(['\'', '\\']) {
                        word.text = value;
                    }
                    arguments.push(word);
                }
            }
        }
        (arguments, expanded)
    }

    /// The options that a word such as `$OPTIONS` or `"${options[@]}"` stands for.
    fn options(&self, word: &Token) -> Option<&[Token]> {
        let (name, length) = reference(&word.text)?;
        let options = self.sure(name.trim_end_matches("[@]").trim_end_matches("[*]"))?.words.as_deref()?;
        let is_split = word.written == word.text || name.ends_with("[@]") || options.len() == 1;
        let is_whole = length == word.text.len() && !word.written.contains('\'');
        // `$array` is its first element alone.
        let is_first = self.value(name).is_some_and(|value| value == format!("${name}")) && options.len() > 1;
        (is_whole && is_split && !is_first && is_argument(&options.first()?.text)).then_some(options)
    }
}

/// The name and the length of the reference that `text` starts with: a shell's `$X` or `${X}`, make's `$(X)`,
/// RPM's `%{X}`, Ansible's `{{ X }}` or a workflow's `${{ env.X }}`.
fn reference(text: &str) -> Option<(&str, usize)> {
    if let Some(length) = unexpanded(text).filter(|_| text.starts_with(['$', '%', '{'])) {
        let name = text[1..length].trim_matches(['{', '}', '(', ')', ' ']);
        return Some((name.strip_prefix("env.").unwrap_or(name), length));
    }
    let start = text.strip_prefix('$')?;
    let name = &start[..start.len() - start.trim_start_matches(is_in_name).len()];
    Some((name, 1 + name.len()))
}
