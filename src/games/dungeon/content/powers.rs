//! What items, pairs and weapons can add to a hero. The rules read only the sums, so any of them combine.

/// Each power has an amount. Where no unit is given, any amount above zero turns it on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Power {
    /// Percent more damage, from every source.
    Damage,
    /// Percent more attacks.
    Haste,
    /// Percent more walking speed.
    WalkSpeed,
    /// Percent more range and reach.
    Reach,
    /// Percent more damage from the close weapon.
    CloseWeaponDamage,
    /// Percent more damage to what is far off.
    FarDamage,
    /// Percent more damage to what is close.
    NearDamage,
    /// Percent more damage to enemies at full health.
    Ambush,
    /// Percent more damage for each point of health that is missing.
    Fury,
    /// Percent more damage for each coin in the purse.
    Wealth,
    /// Percent more attacks while standing still.
    Stance,

    /// Enemies that a shot passes through.
    Pierce,
    /// How hard shots turn to enemies.
    Homing,
    /// Walls that a shot comes back from.
    Bounce,
    /// A shot's damage doubles with each bounce.
    BounceDamage,
    /// Shots fly back to the hero.
    Return,
    /// Shots burst.
    Blast,
    /// A shot that hits breaks into two small ones.
    Fork,
    /// Shots take bolts out of the air.
    Guard,
    /// Percent wider shots.
    ShotSize,
    /// Attacks break rocks.
    Crush,
    /// Pairs of weaker shots beside each one.
    Split,
    /// Every attack is also made backwards.
    Behind,
    /// Every attack also sends a weak shot to each side.
    Flanks,
    /// The close weapon also throws a shot.
    Throw,
    /// Bolts that are cut or dodged fly back as shots.
    Parry,

    /// Added knockback.
    Shove,
    /// Hits set enemies on fire.
    Burn,
    /// Hits slow enemies.
    Chill,
    /// Each hit adds a dose, which hurts until the enemy dies.
    Venom,
    /// Further enemies that a hit leaps to.
    Chain,
    /// The chance in percent that a hit stuns.
    Stun,
    /// The chance in percent of triple damage.
    Luck,
    /// The chance in percent that a triple hit that kills leaves a coin.
    Jackpot,
    /// The percent of its health below which a hit finishes anything but a boss.
    Execute,
    /// A hit on an enemy that is both burning and chilled ends both in a blast.
    Steam,

    /// Shots that fly from each enemy slain.
    Shatter,
    /// The slain explode.
    Detonate,
    /// The slain pass their fire and venom to those near.
    Plague,
    /// What each kill counts towards healing a point of health.
    Lifesteal,
    /// A kill makes the dodge ready.
    DodgeOnKill,

    /// Percent less wait between dodges.
    Nimble,
    /// A dodge leaves fire.
    Cinders,
    /// Shots that fly from a dodge.
    Caltrops,
    /// Damage to what a dodge passes through.
    Trample,
    /// A dodge leaves a mine.
    Mines,
    /// A dodge through harm doubles damage for a while.
    Riposte,

    /// Moons that circle the hero, stop bolts and hurt enemies.
    Orbitals,
    /// The moons shoot.
    Orrery,
    /// Owls that follow the hero, and shoot by themselves.
    Familiars,
    /// Bolts near the hero fly at half speed.
    SlowBolts,
    /// Enemies near the hero are slowed.
    Aura,
    /// The ground's hazards do nothing.
    Surefoot,

    /// Shots that fly from the hero when hurt.
    Thorns,
    /// Being hurt stuns every enemy.
    Martyr,
    /// Hits turned aside on each floor.
    Ward,
    /// Added health.
    MaxHealth,
    /// Health healed on each new floor.
    HealPerFloor,
    /// Clearing a room unhurt counts towards lifesteal.
    Oath,
    /// The health with which the hero rises from a fatal blow. The item is then lost.
    Rebirth,

    /// Added worth of each coin.
    Greed,
    /// Coins lost with each hit taken.
    Spill,
    /// Percent off in shops.
    Discount,
    /// The map shows the whole floor.
    RevealMap,
    /// Added charge for the active item from each room cleared.
    Battery,
    /// Percent less wait for the ability.
    Focus,
}

pub const POWER_COUNT: usize = Power::Focus as usize + 1;

/// Powers, each with its amount.
pub type Grants = &'static [(Power, i16)];

/// The amount of `power` in `grants`.
pub fn granted(grants: Grants, power: Power) -> i32 {
    let mut total = 0;
    for &(granted, amount) in grants {
        if granted == power {
            total += i32::from(amount);
        }
    }
    total
}

/// What a hero's ability or an active item does. Times are steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HeroSkill {
    /// Attack twice as fast.
    Frenzy(u16),
    /// Take no harm, and send bolts back.
    Shield(u16),
    /// Stun and chill every enemy, and melt the bolts nearby.
    Freeze(u16),
    /// Set down a gun that aims itself.
    Sentry(u16),
    /// Fire this many shots all round.
    Nova(i32),
    Heal(u8),
    /// Gain a ward.
    GainWard,
    /// Hit every enemy this hard, and break every rock.
    Quake(i32),
    /// A blast falls on each enemy.
    Meteors,
    /// Every bolt turns into a shot of the hero's.
    ReflectBolts,
    /// Every enemy here will leave a coin.
    DropCoins,
    /// The items on offer in this room become others.
    Reroll,
}
