//! Every question's answer, and the plan for them.

use std::{ops::Range, rc::Rc};

use mpiconf::{Key, Plan, PresetInfo, Request};

use super::{
    answers::{self, Answers},
    catalog::CATALOG,
    entry::Entry,
    field::{Edit, Field},
};

#[derive(Debug, Clone)]
pub struct Form {
    pub fields: Vec<Field>,
    /// What the good fields say.
    pub answers: Answers,
    /// Those of the preset's answers that are in use.
    pub inherited: Answers,
    /// The answers that an example made up, and that the reader has not changed.
    pub made_up: Answers,
    /// The answers that were read from a text, and that the reader has not changed. They say nothing of another text.
    pub read: Answers,
    pub plan: Result<Rc<Plan>, String>,
}

impl Form {
    pub fn new(answers: &[(Key, String)], locked: &[Key]) -> Self {
        let keys = CATALOG.questions.iter().map(|question| question.key);
        let mut form = Self {
            fields: keys.map(|key| Field::new(key, answers, locked.contains(&key))).collect(),
            answers: Vec::new(),
            inherited: Vec::new(),
            made_up: Vec::new(),
            read: Vec::new(),
            plan: Err(String::new()),
        };
        form.settle();
        form
    }

    /// Replaces the answers to the `wanted` keys that are not locked.
    pub fn load(&mut self, answers: &[(Key, String)], wanted: &dyn Fn(Key) -> bool) {
        self.fields.iter_mut().filter(|field| wanted(field.question.key)).for_each(|field| field.load(answers));
        self.settle();
    }

    /// Comes to these answers. A question that has them already keeps what is half typed beside them.
    pub fn follow(&mut self, answers: &[(Key, String)]) {
        let differing = answers::differing(&self.answers, answers);
        self.load(answers, &|key| differing.contains(&key));
    }

    pub fn load_example(&mut self, request: &Request) {
        let answers = request.pairs();
        self.made_up = answers.iter().filter(|(key, _)| *key != Key::Packages).cloned().collect();
        self.read.clear();
        self.load(&answers, &|_| true);
    }

    pub fn edit(&mut self, key: Key, edit: Edit) {
        if let Some(field) = self.fields.iter_mut().find(|field| field.question.key == key) {
            field.edit(edit);
        }
        self.settle();
    }

    fn settle(&mut self) {
        self.fields.iter_mut().for_each(Field::review);
        let mut request = request_of(&self.fields);
        self.plan = mpiconf::recommend(&request).map(Rc::new).map_err(|error| error.to_string());
        if let Some((fields, plan)) = self.plan.as_ref().err().and_then(|error| self.reconciled(error)) {
            request = request_of(&fields);
            (self.fields, self.plan) = (fields, Ok(Rc::new(plan)));
        }
        self.answers = request.pairs();
        self.inherited = request.resolved().pairs();
        self.inherited.retain(|answer| !self.answers.contains(answer));
        self.read.retain(|answer| self.answers.contains(answer));
        // A made-up folder stays so beside another version.
        let folder = |(key, value): &(Key, String)| {
            let entry = Entry::read(self.field(*key).question, value);
            (!entry.prefix.is_empty()).then_some((entry.name, entry.prefix))
        };
        let stays = |new: &&(Key, String)| {
            self.made_up.iter().any(|old| old == *new || folder(old).is_some_and(|old| Some(old) == folder(new)))
        };
        self.made_up = self.answers.iter().filter(stays).cloned().collect();
    }

    /// Whether the reader gave an answer, and not an example or a text.
    pub fn is_own(&self, answer: &(Key, String)) -> bool {
        !self.made_up.contains(answer) && !self.read.contains(answer)
    }

    /// Comes to the answers for a text, which may be an example. Those that the reader gave stay the reader's.
    pub fn follow_text(&mut self, answers: &[(Key, String)], is_example: bool) {
        let own: Answers = self.answers.iter().filter(|answer| self.is_own(answer)).cloned().collect();
        self.follow(answers);
        self.read = self.answers.clone();
        self.read.retain(|answer| answer.0 != Key::Packages && !own.contains(answer));
        self.made_up = if is_example { self.read.clone() } else { Vec::new() };
    }

    /// The fields without one answer that contradicts the others, and their plan.
    fn reconciled(&self, error: &str) -> Option<(Vec<Field>, Plan)> {
        let open = self.fields.iter().enumerate().rev().filter(|(_, field)| field.is_answered() && !field.locked);
        // An answer that depends on another gives way to it.
        let (dependent, others): (Vec<_>, Vec<_>) = open.partition(|(_, field)| field.question.only_if.is_some());
        let without = |index: usize, rows: Range<usize>| {
            let mut fields = self.fields.clone();
            let entries = fields[index].entries[rows].iter_mut().filter(|entry| !entry.value.is_empty());
            entries.for_each(|entry| entry.leave_out(error.to_owned()));
            mpiconf::recommend(&request_of(&fields)).ok().map(|plan| (fields, plan))
        };
        dependent.into_iter().chain(others).find_map(|(index, field)| {
            let all = 0..field.entries.len();
            all.clone().rev().map(|row| row..row + 1).chain([all]).find_map(|rows| without(index, rows))
        })
    }

    pub fn field(&self, key: Key) -> &Field {
        self.fields.iter().find(|field| field.question.key == key).expect("the form has a field for each key")
    }

    /// All that the fields hold, good or bad.
    pub fn texts(&self) -> Answers {
        self.fields.iter().flat_map(Field::texts).collect()
    }

