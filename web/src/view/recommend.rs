//! The left side of the Recommend tab: what to build, and where.

use mpiconf::Key;
use yew::prelude::*;

use super::{
    View,
    parts::{bullets, column, details, element, p, text},
};
use crate::{
    browser::app::Message,
    model::{CATALOG, form::Field},
};

impl View<'_> {
    pub(super) fn site(&self) -> Html {
        let form = &self.app.recommend;
        let unless_fixed = |html: Html| if form.is_fixed() { Html::default() } else { html };
        let advanced = form.fields.iter().filter(|field| field.question.advanced);
        let more = match advanced.filter(|field| field.is_answered()).count() {
            0 => "More questions".into(),
            count => format!("More questions ({count} answered)"),
        };
        let common =
            |field: &Field| !field.question.advanced && !matches!(field.question.key, Key::Packages | Key::Preset);
        let (expanded, label) = match self.app.unfolded {
            true => ("true", "Hide the cluster's description"),
            false => ("false", "Describe your cluster"),
        };
        let site = vec![
            unless_fixed(self.examples()),
            self.questions(|field| field.question.key == Key::Preset),
            unless_fixed(self.probe()),
            self.questions(common),
            details(&more, false, self.questions(|field| field.question.advanced)),
        ];
        html! {
            <>
                { self.questions(|field| field.question.key == Key::Packages) }
                <button class="unfold" aria-expanded={expanded} onclick={self.click(Message::Unfold)}>{ label }</button>
                { element("div", "site", site) }
            </>
        }
    }

    fn probe(&self) -> Html {
        let result = match &self.app.detected {
            Some(Ok(lines)) => bullets(&mut lines.iter().map(String::as_str)),
            Some(Err(error)) => vec![p("fault", error)],
            None => Vec::new(),
        };
        let output = html! {
            <textarea class="output" rows="3" aria-label="The probe's output" placeholder="Paste its output here"
                spellcheck="false" value={self.app.probed.clone()} oninput={self.input(Box::new(Message::Probed))} />
        };
        let content = column(vec![
            p("small", "Run this on a compute node. It only reads, and needs no root."),
            self.shell("shell probe", "the probe", CATALOG.probe, text("code", "", CATALOG.probe)),
            output,
            html! { <div class="small" role="status">{ for result }</div> },
        ]);
        details("Detect the answers on a node", false, content)
    }
}
