//! Finding configure commands: typed ones, and those that a build reports.

use memchr::memmem;

use super::{
    Span,
    arguments::{Arguments, CONFIGURE_OPTIONS, drop_punctuation, hides_options, is_long_option},
    head, line_before,
    script::{after_prompt, follow_exports, is_script},
    starts_with_any,
    words::{Item, Words, assigned, closing, is_apostrophe, sets_toolchain},
};
use crate::command::{Command, Token};

/// The most different commands of one text that are judged.
pub(crate) const COMMAND_LIMIT: usize = 32;
/// The most bytes that are read before the word `configure`, and after it.
const BEFORE: usize = 8 << 10;
const AFTER: usize = 64 << 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Source {
    /// A command line, or a part of one.
    Typed,
    /// What `ompi_info`, `mpichversion` or `mpiname` says of a build, which therefore succeeded.
    Finished,
    /// The options that configure warned of, where the text lacks the command itself.
    Warned,
}

#[derive(Debug, Clone)]
pub(crate) struct Pasted {
    pub command: Command,
    pub source: Source,
    pub span: Span,
    /// The program's word, or the label of a report.
    pub program: Span,
    /// The text since the command before it.
    pub lead: Span,
    /// Whether some of its words were not read, so that it cannot be printed again.
    pub cut: bool,
}

/// The different commands in order; one more than [`COMMAND_LIMIT`] if there are too many.
pub(crate) fn commands(text: &str) -> Vec<Pasted> {
    let mut found = scan(text, false);
    if found.is_empty() && text.contains("# ") && !is_script(text) {
        found = scan(text, true);
    }
    if found.is_empty() {
        found.extend(bare_options(text).or_else(|| warned_options(text)));
    }
    found
}

fn scan(text: &str, root_prompts: bool) -> Vec<Pasted> {
    let mut found: Vec<Pasted> = Vec::new();
    let mut exported = Vec::new();
    // No byte is read for two commands, which keeps the work linear.
    let (mut read_to, mut last_end) = (0, 0);
    // Without its first letter, it finds `Configure` too.
    for at in memmem::find_iter(text.as_bytes(), b"onfig") {
        if at <= read_to || !text[..at].ends_with(['c', 'C']) {
            continue;
        }
        let near = head(text, at + AFTER);
        let reading = reported(near, at - 1, &mut read_to).or_else(|| typed(near, at - 1, root_prompts, &mut read_to));
        let Some(mut pasted) = reading else { continue };
        if near.len() < text.len() && read_to + 1 >= near.len() {
            (pasted.cut, pasted.command.shows_options, pasted.command.shows_environment) = (true, false, false);
        }
        pasted.lead = last_end.min(pasted.span.start)..pasted.span.start;
        last_end = pasted.span.end;
        follow_exports(&text[..pasted.lead.end], pasted.lead.start, &mut exported);
        if is_judged(&pasted) && !found.iter().any(|earlier| repeats(text, earlier, &pasted)) {
            pasted.command.exported.clone_from(&exported);
            found.push(pasted);
        }
        if found.len() > COMMAND_LIMIT {
            break;
        }
    }
    found
}

/// Not a call for help, nor the call that configure makes to a bundled part's script.
fn is_judged(pasted: &Pasted) -> bool {
    let has = |start: &str| pasted.command.arguments.iter().any(|token| token.text.starts_with(start));
    let is_inner = pasted.source == Source::Typed && has("--disable-option-checking") && has("--srcdir=");
    !(has("--help") || has("--version") || is_inner)
}

/// Whether it is the same line again, or MPICH's echo of it, with no change of folder between them.
fn repeats(text: &str, earlier: &Pasted, later: &Pasted) -> bool {
    let same =
        |one: &[Token], other: &[Token]| one.iter().map(|token| &token.text).eq(other.iter().map(|token| &token.text));
    let (first, second) = (&earlier.command, &later.command);
    if text[later.program.clone()].starts_with("Configuring") {
        return same(&first.arguments, second.arguments.get(..first.arguments.len()).unwrap_or_default());
    }
    same(&first.arguments, &second.arguments)
        && same(&first.assignments, &second.assignments)
        && first.program == second.program
        && super::owner(text, earlier).map(|owner| owner.mention.name(text))
            == super::owner(text, later).map(|owner| owner.mention.name(text))
}

impl Pasted {
    fn new(mut command: Command, source: Source, start: usize, program: Span, arguments: Arguments) -> Self {
        let end =
            arguments.tokens.last().and_then(|token| token.origin.as_ref()).map_or(program.end, |origin| origin.end);
        // Open MPI reads further options from a platform file.
        let hides = |token: &Token| hides_options(&token.text) || token.is_option("with-platform");
        command.shows_options &= !arguments.cut && !arguments.tokens.iter().any(hides);
        command.shows_environment &= command.shows_options;
        command.arguments = arguments.tokens;
        Self { command, source, span: start..end, program, lead: 0..0, cut: arguments.cut }
    }
}

