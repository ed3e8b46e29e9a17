//! What each input does to a crawl.

use super::super::space::Point;
use super::auto_attack::{MANUAL_AIM_STEPS, MANUAL_WEAPON_STEPS};
use super::crawl::{Announcement, Crawl};
use super::hero::Hero;
use super::intent::{HeroCommand, Intent};
use crate::game::{Button, Controls, Input, Pointer, PointerAction, Reply, Seat};
use crate::term::{Key, KeyEvent, KeyKind};

/// The position of `attack` among the spec's choices, and of `manual` among that choice's values.
const ATTACK_CHOICE: u8 = 0;
const MANUAL_VALUE: u8 = 1;
/// What a seat is sent for `set attack manual`.
pub const MANUAL_ATTACK: Input = Input::Choice {
    choice: ATTACK_CHOICE,
    value: MANUAL_VALUE,
};
pub const TAKE_KEY: Key = Key::Char(' ');

impl Crawl {
    pub fn handle_input(&mut self, seat: Seat, input: Input) -> Reply {
        let is_automatic = self.attacks_automatically(seat);
        let lacks_skills = !self.dungeon.rules.has_skills;
        if let Input::Key(event) = input
            && event.key == TAKE_KEY
            && event.kind == KeyKind::Press
            && self.take_offer(seat)
        {
            return Reply::Used;
        }
        let Some(hero) = self.heroes.get_mut(seat) else {
            return Reply::Ignored;
        };
        match input {
            Input::Key(event) => return handle_key(hero, event, lacks_skills, is_automatic),
            Input::Pointer(pointer) => return handle_pointer(hero, pointer, lacks_skills),
            Input::Controls(scheme) => hero.intent = Intent::new(scheme),
            Input::Halt => hero.intent = Intent::new(hero.intent.scheme),
            Input::Away if hero.away.is_none() => {
                hero.away = Some(0);
                hero.intent = Intent::new(hero.intent.scheme);
            }
            Input::Back if hero.away.is_some() => self.rejoin(seat),
            Input::Lag(ping) if ping != hero.ping => hero.ping = ping,
            Input::Choice {
                choice: ATTACK_CHOICE,
                value,
            } if hero.attacks_manually != (value == MANUAL_VALUE) => {
                hero.attacks_manually = value == MANUAL_VALUE;
            }
            _ => return Reply::Ignored,
        }
        Reply::Used
    }

    /// A party's fight stands still while none of its living heroes is played. It restarts after a countdown.
    fn rejoin(&mut self, seat: Seat) {
        let was_stalled = self.heroes.len() > 1 && !self.heroes.iter().any(Hero::is_active);
        self.heroes[seat].away = None;

        let resumes_fight = was_stalled && self.heroes[seat].is_alive() && self.fight.is_on();
        if resumes_fight && self.freeze_left == 0 && self.finish.is_none() {
            self.announce(Announcement::Ready);
        }
    }
}

fn command_for(key: Key, lacks_skills: bool) -> Option<HeroCommand> {
    match HeroCommand::of(key)? {
        HeroCommand::Dodge | HeroCommand::Ability | HeroCommand::UseItem if lacks_skills => None,
        command => Some(command),
    }
}

/// `takes_over` says that the hero attacks automatically, so that an attack by the player must hold that off.
fn handle_key(hero: &mut Hero, event: KeyEvent, lacks_skills: bool, takes_over: bool) -> Reply {
    let is_press = event.kind == KeyKind::Press;
    match command_for(event.key, lacks_skills) {
        None if !is_press => Reply::Ignored,
        None if event.key == Key::Esc => Reply::Pause,
        None => Reply::Unknown,
        Some(HeroCommand::Switch) if is_press => {
            hero.uses_close_weapon = !hero.uses_close_weapon;
            hero.manual_weapon_steps = MANUAL_WEAPON_STEPS;
            hero.end_swing();
            Reply::Used
        }
        Some(HeroCommand::Ability | HeroCommand::UseItem) if !hero.is_alive() => Reply::Ignored,
        Some(command) => {
            let before = hero.intent;
            hero.intent.apply(command, event.kind, hero.facing);
            let is_attack = matches!(command, HeroCommand::Aim(_) | HeroCommand::AttackAhead);
            // A held key shows by itself that the player still aims. Without releases, each repeat must say so.
            let is_news = is_press || hero.intent.scheme != Controls::Held;
            if is_attack && is_news && event.kind != KeyKind::Release && takes_over {
                hero.manual_aim_steps = MANUAL_AIM_STEPS;
                return Reply::Used;
            }
            used_if_changed(before, hero.intent)
        }
    }
}

fn handle_pointer(hero: &mut Hero, pointer: Pointer, lacks_skills: bool) -> Reply {
    let before = hero.intent;
    let at = Point::new(pointer.spot.x, pointer.spot.y).clamped();
    let stroke = pointer.action;
    match pointer.button {
        Button::Left => {
            hero.intent.point(stroke, at);
            if stroke == PointerAction::Press && hero.intent != before {
                hero.manual_aim_steps = MANUAL_AIM_STEPS;
            }
        }
        Button::Right if stroke == PointerAction::Press && !lacks_skills => {
            hero.intent.request_dodge(at - hero.at);
        }
        // With both buttons down, a terminal may report the drag under either.
        Button::Right if stroke == PointerAction::Drag && hero.intent.pointing => {
            hero.intent.point(stroke, at);
        }
        Button::Right => {}
    }
    used_if_changed(before, hero.intent)
}

fn used_if_changed(before: Intent, after: Intent) -> Reply {
    if before == after {
        Reply::Ignored
    } else {
        Reply::Used
    }
}
