//! What mpiconf's knowledge is made of. The build script checks and packs it, and the core unpacks it.
//!
//! This crate is a part of `mpiconf`, and promises nothing of its own. An item that is hidden from the
//! documentation is not public even where `mpiconf` re-exports its type.

pub mod adapter;
pub mod capability;
pub mod component;
pub mod delivery;
pub mod error;
pub mod gpu;
pub mod link;
#[cfg(feature = "load")]
pub mod load;
pub mod marks;
pub mod message;
pub mod options;
pub mod preset;
pub mod probe;
pub mod range;
pub mod role;
pub mod rule;
pub mod site_test;
pub mod squash;
pub mod switch;
pub mod text;
pub mod version;
pub mod word;

/// How many bytes back compressed knowledge may refer.
pub const WINDOW: u32 = 1 << 20;
