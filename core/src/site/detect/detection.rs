//! What was detected, and its site file.

use litemap::LiteMap;

use crate::{
    answer::answer,
    literal::{commented, quoted},
    site::{Key, Request, word::Word},
};

answer! {
    /// What was seen on a node. What was not seen is unanswered, since the compute nodes may still have it.
    pub struct Detection {
        /// Each answer, with how it was seen.
        pub answers: Vec<Observation>,
        /// What was seen and not taken, and what is left to answer.
        pub notes: Vec<String>,
        /// The answers as a request.
        pub request: Request,
        /// The answers and notes as a site file.
        pub site_file: String,
    }

    /// One detected answer.
    pub struct Observation {
        /// The key that it answers.
        #[cfg_attr(feature = "schema", schemars(with = "String"))]
        pub key: Key,
        /// Its value, or one value of a list.
        pub value: String,
        /// How it was seen.
        pub seen: String,
    }
}

impl Detection {
    pub(super) fn answer(&mut self, key: Key, value: &str, seen: String) {
        if self.answers.iter().any(|answer| answer.key == key && answer.value == value) {
            return;
        }
        match self.request.set(key, value) {
            Ok(()) => self.answers.push(Observation { key, value: value.to_owned(), seen }),
            Err(error) => self.note(&format!("Seen but not usable: {error}.")),
        }
    }

    /// Answers a key that takes one value, unless the nodes differ in it.
    pub(super) fn agree(&mut self, key: Key, seen: impl IntoIterator<Item = (&'static str, String)>) {
        let mut distinct = LiteMap::new_vec();
        seen.into_iter().for_each(|(value, seen)| _ = distinct.insert(value, seen));
        if distinct.len() > 1 {
            let values: Vec<_> = distinct.keys().copied().collect();
            return self.note(&format!("The nodes differ in their {key}; choose one: {}.", values.join(", ")));
        }
        distinct.into_iter().for_each(|(value, seen)| self.answer(key, value, seen));
    }

    pub(super) fn note(&mut self, note: &str) {
        if !self.notes.iter().any(|listed| listed == note) {
            self.notes.push(note.to_owned());
        }
    }

    pub(super) fn toml(&self) -> String {
        let mut text = "# This node, as mpiconf detect saw it. Use it with --site.\nformat = 1\n".to_owned();
        for key in Key::ALL {
            let mut entries = String::new();
            for Observation { value, seen, .. } in self.answers.iter().filter(|answer| answer.key == *key) {
                entries += &if key.is_list() {
                    format!("{}  {},\n", commented("  #", "", seen), quoted(value))
                } else {
                    format!("{}{key} = {}\n", commented("#", "", seen), quoted(value))
                };
            }
            if !entries.is_empty() {
                text += &if key.is_list() { format!("\n{key} = [\n{entries}]\n") } else { format!("\n{entries}") };
            }
        }
        if !self.notes.is_empty() {
            text.push('\n');
        }
        self.notes.iter().fold(text, |text, note| text + &commented("#", "", note))
    }
}
