//! Seeded properties of the reader and of fixes.

use std::process::Command;

use mpiconf::{Report, Request, check, recommend};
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
    "(",
    "$'",
    "{{",
    "=3D",
    "<br>",
    "&#45;",
    "$A",
    "A=",
    "a.so: ",
    "n1: ",
    "if ",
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

const HARMLESS: &[&str] = &[
    "configure: 'api/sharp_coll.h  not found. SHARP support disabled automatically.'",
    "./configure: line 6900: flex: command not found",
    "/usr/bin/ld: cannot find -lnuma",
    "x.c:1:10: fatal error: zlib.h: No such file or directory",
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
    fn text_is_decoded_as_the_standard_library_does_it(
        bytes in vec(prop_oneof![0x20..0x7f_u8, 0x80..=0xff_u8], 0..12),
        units in vec(prop_oneof![0x20..0x7f_u16, 0xd7f0..0xe010_u16], 0..8),
    ) {
        let marked = [b"\xef\xbb\xbf", &bytes[..]].concat();
        prop_assert_eq!(mpiconf::decode(&marked).unwrap(), String::from_utf8_lossy(&bytes));
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let wide: Vec<_> = [0xfeff].iter().chain(&units).flat_map(|&unit| order(unit)).collect();
            prop_assert_eq!(mpiconf::decode(&wide).unwrap(), String::from_utf16_lossy(&units));
        }
    }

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

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn a_line_that_a_terminal_wrapped_is_fixed_whole_or_not_at_all(words in vec(select(WORDS), 6..14), width in 60..133_usize) {
        let line = format!("./configure --with-verbs {}", words.join(" "));
        let rows: Vec<_> = line.as_bytes().chunks(width).map(|row| str::from_utf8(row).unwrap()).collect();
        let wrapped = report("openmpi@5.0.7", &(rows.join("\n") + "\nmake\n"));
        if wrapped.commands[0].whole {
            prop_assert_eq!(&wrapped.commands[0].original, &line, "{:#?}", rows);
        } else {
            prop_assert!(wrapped.commands[0].fixed.is_none());
            prop_assert!(wrapped.findings.iter().any(|finding| finding.rule == "check/partly-read"));
        }
    }

    #[test]
    fn any_margin_that_repeats_is_a_margin(margin in "[a-zA-Z(\\[][a-zA-Z0-9_.)-]{0,8}( [a-z0-9]{1,5}){0,2}(:| \\||\\]|\t| >|) ", words in vec(select(WORDS), 1..5)) {
        let lines = format!("./configure \\\n  --with-sge \\\n  {}", words.join(" \\\n  "));
        let pasted: String = lines.lines().flat_map(|line| [&margin, line, "\n"]).collect();
        let commands = report("openmpi@5.0.7", &pasted).commands;
        prop_assert_eq!(&commands[0].original, &format!("./configure --with-sge {}", words.join(" ")));
        prop_assert!(commands[0].whole);
    }
}

proptest! {
    #![proptest_config(config(100))]

    /// Whatever configure says on its way, even what a rule takes for a fatal message.
    #[test]
    fn a_successful_run_of_a_recommended_line_gets_no_error_and_no_edit(
        package in select(&["openmpi@4.1.8", "openmpi@5.0.7", "mpich@4.0.2", "mpich@4.3.2", "mvapich@2.3.7", "mvapich@3.0rc", "mvapich@4.0", "slurm@24.11.5"][..]),
        fabric in select(&["connectx-6", "slingshot-11", "omni-path", "efa", "ethernet"][..]),
        scheduler in select(&["slurm", "pbs-pro", "none"][..]),
        gpu in select(&["none", "cuda", "rocm"][..]),
        asides in vec(select(HARMLESS), 0..3),
    ) {
        let site = [("packages", package), ("fabric", fabric), ("scheduler", scheduler), ("gpu", gpu)];
        let Ok(plan) = recommend(&Request::from_pairs(site).unwrap()) else { return Ok(()) };
        for step in plan.steps.iter().filter(|_| !plan.has_errors()) {
            let start = match (&step.package[..], &step.version[..]) {
                ("mvapich", "4.0") => format!("Configuring MPICH version 4.0 with {}", step.command.split_once("./configure").unwrap().1),
                (package, version) => format!("$ cd {package}-{version}\n$ {}", step.command),
            };
            let log = format!("{start}\nchecking for gcc... gcc\n{}\nchecking for sed... sed\nconfig.status: creating Makefile\n", asides.join("\n"));
            let report = check(&log, &Request::default()).unwrap();
            prop_assert!(!report.has_errors() && report.commands.iter().all(|command| command.fixed.is_none()), "{log}\n{report:#?}");
        }
    }
}
