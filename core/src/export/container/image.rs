//! What both kinds of file say: the commands that make the image, its environment, and how to start it.

use model::role::Role;

use super::{base::Base, inside};
use crate::{
    error::Error,
    export::{document::Document, planned::Planned, source},
    finding::Finding,
    knowledge::components,
    plan::Step,
    shell::{literal, word},
    site::{Folder, Gpu, Library},
};

pub(super) struct Image {
    pub base: Base,
    pub stages: Vec<Stage>,
    /// Each variable, its value, and whether that goes in front of its earlier one.
    pub environment: Vec<(String, String, bool)>,
    /// The host's variables and options for a rank's `apptainer exec`.
    options: String,
    launch: Vec<String>,
}

pub(super) struct Stage {
    pub title: String,
    /// The variable that holds the download's SHA-256, and its value.
    pub sum: Option<(String, String)>,
    /// Each must succeed.
    pub commands: Vec<String>,
}

impl Image {
    /// Replaces the host's plan with the image's.
    pub fn of(planned: &mut Planned, doc: &mut Document) -> Result<Self, Error> {
        if planned.mpis().count() > 1 {
            return Err(Error::new("an image holds one MPI; repeat the request for each, without the other MPIs"));
        }
        let base = Base::of(&planned.site);
        let options = options(planned, doc);
        let inside = inside::plan(planned, &base, doc)?;
        let host = std::mem::replace(planned, inside);
        // These would speak of answers that the user did not give.
        let is_about_answers = |finding: &Finding| ["plan/library-built", "plan/not-needed"].contains(&&*finding.rule);
        planned.plan.findings.retain(|finding| !is_about_answers(finding));
        planned.plan.findings.extend(host.plan.findings.into_iter().filter(is_about_answers));
        let (Some(main), false) = (planned.main_step(), planned.plan.has_errors()) else {
            let cause = planned.plan.findings.first().map(|error| format!("{} {}", error.message, error.fix));
            return Err(Error::new(format!("this cannot be built on {}: {}", base.image, cause.unwrap_or_default())));
        };
        base.remarks.iter().for_each(|remark| doc.comment(remark));

        let steps = &planned.plan.steps;
        let needed = || steps.iter().flat_map(|step| &step.requires);
        let in_base = |name: &str| components::all().any(|own| own.role == Role::Gpu && own.described() == name);
        for needed in needed().filter(|needed| needed.on(base.os).is_none() && !in_base(&needed.name)) {
            doc.leave_out(&needed.name, "no package of it is known; add it if the base lacks it");
        }
        let commands = base.install(needed().filter_map(|needed| needed.on(base.os)));
        let mut stages = vec![Stage { title: "The system's packages".to_owned(), sum: None, commands }];
        stages.extend(steps.iter().map(|step| stage(planned, step)));
        if stages.iter().flat_map(|stage| &stage.commands).any(|command| command.contains(char::is_control)) {
            return Err(Error::new("an image's file cannot hold a folder or an argument with a line break or a tab"));
        }
        let own_programs = format!("{}/bin/", word(&main.prefix));
        let launch = main.launch.iter().map(|line| line.replace(&own_programs, "")).collect();
        Ok(Self { stages, environment: environment(planned, doc), options, launch, base })
    }

    /// Says how to start two ranks from `image.sif`.
    pub fn describe_launch(&self, doc: &mut Document) {
        if self.launch.is_empty() {
            return;
        }
        doc.comment(
            "Compile ./app with the image's mpicc, and start it from the host. An mpirun or mpiexec there must be of \
             the image's release. Apptainer binds the fabric's devices itself, and has --sharens from 1.3.",
        );
        let rank = format!("apptainer exec --sharens{} image.sif ./app", self.options);
        self.launch.iter().for_each(|line| doc.command(&line.replace("./app", &rank)));
    }
}

