//! The log: one line an event, in the journal under systemd and on standard error elsewhere.

use std::fs::File;
use std::os::fd::AsFd;
use std::os::unix::fs::MetadataExt;
use tracing::level_filters::LevelFilter;
use tracing_journald::{Priority, PriorityMappings};
use tracing_subscriber::layer::SubscriberExt;
use tracing_subscriber::util::SubscriberInitExt;

pub fn start(verbose: bool) {
    let priorities = PriorityMappings {
        info: Priority::Informational,
        debug: Priority::Debug,
        ..PriorityMappings::new()
    };
    let mut journal = None;
    if stderr_is_the_journal()
        && let Ok(layer) = tracing_journald::layer()
    {
        journal = Some(layer.with_priority_mappings(priorities));
    }
    let plain = journal.is_none().then(|| {
        tracing_subscriber::fmt::layer()
            .with_writer(std::io::stderr)
            .with_target(false)
            .log_internal_errors(false)
    });
    let level = if verbose {
        LevelFilter::DEBUG
    } else {
        LevelFilter::INFO
    };
    tracing_subscriber::registry()
        .with(level)
        .with(journal)
        .with(plain)
        .init();
    std::panic::set_hook(Box::new(|panic| {
        tracing::error!("panic: {:?}", panic.to_string());
    }));
}

/// The variable alone is no proof: a desktop's terminals inherit it.
fn stderr_is_the_journal() -> bool {
    let stderr = std::io::stderr()
        .as_fd()
        .try_clone_to_owned()
        .and_then(|fd| File::from(fd).metadata());
    let Ok(stderr) = stderr else { return false };
    let Ok(stream) = std::env::var("JOURNAL_STREAM") else {
        return false;
    };
    stream == format!("{}:{}", stderr.dev(), stderr.ino())
}

/// Says why the process ends. The journal reads a line's priority from its start.
pub fn fatal(error: &anyhow::Error) {
    let priority = if stderr_is_the_journal() { "<3>" } else { "" };
    for line in crate::term::replace_control_chars(&format!("error: {error:#}")).lines() {
        eprintln!("{priority}{line}");
    }
}
