//! How Spack's recipes spell configure options. Read at spack/spack-packages v2026.06.0.

pub(super) struct Recipe {
    pub name: &'static str,
    /// Options that the recipe turns off unless a variant asks for them.
    pub off: &'static str,
    /// Lines of `OPTION[=VALUE]|VARIANTS|DEPENDENCY`. Without a value, any but `no` matches, and `*` in a
    /// variant stands for it. The first match counts. No variants means that the recipe does it unasked.
    pub rows: &'static str,
}

pub(super) const RECIPES: &[Recipe] = &[
    Recipe {
        name: "openmpi",
        off: "with-ucx with-ofi with-libfabric with-psm with-psm2 with-verbs with-mxm with-fca with-hcoll with-ucc \
              with-xpmem with-knem with-cma with-slurm with-tm with-lsf with-sge with-alps with-pmi with-cuda \
              with-rocm with-gpfs",
        rows: "\
with-ucx|fabrics=ucx|ucx
with-ofi|fabrics=ofi|libfabric
with-libfabric|fabrics=ofi|libfabric
with-psm2|fabrics=psm2|opa-psm2
with-verbs|fabrics=verbs
with-hcoll|fabrics=hcoll|hcoll
with-ucc|fabrics=ucc|ucc
with-xpmem|fabrics=xpmem|xpmem
with-cray-xpmem|fabrics=xpmem +cray-xpmem|xpmem
with-knem|fabrics=knem|knem
with-cma|fabrics=cma
with-slurm|schedulers=slurm|slurm
with-pmi|schedulers=slurm +pmi|slurm
with-tm|schedulers=tm|pbs
with-lsf|schedulers=lsf|lsf
with-lsf-libdir
with-sge|schedulers=sge
with-alps|schedulers=alps
with-pmix=internal|+internal-pmix
with-pmix||pmix
with-prrte=internal
with-prrte||prrte
with-hwloc=internal|+internal-hwloc
with-hwloc||hwloc
with-libevent=internal|+internal-libevent
with-libevent||libevent
with-cuda|+cuda|cuda
with-cuda-libdir
with-rocm|+rocm|hip
with-lustre|+lustre|lustre
with-gpfs|+gpfs
enable-mpi-fortran=no|~fortran
enable-static|+static
enable-debug|+debug
enable-mpi1-compatibility
enable-mpi-thread-multiple|+thread_multiple
enable-mpirun-prefix-by-default|+orterunprefix
enable-orterun-prefix-by-default|+orterunprefix",
    },
    Recipe {
        name: "mpich",
        off: "with-cuda with-hip with-ze with-slurm",
        rows: "\
with-device=ch4:ucx|device=ch4 netmod=ucx|ucx
with-device=ch4:ofi|device=ch4 netmod=ofi|libfabric
with-device=ch3:nemesis|device=ch3 netmod=tcp
with-device=ch3:sock|device=ch3:sock
with-ucx||ucx
with-libfabric||libfabric
with-pm=no|~hydra
with-pm=hydra|+hydra
with-pmi=pmix|pmi=pmix ~hydra|pmix
with-pmix|pmi=pmix ~hydra|pmix
with-pmi=cray|pmi=cray ~hydra|cray-pmi
with-pmi=pmi2|pmi=pmi2
with-pmi2|pmi=cray ~hydra|cray-pmi
with-slurm|+slurm|slurm
with-hwloc=embedded|~hwloc
with-hwloc|+hwloc|hwloc
with-hwloc-prefix|+hwloc|hwloc
with-cuda|+cuda|cuda
with-cuda-sm
with-hip|+rocm|hip
with-hip-sm
with-ze|+level_zero|oneapi-level-zero
with-xpmem|+xpmem|xpmem
with-hcoll|+hcoll|hcoll
enable-fortran=no|~fortran",
    },
    Recipe {
        name: "mvapich",
        off: "",
        rows: "\
with-device=ch4:ucx|netmod=ucx|ucx
with-device=ch4:ofi|netmod=ofi|libfabric
with-ucx||ucx
with-libfabric||libfabric
with-pm=slurm|process_managers=slurm|slurm
with-pmi=slurm|process_managers=slurm|slurm
with-pm=hydra|process_managers=hydra
with-file-system|file_systems=*
enable-g|+debug",
    },
    Recipe {
        name: "mvapich2",
        off: "enable-cuda",
        rows: "\
with-device=ch3:mrail|fabrics=mrail
with-rdma=gen2
with-device=ch3:psm|fabrics=psm2|opa-psm2
with-psm2||opa-psm2
with-device=ch3:nemesis|fabrics=nemesis
with-device=ch3:sock|fabrics=sock
with-pm=slurm|process_managers=slurm|slurm
with-pm=hydra|process_managers=hydra
with-pmi|pmi_version=*
with-pmix||pmix
with-file-system|file_systems=*
enable-g|+debug",
    },
    Recipe {
        name: "slurm",
        off: "with-pmix with-hwloc with-hdf5 enable-slurmrestd",
        rows: "\
with-pmix|+pmix|pmix
with-hwloc|+hwloc|hwloc
with-munge||munge
with-json
with-nvml|+nvml|cuda
with-rsmi|+rsmi|rocm-smi-lib
enable-slurmrestd|+restd
with-jwt|+restd
with-yaml|+restd
with-http-parser|+restd
with-mysql-config|+mariadb
enable-pam|+pam
enable-cgroupv2|+cgroup
with-bpf|+cgroup
sysconfdir|sysconfdir=*",
    },
    Recipe {
        name: "ucx",
        off: "with-java with-go with-cuda with-rocm with-verbs",
        rows: "\
enable-mt|+thread_multiple
enable-logging=no|~logging
enable-debug=no|~debug
enable-assertions=no|~assertions
enable-params-check=no|~parameter_checking
with-verbs|+verbs +mlx5_dv +rc +dc +ud
with-rdmacm|+rdmacm
enable-cma|+cma
with-cuda|+cuda|cuda
with-rocm|+rocm|hip
with-xpmem|+xpmem|xpmem
with-knem|+knem|knem",
    },
    Recipe {
        name: "libfabric",
        off: "",
        rows: "\
enable-cxi|fabrics=cxi
enable-efa|fabrics=efa
enable-psm2|fabrics=psm2
enable-opx|fabrics=opx
enable-gni|fabrics=gni
enable-verbs|fabrics=verbs
enable-rxm|fabrics=rxm
enable-tcp|fabrics=tcp
with-cuda|+cuda|cuda
with-rocr|+rocm|hip
with-ze|+level_zero|oneapi-level-zero",
    },
    Recipe { name: "pmix", off: "", rows: "with-hwloc||hwloc\nwith-libevent||libevent\nwith-munge|+munge|munge" },
];
