//! What the arcade needs to know of the dungeon: its levels, keys, help text and metrics.

use super::achievements::ACHIEVEMENTS;
use super::content::{Class, Hardship};
use crate::game::{
    Action, GameSetting, GameSpec, HeroSpec, Hold, KeyHelp, Level, Multiplayer, Pace, Ranking, Rung,
};
use crate::term::{Key, Role};
use ratatui::layout::Size;

const MOVE_KEYS: KeyHelp = KeyHelp::new("{up}{left}{down}{right}", "move");
const AIM_KEYS: KeyHelp =
    KeyHelp::new("{attack-up}{attack-left}{attack-down}{attack-right}", "aim");
/// For a level on which everything is taken by touch.
pub const FOOTER_WITHOUT_TAKING: &[KeyHelp] =
    &[MOVE_KEYS, AIM_KEYS, KeyHelp::new("{attack}", "attack")];

/// The table of heroes, in the core's terms. A constant cannot be built with an iterator, hence the `while`.
const HEROES: [HeroSpec; Class::ALL.len()] = {
    let mut heroes = [const {
        HeroSpec {
            name: "",
            about: "",
        }
    }; Class::ALL.len()];
    let mut index = 0;
    while index < heroes.len() {
        heroes[index] = HeroSpec {
            name: Class::ALL[index].id(),
            about: Class::ALL[index].entry().about,
        };
        index += 1;
    }
    heroes
};

/// The table of hardships, likewise.
const RUNGS: [Rung; Hardship::ALL.len()] = {
    let mut rungs = [Rung {
        name: "",
        about: "",
    }; Hardship::ALL.len()];
    let mut index = 0;
    while index < rungs.len() {
        let hardship = Hardship::ALL[index].entry();
        rungs[index] = Rung {
            name: hardship.name,
            about: hardship.about,
        };
        index += 1;
    }
    rungs
};

const fn level(name: &'static str, about: &'static str, medals: [u32; 3]) -> Level {
    Level {
        name,
        about,
        edition: 3,
        medals: Some(medals),
        heroes: &HEROES,
        rungs: &[],
    }
}

const fn attack(name: &'static str, key: Key) -> Action {
    Action::new(name, key).held(Hold::Attack)
}

