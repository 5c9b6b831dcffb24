//! Seeded properties of the reader and of fixes.

use std::process::Command;

use mpiconf::{Report, Request, check};
use proptest::{
    collection::vec,
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};

/// What the reader treats specially, so that a short random text reaches its corners.
const FRAGMENTS: &[&str] = &[
    "./configure",
    "configure",
    "configure:12: ",
    "configure: exit ",
    "checking ",
    "result: ",
    "error: ",
    " ",
    " ",
    "\n",
    "\r",
    "\\",
    "\\\n",
    "'",
    "\"",
    "`",
    "$(",
    ")",
    "${",
    "}",
    "<",
    ">",
    "#",
    "$ ",
    ";",
    "&&",
    "[",
    "]",
    "1",
    ":",
    "=",
    "/",
    "-",
    "--with-",
    "ucx",
    "verbs",
    "--prefix",
    "FFLAGS=",
    "export ",
    "unset ",
    "cd ",
    "openmpi-5.0.7",
    "mpich ",
    "4.0",
    "@",
    "–",
    "“",
    "é",
    "\u{feff}",
    "\x1b[",
    "m",
    "&gt;",
    "...",
    "Configure command line:",
    "Configuring MPICH",
    " with ",
    "configopts = ",
    "## Cache variables.",
    "WARNING: unrecognized options:",
    "cannot find -lz",
    "fatal error: ",
    ".h: No such file",
];

const WORDS: &[&str] = &[
    "--with-verbs",
    "--with-ucx=/opt/ucx-1.6.0",
    "'--with-ucx=/a b'",
    "--with-pmi=\"/usr\"",
    "--without-psm",
    "--enable-mpi-cxx",
    "--with-torque=/opt/p\\ b",
    "--enable-mca-no-build='plm-rsh'",
    "--with-pm=slurm",
    "--with-pmi=slurm",
    "--with-device=ch3:mrail",
    "--with-libevnet",
    "FFLAGS=\"-O2 -g\"",
    "CFLAGS='-DA=\"1\"'",
    "--prefix=\"/it's\"",
    "--libdir=/a\\;b",
    "--with-rocm=/opt/rocm",
    "F90=f95",
];

const PACKAGES: &[&str] = &[
    "openmpi@4.0.1",
    "openmpi@5.0.7",
    "openmpi",
    "mpich@4.0.2",
    "mpich@4.3",
    "mvapich@2.3.7",
    "mvapich@3.0rc",
    "slurm@24.11.5",
];

fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn report(package: &str, text: &str) -> Report {
    check(text, &Request::from_pairs([("packages", package), ("compiler", "gcc@12")]).unwrap()).unwrap()
}

/// The arguments that a real shell gives the program of `line`.
fn split(line: &str) -> Vec<String> {
    let output = Command::new("sh").arg("-c").arg(line.replace("./configure", "printf '%s\\n'")).output().unwrap();
    assert!(output.status.success(), "{line}");
    String::from_utf8(output.stdout).unwrap().lines().map(str::to_owned).collect()
}

proptest! {
    #![proptest_config(config(2000))]

    #[test]
    fn any_text_gets_an_answer_with_places_inside_it(fragments in vec(select(FRAGMENTS), 1..24)) {
        let text = fragments.concat() + "x";
        let report = report("", &text);
        let lines: Vec<_> = text.split('\n').map(|line| line.chars().count()).collect();
        let places = report.findings.iter().filter_map(|finding| finding.place);
        for place in places.chain(report.commands.iter().map(|command| command.place)) {
            prop_assert!((place.line, place.column) <= (place.end_line, place.end_column));
            prop_assert!(place.column <= lines[place.line - 1] + 1 && place.end_column <= lines[place.end_line - 1] + 1);
        }
    }
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn layout_and_margins_change_nothing(
        package in select(PACKAGES),
        words in vec((select(WORDS), select(&[" ", "\t ", " \\\n", " \\ \n  "][..])), 1..8),
        margin in select(&["", "> ", "> >> ", "[10:20:30] ", "7: ", "web-1  | ", "\x1b[0m", "  120    "][..]),
        feed in select(&["\n", "\r\n", "\n\n"][..]),
    ) {
        let plain: String = words.iter().flat_map(|(word, _)| [" ", word]).collect();
        let laid_out: String = words.iter().flat_map(|(word, space)| [*space, word]).collect();
        let pasted: String = format!("My line:\n./configure{laid_out}").lines().flat_map(|line| [margin, line, feed]).collect();
        let essence = |report: Report| {
            let commands: Vec<_> = report.commands.into_iter().map(|command| (command.original, command.fixed)).collect();
            (commands, report.findings.into_iter().map(|finding| finding.message).collect::<Vec<_>>())
        };
        prop_assert_eq!(essence(report(package, &pasted)), essence(report(package, &format!("./configure{plain}"))));
    }

    #[test]
    fn a_fix_converges_and_touches_only_what_is_named(package in select(PACKAGES), words in vec(select(WORDS), 1..8)) {
        let line = format!("./configure {}", words.join(" "));
        let first = report(package, &line);
        prop_assert_eq!(&first.commands[0].original, &line);
        let Some(fixed) = &first.commands[0].fixed else { return Ok(()) };
        let second = &report(package, fixed).commands[0];
        prop_assert_eq!((&second.original, &second.fixed), (fixed, &None));
        let said: String = first.findings.iter().flat_map(|finding| [&finding.message[..], &finding.fix]).collect();
        let after = split(fixed);
        let mut kept = after.iter();
        for word in split(&line) {
            let name = word.split('=').next().unwrap();
            prop_assert!(said.contains(name) || kept.any(|own| *own == word), "{word} is lost from {fixed}");
        }
    }
}
