//! 2D collision for games: shapes and pixel masks that answer every query, swept motion that neither tunnels nor
//! snags, and a broad phase with nothing to tune. It does no I/O and opens no window, so it fits any engine.
//!
//! ```
//! use hitkit::{ColliderDef, EventKind, Platformer, Shape, World};
//!
//! let mut world = World::new();
//! world.add(&Shape::rect(400.0, 16.0)?, (0.0, 100.0), ColliderDef::solid().is_static(true))?;
//! let hero = world.add(&Shape::rect(8.0, 8.0)?, (0.0, 0.0), ColliderDef::solid())?;
//! let coin = world.add(&Shape::circle(4.0)?, (34.0, 96.0), ColliderDef::trigger())?;
//!
//! // Each frame: move the characters, step, and read what happened.
//! let moved = world.move_with(hero, (30.0, 500.0), Platformer::new())?;
//! assert!(moved.on_floor && moved.position.y == 92.0);
//! for event in world.step(1.0 / 60.0)? {
//!     if event.kind == EventKind::Enter {
//!         world.remove(event.a)?;
//!     }
//! }
//! assert!(!world.alive(coin));
//! # Ok::<(), hitkit::Error>(())
//! ```
//!
//! # Where to start
//!
//! | to | see |
//! |---|---|
//! | make a shape | [`Shape`], [`Mask`], [`Mask::bake`] |
//! | test two shapes, with no world | [`overlaps`], [`contact`], [`distance`], [`sweep`], [`raycast`], [`contains`] |
//! | keep many, and hear what they hit | [`World`], [`ColliderDef`], [`World::step`], [`Event`], [`Batch`] |
//! | ask what is there | [`World::query_shape`], [`World::raycast`], [`World::pairs`], [`Filter`] |
//! | move a character or a platform | [`World::move_by`], [`Platformer`], [`World::move_solid`] |
//! | destroy terrain | [`World::carve`], [`World::cut_loose`] |
//! | save, send or roll back | [`World::to_bytes`], [`World::snapshot`], [`World::state_hash`] |
//! | keep an engine's sprites in step | [`Bindings`] |
//! | see why | [`Overlay`], [`World::explain`] |
//! | load a Tiled or LDtk level | the `hitkit-levels` crate |
//!
//! # Rules
//!
//! - Units are pixels, seconds and radians. y points down, and a positive angle turns +x toward +y.
//! - Rects, masks and tile grids have their top-left corner at the origin; circles and ellipses their centre.
//! - Touching is not overlapping: a 16 px box passes a 16 px gap.
//! - A normal points from the second shape toward the first.
//! - Motions and turns are swept. Setting a position or an angle is a teleport.
//! - A step's hits are decided before the game reads them, so an event may name a collider that has gone.
//! - Bad input, and anything past the [`limits`], is an [`Error`] that names the argument and changes nothing.
//!
//! It is no rigid-body engine: bodies push, pile and bounce, but have no torque and no joints.
//!
//! # Features
//!
//! | feature | default | gives |
//! |---|---|---|
//! | `json` | on | `Baked::from_json`. |
//! | `exact-json` | on | `json`, with fractions of over 15 digits correctly rounded. |
//! | `glam` | off | glam's `Vec2` and `DVec2` as arguments, and from `into()`, in each of the versions below. |
//! | `glam027`, `glam032`, `glam034` | off | The same for one version alone: 0.27 (macroquad 0.4), 0.32 (Bevy 0.19) or 0.34. Any other converts through its `mint` feature. |
//! | `parallel` | off | Large worlds share some work among rayon's threads. Results do not change. |
//! | `serde` | off | `Serialize` and `Deserialize` for worlds, shapes, masks, handles, batches, vectors, poses, roles and platformer rules. |

#![warn(clippy::missing_errors_doc)]

mod bake;
mod broad;
mod character;
mod contacts;
mod contour;
mod convex;
mod debug;
mod draw;
mod dynamics;
mod effects;
mod error;
pub mod limits;
mod mask;
mod material;
mod math;
mod narrow;
mod pair_map;
#[cfg(feature = "parallel")]
mod parallel;
mod prefetch;
mod range;
mod response;
mod saved;
#[cfg(feature = "serde")]
mod serialize;
mod shape;
mod solids;
#[allow(unused, reason = "the packages read sections that the core does not")]
mod table;
mod terrain;
mod world;

pub use bake::{BakeAs, Baked, BakedPolygon};
pub use broad::{BroadPhase, rect_pairs};
pub use character::{ClipPlanes, MoveOptions, Platformer, Response};
pub use convex::Part;
pub use debug::{Explanation, Overlay, OverlayPart, Reason};
pub use draw::{Camera, Color, DrawList, Primitive};
pub use dynamics::Clock;
pub use effects::{Burst, HitSound, Particle, Particles, Shake, strength_from_depth, strength_from_speed};
pub use error::{Error, ErrorKind, Result};
pub use mask::{Component, Mask};
pub use math::{Anchor, Motion, OptionalVec2, Pose, Rect, Vec2};
pub use narrow::{Contact, Hit, contact, contains, distance, overlaps, raycast, sweep};
pub use response::{exchange_impulses, reflect, separate, slide};
pub use shape::{Shape, TileKind};
pub use terrain::{Edit, Island, nearest_free, surface_normal};
pub use world::{
    Arrival, Batch, Bindings, CastHit, ColliderChange, ColliderDef, ColliderId, Event, EventKind, Filter,
    Hits, Lead, Move, Role, Snapshot, SolidMove, SpriteChange, StateHash, Stats, Touch, Trace, World,
};