/// The arguments that follow a label at `at`, in a build's report or an EasyBuild recipe.
fn reported(text: &str, at: usize, read_to: &mut usize) -> Option<Pasted> {
    let rest = &text[at..];
    let labelled = |label: &str| rest.starts_with(label).then_some(label.len());
    let is_mpich = || ["MPICH ", "MPICH2 ", "MVAPICH ", "MVAPICH2 "].iter().any(|name| text[..at].ends_with(name));
    let mut command = Command { shows_environment: false, ..Command::default() };
    let mut text = text;
    let (length, source) = if let Some(length) = labelled("Configure command line:")
        .or_else(|| labelled("config:cli:"))
        .or_else(|| labelled("Configure options:"))
        .or_else(|| labelled("Configuration\n").filter(|_| line_before(text, at, 64).trim().is_empty()))
        .or_else(|| labelled("configure:").filter(|_| is_mpich()))
    {
        (length, Source::Finished)
    } else if starts_with_any(rest, &["Configuring MPICH", "Configuring MVAPICH"]) {
        (head(rest, 64).find(" with ")? + " with".len(), Source::Typed)
    } else if rest.starts_with("configopts") && !text[..at].ends_with("pre") && !line_before(text, at, 64).contains('#')
    {
        let open = head(rest, 16).find(['"', '\''])?;
        *read_to = at + open;
        let inside = head(&rest[open + 1..], BEFORE);
        text = &text[..at + open + 1 + closing(inside, char::from(rest.as_bytes()[open]))?];
        // EasyBuild adds options of its own.
        command.shows_options = false;
        (open + 1, Source::Typed)
    } else {
        return None;
    };
    let arguments = Arguments::read(text, at + length, true);
    *read_to = arguments.read_to.max(at + length) - 1;
    (!arguments.tokens.is_empty()).then(|| Pasted::new(command, source, at, at..at + length, arguments))
}

/// The command whose program ends in the word `configure` at `at`.
fn typed(text: &str, at: usize, root_prompts: bool, read_to: &mut usize) -> Option<Pasted> {
    let after = text[at..].strip_prefix("configure")?;
    let ends_word = after.is_empty() || after.starts_with(|c: char| c.is_whitespace() || "'\"`;&|\\".contains(c));
    let has_folder = text[..at].ends_with(['/', '%']);
    let stands_alone =
        !text[..at].ends_with(|c: char| !c.is_whitespace()) && is_long_option(after.trim_start_matches(' '));
    if !ends_word || !(has_folder || stands_alone) {
        return None;
    }
    let floor = text.ceil_char_boundary((*read_to).max(at.saturating_sub(BEFORE)));
    let mut end = text.len() - after.len();
    *read_to = end;
    let line = logical_line(&text[floor..at]);
    let mut own = after_prompt(line);
    if own.starts_with('#') {
        own = own.strip_prefix("# ").filter(|_| root_prompts)?;
    }
    let mut command = Command::default();
    let (mut text, mut start) = (text, at - own.len());
    match open_quote(own) {
        // The quotes hold the program alone, as in Spack's logs.
        Some((_, quote @ ('"' | '\''))) if after.starts_with(quote) => end += 1,
        None if after.starts_with("' ") => end += 1,
        // They hold the whole command.
        Some((open, quote)) => {
            start += open + 1;
            let inside = head(after, BEFORE);
            text = &text[..closing(inside, quote).map_or(text.len(), |close| end + close)];
            command.shows_environment = quote == '`';
        }
        None => {}
    }
    let before = Before::read(&text[..end], start)?;
    let in_config_log = line.trim() != own.trim() && head_of_config_log(text, at - line.len());
    let arguments = Arguments::read(text, end, in_config_log);
    *read_to = arguments.read_to.max(end) - 1;
    let is_mention = arguments.tokens.is_empty()
        && (before.in_prose || arguments.in_prose || text[end..].is_empty() && after.starts_with('`'));
    if is_mention || (before.in_prose && !has_folder) {
        return None;
    }
    // Spack sets the environment out of sight, and config.log leaves it out.
    command.shows_environment &= !in_config_log && !after.starts_with('\'');
    (command.unset, command.assignments, command.program) = (before.unset, before.assignments, before.program);
    Some(Pasted::new(command, Source::Typed, before.start, before.program_start..end, arguments))
}

fn head_of_config_log(text: &str, line_start: usize) -> bool {
    text[..line_start].trim_end().ends_with("command line was")
}

