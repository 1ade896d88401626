//! Panning and zooming a level with the mouse and the keys.

use anyhow::Result;
use hitkit::Vec2;
use macroquad::prelude::{self as mq, KeyCode, MouseButton};

use super::viewer::Viewer;
use crate::canvas::{MIDDLE, WindowCanvas};

/// In the canvas's pixels a second.
const PAN_SPEED: f64 = 800.0;
/// For a notch of the wheel, or a press of a key.
const ZOOM_STEP: f64 = 1.25;

#[derive(Default)]
pub struct Controls {
    /// The point of the world that a held button keeps under the pointer.
    grabbed: Option<Vec2>,
}

impl Controls {
    pub fn frame(&mut self, viewer: &mut Viewer, canvas: &mut WindowCanvas) -> Result<()> {
        let pointer = canvas.pointer();
        if [MouseButton::Left, MouseButton::Middle].into_iter().any(mq::is_mouse_button_down) {
            let grabbed = *self.grabbed.get_or_insert(viewer.point_at(pointer));
            viewer.put(grabbed, pointer);
        } else {
            self.grabbed = None;
        }

        let axis = |less, more| f64::from(i8::from(mq::is_key_down(more)) - i8::from(mq::is_key_down(less)));
        let direction = Vec2::new(axis(KeyCode::Left, KeyCode::Right), axis(KeyCode::Up, KeyCode::Down));
        if direction != Vec2::ZERO {
            let step = direction * PAN_SPEED * f64::from(mq::get_frame_time().min(0.1));
            viewer.put(viewer.point_at(MIDDLE + step), MIDDLE);
        }

        // Systems disagree on the size of a notch, so only its sign counts.
        let wheel = mq::mouse_wheel().1;
        if wheel != 0.0 {
            viewer.zoom(if wheel > 0.0 { ZOOM_STEP } else { 1.0 / ZOOM_STEP }, pointer);
        }
        while let Some(letter) = mq::get_char_pressed() {
            match letter {
                '+' | '=' => viewer.zoom(ZOOM_STEP, MIDDLE),
                '-' => viewer.zoom(1.0 / ZOOM_STEP, MIDDLE),
                '0' => viewer.show_all(),
                _ => {}
            }
        }
        if mq::is_key_pressed(KeyCode::Home) {
            viewer.show_all();
        }
        let status = viewer.describe(pointer)?;
        viewer.draw(canvas, &status)
    }
}
