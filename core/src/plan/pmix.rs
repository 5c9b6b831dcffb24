//! Pairs the PMIx client inside an MPI with one of the PMIx servers inside Slurm.

use model::v;

use super::{context::Context, draft::Draft, level::Level, review::review, target::Target, unique::push_new};
use crate::{
    finding::Finding,
    knowledge::components,
    range::Range,
    rules::{is_system_folder, raised},
    site::{Fabric, Library, Os, Request, Spec},
    version::Version,
};

/// Clients and the servers that they can talk to, from
/// <https://github.com/openpmix/openpmix/blob/v6.1.0/docs/versions.rst>.
/// A 1.2.5 client needs the `usock` transport, which PMIx 4 dropped.
const COMPATIBLE: [(Range, Range); 5] = [
    (v!("2.1.1.."), v!("2.1.1..")),
    (v!("2.0.3"), v!("2.1.1..")),
    (v!("2.0"), v!("2.0.3")),
    (v!("1.2"), v!("1.2.5")),
    (v!("1.2.5"), v!("2.0.3..3")),
];

/// An unknown version is taken for a current one.
pub(crate) fn talks(client: Option<&Version>, server: Option<&Version>) -> bool {
    let within = |version: Option<&Version>, range: &Range| {
        version.map_or(range.is_open(), |version| range.covers(version.span()) != Some(false))
    };
    client == server || COMPATIBLE.iter().any(|(clients, servers)| within(client, clients) && within(server, servers))
}

/// The Slurm plugin for a client, if there is one that it can talk to.
pub(super) fn plugin(draft: &mut Draft, context: &Context, client: Option<&Version>) -> Option<String> {
    let servers = context.pmix_servers.clone().unwrap_or_else(|| presumed_servers(context));
    let usable = || servers.iter().map(Option::as_ref).filter(|server| talks(client, *server));
    let major = |version: Option<&Version>| version.map(Version::major);
    let server = usable().find(|server| major(*server) == major(client)).or_else(|| usable().max())?;
    if major(client) == Some(1) && major(server) != Some(1) {
        let way = "If srun fails, launch with mpirun, or rebuild with Slurm's PMI-2 (with=pmi2).";
        draft.unconfirmed("a PMIx 1 client and a newer server, which must offer the usock transport", way, Level::Pmi);
    }
    Some(match server {
        Some(server) if servers.len() > 1 => format!("pmix_v{}", server.major()),
        _ => "pmix".to_owned(),
    })
}

/// For a Slurm that is not rebuilt: those of the site's copies that its release has plugins for.
fn presumed_servers(context: &Context) -> Vec<Option<Version>> {
    let release = context.request.scheduler.as_ref().and_then(|scheduler| scheduler.version.as_ref());
    let copies = context.request.copies(Library::Pmix);
    let servers: Vec<_> = copies
        .filter(|copy| release.is_none_or(|release| objection(context, release, copy).is_none()))
        .map(|copy| copy.version.clone())
        .collect();
    if servers.is_empty() { vec![None] } else { servers }
}

/// Why a release of Slurm should not be built with a copy of PMIx.
pub(super) fn objection(context: &Context, release: &Version, copy: &Spec<Library>) -> Option<Finding> {
    let site = Request { with: vec![copy.clone()], ..context.request.clone() };
    let mut draft = Draft::new(Target::new(&components::SLURM, release, site));
    draft.with("--with-pmix", Library::Pmix, "", "");
    review(&mut draft).into_iter().next().map(|objection| objection.finding)
}

/// Launches through one of Slurm's MPI plugins, and says how to see that Slurm has it.
pub(super) fn launch_with_srun(draft: &mut Draft, context: &Context, plugin: &str) {
    draft.advice.set("env", "SLURM_MPI_TYPE", plugin, "Makes srun use the plugin that this build talks to.");
    // Slurm gives a job on one node no Slingshot credentials.
    let nodes = if draft.on(Fabric::Slingshot11) { "-N 2 " } else { "" };
    draft.advice.launch.push(format!("srun --mpi={plugin} {nodes}-n 2 ./app"));
    draft.advice.verify_on_cluster("srun --mpi=list", plugin);
    if context.pmix_servers.is_none() {
        draft.advice.report(raised::PLAN_SLURM_MUST_OFFER.raise(&[("plugin", plugin)]), Level::Scheduler);
    }
}

/// Names the site's PMIx to a configure that needs its folder.
pub(super) fn by_folder(draft: &mut Draft, reason: &str, source: &str) {
    let debians = draft.debian_library_folder().map(|folder| format!("{folder}/pmix2"));
    draft.with_value("--with-pmix", Library::Pmix, debians.as_deref().unwrap_or("/usr"), reason, source);
    let is_settled = debians.is_some() || draft.site.os.is_some_and(|os| os != Os::Debian);
    if !is_settled && draft.listed(Library::Pmix).is_none_or(|copy| copy.prefix.is_none()) {
        draft.advice.report(raised::PLAN_PMIX_FOLDER.raise(&[]), Level::Pmi);
    }
}

/// Uses Slurm's libpmi2, and gives its folder unless the compilers find it unasked.
pub(super) fn slurm_pmi_folder(draft: &mut Draft) -> Option<String> {
    let listed = draft.listed(Library::Pmi2).is_some_and(|copy| copy.prefix.is_some());
    match draft.scheduler_prefix().filter(|prefix| !listed && !is_system_folder(prefix)) {
        Some(prefix) => {
            push_new(&mut draft.links.considered, Library::Pmi2);
            Some(prefix)
        }
        None => draft.take(Library::Pmi2),
    }
}
