//! The errors of shells, compilers, linkers and loaders: by a phrase, or by their form where they may be translated.

use std::sync::LazyLock;

use daachorse::{DoubleArrayAhoCorasick, DoubleArrayAhoCorasickBuilder, Match, MatchKind};

use super::{
    event::Fault,
    words::{
        bare, fields, file_name, first_quoted, first_word, is_header, is_toolchain, last_file, last_word, means_error,
        words,
    },
};
use crate::read::text::{first_line, head, is_among};

/// Reads a fault from what stands before a phrase and after it. The latter runs on into the next line.
type Reader = for<'a> fn(&'a str, &'a str) -> Option<Fault<'a>>;

/// No phrase is longer.
const LONGEST: usize = 40;

/// In lower case.
const PHRASES: &[(&[&str], Reader)] = &[
    (&["command not found"], |before, after| match first_line(after).strip_prefix(':') {
        Some(name) => Some(Fault::NoCommand(first_word(name))),
        None => before.trim_end().ends_with(':').then(|| Fault::NoCommand(last_word(before))),
    }),
    (&[": not found"], |before, after| {
        called(before).filter(|_| first_line(after).trim().is_empty()).map(Fault::NoCommand)
    }),
    (&[": no such file"], |before, _| match fields(before).collect::<Vec<_>>()[..] {
        [severity, header] if means_error(severity) && is_header(header) => Some(Fault::NoHeader { header, from: "" }),
        _ => called(before).map(Fault::NoCommand),
    }),
    (&[": cannot exec:"], |before, _| Some(Fault::NoCommand(last_word(before)))),
    (&["' not found, but can be installed", "' not found, did you mean"], |before, _| {
        Some(Fault::NoCommand(last_word(before)))
    }),
    (&["error: cannot execute ", "error trying to exec ", "can't exec \""], |_, after| {
        Some(Fault::NoCommand(first_word(after))).filter(|_| first_line(after).contains(['\'', '"']))
    }),
    (&[": permission denied", ": is a directory", ": cannot execute", ": exec format error"], |before, _| {
        called(before).map(Fault::NotRunnable)
    }),
    (&["illegal instruction"], |_, after| crashed(after, "an illegal instruction")),
    (&["segmentation fault"], |_, after| crashed(after, "a segmentation fault")),
    (&["cannot open source file"], |before, after| {
        Some(Fault::NoHeader { header: first_word(after), from: source_of(fields(before).next()?) })
    }),
    (&["cannot find -l", "unable to find library -l", "library not found for -l"], |_, after| {
        Some(first_word(after)).filter(|name| name.starts_with(char::is_alphanumeric)).map(Fault::NoLibrary)
    }),
    (&["ld: library '"], |_, after| Some(Fault::NoLibrary(first_word(after)))),
    (&["was not found in the pkg-config"], |before, _| Some(Fault::NoModule(last_word(before)))),
    (&["' has version '"], |before, after| {
        before
            .starts_with("Package")
            .then(|| Fault::UnfitModule { module: last_word(before), version: first_word(after) })
    }),
    (&["' but version of "], |before, after| {
        Some(Fault::UnfitModule {
            module: first_word(before.split_once('\'')?.1),
            version: last_word(first_line(after)),
        })
    }),
    (&["no package '"], |_, after| Some(Fault::NoModule(first_word(after)))),
    (&["', required by '"], |before, _| before.starts_with("Package").then(|| Fault::NoModule(last_word(before)))),
    (&["skipping incompatible"], |_, after| Some(Fault::Incompatible { file: first_word(after), skipped: true })),
    (
        &["file in wrong format", "wrong elf class", "is incompatible with elf", "is incompatible with i386"],
        |before, _| Some(Fault::Incompatible { file: last_file(before), skipped: false }),
    ),
    (
        &[": file not recognized", ": file format not recognized", ": file too short", ": invalid elf header"],
        |before, _| Some(last_file(before)).filter(|file| !file.is_empty()).map(Fault::Damaged),
    ),
    (&[", needed by "], |before, after| {
        let library = last_word(before);
        (library.contains(".so") && after.contains("not found"))
            .then(|| Fault::Needed { library, by: first_word(after) })
    }),
    (&["undefined reference to symbol", "undefined reference to"], |before, after| {
        Some(Fault::Undefined { symbol: first_word(after), from: last_file(before), at_run_time: false })
    }),
    // Apple's linker, whose symbols start with an underscore.
    (&["\", referenced from:"], |before, after| {
        Some(Fault::Undefined {
            symbol: last_word(before).strip_prefix('_')?,
            from: last_file(after),
            at_run_time: false,
        })
    }),
    (&["undefined symbol:"], |before, after| {
        let at_run_time = !fields(before).next().is_some_and(is_toolchain);
        Some(Fault::Undefined { symbol: first_word(after), from: last_file(before), at_run_time })
    }),
    (&["error while loading shared libraries:"], |before, after| {
        let reason = first_line(after).to_ascii_lowercase();
        let library = first_word(after);
        Some(match () {
            () if reason.contains("elf class") => Fault::Incompatible { file: library, skipped: false },
            () if reason.contains("too short") || reason.contains("elf header") => Fault::Damaged(library),
            () => Fault::NotLoaded { library, by: last_word(before) },
        })
    }),
    (&[": cannot open shared object", "=> not found"], |before, _| {
        Some(Fault::NotLoaded { library: last_word(before), by: "" })
    }),
    (&["' not found (required by"], |before, _| {
        Some(Fault::NoVersion { library: last_file(before), version: last_word(before) })
    }),
    (&["recompile with -fpi"], |before, _| {
        Some(Fault::NotPic(last_file(before.split("relocation").next().unwrap_or_default())))
    }),
];

