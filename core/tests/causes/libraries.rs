//! From a header, a library or a symbol to its component, and what is wrong with that.

use mpiconf::Confidence;

use crate::{config_log, first, probe};

/// Open MPI's search for UCX, with the checks that stand between it and the error.
fn ucx_fails(output: &str) -> String {
    let probes = [
        probe("for ucp/api/ucp.h", "gcc -c conftest.c", "", "yes"),
        probe("for ucp_init", "gcc -o conftest conftest.c -L/sw/ucx/lib -lucp", output, "no"),
        probe("whether the moon is full", "gcc -c conftest.c", "conftest.c:1:1: error: 'moon' undeclared", "no"),
    ];
    config_log(
        "../openmpi-5.0.7/configure --with-ucx=/sw/ucx",
        &probes.concat(),
        "UCX support requested but not found.  Aborting",
    )
}

#[test]
fn the_linkers_words_tell_the_faults_apart() {
    for (output, rule, says) in [
        ("/usr/bin/ld: cannot find -lucp", "openmpi/not-found", "--with-ucx-libdir=DIR"),
        (
            "/usr/bin/ld: skipping incompatible /sw/ucx/lib/libucp.so when searching for -lucp\n/usr/bin/ld: cannot find -lucp",
            "build/wrong-architecture",
            "/sw/ucx/lib/libucp.so (UCX) is for another architecture",
        ),
        ("conftest.c:(.text+0x5): undefined reference to `ucp_init'", "build/library-version", "too old"),
        (
            "/usr/bin/ld: warning: libnuma.so.1, needed by /sw/ucx/lib/libucp.so, not found (try using -rpath or -rpath-link)\n\
             /usr/bin/ld: /sw/ucx/lib/libucp.so: undefined reference to `numa_available'",
            "build/library-lacks-dependency",
            "libnuma-dev",
        ),
    ] {
        assert_eq!(first("", &ucx_fails(output), &[says], &[]).rule, rule);
    }
}

#[test]
fn an_incompatible_library_is_not_called_missing() {
    let text = "checking for tm.h... yes\nchecking for tm_init in -ltorque... no\n\
                configure: error: TM support requested but not found.  Aborting\n\n\
                ld: skipping incompatible /opt/torque/lib/libtorque.so when searching for -ltorque\nld: cannot find -ltorque\n";
    first("packages=openmpi", text, &["libtorque.so", "architecture"], &["development files"]);
}

#[test]
fn a_missing_header_is_of_an_absent_library_unless_the_site_has_it() {
    let missing = "conftest.c:9:10: fatal error: hwloc.h: No such file or directory";
    let text = config_log(
        "../mpich-4.2.3/configure --with-hwloc",
        &probe("for hwloc.h", "gcc -c conftest.c", missing, "no"),
        "--with-hwloc is given but not found",
    );
    first("", &text, &["hwloc is not installed", "libhwloc-dev", "--with-hwloc=embedded"], &["--without-hwloc"]);
    first("with=hwloc", &text, &["hwloc is installed, but its development files are missing"], &[]);
}

#[test]
fn a_failed_probe_alone_names_its_library() {
    first("packages=openmpi", "checking for ucp_init... no", &["ucp_init of UCX"], &[]);
    let text = "./configure --with-ucx=/sw/ucx\nchecking for ucp/api/ucp.h... yes\nchecking for ucp_init... no\nconfigure: error: Cannot continue";
    assert_eq!(first("packages=openmpi", text, &["ucp_init of UCX in /sw/ucx"], &[]).confidence, Confidence::Likely);
}

#[test]
fn an_undefined_symbol_names_its_library_and_options() {
    for (symbol, name, option) in
        [("ucc_team_create_post", "UCC", "ucc"), ("hcoll_init", "HCOLL", "hcoll"), ("xpmem_make", "XPMEM", "xpmem")]
    {
        let text = format!(
            "/usr/bin/ld: ../.libs/libmpi.so: undefined reference to `{symbol}'\nmake[2]: *** [ompi_info] Error 1"
        );
        first(
            "packages=openmpi@5.0.7",
            &text,
            &[symbol, name, &format!("--with-{option}=DIR"), &format!("--without-{option}")],
            &[],
        );
    }
}

#[test]
fn a_library_that_is_found_and_refused_is_of_the_wrong_version() {
    let line = "../slurm-22.05.8/configure --with-pmix=/sw/pmix";
    let error = "unable to locate pmix installation";
    let refusal = "conftest.c:90:15: error: #error \"not version 2\"";
    let logged = config_log(line, &probe("for pmix installation", "gcc -E conftest.c", refusal, "/sw/pmix"), error);
    for text in [logged, format!("{line}\nchecking for pmix installation... /sw/pmix\nconfigure: error: {error}\n")] {
        first("", &text, &["PMIx in /sw/pmix is too old"], &["libpmix-dev"]);
    }
}

