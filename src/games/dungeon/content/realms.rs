//! Realms: the kinds of floor. Each has its own enemies, bosses and layouts, which name it in their entries.

use super::table::table;
use ratatui::style::Color;

pub struct RealmSpec {
    /// Up to 17 characters.
    pub name: &'static str,
    /// What the player is told of its hazard, in up to 40 characters.
    pub hazard: &'static str,
    /// A run may start here.
    pub can_be_first: bool,
    /// Its colours, each as RGB and as an index of the 256. In order, they are for the floor, specks on it, shadows,
    /// mortar, walls, the walls' rim, pits, the pits' lip, growth, the hazard's ground, and the hazard's markings.
    pub shades: [(u32, u8); 11],
    /// The colours of the walls and of the hazard's markings, on a terminal with 16.
    pub basic: [Color; 2],
}

table! {
    Realm of RealmSpec {
        Crypt "crypt" => RealmSpec {
            name: "The Crypt", hazard: "spikes rise while enemies live", can_be_first: true,
            basic: [Color::DarkGray, Color::DarkGray], shades: [
            (0x24222e, 235), (0x2f2c3c, 236), (0x1b1a24, 234), (0x2c2a40, 237), (0x4c4a6e, 60), (0x7c7aa6, 103),
            (0x030306, 16), (0x38364f, 238), (0x3c3a4c, 238), (0x24222e, 235), (0x6a6878, 242)] },
        Warrens "warrens" => RealmSpec {
            name: "The Warrens", hazard: "webs slow you, but not a dodge", can_be_first: true,
            basic: [Color::Green, Color::DarkGray], shades: [
            (0x22261c, 235), (0x2d3324, 236), (0x191d15, 234), (0x22301e, 234), (0x3f5c35, 22), (0x74935a, 65),
            (0x020503, 16), (0x31422a, 238), (0x3f6a2c, 58), (0x2c3026, 236), (0x626658, 241)] },
        Vault "vault" => RealmSpec {
            name: "The Frozen Vault", hazard: "on ice you start and stop slowly", can_be_first: false,
            basic: [Color::Blue, Color::DarkGray], shades: [
            (0x1d2228, 235), (0x272e36, 236), (0x15191e, 234), (0x27323e, 236), (0x4a5c6e, 24), (0x8c9cac, 67),
            (0x01040a, 16), (0x34424f, 238), (0x55646f, 240), (0x28384c, 237), (0x4c6078, 24)] },
        Cistern "cistern" => RealmSpec {
            name: "The Cistern", hazard: "currents carry you round the room", can_be_first: false,
            basic: [Color::Green, Color::Blue], shades: [
            (0x1c2624, 235), (0x253230, 236), (0x141c1b, 234), (0x16302c, 234), (0x28564e, 23), (0x5c8c80, 66),
            (0x010605, 16), (0x24443e, 238), (0x3c6444, 239), (0x10284c, 17), (0x3468a8, 26)] },
        Sanctum "sanctum" => RealmSpec {
            name: "The Sanctum", hazard: "mirrors turn back shots and bolts", can_be_first: false,
            basic: [Color::Magenta, Color::DarkGray], shades: [
            (0x291d2c, 235), (0x36263a, 236), (0x1f1522, 234), (0x31173a, 234), (0x5e2c6c, 53), (0x9a62a8, 97),
            (0x050107, 16), (0x452250, 238), (0x5a4a48, 239), (0x291d2c, 235), (0x62688c, 60)] },
        Furnace "furnace" => RealmSpec {
            name: "The Furnace", hazard: "vents erupt, and burn enemies too", can_be_first: false,
            basic: [Color::DarkGray, Color::DarkGray], shades: [
            (0x2a1e1b, 235), (0x382722, 236), (0x1f1513, 234), (0x331512, 233), (0x6c2a1e, 52), (0xb0603a, 130),
            (0x070100, 16), (0x4e2018, 238), (0x8a3a14, 88), (0x140806, 233), (0x80503c, 95)] },
    }
}
