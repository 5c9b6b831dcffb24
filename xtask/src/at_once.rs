//! Work side by side.

use std::thread;

use anyhow::{Result, anyhow};
use xshell::Shell;

/// Does `work` for each item, in a thread and a shell of its own. All end before a failure is told.
pub fn at_once<T: Sync>(sh: &Shell, items: &[T], work: impl Fn(&Shell, &T) -> Result<()> + Sync) -> Result<()> {
    thread::scope(|scope| {
        let start = |item| {
            let (sh, work) = (sh.clone(), &work);
            scope.spawn(move || work(&sh, item))
        };
        let running: Vec<_> = items.iter().map(start).collect();
        running.into_iter().try_for_each(|thread| thread.join().map_err(|_| anyhow!("a task panicked"))?)
    })
}
