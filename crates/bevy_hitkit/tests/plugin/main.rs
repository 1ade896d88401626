//! The plugin in an app with no window, whose clock the tests turn by hand.

mod arena;
mod assets;
mod components;
mod events;
mod families;
mod faults;
mod game;
mod overlay;
mod queries;
mod scenes;
mod soak;
mod transforms;
