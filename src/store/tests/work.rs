//! Counts the work that SQLite does, which unlike time is the same on every machine.

use crate::store::Db;
use rusqlite::StatementStatus;
use std::cell::RefCell;
use std::collections::HashSet;

thread_local! {
    /// The statements that have been run since [`steps_of`] began. `None` outside it.
    static STATEMENTS: RefCell<Option<HashSet<String>>> = RefCell::default();
}

pub fn note_statement(sql: &str) {
    STATEMENTS.with_borrow_mut(|statements| {
        if let Some(statements) = statements {
            statements.insert(sql.into());
        }
    });
}

/// The steps of SQLite's virtual machine that `work` takes.
pub fn steps_of<T>(db: &Db, work: impl FnOnce() -> anyhow::Result<T>) -> i32 {
    // Each statement counts its own steps, for as long as it stays in the cache.
    db.sql.flush_prepared_statement_cache();
    db.sql.set_prepared_statement_cache_capacity(1000);
    STATEMENTS.set(Some(HashSet::new()));
    work().unwrap();
    let mut steps = 0;
    for sql in STATEMENTS.take().unwrap() {
        let statement = db.sql.prepare_cached(&sql).unwrap();
        steps += statement.get_status(StatementStatus::VmStep);
    }
    steps
}
