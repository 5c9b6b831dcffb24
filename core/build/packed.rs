//! Writes the fields that `src/knowledge/packed.rs` reads.

use std::fmt::Display;

use anyhow::Result;

pub fn field(value: impl Display) -> String {
    format!("{value}\0")
}

/// A list, from the fields of its items.
pub fn list(items: impl IntoIterator<Item = Result<String>>) -> Result<String> {
    let items = items.into_iter().collect::<Result<Vec<_>>>()?;
    Ok(field(items.len()) + &items.concat())
}

/// Fields that a reader can step over.
pub fn section(fields: String) -> String {
    field(fields.len()) + &fields
}

/// A list of single fields. An `Option` is a list of at most one.
pub fn fields(values: impl IntoIterator<Item = impl Display>) -> String {
    let items: Vec<_> = values.into_iter().map(field).collect();
    field(items.len()) + &items.concat()
}

#[cfg(not(feature = "small"))]
pub fn pack(fields: String) -> Result<Vec<u8>> {
    Ok(fields.into_bytes())
}

#[cfg(feature = "small")]
pub fn pack(fields: String) -> Result<Vec<u8>> {
    use std::io::Write;

    // The decoder must build the same model, so its settings go first.
    let (order, mebibytes) = (8, 8);
    let mut encoder = ppmd_rust::Ppmd7Encoder::new(vec![order, mebibytes], order.into(), u32::from(mebibytes) << 20)?;
    encoder.write_all(fields.as_bytes())?;
    Ok(encoder.finish(true)?)
}
