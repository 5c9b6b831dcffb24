//! What a link's parameters or an element's attributes ask for.

use mpiconf::{Key, Request};

use super::{CATALOG, form::Form};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Recommend,
    Check,
}

impl Tab {
    pub fn id(self) -> &'static str {
        match self {
            Self::Recommend => "recommend",
            Self::Check => "check",
        }
    }
}

#[derive(Debug, Default)]
pub struct Start {
    pub tab: Tab,
    pub request: Request,
    locked: Vec<Key>,
    /// The keys that were given, whatever became of their values.
    given: Vec<Key>,
    /// What was wrong, and is ignored.
    pub rejected: Vec<String>,
}

impl Start {
    /// Reads `key=value` texts. An element also has attributes that are not ours, and lists separated by spaces.
    pub fn read(parameters: &[String], embedded: bool) -> Self {
        let mut start = Self::default();
        for parameter in parameters {
            let (name, value) = parameter.split_once('=').unwrap_or((parameter, ""));
            match (name, name.parse::<Key>()) {
                ("tab", _) => start.tab(value.trim()),
                ("locked", _) if embedded => items(value, true).for_each(|key| start.lock(key)),
                (_, Ok(key)) => items(value, embedded && key.is_list()).for_each(|value| start.set(key, value)),
                (_, Err(_)) if embedded => {}
                (_, Err(error)) => start.rejected.push(error.to_string()),
            }
        }
        start
    }

    fn tab(&mut self, name: &str) {
        match [Tab::Recommend, Tab::Check].into_iter().find(|tab| tab.id().eq_ignore_ascii_case(name)) {
            Some(tab) => self.tab = tab,
            None => self.rejected.push(format!("unknown tab '{name}' (known: recommend, check)")),
        }
    }

    fn lock(&mut self, keys: &str) {
        for key in keys.split(',').filter(|key| !key.is_empty()) {
            match key.parse() {
                Ok(key) => self.locked.push(key),
                Err(error) => self.rejected.push(format!("locked: {error}")),
            }
        }
    }

    fn set(&mut self, key: Key, value: &str) {
        self.given.push(key);
        self.rejected.extend(self.request.set(key, value).err().map(|error| error.to_string()));
    }

    pub fn form(&self, tab: Tab) -> Form {
        let mut request = self.request.clone();
        match (tab, CATALOG.examples.first()) {
            // The first screen has an answer.
            (Tab::Recommend, Some(example)) if self.given.is_empty() && self.locked.is_empty() => {
                request = example.request.clone();
            }
            (Tab::Recommend, Some(example)) if !self.given.contains(&Key::Packages) => {
                request.packages = example.request.packages.clone();
            }
            // What is to be built says nothing of what a pasted text is about.
            (Tab::Check, _) if self.tab != tab && !self.locked.contains(&Key::Packages) => request.packages.clear(),
            _ => {}
        }
        Form::new(&request, &self.locked)
    }
}

fn items(value: &str, spaced: bool) -> impl Iterator<Item = &str> {
    value.split(move |c: char| spaced && c.is_whitespace())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(parameters: &[&str], embedded: bool) -> Start {
        Start::read(&parameters.iter().map(ToString::to_string).collect::<Vec<_>>(), embedded)
    }

    #[test]
    fn a_link_keeps_its_good_values_and_names_the_bad() {
        let start = read(&["packages=Open MPI", "fabric=conectx-6", "fabric=efa", "colour=red", "tab=x"], false);
        assert_eq!(start.form(Tab::Recommend).parameters(), ["packages=openmpi", "fabric=efa"]);
        assert_eq!(start.rejected.len(), 3);
        assert!(start.rejected.iter().zip(["'conectx-6'", "'colour'", "'x'"]).all(|(fault, bad)| fault.contains(bad)));
    }

    #[test]
    fn attributes_hold_lists_and_locks() {
        let start = read(&["id=a", "fabric= efa\n roce ", "prefix=/a b", "locked=fabric, prefx"], true);
        let form = start.form(Tab::Check);
        assert_eq!(form.parameters(), ["fabric=efa", "fabric=roce", "prefix=/a b"]);
        assert!(form.fields.iter().all(|field| field.locked == (field.question.key == Key::Fabric)));
        assert!(matches!(&start.rejected[..], [fault] if fault.contains("'prefx'")));
    }

    #[test]
    fn a_package_is_offered_but_never_in_place_of_a_bad_one() {
        let packages = |parameters, tab| read(parameters, false).form(tab).request.packages.len();
        assert_eq!(packages(&["fabric=efa"], Tab::Recommend), 1);
        assert_eq!(packages(&["packages=lam"], Tab::Recommend), 0);
        assert_eq!(packages(&["packages=mpich"], Tab::Check), 0);
        assert_eq!(packages(&["packages=mpich", "tab=check"], Tab::Check), 1);
    }
}
