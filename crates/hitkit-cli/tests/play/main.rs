//! `hitkit play`, run as a user runs it.

mod bad_input;
mod program;
mod scripted;
mod sprites;
#[cfg(target_os = "linux")]
mod window;
