//! What the reader has said, and what is to be shown of the answers.

pub mod difference;
pub mod form;
pub mod outcome;
pub mod start;

use std::sync::LazyLock;

use mpiconf::Catalog;

pub static CATALOG: LazyLock<Catalog> = LazyLock::new(mpiconf::catalog);
