//! What the lines before a command tell about it.

use super::{
    lines,
    words::{Item, Words, assigned, sets_toolchain},
};
use crate::command::Token;

/// The most variables that are remembered.
const VARIABLE_LIMIT: usize = 128;
/// Longer lines are not read for them.
const LINE_LIMIT: usize = 4096;

/// Follows the `export`, `setenv` and `unset` lines of `text` from `from` on.
pub(super) fn follow_exports(text: &str, from: usize, exported: &mut Vec<Token>) {
    for (start, line) in lines(&text[from..]).filter(|(_, line)| line.len() <= LINE_LIMIT) {
        let own = after_prompt(line);
        if !["export ", "setenv ", "unset "].iter().any(|verb| own.contains(verb)) && !sets_toolchain(own) {
            continue;
        }
        let end = from + start + line.len();
        let mut statement = Vec::new();
        for item in Words::new(&text[..end], end - own.len()).chain([Item::Newline]) {
            match item {
                Item::Word(token) => statement.push(token),
                _ => follow(&std::mem::take(&mut statement), exported),
            }
        }
    }
}

fn follow(statement: &[Token], exported: &mut Vec<Token>) {
    let mut set = |name: &str, token: Option<Token>| {
        // `X="$X more"` keeps what an earlier line gave.
        let earlier = exported.iter().position(|token| token.assigns(name).is_some()).map(|at| exported.remove(at));
        let earlier = earlier.as_ref().and_then(|token| token.assigns(name)).filter(|value| value.len() <= LINE_LIMIT);
        if let Some(mut token) = token.filter(|_| exported.len() < VARIABLE_LIMIT) {
            if let Some(earlier) = earlier.filter(|_| token.text.contains('$')) {
                token.text.extend([" ", earlier]);
            }
            exported.push(token);
        }
    };
    match statement {
        [verb, names @ ..] if verb.text == "unset" => names.iter().for_each(|name| set(&name.text, None)),
        [verb, name, value] if verb.text == "setenv" => {
            set(&name.text, Some(Token { text: format!("{}={}", name.text, value.text), ..name.clone() }));
        }
        [first, ..] if first.text == "export" || statement.iter().all(|token| sets_toolchain(&token.text)) => {
            for token in statement {
                assigned(&token.text).into_iter().for_each(|name| set(name, Some(token.clone())));
            }
        }
        _ => {}
    }
}

/// What follows a shell's prompt, `set -x`'s `+` or a Dockerfile's `RUN`; else the whole line.
pub(super) fn after_prompt(line: &str) -> &str {
    let line = line.trim_ascii_start();
    let near = super::head(line, 256);
    let is_prompt = |&at: &usize| {
        let before = &near[..at];
        let named = !before.contains(' ') || before.contains('@') || before.trim_end().ends_with([']', ')']);
        near[at + 1..].starts_with(' ') && named && !before.contains('=') && !line.starts_with('#')
    };
    let prompt = near.match_indices(['$', '#', '%', '>']).map(|(at, _)| at).next().filter(is_prompt);
    let rest = prompt.map_or(line, |at| &line[at + 1..]);
    rest.strip_prefix("RUN ").unwrap_or(rest).trim_start_matches(['+', ' ', '\t'])
}

/// Whether `#` starts comments in the text, and is not root's prompt.
pub(super) fn is_script(text: &str) -> bool {
    const STARTS: [&str; 7] = ["#!", "#SBATCH", "cd ", "export ", "module ", "set -", "make install"];
    lines(text).any(|(_, line)| super::starts_with_any(line, &STARTS) || line == "make" || line.starts_with("make -j"))
}
