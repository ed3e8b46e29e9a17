//! The twists of a daily, which has one boon and one bane.

use super::levels::{RuleChange, change};
use super::powers::Power;
use super::table::table;

table! {
    Boon of RuleChange {
        Heirlooms "heirlooms" => change("Heirlooms", "you start with a pair of items",
            |rules| rules.starts_with_pair = true),
        Ricochet "ricochet" => change("Ricochet", "shots fly far, and bounce off walls",
            |rules| rules.powers = &[(Power::Bounce, 3), (Power::Reach, 50)]),
        Gunpowder "gunpowder" => change("Gunpowder", "the slain explode",
            |rules| rules.powers = &[(Power::Detonate, 1)]),
        Moonlight "moonlight" => change("Moonlight", "two moons circle you, and stop bolts",
            |rules| rules.powers = &[(Power::Orbitals, 2)]),
        Tumbler "tumbler" => change("Tumbler", "dodges come twice as often, and leave mines",
            |rules| rules.powers = &[(Power::Nimble, 50), (Power::Mines, 1)]),
        Lightning "lightning" => change("Lightning", "hits leap to another enemy",
            |rules| rules.powers = &[(Power::Chain, 1)]),
    }
}

table! {
    Bane of RuleChange {
        ThreeHearts "three-hearts" => change("Three hearts", "you start with 3 health",
            |rules| rules.max_starting_health = 3),
        BlackIce "black-ice" => change("Black ice", "every fight is on ice",
            |rules| rules.is_icy = true),
        BloodMoney "blood-money" => change("Blood money", "shops take health for their items",
            |rules| rules.shops_take_health = true),
        Spite "spite" => change("Spite", "the slain burst into bolts",
            |rules| rules.slain_burst = true),
        Horde "horde" => change("Horde", "waves are far larger, and enemies frailer", |rules| {
            rules.foes.0 += 4;
            rules.foes.1 += 4;
            rules.toughness.scale(70);
        }),
        Menagerie "menagerie" => change("Menagerie", "enemies of every floor mix in each wave", |rules| {
            rules.strangers += 3;
            rules.foes.0 -= 2;
            rules.foes.1 -= 2;
        }),
    }
}
