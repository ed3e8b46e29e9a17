//! What staff can do about a cup.

use super::StaffUser;
use crate::hub::{cups, policy};
use crate::store::{Code, Cup};
use anyhow::Context;

impl StaffUser {
    /// Newest first.
    pub async fn cups(&self, limit: u32) -> anyhow::Result<Vec<Cup>> {
        self.hub().store.read(move |db| db.all_cups(limit)).await
    }

    async fn find_cup(&self, code: &str) -> anyhow::Result<Cup> {
        let code = Code::typed(code);
        let reading = self.hub().store.read(move |db| db.cup_with_code(&code));
        reading.await?.context("no cup has that code")
    }

    pub async fn rename_cup(&self, code: &str, name: &str) -> anyhow::Result<Cup> {
        let name = policy::cup_name(name)?;
        let cup = self.find_cup(code).await?;
        let action = format!("rename cup {} from {:?} to {name:?}", cup.code, cup.name);
        self.write_audited(action, None, move |db| db.rename_cup(cup.id, &name))
            .await?;
        self.hub().events.note_cups();
        self.find_cup(code).await
    }

    pub async fn close_cup(&self, code: &str) -> anyhow::Result<Cup> {
        let cup = self.find_cup(code).await?;
        let entry = self.audit_entry(format!("close cup {} {:?}", cup.code, cup.name), None);
        let closing = self.user.run_to_completion(move |user| async move {
            let stored_entry = entry.clone();
            cups::end(&user.hub, cup.id, move |db| db.put_audit(&stored_entry)).await?;
            super::log(&entry);
            Ok(())
        });
        closing.await?;
        self.find_cup(code).await
    }
}
