//! The open-ended ranges, which take in a new series without anyone having looked.

use anyhow::Result;
use model::{component::Component, load::ComponentFile, range::Range};
use xshell::{Shell, cmd};

/// A line for each such range of `package`'s releases, with its place.
pub fn open_ranges(sh: &Shell, package: &Component, all: &[ComponentFile]) -> Result<Vec<String>> {
    let mut found = Vec::new();
    let mut note = |component: &Component, what: String, range: Range| {
        let file = format!("core/knowledge/components/{}.toml", component.id);
        found.extend(is_open(range).then(|| format!("{file}: {what} for {range}")));
    };
    for component in all {
        for edge in component.edges_from(&package.id) {
            note(component, format!("the edge from {}", package.id), edge.releases);
        }
    }
    for argument in package.build.iter().flat_map(|build| &build.argument) {
        note(package, argument.flags.join(" "), argument.releases);
    }
    found.extend(written(sh, "core/knowledge/rules", &format!("\"{} ", package.id), |_| true)?);
    // A range in Rust does not say whose it is, so those of every file that speaks of the package are listed.
    found.extend(written(sh, "core/src", "v!(\"", |file| file.to_lowercase().contains(&package.id))?);
    Ok(found)
}

fn is_open(range: Range) -> bool {
    range.is_open() && range != Range::ALL
}

/// The lines with an open range between `opening` and a quote, in the files whose path and text are `relevant`.
fn written(sh: &Shell, folder: &str, opening: &str, relevant: impl Fn(&str) -> bool) -> Result<Vec<String>> {
    let paths = cmd!(sh, "find {folder} -type f").read()?;
    let mut paths: Vec<_> = paths.lines().collect();
    paths.sort_unstable();
    let has_open =
        |line: &str| line.split(opening).skip(1).filter_map(|rest| Range::read(rest.split_once('"')?.0)).any(is_open);
    let mut found = Vec::new();
    for path in paths {
        let text = sh.read_file(path)?;
        if relevant(path) || relevant(&text) {
            let lines = (1..).zip(text.lines()).filter(|(_, line)| has_open(line));
            found.extend(lines.map(|(number, line)| format!("{path}:{number}: {}", line.trim())));
        }
    }
    Ok(found)
}
