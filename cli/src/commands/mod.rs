//! One module for each subcommand.

pub mod check;
pub mod explain;
pub mod recommend;
