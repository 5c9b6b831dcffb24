//! The form in which the build script hands over the large tables: text fields, each ended by a NUL.
//!
//! As statics they would be half pointers, which do not compress and which the wasm's users would download.
//! The build has checked every field, so reading cannot fail.

use std::str::{FromStr, Split};

use crate::request::word::Word;

pub(crate) struct Fields(Split<'static, char>);

impl Fields {
    #[cfg(not(feature = "small"))]
    pub fn unpack(packed: &'static [u8]) -> Self {
        Self(str::from_utf8(packed).unwrap_or_default().split('\0'))
    }

    #[cfg(feature = "small")]
    pub fn unpack(packed: &'static [u8]) -> Self {
        use std::io::Read;

        let mut text = Vec::new();
        if let [order, mebibytes, stream @ ..] = packed
            && let Ok(mut decoder) = ppmd_rust::Ppmd7Decoder::new(stream, (*order).into(), u32::from(*mebibytes) << 20)
        {
            decoder.read_to_end(&mut text).ok();
        }
        Self(str::from_utf8(text.leak()).unwrap_or_default().split('\0'))
    }

    pub fn text(&mut self) -> &'static str {
        self.0.next().unwrap_or_default()
    }

    pub fn number(&mut self) -> usize {
        self.parsed().unwrap_or_default()
    }

    pub fn flag(&mut self) -> bool {
        self.text() == "true"
    }

    pub fn parsed<T: FromStr>(&mut self) -> Option<T> {
        self.text().parse().ok()
    }

    /// A word, from its index in the vocabulary.
    pub fn word<T: Word>(&mut self) -> T {
        T::ALL[self.number()]
    }

    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> T) -> &'static [T] {
        let count = self.number();
        let mut items = Vec::with_capacity(count);
        for _ in 0..count {
            items.push(item(self));
        }
        items.leak()
    }

    pub fn texts(&mut self) -> &'static [&'static str] {
        self.list(Self::text)
    }

    pub fn optional(&mut self) -> Option<&'static str> {
        self.texts().first().copied()
    }
}
