//! 2D collision for [Bevy](https://bevy.org): characters that neither snag nor tunnel, bodies that pile up, pixel
//! masks, and Tiled and LDtk levels. It keeps a [`hitkit::World`] in step with the entities.
//!
//! ```
//! # use {bevy_ecs::prelude::*, bevy_transform::prelude::*};
//! use bevy_hitkit::prelude::*;
//!
//! fn spawn(mut commands: Commands) {
//!     commands.spawn((Collider::rectangle(400.0, 16.0), Transform::from_xyz(0.0, -100.0, 0.0)));
//!     commands.spawn((Collider::rectangle(12.0, 20.0), Character::default()));
//!     commands
//!         .spawn((Collider::circle(4.0), ColliderRole::Trigger, Transform::from_xyz(0.0, -50.0, 0.0)))
//!         .observe(|enter: On<TriggerEnter>, mut commands: Commands| commands.entity(enter.entity).despawn());
//! }
//! # bevy_app::App::new().add_plugins(HitkitPlugin::default()).add_systems(bevy_app::Startup, spawn);
//! ```
//!
//! | to | see |
//! |---|---|
//! | set up | [`HitkitPlugins`], [`Gravity`], [`HitkitSystems`] |
//! | give an entity a shape | [`Collider`], [`PixelCollider`], [`ColliderRole`], [`CollisionLayer`] |
//! | move it | [`Character`], [`Body`], [`LinearVelocity`], [`Position`], or its `Transform` |
//! | hear what it meets | [`Hit`], [`TriggerEnter`], [`TriggerExit`], [`ContactStart`], [`Crushed`] |
//! | ask what is there | [`SpatialQuery`] |
//! | load a level | [`LevelRoot`], [`LevelReady`] |
//! | see the colliders | [`CollisionOverlay`] |
//! | do anything else that hitkit can | [`CollisionWorld`] |
//!
//! Units are pixels, seconds and radians, and y points up. A bad value never panics: it is logged once, as an error
//! that names the entity.

#![allow(
    unexpected_cfgs,
    reason = "`derive(Reflect)` expands to a test for a `target_os` that Rust 1.95 lacks"
)]

mod character;
mod collider;
mod components;
mod convert;
mod events;
mod faults;
mod ground;
mod level;
mod overlay;
mod pixels;
mod plugin;
mod query;
mod sync;
mod world;

pub use prelude::*;
pub use {hitkit, hitkit_levels};

/// All that a game uses. None of its names is in Bevy's prelude.
pub mod prelude {
    pub use hitkit_levels::Options as LevelOptions;

    pub use crate::character::{Character, CharacterState};
    pub use crate::collider::Collider;
    pub use crate::components::{
        AngularVelocity, Body, ColliderDisabled, ColliderOwner, ColliderRole, CollisionLayer, Friction,
        IsStatic, LinearVelocity, MaxHits, NoInterpolation, OneWay, Position, Restitution, Spent,
        SurfaceVelocity,
    };
    pub use crate::events::{ContactStart, Crushed, Hit, Lost, TriggerEnter, TriggerExit};
    pub use crate::level::{LevelAsset, LevelPiece, LevelReady, LevelReloaded, LevelRoot, LoadLevel};
    pub use crate::overlay::{CollisionGizmos, CollisionOverlay, HitkitOverlayPlugin};
    pub use crate::pixels::PixelCollider;
    pub use crate::plugin::{HitkitAssetPlugin, HitkitPlugin, HitkitPlugins, HitkitSystems};
    pub use crate::query::{SpatialFilter, SpatialHit, SpatialQuery};
    pub use crate::world::{CollisionWorld, Gravity};
}
