//! A user's text as a string or a comment in a generated file.

const WIDTH: usize = 100;

/// `text` in double quotes, as YAML, TOML and Python all read it.
pub(crate) fn quoted(text: &str) -> String {
    let mut out = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => out.extend(['\\', c]),
            _ if c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}') => {
                out += &format!("\\u{:04x}", u32::from(c));
            }
            _ => out.push(c),
        }
    }
    out + "\""
}

/// `text` as wrapped comment lines. No line break in it can end the comment.
pub(crate) fn commented(marker: &str, bullet: &str, text: &str) -> String {
    let mut lines = format!("{marker}{bullet}");
    let mut width = 0;
    for word in text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty()) {
        if width > 0 && width + word.len() > WIDTH {
            lines += &format!("\n{marker}{}", " ".repeat(bullet.len()));
            width = 0;
        }
        lines.push(' ');
        lines += word;
        width += word.len() + 1;
    }
    lines + "\n"
}
