//! Compilers that do not work, and the way down to the error that stopped configure.

use mpiconf::{Confidence, Severity};

use crate::{config_log, findings, first, probe};

fn compiler_fails(line: &str, command: &str, output: &str) -> String {
    let probe = probe("whether the C compiler works", &format!("{command} conftest.c"), output, "no");
    config_log(&format!("../openmpi-5.0.7/configure {line}"), &probe, "C compiler cannot create executables")
}

#[test]
fn the_compiler_flag_or_library_at_fault_is_named() {
    for (line, command, output, says) in [
        ("CC=icx", "icx", "./configure: line 71: icx: command not found", "icx was not found"),
        ("CC=icx", "icx", "./configure: 71: eval: icx: not found", "on PATH"),
        (
            "CFLAGS=--disable-debug",
            "gcc --disable-debug",
            "cc1: error: unknown pass debug specified in '-fdisable'",
            "out of CFLAGS",
        ),
        (
            "CFLAGS=-march=znver5",
            "gcc -march=znver5",
            "cc1: error: bad value 'znver5' for '-march=' switch",
            "-march=znver5 out of CFLAGS",
        ),
        (
            "CC=clang CFLAGS=-march=znver5",
            "clang -march=znver5",
            "error: unknown target CPU 'znver5'",
            "-march=znver5 out of CFLAGS",
        ),
        ("LDFLAGS=-Wl,--odd", "gcc -Wl,--odd", "/usr/bin/ld: unrecognized option '--odd'", "-Wl,--odd out of LDFLAGS"),
        (
            "LIBS=-ltcmalloc",
            "gcc -ltcmalloc",
            "/usr/bin/ld: cannot find -ltcmalloc: No such file or directory",
            "-ltcmalloc out of LIBS",
        ),
    ] {
        let finding = first("", &compiler_fails(line, command, output), &[says], &["build-essential"]);
        assert_eq!((finding.severity, finding.confidence), (Severity::Error, Confidence::Certain), "{line}");
    }
}

#[test]
fn without_config_log_the_line_gives_the_suspect() {
    for given in ["CC=icx", "CFLAGS=-march=znver5", "LIBS=-ltcmalloc"] {
        let text = format!("../mpich-4.2.3/configure {given}\nconfigure: error: C compiler cannot create executables");
        let suspect = given.split_once('=').unwrap().1;
        assert_eq!(
            first("", &text, &[suspect, "likely", "To tell"], &["build-essential"]).confidence,
            Confidence::Likely
        );
    }
}

#[test]
fn translated_errors_are_known_by_their_form() {
    let missing = compiler_fails("CC=icx", "icx", "./configure: Zeile 71: icx: Kommando nicht gefunden")
        .replace("$? = 1\n", "$? = 127\n");
    first("", &missing, &["icx was not found"], &[]);
    let refused = "gcc: erreur: option de ligne de commande non reconnue « -qopenmp »";
    first("", &compiler_fails("CFLAGS=-qopenmp", "gcc -qopenmp", refused), &["-qopenmp out of CFLAGS"], &[]);
    first(
        "",
        "topo.c:3:10: schwerwiegender Fehler: numa.h: Datei oder Verzeichnis nicht gefunden",
        &["libnuma-dev"],
        &[],
    );
    first(
        "",
        "bind.c:3:9: Fehler: »HWLOC_OBJ_CACHE« nicht deklariert\nmake[2]: *** [bind.lo] Fehler 1",
        &["headers of hwloc"],
        &[],
    );
}

#[test]
fn a_bundled_parts_failure_is_followed_down() {
    let text = "configure: OPAL configuring in 3rd-party/prrte\nchecking for odd things... no\n\
                configure: error: The oddest thing is amiss\nconfigure: ===== done with 3rd-party/prrte configure =====\n\
                configure: error: PRRTE configuration failed.  Cannot continue.\n";
    let finding = first("packages=openmpi", text, &["The oddest thing is amiss", "3rd-party/prrte/config.log"], &[]);
    assert_eq!(finding.place.unwrap().line, 3);
    let text = text.replace("odd things", "lsf/lsbatch.h").replace("The oddest thing is amiss", "Cannot continue");
    first("packages=openmpi", &text, &["lsf/lsbatch.h"], &[]);
    assert_eq!(findings("packages=openmpi", &text).len(), 1);
}

