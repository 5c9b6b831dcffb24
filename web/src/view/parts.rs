//! Pieces that both tabs use.

use yew::{
    prelude::*,
    virtual_dom::{AttributeOrProperty, Attributes, VList, VTag},
};

use crate::model::card::Card;

/// An element with a class, which may be empty.
pub fn element(tag: &'static str, class: &'static str, children: Vec<Html>) -> Html {
    holding(tag, class, VList::with_children(children, None).into())
}

fn holding(tag: &'static str, class: &'static str, content: Html) -> Html {
    let mut element = VTag::new(tag);
    // `add_attribute` would make a hash map for each element.
    let values = Box::new([(!class.is_empty()).then_some(AttributeOrProperty::Static(class))]);
    element.attributes = Attributes::Dynamic { keys: &["class"], values };
    if let Some(children) = element.children_mut() {
        *children = content;
    }
    element.into()
}

/// A list that grows at its end. Yew pairs items without keys from the end, and would move the focus out of a field.
pub fn growing(items: Vec<Html>) -> Html {
    let keyed = |(index, item): (usize, Html)| VList::with_children(vec![item], Some(index.into())).into();
    VList::with_children(items.into_iter().enumerate().map(keyed).collect(), None).into()
}

pub fn text(tag: &'static str, class: &'static str, text: &str) -> Html {
    holding(tag, class, text.into())
}

pub fn p(class: &'static str, words: &str) -> Html {
    text("p", class, words)
}

/// Sentences in which a flag does not break at its dashes.
pub fn prose(sentences: &str) -> Html {
    let (mut parts, mut rest) = (Vec::new(), sentences);
    while let Some(at) = rest.find(" --") {
        let (before, after) = rest.split_at(at + 1);
        let flag = after.split([' ', '\n']).next().unwrap_or_default().trim_end_matches(['.', ',', ';', ':', ')']);
        parts.extend([before.into(), text("span", "flag", flag)]);
        rest = &after[flag.len()..];
    }
    parts.push(rest.into());
    element("span", "", parts)
}

pub fn column(children: Vec<Html>) -> Html {
    element("div", "column", children)
}

/// A heading over its content, or nothing without content.
pub fn section(level: &'static str, title: &str, mut content: Vec<Html>) -> Html {
    if content.is_empty() {
        return Html::default();
    }
    content.insert(0, text(level, "", title));
    column(content)
}

pub fn details(summary: &str, open: bool, content: Html) -> Html {
    html! { <details {open}>{ text("summary", "", summary) }{ content }</details> }
}

pub fn bullets(items: &mut dyn Iterator<Item = &str>) -> Vec<Html> {
    let items: Vec<_> = items.map(|item| text("li", "", item)).collect();
    if items.is_empty() { items } else { vec![element("ul", "bullets", items)] }
}

/// A message of the wizard's own, styled as a finding.
pub fn notice(tone: &str, title: &str, message: &str) -> Html {
    notice_with(tone, title, p("", message), Html::default())
}

pub fn notice_with(tone: &str, title: &str, content: Html, action: Html) -> Html {
    let heading = element("div", "line", vec![text("strong", "", title), action]);
    html! { <div class={["finding ", tone].concat()} role="status">{ heading }{ content }</div> }
}

/// The command that shows an answer.
pub fn hint(command: Option<&str>) -> Html {
    command.map(|command| element("p", "hint", vec![text("code", "", command)])).unwrap_or_default()
}

pub fn badge(tone: &str, label: &str) -> Html {
    html! { <span class={["badge ", tone].concat()}>{ label }</span> }
}

/// How many findings there are of each severity, which is also what a screen reader hears of a change.
pub fn tally(cards: &[Card]) -> Html {
    let count = |severity: &str| {
        let count = cards.iter().filter(|card| card.severity == severity).count();
        (count > 0).then(|| badge(severity, &format!("{count} {severity}{}", if count > 1 { "s" } else { "" })))
    };
    let mut badges: Vec<_> = ["error", "warning", "note"].into_iter().filter_map(count).collect();
    if badges.is_empty() {
        badges.push(badge("success", "No known problem"));
    }
    html! { <p class="line" role="status">{ for badges }</p> }
}

/// `place` leads to where the text shows it.
pub fn finding(card: &Card, place: Html) -> Html {
    let excerpt = card.excerpt.iter().map(|excerpt| {
        element(
            "pre",
            "",
            vec![excerpt.before.as_str().into(), text("mark", "", &excerpt.marked), excerpt.after.as_str().into()],
        )
    });
    let doubt = card.doubt.iter().map(|doubt| badge("doubt", doubt)).collect();
    html! {
        <article class={["finding ", &card.severity].concat()}>
            { element("div", "line", vec![badge(&card.severity, &card.severity), doubt, text("code", "muted", &card.rule), place]) }
            { element("p", "", vec![prose(&card.message)]) }
            { excerpt.collect::<Html>() }
            { element("p", "", vec![text("strong", "", "Fix: "), prose(&card.fix)]) }
            { basis(&card.evidence, &card.sources) }
        </article>
    }
}

/// What a flag or a finding rests on.
pub fn basis(evidence: &str, sources: &[String]) -> Html {
    let mut children = vec![evidence.into(), ":".into()];
    for source in sources {
        children.push(" ".into());
        children.push(html! { <a href={source.clone()} target="_blank" rel="noreferrer">{ source_name(source) }</a> });
    }
    element("p", "basis", children)
}

/// `ompi#1234` for a thread, else the address's last part.
fn source_name(address: &str) -> String {
    let path = address.split('#').next().unwrap_or_default().trim_end_matches('/');
    match *path.split('/').collect::<Vec<_>>() {
        [.., project, "issues" | "pull" | "discussions", number] => [project, "#", number].concat(),
        [.., project, "commit", hash] => [project, "@", hash.get(..7).unwrap_or(hash)].concat(),
        [.., last] => last.to_owned(),
        [] => String::new(),
    }
}

/// A command whose words wrap whole.
pub fn words(words: &mut dyn Iterator<Item = (&'static str, &str)>) -> Html {
    words.flat_map(|(tag, word)| [" ".into(), text(tag, "", word)]).skip(1).collect()
}

/// A term and its description, for a `dl`.
pub fn row(term: Html, description: Vec<Html>) -> Html {
    element("div", "", vec![element("dt", "", vec![term]), element("dd", "", description)])
}