/// Its values are indices of [`PHRASES`].
static AUTOMATON: LazyLock<DoubleArrayAhoCorasick<usize>> = LazyLock::new(|| {
    let each = PHRASES.iter().enumerate().flat_map(|(index, (own, _))| own.iter().map(move |phrase| (phrase, index)));
    let builder = DoubleArrayAhoCorasickBuilder::new().match_kind(MatchKind::LeftmostLongest);
    builder.build_with_values(each).expect("there are few phrases, and none is empty")
});

fn phrases(text: &str) -> impl Iterator<Item = Match<usize>> + use<> {
    AUTOMATON.leftmost_find_iter(text.to_ascii_lowercase())
}

/// Where the first phrase of a fault starts.
pub(super) fn phrase_in(line: &str) -> Option<usize> {
    Some(phrases(line).next()?.start())
}

/// The fault that the first line of `lines` states.
pub(super) fn fault(lines: &str) -> Option<Fault<'_>> {
    let line = first_line(lines);
    let read = |at: Match<usize>| PHRASES[at.value()].1(&line[..at.start()], &lines[at.end()..]);
    // Mail may wrap a line within a phrase.
    let wrapped = || {
        let (own, next) = (line.trim_end(), lines[line.len()..].trim_start());
        let skipped = own.floor_char_boundary(own.len().saturating_sub(LONGEST));
        let (end, joined) = (own.len() - skipped, [&own[skipped..], " ", head(next, LONGEST)].concat());
        let at = phrases(&joined).find(|at| at.start() <= end && end < at.end())?;
        PHRASES[at.value()].1(&own[..skipped + at.start()], &next[at.end() - end - 1..])
    };
    unwritten(line)
        .or_else(|| phrases(line).find_map(read))
        .or_else(|| at_a_place(line))
        .or_else(|| of_a_tool(line))
        .or_else(wrapped)
}

/// The program in a shell's `SCRIPT: line 5: NAME`, or in `env: NAME` and `make[1]: NAME`.
pub(super) fn called(before: &str) -> Option<&str> {
    let mut parts = fields(before).rev();
    let (name, caller) = (bare(parts.next()?), parts.next()?);
    let is_line = caller.split(' ').count() <= 3 && caller.split(' ').any(|word| word.parse::<u32>().is_ok());
    let caller = file_name(caller).trim_start_matches('-').split('[').next()?;
    let is_caller = is_line || is_among(caller, "sh bash dash ksh zsh eval exec env make gmake");
    (is_caller && !name.contains(' ') && !is_header(name)).then_some(name)
}

/// `mkdir: cannot create directory 'PATH': REASON`, or a shell's words about a file that configure writes.
fn unwritten(line: &str) -> Option<Fault<'_>> {
    let (said, reason) = line.rsplit_once([':', '：']).filter(|(_, reason)| !reason.contains("No such file"))?;
    let path = match file_name(fields(said).next()?) {
        "install" | "mkdir" | "cp" | "ln" | "rm" | "mv" | "touch" => first_quoted(said)?,
        _ => called(said).filter(|name| [".log", ".cache", ".c", ".lineno"].iter().any(|end| name.ends_with(end)))?,
    };
    Some(Fault::Unwritten { path, reason: reason.trim() })
}

