//! The wizard's one component.

use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, HtmlSelectElement, HtmlTextAreaElement};
use yew::{Component, Context, Html, Properties};

use crate::{
    browser::{Focus, Host, Message, State},
    view,
};

#[derive(PartialEq, Properties)]
pub struct Page {
    pub root: Element,
    pub parameters: Vec<String>,
    pub host: Host,
}

pub struct App(State);

impl Component for App {
    type Message = Message;
    type Properties = Page;

    fn create(context: &Context<Self>) -> Self {
        let Page { root, parameters, host } = context.props();
        Self(State::new(root, parameters, host.clone(), context.link().callback(|message| message)))
    }

    fn update(&mut self, _: &Context<Self>, message: Message) -> bool {
        self.0.update(message);
        true
    }

    fn view(&self, _: &Context<Self>) -> Html {
        view::wizard(&self.0)
    }

    fn rendered(&mut self, context: &Context<Self>, _first: bool) {
        let root = &context.props().root;
        // Once a select has been used, its options' `selected` attributes no longer move it.
        let selects = root.get_elements_by_tag_name("select");
        for select in (0..).map_while(|index| selects.item(index)) {
            let value = select.get_attribute("data-value").unwrap_or_default();
            let select: HtmlSelectElement = select.unchecked_into();
            if select.value() != value {
                select.set_value(&value);
            }
        }
        self.0.focus.take().and_then(|focus| self.give(root, focus));
    }
}

impl App {
    fn give(&self, root: &Element, focus: Focus) -> Option<()> {
        match focus {
            Focus::On(selector) => find::<HtmlElement>(root, &selector)?.focus().ok(),
            Focus::Span(span) => {
                let units = |end| Some(self.0.texts.typed.get(..end)?.encode_utf16().count() as u32);
                let text = find::<HtmlTextAreaElement>(root, "#text")?;
                text.set_selection_range(units(span.start)?, units(span.end)?).and_then(|()| text.focus()).ok()?;
                find::<Element>(root, &format!("#mark-{}", span.start))?.scroll_into_view_with_bool(false);
                Some(())
            }
        }
    }
}

fn find<T: JsCast>(root: &Element, selector: &str) -> Option<T> {
    root.query_selector(selector).ok().flatten().map(JsCast::unchecked_into)
}
