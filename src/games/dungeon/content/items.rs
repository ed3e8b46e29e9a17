//! The items: passive ones that give powers, active ones that have a skill, and weapons.

use super::balance::SECOND;
use super::powers::{Grants, HeroSkill, Power, Power::*, granted};
use super::table::{ContentCode, table};
use super::weapons::Weapon;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Passive(Grants),
    /// A hero holds one such item. It is ready again after this many rooms are cleared.
    Active(HeroSkill, u8),
    /// It takes the place of the hero's far or close weapon.
    Weapon(Weapon),
}

/// The part of a hero that takes on an item's colour while they hold it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Worn {
    Head,
    Back,
    Feet,
    Hand,
}

/// The name of its art, and where it is worn.
#[derive(Clone, Copy)]
pub struct Icon(pub ContentCode, pub Worn);

const POTION: Icon = Icon(ContentCode::of("potion"), Worn::Back);
const CLOAK: Icon = Icon(ContentCode::of("cloak"), Worn::Back);
const SKULL: Icon = Icon(ContentCode::of("skull"), Worn::Head);
const CROWN: Icon = Icon(ContentCode::of("crown"), Worn::Head);
const BOOTS: Icon = Icon(ContentCode::of("boots"), Worn::Feet);
const RING: Icon = Icon(ContentCode::of("ring"), Worn::Hand);
const BLADE: Icon = Icon(ContentCode::of("blade"), Worn::Hand);
const BOW: Icon = Icon(ContentCode::of("bow"), Worn::Hand);
const BOOK: Icon = Icon(ContentCode::of("book"), Worn::Hand);
const GEM: Icon = Icon(ContentCode::of("gem"), Worn::Hand);

const fn held(art: &str) -> Icon {
    Icon(ContentCode::of(art), Worn::Hand)
}

pub struct ItemSpec {
    /// Up to 13 characters.
    pub name: &'static str,
    pub icon: Icon,
    /// Its colour, as a letter of the view's palette.
    pub hue: u8,
    /// What the player is told, in up to 40 characters.
    pub description: &'static str,
    pub effect: Effect,
    /// It is found only at a cost: in a shop, on an altar, after a trial, or on a perilous floor.
    pub is_rare: bool,
}

impl ItemSpec {
    const fn rare(self) -> Self {
        Self {
            is_rare: true,
            ..self
        }
    }

    pub fn grants(&self) -> Grants {
        match self.effect {
            Effect::Passive(grants) => grants,
            Effect::Active(..) | Effect::Weapon(_) => &[],
        }
    }

    pub fn amount_of(&self, power: Power) -> i32 {
        granted(self.grants(), power)
    }
}

const fn passive(
    name: &'static str,
    icon: Icon,
    hue: u8,
    does: &'static str,
    grants: Grants,
) -> ItemSpec {
    ItemSpec {
        name,
        icon,
        hue,
        description: does,
        effect: Effect::Passive(grants),
        is_rare: false,
    }
}

const fn active(
    name: &'static str,
    art: &str,
    hue: u8,
    does: &'static str,
    skill: HeroSkill,
    rooms: u8,
) -> ItemSpec {
    ItemSpec {
        effect: Effect::Active(skill, rooms),
        ..passive(name, Icon(ContentCode::of(art), Worn::Back), hue, does, &[])
    }
}

const fn weapon(
    name: &'static str,
    icon: Icon,
    hue: u8,
    does: &'static str,
    weapon: Weapon,
) -> ItemSpec {
    ItemSpec {
        effect: Effect::Weapon(weapon),
        ..passive(name, icon, hue, does, &[])
    }
}

