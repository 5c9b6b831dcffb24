//! Reading a log into typed events, and following its last failure down to where it began.

mod event;
mod failure;
mod faults;
mod quoted;
mod scan;
mod stretches;
mod words;

pub(crate) use self::{
    event::{Event, Fault, Kind},
    failure::{Failure, Probe, Stage},
    words::{file_name, is_toolchain},
};
use super::text::Span;

pub(crate) struct Log<'a> {
    /// In the order of their first lines. One may lie within another, as a loader's error in a help text.
    pub events: Vec<Event<'a>>,
    pub failure: Option<Failure<'a>>,
    /// What is no word of a failure, in order: comments, scripts, and the output of probes that are meant to fail.
    muted: Vec<Span>,
}

impl<'a> Log<'a> {
    pub fn read(text: &'a str) -> Self {
        let (mut events, mut muted) = (Vec::new(), Vec::new());
        if quoted::is_generated_script(text) {
            muted.push(0..text.len());
        } else {
            stretches::of(text).into_iter().for_each(|part| scan::scan(text, part, &mut events, &mut muted));
        }
        let failure = failure::find(text, &events);
        muted.extend(failure::harmless(text, &events, failure.as_ref()));
        Self { events, failure, muted: stretches::merged(muted) }
    }

    /// Whether it has output of configure or make.
    pub fn shows_a_build(&self) -> bool {
        let is_of_a_job = |kind| matches!(kind, Kind::Fault(_) | Kind::Help | Kind::Complaint | Kind::Launch(_));
        !self.events.iter().all(|event| is_of_a_job(event.kind))
    }

    pub fn is_muted(&self, at: usize) -> bool {
        self.muted.get(self.muted.partition_point(|span| span.end <= at)).is_some_and(|span| span.start <= at)
    }

    /// Whether `span` is within one line, one event, or a line and what may be its wrapped end.
    pub fn is_one_message(&self, text: &str, span: &Span) -> bool {
        /// Mail wraps no shorter line, and no event spans more of the others.
        const WRAPPED: usize = 50;
        const NESTED: usize = 16;
        let mut feeds = memchr::memchr_iter(b'\n', text[span.clone()].as_bytes()).map(|at| span.start + at);
        let Some(feed) = feeds.next() else { return true };
        let (started, later) =
            self.events.split_at(self.events.partition_point(|event| event.span.start <= span.start));
        let is_wrap = feeds.next().is_none()
            && super::text::line_before(text, feed, WRAPPED).len() >= WRAPPED
            && later.iter().take(NESTED).all(|event| !(feed..span.end).contains(&event.line.start));
        is_wrap || started.iter().rev().take(NESTED).any(|event| span.end <= event.span.end)
    }
}
