//! From bytes to text.

use std::borrow::Cow;

use crate::error::Error;

/// How many characters at the start tell text from other data.
const SAMPLE: usize = 1024;

/// The text whose lines and columns a [`Place`](crate::Place) counts: `bytes` as UTF-8, or as UTF-16 after its
/// byte-order mark, with what is invalid replaced. It fails for compressed and other binary data.
///
/// ```
/// assert_eq!(mpiconf::decode(b"\xff\xfeo\0k\0")?, "ok");
/// assert!(mpiconf::decode(b"\x1f\x8b\x08\0\0\0\0\0\0\x03").is_err());
/// # Ok::<(), mpiconf::Error>(())
/// ```
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    let text = charcode::UTF_8.decode(bytes).0;
    // Bell to return, shifts and escape come from terminals, and runs of NUL from logs that were rotated.
    let is_foreign = |c: &char| c.is_ascii_control() && !matches!(c, '\0' | '\x07'..='\x0f' | '\x1b');
    let sample = || text.chars().take(SAMPLE);
    let foreign = sample().filter(is_foreign).count();
    if foreign > sample().count() / 32 + 1 || (foreign > 0 && sample().any(|c| c == '\0')) {
        return Err(Error::new("the input is not text; if it is compressed or an archive, unpack it first"));
    }
    Ok(text)
}
