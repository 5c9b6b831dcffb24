//! Checks `knowledge/`, packs it, and writes the Rust names of what it holds.

use std::{env, fs, path::Path};

use anyhow::Result;
use model::load::{self, ComponentFile, Kind, Knowledge};
use serde::Serialize;

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=knowledge");
    let Knowledge { vocabulary, gpus, components, tables, messages, presets, rules, warnings } =
        Knowledge::load(Path::new("knowledge"))?;
    warnings.iter().for_each(|warning| println!("cargo::warning={warning}"));

    let adapters = load::adapters(Path::new("knowledge/adapters.toml"), &vocabulary)?;
    let capabilities = load::capabilities(Path::new("knowledge/capabilities.toml"), &components, &vocabulary)?;
    let of_commands = || rules.all.iter().enumerate().filter(|(_, rule)| !rule.command_cases.is_empty());
    let planning = [
        ("OPTIONS", shelf(&tables)?),
        ("COMPONENTS", shelf(components.all.iter().map(|file| &file.component).enumerate())?),
        ("GPUS", postcard::to_allocvec(&gpus)?),
        ("PRESETS", shelf(&presets)?),
        ("HEADS", postcard::to_allocvec(&of_commands().map(|(index, rule)| (index, &rule.head)).collect::<Vec<_>>())?),
        ("COMMAND_CASES", shelf(rules.all.iter().map(|rule| &rule.command_cases))?),
        ("FLAGS_RUN", postcard::to_allocvec(&fs::read_to_string("knowledge/runs/flags.txt")?)?),
    ];
    let reading = [
        ("LOG_PARTS", shelf(rules.all.iter().map(|rule| &rule.log_part))?),
        ("RULE_IDS", lines(rules.all.iter().map(|rule| rule.head.id))?),
        ("SIGNATURES", lines(rules.signatures.iter().copied())?),
        ("MARKS", shelf(components.all.iter().map(|file| &file.marks))?),
        ("DELIVERIES", shelf(components.all.iter().map(|file| &file.delivery))?),
        ("CAPABILITIES", postcard::to_allocvec(&capabilities)?),
        ("ADAPTERS", postcard::to_allocvec(&adapters)?),
        ("FINDINGS_RUN", postcard::to_allocvec(&fs::read_to_string("knowledge/runs/findings.txt")?)?),
        ("MESSAGES", postcard::to_allocvec(&messages)?),
    ];
    write_volumes(&[("planning", &planning), ("reading", &reading)])?;
    write("probe-lines.sh", load::probe_lines(&components)?)?;

    let packages: String = components.packages().map(component_word).collect();
    let libraries: String = components.libraries().map(component_word).collect();
    let presets: String = presets.iter().map(|preset| word(&camel(&preset.id), [&preset.id, &preset.title])).collect();
    write("vocabulary.rs", vocabulary.kind.iter().map(kind).collect::<Result<String>>()?)?;
    write("package.rs", words("What mpiconf knows how to configure.", "Package", &packages))?;
    write("library.rs", words("A library that a build can use.", "Library", &libraries))?;
    write("preset.rs", words("A named kind of system, whose answers lie under a request's own.", "Preset", &presets))?;

    let ids = || components.all.iter().map(|component| component.id.as_str());
    let all = format!("static IDS: &[&str] = &{:?};\n", ids().collect::<Vec<_>>());
    write("components.rs", all + &statics("Named", ids().enumerate()))?;
    let cause = |name: &&str| format!("pub(crate) const {}: &str = {name:?};\n", name.to_uppercase().replace('-', "_"));
    write("causes.rs", rules.causes().iter().map(cause).collect::<String>())?;
    let raised = of_commands().map(|(_, rule)| rule).enumerate().filter(|(_, rule)| rule.raised);
    write("raised.rs", statics("super::Raised", raised.map(|(index, rule)| (index, rule.head.id))))
}

fn write(name: &str, content: impl AsRef<[u8]>) -> Result<()> {
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join(name), content)?)
}