fn crashed<'a>(after: &str, signal: &'static str) -> Option<Fault<'a>> {
    first_line(after).contains("conftest").then_some(Fault::Crashed(signal))
}

/// The file of `a.c`, `a.c(12)` or `"a.c", line 12`.
fn source_of(place: &str) -> &str {
    first_word(place.split('(').next().unwrap_or_default())
}

/// `FILE:LINE:COLUMN: error: MESSAGE`, or Intel's and NVIDIA's forms of it.
fn at_a_place(line: &str) -> Option<Fault<'_>> {
    let mut parts = fields(line).peekable();
    let place = parts.next()?;
    let mut is_numbered = place.ends_with(')') || place.contains("\", line ");
    while parts.next_if(|part| part.bytes().all(|byte| byte.is_ascii_digit())).is_some() {
        is_numbered = true;
    }
    let file = source_of(place);
    let is_file = file.contains(['.', '/']) && (place.starts_with('"') || !place.contains(' '));
    let severity = parts.next().filter(|severity| is_numbered && is_file && means_error(severity))?;
    let message = line[line.find(severity)? + severity.len()..].trim_start_matches([':', '：', ' ']);
    let header = match fields(message).collect::<Vec<_>>()[..] {
        [name, reason] if is_header(name) || (!name.contains(' ') && reason.starts_with("No such file")) => Some(name),
        _ => first_quoted(message).filter(|_| message.contains("' file not found")),
    };
    Some(header.map_or(Fault::Compile { file, message }, |header| Fault::NoHeader { header, from: file }))
}

/// What a compiler or linker says of its own arguments.
fn of_a_tool(line: &str) -> Option<Fault<'_>> {
    if let Some(cpu) = line.strip_prefix("error: unknown target CPU") {
        return Some(Fault::BadFlag { tool: "", flag: "-march=", value: first_word(cpu) });
    }
    if let Some((tool, flag)) = line.split_once("-Error-Unknown switch:") {
        return Some(Fault::BadFlag { tool, flag: first_word(flag), value: "" });
    }
    let (speaker, rest) = line.split_once([':', '：'])?;
    let tool = Some(speaker.trim_end().trim_end_matches(" fatal").trim_end())
        .filter(|&tool| is_toolchain(tool) || tool == "<command-line>")?;
    let error = rest.split_once([':', '：']).filter(|(severity, _)| means_error(severity.trim()));
    let message = error.map_or(rest, |(_, message)| message).trim();
    let (library, named) = (words(message).find(|word| word.starts_with("-l")), last_file(message));
    if let Some(library) = library.filter(|library| file_name(named).starts_with(&format!("lib{}.", &library[2..]))) {
        return (library.len() > 2).then_some(Fault::Incompatible { file: named, skipped: true });
    }
    let lower = message.to_ascii_lowercase();
    if lower.contains("no such file") || lower.starts_with("cannot find ") {
        let name = first_quoted(message).unwrap_or_else(|| fields(message).next().map_or("", last_word));
        return (name != "find").then_some(Fault::NoInput(name));
    }
    if lower.ends_with(" not found") && !named.is_empty() {
        return Some(Fault::NoInput(named));
    }
    let refuses = ["unrecognized ", "unknown ", "invalid ", "unsupported "].iter().any(|word| lower.starts_with(word));
    let is_flag = |word: &&str| word.starts_with('-') && word.trim_start_matches('-').starts_with(char::is_alphabetic);
    // The driver's last word only sums up what the linker said.
    if (error.is_none() && !refuses) || lower.contains("use -v") || lower.contains("exit status") {
        return None;
    }
    let Some(flag) = words(message).find(is_flag) else {
        return Some(Fault::Refused { tool: file_name(tool), message });
    };
    let value = first_quoted(message).filter(|value| flag.ends_with('=') && *value != flag);
    let in_brackets = || Some(message.split_once('(')?.1.split_once(')')?.0).filter(|_| flag.ends_with('='));
    Some(Fault::BadFlag { tool: file_name(tool), flag, value: value.or_else(in_brackets).map_or("", bare) })
}