    pub fn preset(&self) -> Option<&'static PresetInfo> {
        CATALOG.presets.iter().find(|preset| self.field(Key::Preset).has(&preset.id))
    }

    /// The questions that the reader has answered otherwise than the preset does.
    pub fn overriding(&self) -> Vec<&Field> {
        let mut unused = self.preset().map(|preset| preset.request.pairs()).unwrap_or_default();
        unused.retain(|answer| !self.answers.contains(answer) && !self.inherited.contains(answer));
        let overrides =
            |field: &&Field| field.is_answered() && unused.iter().any(|(key, _)| *key == field.question.key);
        self.fields.iter().filter(overrides).filter(|field| !field.locked).collect()
    }

    /// Whether to show a question for these `packages`. One that is answered counts in the result, and so always shows.
    pub fn asks(&self, field: &Field, packages: &Field) -> bool {
        let in_use = |key| answers::values(&self.answers, key).chain(answers::values(&self.inherited, key));
        let needed = field.question.only_if.as_ref();
        let met = needed.is_none_or(|needed| in_use(needed.key).any(|value| needed.values.contains(&value)));
        let open = !field.locked || in_use(field.question.key).next().is_some();
        field.is_answered() || (open && met && packages.allows(&field.question.packages))
    }

    /// Whether something is locked, so that no other site is offered.
    pub fn is_fixed(&self) -> bool {
        self.fields.iter().any(|field| field.locked)
    }

    /// Answers in a few words each.
    pub fn describe(&self, answers: &mut dyn Iterator<Item = &(Key, String)>) -> String {
        let describe = |(key, value): &(Key, String)| match self.field(*key) {
            field if value == "none" || field.question.choices.is_empty() => {
                format!("{}: {value}", field.question.title)
            }
            field => field.describe(value),
        };
        answers.map(describe).collect::<Vec<_>>().join(" · ")
    }
}

/// What is locked comes last, so that nothing overrides it.
fn request_of(fields: &[Field]) -> Request {
    let those = |locked| fields.iter().filter(move |field| field.locked == locked).flat_map(Field::answers);
    answers::request(&those(false).chain(those(true)).collect::<Vec<_>>())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Part;

    fn read(parameters: &str) -> Answers {
        answers::read(&parameters.split(' ').map(String::from).collect::<Vec<_>>())
    }

    fn choose(form: &mut Form, key: Key, name: &str) {
        form.edit(key, Edit::Write(0, Part::Name, name.into()));
    }

    #[test]
    fn a_request_survives_the_form() {
        let answers = read("with=ucx@1.18.1=/opt/a=b@c with=pmix=none prefix=/opt/x@y=z");
        assert_eq!(Form::new(&answers, &[]).answers, answers);
    }

    #[test]
    fn a_locked_answer_outlasts_edits_and_loads() {
        let mut form = Form::new(&read("fabric=efa"), &[Key::Fabric]);
        form.edit(Key::Fabric, Edit::Remove(0));
        form.follow(&read("packages=mpich fabric=roce"));
        assert_eq!(form.answers, read("packages=mpich fabric=efa"));
    }

    #[test]
    fn an_examples_folder_stays_marked_beside_another_version() {
        let mut form = Form::new(&[], &[]);
        form.load_example(&answers::request(&read("packages=mpich with=ucx@1.18.1=/opt/ucx")));
        form.edit(Key::With, Edit::Write(0, Part::Version, "1.17.0".into()));
        assert_eq!(form.made_up, read("with=ucx@1.17.0=/opt/ucx"));
        form.edit(Key::With, Edit::Write(0, Part::Prefix, "/mine".into()));
        assert_eq!(form.made_up, []);
    }

    #[test]
    fn a_preset_answers_only_what_is_left_out() {
        let mut form = Form::new(&read("packages=mpich fabric=efa"), &[]);
        choose(&mut form, Key::Preset, "cray-ex-amd");
        assert_eq!(form.answers, read("packages=mpich fabric=efa preset=cray-ex-amd"));
        assert!(matches!(form.overriding()[..], [field] if field.question.key == Key::Fabric));
        let inherits_arch = |form: &Form| answers::values(&form.inherited, Key::GpuArch).next().is_some();
        assert!(inherits_arch(&form));
        choose(&mut form, Key::Gpu, "cuda");
        assert!(!inherits_arch(&form));
    }

    #[test]
    fn an_answer_that_contradicts_another_waits_in_its_field() {
        let answers = read("packages=mpich gpu=cuda gpu-arch=sm_80");
        let mut form = Form::new(&answers, &[]);
        for gpu in ["none", "rocm"] {
            choose(&mut form, Key::Gpu, gpu);
            assert_eq!(form.answers, read(&format!("packages=mpich gpu={gpu}")));
            assert!(form.plan.is_ok() && form.field(Key::GpuArch).faults().any(|fault| fault.contains("sm_80")));
        }
        choose(&mut form, Key::Gpu, "cuda");
        assert_eq!(form.answers, answers);
    }

    #[test]
    fn only_questions_that_matter_or_are_answered_show() {
        let asks = |parameters, key| {
            let form = Form::new(&read(parameters), &[]);
            form.asks(form.field(key), form.field(Key::Packages))
        };
        assert!(asks("packages=slurm", Key::Sysconfdir));
        assert!(!asks("packages=mpich", Key::Sysconfdir));
        assert!(asks("packages=mpich sysconfdir=/etc", Key::Sysconfdir));
        assert!(asks("packages=mpich gpu=cuda", Key::GpuArch));
        assert!(asks("packages=mpich preset=cray-ex-amd", Key::GpuArch));
        assert!(!asks("packages=mpich gpu=none", Key::GpuArch));
    }
}
