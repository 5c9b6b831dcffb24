//! The wizard's one component: its state, and what changes it.

use std::rc::Rc;

use gloo::{events::EventListener, timers::callback::Timeout};
use js_sys::Promise;
use mpiconf::{Key, Plan, Request};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Element, HtmlElement, HtmlSelectElement, HtmlTextAreaElement};
use yew::{Component, Context, Html, Properties};

use super::{
    Host,
    paste::{Input, Paste, divert_large_pastes},
};
use crate::{
    model::{
        CATALOG,
        form::{Edit, Form, Part},
        outcome::Checked,
        start::{Start, Tab},
    },
    view,
};

#[derive(Properties)]
pub struct Page {
    pub root: Element,
    pub parameters: Vec<String>,
    pub host: Rc<Host>,
}

impl PartialEq for Page {
    fn eq(&self, other: &Self) -> bool {
        self.root == other.root
    }
}

#[derive(Clone)]
pub enum Message {
    /// The address has changed.
    Load(Vec<String>),
    Show(Tab),
    Edit(Key, Edit),
    Example(usize),
    /// The probe's output.
    Probed(String),
    /// Gives Check the site described under Recommend.
    Borrow,
    Unfold,
    Export(usize),
    Save(&'static str, String),
    Input(Input),
    Opened(Result<String, String>),
    Checked(Checked),
    /// Selects these bytes of the box.
    Select(std::ops::Range<usize>),
    /// Copies a text, or with an empty one the address.
    Copy(String),
    Copied(Option<(String, bool)>),
}

pub struct App {
    pub tab: Tab,
    /// Each tab has its own request, or Recommend's would override what Check reads in a text.
    pub recommend: Form,
    pub check: Form,
    pub plan: Result<Plan, String>,
    /// What was wrong in the link or the attributes.
    pub rejected: Vec<String>,
    pub probed: String,
    /// What the probe's output said, or why it said nothing.
    pub detected: Option<Result<Vec<String>, String>>,
    pub unfolded: bool,
    /// The index of the export that shows.
    pub format: Option<usize>,
    pub paste: Paste,
    /// The text that was just copied, and whether that worked.
    pub copied: Option<(String, bool)>,
    forget_copy: Option<Timeout>,
    /// A selector for what takes the focus once it is drawn.
    focus: Option<String>,
    _large_pastes: EventListener,
}

impl Component for App {
    type Message = Message;
    type Properties = Page;

    fn create(context: &Context<Self>) -> Self {
        let start = Start::read(&context.props().parameters, context.props().host.embedded());
        let mut app = Self {
            tab: start.tab,
            recommend: start.form(Tab::Recommend),
            check: start.form(Tab::Check),
            plan: Err(String::new()),
            rejected: start.rejected,
            probed: String::new(),
            detected: None,
            unfolded: false,
            format: None,
            paste: Paste::default(),
            copied: None,
            forget_copy: None,
            focus: None,
            _large_pastes: divert_large_pastes(&context.props().root, context.link().clone()),
        };
        app.answer(context);
        app
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let (Page { root, host, .. }, link) = (context.props(), context.link());
        match message {
            Message::Load(parameters) => {
                let start = Start::read(&parameters, false);
                self.tab = start.tab;
                *self.form_mut() = start.form(start.tab);
                self.rejected = start.rejected;
                self.answer(context);
            }
            Message::Show(tab) => {
                self.tab = tab;
                find::<HtmlElement>(root, &["#", tab.id()].concat()).and_then(|button| button.focus().ok());
                self.changed(context, "");
            }
            Message::Edit(key, edit) => self.edit(context, key, edit),
            Message::Example(index) => {
                let Some(example) = CATALOG.examples.get(index) else { return false };
                if let Some(text) = example.text {
                    (self.paste.typed, self.paste.attachment) = (text.into(), None);
                }
                self.load(context, &example.request, "");
            }
            Message::Probed(output) => self.detect(context, output),
            Message::Borrow => {
                let mut site = self.recommend.request.clone();
                site.packages = self.check.request.packages.clone();
                self.load(context, &site, "");
            }
            Message::Unfold => self.unfolded ^= true,
            Message::Export(index) => self.format = Some(index).filter(|_| self.format != Some(index)),
            Message::Save(name, text) => host.save(name, &text),
            Message::Input(input) => {
                if matches!(input, Input::Detach | Input::Clear) {
                    self.focus = Some("#text".into());
                }
                self.paste.take(input, link);
                self.answer(context);
            }
            Message::Opened(Ok(text)) => {
                (self.paste.typed, self.paste.attachment) = (text, None);
                self.answer(context);
            }
            Message::Opened(Err(fault)) => self.paste.checked = Some(Err(fault)),
            Message::Checked(checked) => {
                if self.paste.finish(checked) {
                    self.paste.check(&self.check, host, link);
                }
            }
            Message::Select(span) => {
                let units = |end| Some(self.paste.typed.get(..end)?.encode_utf16().count() as u32);
                if let (Some(text), Some(start), Some(end)) =
                    (find::<HtmlTextAreaElement>(root, "#text"), units(span.start), units(span.end))
                {
                    text.set_selection_range(start, end).and_then(|()| text.focus()).ok();
                }
                let mark = find::<Element>(root, &format!("#mark-{}", span.start));
                mark.inspect(|mark| mark.scroll_into_view_with_bool(false));
            }
            Message::Copy(text) => {
                let done: Promise = if text.is_empty() { host.copy_link() } else { host.copy(&text) };
                link.send_future(async { Message::Copied(Some((text, JsFuture::from(done).await.is_ok()))) });
            }
            Message::Copied(copied) => {
                let link = link.clone();
                self.forget_copy =
                    copied.is_some().then(|| Timeout::new(2000, move || link.send_message(Message::Copied(None))));
                self.copied = copied;
            }
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        view::View { app: self, link: context.link(), embedded: context.props().host.embedded() }.wizard()
    }

    fn rendered(&mut self, context: &Context<Self>, _first: bool) {
        let root = &context.props().root;
        // Once a select has been used, its options' `selected` attributes no longer move it.
        let selects = root.get_elements_by_tag_name("select");
        for select in (0..).map_while(|index| selects.item(index)) {
            let value = select.get_attribute("data-value").unwrap_or_default();
            select.unchecked_into::<HtmlSelectElement>().set_value(&value);
        }
        if let Some(element) = self.focus.take().and_then(|selector| find::<HtmlElement>(root, &selector)) {
            element.focus().ok();
        }
    }
}

impl App {
    /// The request of the tab that shows.
    pub fn form(&self) -> &Form {
        if self.tab == Tab::Check { &self.check } else { &self.recommend }
    }

