//! The `hitkit` program, run as a user runs it.

mod bad_input;
mod bake;
mod manual;
mod program;
mod scenes;
mod scripted;
mod sprites;
mod view;
#[cfg(target_os = "linux")]
mod window;
