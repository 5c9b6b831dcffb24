//! Shows the core's vocabulary in help and completions.

use std::ffi::OsStr;

use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use mpiconf::Key;

/// Accepts any text, since the core reads the many spellings and words the errors.
/// The list is built only for help, provided that the command has an `after_long_help`: without one,
/// clap asks for every list on every run, to learn whether `--help` differs from `-h`.
#[derive(Clone)]
pub struct Choices(pub Key);

impl TypedValueParser for Choices {
    type Value = String;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let question = mpiconf::catalog().questions.into_iter().find(|question| question.key == self.0)?;
        Some(Box::new(question.choices.into_iter().map(|choice| PossibleValue::new(choice.id))))
    }
}
