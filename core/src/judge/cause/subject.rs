//! From a name in a message to the component that it belongs to.

use model::{role::Role, switch::Switch};

use crate::{
    knowledge::components::{self, Component},
    read::events::{Fault, file_name},
    site::{Package, word::Word},
};

pub(super) type Subject = &'static Component;

fn having(names: fn(&Component) -> &[String], is: impl Fn(&str) -> bool) -> Option<Subject> {
    components::all().find(|component| names(component).iter().any(|name| is(name)))
}

/// Whether `path` is `tail`, or ends with it after a slash.
fn ends_in(path: &str, tail: &str) -> bool {
    path.strip_suffix(tail).is_some_and(|rest| rest.is_empty() || rest.ends_with('/'))
}

/// By a header that it lists, or by a folder in which it alone has headers.
pub(super) fn of_header(header: &str) -> Option<Subject> {
    let is_installed = header.contains("include/");
    let is_beside =
        |known: &str| known.rsplit_once('/').zip(header.rsplit_once('/')).is_some_and(|(a, b)| ends_in(b.0, a.0));
    having(|own| &own.marks().headers, |known| known.eq_ignore_ascii_case(header))
        .or_else(|| {
            having(
                |own| &own.marks().headers,
                |known| (is_installed && ends_in(header, known)) || ends_in(known, header),
            )
        })
        .or_else(|| {
            let mut neighbours =
                components::all().filter(|own| own.marks().headers.iter().any(|known| is_beside(known)));
            neighbours.next().filter(|_| neighbours.next().is_none())
        })
        .or_else(|| of_library(header.split_once('/').filter(|_| !is_installed)?.0))
        .or_else(|| of_symbol(header).filter(|_| !header.contains('/')))
}

/// As in `-lNAME`.
pub(super) fn of_library(name: &str) -> Option<Subject> {
    having(|own| &own.marks().libraries, |known| known.eq_ignore_ascii_case(name))
}

/// The `NAME` of `DIR/libNAME.so.1`.
pub(super) fn library_name(path: &str) -> Option<&str> {
    let file = file_name(path.split('(').next()?).strip_prefix("lib")?;
    [".so", ".a", ".dylib", ".la"].iter().find_map(|end| Some(&file[..file.find(end)?]))
}

pub(super) fn of_file(path: &str) -> Option<Subject> {
    of_library(library_name(path)?)
}

/// By the longest prefix. Macros have it in capitals.
pub(super) fn of_symbol(symbol: &str) -> Option<Subject> {
    let fits = |prefix: &String| {
        let rest = symbol.strip_prefix(&prefix[..]).or_else(|| symbol.strip_prefix(&prefix.to_ascii_uppercase()));
        // `cu` starts `cuInit` and `CU_STREAM`, but neither `curl` nor `CURL`.
        let is_macro = !symbol.contains(char::is_lowercase);
        rest.is_some_and(|rest| {
            prefix.ends_with('_')
                || rest.is_empty()
                || rest.starts_with('_')
                || (!is_macro && rest.starts_with(char::is_uppercase))
        })
    };
    let longest = |component: Subject| {
        Some((component.marks().symbols.iter().filter(|prefix| fits(prefix)).map(String::len).max()?, component))
    };
    components::all().filter_map(longest).min_by_key(|(length, _)| usize::MAX - length).map(|(_, component)| component)
}

pub(super) fn of_program(program: &str) -> Option<Subject> {
    having(|own| &own.marks().programs, |known| known.eq_ignore_ascii_case(file_name(program)))
}

pub(super) fn of_module(module: &str) -> Option<Subject> {
    having(|own| &own.marks().pkg_config, |known| known == module).or_else(|| of_name(module))
}

/// By the innermost folder of a path that is some component's.
pub(super) fn of_folder(path: &str) -> Option<Subject> {
    let path = format!("/{path}/");
    let end = |folder: &String| Some((path.rfind(&format!("/{folder}/"))? + folder.len(), folder.len()));
    let innermost =
        |component: Subject| Some((component.marks().source_folders.iter().filter_map(end).max()?, component));
    components::all().filter_map(innermost).max_by_key(|(end, _)| *end).map(|(_, component)| component)
}

