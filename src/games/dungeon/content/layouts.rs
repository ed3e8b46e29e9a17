//! The layouts of rooms, from `layouts.txt`.

use super::super::asset_file;
use super::super::terrain::Terrain;
use super::enemies::Kind;
use super::realms::Realm;
use std::sync::LazyLock;

pub struct RoomLayout {
    /// The id of the realm or boss that it belongs to; empty for a room of any realm.
    pub owner: &'static str,
    pub terrain: Terrain,
}

pub static LAYOUTS: LazyLock<Vec<RoomLayout>> = LazyLock::new(|| {
    asset_file::entries(include_str!("layouts.txt"))
        .map(|(title, rows)| parse(title, rows))
        .collect()
});

/// A title is the layout's name, and perhaps its owner after a space.
fn parse(title: &'static str, rows: &str) -> RoomLayout {
    let owner = title.split_once(' ').map_or("", |(_name, owner)| owner);
    let terrain = Terrain::try_from(rows.to_owned()).expect("every layout is a whole room");
    RoomLayout { owner, terrain }
}

fn owned_by(owner: &str) -> impl Iterator<Item = &'static Terrain> {
    LAYOUTS
        .iter()
        .filter(move |layout| layout.owner == owner)
        .map(|layout| &layout.terrain)
}

/// The layouts that belong to one realm or, for `None`, those that every realm shares.
pub fn rooms(realm: Option<Realm>) -> Vec<&'static Terrain> {
    owned_by(realm.map_or("", Realm::id)).collect()
}

/// The room in which a boss is fought.
pub fn arena(boss: Kind) -> Terrain {
    owned_by(boss.id())
        .next()
        .cloned()
        .unwrap_or_else(Terrain::empty)
}
