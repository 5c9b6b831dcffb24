//! Calls to the second module. Each task has one under way at most, and only its newest call is answered.

use js_sys::{Error, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::File;
use yew::Callback;

use super::{
    host::Host,
    message::{Message, after},
};
use crate::deferred::{Answer, Call, Task};

pub struct Calls {
    host: Host,
    send: Callback<Message>,
    running: Vec<Task>,
    waiting: Vec<(Call, Vec<File>)>,
}

impl Calls {
    pub fn new(host: Host, send: Callback<Message>) -> Self {
        Self { host, send, running: Vec::new(), waiting: Vec::new() }
    }

    pub fn runs(&self, task: Task) -> bool {
        self.running.contains(&task)
    }

    pub fn is_busy(&self) -> bool {
        !self.running.is_empty()
    }

    /// Asks about a text alone.
    pub fn ask(&mut self, task: Task, request: Vec<String>, text: &str) {
        self.make(Call { task, request, locked: Vec::new(), text: text.into(), files: Vec::new() }, &[]);
    }

    pub fn make(&mut self, call: Call, files: &[File]) {
        let task = call.task;
        self.waiting.retain(|(call, _)| call.task != task);
        self.waiting.push((call, files.to_vec()));
        if !self.runs(task) {
            self.start(task);
        }
    }

    /// Notes that a task's answer has come, and tells whether it is to the newest call.
    pub fn finish(&mut self, task: Task) -> bool {
        self.running.retain(|running| *running != task);
        self.start(task);
        !self.runs(task)
    }

    fn start(&mut self, task: Task) {
        let Some(index) = self.waiting.iter().position(|(call, _)| call.task == task) else { return };
        let (call, files) = self.waiting.remove(index);
        // One byte over the limit is enough to be refused, whatever a file's size.
        let starts = files.iter().flat_map(|file| file.slice_with_i32_and_i32(0, mpiconf::INPUT_LIMIT as i32 + 1));
        let packed = self.host.call(postcard::to_allocvec(&call).unwrap_or_default(), starts.collect());
        self.running.push(task);
        after(packed, &self.send, Box::new(move |packed| Message::Answered(task, unpack(packed))));
    }
}

fn unpack(packed: Result<JsValue, JsValue>) -> Answer {
    let packed = packed.map_err(|error| String::from(error.unchecked_into::<Error>().message()))?;
    let stale = |_| "The wizard's files are of different releases. Reload the page.".to_owned();
    postcard::from_bytes(&Uint8Array::from(packed).to_vec()).map_err(stale)?
}