table! {
    Item of ItemSpec {
        OgresBlood "ogres-blood" => passive("Ogre's Blood", POTION, b'r', "all damage up by a third", &[(Damage, 33)]),
        Quicksilver "quicksilver" => passive("Quicksilver", POTION, b's', "attack 30% faster", &[(Haste, 30)]),
        WolfPelt "wolf-pelt" => passive("Wolf Pelt", CLOAK, b's', "walk and attack 15% faster",
            &[(WalkSpeed, 15), (Haste, 15)]),
        LongArm "long-arm" => passive("Long Arm", RING, b'g', "more reach and range, a bit more damage",
            &[(Reach, 35), (Damage, 10)]),
        Whetstone "whetstone" => passive("Whetstone", BLADE, b's', "your close weapon hits 60% harder", &[(CloseWeaponDamage, 60)]),
        DoomPact "doom-pact" => passive("Doom Pact", BOOK, b'm', "far more damage, but 1 less health",
            &[(Damage, 65), (MaxHealth, -1)]),
        Spyglass "spyglass" => passive("Spyglass", held("tube"), b'b', "+60% damage from four tiles away",
            &[(FarDamage, 60), (Reach, 20)]),
        BearClaw "bear-claw" => passive("Bear Claw", RING, b'n', "+60% damage within two and a half tiles",
            &[(NearDamage, 60)]),
        NightHood "night-hood" => passive("Night Hood", CROWN, b'M', "hits on the unhurt do triple damage",
            &[(Ambush, 200)]),
        RedMist "red-mist" => passive("Red Mist", POTION, b'r', "+15% damage for each health you lack", &[(Fury, 15)]),
        GildedIdol "gilded-idol" => passive("Gilded Idol", SKULL, b'y', "+2% damage for each coin you keep",
            &[(Wealth, 2)]),
        IronRoots "iron-roots" => passive("Iron Roots", BOOTS, b'G', "attack 50% faster while standing still",
            &[(Stance, 50)]),

        BoneNeedle "bone-needle" => passive("Bone Needle", GEM, b'e', "shots pierce two enemies",
            &[(Pierce, 2)]),
        SeekersEye "seekers-eye" => passive("Seeker's Eye", GEM, b'm', "shots turn towards enemies", &[(Homing, 1)]),
        MirrorShard "mirror-shard" => passive("Mirror Shard", GEM, b'c', "shots bounce off walls; more reach",
            &[(Bounce, 2), (Reach, 20)]),
        HydraTooth "hydra-tooth" => passive("Hydra Tooth", SKULL, b'g', "every shot splits in three", &[(Split, 1)]),
        JanusMask "janus-mask" => passive("Janus Mask", SKULL, b'w', "also attack behind you, a bit faster",
            &[(Behind, 1), (Haste, 10)]),
        CrabShell "crab-shell" => passive("Crab Shell", CROWN, b'o', "every attack also shoots to both sides",
            &[(Flanks, 1)]),
        HomingDove "homing-dove" => passive("Homing Dove", GEM, b'w', "shots pierce one, and fly back stronger",
            &[(Return, 1), (Pierce, 1)]),
        PowderKeg "powder-keg" => passive("Powder Keg", GEM, b'j', "shots burst, and hurt all around",
            &[(Blast, 1)]).rare(),
        SaltShot "salt-shot" => passive("Salt Shot", GEM, b'w', "shots take bolts out of the air", &[(Guard, 1)]).rare(),
        Cannonball "cannonball" => passive("Cannonball", GEM, b's', "slower, harder attacks that break rocks",
            &[(ShotSize, 130), (Crush, 1), (Damage, 50), (Haste, -25)]),
        GhostBlade "ghost-blade" => passive("Ghost Blade", BLADE, b'c', "your close weapon also throws a shot",
            &[(Throw, 1)]),
        SilverGuard "silver-guard" => passive("Silver Guard", BLADE, b'w', "bolts that you stop or dodge fly back",
            &[(Parry, 1), (CloseWeaponDamage, 20)]),

        IronFist "iron-fist" => passive("Iron Fist", RING, b's', "hits knock back, and hurt a bit more",
            &[(Shove, 45), (Damage, 15)]),
        EmberTome "ember-tome" => passive("Ember Tome", BOOK, b'j', "hits set enemies on fire", &[(Burn, 1)]),
        FrostTome "frost-tome" => passive("Frost Tome", BOOK, b'c', "hits slow enemies", &[(Chill, 1)]),
        StormTome "storm-tome" => passive("Storm Tome", BOOK, b'y', "hits leap to another enemy", &[(Chain, 1)]),
        AdderTome "adder-tome" => passive("Adder Tome", BOOK, b'g', "hits add venom, which never wears off",
            &[(Venom, 1)]),
        GorgonEye "gorgon-eye" => passive("Gorgon Eye", GEM, b'u', "one hit in eight stuns", &[(Stun, 12)]),
        LoadedDie "loaded-die" => passive("Loaded Die", GEM, b'w', "one hit in six does triple damage", &[(Luck, 17)]),
        Headsman "headsman" => passive("Headsman", SKULL, b'o', "finish all but bosses at a third health",
            &[(Execute, 33)]),
        GraveDust "grave-dust" => passive("Grave Dust", POTION, b'e', "the slain burst into shots", &[(Shatter, 8)]),
        VampireFang "vampire-fang" => passive("Vampire Fang", SKULL, b'r', "kills slowly heal you",
            &[(Lifesteal, 1)]).rare(),

        HareFoot "hare-foot" => passive("Hare's Foot", BOOTS, b'e', "dodge again 40% sooner; walk faster",
            &[(Nimble, 40), (WalkSpeed, 8)]),
        CinderBoots "cinder-boots" => passive("Cinder Boots", BOOTS, b'o', "a dodge leaves a trail of fire",
            &[(Cinders, 1)]),
        Hedgehog "hedgehog" => passive("Hedgehog", CLOAK, b'n', "a dodge fires shots all round", &[(Caltrops, 12)]),
        RamHorns "ram-horns" => passive("Ram's Horns", CROWN, b'e', "a dodge hurts what it goes through",
            &[(Trample, 60)]),
        SapperPack "sapper-pack" => passive("Sapper's Pack", CLOAK, b'Y', "a dodge leaves a mine", &[(Mines, 1)]),
        DuelCape "duel-cape" => passive("Duelling Cape", CLOAK, b'r', "dodge through harm: double damage, 4 s",
            &[(Riposte, 1)]),
        GoatHooves "goat-hooves" => passive("Goat Hooves", BOOTS, b'n', "floor hazards and fire leave you be",
            &[(Surefoot, 1), (WalkSpeed, 8)]),

        PaleMoon "pale-moon" => passive("Pale Moon", CROWN, b'w', "a moon circles you, and stops bolts",
            &[(Orbitals, 1)]),
        TwinWisps "twin-wisps" => passive("Twin Wisps", CROWN, b'c', "two moons circle you; less damage",
            &[(Orbitals, 2), (Damage, -10)]),
        OwlWhistle "owl-whistle" => passive("Owl Whistle", RING, b'e', "an owl follows you, and shoots",
            &[(Familiars, 1)]),
        Rookery "rookery" => passive("Rookery", CROWN, b'b', "two owls follow you, and shoot", &[(Familiars, 2)]).rare(),
        Hourglass "hourglass" => passive("Hourglass", held("glass"), b'y', "bolts near you fly at half speed",
            &[(SlowBolts, 1)]).rare(),
        WinterCoat "winter-coat" => passive("Winter Coat", CLOAK, b'c', "enemies near you are slowed", &[(Aura, 1)]),

        ThornCrown "thorn-crown" => passive("Thorn Crown", CROWN, b'G', "+1 health; fire all round when hurt",
            &[(Thorns, 12), (MaxHealth, 1)]),
        SaintsWard "saints-ward" => passive("Saint's Ward", CROWN, b'y', "turns two hits aside on every floor",
            &[(Ward, 2)]).rare(),
        TrollHeart "troll-heart" => passive("Troll Heart", POTION, b'g', "+2 health", &[(MaxHealth, 2)]),
        Bedroll "bedroll" => passive("Bedroll", CLOAK, b'G', "heal 3 now, and on all stairs", &[(HealPerFloor, 3)]),
        PhoenixPlume "phoenix-plume" => passive("Phoenix Plume", CROWN, b'o', "rise once from death, with 4 health",
            &[(Rebirth, 4)]).rare(),
        GlassCrown "glass-crown" => passive("Glass Crown", CROWN, b'i', "double damage, but 2 less health",
            &[(Damage, 100), (MaxHealth, -2)]).rare(),
        MisersRing "misers-ring" => passive("Miser's Ring", RING, b'y', "coins count double; lose 3 coins if hit",
            &[(Greed, 1), (Spill, 3)]),
        GuildSeal "guild-seal" => passive("Guild Seal", RING, b'C', "shops ask 40% less", &[(Discount, 40)]),
        OldMap "old-map" => passive("Old Map", BOOK, b'e', "shows every room, the secret ones too", &[(RevealMap, 1)]),
        Lodestone "lodestone" => passive("Lodestone", RING, b'm', "active items charge twice as fast", &[(Battery, 1)]),
        BlackTea "black-tea" => passive("Black Tea", POTION, b'n', "your ability is ready 40% sooner", &[(Focus, 40)]),

        WarHorn "war-horn" => active("War Horn", "horn", b'n', "use to attack twice as fast for 8 s",
            HeroSkill::Frenzy(8 * SECOND), 2),
        Aegis "aegis" => active("Aegis", "shield", b's', "use to take no harm for 5 s", HeroSkill::Shield(5 * SECOND), 3),
        StoppedClock "stopped-clock" => active("Stopped Clock", "clock", b'c', "use to freeze every enemy for 4 s",
            HeroSkill::Freeze(4 * SECOND), 2),
        TinSoldier "tin-soldier" => active("Tin Soldier", "soldier", b'b', "use to set a sentry for 20 seconds",
            HeroSkill::Sentry(20 * SECOND), 2),
        Starburst "starburst" => active("Starburst", "star", b'w', "use to fire 32 shots all round",
            HeroSkill::Nova(32), 1),
        Chalice "chalice" => active("Chalice", "cup", b'r', "use to heal 2", HeroSkill::Heal(2), 7).rare(),
        Censer "censer" => active("Censer", "bell", b'i', "use to turn the next hit aside", HeroSkill::GainWard, 6),
        GiantsDrum "giants-drum" => active("Giant's Drum", "drum", b'Y', "use to hit all enemies and break rocks",
            HeroSkill::Quake(60), 3),
        CometShard "comet-shard" => active("Comet Shard", "comet", b'o', "use to drop a meteor on each enemy",
            HeroSkill::Meteors, 2),
        PipersFlute "pipers-flute" => active("Piper's Flute", "flute", b'g', "use to make every bolt your shot",
            HeroSkill::ReflectBolts, 1),
        GoldenHand "golden-hand" => active("Golden Hand", "hand", b'y', "use to make each enemy here drop a coin",
            HeroSkill::DropCoins, 2),
        FatesWheel "fates-wheel" => active("Fate's Wheel", "wheel", b'm', "use to change the items on offer here",
            HeroSkill::Reroll, 3),

        YewLongbow "yew-longbow" => weapon("Yew Longbow", BOW, b'n', "a far weapon of slow arrows that pierce",
            Weapon::Longbow),
        HornetHive "hornet-hive" => weapon("Hornet Hive", held("hive"), b'y', "a far weapon that streams twin stings",
            Weapon::Hornet),
        ThunderRod "thunder-rod" => weapon("Thunder Rod", held("rod"), b'c', "a far weapon whose sparks leap twice",
            Weapon::Rod).rare(),
        SunChakram "sun-chakram" => weapon("Sun Chakram", held("wheel"), b'j', "a far weapon of discs that bounce",
            Weapon::Chakram),
        BoarPike "boar-pike" => weapon("Boar Pike", held("pike"), b'n', "a close weapon with a long, thin thrust",
            Weapon::Pike),
        GraveMaul "grave-maul" => weapon("Grave Maul", held("maul"), b'm', "a close weapon that smashes all round",
            Weapon::Maul).rare(),
    }
}
