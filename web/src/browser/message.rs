//! All that can happen to a wizard.

use std::ops::Range;

use js_sys::Promise;
use mpiconf::Key;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::File;
use yew::Callback;

use crate::{
    deferred::{Answer, Task},
    model::{Edit, Tab},
};

#[derive(Clone)]
pub enum Message {
    /// The address or the attributes have changed.
    Load(Vec<String>),
    Show(Tab),
    Edit(Key, Edit),
    Example(usize),
    /// Drops the answers to these keys.
    Forget(Vec<Key>),
    /// Drops the answers that an example made up.
    ForgetExample,
    /// Makes what a text said of the cluster the reader's own.
    Adopt,
    /// Undoes a replacement, or with `true` redoes it.
    Travel(Stock, bool),
    /// The probe's output.
    Probed(String),
    /// The folders of the builds to verify.
    Verify(String),
    Input(Input),
    /// Opens Recommend with what the texts show.
    FullLine,
    Export(usize),
    Answered(Task, Answer),
    Unfold,
    /// Selects these bytes of the box.
    Select(Range<usize>),
    Save(&'static str, String),
    /// Copies a text, or with an empty one the address.
    Copy(String),
    Copied(Option<(String, bool)>),
}

/// The two kinds of input, each with an undo of its own.
#[derive(Clone, Copy)]
pub enum Stock {
    Answers,
    Texts,
}

/// A change to what is checked.
#[derive(Clone)]
pub enum Input {
    /// What the box now holds.
    Typed(String),
    /// All of the box is about to give way to another text.
    Superseded,
    /// A text too large for the box, and what the box holds without the selection that it replaces.
    Pasted(File, String),
    Opened(Vec<File>),
    /// A small file, with its text if the box can hold that.
    Read(File, Option<String>),
    Detach(usize),
    Clear,
}

/// Sends what `then` makes of a promise's outcome.
pub fn after(promise: Promise, send: &Callback<Message>, then: Box<dyn FnOnce(Result<JsValue, JsValue>) -> Message>) {
    let send = send.clone();
    spawn_local(async move { send.emit(then(JsFuture::from(promise).await)) });
}
