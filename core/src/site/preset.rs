//! Named kinds of system, from `knowledge/presets.toml`.

use model::{preset::Guess, word::Word};

use super::{
    assumption::Assumption,
    request::Request,
    vocabulary::{Key, Preset},
};
use crate::{
    answer::answer,
    knowledge::{names::Library, packed, shelf::Shelf},
};

answer! {
    /// A preset, for a list.
    pub struct PresetInfo {
        /// The value of the key `preset`.
        pub id: String,
        /// Its name for people.
        pub title: String,
        /// What such a system has.
        pub description: String,
        /// Its answers.
        pub request: Request,
        /// What differs between such systems, and is guessed or left open.
        pub assumptions: Vec<Assumption>,
    }
}

/// Every preset.
pub fn presets() -> Vec<PresetInfo> {
    let info = |&preset: &Preset| PresetInfo {
        id: preset.to_string(),
        title: preset.title().to_owned(),
        description: preset.data().description.to_owned(),
        request: preset.request(),
        assumptions: Request { preset: Some(preset), ..Request::default() }.preset_assumptions(),
    };
    Preset::ALL.iter().map(info).collect()
}

impl Preset {
    fn data(self) -> &'static model::preset::Preset {
        static PRESETS: Shelf<model::preset::Preset> = Shelf::new(packed::PRESETS);
        PRESETS.get(self as usize)
    }

    fn request(self) -> Request {
        let model::preset::Preset { answers, assumed, .. } = self.data();
        let mut request = Request::default();
        let answers = answers.split(' ').map(|word| word.split_once('=').unwrap_or((word, "")));
        for (key, value) in answers.chain(assumed.iter().map(|guess| (&guess.key[..], &guess.value[..]))) {
            let outcome = key.parse().and_then(|key| request.set(key, value));
            debug_assert!(outcome.is_ok(), "the preset {self} has the bad value {value}");
        }
        request
    }
}

impl Request {
    /// This request laid over its preset, with the copies of libraries that count.
    #[must_use]
    pub fn resolved(&self) -> Self {
        let mut base = self.preset.map(Preset::request).unwrap_or_default();
        // A launcher belongs to the scheduler that it was given with.
        base.launcher = base.launcher.filter(|_| self.scheduler.is_none());
        let mut resolved = self.clone().over(base);
        // Only PMIx is used in several copies. Of any other library the last counts, as does a last `=none`.
        let listed = std::mem::take(&mut resolved.with);
        for library in listed {
            let repeats = library.name == Library::Pmix && !library.absent;
            resolved.with.retain(|kept| kept.name != library.name || (repeats && !kept.absent));
            resolved.with.push(library);
        }
        resolved
    }

    /// What the preset guesses or leaves open, and this request does not answer.
    pub(crate) fn preset_assumptions(&self) -> Vec<Assumption> {
        let Some(preset) = self.preset else { return Vec::new() };
        let other_gpu = self.gpu.is_some() && self.gpu != preset.request().gpu;
        let library = |guess: &Guess| Library::from_id(guess.library.as_ref()?);
        let is_open = |guess: &&Guess| match library(guess) {
            Some(Library::Cuda | Library::Rocm) if other_gpu => false,
            None if other_gpu && guess.key == Key::GpuArch.id() => false,
            Some(library) => self.with.iter().all(|listed| listed.name != library),
            None => self.pairs().iter().all(|(key, _)| key.id() != guess.key),
        };
        let assumption = |guess @ Guess { key, value, hint, .. }: &Guess| {
            Some(Assumption {
                key: Key::from_id(key)?,
                message: match (value.is_empty(), library(guess)) {
                    (false, _) => format!("The preset {preset} assumes {value}, which may differ at your site. {hint}"),
                    (true, Some(library)) => format!("Say where {} is, which differs by site. {hint}", library.title()),
                    (true, None) => format!("Give the {key}, which differs by site. {hint}"),
                },
            })
        };
        preset.data().assumed.iter().filter(is_open).filter_map(assumption).collect()
    }
}
