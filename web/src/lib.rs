//! The wizard: `model` is its state, which needs no browser; `view` draws it; `browser` joins both to a page.

#[cfg(target_arch = "wasm32")]
mod browser;
pub mod model;
#[cfg(target_arch = "wasm32")]
mod view;
