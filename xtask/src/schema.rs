//! The JSON Schemas of site files and of the command's JSON answers, from the Rust types.

use anyhow::Result;
use schemars::{JsonSchema, Schema, generate::SchemaSettings};
use serde_json::json;

/// Each schema's path and text.
pub fn files() -> Result<Vec<(String, String)>> {
    let schemas = [
        ("site", site()),
        ("recommend", of::<mpiconf::Plan>()),
        ("check", of::<mpiconf::Report>()),
        ("explain", of::<mpiconf::Explanation>()),
        ("detect", of::<mpiconf::Detection>()),
        ("presets", of::<Vec<mpiconf::PresetInfo>>()),
    ];
    let file = |(name, schema)| Ok((format!("docs/schema/{name}.json"), serde_json::to_string_pretty(&schema)? + "\n"));
    schemas.into_iter().map(file).collect()
}

/// Draft 7 is the newest that TOML editors read.
fn of<T: JsonSchema>() -> Schema {
    SchemaSettings::draft07().for_serialize().into_generator().into_root_schema_for::<T>()
}

/// A request, and the two keys that only a file has.
fn site() -> Schema {
    let mut schema = of::<mpiconf::Request>();
    schema.insert("title".to_owned(), json!("mpiconf site file"));
    if let Some(properties) = schema.get_mut("properties") {
        properties["format"] = json!({ "description": "The version of the file format.", "const": 1 });
        properties["requires"] =
            json!({ "description": "The versions of mpiconf that the file needs, such as >=0.1.", "type": "string" });
    }
    schema
}
