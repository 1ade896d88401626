//! Play in a window: the menu, pausing, and the keys that every scene shares.

use anyhow::Result;
use clap::ValueEnum;
use macroquad::prelude::{KeyCode, get_frame_time};

use super::controls::{self, Keyboard};
use super::game::Game;
use super::speaker::Speaker;
use super::{DEFAULT_FPS, SLOW_FPS};
use crate::canvas::{Canvas, WindowCanvas};
use crate::input::Input;
use crate::scenes::{Assets, SceneName};
use crate::ui;

/// After a stall longer than this many seconds, the game slows down rather than jumps ahead.
const LONGEST_FRAME: f64 = 0.25;

/// A game and the person playing it.
pub struct Player {
    pub game: Game,
    assets: Assets,
    keyboard: Keyboard,
    speaker: Speaker,
    /// What has been asked for since the last frame of play. The script plays until the first key sets this.
    input: Option<Input>,
    /// A limit on the frames a second, and the seconds since the last frame of play.
    fps: Option<u32>,
    waited: f64,
    is_paused: bool,
    is_in_menu: bool,
}

impl Player {
    pub fn new(game: Game, assets: Assets, fps: Option<u32>, is_in_menu: bool) -> Self {
        let (keyboard, speaker) = Default::default();
        Self { game, assets, keyboard, speaker, input: None, fps, waited: 0.0, is_paused: false, is_in_menu }
    }

    /// Reads the keys, plays a frame if one is due, and draws.
    pub fn frame(&mut self, canvas: &mut WindowCanvas) -> Result<()> {
        let (mut for_scene, mut steps) = (Vec::new(), 0);
        for key in self.keyboard.pressed() {
            match key {
                KeyCode::Tab => self.is_in_menu ^= true,
                KeyCode::P => self.is_paused ^= true,
                KeyCode::N => (self.is_paused, steps) = (true, steps + 1),
                KeyCode::L => self.fps = (self.fps != Some(SLOW_FPS)).then_some(SLOW_FPS),
                KeyCode::R => self.start(self.game.name)?,
                KeyCode::F3 => self.game.overlay.toggle(),
                KeyCode::F4 => self.game.toggle_near()?,
                _ if self.is_in_menu => self.choose(key)?,
                _ => for_scene.push(key),
            }
        }
        let input = controls::read(&for_scene, self.game.to_world(canvas.pointer())?);
        if !self.is_in_menu && (self.input.is_some() || !input.is_idle()) {
            let earlier = self.input.unwrap_or_default();
            self.input = Some(if self.is_paused { earlier.released() } else { earlier }.then(input));
        }

        for _ in 0..steps {
            self.play(1.0 / f64::from(self.fps.unwrap_or(DEFAULT_FPS)))?;
        }
        self.waited += f64::from(get_frame_time()).max(0.0);
        // Behind the menu a script plays on, but a person's game waits.
        if self.is_paused || (self.is_in_menu && self.input.is_some()) {
            self.waited = 0.0;
            self.game.observe(0.0)?;
        } else if self.fps.is_none_or(|fps| self.waited * f64::from(fps) >= 1.0) {
            self.play(self.waited)?;
        }
        self.game.draw(canvas)?;
        if let Some(why) = self.game.explain(input.pointer)?.filter(|_| !self.is_in_menu) {
            ui::panel(
                canvas,
                (0.0, 1.0),
                &ui::wrapped(&why, 34).into_iter().map(|line| (line, ui::WHITE)).collect::<Vec<_>>(),
            );
        }
        self.draw_notices(canvas);
        Ok(())
    }

    fn play(&mut self, seconds: f64) -> Result<()> {
        self.game.update(self.input, seconds.min(LONGEST_FRAME))?;
        (self.input, self.waited) = (self.input.map(|_| Input::default()), 0.0);
        self.game.effects.unheard.take().map_or(Ok(()), |strength| self.speaker.hit(strength))?;
        self.game.observe(seconds.min(1.0))
    }

    fn start(&mut self, name: SceneName) -> Result<()> {
        let has_overlay = self.game.overlay.enabled();
        (self.game, self.input) = (Game::new(name, &self.assets)?, None);
        self.game.overlay.set_enabled(has_overlay);
        Ok(())
    }

    /// Acts on a key in the menu. The scene that is marked plays behind it.
    fn choose(&mut self, key: KeyCode) -> Result<()> {
        let all = SceneName::value_variants();
        let marked = all.iter().position(|&name| name == self.game.name).unwrap_or(0);
        let chosen = match key {
            KeyCode::Up | KeyCode::W => marked + all.len() - 1,
            KeyCode::Down | KeyCode::S => marked + 1,
            _ => controls::digit(key).unwrap_or(marked),
        };
        self.is_in_menu = !matches!(key, KeyCode::Enter | KeyCode::KpEnter) && controls::digit(key).is_none();
        if chosen == marked { Ok(()) } else { self.start(all[chosen % all.len()]) }
    }

    fn draw_notices(&self, canvas: &mut dyn Canvas) {
        if self.is_in_menu {
            let mut lines =
                vec![("hitkit: 2D collision for games".to_owned(), ui::WHITE), (String::new(), ui::WHITE)];
            for (number, &scene) in (1..).zip(SceneName::value_variants()) {
                let (name, about) = scene.words();
                let (mark, color) = if scene == self.game.name { ('>', ui::GOLD) } else { (' ', ui::GREY) };
                lines.extend([(format!("{mark} {number} {name:11} {about}"), color), (String::new(), color)]);
            }
            lines.push(("UP DOWN choose  ENTER play".to_owned(), ui::WHITE));
            return ui::panel(canvas, (0.5, 0.5), &lines);
        }
        let notices = [
            self.input.is_none().then(|| "DEMO: use any control to play".to_owned()),
            self.is_paused.then(|| "PAUSED: N steps, P goes on".to_owned()),
            self.fps.map(|fps| format!("{fps} FRAMES A SECOND")),
        ];
        ui::panel(
            canvas,
            (1.0, 1.0),
            &notices.into_iter().flatten().map(|text| (text, ui::GOLD)).collect::<Vec<_>>(),
        );
    }
}