/// The option to which one such as `--with-ucx-libdir` belongs.
pub(super) fn part_of(option: &str) -> Option<&str> {
    ["-libdir", "-incdir", "-libpath", "-include", "-lib"].iter().find_map(|end| option.strip_suffix(end))
}

/// By the option that a package, or any, finds it with. `name` is as in [`Switch::name`].
pub(super) fn of_option(name: &str, package: Option<Package>) -> Option<Subject> {
    let name = part_of(name).unwrap_or(name);
    let takes = |component: &Subject| {
        let edges = component.used_by.iter().filter(|edge| package.is_none_or(|package| edge.user == package.id()));
        edges.filter_map(|edge| Switch::parse(edge.option.as_ref()?)).any(|option| option.name == name)
    };
    let named = name.strip_prefix("with-").and_then(of_name);
    named.filter(takes).or_else(|| components::all().find(takes)).or(named)
}

/// By what people call it. Tools' names are common words, and the MPIs' are in every message.
fn of_name(word: &str) -> Option<Subject> {
    fn plain(name: &str) -> &str {
        name.strip_prefix("lib").unwrap_or(name)
    }
    let word = word.to_ascii_lowercase();
    components::all().filter(|component| !matches!(component.role, Role::Tool | Role::Mpi)).find(|component| {
        [&component.id, &component.name]
            .into_iter()
            .chain(&component.spellings)
            .any(|name| plain(name).eq_ignore_ascii_case(plain(&word)))
    })
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_inside = |c: char| c.is_ascii_alphanumeric() || "_-+./".contains(c);
    text.split(move |c| !is_inside(c)).map(|word| word.trim_end_matches('.')).filter(|word| word.len() > 1)
}

/// What one word of configure's stands for, in whichever way it names a component.
pub(super) fn of_word(word: &str, package: Option<Package>) -> Option<Subject> {
    let subject = match word {
        _ if word.starts_with("--") => of_option(&Switch::parse(word)?.name, package),
        _ if word.starts_with("-l") => of_library(&word[2..]),
        _ if word.ends_with(".h") => of_header(word),
        _ if library_name(word).is_some() => of_file(word),
        _ if word.contains('/') => None,
        _ => of_name(word.trim_end_matches("-devel").trim_end_matches("-dev"))
            .or_else(|| of_symbol(word))
            .or_else(|| of_library(word.strip_prefix("lib")?))
            .or_else(|| having(|own| &own.marks().pkg_config, |known| known == word))
            .or_else(|| of_program(word).filter(|component| component.role != Role::Tool)),
    };
    subject.filter(|subject| subject.role != Role::Mpi && package.is_none_or(|package| package.component() != *subject))
}

/// The components that a text names, in its order.
pub(super) fn named_in(text: &str, package: Option<Package>) -> impl Iterator<Item = Subject> {
    /// A message names its subject early, and a check has few words.
    const WORD_LIMIT: usize = 48;
    let words: Vec<_> = words(text).take(WORD_LIMIT).collect();
    // A name may be of two words: HTTP Parser, Level Zero.
    let of_two = |at: usize, words: &[&str]| of_name(&words.get(at..at + 2)?.join("-"));
    (0..words.len()).filter_map(move |at| of_two(at, &words).or_else(|| of_word(words[at], package)))
}

/// The component that a fault names.
pub(super) fn of_fault(fault: Fault<'_>) -> Option<Subject> {
    match fault {
        Fault::NoCommand(program) | Fault::NotRunnable(program) => of_program(program),
        Fault::NoHeader { header, .. } => of_header(header),
        Fault::NoLibrary(name) => of_library(name),
        Fault::NoModule(module) | Fault::UnfitModule { module, .. } => of_module(module),
        Fault::Undefined { symbol, .. } => of_symbol(symbol),
        Fault::Incompatible { file, .. } | Fault::Damaged(file) | Fault::NotPic(file) => of_file(file),
        Fault::Needed { library, .. } | Fault::NotLoaded { library, .. } | Fault::NoVersion { library, .. } => {
            of_file(library)
        }
        _ => None,
    }
}
