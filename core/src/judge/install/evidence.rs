//! Whether a build has a part: each sign gives a clue, and the weightiest counts.

use model::{
    capability::{Kind, Sign, matches},
    switch::Switch,
};

use super::{answer::Presence, part::Part};
use crate::{
    knowledge::components::Component,
    read::report::{Account, Shown},
};

/// How many bytes of configure's output are searched. Slurm's has some 50,000.
const OUTPUT_REACH: usize = 1 << 20;

/// What a verdict rests on, the weightiest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Basis {
    /// It is there and cannot load.
    Broken,
    /// A line or a file shows it.
    Seen,
    /// A line says no, or an exact listing lacks it.
    Denied,
    /// No build of its release has it.
    Impossible,
    /// Its option is on, and yet a tool does not list it on this node.
    Disputed,
    /// Its option is on, so configure would have stopped without it.
    Asked,
    /// An option rules it out.
    Refused,
    /// A tool does not list it on this node.
    Unlisted,
    /// Its library is loaded, perhaps for another's sake.
    Linked,
    Usual,
    /// Its library is not linked, or the option that it takes is not on the line.
    Missed,
    Nothing,
}

#[derive(Debug, Clone)]
pub(super) struct Verdict {
    pub basis: Basis,
    pub shown: Shown,
}

impl Verdict {
    pub fn presence(&self) -> Presence {
        match self.basis {
            Basis::Seen | Basis::Asked | Basis::Linked | Basis::Usual => Presence::Yes,
            Basis::Broken | Basis::Denied | Basis::Impossible | Basis::Refused | Basis::Unlisted | Basis::Missed => {
                Presence::No
            }
            Basis::Disputed | Basis::Nothing => Presence::Unknown,
        }
    }

    pub fn is(&self, presence: Presence) -> bool {
        self.presence() == presence
    }
}

/// The builds of one check, with the text that their spans are in.
#[derive(Clone, Copy)]
pub(super) struct Evidence<'a> {
    pub text: &'a str,
    pub accounts: &'a [Account],
}

impl<'a> Evidence<'a> {
    pub fn verdict(self, account: &Account, part: Part) -> Verdict {
        let clues = self.clues(account, part);
        let clue = |basis| clues.iter().find(|clue| clue.basis == basis);
        match (clues.iter().min_by_key(|clue| clue.basis), clue(Basis::Unlisted)) {
            (Some(asked), Some(unlisted)) if asked.basis == Basis::Asked => {
                let text = format!("{}, yet {}", asked.shown.text, unlisted.shown.text);
                Verdict { basis: Basis::Disputed, shown: Shown { text, span: asked.shown.span.clone() } }
            }
            (Some(best), _) => best.clone(),
            (None, _) => Verdict { basis: Basis::Nothing, shown: Shown::new("nothing that was read shows it", None) },
        }
    }

    /// The word of its line that asks for a part.
    pub fn asked(self, account: &Account, part: Part) -> Option<Shown> {
        self.clues(account, part).into_iter().find(|clue| clue.basis == Basis::Asked).map(|clue| clue.shown)
    }

