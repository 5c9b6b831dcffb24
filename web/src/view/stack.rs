//! The picture of a stack.

use yew::prelude::*;

use super::parts::{element, text, words};
use crate::model::level::Level;

pub fn stack(label: &str, levels: &[Level]) -> Html {
    html! { <ol class="stack" aria-label={label.to_owned()}>{ for levels.iter().map(level) }</ol> }
}

fn level(level: &Level) -> Html {
    let marks = level.marks.iter().map(|(tone, mark)| html! { <em class={tone.clone()}>{ mark.as_str() }</em> });
    let name = words(&mut level.name.split(' ').map(|word| ("span", word)));
    html! {
        <li class={level.tone.clone()}>
            { text("span", "small", &level.role) }
            <div>{ element("strong", "", vec![name]) }{ for marks }</div>
        </li>
    }
}
