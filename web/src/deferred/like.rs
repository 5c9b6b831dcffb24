//! From the texts of a check to the answers for Recommend.

use mpiconf::{Change, Error, Fate, Install, Key, Likeness, Presence, Report, Request};

use super::{call::Reading, text::Text};
use crate::model::answers;

/// The request for a build like the texts' own, of the same release. Without a configure line, it is what they mention.
/// The answers to the `locked` keys stay as they are.
pub fn reading(texts: &[Text], request: &Request, locked: &[String]) -> Result<Reading, Error> {
    let report = mpiconf::check_all(texts, request)?;
    let mut read = mentioned(&report);
    read.retain(|(key, _)| !locked.contains(&key.to_string()));
    let mentioned = answers::request(&read);
    let mut stated = request.clone();
    if stated.packages.is_empty() {
        stated.packages.extend(mentioned.packages.first().cloned());
    }
    // The box comes last, and is the likeliest to hold the line.
    let likeness = texts.iter().rev().map(|text| mpiconf::like(text, &stated)).reduce(Result::or);
    let (request, notes) = match likeness {
        Some(Ok(Likeness { request: like, changes, mut remarks, .. })) => {
            let allowed = under_locks(&like, request, locked);
            let lost = if locked.is_empty() { Vec::new() } else { lost_words(&like, &allowed) };
            remarks.extend(changes.iter().filter_map(|own| match own.new.iter().any(|word| lost.contains(word)) {
                true if own.fate == Fate::Added => None,
                true => Some(format!("Overruled {}. This site has set that answer.", own.old)),
                false => Some(change(own)),
            }));
            (allowed, remarks)
        }
        Some(Err(error)) if read.is_empty() && request.packages.is_empty() => return Err(error),
        _ => {
            let notes = read.iter().map(|(key, value)| format!("Read {key}: {value}."));
            let unused = likeness.and_then(Result::err).map(|error| format!("No flag was carried over: {error}."));
            let notes = notes.chain(unused).chain(report.installs.iter().filter_map(what_it_has));
            (request.clone().over(mentioned), notes.collect())
        }
    };
    Ok(Reading { answers: answers::written(&request.pairs()), notes })
}

/// What the report read, with a package's release where only the build's own account has it.
fn mentioned(report: &Report) -> answers::Answers {
    let read = report.inferred.iter().map(|read| {
        let own = report.installs.iter().find(|install| read.key == Key::Packages && install.package == read.value);
        let release = own.and_then(|install| install.version.as_ref());
        (read.key, release.map_or_else(|| read.value.clone(), |release| format!("{}@{release}", read.value)))
    });
    read.collect()
}

fn what_it_has(install: &Install) -> Option<String> {
    let present = install.capabilities.iter().filter(|capability| capability.present == Presence::Yes);
    let names = present.map(|capability| &capability.name[..]).collect::<Vec<_>>().join(", ");
    (!names.is_empty()).then(|| format!("That build has {names}. Describe your cluster to ask for what it needs."))
}

fn under_locks(like: &Request, given: &Request, locked: &[String]) -> Request {
    let is_locked = |(key, _): &(Key, String)| locked.contains(&key.to_string());
    let open = like.pairs().into_iter().filter(|answer| !is_locked(answer));
    answers::request(&open.chain(given.pairs().into_iter().filter(is_locked)).collect::<Vec<_>>())
}

fn lost_words(wanted: &Request, allowed: &Request) -> Vec<String> {
    let kept = words(allowed);
    words(wanted).into_iter().filter(|word| !kept.contains(word)).collect()
}

/// The words of a request's lines.
fn words(request: &Request) -> Vec<String> {
    let steps = mpiconf::recommend(request).into_iter().flat_map(|plan| plan.steps);
    steps.flat_map(|step| [step.env_reasons, step.flags].concat()).map(|flag| flag.flag).collect()
}

fn change(Change { fate, old, new, reason, .. }: &Change) -> String {
    let new = new.join(" ");
    match fate {
        Fate::Carried => format!("Kept {old}. {reason}"),
        Fate::Renamed => format!("Changed {old} to {new}. {reason}"),
        Fate::Added => format!("Added {new}. {reason}"),
        _ => format!("Dropped {old}. {reason}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn answers(text: &str) -> Result<Vec<String>, Error> {
        reading(&[Text { name: None, bytes: text.as_bytes() }], &Request::default(), &[]).map(|reading| reading.answers)
    }

    #[test]
    fn it_keeps_the_release_and_falls_back_on_what_is_mentioned() {
        let line = answers("cd mpich-4.2.3\n./configure --with-ucx=/sw/ucx --enable-g=dbg").unwrap();
        assert!(line[0] == "packages=mpich@4.2.3" && line.contains(&"with=ucx=/sw/ucx".to_owned()), "{line:?}");
        assert_eq!(answers("Our MPICH 4.2.3 hangs in MPI_Init.").unwrap(), ["packages=mpich@4.2.3"]);
        assert!(answers("Segmentation fault").is_err());
    }

    #[test]
    fn a_summary_gives_its_release() {
        let summary = "Open MPI configuration:\n-----------------------\nVersion: 5.0.7\nBuild MPI C bindings: yes\n";
        assert_eq!(answers(summary).unwrap(), ["packages=openmpi@5.0.7"]);
    }

    #[test]
    fn what_a_lock_overrules_is_not_said_to_be_kept() {
        let bytes = b"cd openmpi-5.0.7\n./configure --with-lustre=/usr --with-cuda=/sw/cuda --enable-ipv6";
        let read = reading(&[Text { name: None, bytes }], &Request::default(), &["with".into()]).unwrap();
        assert!(!read.answers.iter().any(|answer| answer.starts_with("with=")), "{read:?}");
        for start in ["Overruled --with-lustre=", "Overruled --with-cuda=", "Kept --enable-ipv6"] {
            assert!(read.notes.iter().any(|note| note.starts_with(start)), "{start}: {read:?}");
        }
    }
}