/// The last line of `text`, with those before it that end in a backslash or inside a variable's quotes.
fn logical_line(text: &str) -> &str {
    let continues = |feed: usize| {
        let line = line_before(text, feed, BEFORE).trim();
        (line.ends_with('\\') && !line.starts_with('#')) || (sets_toolchain(line) && open_quote(line).is_some())
    };
    let feed = memchr::memrchr_iter(b'\n', text.as_bytes()).find(|&feed| !continues(feed));
    feed.map_or(text, |feed| &text[feed + 1..])
}

/// The quote that is still open at the end of `text`, and where it is.
fn open_quote(text: &str) -> Option<(usize, char)> {
    let mut open = None;
    for (at, c) in text.char_indices().filter(|(_, c)| matches!(c, '"' | '\'' | '`')) {
        match open {
            _ if text[..at].ends_with('\\') || (c == '\'' && is_apostrophe(&text[..at], &text[at + 1..])) => {}
            None => open = Some((at, c)),
            Some((_, quote)) if quote == c => open = None,
            Some(_) => {}
        }
    }
    open
}

/// A command up to the end of its program.
#[derive(Default)]
struct Before {
    unset: Vec<String>,
    /// With `sudo` or `env` among them, so that an added variable goes after those.
    assignments: Vec<Token>,
    program: String,
    start: usize,
    program_start: usize,
    /// Whether other words stand before it.
    in_prose: bool,
}

impl Before {
    /// `None` if the program is in a comment.
    fn read(text: &str, at: usize) -> Option<Self> {
        let (mut statement, mut earlier): (Vec<Token>, Vec<Token>) = (Vec::new(), Vec::new());
        for item in Words::new(text, at) {
            match item {
                Item::Word(token) => statement.push(token),
                // Spack wrapped the path, and its start is on an earlier line.
                Item::Cut(token) => statement.push(Token { origin: token.origin, ..Token::new("./configure") }),
                _ if statement.is_empty() => {}
                _ => earlier = std::mem::take(&mut statement),
            }
        }
        let origin = |token: &Token| token.origin.clone().unwrap_or_default();
        let program =
            statement.pop().filter(|program| origin(program).end == text.len() && assigned(&program.text).is_none())?;
        let mut before =
            Self { start: origin(&program).start, program_start: origin(&program).start, ..Self::default() };
        before.program = program.written.trim_start_matches('*').to_owned();
        if let Some(shell) = statement.pop_if(|word| matches!(word.text.rsplit('/').next(), Some("sh" | "bash"))) {
            (before.start, before.program) = (origin(&shell).start, format!("{} {}", shell.written, before.program));
        }
        let belongs =
            |word: &Token| assigned(&word.text).is_some() || matches!(&word.text[..], "sudo" | "env" | "time" | "nice");
        before.assignments =
            statement.split_off(statement.iter().rposition(|word| !belongs(word)).map_or(0, |at| at + 1));
        before.start = before.assignments.first().map_or(before.start, |first| origin(first).start);
        before.in_prose =
            statement.iter().any(|word| !matches!(&word.text[..], "if" | "then" | "do" | "else" | "!" | "-"));
        if let [verb, names @ ..] = &earlier[..]
            && verb.text == "unset"
            && names.iter().all(|name| name.text == name.written)
        {
            (before.start, before.unset) = (origin(verb).start, names.iter().map(|name| name.text.clone()).collect());
        }
        Some(before)
    }
}

/// A text that starts with options and has no program. They may be only some of a line's.
fn bare_options(text: &str) -> Option<Pasted> {
    let rest = text.trim_start_matches(|c: char| c.is_whitespace() || c == '`');
    let at = text.len() - rest.len();

    let arguments = starts_with_any(rest.trim_start_matches(['\'', '"']), &CONFIGURE_OPTIONS)
        .then(|| Arguments::read(head(text, at + AFTER), at, false))?;
    let command = Command { shows_options: false, ..Command::default() };
    (!arguments.in_prose && !arguments.tokens.is_empty())
        .then(|| Pasted::new(command, Source::Typed, at, at..at, arguments))
}

/// The list in `WARNING: unrecognized options: --with-a, --with-b`, or in EasyBuild's error for it.
fn warned_options(text: &str) -> Option<Pasted> {
    const LABELS: [&str; 2] = ["WARNING: unrecognized options:", "Found unrecognized configure options:"];
    let (at, label) =
        LABELS.iter().find_map(|label| Some((memmem::find(text.as_bytes(), label.as_bytes())?, label)))?;
    let mut arguments = Arguments::read(head(text, at + BEFORE), at + label.len(), false);
    arguments.tokens.iter_mut().for_each(drop_punctuation);
    let command = Command { shows_options: false, ..Command::default() };
    Some(Pasted::new(command, Source::Warned, at, at..at + label.len(), arguments))
}
