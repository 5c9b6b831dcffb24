//! The tabs, and the two sides of each.

use yew::prelude::*;

use super::{
    controls::{button, click, undo},
    parts::{notice, notice_with, p},
    paste, plan, report, site,
};
use crate::{
    browser::{Message, State, Stock},
    model::{Field, Tab, answers},
};

pub fn wizard(state: &State) -> Html {
    let tab = state.tab;
    let (ask, answer) = match tab {
        Tab::Recommend => (site::for_recommend(state), plan::plan(state)),
        Tab::Check => ([paste::paste(state), site::for_check(state)].into_iter().collect(), report::report(state)),
    };
    let onkeydown = state.send.filter_reform(move |event: KeyboardEvent| {
        let next = match (event.key().as_str(), tab) {
            ("Home", _) | ("ArrowLeft" | "ArrowRight", Tab::Check) => Tab::Recommend,
            ("End", _) | ("ArrowLeft" | "ArrowRight", Tab::Recommend) => Tab::Check,
            _ => return None,
        };
        event.prevent_default();
        Some(Message::Show(next))
    });
    let onkeydown = move |event| _ = onkeydown.emit(event);
    let copied = match state.copied {
        Some((_, true)) => "Copied",
        Some((_, false)) => "The browser refused to copy",
        None => "",
    };
    html! {
        <div class="wizard">
            <div class="bar">
                <div role="tablist" aria-label="Task" {onkeydown}>
                    { tab_button(state, Tab::Recommend, "Recommend") }
                    { tab_button(state, Tab::Check, "Check") }
                </div>
                { p("small", "Runs in your browser. Nothing you enter leaves it.") }
            </div>
            <div id="panel" role="tabpanel" aria-labelledby={tab.id()} class={["panel ", tab.id()].concat()}>
                <div class={if state.unfolded { "ask" } else { "ask folded" }} key={tab.id()}>{ ask }</div>
                <div class="answer" key="answer" aria-busy={state.calls.is_busy().then_some("true")}>
                    { undo(state, Stock::Answers, state.form.offer()) }
                    { reservations(state) }
                    { answer }
                </div>
            </div>
            <p class="unseen" role="status">{ copied }</p>
        </div>
    }
}

fn tab_button(state: &State, tab: Tab, title: &'static str) -> Html {
    let (selected, tabindex) = if tab == state.tab { ("true", "0") } else { ("false", "-1") };
    let onclick = click(state, Message::Show(tab));
    html! {
        <button role="tab" id={tab.id()} aria-controls="panel" aria-selected={selected} {tabindex} {onclick}>
            { title }
        </button>
    }
}

/// Where the answer is not for what the reader has said.
fn reservations(state: &State) -> Html {
    let form = &state.form;
    let ignored = if state.host.embedded() { "Ignored in this page's attributes" } else { "Ignored in the link" };
    let rejected = state.rejected.iter().map(|fault| notice("warning", ignored, fault));
    let counts = |key| answers::is_site(key) || (state.tab == Tab::Recommend && key != mpiconf::Key::Packages);
    let fields = form.fields.iter().filter(|field| counts(field.question.key)).chain([state.packages()]);
    let mut faults: Vec<_> = fields.flat_map(Field::faults).collect();
    faults.dedup();
    let left_out = faults.into_iter().map(|fault| notice("warning", "Left out of this answer", fault));
    let made_up = (!form.made_up.is_empty()).then(|| {
        let remove = button(state, "plain", "Remove these answers", Message::ForgetExample);
        notice_with(
            "note",
            "From an example, not from your cluster",
            p("", &form.describe(&mut form.made_up.iter())),
            remove,
        )
    });
    let mut read = form.read.iter().filter(|answer| answers::is_site(answer.0) && !form.made_up.contains(answer));
    let read = (state.tab == Tab::Check).then(|| form.describe(&mut read));
    let unused = read.filter(|words| !words.is_empty()).map(|words| {
        let adopt = button(state, "plain", "Use as my cluster", Message::Adopt);
        notice_with("note", "Read from a text, and not used to check one", p("", &words), adopt)
    });
    rejected.chain(left_out).chain(made_up).chain(unused).collect()
}
