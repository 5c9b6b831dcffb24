//! What the dynamic loader makes of a build: libraries that it does not find, and two copies of one.

use super::audit::Audit;
use crate::{
    knowledge::{capabilities::is_gpu_library, components},
    read::report::{Account, Link, Shown, library_name},
    rules::raised,
};

/// The most files or libraries that a message names.
const NAMED: usize = 4;

fn named<'a>(names: impl IntoIterator<Item = &'a String>) -> String {
    let mut names = Vec::from_iter(names);
    tiny_sort::stable::sort(&mut names);
    names.dedup();
    let first: Vec<_> = names.iter().take(NAMED).map(|name| Shown::new(name, None).text).collect();
    first.join(", ") + &if names.len() > NAMED { format!(" and {} more", names.len() - NAMED) } else { String::new() }
}

pub(super) fn unresolved(index: usize, account: &Account, audit: &mut Audit) {
    let mut unresolved = account.unresolved();
    // A pasted `ldd` does not say which file it is of, and the rules for logs have its lines.
    unresolved.remove("");
    let main = account.library.as_ref().and_then(|path| path.rsplit('/').next());
    let rank = |object: &String, missing: &[String]| {
        let is_for_gpus =
            missing.iter().filter_map(|soname| library_name(soname)).any(|(name, _)| is_gpu_library(name));
        match main == Some(object) {
            true => 0,
            false if is_for_gpus => 2,
            false => 1,
        }
    };
    let rules = [raised::INSTALL_LIBRARY_UNRESOLVED, raised::INSTALL_PLUGIN_UNRESOLVED, raised::INSTALL_WAITS_FOR_GPU];
    let lacks_main = unresolved.iter().any(|(object, missing)| rank(object, missing) == 0);
    // Every plugin lacks what the main library does.
    for (own, rule) in rules.into_iter().enumerate().take(if lacks_main { 1 } else { rules.len() }) {
        let (objects, missing): (Vec<_>, Vec<_>) =
            unresolved.iter().filter(|(object, missing)| rank(object, missing) == own).unzip();
        if !objects.is_empty() {
            let (build, files, libraries) = (account.title(), named(objects), named(missing.into_iter().flatten()));
            audit.fault(rule.raise(&[("build", &build), ("files", &files), ("libraries", &libraries)]), index, None);
        }
    }
}

/// Of the libraries that packages bundle, one program can end up with two.
pub(super) fn two_copies(index: usize, account: &Account, audit: &mut Audit) {
    for component in components::all().filter(|component| component.marks().bundled) {
        let own = |link: &'_ Link| {
            library_name(&link.soname)
                .is_some_and(|(name, _)| component.marks().libraries.iter().any(|own| own == name))
        };
        let loaded: Vec<_> = account.links.iter().filter(|link| link.path.is_some() && own(link)).collect();
        let release = |link: &Link| library_name(&link.soname).map(|(_, release)| release.to_owned());
        let differs = |one: &Link, other: &Link| {
            release(one) != release(other) || (one.soname == other.soname && one.path != other.path)
        };
        let Some((one, other)) =
            loaded.first().and_then(|one| Some((one, loaded.iter().find(|other| differs(one, other))?)))
        else {
            continue;
        };
        let [first, second] = [one, other].map(|link| Shown::new(link.path.as_deref().unwrap_or_default(), None).text);
        let values =
            [("build", &account.title()[..]), ("name", &component.name), ("first", &first), ("second", &second)];
        audit.fault(raised::INSTALL_TWO_COPIES.raise(&values), index, other.span.clone());
    }
}
