//! Motion and response: every call that moves colliders through a world.

mod step;
mod sweep_to;
