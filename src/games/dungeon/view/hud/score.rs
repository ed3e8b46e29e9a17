//! The sidebar's score, clock and coins, and in a challenge how they compare with the rival's.

use crate::game::{Scene, clock_text};
use crate::games::dungeon::frame::PartyStatus;
use crate::games::dungeon::view::panels::{PanelWriter, truncate};
use crate::term::{Look, Role, Screen};
use crate::words::count;
use std::cmp::Ordering;

#[derive(PartialEq)]
pub struct Counters {
    score: i64,
    /// In whole seconds, so that the panel is drawn only once in each.
    seconds: u64,
    /// `None` on a level of one floor, which has no shop.
    coins: Option<u16>,
}

impl Counters {
    pub const MIN_HEIGHT: u16 = 2;

    pub fn new(status: &PartyStatus, scene: &Scene) -> Self {
        Self {
            score: scene.pause_charge.applied_to_score(status.score.into()),
            seconds: scene.now.saturating_sub(status.frozen_millis.into()) / 1000,
            coins: (status.floors > 1).then_some(status.coins),
        }
    }

    /// Coins get a row of their own if there is one to spare, and otherwise share the clock's.
    pub fn height(&self, spare_rows: u16) -> u16 {
        if self.coins.is_some() && spare_rows > 0 {
            Self::MIN_HEIGHT + 1
        } else {
            Self::MIN_HEIGHT
        }
    }

    pub fn draw(&self, screen: &mut Screen, look: &Look) {
        let has_row_for_coins = screen.size().height > Self::MIN_HEIGHT;
        let mut writer = PanelWriter::new(screen, look);
        writer.put("Score", Role::Muted);
        end_row_with(&mut writer, &self.score.to_string(), Role::Text);

        match self.coins {
            Some(coins) if !has_row_for_coins => writer.put(&format!("${coins}"), Role::Yellow),
            _ => writer.put("Time", Role::Muted),
        }
        end_row_with(&mut writer, &clock_text(self.seconds * 1000), Role::Text);

        if has_row_for_coins && let Some(coins) = self.coins {
            writer.put("Coins", Role::Muted);
            end_row_with(&mut writer, &coins.to_string(), Role::Yellow);
        }
    }
}

/// How far the run is ahead of the recorded run that it challenges.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ChallengeLead {
    pub floors: i32,
    pub points: i64,
}

impl ChallengeLead {
    pub(super) const HEIGHT: u16 = 2;

    pub(super) fn draw(&self, screen: &mut Screen, rival: &str, look: &Look) {
        let mut writer = PanelWriter::new(screen, look);
        let width = writer.columns_left();
        let rival = truncate(rival, width - "v ".len());
        let versus = if "vs ".len() + rival.chars().count() <= width {
            "vs "
        } else {
            "v "
        };
        writer.put(versus, Role::Muted);
        writer.put(&rival, Role::Text);
        writer.next_line();

        // Points decide only between runs on the same floor.
        let order = self.floors.cmp(&0).then(self.points.cmp(&0));
        let (symbol, word, role) = match order {
            Ordering::Greater => ("▲", "ahead", Role::Green),
            Ordering::Less => ("▼", "behind", Role::Red),
            Ordering::Equal => ("=", "level", Role::Text),
        };
        let standing = match self.floors.unsigned_abs() {
            0 => format!("{symbol} {word}"),
            floors => format!("{symbol} {}", count(floors, "floor")),
        };
        writer.bold(&standing, role);
        end_row_with(&mut writer, &format!("{:+}", self.points), role);
    }
}

fn end_row_with(writer: &mut PanelWriter, value: &str, role: Role) {
    writer.align_right(value);
    writer.bold(value, role);
    writer.next_line();
}
