//! The text of the Check tab. A text box crawls on a large log, so that is held beside it and checked in a worker.

use gloo::events::{EventListener, EventListenerOptions};
use js_sys::{Array, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, Element, File, InputEvent};
use yew::html::Scope;

use super::{
    Host,
    app::{App, Message},
};
use crate::model::{
    form::Form,
    outcome::{self, Checked},
};

/// The most bytes that go into the box.
const BOX_LIMIT: usize = 30_000;

#[derive(Clone)]
pub enum Input {
    /// What the box now holds.
    Typed(String),
    /// A text too large for the box.
    Pasted(JsValue),
    File(File),
    Detach,
    Clear,
}

pub struct Attachment {
    pub name: String,
    pub content: Blob,
}

#[derive(Default)]
pub struct Paste {
    pub typed: String,
    pub attachment: Option<Attachment>,
    /// Nothing while there is no text, or no answer for an attachment yet.
    pub checked: Option<Checked>,
    /// Whether the worker is checking, and if so whether the text has changed since it began.
    pub running: Option<bool>,
}

impl Paste {
    pub fn take(&mut self, input: Input, link: &Scope<App>) {
        match input {
            // Some browsers do not say beforehand what a paste holds.
            Input::Typed(text) if text.len() > self.typed.len() + BOX_LIMIT => {
                self.typed.clear();
                self.take(Input::Pasted(text.into()), link);
            }
            Input::Typed(text) => self.typed = text,
            Input::Pasted(text) => self.attach("Pasted text".into(), blob(&Array::of1(&text))),
            Input::File(file) if file.size() > BOX_LIMIT as f64 => self.attach(file.name(), Some(file.into())),
            Input::File(file) => link.send_future(async move {
                match JsFuture::from(file.text()).await.map(|text| text.as_string()) {
                    // As a text box would, so that places mean the same in both.
                    Ok(Some(text)) => Message::Opened(Ok(text.replace("\r\n", "\n").replace('\r', "\n"))),
                    _ => Message::Opened(Err(file.name() + " cannot be read")),
                }
            }),
            Input::Detach => self.attachment = None,
            Input::Clear => (self.typed, self.attachment) = (String::new(), None),
        }
    }

    fn attach(&mut self, name: String, content: Option<Blob>) {
        self.attachment = content.map(|content| Attachment { name, content });
        self.checked = None;
    }

    pub fn check(&mut self, form: &Form, host: &Host, link: &Scope<App>) {
        match (&self.attachment, &mut self.running) {
            (None, _) => {
                let empty = self.typed.trim().is_empty();
                self.checked = (!empty).then(|| outcome::check(self.typed.as_bytes(), &form.request));
            }
            (Some(_), Some(stale)) => *stale = true,
            (Some(attachment), None) => {
                // The box comes last, which keeps the attachment's line numbers.
                let whole = blob(&Array::of3(&attachment.content, &"\n".into(), &self.typed.as_str().into()));
                // One byte over the limit is enough to be refused, whatever the file's size.
                let start =
                    whole.and_then(|whole| whole.slice_with_i32_and_i32(0, mpiconf::INPUT_LIMIT as i32 + 1).ok());
                let Some(text) = start else { return };
                let packed = JsFuture::from(host.check(&text, form.parameters()));
                self.running = Some(false);
                link.send_future(async {
                    let checked = packed
                        .await
                        .ok()
                        .and_then(|bytes| postcard::from_bytes(&Uint8Array::from(bytes).to_vec()).ok());
                    Message::Checked(checked.unwrap_or_else(|| Err("the file cannot be read; open it again".into())))
                });
            }
        }
    }

    /// Takes the worker's answer, and tells whether to check again.
    pub fn finish(&mut self, checked: Checked) -> bool {
        let stale = self.running.take() == Some(true);
        if self.attachment.is_some() && !stale {
            self.checked = Some(checked);
        }
        stale
    }
}

/// Catches a large paste before the box has to lay it out. Yew has no such event.
pub fn divert_large_pastes(root: &Element, link: Scope<App>) -> EventListener {
    EventListener::new_with_options(root, "beforeinput", EventListenerOptions::enable_prevent_default(), move |event| {
        let in_box = event.target().is_some_and(|target| target.unchecked_into::<Element>().id() == "text");
        if let Some(text) = event.unchecked_ref::<InputEvent>().data().filter(|text| in_box && text.len() > BOX_LIMIT) {
            event.prevent_default();
            link.send_message(Message::Input(Input::Pasted(text.into())));
        }
    })
}

fn blob(parts: &Array) -> Option<Blob> {
    Blob::new_with_blob_sequence(parts).ok()
}