/// The name of its constant, and its bytes.
type Table = (&'static str, Vec<u8>);

/// Writes each volume of tables, and a constant for each table that says where it is.
fn write_volumes(volumes: &[(&str, &[Table])]) -> Result<()> {
    let (mut constants, mut earlier) = (String::new(), Vec::new());
    for (name, tables) in volumes {
        let mut volume = Vec::new();
        for (table, bytes) in *tables {
            let range = volume.len()..volume.len() + bytes.len();
            constants += &format!("pub(crate) const {table}: Packed = Packed(&{}, {range:?});\n", name.to_uppercase());
            volume.extend(bytes);
        }
        write(&format!("{name}.packed"), stored(&volume, earlier)?)?;
        earlier = volume;
    }
    write("tables.rs", constants)
}

#[cfg(not(feature = "compressed"))]
fn stored(volume: &[u8], _earlier: Vec<u8>) -> Result<Vec<u8>> {
    Ok(volume.to_vec())
}

#[cfg(feature = "compressed")]
fn stored(volume: &[u8], earlier: Vec<u8>) -> Result<Vec<u8>> {
    use std::io::Write;

    use lzma_rust2::{Lzma2Options, Lzma2Writer, LzmaOptions};

    // The reader takes an empty dictionary for none, and the writer does not.
    let (dict_size, preset_dict) = (model::WINDOW, Some(earlier).filter(|text| !text.is_empty()));
    // Text has no alignment, hence `pb`.
    let lzma_options = LzmaOptions { dict_size, preset_dict, lc: 4, pb: 0, nice_len: 273, ..LzmaOptions::default() };
    let mut writer = Lzma2Writer::new(Vec::new(), Lzma2Options { lzma_options, ..Lzma2Options::default() });
    writer.write_all(volume)?;
    Ok(writer.finish()?)
}

/// Items that are packed one by one, so that each can be unpacked alone.
fn shelf(items: impl IntoIterator<Item = impl Serialize>) -> Result<Vec<u8>> {
    let packed = items.into_iter().map(|item| postcard::to_allocvec(&item)).collect::<Result<Vec<_>, _>>()?;
    Ok(postcard::to_allocvec(&packed)?)
}

/// Texts as one, which compresses better than each with its length.
fn lines<'a>(texts: impl Iterator<Item = &'a str>) -> Result<Vec<u8>> {
    Ok(postcard::to_allocvec(&texts.collect::<Vec<_>>().join("\n"))?)
}

fn words(doc: &str, name: &str, words: &str) -> String {
    format!("model::words! {{ #[doc = {doc:?}] {name} {:?} {{ {words} }} }}\n", name.to_lowercase())
}

fn word<'a>(variant: &str, spellings: impl IntoIterator<Item = &'a String>) -> String {
    format!("{variant} = {:?},", spellings.into_iter().cloned().collect::<Vec<_>>().join("|"))
}

/// The enum of a key's values, with `is_GROUP` for each group.
fn kind(kind: &Kind) -> Result<String> {
    let all: String = kind.words.iter().map(|spellings| word(&spellings[0], &spellings[1..])).collect();
    let mut code = words(&kind.doc, &kind.name, &all);
    for (group, ids) in &kind.groups {
        let variants = ids.iter().map(|id| Ok(format!("Self::{}", kind.variant(id)?))).collect::<Result<Vec<_>>>()?;
        let (name, group, variants) = (&kind.name, group.replace('-', "_"), variants.join(" | "));
        code += &format!("impl {name} {{ pub(crate) fn is_{group}(self) -> bool {{ matches!(self, {variants}) }} }}\n");
    }
    Ok(code)
}

fn component_word(component: &ComponentFile) -> String {
    let variant = component.rust_name.clone().unwrap_or_else(|| camel(&component.id));
    word(&variant, [&component.id, &component.name].into_iter().chain(&component.spellings))
}

fn camel(id: &str) -> String {
    let capitalised =
        |word: &str| word.char_indices().map(|(at, c)| if at == 0 { c.to_ascii_uppercase() } else { c }).collect();
    id.split('-').map::<String, _>(capitalised).collect()
}

/// A static for each id, named as it is in capitals, that holds its index.
fn statics<'a>(kind: &str, ids: impl Iterator<Item = (usize, &'a str)>) -> String {
    let name = |id: &str| id.to_uppercase().replace(['-', '/'], "_");
    ids.map(|(index, id)| format!("pub(crate) static {}: {kind} = {kind}({index});\n", name(id))).collect()
}
