//! What each message does.

use gloo::timers::callback::Timeout;
use mpiconf::Key;

use super::{
    message::{Input, Message, Stock, after},
    state::{Focus, State},
    texts::{self, Texts},
};
use crate::{
    deferred::{Answer, Reading, Reply, Task},
    model::{CATALOG, Cause, Edit, Form, Part, Start, Tab, Undoable, answers},
};

impl State {
    pub fn update(&mut self, message: Message) {
        match message {
            Message::Load(parameters) if parameters == self.parameters => {}
            Message::Load(parameters) => self.load(parameters),
            Message::Show(tab) => self.show(tab),
            Message::Edit(key, edit) => self.edit(key, edit),
            Message::Example(index) => self.example(index),
            Message::Forget(keys) => {
                self.form.replace("Answers were removed.", true).load(&[], &|key| keys.contains(&key));
                self.changed("");
            }
            Message::ForgetExample => {
                let mut own = self.form.answers.clone();
                own.retain(|answer| !self.form.made_up.contains(answer));
                self.form.replace("The example's answers were removed.", true).follow(&own);
                self.changed("");
            }
            Message::Adopt => {
                self.form.edit().read.retain(|(key, _)| !answers::is_site(*key));
                self.refresh();
            }
            Message::Travel(stock, redo) => {
                match stock {
                    Stock::Answers => self.form.travel(redo),
                    Stock::Texts => self.texts.travel(redo),
                }
                self.carried = None;
                self.changed("");
            }
            Message::Probed(output) if output.trim().is_empty() => {
                (self.probed, self.detected, self.undetected) = (output, Reading::default(), None);
            }
            Message::Probed(output) => {
                self.calls.ask(Task::Detect, Vec::new(), &output);
                self.probed = output;
            }
            Message::Verify(folders) => {
                self.calls.ask(Task::Probe, Vec::new(), &folders);
                self.folders = folders;
            }
            Message::Input(input) => self.input(input),
            Message::FullLine => self.ask_of_texts(Task::Like, &self.about_texts(&|answer| self.form.is_own(answer))),
            Message::Export(index) => {
                (self.format, self.exported) = (Some(index).filter(|_| self.format != Some(index)), None);
                self.refresh();
            }
            Message::Answered(task, answer) if self.calls.finish(task) => self.answered(task, answer),
            Message::Answered(..) => {}
            Message::Unfold => self.unfolded ^= true,
            Message::Select(span) => self.focus = Some(Focus::Span(span)),
            Message::Save(name, text) => self.host.save(name, &text),
            Message::Copy(text) => {
                let done = if text.is_empty() { self.host.copy_link() } else { self.host.copy(&text) };
                after(done, &self.send, Box::new(|done| Message::Copied(Some((text, done.is_ok())))));
            }
            Message::Copied(copied) => {
                let send = self.send.clone();
                self.forget_copy =
                    copied.is_some().then(|| Timeout::new(2000, move || send.emit(Message::Copied(None))));
                self.copied = copied;
            }
        }
        self.keep();
    }

    fn load(&mut self, parameters: Vec<String>) {
        let [old, new] = [&self.parameters, &parameters].map(|given| Start::read(given, self.host.embedded()));
        if self.host.embedded() {
            self.follow_attributes(&old, &new)
        } else {
            self.follow_link(&new)
        }
        if old.tab != new.tab {
            self.tab = new.tab;
        }
        (self.parameters, self.rejected, self.carried) = (parameters, new.rejected, None);
        self.refresh();
    }

    fn follow_link(&mut self, link: &Start) {
        let mut given = link.with_package();
        if link.tab == Tab::Check {
            given.retain(|(key, _)| *key != Key::Packages);
            given.extend(self.form.field(Key::Packages).answers());
            self.texts.edit().subject = link.subject();
        }
        self.form.edit().follow(&given);
    }

    /// The reader's answers stay, except where an attribute has changed or is locked.
    fn follow_attributes(&mut self, old: &Start, new: &Start) {
        let mut given = new.with_package();
        let changed = answers::differing(&old.with_package(), &given);
        let is_given = |key| changed.contains(&key) || new.locked.contains(&key);
        given.retain(|(key, _)| is_given(*key));
        given.extend(self.form.texts().into_iter().filter(|(key, _)| !is_given(*key)));
        // An undo would lead back to the old locks.
        self.form = Undoable::new(Form::new(&given, &new.locked));
        if is_given(Key::Packages) || self.texts.subject.locked {
            self.texts = Undoable::new(Texts { subject: new.subject(), ..(*self.texts).clone() });
        }
    }

    fn show(&mut self, tab: Tab) {
        self.tab = tab;
        self.focus = Some(Focus::On(["#", tab.id()].concat()));
        self.changed("");
    }