    fn form_mut(&mut self) -> &mut Form {
        if self.tab == Tab::Check { &mut self.check } else { &mut self.recommend }
    }

    fn edit(&mut self, context: &Context<Self>, key: Key, edit: Edit) {
        let free_text = CATALOG.questions.iter().any(|question| question.key == key && question.choices.is_empty());
        let typed_in = match edit {
            Edit::Write(row, part, _) if free_text || part != Part::Name => format!("{key}-{row}-{}", part as usize),
            _ => String::new(),
        };
        if matches!(edit, Edit::Add | Edit::Remove(_)) {
            self.focus = Some(format!("#{key} > .entry:last-of-type select"));
        }
        self.form_mut().edit(key, edit);
        self.changed(context, &typed_in);
    }

    fn detect(&mut self, context: &Context<Self>, output: String) {
        self.detected = (!output.trim().is_empty()).then(|| {
            let node = mpiconf::detect(&output).map_err(|error| error.to_string())?;
            let request = node.request.over(self.recommend.without_site());
            self.load(context, &request, "probe");
            let answers =
                node.answers.iter().map(|answer| format!("{}: {} ({})", answer.key, answer.value, answer.seen));
            Ok(answers.chain(node.notes).collect())
        });
        self.probed = output;
    }

    fn load(&mut self, context: &Context<Self>, request: &Request, typed_in: &str) {
        self.form_mut().load(request);
        self.changed(context, typed_in);
    }

    /// Answers a request that the reader has changed, and tells the page.
    fn changed(&mut self, context: &Context<Self>, typed_in: &str) {
        let host = &context.props().host;
        // The link that was wrong is gone, but an element's attributes stay.
        if !host.embedded() {
            self.rejected.clear();
        }
        let mut parameters = self.form().parameters();
        if self.tab == Tab::Check {
            parameters.insert(0, "tab=check".into());
        }
        host.changed(parameters, typed_in);
        self.answer(context);
    }

    fn answer(&mut self, context: &Context<Self>) {
        match self.tab {
            Tab::Recommend => {
                self.plan = mpiconf::recommend(&self.recommend.request).map_err(|error| error.to_string())
            }
            Tab::Check => self.paste.check(&self.check, &context.props().host, context.link()),
        }
    }
}

fn find<T: JsCast>(root: &Element, selector: &str) -> Option<T> {
    root.query_selector(selector).ok().flatten().map(JsCast::unchecked_into)
}
