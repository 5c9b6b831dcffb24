//! What the old configure found by itself, as the build's report lists it. The new line asks for that.

use model::{
    capability::{Kind, Sign, selects},
    role::Role,
};

use super::{
    claims,
    old::Old,
    part::{Claim, Part},
};
use crate::{
    command::Switch,
    knowledge::components::{self, Component},
    read::report::{Account, reports},
    site::{Key, word::Word},
};

pub(super) fn add(old: &mut Old, text: &str) {
    let is_its = |account: &Account| account.packages.contains(&old.package.id());
    let Some(report) = reports(text).into_iter().find(is_its).filter(|_| !old.is_packaged) else { return };
    // Beside a transport that was asked for, the others only show what the build host had.
    let has_transport =
        old.part("with-device").is_some() || old.parts.iter().flat_map(|part| &part.claims).any(is_transport);
    let mut found = Vec::new();
    // Slurm's support is always built, and a bundled library looks like the site's.
    for used in components::all()
        .filter(|used| !used.marks().bundled && used.role != Role::Pmi && used.id != components::SLURM.id)
    {
        let options = || used.edges_from(old.package.id()).filter_map(|edge| edge.option.as_deref());
        let is_on_line = options().filter_map(Switch::parse).any(|option| old.part(&option.name).is_some());
        let Some((option, line)) = options().next().zip(shown(old, used, &report)).filter(|_| !is_on_line) else {
            continue;
        };
        let word = Part::word(option);
        let (claims, guess) = claims::of(old, &word, &word.name, &[]);
        let is_new = found.iter().all(|known: &Part| known.claims != claims);
        if is_new && !claims.is_empty() && !(has_transport && claims.iter().any(is_transport)) {
            found.push(Part { claims, guess, ..Part::text(line) });
        }
    }
    old.parts.extend(found);
}

fn is_transport(claim: &Claim) -> bool {
    claim.key == Key::Fabric || claim.library().is_some_and(|copy| copy.name.component().role == Role::Transport)
}

/// The line of the report that lists a component.
fn shown<'a>(old: &Old, used: &Component, report: &'a Account) -> Option<&'a str> {
    let own =
        used.marks().shown_by.iter().filter(|(builds, _)| selects(builds, old.package.id(), old.version.as_ref()));
    let mut signs =
        own.flat_map(|(_, signs)| signs).filter_map(|sign| Sign::parse(sign)).filter(|sign| sign.kind == Kind::Has);
    let (_, fact) =
        signs.find_map(|sign| report.names(Kind::Has).find(|(name, fact)| fact.on && sign.matches(name)))?;
    Some(&fact.shown.text)
}
