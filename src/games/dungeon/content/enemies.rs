//! Every enemy and boss: how it moves and attacks. A boss's arena is the layout of its id.

use super::super::space::TILE;
use super::enemy_spec::{
    Attack, Attack::*, EnemyMove, EnemySpec, FUSE_STEPS, Gait, Quirk, Rank, Rank::*,
};
use super::realms::Realm::*;
use super::table::table;

/// A move that attacks once, after `wind_up` steps of warning.
const fn once(wind_up: u16, attack: Attack<Kind>) -> EnemyMove<Kind> {
    EnemyMove {
        wind_up,
        attack,
        volleys: 1,
        gap: 1,
    }
}

/// A move that attacks `volleys` times, `gap` steps apart.
const fn volleys(wind_up: u16, volleys: u16, gap: u16, attack: Attack<Kind>) -> EnemyMove<Kind> {
    EnemyMove {
        wind_up,
        attack,
        volleys,
        gap,
    }
}

const fn fan(bolts: i32, apart: i32, speed: i32) -> Attack<Kind> {
    Fan {
        bolts,
        apart,
        speed,
    }
}

const fn ring(bolts: i32, twist: i32, speed: i32) -> Attack<Kind> {
    Ring {
        bolts,
        twist,
        speed,
    }
}

/// A charge that is long enough to cross the room.
const fn charge(speed: i32) -> Attack<Kind> {
    Charge { speed, steps: 90 }
}

const fn summon(kind: Kind, count: usize) -> Attack<Kind> {
    Summon { kind, count }
}

/// The defaults of an ordinary enemy.
const fn small(name: &'static str, rank: Rank, about: &'static str) -> EnemySpec<Kind> {
    EnemySpec {
        name,
        about,
        rank,
        health: 3,
        speed: 16,
        radius: TILE * 9 / 20,
        gait: Gait::Chase,
        points: 10,
        rest: 0,
        moves: &[],
        enraged_moves: &[],
        quirk: Quirk::None,
    }
}

/// The defaults of a boss.
const fn boss(name: &'static str, rank: Rank, about: &'static str) -> EnemySpec<Kind> {
    EnemySpec {
        health: 130,
        speed: 13,
        radius: TILE * 19 / 20,
        points: 500,
        rest: 80,
        ..small(name, rank, about)
    }
}

const SMITE: Attack<Kind> = Smite {
    radius: TILE * 5 / 4,
};

