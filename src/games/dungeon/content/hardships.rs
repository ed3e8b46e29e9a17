//! The ladder's hardships. Each rung has its own, and those of all the rungs below.

use super::levels::{RuleChange, change};
use super::table::table;

table! {
    /// The lowest rung first. None may shorten a wind-up: a warning is as long on every rung.
    Hardship of RuleChange {
        Champions "champions" => change("Champions", "one enemy in ten is a champion", |rules| {
            rules.champion_chance = 10;
            rules.perilous_champion_chance = 20;
        }),
        DearShops "dear-shops" => change("Dear shops", "shops ask half as much again",
            |rules| rules.price_percent = 150),
        NoRespite "no-respite" => change("No respite", "a boss leaves no heart",
            |rules| rules.boss_heart = false),
        Guards "guards" => change("Guards", "every boss brings two guards",
            |rules| rules.boss_guards = 2),
        Reinforcements "reinforcements" => change("Reinforcements", "more rooms have a second wave",
            |rules| rules.second_wave.first_floor += 30),
        Rage "rage" => change("Rage", "bosses rage from the start",
            |rules| rules.bosses_start_enraged = true),
        Famine "famine" => change("Famine", "cleared rooms leave no hearts",
            |rules| rules.heart_chance = 0),
        Restless "restless" => change("Restless", "enemies walk faster, and rest less between attacks",
            |rules| rules.pace.first_floor += 25),
        ThickHides "thick-hides" => change("Thick hides", "enemies have 15% more health",
            |rules| rules.toughness.scale(115)),
        Strangers "strangers" => change("Strangers", "an enemy from another floor joins every wave",
            |rules| rules.strangers += 1),
        OldWound "old-wound" => change("Old wound", "you start with 1 less health",
            |rules| rules.health_lost = 1),
        Undying "undying" => change("The Undying", "the slain Tyrant rises again",
            |rules| rules.has_finale = true),
    }
}
