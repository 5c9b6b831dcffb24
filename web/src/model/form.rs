//! A request as the form holds it: as text, so that a value that is half typed or wrong stays where it is.

use mpiconf::{Choice, Key, PresetInfo, Question, Request};

use super::CATALOG;

/// A field of an entry.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part {
    /// A choice's id, or the free text of a question without choices.
    Name,
    Version,
    Prefix,
}

/// One row of a question.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Entry {
    pub name: String,
    pub version: String,
    pub prefix: String,
    /// The field that the request does without, and why.
    pub fault: Option<(Part, String)>,
}

impl Entry {
    fn read(question: &Question, value: &str) -> Self {
        let split = |text, at| str::split_once(text, at).filter(|_| !question.choices.is_empty()).unwrap_or((text, ""));
        let (head, prefix) = split(value, '=');
        let (name, version) = split(head, '@');
        Self { name: name.into(), version: version.into(), prefix: prefix.into(), fault: None }
    }

    /// Adds every field that is good to the request.
    fn answer(&mut self, key: Key, request: &mut Request) {
        self.fault = None;
        let mut value = String::new();
        let fields =
            [(Part::Name, "", &self.name), (Part::Version, "@", &self.version), (Part::Prefix, "=", &self.prefix)];
        for (part, mark, text) in fields.into_iter().filter(|(_, _, text)| !text.trim().is_empty()) {
            let longer = [&value, mark, text.trim()].concat();
            match Request::default().set(key, &longer) {
                Ok(()) => value = longer,
                Err(error) => _ = self.fault.get_or_insert((part, error.to_string())),
            }
        }
        if let Err(error) = request.set(key, &value) {
            self.fault = Some((Part::Name, error.to_string()));
        }
    }
}

/// A question with its rows, of which there is always one.
#[derive(Debug, Clone)]
pub struct Field {
    pub question: &'static Question,
    pub entries: Vec<Entry>,
    /// Whether the page that embeds the wizard has fixed the answer.
    pub locked: bool,
}

impl Field {
    pub fn has(&self, id: &str) -> bool {
        self.entries.iter().any(|entry| entry.name == id)
    }

    pub fn is_answered(&self) -> bool {
        self.entries.iter().any(|entry| !entry.name.is_empty())
    }

    pub fn choice(&self, entry: &Entry) -> Option<&'static Choice> {
        self.question.choices.iter().find(|choice| choice.id == entry.name)
    }

    fn fill(&mut self, pairs: &[(Key, String)]) {
        let values = pairs.iter().filter(|(key, _)| *key == self.question.key);
        self.entries = values.map(|(_, value)| Entry::read(self.question, value)).collect();
    }
}

/// A change to one question.
#[derive(Debug, Clone)]
pub enum Edit {
    Write(usize, Part, String),
    Add,
    Remove(usize),
    /// Adds a choice, or removes it if it is there.
    Toggle(&'static str),
}

#[derive(Debug, Clone)]
pub struct Form {
    pub fields: Vec<Field>,
    /// What the good fields say.
    pub request: Request,
}

impl Form {
    pub fn new(request: &Request, locked: &[Key]) -> Self {
        let pairs = request.pairs();
        let field = |question: &'static Question| {
            let mut field = Field { question, entries: Vec::new(), locked: locked.contains(&question.key) };
            field.fill(&pairs);
            field
        };
        let mut form = Self { fields: CATALOG.questions.iter().map(field).collect(), request: Request::default() };
        form.settle();
        form
    }

    /// Replaces every answer that is not locked.
    pub fn load(&mut self, request: &Request) {
        let pairs = request.pairs();
        self.fields.iter_mut().filter(|field| !field.locked).for_each(|field| field.fill(&pairs));
        self.settle();
    }

    pub fn edit(&mut self, key: Key, edit: Edit) {
        let Some(field) = self.fields.iter_mut().find(|field| field.question.key == key && !field.locked) else {
            return;
        };
        let new_site = key == Key::Preset && matches!(&edit, Edit::Write(_, _, preset) if !preset.is_empty());
        let entries = &mut field.entries;
        match edit {
            Edit::Write(row, part, text) => match (entries.get_mut(row), part) {
                // A version and a folder belong to the choice that they were given for.
                (Some(entry), Part::Name) => *entry = Entry { name: text, ..Entry::default() },
                (Some(entry), Part::Version) => entry.version = text,
                (Some(entry), Part::Prefix) => entry.prefix = text,
                (None, _) => {}
            },
            Edit::Add => entries.push(Entry::default()),
            Edit::Remove(row) if row < entries.len() => _ = entries.remove(row),
            Edit::Remove(_) => {}
            Edit::Toggle(id) if entries.iter().any(|entry| entry.name == id) => {
                entries.retain(|entry| entry.name != id)
            }
            Edit::Toggle(id) => entries.push(Entry { name: id.into(), ..Entry::default() }),
        }
        self.settle();
        // Answers about the old site would override the preset.
        if new_site {
            let mut request = self.without_site();
            request.preset = self.request.preset;
            self.load(&request);
        }
    }

    /// The answers that are about the build and not the machine.
    pub fn without_site(&self) -> Request {
        let mut request = Request::default();
        let Request { packages, features, prefix, sysconfdir, .. } = self.request.clone();
        (request.packages, request.features, request.prefix, request.sysconfdir) =
            (packages, features, prefix, sysconfdir);
        request
    }

