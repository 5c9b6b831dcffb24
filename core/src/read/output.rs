//! What configure's own output says of its run: whose script it is, and whether it ended well.

use super::{
    mentions::{Form, Mention, mention},
    names::Thing,
    text::{Span, lines_in, starts_with_any},
};

#[derive(Default)]
pub(super) struct Output {
    /// The project that the script says it configures.
    pub banner: Option<Mention>,
    /// From configure's first line to its last.
    pub success: Option<Span>,
}

impl Output {
    /// Reads what stands between a command and the next.
    pub fn read(text: &str, part: Span) -> Self {
        let mut output = Self::default();
        // A bundled part's script prints the same banners and last lines as the package's.
        let (mut scripts, mut endings, mut is_ending) = (1, 0, false);
        let (mut first, mut has_parts) = (None, false);
        for (start, line) in lines_in(text, part) {
            let own = line.trim_ascii();
            // Every line that counts starts with one of these.
            if !own.starts_with(['c', 'C', 'm', 'M', '=']) && !own.ends_with(':') {
                continue;
            }
            if output.success.is_some() && starts_with_any(own, &["make", "Making "]) {
                break;
            }
            if starts_with_any(own, &["checking ", "configure: ", "config.status: "]) {
                first.get_or_insert(start);
            }
            if own.starts_with("config.status: ") {
                endings += usize::from(!is_ending);
                is_ending = true;
            } else if own.starts_with("checking ") {
                is_ending = false;
            } else if own.starts_with("configure: running ") && own.contains("/configure") {
                (scripts, is_ending) = (scripts + 1, false);
            }
            if starts_with_any(own, &["configure: error", "config.status: error"])
                || (own.starts_with("configure: exit ") && own != "configure: exit 0")
            {
                output.success = None;
                break;
            } else if matches!(own, "configure: exit 0" | "Configuration completed.")
                || (own.starts_with("config.status: ") && endings >= scripts)
            {
                output.success = Some(first.unwrap_or(start)..start + line.len());
            } else if own.starts_with("checking ") {
                output.success = None;
            }
            has_parts |= starts_with_any(own, &["configure: ===== done with ", "configure: /bin/"]);
            if output.banner.is_none() && scripts == 1 {
                output.banner = banner(text, start + line.len() - line.trim_ascii_start().len(), own);
            }
        }
        // The head of an MPI's log may be missing, and with it the call of the library's script.
        output.banner.take_if(|banner| banner.thing.library().is_some() && has_parts);
        output
    }
}

/// `== Configuring Open MPI`, `Configuring MPICH version 4.2.3`, `UCX build configuration:`
fn banner(text: &str, start: usize, line: &str) -> Option<Mention> {
    let after = |opening: &str| line.strip_prefix(opening).map(|_| start + opening.len());
    let summary = || {
        let name = line.strip_suffix(" configuration:")?;
        Some(start + name.len() - name.trim_start_matches("configure: ").len())
    };
    let at = after("== Configuring ")
        .or_else(|| after("Configuring ").filter(|_| line.contains(" version ")))
        .or_else(summary)?;
    mention(text, at)
        .filter(|mention| matches!(mention.thing, Thing::Package(_)))
        .map(|mention| Mention { form: Form::Banner, ..mention })
}