/// What a rank needs from the host.
fn options(host: &Planned, doc: &mut Document) -> String {
    let mut options = match host.site.gpu {
        Some(Gpu::Cuda) => " --nv".to_owned(),
        Some(Gpu::Rocm) => " --rocm".to_owned(),
        _ => String::new(),
    };
    if inside::borrows_libfabric(host) {
        let taken = host.main_step().and_then(|main| main.takes(Library::Libfabric.component()));
        let listed = host.site.copies(Library::Libfabric).find_map(|copy| copy.prefix.as_ref().map(Folder::path));
        let folder = taken.filter(|value| value.starts_with(['/', '$'])).map(str::to_owned).or(listed);
        doc.comment(
            "This fabric's provider must match the host's driver. So the image has a plain libfabric, and each job \
             takes the host's in its place, with the libraries that it needs. On the host, first set:",
        );
        doc.command(&format!(
            "fabric=$(ls {}/lib*/libfabric.so.1 | head -n 1)",
            word(folder.as_deref().unwrap_or("/usr"))
        ));
        doc.command(
            "needed=$(ldd \"$fabric\" | awk '$3 ~ /^\\// && $1 !~ /^lib(c|m|dl|rt|pthread|resolv|gcc_s|stdc..)\\./ \
             { printf \",%s:/.singularity.d/libs/%s\", $3, $1 }')",
        );
        options += " --bind \"$fabric:/.singularity.d/libs/libfabric.so.1$needed\" \
                    --env LD_PRELOAD=/.singularity.d/libs/libfabric.so.1";
    }
    options
}

fn stage(planned: &Planned, step: &Step) -> Stage {
    let variable = format!("MPICONF_SHA256_{}", source::key(planned, step));
    let archive = literal(&step.archive_name());
    let mut commands = vec![
        "tree=$(mktemp -d)".to_owned(),
        "cd \"$tree\"".to_owned(),
        format!("curl -fsSL -o {archive} {}", literal(&step.tarball)),
        format!("got=$(sha256sum <{archive} | cut -d ' ' -f 1)"),
        format!(
            "{{ [ \"$got\" = \"${variable}\" ] || {{ echo \"The download has the SHA-256 $got. If that is the \
             publisher's, set {variable} to it.\" >&2; exit 1; }}; }}"
        ),
        format!("tar -xf {archive} --strip-components=1 --no-same-owner"),
    ];
    // A subshell keeps what a line unsets to that line.
    commands.extend((!step.command.is_empty()).then(|| format!("({})", step.command)));
    commands.extend(step.install.iter().cloned());
    let checks = step.verify.iter().filter(|check| !check.needs_cluster);
    commands.extend(checks.map(|check| format!("({}) 2>&1 | grep -F -e {}", check.command, literal(&check.expect))));
    commands.extend(["cd /", "rm -rf \"$tree\""].map(str::to_owned));
    Stage { title: step.title.clone(), sum: Some((variable, step.sha256.clone().unwrap_or_default())), commands }
}

fn environment(planned: &Planned, doc: &mut Document) -> Vec<(String, String, bool)> {
    let steps = &planned.plan.steps;
    let search = |name: &str, folders: &[&str]| {
        let prefixes = steps.iter().rev().map(|step| &step.prefix);
        let paths: Vec<_> =
            prefixes.flat_map(|prefix| folders.iter().map(move |own| format!("{prefix}/{own}"))).collect();
        (name.to_owned(), paths.join(":"), true)
    };
    let mut environment = vec![
        search("PATH", &["bin"]),
        search("LD_LIBRARY_PATH", &["lib", "lib64"]),
        search("PKG_CONFIG_PATH", &["lib/pkgconfig", "lib64/pkgconfig"]),
    ];
    environment.extend(planned.mpis().map(|mpi| ("MPI_HOME".to_owned(), mpi.prefix.clone(), false)));
    // srun reads its variables on the host, and the launch lines say the same.
    for setting in steps.iter().flat_map(Step::job_settings).filter(|setting| !setting.name.starts_with("SLURM_")) {
        let folder = setting.value.strip_suffix(&format!(":${}", setting.name));
        environment.push((setting.name.clone(), folder.unwrap_or(&setting.value).to_owned(), folder.is_some()));
    }
    let used = components::all().filter(|library| steps.iter().any(|step| step.takes(library).is_some()));
    for setting in used.flat_map(|library| &library.delivery().in_container) {
        doc.comment(&format!("{}={}: {}", setting.name, setting.value, setting.reason));
        environment.push((setting.name.clone(), setting.value.clone(), false));
    }
    steps.iter().for_each(|step| doc.leave_out_settings(step, |setting| setting.kind != "env"));
    environment
}
