//! The state as HTML. These are functions and not components, each of which would add to the download.

mod check;
mod form;
mod parts;
mod plan;
mod recommend;

use web_sys::HtmlInputElement;
use yew::{html::Scope, prelude::*};

use self::parts::{notice, p};
use crate::{
    browser::app::{App, Message},
    model::{CATALOG, start::Tab},
};

pub struct View<'a> {
    pub app: &'a App,
    pub link: &'a Scope<App>,
    pub embedded: bool,
}

impl View<'_> {
    pub fn wizard(&self) -> Html {
        let tab = self.app.tab;
        let (ask, answer) = match tab {
            Tab::Recommend => (self.site(), self.plan()),
            Tab::Check => (self.paste(), self.report()),
        };
        let onkeydown = self.link.batch_callback(move |event: KeyboardEvent| {
            let next = match (event.key().as_str(), tab) {
                ("Home", _) | ("ArrowLeft" | "ArrowRight", Tab::Check) => Tab::Recommend,
                ("End", _) | ("ArrowLeft" | "ArrowRight", Tab::Recommend) => Tab::Check,
                _ => return None,
            };
            event.prevent_default();
            Some(Message::Show(next))
        });
        let rejected = self.app.rejected.iter().map(|fault| {
            notice(
                "warning",
                if self.embedded { "Ignored in this page's attributes" } else { "Ignored in the link" },
                fault,
            )
        });
        let left_out = self.app.form().faults().map(|fault| notice("warning", "Left out of this answer", fault));
        let copied = match self.app.copied {
            Some((_, true)) => "Copied",
            Some((_, false)) => "The browser refused to copy",
            None => "",
        };
        html! {
            <div class="wizard">
                <div class="bar">
                    <div role="tablist" aria-label="Task" {onkeydown}>
                        { self.tab(Tab::Recommend, "Recommend") }
                        { self.tab(Tab::Check, "Check") }
                    </div>
                    { p("small", "Runs in your browser. Nothing you enter leaves it.") }
                </div>
                <div id="panel" role="tabpanel" aria-labelledby={tab.id()} class={["panel ", tab.id()].concat()}>
                    <div class={if self.app.unfolded { "ask" } else { "ask folded" }} key={tab.id()}>{ ask }</div>
                    <div class="answer" key="answer">
                        { rejected.chain(left_out).collect::<Html>() }
                        { answer }
                    </div>
                </div>
                <p class="unseen" role="status">{ copied }</p>
            </div>
        }
    }

    fn tab(&self, tab: Tab, title: &'static str) -> Html {
        let (selected, tabindex) = if tab == self.app.tab { ("true", "0") } else { ("false", "-1") };
        let onclick = self.click(Message::Show(tab));
        html! {
            <button role="tab" id={tab.id()} aria-controls="panel" aria-selected={selected} {tabindex} {onclick}>
                { title }
            </button>
        }
    }

    fn examples(&self) -> Html {
        let examples = CATALOG.examples.iter().enumerate();
        let here = examples.filter(|(_, example)| example.text.is_some() == (self.app.tab == Tab::Check));
        html! {
            <div class="line examples" role="group" aria-label="Examples">
                { p("small", "Examples") }
                { for here.map(|(index, example)| self.button("", example.title, Message::Example(index))) }
            </div>
        }
    }

    fn click(&self, message: Message) -> Callback<MouseEvent> {
        self.link.callback(move |_| message.clone())
    }

    /// Sends what a text field or a select holds.
    fn input(&self, message: Box<dyn Fn(String) -> Message>) -> Callback<InputEvent> {
        self.link.callback(move |event: InputEvent| message(event.target_unchecked_into::<HtmlInputElement>().value()))
    }

    fn button(&self, class: &'static str, label: &str, message: Message) -> Html {
        html! { <button {class} onclick={self.click(message)}>{ label }</button> }
    }

    /// `what` tells it from the other copy buttons.
    fn copy_button(&self, what: &str, text: &str) -> Html {
        let label = match &self.app.copied {
            Some((copied, true)) if copied == text => "Copied",
            Some((copied, false)) if copied == text => "Not copied",
            _ if text.is_empty() => "Copy link",
            _ => "Copy",
        };
        let name = [label, what].join(" ");
        html! { <button aria-label={name} onclick={self.click(Message::Copy(text.into()))}>{ label }</button> }
    }

    /// Shell text with its copy button.
    fn shell(&self, class: &'static str, what: &str, text: &str, shown: Html) -> Html {
        html! { <div {class}><pre tabindex={(text.len() > 600).then_some("0")}>{ shown }</pre>{ self.copy_button(what, text) }</div> }
    }

    fn plain_shell(&self, what: &str, text: &str) -> Html {
        self.shell("shell", what, text, text.into())
    }
}
