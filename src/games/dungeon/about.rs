//! The dungeon's description.

use crate::game::{About, Binding, Level, Pace, Ranking, Together};
use crate::term::Role;
use ratatui::layout::Size;

pub static ABOUT: About = About {
    name: "dungeon",
    title: "Dungeon",
    tagline: "A real-time twin-stick roguelite",
    color: Role::Red,
    pace: Pace::RealTime { film_step: 83 },
    together: Together::Coop,
    objective: "Fight from room to room, and slay the boss of every floor.",
    levels: &[
        Level {
            name: "easy",
            about: "three floors, gentler enemies",
            edition: 1,
            medals: Some([4500, 9000, 11250]),
            heroes: &[],
        },
        Level {
            name: "normal",
            about: "four floors down to the Tyrant",
            edition: 1,
            medals: Some([5000, 10000, 12500]),
            heroes: &[],
        },
        Level {
            name: "hard",
            about: "five fast floors, few hearts",
            edition: 1,
            medals: Some([4000, 8000, 10000]),
            heroes: &[],
        },
        Level {
            name: "classic",
            about: "one short floor, no items",
            edition: 1,
            medals: Some([1400, 2800, 3500]),
            heroes: &[],
        },
    ],
    default_level: "normal",
    daily_level: "normal",
    custom: None,
    controls: &[
        Binding::new("w a s d", "move; two at once for a diagonal"),
        Binding::new("arrows", "attack that way"),
        Binding::new("x", "stop walking (steer controls)"),
        Binding::new("Tab, q", "switch between pistol and knife"),
        Binding::new("Space", "attack the way you face"),
        Binding::new("Esc", "pause, and list your items"),
    ],
    footer: &[Binding::new("wasd", "move"), Binding::new("arrows", "attack"), Binding::new("Tab", "weapon")],
    daily_edition: 1,
    course: None,
    actions: &[],
    choices: &[],
    achievements: &[],
    smallest: Size::new(80, 24),
    ranking: Ranking::Score,
    again: 'r',
    rules: &[
        "Doors stay shut while enemies live. Every hit costs 1 health, and leaves you safe for a second.",
        "The pistol fires far and fast. The knife hits twice as hard in a wide arc, knocks enemies back and cuts \
         bolts out of the air.",
        "An enemy lights up before it attacks. Dots show its aim, and a ring shows ground about to burst.",
        "Rocks stop everything but fliers, pits stop only feet, and spikes hurt until the room is cleared.",
        "Treasure rooms and bosses offer gifts, of which you take one. Shops take coins. Walk near a thing to \
         read what it does.",
        "In co-op the party shares its coins and goes through doors together. Stand by a fallen friend to revive them.",
    ],
    scoring: "1,000 a floor cleared, 5 to 40 a kill, 500 a boss (1,000 the Tyrant), 25 a room, 250 a treasure room, \
              3 for each second under a floor's par, and on a win 100 for each health kept. Summoned enemies are \
              worth nothing. Lost runs rank too.",
    game_over: "Your health runs out; in co-op, everyone's.",
    generation: "A floor is a tree of rooms on a 7×7 grid, with the boss in the farthest dead end. The seed settles \
                 every room, enemy and drop.",
    metrics: &[
        ("floor", "the deepest floor reached"),
        ("kills", "enemies slain, but for summoned ones"),
        ("items", "items held at the end"),
        ("killed_by", "what dealt the last blow"),
    ],
};
