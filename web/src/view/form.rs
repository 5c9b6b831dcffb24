//! The catalog's questions as fields.

use mpiconf::{Choice, Key};
use yew::prelude::*;

use super::{
    View,
    parts::{badge, element, growing, p, text},
};
use crate::{
    browser::app::Message,
    model::{
        form::{Edit, Entry, Field, Part},
        start::Tab,
    },
};

impl View<'_> {
    /// Those of the wanted questions that matter. A hidden one keeps its slot, so that the others keep their focus.
    pub(super) fn questions(&self, wanted: fn(&Field) -> bool) -> Html {
        let form = self.app.form();
        let fields = form.fields.iter().filter(|field| wanted(field));
        let shown = fields.map(|field| if form.asks(field) { self.question(field) } else { Html::default() });
        element("div", "questions", shown.collect())
    }

    fn question(&self, field: &Field) -> Html {
        let question = field.question;
        let mut body: Vec<_> = match question.key {
            Key::Features => self.offered(field, "").map(|choice| self.feature(field, choice)).collect(),
            _ => field.entries.iter().enumerate().map(|(row, entry)| self.entry(field, row, entry)).collect(),
        };
        let full = field.entries.iter().all(|entry| !entry.name.is_empty());
        if question.list && question.key != Key::Features && full && !field.locked {
            body.push(self.button("plain add", "+ Add another", Message::Edit(question.key, Edit::Add)));
        }
        let help = match (question.key, self.app.tab) {
            (Key::Packages, Tab::Check) => "Only needed if the text does not show the package and its release.",
            (Key::Preset, _) => self.app.form().preset().map_or(question.help, |preset| &preset.description),
            _ => question.help,
        };
        let chosen = field.entries.first().filter(|_| !question.list).and_then(|entry| field.choice(entry));
        let command = chosen.and_then(|choice| choice.command).or(question.command);
        html! {
            <fieldset class="question" id={question.key.to_string()} disabled={field.locked}>
                <legend>{ question.title }{ field.locked.then(|| badge("", "set by this site")) }</legend>
                { growing(body) }
                if !field.locked {
                    { p("hint", help) }
                    { hint(command) }
                }
            </fieldset>
        }
    }

    /// The choices that matter here. `current` is the one that a row holds.
    fn offered<'a>(&'a self, field: &'a Field, current: &'a str) -> impl Iterator<Item = &'static Choice> + 'a {
        field.question.choices.iter().filter(move |choice| match field.has(choice.id) {
            true => choice.repeats || choice.id == current || field.question.key == Key::Features,
            false => self.app.form().builds_any(&choice.packages),
        })
    }

    /// What the preset answers, to show in an empty field.
    fn inherited(&self, field: &Field) -> Option<String> {
        let entries = self.app.form().inherited(field.question);
        let titles: Vec<_> =
            entries.iter().map(|entry| field.choice(entry).map_or(&*entry.name, |choice| choice.title)).collect();
        (!titles.is_empty()).then(|| titles.join(", ") + " (from the preset)")
    }

    fn feature(&self, field: &Field, choice: &'static Choice) -> Html {
        self.tick(choice.title, field.has(choice.id), Message::Edit(field.question.key, Edit::Toggle(choice.id)))
    }

    fn tick(&self, label: &'static str, checked: bool, message: Message) -> Html {
        html! { <label class="tick"><input type="checkbox" {checked} onclick={self.click(message)} />{ label }</label> }
    }

    fn entry(&self, field: &Field, row: usize, entry: &Entry) -> Html {
        let (question, key) = (field.question, field.question.key);
        let id = format!("{key}-{row}");
        let write = |part| self.input(Box::new(move |text| Message::Edit(key, Edit::Write(row, part, text))));
        let input = |part: Part, label: String, value: &str, placeholder: &str, list: bool| {
            let wrong = entry.fault.as_ref().is_some_and(|(at, _)| *at == part);
            html! {
                <input type="text" class={["name", "version", "prefix"][part as usize]} aria-label={label}
                    value={value.to_owned()} placeholder={placeholder.to_owned()} list={list.then(|| [&id, "-releases"].concat())}
                    aria-invalid={wrong.then_some("true")} aria-describedby={wrong.then(|| [&id, "-fault"].concat())}
                    spellcheck="false" autocomplete="off" autocapitalize="off" oninput={write(part)} />
            }
        };
        let label = if row == 0 { question.title.to_owned() } else { format!("{} {}", question.title, row + 1) };
        let inherited = self.inherited(field).filter(|_| row == 0);
        let mut fields = vec![if question.choices.is_empty() {
            input(
                Part::Name,
                label.clone(),
                &entry.name,
                inherited.as_deref().or(question.example).unwrap_or_default(),
                false,
            )
        } else {
            let needed = key == Key::Packages && self.app.tab == Tab::Recommend;
            let blank = match (needed || row > 0, self.app.tab) {
                (true, _) => "Choose…",
                (false, Tab::Check) => "As the text shows",
                (false, Tab::Recommend) if key == Key::Preset => "None",
                (false, Tab::Recommend) => "Not stated",
            };
            let blank = (!needed || entry.name.is_empty()).then_some(("", inherited.as_deref().unwrap_or(blank)));
            let choices = self.offered(field, &entry.name).map(|choice| (choice.id, choice.title));
            select(&label, &entry.name, &mut blank.into_iter().chain(choices), write(Part::Name))
        }];
        if let Some(choice) = field.choice(entry) {
            let (named, absent) = (|what| [choice.title, what].concat(), entry.prefix == "none");
            if choice.takes_version {
                let newest = key == Key::Packages && self.app.tab == Tab::Recommend;
                let placeholder = if newest { "newest" } else { "version" };
                fields.push(input(
                    Part::Version,
                    named(" version"),
                    &entry.version,
                    placeholder,
                    !choice.releases.is_empty(),
                ));
                let releases = choice.releases.iter().map(|release| text("option", "", release));
                fields.push(html! { <datalist id={[&id, "-releases"].concat()}>{ for releases }</datalist> });
            }
            if choice.takes_prefix {
                fields.push(input(Part::Prefix, named(" install folder"), &entry.prefix, "install folder", false));
            }
            if choice.takes_none {
                let toggled = Edit::Write(row, Part::Prefix, if absent { "" } else { "none" }.into());
                fields.push(self.tick("Not installed", absent, Message::Edit(key, toggled)));
            }
            // A list's own command finds the names; each row's finds its version.
            if question.list && !absent && !field.locked {
                fields.push(hint(choice.command));
            }
        }
        let remove = self.click(Message::Edit(key, Edit::Remove(row)));
        html! {
            <div class="entry">
                <div>
                    { growing(fields) }
                    if let Some((_, fault)) = &entry.fault {
                        <p class="hint fault" id={[&id, "-fault"].concat()}>{ fault.as_str() }</p>
                    }
                </div>
                if field.entries.len() > 1 && !field.locked {
                    <button aria-label={["Remove ", &label].concat()} onclick={remove}>{ "✕" }</button>
                }
            </div>
        }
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

/// The command that shows an answer.
fn hint(command: Option<&str>) -> Html {
    command.map(|command| element("p", "hint", vec![text("code", "", command)])).unwrap_or_default()
}
