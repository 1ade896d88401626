//! Motion and response: every call that moves colliders through a world.
//!
//! All that can be blocked goes through one [`Mover`](mover::Mover), so characters, riders and bodies treat seams,
//! wedges and one-way sides alike.

mod bodies;
mod body;
mod carry;
mod clock;
mod crowd;
mod faces;
mod ground;
mod mover;
mod moves;
mod nearby;
mod obstacles;
mod options;
mod platformer;
mod platforms;
mod probe;
mod range;
mod response;
mod riders;
mod slide;
mod step;
mod strike;
mod sweep_to;
mod touch;
mod walls;

pub use carry::SolidMove;
pub use clock::Clock;
pub use moves::{Hits, Move};
pub use options::{MoveOptions, Platformer, Response};
pub use response::{exchange_impulses, reflect, separate, slide};
