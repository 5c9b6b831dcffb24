//! The Check tab: the box for a text, and what is found in it.

use mpiconf::Key;
use web_sys::{FileList, HtmlInputElement};
use yew::prelude::*;

use super::{
    View,
    parts::{bullets, column, details, element, finding, notice, p, section, tally, text, words},
};
use crate::{
    browser::{app::Message, paste::Input},
    model::{difference::Change, outcome::Card},
};

const PLACEHOLDER: &str = "Paste a ./configure line, a build script, config.log, the output of ompi_info, \
    or the error of a build or a job. Or drop a file here.";

impl View<'_> {
    pub(super) fn paste(&self) -> Html {
        let paste = &self.app.paste;
        let open = |files: Option<FileList>| Some(Message::Input(Input::File(files?.get(0)?)));
        let onchange = self.link.batch_callback(move |event: Event| {
            let input: HtmlInputElement = event.target_unchecked_into();
            let message = open(input.files());
            // Or choosing the same file again would be no change.
            input.set_value("");
            message
        });
        let ondrop = self.link.batch_callback(move |event: DragEvent| {
            open(event.data_transfer()?.files()).inspect(|_| event.prevent_default())
        });
        let attachment = paste.attachment.as_ref().map(|attachment| {
            let size = format!("{} KB, checked with what you type below", attachment.content.size() as usize / 1000);
            let remove = self.button("plain end", "Remove", Message::Input(Input::Detach));
            element("div", "line attachment", vec![text("strong", "", &attachment.name), p("small", &size), remove])
        });
        let mut site = vec![self.questions(|field| field.question.key != Key::Packages)];
        if !self.app.check.is_fixed() {
            site.insert(0, self.button("plain", "Use the cluster described under Recommend", Message::Borrow));
        }
        let stated =
            self.app.check.fields.iter().filter(|field| field.question.key != Key::Packages && field.is_answered());
        let summary = match stated.count() {
            0 => "Your cluster (optional)".into(),
            count => format!("Your cluster ({count} answered)"),
        };
        html! {
            <>
                <div class="column">
                    <div class="line">
                        <label class="label" for="text">{ "Command, log or error" }</label>
                        <label class="file end">{ "Open a file" }<input class="unseen" type="file" {onchange} /></label>
                        { self.button("plain", "Clear", Message::Input(Input::Clear)) }
                    </div>
                    { attachment }
                    <div class="paste" {ondrop} ondragover={|event: DragEvent| event.prevent_default()}>
                        <div>
                            <pre aria-hidden="true">{ self.marks() }</pre>
                            <textarea id="text" placeholder={PLACEHOLDER} value={paste.typed.clone()}
                                spellcheck="false" autocomplete="off" autocapitalize="off"
                                oninput={self.input(Box::new(|text| Message::Input(Input::Typed(text))))} />
                        </div>
                    </div>
                    { self.examples() }
                </div>
                { self.questions(|field| field.question.key == Key::Packages) }
                { details(&summary, false, column(site)) }
            </>
        }
    }

    /// The box's text with the findings' places marked. Of two that overlap, the graver finding's shows.
    fn marks(&self) -> Html {
        let paste = &self.app.paste;
        let outcome = paste.checked.iter().flatten().filter(|_| paste.attachment.is_none());
        let places =
            outcome.flat_map(|outcome| &outcome.cards).filter_map(|card| Some((&card.excerpt.as_ref()?.span, card)));
        let (mut parts, mut at) = (Vec::new(), 0);
        while let Some((span, card)) =
            places.clone().filter(|(span, _)| span.start >= at && !span.is_empty()).min_by_key(|(span, _)| span.start)
        {
            let (Some(before), Some(marked)) = (paste.typed.get(at..span.start), paste.typed.get(span.clone())) else {
                break;
            };
            parts.push(before.into());
            parts.push(
                html! { <mark id={format!("mark-{}", span.start)} class={card.severity.clone()}>{ marked }</mark> },
            );
            at = span.end;
        }
        // The last line counts even when it is empty.
        parts.push([paste.typed.get(at..).unwrap_or_default(), "\n"].concat().into());
        parts.into_iter().collect()
    }

    pub(super) fn report(&self) -> Html {
        let paste = &self.app.paste;
        let outcome = match &paste.checked {
            Some(Ok(outcome)) => outcome,
            Some(Err(error)) => return notice("error", "This cannot be checked", error),
            None if paste.running.is_some() => return notice("note", "Checking…", "A large text takes a moment."),
            None => {
                return column(vec![
                    text("h2", "", "Find out why a build or a launch fails"),
                    p(
                        "muted",
                        "Paste what you have, or load an example. You get the likely cause with its source, \
                        the flags that your release ignores, and the fixed command.",
                    ),
                ]);
            }
        };
        let fixes = outcome.fixes.iter().flat_map(|fix| {
            let tag = |change| match change {
                Change::Kept => "span",
                Change::Removed => "del",
                Change::Added => "ins",
            };
            let changes = words(&mut fix.changes.iter().map(|(change, word)| (tag(*change), word.as_str())));
            [self.shell("shell main", "the fixed command", &fix.command, changes)]
        });
        let mut fixes: Vec<_> = fixes.collect();
        if !fixes.is_empty() {
            fixes.push(p(
                "small",
                "It has the changes that are safe to make. Any other fix above is still yours to apply.",
            ));
        }
        let findings = |notes: bool| -> Vec<_> {
            let wanted = outcome.cards.iter().filter(|card| (card.severity == "note") == notes);
            wanted.map(|card| finding(card, self.place(card))).collect()
        };
        let busy = if paste.running.is_some() { p("small end", "Checking…") } else { Html::default() };
        [
            element("div", "line", vec![text("h2", "", "Findings"), tally(&outcome.cards), busy]),
            column(findings(false)),
            section("h3", "Fixed command", fixes),
            column(findings(true)),
            section("h3", "Read from the text", bullets(&mut outcome.inferred.iter().map(String::as_str))),
        ]
        .into_iter()
        .collect()
    }

    fn place(&self, card: &Card) -> Html {
        let Some(excerpt) = &card.excerpt else { return Html::default() };
        let label = format!("Line {}", excerpt.line);
        match self.app.paste.attachment {
            Some(_) => p("small end", &label),
            None => self.button("plain end", &label, Message::Select(excerpt.span.clone())),
        }
    }
}
