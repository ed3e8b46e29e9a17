//! What each input does to a crawl.

use super::super::content::balance::{MAX_LAG_STEPS, SECOND};
use super::super::space::Point;
use super::crawl::{Announcement, Crawl};
use super::hero::Hero;
use super::intent::{HeroCommand, Intent};
use crate::game::{Button, Input, Pointer, PointerAction, Reply, Seat};
use crate::term::{Key, KeyEvent, KeyKind};

impl Crawl {
    pub fn handle_input(&mut self, seat: Seat, input: Input) -> Reply {
        let is_classic = !self.dungeon.rules.has_skills;
        let Some(hero) = self.heroes.get_mut(seat) else {
            return Reply::Ignored;
        };
        match input {
            Input::Key(event) => return handle_key(hero, event, is_classic),
            Input::Pointer(pointer) => return handle_pointer(hero, pointer, is_classic),
            Input::Controls(scheme) => hero.intent = Intent::new(scheme),
            Input::Halt => hero.intent = Intent::new(hero.intent.scheme),
            Input::Away if hero.away.is_none() => {
                hero.away = Some(0);
                hero.intent = Intent::new(hero.intent.scheme);
            }
            Input::Back if hero.away.is_some() => self.rejoin(seat),
            Input::Lag(ping) if ping != hero.ping => {
                hero.ping = ping;
                hero.lag_steps = if is_classic { 0 } else { lag_steps(ping) };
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

/// A round trip in milliseconds, as the nearest number of steps that may be allowed for.
fn lag_steps(ping: u16) -> u8 {
    let steps = (u32::from(ping) * u32::from(SECOND) + 500) / 1000;
    steps.min(MAX_LAG_STEPS.into()) as u8
}

fn command_for(key: Key, is_classic: bool) -> Option<HeroCommand> {
    match HeroCommand::of(key)? {
        HeroCommand::Dodge | HeroCommand::Ability | HeroCommand::UseItem if is_classic => None,
        command => Some(command),
    }
}

fn handle_key(hero: &mut Hero, event: KeyEvent, is_classic: bool) -> Reply {
    let is_press = event.kind == KeyKind::Press;
    match command_for(event.key, is_classic) {
        None if !is_press => Reply::Ignored,
        None if event.key == Key::Esc => Reply::Pause,
        None => Reply::Unknown,
        Some(HeroCommand::Switch) if is_press => {
            hero.uses_close_weapon = !hero.uses_close_weapon;
            hero.end_swing();
            Reply::Used
        }
        Some(HeroCommand::Ability | HeroCommand::UseItem) if !hero.is_alive() => Reply::Ignored,
        Some(command) => {
            let before = hero.intent;
            hero.intent.apply(command, event.kind, hero.facing);
            used_if_changed(before, hero.intent)
        }
    }
}

fn handle_pointer(hero: &mut Hero, pointer: Pointer, is_classic: bool) -> Reply {
    let before = hero.intent;
    let at = Point::new(pointer.spot.x, pointer.spot.y).clamped();
    let stroke = pointer.action;
    match pointer.button {
        Button::Left => hero.intent.point(stroke, at),
        Button::Right if stroke == PointerAction::Press && !is_classic => {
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