#[test]
fn a_log_that_ends_in_failure_shows_where() {
    for (text, line) in [
        ("checking for gizmos... no\nconfigure: error: Out of gizmos\n", 2),
        ("  CC  a.lo\na.c:1:2: error: expected ';'\nmake[1]: *** [a.lo] Error 1\nmake: *** [all] Error 1\n", 2),
        ("  GEN  table\nmake[1]: *** [table] Error 9\n", 2),
        ("starting\nslurmd: fatal: nothing is as it was\n", 2),
    ] {
        let text = format!("../slurm-24.11.5/configure --with-pmix\n{text}");
        assert_eq!(findings("", &text)[0].place.unwrap().line, line + 1, "{text}");
    }
}

#[test]
fn a_compilers_first_test_counts_however_long_configure_went_on() {
    let refusal = "g++: error: unrecognized command-line option '-fancy'";
    let probes =
        probe("whether the C++ compiler g++ can build an executable", "g++ -fancy conftest.cpp", refusal, "no")
            + "configure:80: ===== configuring src/mpl =====\n"
            + &probe("for cos", "gcc conftest.c", "", "yes").repeat(50);
    let log = config_log("./configure", &probes, "Aborting because C++ compiler does not work.");
    first("packages=mpich", &log, &["-fancy"], &[]);
}

#[test]
fn a_linker_that_a_flag_asks_for_is_not_binutils() {
    let probes = probe(
        "whether the C compiler works",
        "gcc -fuse-ld=lld conftest.c",
        "collect2: fatal error: cannot find 'ld'",
        "no",
    );
    first(
        "",
        &config_log("./configure", &probes, "C compiler cannot create executables"),
        &["-fuse-ld=lld"],
        &["binutils"],
    );
}

#[test]
fn a_preprocessor_fails_though_its_check_gives_a_name() {
    let missing = "/usr/include/bits/local_lim.h:38:10: fatal error: linux/limits.h: No such file or directory";
    let probes = probe("how to run the C preprocessor", "/lib/cpp conftest.c", missing, "/lib/cpp");
    let log = config_log("./configure", &probes, "C preprocessor \"/lib/cpp\" fails sanity check");
    first("", &log, &["linux-libc-dev"], &[]);
}

#[test]
fn a_tool_is_suspected_where_its_stand_in_fails() {
    let text = "checking for ar... no\nchecking for link... link -lib\nchecking the archiver (link -lib) interface... unknown\n\
                configure: error: could not determine link -lib interface\n";
    assert_eq!(first("", text, &["binutils"], &[]).confidence, Confidence::Possible);
}

#[test]
fn a_compiler_that_failed_early_is_named_on_the_terminal_too() {
    let text = format!(
        "$ ../mpich-4.2.3/configure CXX=icpx\nchecking whether the C++ compiler icpx can build an executable... no\n{}\
         configure: error: Aborting because C++ compiler does not work.\n",
        "checking for cos... yes\n".repeat(50)
    );
    first("", &text, &["C++ compiler icpx"], &[]);
}

#[test]
fn a_rule_about_the_error_names_the_folder_that_was_given() {
    let text = "$ ../openmpi-4.1.8/configure --with-pmi=/sw/slrum\nchecking for pmi2.h in /sw/slrum... not found\n\
                checking can PMI support be built... no\nconfigure: WARNING: PMI support requested (via --with-pmi) but neither pmi.h,\n\
                configure: error: Aborting\n";
    first("", text, &["/sw/slrum"], &[]);
}

#[test]
fn a_command_that_the_script_itself_misses_is_named() {
    let text = "./config.status: line 40: awk: command not found\nconfig.status: error: could not create Makefile\n";
    first("", text, &["awk"], &[]);
}
