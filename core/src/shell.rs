//! Writing words that `sh` reads back exactly.

/// Whether a shell takes the character literally, unquoted, anywhere in a word.
pub(crate) fn is_plain(c: char) -> bool {
    c.is_ascii_alphanumeric() || "%+,-./:=@_".contains(c)
}

/// `text` as one word, with nothing expanded.
pub(crate) fn literal(text: &str) -> String {
    if !text.is_empty() && text.chars().all(is_plain) {
        text.to_owned()
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}

/// `text` as one word in which `$VAR` and `${VAR}` expand and nothing else does.
/// A leading `NAME=` stays unquoted, so that an assignment remains one.
pub(crate) fn word(text: &str) -> String {
    let named = text.split_once('=').filter(|(name, _)| name.chars().all(is_plain));
    let (name, value) = text.split_at(named.map_or(0, |(name, _)| name.len() + 1));
    let pieces = pieces(value);
    let quoted = match pieces[..] {
        [] | [Piece::Literal(_)] => literal(value),
        _ if is_tame(value) => format!("\"{value}\""),
        _ => pieces.iter().map(Piece::quoted).collect(),
    };
    format!("{name}{quoted}")
}

/// Whether `text` has only variables and plain characters.
pub(crate) fn is_tame(text: &str) -> bool {
    pieces(text).iter().all(|piece| match piece {
        Piece::Literal(text) => text.chars().all(is_plain),
        Piece::Variable(_) => true,
    })
}

/// A stretch of a user's path.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Piece<'a> {
    Literal(&'a str),
    /// The variable's name.
    Variable(&'a str),
}

impl Piece<'_> {
    fn quoted(&self) -> String {
        match self {
            Self::Literal(text) => literal(text),
            Self::Variable(name) => format!("\"${name}\""),
        }
    }
}

pub(crate) fn pieces(text: &str) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    let mut done = 0;
    for (at, _) in text.match_indices('$') {
        if let Some((name, rest)) = variable(&text[at + 1..]) {
            pieces.extend((done < at).then(|| Piece::Literal(&text[done..at])));
            pieces.push(Piece::Variable(name));
            done = text.len() - rest.len();
        }
    }
    pieces.extend((done < text.len()).then(|| Piece::Literal(&text[done..])));
    pieces
}

/// The `NAME` or `{NAME}` that `text` starts with, and what follows it.
fn variable(text: &str) -> Option<(&str, &str)> {
    let braced = text.strip_prefix('{');
    let start = braced.unwrap_or(text);
    let rest = start.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
    let name = &start[..start.len() - rest.len()];
    let rest = if braced.is_some() { rest.strip_prefix('}')? } else { rest };
    name.starts_with(|c: char| !c.is_ascii_digit()).then_some((name, rest))
}
