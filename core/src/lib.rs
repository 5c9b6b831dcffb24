//! The right `./configure` lines for Open MPI, MPICH, MVAPICH and Slurm.

#![warn(missing_docs)]

mod catalog;
mod check;
mod command;
mod detect;
mod error;
mod explain;
mod export;
mod finding;
mod knowledge;
mod plan;
mod read;
mod recommend;
mod request;
mod rules;
mod shell;
mod version;

pub use crate::{
    catalog::{Catalog, Choice, Prerequisite, Question, catalog},
    check::{CheckedCommand, INPUT_LIMIT, Inference, Report, check},
    detect::{Detection, Observation, PROBE, detect},
    error::Error,
    explain::{Entry, Explanation, explain},
    export::{Format, export},
    finding::{Evidence, Finding, Place, Severity},
    plan::{Assumption, Flag, Layer, Plan, Requirement, Setting, Stack, Step, Verification},
    recommend::recommend,
    request::{
        Compiler, Fabric, Feature, Folder, Gpu, GpuArch, Key, Launcher, Library, Package, Platform, Preset, PresetInfo,
        Request, Scheduler, Spec, presets,
    },
    version::Version,
};