pub static SPEC: GameSpec = GameSpec {
    name: "dungeon",
    title: "Dungeon",
    tagline: "A real-time twin-stick roguelite",
    color: Role::Red,
    pace: Pace::REAL_TIME,
    multiplayer: Multiplayer::Coop,
    ranking: Ranking::Score,
    min_size: Size::new(80, 22),
    objective: "Fight from room to room, and slay the boss of every floor.",
    levels: &[
        level(
            "easy",
            "three floors, gentler enemies",
            [3000, 10_000, 13_500],
        ),
        level(
            "normal",
            "four floors down to the Tyrant",
            [3000, 12_000, 20_000],
        ),
        level(
            "hard",
            "five fast floors, few hearts",
            [3000, 12_000, 27_000],
        ),
        Level {
            rungs: &RUNGS,
            ..level("ladder", "twelve rungs, each harder", [4, 8, 12])
        },
        Level {
            edition: 1,
            heroes: &[],
            ..level("classic", "one short floor, no items", [600, 3000, 3500])
        },
    ],
    default_level: "normal",
    newcomer_level: Some("easy"),
    daily_level: "normal",
    daily_edition: 3,
    custom: None,
    course: None,
    actions: &[
        Action::letter("up", 'w')
            .positional()
            .held(Hold::WalkVertically),
        Action::letter("left", 'a')
            .positional()
            .held(Hold::WalkHorizontally),
        Action::letter("down", 's')
            .positional()
            .held(Hold::WalkVertically),
        Action::letter("right", 'd')
            .positional()
            .held(Hold::WalkHorizontally),
        attack("attack-up", Key::Up),
        attack("attack-left", Key::Left),
        attack("attack-down", Key::Down),
        attack("attack-right", Key::Right),
        attack("attack", Key::Char(' ')),
        Action::letter("stop", 'x').positional().held(Hold::Stop),
        Action::letter("dodge", 'e')
            .also(&[Key::Enter])
            .positional(),
        Action::letter("ability", 'f').positional(),
        Action::letter("item", 'c').positional(),
        Action::new("switch", Key::Tab)
            .also(&[Key::Char('q')])
            .positional(),
        Action::new("menu", Key::Esc),
    ],
    controls: &[
        KeyHelp::new(
            "{up} {left} {down} {right}",
            "move; press two together for a diagonal",
        ),
        KeyHelp::new("{dodge}", "dodge (not on classic)"),
        KeyHelp::new("{attack}", "take, buy or go down; else attack ahead"),
        KeyHelp::new("{ability}, {item}", "use your ability, or your active item"),
        KeyHelp::new(
            "{attack-up} {attack-left} {attack-down} {attack-right}",
            "aim an attack yourself",
        ),
        KeyHelp::new("mouse", "hold left to aim; right dodges"),
        KeyHelp::new("{switch}", "choose the other weapon"),
        KeyHelp::new("{stop}", "stop walking"),
        KeyHelp::solo("{menu}", "pause, and list your items"),
    ],
    footer: &[MOVE_KEYS, AIM_KEYS, KeyHelp::new("{attack}", "take")],
    play_again_key: 'r',
    choices: &[GameSetting {
        name: "attack",
        about: "whether the hero attacks unasked",
        values: &["auto", "manual"],
    }],
    rules: &[
        "Doors stay shut while enemies live. Every hit costs 1 health, and leaves you safe for a second.",
        "Your hero attacks the nearest enemy unasked, with a weapon for afar or one for close by; on classic you \
         attack yourself. A dodge goes through anything, and is ready again in a second and a half.",
        "Pink hurts, and an enemy has a pink outline before it attacks. Dots show its aim, and a ring shows ground about to burst.",
        "Rocks stop everything but fliers, and pits only feet. Each kind of floor has a hazard, which rests once \
         the room is cleared.",
        "Treasure rooms and bosses offer gifts, of which you take one. Shops take coins, altars take health, and a \
         gong starts a trial. Walk near a thing to read it, and press {attack} to take it.",
        "Every floor hides a room behind a cracked wall: attack the crack once the room is quiet.",
        "In co-op the party shares its coins and goes through doors together. Stand by a fallen friend to revive them.",
    ],
    scoring: "1,000 a floor cleared, 5 to 40 a kill (three times that a champion), 500 a boss (1,000 on the last floor), 25 \
              a room, 250 a treasure room, 300 a secret, a trial or a perilous floor, 3 for each second under a \
              floor's par, and on a win 100 for each health kept. Summoned enemies \
              are worth nothing. Lost runs rank too.",
    game_over: "Your health runs out; in co-op, everyone's.",
    generation: "A floor is a tree of rooms on a 7×7 grid, with the boss in a far dead end. The seed and the stairs \
                 that you take settle every room, enemy and drop.",
    metrics: &[
        ("floor", "the deepest floor reached"),
        ("kills", "enemies slain, but for summoned ones"),
        ("items", "items held at the end"),
        ("killed_by", "what dealt the last blow"),
        (
            "hero",
            "who was played; a team's joined by +; null on classic",
        ),
        ("hits", "hits taken"),
        ("spared", "hits undone by a dodge that came just after them"),
        ("dodges", "dodges that went through something harmful"),
        ("pairs", "pairs of items made"),
        ("secrets", "secret rooms opened"),
        ("trials", "trials passed"),
        ("perils", "perilous floors cleared"),
        ("bargains", "items bought with health"),
        ("champions", "champions slain"),
        ("flawless", "bosses slain without taking a hit"),
        (
            "guardians",
            "the bosses slain above the last floor, joined by +",
        ),
    ],
    achievements: &ACHIEVEMENTS,
};
