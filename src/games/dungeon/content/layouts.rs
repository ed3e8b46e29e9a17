//! The layouts of rooms, from `layouts.txt`.

use super::super::asset_file;
use super::super::terrain::Terrain;
use super::enemies::Kind;
use super::realms::Realm;
use std::sync::LazyLock;

pub struct Layout {
    /// The id of the realm or boss that it belongs to; empty for a room of any realm.
    pub owner: &'static str,
    pub terrain: Terrain,
}

pub static LAYOUTS: LazyLock<Vec<Layout>> = LazyLock::new(|| {
    let read = |(title, rows): (&'static str, &str)| Layout {
        owner: title.split_once(' ').map_or("", |(_, owner)| owner),
        terrain: rows
            .to_owned()
            .try_into()
            .expect("every layout is a whole room"),
    };
    asset_file::entries(include_str!("layouts.txt"))
        .map(read)
        .collect()
});

fn owned_by(owner: &str) -> impl Iterator<Item = &'static Terrain> {
    LAYOUTS
        .iter()
        .filter(move |layout| layout.owner == owner)
        .map(|layout| &layout.terrain)
}

/// Those of one realm, or those that any may have.
pub fn rooms(realm: Option<Realm>) -> Vec<&'static Terrain> {
    owned_by(realm.map_or("", Realm::id)).collect()
}

pub fn arena(boss: Kind) -> Terrain {
    owned_by(boss.id())
        .next()
        .cloned()
        .unwrap_or_else(Terrain::empty)
}
