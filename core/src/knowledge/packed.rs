//! The tables that the build script wrote, in two volumes. A program that only recommends links only the first.

use std::{ops::Range, sync::LazyLock};

use serde::Deserialize;

// A constant for each table, named in capitals.
include!(concat!(env!("OUT_DIR"), "/tables.rs"));

type Volume = LazyLock<&'static [u8]>;

static PLANNING: Volume = LazyLock::new(|| open(include_bytes!(concat!(env!("OUT_DIR"), "/planning.packed")), &[]));
static READING: Volume = LazyLock::new(|| open(include_bytes!(concat!(env!("OUT_DIR"), "/reading.packed")), &PLANNING));

/// Where a table is.
pub(crate) struct Packed(&'static Volume, Range<usize>);

impl Packed {
    pub fn unpack<T: Deserialize<'static>>(&self) -> T {
        let volume: &'static [u8] = self.0;
        unpack(&volume[self.1.clone()])
    }

    pub fn lines(&self) -> std::str::Lines<'static> {
        self.unpack::<&str>().lines()
    }
}

pub(super) fn unpack<T: Deserialize<'static>>(bytes: &'static [u8]) -> T {
    postcard::from_bytes(bytes).expect("the build script packed this very type")
}

#[cfg(not(feature = "compressed"))]
fn open(volume: &'static [u8], _earlier: &[u8]) -> &'static [u8] {
    volume
}

/// A volume may refer to the text of the `earlier` one.
#[cfg(feature = "compressed")]
fn open(volume: &[u8], earlier: &[u8]) -> &'static [u8] {
    use std::io::Read;

    let mut bytes = Vec::new();
    let mut reader = lzma_rust2::Lzma2Reader::new(volume, model::WINDOW, Some(earlier));
    reader.read_to_end(&mut bytes).ok().expect("the build script compressed it");
    bytes.leak()
}
