//! What stands before a line's own text: mail quoting, time stamps, ranks and line numbers.

use super::{clean::Rewrite, head, lines};

/// No part of a margin is longer.
const REACH: usize = 64;

pub(super) fn strip(text: &str, rewrite: &mut Rewrite<'_>) {
    for (start, line) in lines(text) {
        let mut rest = line;
        while let Some(after) = part(rest.trim_ascii_start()) {
            rest = after;
        }
        if rest.len() < line.len() {
            rewrite.replace(start..start + line.len() - rest.len(), "");
        }
    }
}

/// What follows the part of a margin that `line` starts with.
fn part(line: &str) -> Option<&str> {
    match line.as_bytes().first()? {
        b'>' => Some(&line[1..]),
        b'[' => bracket(line),
        b'0'..=b'9' => number(line),
        b'#' => docker_step(line),
        b'<' => line.strip_prefix("<stdout>:").or_else(|| line.strip_prefix("<stderr>:")),
        b'A'..=b'Z' => syslog(line),
        _ => service(line),
    }
}

fn is_stamp(c: char) -> bool {
    c.is_ascii_digit() || matches!(c, '-' | ':' | '.' | ',' | '/' | '+' | 'T' | 'Z')
}

/// `[15:36:11]`, `[   66s]`, `[node01:261267]`; but not a prompt, which may name the source folder.
fn bracket(line: &str) -> Option<&str> {
    let (inside, _) = head(line, REACH)[1..].split_once(']')?;
    let rest = &line[inside.len() + 2..];
    let numbered = inside.trim_end_matches(['s', 'Z', ' ']).ends_with(|c: char| c.is_ascii_digit());
    (numbered && !inside.contains(['@', '[']) && !rest.starts_with(['$', '#', '%'])).then_some(rest)
}

/// A time stamp, `srun -l`'s rank or Spack's line number.
fn number(line: &str) -> Option<&str> {
    let rest = line.trim_start_matches(is_stamp);
    let number = &line[..line.len() - rest.len()];
    let digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let ends = rest.is_empty() || rest.starts_with([' ', '\t', ']']);
    let is_time = number.len() >= 8 && number.matches([':', '-', '/']).count() >= 2;
    let is_rank = number.strip_suffix(':').is_some_and(digits);
    let is_line_number = digits(number) && number != "0" && (rest.starts_with("  ") || rest.starts_with('\t'));
    (ends && (is_time || is_rank || is_line_number)).then(|| rest.strip_prefix(']').unwrap_or(rest))
}

/// `#8 12.34 `
fn docker_step(line: &str) -> Option<&str> {
    let mut words = head(line, REACH)[1..].split(' ');
    let (step, time) = (words.next()?, words.next()?);
    let numeric = |word: &str| !word.is_empty() && word.chars().all(is_stamp);
    (numeric(step) && numeric(time) && time.contains('.')).then(|| &line[step.len() + time.len() + 2..])
}

/// `Oct 16 10:42:01 host `
fn syslog(line: &str) -> Option<&str> {
    let stamp = line.as_bytes().get(..16)?;
    let fits = [(3, b' '), (6, b' '), (9, b':'), (12, b':'), (15, b' ')].iter().all(|&(at, byte)| stamp[at] == byte);
    fits.then(|| line[16..].trim_start_matches(|c| c != ' '))
}

/// Docker Compose's `name  | `
fn service(line: &str) -> Option<&str> {
    let rest = line.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_'));
    let named = rest.len() < line.len() && rest.starts_with(' ');
    rest.trim_ascii_start().strip_prefix('|').filter(|after| named && !after.starts_with(['|', '&']))
}
