//! 2D collision for games.

mod bake;
mod broad;
mod convex;
mod debug;
mod draw;
mod effects;
mod error;
mod key_map;
pub mod limits;
#[cfg(doctest)]
mod manual;
mod mask;
mod math;
mod motion;
mod narrow;
mod order;
#[cfg(feature = "parallel")]
mod parallel;
mod prefetch;
mod shape;
mod terrain;
mod world;

pub use bake::{BakeAs, Baked, BakedPolygon};
pub use broad::{BroadPhase, rect_pairs};
pub use convex::Part;
pub use debug::{Explanation, Overlay, OverlayPart, Reason};
pub use draw::{Camera, Color, DrawList, Primitive};
pub use effects::{Burst, HitSound, Particle, Particles, Shake, strength_from_depth, strength_from_speed};
pub use error::{Error, ErrorKind, Result};
pub use mask::{Component, Mask};
pub use math::{Anchor, Pose, Rect, Vec2};
pub use motion::{
    Clock, Hits, Move, MoveOptions, Platformer, Response, SolidMove, exchange_impulses, reflect, separate,
    slide,
};
pub use narrow::{Contact, Hit, contact, contains, distance, overlaps, raycast, sweep};
pub use shape::{Shape, TileKind};
pub use terrain::{Edit, Island, nearest_free, surface_normal};
pub use world::{
    Batch, CastHit, ColliderDef, ColliderId, Event, EventKind, Filter, Role, Snapshot, StateHash, Stats,
    World,
};
