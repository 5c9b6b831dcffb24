//! `like`: the same build for a new release.

use std::collections::BTreeSet;

use mpiconf::{Fabric, Fate, Key, Launcher, Likeness, Platform, Request, Step, catalog, like, recommend};
use proptest::prelude::*;

use crate::{
    invariants::{requests, seeded},
    request,
};

/// A step's words but its prefix, with a variable's flags one by one.
fn words(step: &Step) -> BTreeSet<String> {
    let variables = step.env.iter().flat_map(|(name, value)| {
        value.as_deref().unwrap_or("unset").split(' ').map(move |flag| format!("{name}={flag}"))
    });
    step.flags[1..].iter().map(|flag| flag.flag.clone()).chain(variables).collect()
}

/// The new line after its prefix, and the account.
fn renewed(old: &str, stated: &str) -> (String, Likeness) {
    let likeness = like(old, &request(stated)).unwrap();
    let plan = recommend(&likeness.request).unwrap();
    assert!(!plan.has_errors(), "{:#?}", plan.findings);
    let step = plan.steps.last().unwrap();
    (step.command.replacen(&format!(" --prefix={}", step.prefix), "", 1), likeness)
}

fn answers(likeness: &Likeness) -> String {
    let answers = likeness.request.pairs().into_iter().filter(|(key, _)| *key != Key::Packages);
    answers.map(|(key, value)| format!("{key}={value}")).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_fate(likeness: &Likeness, old: &str, fate: Fate, why: &str) {
    let change = likeness.changes.iter().find(|change| change.old.starts_with(old));
    assert!(change.is_some_and(|change| change.fate == fate && change.reason.contains(why)), "{old}: {change:?}");
}

const OPEN_MPI_3: &str = "cd openmpi-3.1.6
export CC=/sw/gcc/12.2.0/bin/gcc CFLAGS='-O3 -I/sw/ompi/include' PATH=/sw/bin:$PATH
./configure --prefix=/sw/ompi --libdir=/sw/ompi/lib64 --with-verbs --with-libfabric=no --with-pmi=/opt/slurm \\
  --with-cuda=/sw/cuda-12.4 --with-cuda-libdir=/usr/lib64 --with-knem=/opt/knem --enable-mpi-cxx --enable-mpi-java";

#[test]
fn what_may_be_a_secret_is_not_carried() {
    let old = "cd openmpi-5.0.7\nhttps_proxy=http://me:sesame@proxy:3128 ./configure API_TOKEN=sesame \
               --with-platform=https://me:sesame@host/file AR=gcc-ar JAVA_HOME=/sw/jdk ac_cv_x=maybe";
    let (line, likeness) = renewed(old, "packages=openmpi@5.0.7");
    assert!(!answers(&likeness).contains("sesame"), "{line}");
    assert!(["AR=gcc-ar", "JAVA_HOME=/sw/jdk", "ac_cv_x=maybe"].iter().all(|kept| line.contains(kept)), "{line}");
    assert_fate(&likeness, "API_TOKEN", Fate::Dropped, "give it as an extra");
    assert_fate(&likeness, "https_proxy", Fate::Dropped, "login");
}

#[test]
fn an_old_line_gives_the_site_and_keeps_its_own_flags() {
    let (line, likeness) = renewed(OPEN_MPI_3, "openmpi@5.0.7");
    assert_eq!(
        answers(&likeness),
        "fabric=infiniband scheduler=slurm launcher=srun gpu=cuda compiler=gcc@12.2.0=/sw/gcc/12.2.0 \
         with=cuda@12.4=/sw/cuda-12.4 with=knem=/opt/knem extra=CFLAGS=-O3 extra=--with-libfabric=no \
         extra=--with-cuda-libdir=/usr/lib64 extra=--enable-mpi-java"
    );
    assert!(line.contains("--with-ucx") && !line.contains("/sw/ompi") && !line.contains("PATH"), "{line}");
    assert_fate(&likeness, "--with-verbs", Fate::Renamed, "removed");
    assert_fate(&likeness, "--enable-mpi-cxx", Fate::Dropped, "no such option");
    assert_fate(&likeness, "-I/sw/ompi/include", Fate::Dropped, "points into /sw/ompi");
    assert_fate(&likeness, "--libdir", Fate::Dropped, "old install");
    assert_eq!(like(OPEN_MPI_3.replace('\n', "\r\n"), &request("openmpi@5.0.7")), Ok(likeness));
}

#[test]
fn the_request_overrides_the_old_build_with_all_that_follows_from_it() {
    let (line, likeness) = renewed(OPEN_MPI_3, "openmpi@5.0.7 fabric=efa gpu=none compiler=intel scheduler=pbs-pro");
    for gone in ["cuda", "ucx", "gcc", "-O3", "libfabric=no"] {
        assert!(!line.contains(gone), "{gone}: {line}");
    }
    assert!(line.contains("--with-tm") && line.contains("--enable-mpi-java"), "{line}");
    assert_fate(&likeness, "--with-cuda=", Fate::Dropped, "another gpu");

    let old = "../openmpi-4.1.6/configure --with-tm=/cm/pbs --without-cuda --with-ucx=/a --with-ucx-libdir=/a/lib";
    let (line, _) = renewed(old, "openmpi@4.1.8 scheduler=openpbs gpu=cuda with=ucx=/b");
    assert_eq!(
        line,
        "./configure --with-ucx=/b --without-verbs --with-pmix=internal --with-tm=/cm/pbs --with-cuda=/usr/local/cuda --disable-oshmem"
    );
}

#[test]
fn another_package_takes_the_site_and_not_the_flags() {
    let (line, likeness) = renewed(OPEN_MPI_3, "mpich@4.3.2");
    assert!(line.contains("--with-device=ch4:ucx") && line.contains("--with-cuda=/sw/cuda-12.4"), "{line}");
    assert_fate(&likeness, "--enable-mpi-java", Fate::Dropped, "no such option");
}

#[test]
fn mvapich2_was_for_infiniband_unasked() {
    let (line, likeness) = renewed("../mvapich2-2.3.7/configure --with-pm=slurm --with-pmi=pmi2 --enable-cuda", "");
    assert_eq!(likeness.request.packages, request("mvapich").packages);
    assert!(line.contains("ch4:ucx") && line.contains("--with-pm=none") && line.contains("--with-cuda="), "{line}");
}

#[test]
fn a_packagers_build_says_nothing_of_the_site_and_leaves_its_junk() {
    let report = "MPICH Version:      4.1.2
MPICH Device:       ch4:ucx
MPICH configure:    --build=aarch64-linux-gnu --prefix=/usr --disable-maintainer-mode --with-device=ch4:ucx \
--with-ucx=/usr --disable-wrapper-rpath --enable-threads=runtime CFLAGS=-g -fstack-protector-strong
MPICH CC:           gcc -g -O2";
    let (_, likeness) = renewed(report, "mpich@4.3.2");
    assert_eq!(answers(&likeness), "with=ucx=/usr extra=--enable-threads=runtime");
    assert_fate(&likeness, "--build", Fate::Dropped, "build host");
    assert_fate(&likeness, "CFLAGS", Fate::Dropped, "packager");
}

#[test]
fn a_report_and_a_config_log_give_the_compiler() {
    let report = "                Open MPI: 4.1.5
  Configure command line: '--prefix=/sw/ompi' '--with-sge'
              C compiler: icx
     C compiler absolute: /opt/intel/2024.2/bin/icx";
    assert_eq!(answers(&renewed(report, "").1), "scheduler=sge compiler=intel@2024.2=/opt/intel/2024.2");
    let log = "It was created by slurm configure 23.02, which was
generated by GNU Autoconf 2.71.  Invocation command line was

  $ ./configure --prefix=/opt/slurm --sysconfdir=/etc/slurm --with-pmix=/p/pmix-3.2.3:/p/pmix-4.2.9 --enable-pam

ac_cv_env_CC_value=
ac_cv_env_CFLAGS_value='-O2 -g'
";
    assert_eq!(
        answers(&renewed(log, "slurm@24.11").1),
        "scheduler=slurm@23.02 with=pmix@3.2.3=/p/pmix-3.2.3 with=pmix@4.2.9=/p/pmix-4.2.9 features=pam \
         extra=CFLAGS=-O2 -g sysconfdir=/etc/slurm"
    );
    assert!(recommend(&like(log, &Request::default()).unwrap().request).unwrap().steps[0].version.as_str() > "25");
}

#[test]
fn a_flag_that_would_stop_the_new_build_is_dropped_with_the_rules_reason() {
    let old = "../openmpi-3.1.6/configure --with-pmix=/opt/pmix-4.2.9 --with-libevent=internal --enable-ipv6";
    let (line, likeness) = renewed(old, "openmpi@5.0.7");
    assert!(line.contains("--with-libevent=external") && line.contains("--enable-ipv6"), "{line}");
    assert_fate(&likeness, "--with-libevent", Fate::Renamed, "PMIx");
}

#[test]
fn the_old_install_folder_is_not_reused() {
    let likeness = like("../mpich-4.3.2/configure --prefix=/opt/mpich-4.3.2/", &request("mpich@4.3.2")).unwrap();
    assert_eq!(recommend(&likeness.request).unwrap().steps[0].prefix, "/opt/new/mpich-4.3.2");
}

#[test]
fn what_a_script_does_not_show_is_said() {
    let old = "module load intel\n../openmpi-4.1.6/configure --with-ucx=$(ucx-config) CFLAGS=\"$(flags)\" $MORE";
    let (line, likeness) = renewed(old, "openmpi@5.0.10");
    assert_eq!(line, "./configure --with-ucx --with-pmix=internal");
    assert_fate(&likeness, "--with-ucx", Fate::Renamed, "computed its folder");
    assert_fate(&likeness, "CFLAGS", Fate::Dropped, "computed its value");
    assert!(likeness.remarks[0].contains("not read whole") && likeness.remarks[1].contains("modules"));
    assert!(like("../mpich-4.1/configure $OPTIONS", &Request::default()).is_err());
}

#[test]
fn what_the_old_configure_found_unasked_is_asked_for() {
    let report = |options: &str| {
        format!(
            "                 Package: Open MPI build@login Distribution
                Open MPI: 3.1.6
  Configure command line: '--prefix=/sw/ompi' {options}
                 MCA btl: openib (MCA v2.1.0, API v3.0.0, Component v3.1.6)
                  MCA fs: lustre (MCA v2.1.0, API v2.0.0, Component v3.1.6)
                 MCA plm: slurm (MCA v2.1.0, API v2.0.0, Component v3.1.6)
                 MCA plm: tm (MCA v2.1.0, API v2.0.0, Component v3.1.6)"
        )
    };
    assert_eq!(answers(&renewed(&report(""), "").1), "fabric=infiniband scheduler=pbs-pro with=lustre");
    assert_eq!(
        answers(&renewed(&report("'--with-psm2' '--with-sge' '--without-lustre'"), "").1),
        "fabric=omni-path scheduler=sge with=psm2 extra=--without-lustre"
    );
    let mpich = "MPICH Version:      4.1.2\nMPICH Device:       ch4:ucx\nMPICH configure:    --prefix=/sw/mpich";
    assert!(renewed(mpich, "").0.contains("--with-device=ch4:ucx"));
}

#[test]
fn a_text_without_a_line_is_refused() {
    for text in ["", "Open MPI 4.1 hangs"] {
        assert!(like(text, &Request::default()).unwrap_err().to_string().contains("no configure line"));
    }
}

/// The request with each version where a folder's name shows it, and the answers that leave no word on a line.
fn as_on_a_real_site(made: &Request) -> (Request, Request) {
    let (mut site, mut unseen) = (Request::default(), Request::default());
    let preset =
        catalog().presets.into_iter().find(|preset| made.preset.is_some_and(|own| own.to_string() == preset.id));
    let made = made.clone().over(preset.map(|preset| preset.request).unwrap_or_default());
    for (key, value) in made.pairs() {
        let named = value.split_once('=').and_then(|(head, _)| head.split_once('@'));
        let value = named.map_or(value.clone(), |(id, version)| format!("{id}@{version}=/sw/{id}-{version}"));
        site.set(key, &value).unwrap();
        let is_slurm = key == Key::Scheduler && value.starts_with("slurm");
        if is_slurm
            || matches!((key, &value[..]), (Key::Packages | Key::Platform | Key::Launcher, _) | (Key::Fabric, "none"))
        {
            unseen.set(key, &value).unwrap();
        }
    }
    if site.fabric.len() > 1 {
        unseen.fabric.clear();
    }
    // Unless told otherwise, a Cray has its own network.
    let may_be_cray = site.platform.is_some() || matches!(site.launcher, Some(Launcher::Pals | Launcher::Aprun));
    let is_native = matches!(
        (site.platform, &site.fabric[..]),
        (Some(Platform::CrayEx), [Fabric::Slingshot11]) | (Some(Platform::CrayXc), [Fabric::Aries])
    );
    if may_be_cray && !is_native {
        unseen.fabric.clone_from(&site.fabric);
    }
    (site, unseen)
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn a_recommended_line_is_recommended_again(made in requests(1)) {
        let (site, unseen) = as_on_a_real_site(&made);
        // PMIx 1 needs an hwloc that no system has, which the plan overlooks unless the site lists hwloc.
        prop_assume!(!site.with.iter().any(|copy| copy.to_string().starts_with("pmix@1.")));
        let package = site.packages[0].name.to_string();
        let step = |request: &Request| recommend(request).ok()?.steps.into_iter().find(|step| step.package == package);
        let Some(old) = step(&site) else { return Ok(()) };
        let text = old.command.replacen("./configure", &format!("../{package}-{}/configure", old.version), 1);
        let likeness = like(&text, &unseen).unwrap();
        let new = step(&likeness.request);
        prop_assert_eq!(new.as_ref().map(words), Some(words(&old)), "{:?}\n{:#?}", site.pairs(), likeness.changes);
        prop_assert!(new.is_some_and(|new| new.prefix != old.prefix));
        // Each folder was understood, and not just passed on.
        let mut extras = likeness.request.extra.iter().map(ToString::to_string);
        prop_assert_eq!(extras.find(|extra| extra.starts_with("--") && extra.contains("=/")), None);
    }

    #[test]
    fn no_line_makes_it_panic(words in prop::collection::vec("(--with-(ucx|pmix|tm|device|cuda-sm)|-|CC|CFLAGS|--prefix)(=[/:$~é@, ='a1]{0,6})?", 0..6)) {
        let _ = like(format!("../mpich-4.1/configure {}", words.join(" ")), &Request::default());
    }
}
