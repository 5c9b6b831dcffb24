//! What the line that a signature matched is about, for a rule's message that does not say.

use super::context::Context;
use crate::read::{
    self, Span,
    events::{Event, Fault, Kind},
};

/// The fields of Open MPI's help texts that hold a subject.
const FIELDS: [&str; 6] = ["Executable:", "Directory:", "Hostfile:", "Filename:", "File:", "Value:"];

/// Its subject, unless `message` has it.
pub(super) fn subject<'a>(context: &Context<'a>, hit: &Span, message: &str) -> Option<&'a str> {
    let mut events = context.log.events.iter().filter(|event| event.span.contains(&hit.start));
    let subject = events
        .find_map(|event| of_event(context.text, event))
        .or_else(|| at_the_end(context.text, hit))
        .or_else(|| on_line(context.text, hit))?;
    (!subject.is_empty() && !message.contains(subject)).then_some(subject)
}

fn of_event<'a>(text: &'a str, event: &Event<'a>) -> Option<&'a str> {
    match event.kind {
        Kind::Fault(Fault::Refused { .. } | Fault::Crashed(_)) => None,
        Kind::Fault(fault) => Some(fault.name()),
        Kind::Help => {
            FIELDS.iter().find_map(|field| text[event.span.clone()].split_once(field)?.1.split_whitespace().next())
        }
        _ => None,
    }
}

/// A plugin or an argument that the signature ends within, or the word after a noun that it ends with.
fn at_the_end<'a>(text: &'a str, hit: &Span) -> Option<&'a str> {
    let (matched, rest) = (&text[hit.clone()], &text[hit.end..text.floor_char_boundary(hit.end + 200)]);
    let last = matched.rsplit(' ').next()?;
    match rest.split([' ', '\n', ':', '\'', ',']).next()? {
        "" if ["on file", "hostfile", "argument"].iter().any(|noun| matched.ends_with(noun)) => {
            rest.trim_start_matches(':').split_whitespace().next()
        }
        more => {
            let is_name = (more.starts_with('_') && last.contains('/')) || matched.contains(" argument ");
            is_name.then(|| &text[hit.end - last.len()..hit.end + more.len()])
        }
    }
}

/// The last path or shared library, other than the program that speaks and the places in its source.
fn on_line<'a>(text: &'a str, hit: &Span) -> Option<&'a str> {
    const REACH: usize = 300;
    let start = hit.start - read::line_before(text, hit.start, REACH).len();
    let line = text[start..text.floor_char_boundary(hit.start + REACH)].lines().next()?;
    let words =
        line.split([' ', '\'', '"', '`', '(', ')', ',', '=']).skip(1).map(|word| word.trim_end_matches([':', '.']));
    let is_file = |word: &&str| {
        word.starts_with('/') || word.starts_with("./") || (word.starts_with("lib") && word.contains(".so"))
    };
    words
        .filter(is_file)
        .filter(|word| word.len() > 2 && word.contains(char::is_lowercase))
        .filter(|word| !word.contains(':') && !word.ends_with(".c") && !word.ends_with("configure"))
        .last()
}
