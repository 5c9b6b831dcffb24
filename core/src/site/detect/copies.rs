//! The installed copies of the components.

use super::{detection::Detection, output::Output};
use crate::{
    knowledge::components::Component,
    site::{Key, Library, word::Word},
    version::Version,
};

/// One installation of a library or scheduler.
pub(super) struct Copy<'a> {
    /// The tool on `PATH` that belongs to it, if any.
    pub tool: &'a str,
    has_headers: bool,
    pub version: Option<Version>,
    pub prefix: &'a str,
}

impl Copy<'_> {
    pub fn spec(&self, name: &str) -> String {
        format!("{}={}", versioned(name, self.version.as_ref()), self.prefix)
    }

    pub fn seen(&self) -> String {
        match (self.tool, self.has_headers) {
            ("", _) => format!("headers in {}/include", self.prefix),
            (tool, true) => format!("{tool} is on PATH, with headers in {}/include", self.prefix),
            (tool, false) => format!("{tool} is on PATH, but its headers are missing: install them before you build"),
        }
    }
}

pub(super) fn versioned(name: &str, version: Option<&Version>) -> String {
    version.map_or(name.to_owned(), |version| format!("{name}@{version}"))
}

/// The version in a header's macro or a pkg-config file.
fn decoded(text: &str, weights: &[u32]) -> Option<Version> {
    if let Some(hex) = text.strip_prefix("0x") {
        // Slurm's, whose month has two digits.
        let [_, year, month, patch] = u32::from_str_radix(hex, 16).ok()?.to_be_bytes();
        return Version::leading(&format!("{year}.{month:02}.{patch}"));
    }
    let Some(mut rest) = text.parse::<u32>().ok().filter(|_| !weights.is_empty()) else {
        return Version::leading(text);
    };
    let mut parts = Vec::new();
    for &weight in weights {
        parts.push(rest.checked_div(weight)?.to_string());
        rest %= weight;
    }
    Version::leading(&parts.join("."))
}

/// The installations of a component, the one to use first.
pub(super) fn copies<'a>(output: &Output<'a>, component: &Component) -> Vec<Copy<'a>> {
    let (name, probe) = (component.id.as_str(), component.marks().probe.clone().unwrap_or_default());
    let mut copies: Vec<Copy<'a>> = Vec::new();
    for [_, tool, headers, version, prefix] in output.facts::<5>("copy").filter(|[seen, ..]| *seen == name) {
        let folder = prefix.rsplit('/').next().unwrap_or_default();
        let in_folder = Version::leading(folder.strip_prefix(name).unwrap_or(folder).trim_start_matches('-'));
        // A folder's name may be more exact than a header: HPE's libfabric 1.15.2.0 says 1.15.
        let version = output.version(tool, &probe.says).or(match (decoded(version, &probe.weights), in_folder) {
            (Some(read), Some(named)) if named == read || named.is_in(read.span()) => Some(named),
            (read, named) => read.or(named),
        });
        let copy = Copy { tool, has_headers: headers == "yes", version, prefix };
        let release = |copy: &Copy<'_>| copy.version.as_ref().map(|version| version.numbers);
        let is_twin =
            |other: &Copy<'_>| other.prefix == prefix || release(other).is_some_and(|own| Some(own) == release(&copy));
        match copies.iter_mut().find(|other| is_twin(other)) {
            // Debian keeps a library's tools and its headers under different prefixes.
            Some(twin) if !twin.has_headers && copy.has_headers => *twin = Copy { tool: twin.tool, ..copy },
            Some(_) => {}
            None => copies.push(copy),
        }
    }
    // Of versioned folders side by side, the newest.
    let parent = |copy: &Copy<'a>| {
        let (parent, folder) = copy.prefix.rsplit_once('/')?;
        (copy.tool.is_empty() && folder.ends_with(|c: char| c.is_ascii_digit())).then_some(parent)
    };
    if let Some(first) = copies.first().and_then(parent) {
        let siblings = (0..copies.len()).filter(|&index| parent(&copies[index]) == Some(first));
        let newest = siblings.max_by_key(|&index| &copies[index].version);
        copies.swap(0, newest.unwrap_or(0));
    }
    copies
}

pub(super) fn libraries(output: &Output<'_>, found: &mut Detection) {
    for library in Library::ALL {
        let component = library.component();
        let takes_all = component.marks().probe.as_ref().is_some_and(|probe| probe.every_copy);
        for (index, copy) in copies(output, component).iter().enumerate() {
            let spec = copy.spec(library.id());
            if index == 0 || (takes_all && copy.has_headers) {
                found.answer(Key::With, &spec, copy.seen());
            } else {
                found.note(&format!("Also installed: {spec}."));
            }
        }
    }
}
