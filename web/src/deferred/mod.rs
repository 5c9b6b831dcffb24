//! All that the first line does not need: diagnosis, detection and exports. Only the second module may call [`answer`].

mod call;
mod check;
mod difference;
mod install;
mod like;
mod markdown;
mod text;

pub use self::call::{Answer, Audit, Call, Fix, Outcome, Reading, Reply, Task};
use self::text::Text;
use crate::model::answers;

/// `files` are the contents of the call's attachments.
pub fn answer(call: &Call, files: &[Vec<u8>]) -> Answer {
    let request = answers::request(&answers::read(&call.request));
    let texts = || Text::all(call, files);
    let reply = match call.task {
        Task::Check => check::outcome(&texts(), &request).map(Reply::Checked),
        Task::Like => like::reading(&texts(), &request, &call.locked).map(Reply::Like),
        Task::Detect => detect(&call.text).map(Reply::Detected),
        Task::Probe => Ok(Reply::Probe(mpiconf::verify_probe(&call.text.split_whitespace().collect::<Vec<_>>()))),
        Task::Export => call.text.parse().and_then(|format| mpiconf::export(&request, format)).map(Reply::Exported),
    };
    reply.map_err(|error| error.to_string())
}

fn detect(output: &str) -> Result<Reading, mpiconf::Error> {
    let node = mpiconf::detect(output)?;
    let seen = node.answers.iter().map(|answer| format!("{}: {} ({})", answer.key, answer.value, answer.seen));
    Ok(Reading { answers: answers::written(&node.request.pairs()), notes: seen.chain(node.notes).collect() })
}