    /// The build of a package that another one runs on: the copy that it links, else the last that was shown.
    pub fn under(self, user: &Account, id: &str) -> Option<&'a Account> {
        let is_linked = |own: &Account| user.links.iter().any(|link| link.path.is_some() && link.path == own.library);
        let copies = || self.accounts.iter().filter(|own| own.id() == id);
        let is_unsure = |own: &&Account| own.library.is_none() || user.links.is_empty();
        copies().find(|own| is_linked(own)).or_else(|| copies().rfind(is_unsure))
    }

    fn clues(self, account: &Account, part: Part) -> Vec<Verdict> {
        let signs = part.signs(account);
        let mut clues: Vec<_> = signs.iter().filter_map(|sign| self.clue(account, *sign)).collect();
        if let Some(component) = part.component.filter(|_| part.concerns(account)) {
            clues.extend(self.implied(account, component, signs.is_empty()));
            let options = part.options(account).into_iter().filter_map(Switch::parse);
            clues.extend(options.filter_map(|option| on_line(account, &option.name)));
        }
        clues
    }

    fn clue(self, account: &Account, sign: Sign<'_>) -> Option<Verdict> {
        let verdict = |basis, text: &str| Verdict { basis, shown: Shown::new(text, account.span.clone()) };
        let affirmed = if sign.denies { Basis::Denied } else { Basis::Seen };
        match sign.kind {
            Kind::Has | Kind::Line | Kind::Links => listed(account, sign),
            Kind::Says => {
                let shown = sign.patterns().find_map(|words| self.said(account, words))?;
                Some(Verdict { basis: affirmed, shown })
            }
            Kind::Option if sign.denies => {
                let mut clues = sign.patterns().filter_map(|pattern| on_line(account, pattern));
                // `--with-pm=no` is the option turned off, and `--without-pmix` refuses nothing.
                let names_no = sign.patterns.contains("=no");
                Some(Verdict { basis: Basis::Refused, ..clues.find(|clue| clue.basis == Basis::Asked || names_no)? })
            }
            Kind::Option | Kind::Asked => {
                let clue =
                    sign.patterns().filter_map(|pattern| on_line(account, pattern)).min_by_key(|clue| clue.basis);
                let is_whole = account.command.as_ref().is_some_and(|command| command.shows_options);
                let first = sign.patterns().next()?;
                let unasked = || verdict(Basis::Missed, &format!("its configure line has no --{first}"));
                clue.or_else(|| (sign.kind == Kind::Asked && is_whole).then(unasked))
            }
            Kind::Release => {
                let range = sign.patterns.parse().ok()?;
                account.version.as_ref().filter(|version| version.is_in(range))?;
                let verb = if sign.denies { "never has" } else { "always has" };
                // A listing names the very component, which says more.
                let basis = if sign.denies { Basis::Impossible } else { Basis::Usual };
                Some(verdict(basis, &format!("{} {verb} it", account.title())))
            }
            Kind::Usual => {
                account.command.as_ref().filter(|command| command.shows_options)?;
                Some(verdict(Basis::Usual, "its configure line does not turn it off"))
            }
        }
    }

    /// The clues that follow from a component's names.
    fn implied(self, account: &Account, component: &Component, is_all: bool) -> Vec<Verdict> {
        let (id, name) = (component.id.as_str(), component.name.to_ascii_lowercase());
        let names = |label: &str| label.split([' ', '/', '(', ')']).any(|word| word == id || word == name);
        let lines = account.names(Kind::Line).filter(|(label, _)| names(label));
        let entries =
            account.names(Kind::Has).filter(|(entry, _)| is_all && entry.rsplit([':', '_']).next() == Some(id));
        let mut clues: Vec<_> = (lines.chain(entries))
            .map(|(_, fact)| Verdict {
                basis: if fact.on { Basis::Seen } else { Basis::Denied },
                shown: fact.shown.clone(),
            })
            .collect();
        let messages = [
            (Basis::Seen, format!("for {id} installation... /")),
            (Basis::Denied, format!("unable to locate {id} ")),
            (Basis::Denied, format!("support for {id} disabled")),
            (Basis::Denied, format!("support for {id} is disabled")),
        ];
        clues.extend(
            messages
                .iter()
                .filter_map(|(basis, words)| Some(Verdict { basis: *basis, shown: self.said(account, words)? })),
        );
        let libraries = component.marks().libraries.join("|").to_ascii_lowercase();
        let linked = listed(account, Sign { kind: Kind::Links, patterns: &libraries, denies: false });
        // Where the data names the signs, a library that is not linked is none of them.
        let linked = linked.filter(|clue| !libraries.is_empty() && (is_all || clue.is(Presence::Yes)));
        clues.extend(linked.map(|clue| Verdict { basis: clue.basis.max(Basis::Linked), ..clue }));
        clues
    }

    /// The line of configure's output that has these words.
    fn said(self, account: &Account, words: &str) -> Option<Shown> {
        let output = account.output.as_ref().filter(|_| account.id() == "slurm")?;
        let printed = self.text.as_bytes().get(output.start..output.end.min(output.start + OUTPUT_REACH))?;
        let at = output.start + memchr::memmem::find(printed, words.as_bytes())?;
        let start = self.text[..at].rfind('\n').map_or(0, |feed| feed + 1);
        let end = self.text[at..].find('\n').map_or(self.text.len(), |feed| at + feed);
        Some(Shown::new(&self.text[start..end], Some(start..end)))
    }
}

fn listed(account: &Account, sign: Sign<'_>) -> Option<Verdict> {
    let covers = |scope: &str, pattern: &str| pattern.starts_with(scope);
    let listings = || account.listings.iter().filter(|listing| listing.kind == sign.kind);
    let found = account.names(sign.kind).filter(|(name, _)| sign.matches(name)).max_by_key(|(_, fact)| fact.on);
    if let Some((_, fact)) = found {
        let basis = match (sign.kind, fact.on) {
            (Kind::Has, false) => Basis::Broken,
            (_, false) => Basis::Denied,
            (Kind::Links, _) if !listings().any(|listing| listing.is_exact) => Basis::Linked,
            _ => Basis::Seen,
        };
        return Some(Verdict { basis, shown: fact.shown.clone() });
    }
    let best = |pattern| listings().filter(|own| covers(&own.scope, pattern)).max_by_key(|own| own.is_exact);
    let weakest = sign.patterns().map(best).collect::<Option<Vec<_>>>()?.into_iter().min_by_key(|own| own.is_exact)?;
    let first = sign.patterns().take(3).map(|pattern| pattern.trim_end_matches('*')).collect::<Vec<_>>().join(" or ");
    let (basis, text) = match sign.kind {
        // A static library leaves no such trace.
        Kind::Links => (Basis::Missed, format!("it does not link lib{}", first.replace(" or ", " or lib"))),
        _ if weakest.shown.text.contains(": ") => {
            (if weakest.is_exact { Basis::Denied } else { Basis::Unlisted }, weakest.shown.text.clone())
        }
        _ if weakest.is_exact => (Basis::Denied, format!("no {first} in {}", weakest.shown.text)),
        _ => (Basis::Unlisted, format!("{} lists no {first} on this node", weakest.shown.text)),
    };
    Some(Verdict { basis, shown: Shown { text, span: weakest.shown.span.clone() } })
}

/// What its line does with `with-pmi`, or whether it has `with-pmi=pmix`.
fn on_line(account: &Account, pattern: &str) -> Option<Verdict> {
    let (name, value) = pattern.split_once('=').map_or((pattern, None), |(name, value)| (name, Some(value)));
    let token = account.command.as_ref()?.option(name)?;
    let switch = token.switch().filter(|switch| value.is_none_or(|value| matches(value, switch.value)))?;
    let basis = if switch.is_on() { Basis::Asked } else { Basis::Refused };
    Some(Verdict { basis, shown: Shown::new(&format!("configured {}", token.text), token.origin.clone()) })
}
