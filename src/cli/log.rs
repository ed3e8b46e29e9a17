//! The log: one line an event, in the journal under systemd and on standard error elsewhere.

use tracing::level_filters::LevelFilter;
use tracing_subscriber::layer::SubscriberExt;
use tracing_subscriber::util::SubscriberInitExt;

pub fn start(verbose: bool) {
    let journal = std::env::var_os("JOURNAL_STREAM").and_then(|_| tracing_journald::layer().ok());
    let plain = tracing_subscriber::fmt::layer()
        .with_writer(std::io::stderr)
        .with_target(false)
        .log_internal_errors(false);
    let (plain, level) =
        (journal.is_none().then_some(plain), if verbose { LevelFilter::DEBUG } else { LevelFilter::INFO });
    let journal = journal.map(|journal| journal.with_priority_mappings(priorities()));
    tracing_subscriber::registry().with(level).with(journal).with(plain).init();
    std::panic::set_hook(Box::new(|panic| tracing::error!("panic: {:?}", panic.to_string())));
}

fn priorities() -> tracing_journald::PriorityMappings {
    use tracing_journald::{Priority, PriorityMappings};
    PriorityMappings { info: Priority::Informational, debug: Priority::Debug, ..PriorityMappings::new() }
}

/// Says why the process ends. The journal reads a line's priority from its start.
pub fn fatal(error: &anyhow::Error) {
    let priority = if std::env::var_os("JOURNAL_STREAM").is_some() { "<3>" } else { "" };
    crate::term::harmless(&format!("error: {error:#}"))
        .lines()
        .for_each(|line| eprintln!("{priority}{line}"));
}
