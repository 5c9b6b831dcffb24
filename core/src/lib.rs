//! The right `./configure` lines for Open MPI, MPICH, MVAPICH and Slurm.

#![warn(missing_docs)]

mod catalog;
mod check;
mod command;
mod error;
mod explain;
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
    error::Error,
    explain::{Entry, Explanation, explain},
    finding::{Evidence, Finding, Place, Severity},
    plan::{Assumption, Flag, Layer, Plan, Requirement, Setting, Stack, Step, Verification},
    recommend::recommend,
    request::{
        Compiler, Fabric, Feature, Folder, Gpu, GpuArch, Key, Launcher, Library, Package, Platform, Request, Scheduler,
        Spec,
    },
    version::Version,
};
