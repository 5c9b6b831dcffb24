//! What Spack's recipe of a component has, from the component's file.

use model::{component::address, delivery::SpackRecipe, switch::Switch};

use crate::{
    knowledge::components::{self, Component},
    plan::Step,
    site::Request,
    version::Version,
};

/// How a recipe takes an option.
pub(super) struct Row {
    /// The value that the recipe gives it, where that is fixed.
    pub value: Option<&'static str>,
    pub variants: &'static str,
    /// Spack's name for the dependency that it brings.
    pub needs: Option<&'static str>,
}

#[derive(Clone, Copy)]
pub(super) struct Recipe {
    pub name: &'static str,
    component: &'static Component,
    facts: Option<&'static SpackRecipe>,
}

impl Recipe {
    /// Without a release, the recipe of the newest.
    pub fn of(component: &'static Component, release: Option<&Version>) -> Option<Self> {
        let covers =
            |facts: &&SpackRecipe| release.map_or(facts.covers.is_open(), |release| release.is_in(facts.covers));
        let facts = component.delivery().spack_recipe.iter().find(covers);
        let name = facts.and_then(|facts| facts.name.as_ref()).or(component.delivery().spack.as_ref())?;
        Some(Self { name, component, facts })
    }

    pub fn of_step(step: &Step) -> Option<Self> {
        Self::of(step.component(), Some(&step.release()))
    }

    /// The recipe that has this name, or of which it names a part that the site does not list by itself.
    pub fn named(name: &str, site: &Request) -> Option<Self> {
        let recipes = || components::all().filter_map(|component| Self::of(component, None));
        let has_part = |recipe: &Self| recipe.parts().any(|(part, _)| part == name);
        let own = recipes().find(|recipe| recipe.name == name);
        let is_listed = |own: &Self| site.with.iter().any(|listed| listed.name.component() == own.component);
        own.filter(is_listed).or_else(|| recipes().find(has_part)).or(own)
    }

    pub fn component(self) -> &'static Component {
        self.component
    }

    /// The other packages that an installed copy is, each with its folder inside the prefix.
    pub fn parts(self) -> impl Iterator<Item = (&'static str, Option<&'static str>)> {
        let parts = self.facts.into_iter().flat_map(|facts| &facts.parts);
        parts.map(|part| part.split_once('=').map_or((part.as_str(), None), |(name, folder)| (name, Some(folder))))
    }

    pub fn releases(self) -> impl Iterator<Item = &'static Version> {
        self.facts.into_iter().flat_map(|facts| facts.releases.iter().chain(&facts.deprecated))
    }

    pub fn has(self, release: &Version) -> bool {
        self.releases().any(|known| known == release)
    }

    pub fn deprecates(self, release: &Version) -> bool {
        self.facts.is_some_and(|facts| facts.deprecated.contains(release))
    }

    pub fn spelling(self, release: &Version) -> String {
        let release = self.releases().find(|known| *known == release).unwrap_or(release);
        address(self.facts.and_then(|facts| facts.spelling.as_deref()).unwrap_or("{version}"), release)
    }

    /// `NAME@VERSION`. With `@=`, Spack takes a release that it lacks, and 4.1 does not also mean 4.1.2.
    pub fn pinned(self, release: &Version) -> String {
        let spelling = self.spelling(release);
        let is_longer =
            |other| self.spelling(other).strip_prefix(&spelling).is_some_and(|rest| rest.starts_with(['.', '-']));
        let exact = !self.has(release) || self.releases().any(is_longer);
        format!("{}@{}{spelling}", self.name, if exact { "=" } else { "" })
    }

    pub fn row(self, switch: &Switch<'_>) -> Option<Row> {
        if !switch.is_on() && self.facts.is_some_and(|facts| facts.off.contains(&switch.name)) {
            return Some(Row { value: None, variants: "", needs: None });
        }
        let own = self.facts.into_iter().flat_map(|facts| &facts.options).find_map(|option| {
            let (name, value) =
                option.flag.split_once('=').map_or((&*option.flag, None), |(name, value)| (name, Some(value)));
            let matches = name == switch.name && value.map_or(switch.is_on(), |value| switch.value.starts_with(value));
            matches.then(|| Row { value, variants: &option.variants, needs: option.needs.as_deref() })
        });
        own.or_else(|| self.edge_row(&switch.name).filter(|_| switch.is_on()))
    }

    /// The row for the option or variable by which it takes another component.
    pub fn edge_row(self, name: &str) -> Option<Row> {
        components::all().find_map(|used| {
            let is_it = |option: &String| Switch::parse(option).map_or(option == name, |switch| switch.name == name);
            let mut edges = used.edges_from(&self.component.id).filter(|edge| edge.option.as_ref().is_some_and(is_it));
            let variants = edges.find_map(|edge| edge.spack.as_deref())?;
            Some(Row { value: None, variants, needs: used.delivery().spack.as_deref() })
        })
    }

    /// `asked` with what the site needs of the recipe: each variant once and after a space, lists joined, and the
    /// GPUs' architectures added.
    pub fn variants(self, site: &Request, asked: &str) -> String {
        let wanted = self.facts.into_iter().flat_map(|facts| &facts.wanted).filter(|wanted| site.suits(&wanted.site));
        let mut merged: Vec<String> = Vec::new();
        for variant in wanted.flat_map(|wanted| wanted.variants.split(' ')).chain(asked.split_whitespace()) {
            let key = |variant: &str| variant.trim_start_matches(['+', '~']).split('=').next().map(str::to_owned);
            let value = variant.split_once('=').map_or("", |(_, value)| value);
            match merged.iter_mut().find(|listed| key(listed) == key(variant)) {
                Some(listed) if !listed.starts_with("fabrics=") && !listed.starts_with("schedulers=") => {
                    variant.clone_into(listed);
                }
                Some(listed) if listed.split(['=', ',']).all(|item| item != value) => *listed += &format!(",{value}"),
                Some(_) => {}
                None => merged.push(variant.to_owned()),
            }
        }
        let targets: Vec<_> = site.gpu_arch.iter().map(|arch| arch.cuda().unwrap_or(arch.to_string())).collect();
        let spelt = |variant: &String| match self.target_variant(variant).filter(|_| !targets.is_empty()) {
            Some(target) => format!(" {variant} {target}={}", targets.join(",")),
            None => format!(" {variant}"),
        };
        merged.iter().map(spelt).collect()
    }

    /// The variant that names the GPUs' architectures for one that turns GPUs on.
    fn target_variant(self, variant: &str) -> Option<&'static str> {
        match variant {
            "+cuda" => self.facts?.cuda_arch.then_some("cuda_arch"),
            "+rocm" => self.facts?.amdgpu_target.then_some("amdgpu_target"),
            _ => None,
        }
    }
}
