//! Pairs of items that give a further power when a hero holds both.

use super::items::{Item, Item::*};
use super::powers::{Grants, Power};
use super::table::table;

pub struct PairSpec {
    /// Up to 13 characters.
    pub name: &'static str,
    pub items: [Item; 2],
    /// What the player is told, in up to 40 characters.
    pub description: &'static str,
    pub grants: Grants,
}

impl PairSpec {
    /// The other item of the pair, if `item` is one of the two.
    pub fn partner_of(&self, item: Item) -> Option<Item> {
        let [first, second] = self.items;
        if item == first {
            Some(second)
        } else if item == second {
            Some(first)
        } else {
            None
        }
    }
}

const fn pair(name: &'static str, of: [Item; 2], does: &'static str, grants: Grants) -> PairSpec {
    PairSpec {
        name,
        items: of,
        description: does,
        grants,
    }
}

table! {
    Pair of PairSpec {
        Scald "scald" => pair("Scald", [EmberTome, FrostTome], "fire and frost meet in blasts of steam",
            &[(Power::Steam, 1)]),
        Swarm "swarm" => pair("Swarm", [HydraTooth, SeekersEye], "a shot that hits breaks into two more",
            &[(Power::Fork, 1)]),
        Billiards "billiards" => pair("Billiards", [BoneNeedle, MirrorShard], "each bounce doubles a shot's damage",
            &[(Power::BounceDamage, 1)]),
        Orrery "orrery" => pair("Orrery", [PaleMoon, TwinWisps], "your moons shoot", &[(Power::Orrery, 1)]),
        BloodOath "blood-oath" => pair("Blood Oath", [VampireFang, DoomPact], "rooms cleared unhurt heal you faster",
            &[(Power::Oath, 1)]),
        Thunderclap "thunderclap" => pair("Thunderclap", [StormTome, IronFist], "hits leap twice more, and may stun",
            &[(Power::Chain, 2), (Power::Stun, 10)]),
        Fireworks "fireworks" => pair("Fireworks", [GraveDust, SapperPack], "the slain explode",
            &[(Power::Detonate, 1)]),
        Pestilence "pestilence" => pair("Pestilence", [AdderTome, CinderBoots], "the slain spread fire and venom",
            &[(Power::Plague, 1)]),
        Jackpot "jackpot" => pair("Jackpot", [LoadedDie, MisersRing], "a triple hit that kills may leave a coin",
            &[(Power::Jackpot, 25)]),
        Martyr "martyr" => pair("Martyr", [ThornCrown, RedMist], "being hurt stuns every enemy",
            &[(Power::Martyr, 1)]),
        ShadowDance "shadow-dance" => pair("Shadow Dance", [DuelCape, NightHood], "every kill makes your dodge ready",
            &[(Power::DodgeOnKill, 1)]),
        Juggernaut "juggernaut" => pair("Juggernaut", [RamHorns, HareFoot], "a dodge hits harder, and leaves a mine",
            &[(Power::Trample, 60), (Power::Mines, 1)]),
        SiegeEngine "siege-engine" => pair("Siege Engine", [Cannonball, IronRoots], "your shots burst and knock back",
            &[(Power::Blast, 1), (Power::Shove, 80)]),
        BladeStorm "blade-storm" => pair("Blade Storm", [GhostBlade, Whetstone], "two moons of steel circle you",
            &[(Power::Orbitals, 2)]),
    }
}
