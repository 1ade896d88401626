//! Opening a window and running its frames, or learning why there can be none.

use std::cell::Cell;
use std::env;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use macroquad::miniquad::conf::{Conf, LinuxBackend, Platform};
use macroquad::prelude::{KeyCode, is_key_pressed, next_frame};

use crate::canvas::{HEIGHT, WIDTH, WindowCanvas};

/// Set once macroquad's mixer has given up, as it does on a machine with no sound device.
pub static IS_MUTE: AtomicBool = AtomicBool::new(false);

/// How a window ended.
pub enum Outcome {
    /// The user closed it, or pressed Escape.
    Closed,
    /// It never opened, for this reason.
    Unavailable(String),
}

/// Calls `frame` once a frame in a resizable window, until that closes or `frame` fails.
pub fn run(title: &str, mut frame: impl FnMut(&mut WindowCanvas) -> Result<()> + 'static) -> Result<Outcome> {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(target_os = "linux") && !is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY") {
        return Ok(Outcome::Unavailable("there is no display".into()));
    }
    let linux_backend = if is_set("DISPLAY") { LinuxBackend::X11Only } else { LinuxBackend::WaylandOnly };
    let conf = Conf {
        window_title: title.into(),
        window_width: WIDTH as i32,
        window_height: HEIGHT as i32,
        window_resizable: true,
        platform: Platform { linux_backend, ..Default::default() },
        ..Default::default()
    };

    let opened = Arc::new(AtomicBool::new(false));
    let failure = Rc::new(Cell::new(None));
    let frames = {
        let (opened, failure) = (opened.clone(), failure.clone());
        async move {
            opened.store(true, Ordering::Relaxed);
            let mut canvas = WindowCanvas::default();
            loop {
                canvas.begin_frame();
                if let Err(error) = frame(&mut canvas) {
                    return failure.set(Some(error));
                }
                if is_key_pressed(KeyCode::Escape) {
                    return;
                }
                next_frame().await;
            }
        }
    };

    // macroquad tells of a missing display or library only by panicking. Until the window is open,
    // that is an answer and not a crash. So does its mixer, the only other thread.
    let this_thread = std::thread::current().id();
    let (report, is_a_crash) = (panic::take_hook(), opened.clone());
    panic::set_hook(Box::new(move |info| {
        if std::thread::current().id() != this_thread {
            IS_MUTE.store(true, Ordering::Relaxed);
            eprintln!("warning: no sound device can be used, so there is no sound");
        } else if is_a_crash.load(Ordering::Relaxed) {
            report(info);
        }
    }));
    let ended = panic::catch_unwind(AssertUnwindSafe(|| macroquad::Window::from_config(conf, frames)));
    let had_opened = opened.swap(true, Ordering::Relaxed);
    match ended {
        Ok(()) => failure.take().map_or(Ok(Outcome::Closed), Err),
        Err(panic) if had_opened => panic::resume_unwind(panic),
        Err(panic) => {
            let message = panic.downcast_ref::<String>().map(String::as_str);
            Ok(Outcome::Unavailable(explain(message.or(panic.downcast_ref().copied()).unwrap_or_default())))
        }
    }
}

/// The cause behind one of macroquad's panics at start, in a user's terms.
fn explain(panic: &str) -> String {
    let display = |name| format!("the display {:?} cannot be opened", env::var_os(name).unwrap_or_default());
    if panic.contains("XOpenDisplay") {
        display("DISPLAY")
    } else if panic.contains("Wayland") {
        display("WAYLAND_DISPLAY")
    } else if let Some(library) = panic.split(['"', ' ']).find(|word| word.contains(".so")) {
        format!("the library {library} cannot be loaded")
    } else {
        "OpenGL is not available on this display".into()
    }
}
