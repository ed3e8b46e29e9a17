//! Clubs and their members. A club is an audience with a name, a code and an owner.

use super::{ClubName, Code, Db, Label, Name, PlayerId};
use crate::calendar::Moment;
use crate::competition::Audience;
use rusqlite::params;

const CODE_LENGTH: usize = 8;

/// It is also the number of the club's audience.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClubId(pub i64);

impl ClubId {
    pub fn audience(self) -> Audience {
        Audience::Members(self.0)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Club {
    pub id: ClubId,
    pub name: ClubName,
    /// Whoever has it can join.
    pub code: Code,
    /// While the real owner is banned for good, this is the member who joined first.
    pub owner: PlayerId,
    /// In the order that they joined. A banned member is left out until the ban ends.
    pub members: Vec<ClubMember>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClubMember {
    pub player: PlayerId,
    pub name: Name,
    pub label: Option<Label>,
    pub joined_at: Moment,
}

impl Club {
    pub fn member(&self, player: PlayerId) -> Option<&ClubMember> {
        self.members.iter().find(|member| member.player == player)
    }

    pub fn label_of(&self, player: PlayerId) -> Option<&Label> {
        self.member(player)?.label.as_ref()
    }

    /// `None` while the owner is banned.
    pub fn owner_name(&self) -> Option<&Name> {
        self.member(self.owner).map(|member| &member.name)
    }
}

impl Db {
    pub fn club(&self, id: ClubId) -> anyhow::Result<Option<Club>> {
        let sql = "SELECT name, code, owner, EXISTS (SELECT 1 FROM bans WHERE player = owner AND until IS NULL)
                   FROM clubs WHERE id = ?";
        let row: Option<(String, String, PlayerId, bool)> =
            self.query_optional(sql, [id], |row| row.try_into())?;
        let Some((name, code, mut owner, is_owner_gone)) = row else {
            return Ok(None);
        };
        let members = self.club_members(id)?;
        if is_owner_gone && let Some(first) = members.first() {
            owner = first.player;
        }
        Ok(Some(Club {
            id,
            name: ClubName(name),
            code: Code(code),
            owner,
            members,
        }))
    }

    fn club_members(&self, id: ClubId) -> anyhow::Result<Vec<ClubMember>> {
        let sql = "SELECT player, name, label, joined_at FROM audience_members JOIN players ON players.id = player
                   WHERE audience = ? AND NOT EXISTS (SELECT 1 FROM bans WHERE bans.player = players.id AND NOT lapsed)
                   ORDER BY joined_at, player";
        self.query_all(sql, [id], |row| {
            let label: Option<String> = row.get(2)?;
            Ok(ClubMember {
                player: row.get(0)?,
                name: row.get(1)?,
                label: label.map(Label),
                joined_at: row.get(3)?,
            })
        })
    }

    fn clubs(&self, ids: Vec<ClubId>) -> anyhow::Result<Vec<Club>> {
        let mut clubs = Vec::with_capacity(ids.len());
        for id in ids {
            clubs.extend(self.club(id)?);
        }
        Ok(clubs)
    }

    /// In the order that the player joined them.
    pub fn club_ids_of(&self, player: PlayerId) -> anyhow::Result<Vec<ClubId>> {
        let sql = "SELECT id FROM audience_members JOIN clubs ON id = audience WHERE player = ? ORDER BY joined_at, id";
        self.query_column(sql, [player])
    }

    /// In the order that the player joined them.
    pub fn clubs_of(&self, player: PlayerId) -> anyhow::Result<Vec<Club>> {
        self.clubs(self.club_ids_of(player)?)
    }

    pub fn club_with_code(&self, code: &Code) -> anyhow::Result<Option<ClubId>> {
        let sql = "SELECT id FROM clubs WHERE code = ?";
        self.query_optional(sql, [&code.0], |row| row.get(0))
    }

    /// The clubs of the whole arcade, newest first, from below the one numbered `before`.
    pub fn all_clubs(&self, before: i64, limit: u32) -> anyhow::Result<Vec<Club>> {
        let sql = "SELECT id FROM clubs WHERE id < ? ORDER BY id DESC LIMIT ?";
        self.clubs(self.query_column(sql, params![before, limit])?)
    }

    /// Up to `limit` clubs of the whole arcade that have that name.
    pub fn clubs_named(&self, name: &str, limit: u32) -> anyhow::Result<Vec<ClubId>> {
        let sql = "SELECT id FROM clubs WHERE name = ? COLLATE NOCASE LIMIT ?";
        self.query_column(sql, params![name, limit])
    }

    pub fn club_count(&self) -> anyhow::Result<usize> {
        self.query_value("SELECT count(*) FROM clubs", [])
    }

    /// Banned members count too.
    pub fn club_size(&self, club: ClubId) -> anyhow::Result<usize> {
        let sql = "SELECT count(*) FROM audience_members WHERE audience = ?";
        self.query_value(sql, [club])
    }

    pub fn add_club(
        &self,
        name: &ClubName,
        owner: PlayerId,
        now: Moment,
    ) -> anyhow::Result<ClubId> {
        let id = self.query_value("INSERT INTO audiences DEFAULT VALUES RETURNING id", [])?;
        let code = self.unused_club_code()?;
        let sql = "INSERT INTO clubs (id, name, code, owner) VALUES (?, ?, ?, ?)";
        self.execute(sql, params![id, name.as_str(), code.0, owner])?;
        self.add_club_member(id, owner, now)?;
        Ok(id)
    }

    fn unused_club_code(&self) -> anyhow::Result<Code> {
        loop {
            let code = Code::random(CODE_LENGTH);
            if self.club_with_code(&code)?.is_none() {
                return Ok(code);
            }
        }
    }

    pub fn add_club_member(
        &self,
        club: ClubId,
        player: PlayerId,
        now: Moment,
    ) -> anyhow::Result<()> {
        self.add_to_audience(club.0, player, now)
    }

    /// The trigger `club_left` finds a new owner, or ends a club that is empty.
    pub fn drop_club_member(&self, club: ClubId, player: PlayerId) -> anyhow::Result<()> {
        let sql = "DELETE FROM audience_members WHERE player = ? AND audience = ?";
        self.execute(sql, params![player, club])?;
        Ok(())
    }

    pub fn change_club_code(&self, club: ClubId) -> anyhow::Result<()> {
        let code = self.unused_club_code()?;
        self.execute(
            "UPDATE clubs SET code = ? WHERE id = ?",
            params![code.0, club],
        )?;
        Ok(())
    }

    pub fn set_club_owner(&self, club: ClubId, owner: PlayerId) -> anyhow::Result<()> {
        self.execute(
            "UPDATE clubs SET owner = ? WHERE id = ?",
            params![owner, club],
        )?;
        Ok(())
    }

    pub fn set_label(
        &self,
        club: ClubId,
        player: PlayerId,
        label: Option<&Label>,
    ) -> anyhow::Result<()> {
        let sql = "UPDATE audience_members SET label = ? WHERE player = ? AND audience = ?";
        self.execute(sql, params![label.map(Label::as_str), player, club])?;
        Ok(())
    }

    pub fn rename_club(&self, club: ClubId, name: &ClubName) -> anyhow::Result<()> {
        let sql = "UPDATE clubs SET name = ? WHERE id = ?";
        self.execute(sql, params![name.as_str(), club])?;
        Ok(())
    }

    pub fn delete_club(&self, club: ClubId) -> anyhow::Result<()> {
        // The club goes first, so that `club_left` looks for no new owner while the members go.
        self.execute("DELETE FROM clubs WHERE id = ?", [club])?;
        self.execute("DELETE FROM audiences WHERE id = ?", [club])?;
        Ok(())
    }

    /// For a merge, before the memberships move. Where both profiles are members and `into` has no label, it takes
    /// the other's. It has been a member since the first of them joined.
    pub(super) fn pass_clubs_on(&self, from: PlayerId, into: PlayerId) -> anyhow::Result<()> {
        let sql = "UPDATE clubs SET owner = ?2
                   WHERE owner = ?1 AND id IN (SELECT audience FROM audience_members WHERE player = ?1)";
        self.execute(sql, [from, into])?;
        let sql = "UPDATE audience_members AS kept SET label = (
                       SELECT label FROM audience_members WHERE player = ?1 AND audience = kept.audience)
                   WHERE player = ?2 AND label IS NULL";
        self.execute(sql, [from, into])?;
        let sql = "UPDATE audience_members AS kept SET joined_at = other.joined_at FROM audience_members AS other
                   WHERE other.player = ?1 AND kept.player = ?2 AND other.audience = kept.audience
                   AND other.joined_at < kept.joined_at";
        self.execute(sql, [from, into])?;
        Ok(())
    }
}
