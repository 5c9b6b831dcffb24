//! Writes the lines of the detection probe that look for the components.

use anyhow::{Context, Result, ensure};

use super::{component_file::ComponentFile, components::Components};
use crate::{component::Component, probe::Probe};

/// Calls of the functions of `src/site/detect/probe.sh`.
pub fn probe_lines(components: &Components) -> Result<String> {
    let sought = components.all.iter().filter(|component| component.is_library() || component.marks.probe.is_some());
    sought.map(|component| lines(component).with_context(|| format!("components/{}.toml", component.id))).collect()
}

fn lines(component: &ComponentFile) -> Result<String> {
    let probe = component.marks.probe.clone().unwrap_or_default();
    let header = probe.header.as_ref().or(component.marks.headers.first()).context("[probe] needs a header")?;
    let mut words = Vec::new();
    let mut set = |name: &str, value: &str| words.push(format!("{name}={value}"));
    if let Some(name) = component.marks.pkg_config.first().filter(|name| **name != component.id) {
        set("P", plain(name, "")?);
    }
    if let Some(program) = probe.program() {
        set("T", &format!("'{}'", plain(program, "")?));
    }
    if let Some([file, pattern]) = &probe.version_in {
        ensure!(!pattern.contains(['\'', '\n', '\t']), "{pattern:?} cannot be pasted between single quotes");
        set("F", plain(file, "")?);
        set("M", &format!("'{pattern}'"));
    }
    let settings = words.iter().map(|word| format!("{word}; ")).collect::<String>();
    let function = if probe.nowhere_else { "only" } else { "lib" };
    let folders: String = folders(component, &probe)?.iter().map(|folder| format!(" {folder}")).collect();
    let run = match &probe.tool {
        Some(tool) if !probe.says.is_empty() => format!("; run {}", plain(tool, " ")?),
        _ => String::new(),
    };
    Ok(format!("{settings}{function} {} {}{folders}{run}\n", component.id, plain(header, "")?))
}

fn folders(component: &Component, probe: &Probe) -> Result<Vec<String>> {
    let mut words = Vec::new();
    for (function, names) in [("env_of", &probe.variables), ("where", &probe.beside)] {
        for name in names {
            words.push(format!("\"$({function} {})\"", plain(name, "")?));
        }
    }
    let usual = component.usual_folder.iter().map(|usual| usual.folder.replace("{version}", "*"));
    for folder in usual.chain(probe.folders.iter().cloned()) {
        ensure!(folder.starts_with('/'), "{folder:?} is no absolute path");
        if probe.nowhere_else || folder != format!("/opt/{}", component.id) {
            words.push(format!("\"$R\"{}", plain(&folder, "*")?));
        }
    }
    Ok(words)
}

/// The text, if the shell takes it as it is, apart from the characters of `also`.
fn plain<'a>(text: &'a str, also: &str) -> Result<&'a str> {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "/._+-".contains(c) || also.contains(c);
    ensure!(!text.is_empty() && text.chars().all(is_plain), "the probe cannot hold {text:?}");
    Ok(text)
}
