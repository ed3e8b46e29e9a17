//! The names of colours. Frames and the art files hold a colour as one ASCII character, and `view::palette` says
//! what each looks like on a terminal. A capital letter is usually the darker shade of its small letter.
//!
//! Three colours each mean one thing in a fight, and no enemy's art has them: a seat's hue is that hero and what is
//! theirs, [`DANGER`] will hurt, and [`YELLOW`] is treasure.

pub type HueCode = u8;

/// No colour: a transparent pixel, or nothing worn.
pub const NONE: HueCode = 0;

pub const BLACK: HueCode = b'k';
pub const DARK_GREY: HueCode = b'd';
pub const GREY: HueCode = b's';
pub const WHITE: HueCode = b'w';
pub const BONE: HueCode = b'e';
pub const SKIN: HueCode = b'f';
pub const TAN: HueCode = b'n';
pub const BROWN: HueCode = b'O';
pub const RED: HueCode = b'r';
pub const DARK_RED: HueCode = b'R';
pub const ORANGE: HueCode = b'o';
pub const YELLOW: HueCode = b'y';
pub const DARK_YELLOW: HueCode = b'Y';
pub const GREEN: HueCode = b'g';
pub const DARK_GREEN: HueCode = b'G';
pub const CYAN: HueCode = b'c';
pub const DARK_CYAN: HueCode = b'C';
pub const BLUE: HueCode = b'b';
pub const DARK_BLUE: HueCode = b'B';
pub const MAGENTA: HueCode = b'm';
pub const DARK_MAGENTA: HueCode = b'M';
pub const SKY: HueCode = b'i';
pub const DARK_SKY: HueCode = b'I';
pub const AMBER: HueCode = b'j';
pub const DARK_AMBER: HueCode = b'J';
pub const PINK: HueCode = b'l';
pub const LIME: HueCode = b'u';
pub const DARK_LIME: HueCode = b'U';
pub const ROCK: HueCode = b'a';
pub const DARK_ROCK: HueCode = b'A';

/// Each seat's hue, like its colour in the rest of the arcade.
pub const SEATS: [HueCode; 4] = [SKY, AMBER, PINK, LIME];

/// Bolts, fire, and the outline of a warning or of an enemy that is winding up.
pub const DANGER: HueCode = b'p';
/// Ground that is about to be struck.
pub const TARGETED: HueCode = b'Q';
/// The part of that ground which grows to show how soon.
pub const TARGETED_TIMER: HueCode = b'q';
pub const OPEN_DOOR: HueCode = SKIN;

// The characters from `0` to `:` are a realm's own shades, in the order in which the realm lists them.
pub const FLOOR: HueCode = b'0';
pub const SHADOW: HueCode = b'2';
pub const MORTAR: HueCode = b'3';
/// The lit edge of a wall.
pub const RIM: HueCode = b'5';
/// What can be walked on is made of these: floor, specks, shadow, growth, and a hazard's ground.
pub const GROUND: [HueCode; 5] = *b"01289";

/// In art, these stand for the hue of whatever is being drawn, such as a hero's seat, and for its darker shade.
pub const OWN: HueCode = b'H';
pub const DARK_OWN: HueCode = b'h';

pub fn of_seat(seat: u8) -> HueCode {
    SEATS[usize::from(seat) % SEATS.len()]
}

/// The shade that goes with `hue`.
pub fn darker(hue: HueCode) -> HueCode {
    match hue {
        WHITE | BONE | SKIN => GREY,
        GREY => DARK_GREY,
        TAN => BROWN,
        ORANGE => DARK_AMBER,
        PINK => DARK_MAGENTA,
        _ => hue.to_ascii_uppercase(),
    }
}