table! {
    Kind of EnemySpec<Kind> {
        Walker "walker" => small("a walker", Roamer(Crypt), "Plods after you."),
        Runner "runner" => EnemySpec { health: 2, speed: 26, ..small("a runner", Roamer(Crypt), "Is fast and frail.") },
        Archer "archer" => EnemySpec { speed: 15, gait: Gait::Stalk, points: 20, rest: 85,
            moves: &[once(36, fan(1, 0, 52))],
            ..small("an archer", Roamer(Crypt), "Keeps its distance, and shoots.") },
        Bat "bat" => EnemySpec { health: 2, speed: 21, gait: Gait::Fly, points: 15,
            ..small("a bat", Roamer(Crypt), "Weaves over rocks and pits.") },

        Slime "slime" => EnemySpec { health: 4, speed: 12, radius: TILE / 2, quirk: Quirk::Splits(Kind::Slimelet),
            ..small("a slime", Roamer(Warrens), "Splits into two slimelets.") },
        Slimelet "slimelet" => EnemySpec { health: 1, speed: 22, radius: TILE * 7 / 20, points: 5,
            ..small("a slimelet", Offspring, "Is small and quick.") },
        Spider "spider" => EnemySpec { health: 2, speed: 19, points: 15, rest: 70,
            moves: &[once(38, Charge { speed: 75, steps: 26 })],
            ..small("a spider", Roamer(Warrens), "Creeps close, and pounces.") },
        Puffcap "puffcap" => EnemySpec { speed: 0, gait: Gait::Stand, points: 15, rest: 170,
            moves: &[once(44, ring(5, 6, 26))],
            ..small("a puffcap", Roamer(Warrens), "Stands, and puffs slow rings of spores.") },
        Mole "mole" => EnemySpec { speed: 11, points: 20, rest: 150, moves: &[once(36, Leap { radius: TILE })],
            ..small("a mole", Roamer(Warrens), "Digs, and comes up under you.") },

        Charger "charger" => EnemySpec { health: 5, speed: 12, radius: TILE / 2, points: 25, rest: 70,
            moves: &[once(42, charge(80))],
            ..small("a charger", Roamer(Vault), "Runs down a lane, and is dazed at its end.") },
        Frostling "frostling" => EnemySpec { speed: 14, gait: Gait::Stalk, points: 20, rest: 130,
            moves: &[once(40, fan(3, 7, 38))],
            ..small("a frostling", Roamer(Vault), "Keeps its distance, and throws three at once.") },
        Wisp "wisp" => EnemySpec { health: 2, speed: 17, gait: Gait::Fly, points: 15, quirk: Quirk::Bursts,
            ..small("a wisp", Roamer(Vault), "Drifts at you, and dies in a ring of bolts.") },
        Sentinel "sentinel" => EnemySpec { health: 3, speed: 10, radius: TILE / 2, points: 30, rest: 120,
            quirk: Quirk::Armoured, moves: &[once(60, Fissure { radius: TILE * 3 / 4 })],
            ..small("a sentinel", Roamer(Vault), "Splits the ground. Is armoured but while it does.") },

        Crab "crab" => EnemySpec { speed: 15, radius: TILE / 2, points: 25, rest: 50, quirk: Quirk::Armoured,
            moves: &[once(40, Charge { speed: 70, steps: 24 })],
            ..small("a crab", Roamer(Cistern), "Is armoured until it lunges.") },
        Eel "eel" => EnemySpec { speed: 18, gait: Gait::Stalk, points: 20, rest: 100, moves: &[once(42, charge(105))],
            ..small("an eel", Roamer(Cistern), "Hangs back, then darts across the room.") },
        Siren "siren" => EnemySpec { speed: 13, gait: Gait::Stalk, points: 25, rest: 140,
            moves: &[once(40, Seeker { speed: 30 })],
            ..small("a siren", Roamer(Cistern), "Sings bolts that follow you.") },
        Toad "toad" => EnemySpec { health: 4, speed: 8, radius: TILE / 2, points: 25, rest: 110,
            moves: &[once(36, Leap { radius: TILE * 5 / 4 }), once(36, fan(1, 0, 50))],
            ..small("a toad", Roamer(Cistern), "Leaps on you, and spits.") },

        Turret "turret" => EnemySpec { health: 4, speed: 0, gait: Gait::Stand, points: 20, rest: 155,
            moves: &[once(36, ring(4, 8, 38)), once(36, fan(3, 6, 38))],
            ..small("a turret", Roamer(Sanctum), "Stands, and fires crosses and fans.") },
        Summoner "summoner" => EnemySpec { health: 5, speed: 14, gait: Gait::Stalk, points: 40, rest: 130,
            moves: &[once(48, summon(Kind::Bat, 1)), once(36, Smite { radius: TILE })],
            ..small("a summoner", Roamer(Sanctum), "Calls bats, and bursts the ground under you.") },
        Acolyte "acolyte" => EnemySpec { health: 4, speed: 17, points: 25, rest: 150,
            moves: &[once(50, Mend { percent: 25 })],
            ..small("an acolyte", Roamer(Sanctum), "Follows you, and heals the others.") },
        Phantom "phantom" => EnemySpec { speed: 9, gait: Gait::Fly, points: 25, rest: 80,
            moves: &[volleys(38, 2, 12, fan(1, 0, 50)), once(36, Blink)],
            ..small("a phantom", Roamer(Sanctum), "Shoots twice, and is somewhere else.") },

        Bomber "bomber" => EnemySpec { speed: 24, points: 20, moves: &[once(FUSE_STEPS, Explode { radius: TILE * 2 })],
            ..small("a bomber", Roamer(Furnace), "Runs up to you and explodes.") },
        Imp "imp" => EnemySpec { health: 2, speed: 18, gait: Gait::Fly, points: 20, rest: 120,
            moves: &[once(38, fan(1, 0, 54))],
            ..small("an imp", Roamer(Furnace), "Flies, and throws fire.") },
        Salamander "salamander" => EnemySpec { speed: 20, points: 20, quirk: Quirk::Smoulders,
            ..small("a salamander", Roamer(Furnace), "Leaves burning ground behind it.") },
        Golem "golem" => EnemySpec { health: 8, speed: 11, radius: TILE * 11 / 20, points: 35, rest: 110,
            moves: &[once(60, Stomp { radius: TILE * 2 }), once(44, ring(6, 5, 34))],
            ..small("a golem", Roamer(Furnace), "Is slow and tough. Stomps, and sheds embers.") },

        Gaoler "gaoler" => EnemySpec {
            moves: &[once(48, charge(80)), once(40, ring(8, 4, 38)), once(66, Stomp { radius: TILE * 5 / 2 })],
            enraged_moves: &[once(48, charge(95)), volleys(40, 2, 36, ring(10, 3, 40)), once(48, charge(95)),
                    volleys(36, 3, 30, SMITE)],
            ..boss("the Gaoler", Guardian(Crypt), "Charges and stomps. A pillar stuns him, once.") },
        Lich "lich" => EnemySpec { health: 110, gait: Gait::Stalk,
            moves: &[volleys(36, 3, 36, SMITE), volleys(40, 3, 14, fan(1, 0, 55)), once(48, summon(Kind::Walker, 2))],
            enraged_moves: &[volleys(36, 5, 28, SMITE), volleys(40, 2, 40, ring(10, 3, 38)), once(48, summon(Kind::Archer, 1))],
            ..boss("the Lich", Guardian(Crypt), "Raises the dead, and herds you on to the spikes.") },
        Broodmother "broodmother" => EnemySpec { health: 110, speed: 15,
            moves: &[once(40, fan(3, 6, 44)), once(44, summon(Kind::Spider, 2)), volleys(40, 2, 30, fan(4, 7, 40))],
            enraged_moves: &[volleys(40, 2, 30, fan(5, 6, 42)), once(44, summon(Kind::Spider, 2)), once(48, charge(85))],
            ..boss("the Broodmother", Guardian(Warrens), "Spits and hatches, while her webs hold you.") },
        Glutton "glutton" => EnemySpec { health: 115, speed: 10,
            moves: &[once(40, Leap { radius: TILE * 7 / 4 }), once(40, ring(8, 4, 32)),
                     once(44, summon(Kind::Slimelet, 3))],
            enraged_moves: &[once(36, Leap { radius: TILE * 7 / 4 }), volleys(40, 2, 40, ring(10, 3, 34)),
                    once(36, Leap { radius: TILE * 7 / 4 }), once(44, summon(Kind::Slime, 1))],
            ..boss("the Glutton", Guardian(Warrens), "Leaps on you. Its slimes must go round the pits.") },
        Stag "stag" => EnemySpec { health: 120, speed: 15, rest: 70,
            moves: &[once(48, charge(90)), once(40, Hail { radius: TILE, marks: 5 }), once(40, fan(5, 6, 40))],
            enraged_moves: &[once(48, charge(105)), once(48, charge(105)), volleys(40, 2, 40, Hail { radius: TILE, marks: 5 }),
                    volleys(40, 2, 30, fan(5, 6, 42))],
            ..boss("the Rime Stag", Guardian(Vault), "Charges over a frozen lake, under falling ice.") },
        Leviathan "leviathan" => EnemySpec { health: 120, speed: 8,
            moves: &[once(50, Wave { speed: 34 }), volleys(40, 2, 30, Seeker { speed: 30 }),
                     once(40, Leap { radius: TILE * 3 / 2 })],
            enraged_moves: &[volleys(50, 2, 90, Wave { speed: 36 }), once(40, Leap { radius: TILE * 3 / 2 }),
                    volleys(40, 2, 30, fan(5, 6, 40)), once(44, summon(Kind::Eel, 1))],
            ..boss("the Leviathan", Guardian(Cistern), "Dives in a whirlpool, and sends waves with one gap.") },
        Watcher "watcher" => EnemySpec { health: 120, speed: 9, gait: Gait::Fly,
            moves: &[volleys(44, 6, 20, ring(3, 4, 34)), volleys(44, 5, 8, fan(1, 0, 65))],
            enraged_moves: &[volleys(44, 7, 20, ring(4, -3, 34)), volleys(44, 4, 9, fan(3, 9, 56)),
                    once(44, summon(Kind::Bat, 2))],
            ..boss("the Watcher", Guardian(Sanctum), "Fires spirals, which the mirrors send back.") },
        Smith "smith" => EnemySpec { health: 135,
            moves: &[once(44, Fissure { radius: TILE }), once(66, Stomp { radius: TILE * 5 / 2 }),
                     volleys(40, 2, 26, fan(3, 7, 46))],
            enraged_moves: &[once(40, Fissure { radius: TILE }), volleys(40, 2, 36, ring(10, 3, 38)),
                    once(40, Fissure { radius: TILE }), once(44, summon(Kind::Imp, 2))],
            ..boss("the Smith", Guardian(Furnace), "Splits the floor. Lead him over his own vents.") },
        Tyrant "tyrant" => EnemySpec { health: 160, speed: 15, points: 1000, rest: 70,
            moves: &[volleys(40, 2, 30, fan(5, 6, 44)), once(48, charge(90)), volleys(36, 3, 30, SMITE)],
            enraged_moves: &[volleys(44, 3, 36, ring(10, 3, 40)), once(48, charge(100)), once(44, summon(Kind::Bomber, 2)),
                    once(50, Wave { speed: 38 }), volleys(36, 4, 28, Smite { radius: TILE * 3 / 2 })],
            ..boss("the Tyrant", FinalBoss, "Has every trick, and breaks the pillars that hide you.") },
        Undying "undying" => EnemySpec { health: 90, speed: 12, gait: Gait::Fly, points: 1000,
            moves: &[volleys(44, 2, 40, Hail { radius: TILE, marks: 5 }), volleys(40, 2, 30, Seeker { speed: 30 }),
                     once(44, Fissure { radius: TILE })],
            enraged_moves: &[once(40, Leap { radius: TILE * 7 / 4 }), volleys(44, 5, 22, ring(4, 3, 32)),
                    volleys(44, 2, 40, Hail { radius: TILE, marks: 5 }), once(50, Wave { speed: 34 }),
                    once(44, summon(Kind::Wisp, 2))],
            ..boss("the Undying", Finale, "Is the Tyrant's bones. It flies, and brings the roof in.") },
    }
}

impl Kind {
    pub fn of_rank(rank: Rank) -> Vec<Self> {
        Self::ALL
            .iter()
            .copied()
            .filter(|kind| kind.rank == rank)
            .collect()
    }
}
