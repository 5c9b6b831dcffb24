//! All that a wizard shows, and how it starts and is kept.

use std::ops::Range;

use gloo::{events::EventListener, timers::callback::Timeout};
use mpiconf::Key;
use web_sys::{Element, File};
use yew::Callback;

use super::{
    calls::Calls,
    host::Host,
    message::Message,
    session::Session,
    texts::{Texts, watch_box},
};
use crate::{
    deferred::{Call, Outcome, Reading, Task},
    model::{
        CATALOG, Field, Form, Start, Tab, Undoable,
        answers::{self, Answers},
    },
};

/// What takes the focus once it is drawn.
pub enum Focus {
    /// What a selector finds.
    On(String),
    /// These bytes of the box.
    Span(Range<usize>),
}

pub struct State {
    pub tab: Tab,
    /// The site, which both tabs share, and what to build on it.
    pub form: Undoable<Form>,
    pub texts: Undoable<Texts>,
    /// The link or the attributes, and what was wrong in them.
    pub(super) parameters: Vec<String>,
    pub rejected: Vec<String>,
    /// Attachments that were too large to outlast a reload.
    pub lost: Vec<String>,
    pub probed: String,
    /// What the probe's output last said, and why it says nothing now.
    pub detected: Reading,
    pub undetected: Option<String>,
    /// The folders of the builds to verify, and the command that examines them.
    pub folders: String,
    pub verify_probe: String,
    /// Nothing while there is no text, or no answer for it yet.
    pub checked: Option<Result<Outcome, String>>,
    /// What Recommend took from the texts, or why it could not.
    pub carried: Option<Result<Vec<String>, String>>,
    /// The index of the format that shows, and its file.
    pub format: Option<usize>,
    pub exported: Option<Result<String, String>>,
    pub unfolded: bool,
    /// The text that was just copied, and whether that worked.
    pub copied: Option<(String, bool)>,
    pub(super) forget_copy: Option<Timeout>,
    pub focus: Option<Focus>,
    pub calls: Calls,
    pub host: Host,
    pub send: Callback<Message>,
    _box: EventListener,
}

impl State {
    pub fn new(root: &Element, parameters: &[String], host: Host, send: Callback<Message>) -> Self {
        let start = Start::read(parameters, host.embedded());
        let mut kept = Session::read(&host.kept_session()).unwrap_or_default();
        let files = host.kept_files();
        kept.files.retain(|name| files.iter().all(|file| file.name() != *name));
        // Another link has the say over the answers, but costs no text.
        if kept.parameters != parameters || kept.answers.is_empty() {
            kept = Session {
                tab: start.tab,
                answers: answers::written(&start.with_package()),
                subject: answers::written(&start.subject().texts()),
                typed: kept.typed,
                files: kept.files,
                ..Session::default()
            };
        }
        let mut form = Form::new(&answers::read(&kept.answers), &start.locked);
        (form.made_up, form.read) = (answers::read(&kept.made_up), answers::read(&kept.read));
        let subject = Field::new(Key::Packages, &answers::read(&kept.subject), start.subject().locked);
        let mut state = Self {
            tab: kept.tab,
            form: Undoable::new(form),
            texts: Undoable::new(Texts { typed: kept.typed, files, subject }),
            parameters: parameters.to_vec(),
            rejected: start.rejected,
            lost: kept.files,
            probed: kept.probed,
            detected: kept.detected,
            undetected: None,
            folders: kept.folders,
            verify_probe: String::new(),
            checked: None,
            carried: kept.carried.map(Ok),
            format: None,
            exported: None,
            unfolded: false,
            copied: None,
            forget_copy: None,
            focus: None,
            calls: Calls::new(host.clone(), send.clone()),
            _box: watch_box(root, send.clone()),
            host,
            send,
        };
        state.refresh();
        state
    }

    pub(super) fn keep(&self) {
        let session = Session {
            parameters: self.parameters.clone(),
            tab: self.tab,
            answers: answers::written(&self.form.texts()),
            made_up: answers::written(&self.form.made_up),
            read: answers::written(&self.form.read),
            subject: answers::written(&self.texts.subject.texts()),
            carried: self.carried.clone().and_then(Result::ok),
            probed: self.probed.clone(),
            detected: self.detected.clone(),
            folders: self.folders.clone(),
            typed: self.texts.typed.clone(),
            files: self.texts.files.iter().map(File::name).collect(),
        };
        self.host.keep(&session.write(), self.texts.files.clone());
    }

    /// The packages of the tab that shows.
    pub fn packages(&self) -> &Field {
        if self.tab == Tab::Check { &self.texts.subject } else { self.form.field(Key::Packages) }
    }

    /// The `wanted` answers, for the packages that the texts are about.
    pub(super) fn about_texts(&self, wanted: &dyn Fn(&(Key, String)) -> bool) -> Answers {
        let others = self.form.answers.iter().filter(|answer| answer.0 != Key::Packages && wanted(answer));
        self.texts.subject.answers().into_iter().chain(others.cloned()).collect()
    }

    /// The link to what shows.
    pub(super) fn link(&self) -> Vec<String> {
        match self.tab {
            Tab::Recommend => answers::written(&self.form.answers),
            Tab::Check => [vec!["tab=check".into()], answers::written(&self.about_texts(&|_| true))].concat(),
        }
    }

    /// Asks the second module for what the tab needs of it.
    pub(super) fn refresh(&mut self) {
        if self.tab == Tab::Check && self.verify_probe.is_empty() {
            self.calls.ask(Task::Probe, Vec::new(), &self.folders);
        }
        match (self.tab, self.format.and_then(|index| CATALOG.formats.get(index))) {
            (Tab::Check, _) if self.texts.is_empty() => self.checked = None,
            (Tab::Check, _) => {
                let counts = |answer: &(Key, String)| answers::is_site(answer.0) && !self.form.read.contains(answer);
                self.ask_of_texts(Task::Check, &self.about_texts(&counts));
            }
            (Tab::Recommend, Some(format)) => {
                self.calls.ask(Task::Export, answers::written(&self.form.answers), format.id);
            }
            (Tab::Recommend, None) => {}
        }
    }

    pub(super) fn ask_of_texts(&mut self, task: Task, request: &Answers) {
        let (Texts { typed, files, .. }, request) = (&*self.texts, answers::written(request));
        let locked = self.form.fields.iter().filter(|field| field.locked).map(|field| field.question.key.to_string());
        let names = files.iter().map(File::name).collect();
        self.calls.make(Call { task, request, locked: locked.collect(), text: typed.clone(), files: names }, files);
    }
}
