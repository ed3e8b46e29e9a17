//! The log: one line an event on standard error, as a message and `key=value` fields.

use std::fmt;
use tracing::{Event, Level, Subscriber};
use tracing_subscriber::fmt::format::Writer;
use tracing_subscriber::fmt::{FmtContext, FormatEvent, FormatFields};
use tracing_subscriber::registry::LookupSpan;

/// The journal adds the time itself, and reads a priority from the start of the line.
struct Journal;

impl<S: Subscriber + for<'a> LookupSpan<'a>, N: for<'a> FormatFields<'a> + 'static> FormatEvent<S, N>
    for Journal
{
    fn format_event(&self, context: &FmtContext<S, N>, mut line: Writer, event: &Event) -> fmt::Result {
        let priority = match *event.metadata().level() {
            Level::ERROR => 3,
            Level::WARN => 4,
            Level::INFO => 6,
            _ => 7,
        };
        write!(line, "<{priority}>")?;
        context.format_fields(line.by_ref(), event)?;
        writeln!(line)
    }
}

pub fn start(verbose: bool) {
    let level = if verbose { Level::DEBUG } else { Level::INFO };
    let log = tracing_subscriber::fmt()
        .with_writer(std::io::stderr)
        .with_max_level(level)
        .log_internal_errors(false);
    match std::env::var_os("JOURNAL_STREAM") {
        Some(_) => log.event_format(Journal).init(),
        None => log.with_target(false).init(),
    }
    std::panic::set_hook(Box::new(|panic| tracing::error!(what = ?panic.to_string(), "panic")));
}
