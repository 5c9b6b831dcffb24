//! Site files: a request's keys in TOML.

use std::{
    fs::File,
    io::{self, Read},
    ops::Range,
    path::Path,
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use mpiconf::{Key, Request};
use semver::{Version, VersionReq};
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

/// The longest site file or probe output, in bytes.
const LIMIT: u64 = 1 << 20;
/// The version of the file format.
const FORMAT: &str = "1";

/// A fault, and the bytes of the file that have it.
type Located<T> = std::result::Result<T, (Range<usize>, anyhow::Error)>;

pub fn read(path: &Path) -> Result<Request> {
    let text = small_text(path)?;
    parse(&text).map_err(|(span, error)| {
        let number = text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
        let line: String = text.lines().nth(number).unwrap_or_default().trim().chars().take(120).collect();
        let unseen =
            if line.contains('\u{a0}') { "\n  This line has a no-break space; retype its spaces." } else { "" };
        anyhow!("{}, line {}: {error:#}\n  | {line}{unseen}", path.display(), number + 1)
    })
}

/// The text of a file, or for `-` of standard input.
pub fn small_text(path: &Path) -> Result<String> {
    let read = || {
        let source: Box<dyn Read> =
            if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
        let mut bytes = Vec::new();
        source.take(LIMIT + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= LIMIT, "it is over 1 MiB long");
        Ok(charcode::UTF_8.decode(&bytes).0.into_owned())
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

fn parse(text: &str) -> Located<Request> {
    let table = DeTable::parse(text).map_err(|error| {
        let advice = "a line is KEY = \"VALUE\" or KEY = [\"VALUE\", ...], and a comment starts with #";
        (error.span().unwrap_or_default(), anyhow!("{}; {advice}", error.message()))
    })?;
    let mut entries: Vec<_> =
        table.get_ref().iter().map(|(name, value)| (name, Entry::named(name.get_ref()), value)).collect();
    // A newer file's unknown keys should be blamed on its version, so that is read first.
    entries.sort_by_key(|(name, entry, _)| (!matches!(entry, Ok(Entry::Format | Entry::Requires)), name.span().start));
    let (mut request, mut seen) = (Request::default(), Vec::new());
    for (name, entry, value) in entries {
        if value.get_ref().is_table() {
            let message =
                anyhow!("a site file has no tables; write its keys at the top, as in with = [\"ucx@1.18.1=/opt/ucx\"]");
            return Err((name.span(), message));
        }
        let entry = entry.map_err(|error| (name.span(), error))?;
        if seen.contains(&entry) {
            return Err((name.span(), anyhow!("this key is given twice, in different spellings")));
        }
        seen.push(entry);
        for item in items(entry, value)? {
            scalar(item.get_ref())
                .and_then(|text| entry.apply(text, &mut request))
                .map_err(|error| (item.span(), error))?;
        }
    }
    Ok(request)
}

#[derive(Clone, Copy, PartialEq)]
enum Entry {
    Format,
    Requires,
    Answer(Key),
}

impl Entry {
    fn named(name: &str) -> Result<Self> {
        let name = name.trim().to_ascii_lowercase();
        let is_near = |own: &str| name.len() < 12 && strsim::osa_distance(&name, own) <= 2;
        match name.as_str() {
            "format" | "format-version" | "format_version" | "version" => Ok(Self::Format),
            "requires" => Ok(Self::Requires),
            _ => name.parse().map(Self::Answer).map_err(|error| {
                match ["format", "requires"].into_iter().find(|own| is_near(own)) {
                    Some(own) => anyhow!("unknown key '{name}'; the nearest is '{own}'"),
                    None => error.into(),
                }
            }),
        }
    }

    fn apply(self, value: &str, request: &mut Request) -> Result<()> {
        match self {
            Self::Format => ensure!(value.trim() == FORMAT, "this mpiconf reads site files of format {FORMAT} only"),
            Self::Requires => {
                let needed: VersionReq =
                    value.parse().context("requires takes versions of mpiconf, such as \">=0.1\"")?;
                let own: Version = env!("CARGO_PKG_VERSION").parse()?;
                ensure!(needed.matches(&own), "the file requires mpiconf {needed}, and this is {own}");
            }
            Self::Answer(key) => request.set(key, value)?,
        }
        Ok(())
    }
}

/// A single value stands for a list of one.
fn items<'a>(entry: Entry, value: &'a Spanned<DeValue<'a>>) -> Located<&'a [Spanned<DeValue<'a>>]> {
    match value.get_ref() {
        DeValue::Array(items) if items.len() > 1 && !matches!(entry, Entry::Answer(key) if key.is_list()) => {
            Err((value.span(), anyhow!("this key takes one value, not a list")))
        }
        DeValue::Array(items) => Ok(items),
        _ => Ok(std::slice::from_ref(value)),
    }
}

fn scalar<'a>(value: &'a DeValue<'a>) -> Result<&'a str> {
    match value {
        DeValue::String(text) if text.contains('\u{fffd}') => bail!("the value is not UTF-8; save the file as UTF-8"),
        DeValue::String(text) => Ok(text),
        DeValue::Integer(number) => Ok(number.as_str()),
        other => bail!("expected text in quotes, not this {}", other.type_str()),
    }
}
