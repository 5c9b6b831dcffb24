//! Puts the linker's translated errors into English. They are known by their form, whatever the language.

use super::{
    rewrite::Rewrite,
    text::{is_among, lines},
};

/// No such error is longer or shorter, or has more words around its subject.
const LINE_LIMIT: usize = 1024;
const SHORTEST: usize = 12;
const WORD_LIMIT: usize = 8;
/// A message with one of these is in English already.
const ENGLISH: &str = "to of for in is not cannot unable undefined symbol missing unknown unrecognized using";
/// How "multiple definition", which has the form of "undefined reference", starts in binutils' translations. A
/// Cyrillic stem lacks its first letter, which may be a capital. Only ASCII's letter case is ignored.
const MULTIPLE: &str = "multip múltip mÚltip mehrfach flere flera ножеств овтор ратне ишестр НОЖЕСТВ ОВТОР РАТНЕ ИШЕСТР \
                        多重 重複 多次";

pub(super) fn translate(text: &str, rewrite: &mut Rewrite<'_>) {
    let may_be_one = |line: &str| (SHORTEST..=LINE_LIMIT).contains(&line.len());
    for (start, line) in lines(text).filter(|(_, line)| may_be_one(line)) {
        if let Some((at, english)) = undefined_symbol(line).or_else(|| missing_library(line)) {
            rewrite.replace(start + at..start + line.len(), &english);
        }
    }
}

/// `libopen-pal.so: Nicht definierter Verweis auf `name'`
fn undefined_symbol(line: &str) -> Option<(usize, String)> {
    let wide = (!line.is_ascii()).then(|| line.rfind('：')).flatten();
    let colon = memchr::memrchr(b':', line.as_bytes()).max(wide)?;
    let place = line[..colon].trim_end();
    let numbered = place.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    let is_source_line =
        [".c:", ".cc:", ".cpp:", ".cu:", ".f:", ".f90:", ".F90:"].iter().any(|end| numbered.ends_with(end));
    if !(is_source_line
        || numbered.ends_with(".so")
        || numbered.ends_with(".o")
        || place.ends_with(')') && place.contains("(."))
    {
        return None;
    }
    let message = line[colon..].trim_start_matches([':', '：']);
    let mut parts = message.split(['`', '\'', '"', '«', '»', '「', '」']);
    let (before, symbol, after) = (parts.next()?, parts.next()?.trim(), parts.next()?);
    let is_symbol = !symbol.is_empty() && symbol.chars().all(|c| c.is_ascii_alphanumeric() || "_@.".contains(c));
    let words = format!("{before} {after}").to_ascii_lowercase();
    let fits = is_symbol && parts.next().is_none() && is_translated(&words);
    (fits && !MULTIPLE.split(' ').any(|stem| words.contains(stem)))
        .then(|| (place.len(), format!(": undefined reference to `{symbol}'")))
}

/// `ld: -lz kann nicht gefunden werden`
fn missing_library(line: &str) -> Option<(usize, String)> {
    let (program, rest) = line.split_once(':')?;
    let program = program.trim_end();
    let path = program.strip_suffix("ld").or_else(|| program.strip_suffix("ld.bfd"))?;
    if !(path.is_empty() || path.ends_with(['/', '-'])) {
        return None;
    }
    let message = rest.split(':').next()?;
    let library = message.split([' ', '"']).find(|word| word.starts_with("-l"))?;
    (is_translated(&message.replace(library, " ")) && !message.contains(['/', '.']))
        .then(|| (program.len(), format!(": cannot find {library}:")))
}

fn is_translated(words: &str) -> bool {
    (1..=WORD_LIMIT).contains(&words.split_whitespace().count())
        && !words.contains([';', '_'])
        && !words.split_whitespace().any(|word| is_among(&word.to_ascii_lowercase(), ENGLISH))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_multiple_definition_is_no_undefined_symbol_in_any_letter_case() {
        let read = |words: &str| undefined_symbol(&format!("libx.so: {words} `name'"));
        assert!(read("НЕОПРЕДЕЛЁННАЯ ССЫЛКА НА").is_some());
        for words in ["множественное определение", "Повторное определение", "definición múltiple de"]
        {
            assert_eq!((read(words), read(&words.to_uppercase())), (None, None), "{words}");
        }
    }
}