    fn edit(&mut self, key: Key, edit: Edit) {
        let free_text = self.form.field(key).question.choices.is_empty();
        let typed_in = match edit {
            Edit::Write(row, part, _) if free_text || part != Part::Name => format!("{key}-{row}-{}", part as usize),
            _ => String::new(),
        };
        if matches!(edit, Edit::Add | Edit::Remove(_)) {
            self.focus = Some(Focus::On(format!("#{key} > .entry:last-of-type :is(select, input)")));
        }
        match (key, self.tab) {
            (Key::Packages, Tab::Check) => self.texts.edit().subject.edit(edit),
            _ => self.form.edit().edit(key, edit),
        }
        self.changed(&typed_in);
    }

    fn example(&mut self, index: usize) {
        let Some(example) = CATALOG.examples.get(index) else { return };
        match example.text {
            Some(text) => {
                let costly = self.texts.holds_input();
                let texts = self.texts.replace_by_example("An example replaced your text.", costly);
                texts.start_over(text);
                texts.subject.load(&example.request.pairs());
                self.checked = None;
            }
            None => {
                let costly = self.form.texts() != Start::default().with_package();
                self.form
                    .replace_by_example("An example replaced your answers.", costly)
                    .load_example(&example.request);
            }
        }
        self.carried = None;
        self.changed("");
    }

    fn input(&mut self, input: Input) {
        if matches!(input, Input::Detach(_) | Input::Clear) {
            self.focus = Some(Focus::On("#text".into()));
        }
        let (files, subject) = (self.texts.files.clone(), self.texts.subject.answers());
        texts::take(&mut self.texts, input, &self.send);
        // The worker takes a moment, in which the findings for other files would mislead.
        if files != self.texts.files {
            self.checked = None;
            self.lost.clear();
        }
        self.carried = None;
        if subject == self.texts.subject.answers() { self.refresh() } else { self.changed("") }
    }

    fn answered(&mut self, task: Task, answer: Answer) {
        match (answer, task) {
            (_, Task::Check | Task::Like) if self.texts.is_empty() => {}
            (_, Task::Detect) if self.probed.trim().is_empty() => {}
            (Ok(Reply::Checked(outcome)), _) => self.checked = Some(Ok(outcome)),
            (Err(error), Task::Check) => self.checked = Some(Err(error)),
            (Ok(Reply::Like(reading)), _) => {
                let is_example = CATALOG.examples.iter().any(|example| example.text == Some(&self.texts.typed));
                let answers = answers::read(&reading.answers);
                self.make_way("The pasted text changed your answers.", &answers).follow_text(&answers, is_example);
                self.carried = Some(Ok(reading.notes));
                self.show(Tab::Recommend);
            }
            (Err(error), Task::Like) => self.carried = Some(Err(error)),
            (Ok(Reply::Detected(reading)), _) => self.detect(reading),
            (Err(error), Task::Detect) => self.undetected = Some(error),
            (Ok(Reply::Probe(command)), _) => self.verify_probe = command,
            // The module did not load, which a check will tell.
            (Err(_), Task::Probe) => self.verify_probe.clear(),
            (Ok(Reply::Exported(file)), _) => self.exported = Some(Ok(file)),
            (Err(error), Task::Export) => self.exported = Some(Err(error)),
        }
    }

    /// Takes only what the probe's output says anew, so that what the reader has overridden stays.
    fn detect(&mut self, reading: Reading) {
        let [old, mut new] = [&self.detected, &reading].map(|reading| answers::read(&reading.answers));
        let changed = answers::differing(&old, &new);
        new.retain(|(key, _)| changed.contains(key));
        let mut under = self.form.answers.clone();
        let is_outdated = |answer: &(Key, String)| changed.contains(&answer.0) && old.contains(answer);
        under.retain(|answer| !is_outdated(answer) && !self.form.made_up.contains(answer));
        (self.detected, self.undetected) = (reading, None);
        if !changed.is_empty() {
            let answers = answers::request(&new).over(answers::request(&under)).pairs();
            let form = self.make_way("The probe changed your answers.", &answers);
            form.follow(&answers);
            form.read.retain(|answer| !new.contains(answer));
            self.changed("probe");
        }
    }

    /// The form, for answers that were read from a text, with an undo if they drop one that it has.
    fn make_way(&mut self, cause: Cause, answers: &[(Key, String)]) -> &mut Form {
        let offered = Start::default().with_package();
        let costly = self.form.texts().iter().any(|own| !answers.contains(own) && !offered.contains(own));
        self.form.replace(cause, costly)
    }

    /// Tells the page of a request that the reader has changed, and answers it.
    fn changed(&mut self, typed_in: &str) {
        // The link that was wrong is gone, but an element's attributes stay.
        if !self.host.embedded() {
            (self.parameters, self.rejected) = (self.link(), Vec::new());
            self.host.changed(self.parameters.clone(), typed_in);
        }
        self.refresh();
    }
}
