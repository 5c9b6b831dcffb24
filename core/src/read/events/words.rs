//! Picking a subject out of a tool's message.

use crate::read::text::is_among;

const QUOTES: [char; 11] = ['\'', '"', '`', '«', '»', '„', '「', '」', '‹', '›', '‚'];
/// What GCC's translations call an error. Only ASCII's letter case is ignored, so other capitals are listed.
const ERROR: &str = "error fehler erreur errore erro fout fel fejl virhe hata błąd chyba hiba greška lỗi kesalahan \
                     ошибка Ошибка ОШИБКА помилка Помилка ПОМИЛКА грешка Грешка ГРЕШКА \
                     σφάλμα Σφάλμα ΣΦΆΛΜΑ bŁĄd greŠka lỖi \
                     错误 致命错误 錯誤 嚴重錯誤 エラー 致命的エラー 오류";
/// The programs that compile and link, and their parts.
const TOOLCHAIN: &str = "cc c++ gcc g++ cpp gfortran f77 f95 cc1 cc1plus f951 lto1 clang clang++ flang icc icpc icx icpx \
                         ifort ifx nvc nvc++ nvcc nvfortran pgcc pgc++ pgf77 pgf90 pgfortran ftn xlc xlf armclang \
                         armflang amdclang amdflang nagfor as ld lld collect2";

pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// Also with a target or a version in its name: `x86_64-linux-gnu-gcc-12`, `ld.gold`.
pub(crate) fn is_toolchain(program: &str) -> bool {
    !program.contains(' ')
        && file_name(program).split(['-', '.']).enumerate().any(|(index, part)| {
            let is_extension = index > 0 && program.ends_with(&format!(".{part}"));
            !is_extension && is_among(&part.to_ascii_lowercase(), TOOLCHAIN)
        })
}

pub(super) fn bare(word: &str) -> &str {
    word.trim_matches(|c: char| c.is_whitespace() || QUOTES.contains(&c) || matches!(c, ',' | ';' | ':' | '?' | '：'))
}

pub(super) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || QUOTES.contains(&c)).map(bare).filter(|word| !word.is_empty())
}

pub(super) fn first_word(text: &str) -> &str {
    words(text).next().unwrap_or_default()
}

pub(super) fn last_word(text: &str) -> &str {
    words(text).next_back().unwrap_or_default()
}

pub(super) fn first_quoted(text: &str) -> Option<&str> {
    let mut parts = text.split(QUOTES).skip(1);
    parts.next().filter(|_| parts.next().is_some()).map(str::trim)
}

/// The parts of a message between its colons.
pub(super) fn fields(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split([':', '：']).map(str::trim).filter(|field| !field.is_empty())
}

/// Whether a field is `error`, `fatal error`, `error #20` or a translation.
pub(super) fn means_error(field: &str) -> bool {
    let field = field.to_ascii_lowercase();
    field.split(' ').count() <= 3 && field.split(' ').any(|word| is_among(word, ERROR))
}

pub(super) fn is_header(name: &str) -> bool {
    !name.contains(' ') && [".h", ".hpp", ".hh", ".H", ".cuh", ".inc"].iter().any(|end| name.ends_with(end))
}

/// The last library, object or source file that a linker's or loader's message names.
pub(super) fn last_file(text: &str) -> &str {
    let is_file = |word: &&str| {
        word.contains(".so")
            || word.contains(".a(")
            || word.rsplit_once('.').is_some_and(|(stem, end)| {
                !stem.is_empty() && !stem.contains('(') && is_among(end, "a o la dylib c cc cpp cu f f90 F90")
            })
    };
    fields(text).flat_map(words).rfind(is_file).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_is_known_in_either_letter_case() {
        for word in ERROR.split_whitespace() {
            assert!(means_error(&word.to_lowercase()) && means_error(&word.to_uppercase()), "{word}");
        }
    }
}
