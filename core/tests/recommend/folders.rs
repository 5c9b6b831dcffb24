//! Where builds are installed.

use mpiconf::{Request, Severity::Note, recommend};

use crate::{plan, request, says};

/// Each step's folder, with `V` for its version.
fn folders(request: &Request) -> Vec<String> {
    recommend(request).unwrap().steps.iter().map(|step| step.prefix.replace(&step.version, "V")).collect()
}

#[test]
fn one_package_goes_to_the_prefix_whatever_the_plan_adds() {
    assert_eq!(folders(&request("openmpi prefix=~/mpi")), ["$HOME/mpi"]);
    let with_ucx = "openmpi fabric=infiniband with=ucx=none prefix=/sw/ompi";
    assert_eq!(folders(&request(with_ucx)), ["/sw/ompi/deps/ucx-V", "/sw/ompi"]);
    assert_eq!(folders(&request(&format!("{with_ucx} install-root=/libs"))), ["/libs/ucx-V", "/sw/ompi"]);
    assert_eq!(folders(&request("slurm with=pmix=none prefix=/usr")), ["/usr/deps/pmix-V", "/usr"]);
}

#[test]
fn every_step_has_a_folder_under_the_root() {
    assert_eq!(folders(&request("openmpi install-root=/sw")), ["/sw/openmpi-V"]);
    assert_eq!(folders(&request("openmpi mpich prefix=/sw")), ["/sw/openmpi-V", "/sw/mpich-V"]);
    says(&plan("openmpi mpich prefix=/a install-root=/b"), Note, &["prefix /a"]);
}

#[test]
fn a_site_files_prefix_is_a_root_for_any_package_but_its_own() {
    let from = |file: &str, flags: &str| folders(&request(flags).over(request(file)));
    assert_eq!(from("prefix=/sw", "openmpi"), ["/sw/openmpi-V"]);
    assert_eq!(from("prefix=/sw", "mpich"), ["/sw/mpich-V"]);
    assert_eq!(from("openmpi mpich prefix=/sw", "mpich"), ["/sw/mpich-V"]);
    assert_eq!(from("openmpi prefix=/sw", ""), ["/sw"]);
    assert_eq!(from("openmpi prefix=/sw", "openmpi"), ["/sw"]);
    assert_eq!(from("openmpi prefix=/sw", "mpich"), ["/sw/mpich-V"]);
    assert_eq!(from("prefix=/sw fabric=roce with=ucx=none", "openmpi prefix=/m"), ["/sw/ucx-V", "/m"]);
}

#[test]
fn another_compiler_than_the_systems_gcc_is_in_the_mpis_folder() {
    let with = |compiler: &str| folders(&request(&format!("slurm openmpi with=pmix=none compiler={compiler}")));
    assert_eq!(with("gcc@12"), ["/opt/pmix-V", "/opt/slurm-V", "/opt/openmpi-V"]);
    assert_eq!(with("intel@2025.1"), ["/opt/pmix-V", "/opt/slurm-V", "/opt/openmpi-V-intel-2025.1"]);
    assert_eq!(with("llvm")[1..], ["/opt/slurm-V", "/opt/openmpi-V-llvm"]);
    assert_eq!(with("gcc=/sw/gcc/14.2.0")[2], "/opt/openmpi-V-gcc-14.2.0");
    assert_eq!(with("gcc=/sw/gcc-trunk")[2], "/opt/openmpi-V-gcc-trunk");
}

#[test]
fn mpich_keeps_the_systems_folder_out_of_its_run_path() {
    let value = |site: &str| {
        let plan = plan(&format!("{site} fabric=efa scheduler=slurm@24.11.5 with=pmix@5.0.5=/sw/pmix"));
        let mut flags = plan.steps[0].env_reasons.iter();
        flags.find_map(|flag| Some(flag.flag.strip_prefix("LT_SYS_LIBRARY_PATH=")?.to_owned()))
    };
    let two = "with=libfabric=/sw/ofi";
    assert_eq!(value(&format!("mpich {two} os=rhel")).unwrap(), "/usr/lib64:");
    assert_eq!(value(&format!("mpich {two} os=debian arch=aarch64")).unwrap(), "/usr/lib/aarch64-linux-gnu:");
    assert_eq!(value(&format!("mpich {two} arch=x86_64")).unwrap(), "/usr/lib64:/usr/lib/x86_64-linux-gnu:");
    assert_eq!(value("mpich with=libfabric=/usr"), None);
    assert_eq!(value(&format!("mvapich {two}")), None);
}

#[test]
fn debians_rocm_gets_its_library_folder() {
    let line = |site| crate::line(&plan(&format!("openmpi@5.0.7 gpu=rocm {site}")).steps[0]);
    assert!(line("with=rocm=/usr os=debian arch=x86_64").contains("--with-rocm-libdir=/usr/lib/x86_64-linux-gnu"));
    assert!(!line("with=rocm=/usr os=rhel arch=x86_64").contains("libdir"));
    assert!(!line("with=rocm=/opt/rocm os=debian arch=x86_64").contains("libdir"));
}
