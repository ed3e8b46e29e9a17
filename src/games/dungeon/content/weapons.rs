//! The weapons. A hero carries a far one and a close one.

use super::super::space::TILE;
use super::powers::{Grants, Power, Power::*, granted};
use super::table::table;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WeaponForm {
    /// Fires `shots` at once, `apart` in angle, which fly for `life` steps.
    Gun {
        shots: i32,
        apart: i32,
        speed: i32,
        life: i32,
    },
    /// Hits all within `reach`, with a knockback of `shove`, and cuts bolts there. `arc` is the cosine of half the
    /// swing's angle, in percent: 0 is a half circle, and -100 a whole one.
    Blade { reach: i32, arc: i32, shove: i32 },
}

pub struct WeaponSpec {
    /// Up to 7 characters.
    pub name: &'static str,
    pub is_close: bool,
    /// Steps between attacks.
    pub attack_interval: i32,
    pub damage: i32,
    pub form: WeaponForm,
    /// Powers that apply only to this weapon's attacks.
    pub grants: Grants,
}

impl WeaponSpec {
    pub fn amount_of(&self, power: Power) -> i32 {
        granted(self.grants, power)
    }
}

const fn far(
    name: &'static str,
    rest: i32,
    damage: i32,
    form: WeaponForm,
    grants: Grants,
) -> WeaponSpec {
    WeaponSpec {
        name,
        is_close: false,
        attack_interval: rest,
        damage,
        form,
        grants,
    }
}

const fn close(
    name: &'static str,
    rest: i32,
    damage: i32,
    form: WeaponForm,
    grants: Grants,
) -> WeaponSpec {
    WeaponSpec {
        name,
        is_close: true,
        attack_interval: rest,
        damage,
        form,
        grants,
    }
}

const fn single(speed: i32, life: i32) -> WeaponForm {
    WeaponForm::Gun {
        shots: 1,
        apart: 0,
        speed,
        life,
    }
}

const fn spray(shots: i32, apart: i32, speed: i32, life: i32) -> WeaponForm {
    WeaponForm::Gun {
        shots,
        apart,
        speed,
        life,
    }
}

const fn blade(reach_in_tenths: i32, arc: i32, shove: i32) -> WeaponForm {
    WeaponForm::Blade {
        reach: TILE * reach_in_tenths / 10,
        arc,
        shove,
    }
}

table! {
    Weapon of WeaponSpec {
        Pistol "pistol" => far("Pistol", 10, 10, single(95, 52), &[]),
        Knife "knife" => close("Knife", 22, 20, blade(18, 20, 150), &[]),
        Axe "axe" => far("Axe", 34, 18, single(80, 36), &[(Return, 1), (Pierce, 3), (ShotSize, 80)]),
        Sword "sword" => close("Sword", 28, 32, blade(22, 0, 170), &[]),
        Wand "wand" => far("Wand", 16, 18, single(66, 72), &[(Homing, 1)]),
        Flame "flame" => close("Flame", 9, 4, spray(3, 4, 75, 22), &[(Burn, 1), (Pierce, 1), (Guard, 1)]),
        Mortar "mortar" => far("Mortar", 25, 21, single(88, 52), &[(Blast, 1), (ShotSize, 50)]),
        Scatter "scatter" => close("Scatter", 30, 9, spray(5, 3, 115, 17), &[(Shove, 90), (Guard, 1)]),
        Longbow "longbow" => far("Longbow", 34, 46, single(170, 50), &[(Pierce, 3), (Shove, 60)]),
        Hornet "hornet" => far("Hornet", 10, 7, spray(2, 2, 105, 42), &[]),
        Rod "rod" => far("Rod", 18, 19, single(150, 26), &[(Chain, 2)]),
        Chakram "chakram" => far("Chakram", 24, 22, single(80, 110), &[(Bounce, 3), (Pierce, 2), (ShotSize, 80)]),
        Pike "pike" => close("Pike", 24, 30, blade(34, 80, 110), &[]),
        Maul "maul" => close("Maul", 38, 54, blade(21, -100, 220), &[(Crush, 1), (Stun, 25)]),
    }
}