#[test]
fn a_compile_error_names_the_library_whose_interface_changed() {
    for error in
        ["'struct hwloc_obj' has no member named 'memory'", "too few arguments to function 'hwloc_topology_export_xml'"]
    {
        first(
            "packages=slurm",
            &format!("xcpuinfo.c:301:9: error: {error}"),
            &["headers of hwloc", "--with-hwloc=DIR"],
            &[],
        );
    }
}

#[test]
fn a_generated_header_is_in_no_package() {
    let text =
        "./include/mpl.h:9:10: fatal error: mplconfig.h: No such file or directory\nmake[2]: *** [mpl.lo] Error 1";
    first("packages=mpich", text, &["mplconfig.h", "generates"], &["development package"]);
}

#[test]
fn a_launch_is_held_against_the_recommended_line() {
    let launch = |line: &str, srun: &str| {
        let text = format!(
            "./configure {line}\n$ {srun} -n 2 ./wave\n*** An error occurred in MPI_Init\n*** on a NULL communicator\n"
        );
        first("packages=openmpi@4.1.6", &text, &[], &[]).rule
    };
    assert_eq!(launch("--with-slurm", "srun"), "launch/line-lacks-pmi");
    for (line, srun) in
        [("--with-slurm", "srun --mpi=pmix"), ("--with-pmi=/opt/slurm", "srun"), ("--with-slurm", "mpirun")]
    {
        assert_eq!(launch(line, srun), "openmpi/init-failed");
    }
}

#[test]
fn every_folder_that_open_mpi_tries_counts() {
    let skipped = "ld: skipping incompatible /sw/lib/libpsm2.so when searching for -lpsm2\nld: cannot find -lpsm2";
    let search = |output| probe("for library containing psm2_mq_irecv2", "gcc conftest.c -lpsm2", output, "no");
    let probes = [
        search(skipped),
        "configure:73: result: looking for library in lib64\n".to_owned(),
        search("ld: cannot find -lpsm2"),
    ];
    let text = config_log(
        "../openmpi-4.1.6/configure --with-psm2=/sw",
        &probes.concat(),
        "PSM2 support requested but not found.  Aborting",
    );
    first("", &text, &["/sw/lib/libpsm2.so", "architecture"], &[]);
}

#[test]
fn apples_linker_names_its_symbol_too() {
    let text = "Undefined symbols for architecture arm64:\n  \"_hwloc_topology_load\", referenced from:\n      _open in topo.o";
    first("packages=openmpi", text, &["uses hwloc_topology_load of hwloc"], &[]);
}

#[test]
fn a_library_that_is_not_there_is_not_too_old() {
    let text = "checking for ucp/api/ucp.h... no\nconfigure: WARNING: UCX version is too old, please upgrade to 1.9 or higher.\n\
                configure: error: UCX support requested but not found.  Aborting\n";
    first("packages=openmpi@5.0.7", text, &["UCX is not installed"], &["too old"]);
}

#[test]
fn a_folder_of_several_libraries_headers_names_none() {
    let missing = |header| format!("a.c:3:10: fatal error: {header}: No such file or directory\n");
    first("", &missing("infiniband/unheard.h"), &["apt-file"], &["libib"]);
    first("", &missing("infiniband/ib.h"), &["librdmacm-dev"], &[]);
}

#[test]
fn a_plugin_is_known_by_its_files_name() {
    first("packages=openmpi", "btl_uct_tl.c:16:4: error: expected expression\n", &["btl-uct", "UCX"], &[]);
}

#[test]
fn a_rule_about_the_line_does_not_explain_an_empty_folder() {
    let line = "$ ../openmpi-5.0.7/configure --with-ucx=/usr\n";
    let text = "checking for ucx header at /usr/include... not found\nconfigure: error: UCX support requested but not found.  Aborting\n";
    first("", &[line, text].concat(), &["UCX is not installed"], &[]);
    let line = "$ ../openmpi-4.1.4/configure --with-pmix=/sw/pmix/5.0.5\n";
    let text = "checking for pmix.h in /sw/pmix/5.0.5/include... not found\n\
                configure: WARNING: External PMIx support requested, but the files were not found\nconfigure: error: Cannot continue\n";
    first("", &[line, text].concat(), &["PMIx is not installed in /sw/pmix/5.0.5"], &[]);
}

#[test]
fn the_last_of_several_alternatives_is_not_blamed() {
    let text = "checking if MCA component threads:qthreads can compile... no\n\
                configure: error: Did not find a suitable threads component\n";
    first("packages=openmpi@5.0.7", text, &["suitable threads component"], &["Qthreads"]);
}