    pub fn preset(&self) -> Option<&'static PresetInfo> {
        CATALOG.presets.iter().find(|preset| self.field(Key::Preset).is_some_and(|field| field.has(&preset.id)))
    }

    /// What the preset answers to a question.
    pub fn inherited(&self, question: &Question) -> Vec<Entry> {
        let pairs = self.preset().map(|preset| preset.request.pairs()).unwrap_or_default();
        pairs.iter().filter(|(key, _)| *key == question.key).map(|(_, value)| Entry::read(question, value)).collect()
    }

    fn field(&self, key: Key) -> Option<&Field> {
        self.fields.iter().find(|field| field.question.key == key)
    }

    fn settle(&mut self) {
        self.request = Request::default();
        for field in &mut self.fields {
            if field.entries.is_empty() {
                field.entries.push(Entry::default());
            }
            field.entries.iter_mut().for_each(|entry| entry.answer(field.question.key, &mut self.request));
        }
    }

    /// Whether to show a question. One that is answered counts in the result, and so always shows.
    pub fn asks(&self, field: &Field) -> bool {
        let met = field.question.only_if.as_ref().is_none_or(|needed| self.has_any(needed.key, &needed.values));
        let open = if field.question.key == Key::Preset { !self.is_fixed() } else { !field.locked };
        field.is_answered() || (open && met && self.builds_any(&field.question.packages))
    }

    /// Whether something that matters for these packages matters here.
    pub fn builds_any(&self, packages: &[&str]) -> bool {
        self.request.packages.is_empty() || self.has_any(Key::Packages, packages)
    }

    fn has_any(&self, key: Key, ids: &[&str]) -> bool {
        self.field(key).is_some_and(|field| {
            let entries = if field.is_answered() { &field.entries } else { &self.inherited(field.question) };
            entries.iter().any(|entry| ids.contains(&entry.name.as_str()))
        })
    }

    /// Whether something is locked, so that no other site is offered.
    pub fn is_fixed(&self) -> bool {
        self.fields.iter().any(|field| field.locked)
    }

    pub fn faults(&self) -> impl Iterator<Item = &str> {
        self.fields.iter().flat_map(|field| &field.entries).filter_map(|entry| Some(entry.fault.as_ref()?.1.as_str()))
    }

    /// The request as `key=value` texts.
    pub fn parameters(&self) -> Vec<String> {
        self.request.pairs().iter().map(|(key, value)| format!("{key}={value}")).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn form(pairs: &[(&str, &str)], locked: &[Key]) -> Form {
        Form::new(&Request::from_pairs(pairs.iter().copied()).unwrap(), locked)
    }

    fn field(form: &Form, key: Key) -> &Field {
        form.field(key).unwrap()
    }

    #[test]
    fn a_request_survives_the_form() {
        let pairs = [("with", "ucx@1.18.1=/opt/a=b@c"), ("with", "pmix=none"), ("prefix", "/opt/x@y=z")];
        assert_eq!(form(&pairs, &[]).request, Request::from_pairs(pairs).unwrap());
    }

    #[test]
    fn a_bad_field_stays_as_typed_and_the_rest_counts() {
        let mut form = form(&[("with", "ucx=/opt/ucx")], &[]);
        form.edit(Key::With, Edit::Write(0, Part::Version, "new".into()));
        assert_eq!(field(&form, Key::With).entries[0].version, "new");
        assert!(form.faults().any(|fault| fault.contains("'new'")));
        assert_eq!(form.parameters(), ["with=ucx=/opt/ucx"]);
    }

    #[test]
    fn a_locked_answer_outlasts_edits_and_loads() {
        let mut form = form(&[("fabric", "efa")], &[Key::Fabric]);
        form.edit(Key::Fabric, Edit::Remove(0));
        form.load(&Request::from_pairs([("packages", "mpich"), ("fabric", "roce")]).unwrap());
        assert_eq!(form.parameters(), ["packages=mpich", "fabric=efa"]);
    }

    #[test]
    fn a_preset_replaces_the_site_and_keeps_the_build() {
        let mut form = form(&[("packages", "mpich"), ("fabric", "efa"), ("prefix", "/sw")], &[]);
        form.edit(Key::Preset, Edit::Write(0, Part::Name, "cray-ex-amd".into()));
        let expected = [("packages", "mpich"), ("preset", "cray-ex-amd"), ("prefix", "/sw")];
        assert_eq!(form.request, Request::from_pairs(expected).unwrap());
        assert!(form.asks(field(&form, Key::GpuArch)));
    }

    #[test]
    fn only_questions_that_matter_or_are_answered_show() {
        let asks = |pairs: &[(&str, &str)], key| {
            let form = form(pairs, &[]);
            form.asks(field(&form, key))
        };
        assert!(asks(&[("packages", "slurm")], Key::Sysconfdir));
        assert!(!asks(&[("packages", "mpich")], Key::Sysconfdir));
        assert!(asks(&[("packages", "mpich"), ("sysconfdir", "/etc")], Key::Sysconfdir));
        assert!(asks(&[("packages", "mpich"), ("gpu", "cuda")], Key::GpuArch));
        assert!(!asks(&[("packages", "mpich"), ("gpu", "none")], Key::GpuArch));
    }
}
