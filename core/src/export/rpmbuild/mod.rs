//! A script that builds RPMs with each release's own spec file, in the plan's order.

mod arguments;

use model::word::Word;

use super::{document::Document, planned::Planned, source};
use crate::{
    error::Error,
    plan::Step,
    shell::{literal, word},
    site::{Package, Request},
};

pub(super) fn write(planned: &mut Planned, doc: &mut Document) -> Result<(), Error> {
    if planned.site.packages.iter().all(|package| package.name.component().delivery().rpm.is_none()) {
        let packaged = Package::ALL.iter().filter(|package| package.component().delivery().rpm.is_some());
        let names: Vec<_> = packaged.map(|package| package.title()).collect();
        return Err(Error::new(format!(
            "the rpmbuild format is for what comes with a spec file: {}; otherwise choose shell, spack or easybuild",
            names.join(", ")
        )));
    }
    move_into_usr(planned);
    let (steps, others): (Vec<_>, Vec<_>) =
        planned.plan.steps.iter().partition(|step| step.component().delivery().rpm.is_some());
    for step in others {
        doc.leave_out(&step.title, "it comes with no spec file that takes options; the shell format builds it");
    }
    let is_needed = |step: &Step| steps.iter().any(|user| planned.used_by(user).any(|used| used == step));
    doc.comment("Run it with sh. Run again, it skips the packages that it has built. These variables steer it:");
    if steps.iter().any(|step| is_needed(step)) {
        doc.item("MPICONF_INSTALL: how it installs, on this host, what later steps need (default: rpm -i --nodeps)");
    }
    source::begin(planned, &steps, doc);
    doc.requirements(&planned.plan);
    doc.item("and rpm-build, bzip2, and whatever else rpmbuild says that a spec requires");
    doc.code(include_str!("../sh/rpm.sh"));
    if steps.len() > 1 {
        doc.code("# Every download is checked before the first build starts.");
        steps.iter().for_each(|step| doc.code(&format!("{}\nobtain", source::from(planned, step))));
    }
    for step in &steps {
        let Some(spec) = &step.component().delivery().rpm else { continue };
        let words = [&step.package, &step.version, &spec.archive].into_iter().chain(&spec.file);
        let words: Vec<_> = words.map(|word| literal(word)).collect();
        doc.code(&format!("\n# {}\npackage {}\n{}", step.title, words.join(" "), source::from(planned, step)));
        for used in planned.used_by(step) {
            doc.code(&match used.component().delivery().rpm {
                Some(_) => format!("after {}", literal(&used.name())),
                None => format!("expect {} {}", word(&used.prefix), literal(&used.title)),
            });
        }
        doc.leave_out_settings(step, |_| true);
        let line = arguments::line(planned, step, spec, doc);
        doc.code(&format!("build {line}"));
        if is_needed(step) {
            doc.code(&format!("install_here {} {}", word(&step.prefix), literal(&step.marks())));
        }
    }
    Ok(())
}

/// Packages that are asked for in `/usr` share it, as RPMs do. Two releases of one cannot.
fn move_into_usr(planned: &mut Planned) {
    let Request { prefix, install_root, .. } = &planned.site;
    if install_root.as_ref().or(prefix.as_ref()).is_none_or(|root| root.path() != "/usr") {
        return;
    }
    let is_own = |step: &Step| prefix.as_ref().is_some_and(|own| own.path() == step.prefix);
    let moves = |step: &&Step| step.component().delivery().rpm.is_some() && !planned.has_twin(step) && !is_own(step);
    let folders: Vec<_> = planned.plan.steps.iter().filter(moves).map(|step| step.prefix.clone()).collect();
    for step in &mut planned.plan.steps {
        folders.iter().for_each(|folder| step.move_folder(folder, "/usr"));
        if folders.contains(&step.prefix) {
            "/usr".clone_into(&mut step.prefix);
        }
    }
}
