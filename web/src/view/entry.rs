//! One row of a question: a choice with its version and folder, or a free text.

use mpiconf::{Choice, Key};
use yew::prelude::*;

use super::{
    controls::{click, input, tick},
    parts::{growing, hint},
};
use crate::{
    browser::{Message, State},
    model::{Edit, Field, Part, Tab},
};

/// The choices that matter here. `current` is the one that a row holds.
pub fn offered<'a>(state: &'a State, field: &'a Field, current: &'a str) -> impl Iterator<Item = &'static Choice> + 'a {
    field.question.choices.iter().filter(move |choice| match (field.question.key, field.has(choice.id)) {
        (key, true) => choice.repeats || choice.id == current || key == Key::Features,
        (key, false) => key == Key::Packages || state.packages().allows(&choice.packages),
    })
}

/// `inherited` is what counts while the row is empty.
pub fn entry(state: &State, field: &Field, row: usize, inherited: Option<&str>) -> Html {
    let (question, key, entry) = (field.question, field.question.key, &field.entries[row]);
    let id = format!("{key}-{row}");
    let write = |part| input(state, Box::new(move |text| Message::Edit(key, Edit::Write(row, part, text))));
    let text_field = |part: Part, label: String, value: &str, placeholder: &str, list: bool| {
        let wrong = entry.fault.as_ref().is_some_and(|(at, _)| *at == part);
        html! {
            <input type="text" class={["name", "version", "prefix"][part as usize]} aria-label={label}
                value={value.to_owned()} placeholder={placeholder.to_owned()} list={list.then(|| [&id, "-releases"].concat())}
                aria-invalid={wrong.then_some("true")} aria-describedby={wrong.then(|| [&id, "-fault"].concat())}
                disabled={part == Part::Prefix && entry.absent}
                spellcheck="false" autocomplete="off" autocapitalize="off" oninput={write(part)} />
        }
    };
    let label = if row == 0 { question.title.to_owned() } else { format!("{} {}", question.title, row + 1) };
    let to_build = key == Key::Packages && state.tab == Tab::Recommend;
    let mut fields = vec![if question.choices.is_empty() {
        let example = question.example.map(|example| ["e.g. ", example].concat()).unwrap_or_default();
        text_field(Part::Name, label.clone(), &entry.name, inherited.unwrap_or(&example), false)
    } else {
        let blank = match (key, state.tab) {
            _ if to_build || row > 0 => "Choose…",
            (Key::Preset, _) => "None",
            (_, Tab::Check) => "As the text shows",
            (_, Tab::Recommend) => "Not stated",
        };
        let blank = (!to_build || entry.name.is_empty()).then_some(("", inherited.unwrap_or(blank)));
        let choices = offered(state, field, &entry.name).map(|choice| (choice.id, choice.title));
        select(&label, &entry.name, &mut blank.into_iter().chain(choices), write(Part::Name))
    }];
    if let Some(choice) = field.choice(entry) {
        let named = |what| [choice.title, what].concat();
        // A link may give a part that the choice does not take, and the reader must be able to empty it.
        if choice.takes_version || !entry.version.is_empty() {
            let (placeholder, listed) = (if to_build { "newest" } else { "version" }, !choice.releases.is_empty());
            fields.push(text_field(Part::Version, named(" version"), &entry.version, placeholder, listed));
            let releases = choice.releases.iter().map(|release| html! { <option value={release.as_str()} /> });
            fields.push(html! { <datalist id={[&id, "-releases"].concat()}>{ for releases }</datalist> });
        }
        if choice.takes_prefix || !entry.prefix.is_empty() {
            fields.push(text_field(Part::Prefix, named(" install folder"), &entry.prefix, "install folder", false));
        }
        if choice.takes_none {
            fields.push(tick(state, "Not installed", entry.absent, Message::Edit(key, Edit::ToggleAbsent(row))));
        }
        // A list's own command finds the names; each row's finds its version.
        if question.list && !entry.is_absent() {
            fields.push(hint(choice.command));
        }
    }
    let remove = click(state, Message::Edit(key, Edit::Remove(row)));
    html! {
        <div class="entry">
            <div>
                { growing(fields) }
                if let Some((_, fault)) = &entry.fault {
                    <p class="hint fault" id={[&id, "-fault"].concat()}>{ fault.as_str() }</p>
                }
            </div>
            if field.entries.len() > 1 {
                <button aria-label={["Remove ", &label].concat()} onclick={remove}>{ "✕" }</button>
            }
        </div>
    }
}

fn select(
    label: &str,
    value: &str,
    options: &mut dyn Iterator<Item = (&'static str, &str)>,
    oninput: Callback<InputEvent>,
) -> Html {
    html! {
        <select aria-label={label.to_owned()} data-value={value.to_owned()} {oninput}>
            { for options.map(|(id, title)| html! { <option value={id} selected={id == value}>{ title }</option> }) }
        </select>
    }
}
