//! Which rungs of a ladder are open to a player: the first, and those up to the one above their highest win.

use crate::game::{GameSpec, Level};
use crate::hub::User;
use anyhow::ensure;

/// It is 0 on a level that is no ladder.
pub async fn highest_open_rung(user: &User, spec: &GameSpec, level: &Level) -> anyhow::Result<u8> {
    if !level.is_ladder() {
        return Ok(0);
    }
    let owner = user.session.owner();
    let mut wins = user.hub.store.read(move |db| db.rungs_won(owner)).await?;
    wins.retain(|won| won.game == spec.name && won.level == level.name);
    let highest_won = wins.iter().map(|won| won.rung).max().unwrap_or(0);
    let top = level.rungs.len() as u8;
    Ok(top.min(highest_won + 1))
}

/// The rung that was asked for if it is open, or the highest open one if none was.
pub(super) async fn choose_rung(
    user: &User,
    spec: &GameSpec,
    level: &Level,
    asked_for: Option<u8>,
) -> anyhow::Result<u8> {
    let highest = highest_open_rung(user, spec, level).await?;
    let Some(rung) = asked_for else {
        return Ok(highest);
    };
    ensure!(
        level.rung(rung).is_some(),
        "{} has no rung {rung}",
        level.name
    );
    ensure!(
        rung <= highest,
        "rung {rung} is not open to you yet; a win on rung {highest} opens the next"
    );
    Ok(rung)
}
