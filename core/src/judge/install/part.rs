//! The things that a build can have, and the signs of each: those in the data, and those that follow from a component.

use model::{
    capability::{Need, ShownBy, Sign, selects},
    role::Role,
    switch::Switch,
};

use crate::{
    knowledge::{
        capabilities::CAPABILITIES,
        components::{self, Component},
    },
    read::report::Account,
    site::{Capability, Key, word::Word},
};

#[derive(Clone, Copy)]
pub(super) struct Part {
    pub id: &'static str,
    pub name: &'static str,
    pub component: Option<&'static Component>,
    shown_by: &'static ShownBy,
}

impl PartialEq for Part {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Part {
    pub fn of(component: &'static Component) -> Self {
        Self {
            id: &component.id,
            name: &component.name,
            component: Some(component),
            shown_by: &component.marks().shown_by,
        }
    }

    pub fn all() -> impl Iterator<Item = Self> {
        let others = CAPABILITIES.part.iter();
        let other =
            others.map(|part| Self { id: &part.id, name: &part.name, component: None, shown_by: &part.shown_by });
        components::all().map(Self::of).chain(other)
    }

    /// That of the needs that it can meet, or else its component's.
    pub fn role(self) -> Option<Role> {
        let mut met = CAPABILITIES.need.iter().filter(|need| need.by.iter().any(|id| id == self.id));
        let of_need = met.find_map(|need| match Key::from_id(&need.site.key)? {
            Key::Fabric => Some(Role::Transport),
            Key::Scheduler => Some(Role::Scheduler),
            _ => None,
        });
        of_need.or(self.component.map(|component| component.role))
    }

    /// The signs that its file lists for a build.
    pub fn signs(self, account: &Account) -> Vec<Sign<'static>> {
        let own = self.shown_by.iter().filter(|(builds, _)| selects(builds, account.id(), account.version.as_ref()));
        own.flat_map(|(_, signs)| signs).filter_map(|sign| Sign::parse(sign)).collect()
    }

    /// The options that name it to a build, as they are written.
    pub fn options(self, account: &Account) -> Vec<&'static str> {
        let edges = self.component.into_iter().flat_map(|component| component.edges_from(account.id()));
        let suited = edges.filter(|edge| account.version.as_ref().is_none_or(|version| version.is_in(edge.releases)));
        suited.filter_map(|edge| edge.option.as_deref()).collect()
    }

    /// Whether a word of a line turns it on by one of those options.
    pub fn is_named_by(self, account: &Account, flag: &str) -> bool {
        let Some(switch) = Switch::parse(flag).filter(Switch::is_on) else { return false };
        self.options(account).into_iter().filter_map(Switch::parse).any(|option| option.name == switch.name)
    }

    /// Whether anything can show it in a build. A bundled copy leaves no sign, and serves as well.
    pub fn concerns(self, account: &Account) -> bool {
        // A toolkit's option may be there for one of its tools alone, as Slurm's `--with-nvml` is.
        let is_taken = |own: &Component| !own.marks().bundled && own.role != Role::Gpu && own.is_library();
        !self.signs(account).is_empty() || (self.component.is_some_and(is_taken) && !self.options(account).is_empty())
    }
}

/// How a build meets a need of the site, if it is one of its business.
pub(super) fn need(account: &Account, capability: Capability) -> Option<(&'static Need, Vec<Part>)> {
    let (key, value) = capability.answer();
    let fits = |need: &&Need| {
        need.site.key == key.id()
            && need.site.accepts(value)
            && selects(&need.of, account.id(), account.version.as_ref())
    };
    let need = CAPABILITIES.need.iter().find(fits)?;
    Some((need, need.by.iter().filter_map(|id| Part::all().find(|part| part.id == id)).collect()))
}
