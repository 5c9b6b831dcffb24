//! What the page's scripts call, and what they lend. `static/mpiconf-web.d.ts` describes it for them.

pub mod app;
pub mod paste;

use std::rc::Rc;

use js_sys::Promise;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, Element};
use yew::{AppHandle, Renderer};

use self::app::{App, Message, Page};
use crate::model::{outcome, start::Start};

#[wasm_bindgen]
extern "C" {
    pub type Host;

    #[wasm_bindgen(method, getter)]
    pub fn embedded(this: &Host) -> bool;
    #[wasm_bindgen(method)]
    fn changed(this: &Host, parameters: Vec<String>, field: &str);
    #[wasm_bindgen(method)]
    fn check(this: &Host, text: &Blob, parameters: Vec<String>) -> Promise;
    #[wasm_bindgen(method)]
    fn copy(this: &Host, text: &str) -> Promise;
    #[wasm_bindgen(method, js_name = copyLink)]
    fn copy_link(this: &Host) -> Promise;
    #[wasm_bindgen(method)]
    fn save(this: &Host, name: &str, text: &str);
}

#[wasm_bindgen]
pub struct Wizard(AppHandle<App>);

#[wasm_bindgen]
impl Wizard {
    #[wasm_bindgen(constructor)]
    pub fn new(root: Element, parameters: Vec<String>, host: Host) -> Self {
        let page = Page { root: root.clone(), parameters, host: Rc::new(host) };
        Self(Renderer::<App>::with_root_and_props(root, page).render())
    }

    pub fn load(&self, parameters: Vec<String>) {
        self.0.send_message(Message::Load(parameters));
    }
}

#[wasm_bindgen]
pub fn check(text: &[u8], parameters: Vec<String>) -> Vec<u8> {
    let request = Start::read(&parameters, false).request;
    postcard::to_allocvec(&outcome::check(text, &request)).unwrap_or_default()
}
