//! The wizard. Each of these uses only those before it:
//!
//! - `model` is what the reader has answered, and needs no browser;
//! - `deferred` is what a second WebAssembly module works out, which the first line does not wait for;
//! - `browser` is the state in a page, and what changes it;
//! - `view` draws that state;
//! - `app` joins the last two.

#[cfg(target_arch = "wasm32")]
pub mod app;
#[cfg(target_arch = "wasm32")]
pub mod browser;
pub mod deferred;
pub mod model;
#[cfg(target_arch = "wasm32")]
mod view;

/// Smaller and quicker than the standard library's.
#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();
