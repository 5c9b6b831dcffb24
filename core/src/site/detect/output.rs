//! The probe's output, as facts.

use litemap::LiteMap;

use crate::{error::Error, version::Version};

/// The most text that is read, in bytes. A node prints a few kilobytes.
const LIMIT: usize = 1 << 20;
/// The most distinct facts.
const FACT_LIMIT: usize = 2000;

/// The lines that the probe printed, from one node or several.
pub(super) struct Output<'a>(Vec<&'a str>);

impl<'a> Output<'a> {
    /// Picks the probe's lines out of whatever a terminal showed around them.
    pub fn parse(text: &'a str) -> Result<Self, Error> {
        if text.len() > LIMIT {
            return Err(Error::new("the text is over 1 MiB long; paste only what the probe printed"));
        }
        let (mut facts, mut begun, mut ended) = (Vec::new(), 0, 0);
        let mut distinct = LiteMap::new_vec();
        for line in text.split(['\n', '\r']) {
            // The first line may follow the prompts that a shell printed while it read the probe.
            let line = line.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, '>' | '\u{feff}'));
            let line = line.rfind("probe: begin ").map_or(line, |at| &line[at..]);
            let line = without_label(line, "probe: ");
            match line.trim_end().strip_prefix("probe: ") {
                Some("begin 1") => begun += 1,
                Some("end") => ended += 1,
                Some(fact) if fact.starts_with("begin ") => {
                    return Err(Error::new(
                        "this is the output of a newer probe; run the one that came with this mpiconf",
                    ));
                }
                Some(fact) if distinct.insert(fact, ()).is_some() => {}
                Some(fact) if facts.len() < FACT_LIMIT => facts.push(fact),
                Some(_) => {
                    return Err(Error::new("the output has over 2000 distinct lines; paste that of a few nodes only"));
                }
                None => {}
            }
        }
        if begun == 0 && facts.is_empty() {
            Err(Error::new(
                "this is not the probe's output, whose lines start with 'probe:'; run the probe on the node",
            ))
        } else if begun == 0 || begun != ended {
            Err(Error::new("the probe's output is cut off; copy it all, from 'probe: begin 1' to 'probe: end'"))
        } else {
            Ok(Self(facts))
        }
    }

    /// The facts of one kind, each as `N` fields. The last takes the rest of the line, and an unknown one is empty.
    pub fn facts<const N: usize>(&self, kind: &str) -> impl Iterator<Item = [&'a str; N]> {
        self.0.iter().filter_map(move |fact| {
            let mut fields = fact.splitn(N + 1, ' ');
            let known = |field: &&str| *field != "-";
            (fields.next()? == kind).then(|| [(); N].map(|()| fields.next().filter(known).unwrap_or_default()))
        })
    }

    /// A file that was seen, whose path has `part` in it.
    pub fn file(&self, part: &str) -> Option<&'a str> {
        self.facts("file").map(|[path]| path).find(|path| path.contains(part))
    }

    pub fn variable(&self, name: &str) -> Option<&'a str> {
        self.facts("env").find(|[seen, _]| *seen == name).map(|[_, value]| value)
    }

    /// The lines that a tool printed.
    pub fn tool(&self, name: &str) -> impl Iterator<Item = &'a str> {
        self.facts("tool").filter(move |[tool, _]| *tool == name).map(|[_, line]| line)
    }

    /// The version that a tool printed after one of the markers.
    pub fn version(&self, tool: &str, markers: &[impl AsRef<str>]) -> Option<Version> {
        let after = |line: &str, marker: &str| Version::leading(line.split_once(marker)?.1);
        self.tool(tool).find_map(|line| markers.iter().find_map(|marker| after(line, marker.as_ref())))
    }
}

/// A line that has `start`, less the node or rank that `pdsh`, `srun -l` or `mpirun --tag-output` put before it.
pub(crate) fn without_label<'a>(line: &'a str, start: &str) -> &'a str {
    let labelled = line.split_once(':').filter(|(label, _)| !label.trim_end().contains(' '));
    labelled.map(|(_, rest)| rest.trim_start()).filter(|rest| rest.starts_with(start)).unwrap_or(line)
}

/// The first dotted number outside brackets, in which distributions put their own.
pub(super) fn first_version(line: &str) -> Option<Version> {
    let outside = line.split('(').map(|part| part.rsplit(')').next().unwrap_or(part));
    let dotted = |word: &str| Version::leading(word.split('-').next()?).filter(|version| version.given > 1);
    outside.flat_map(|part| part.split(' ')).find_map(dotted)
}
