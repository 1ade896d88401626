//! A level's colliders as entities. `loader` makes the asset that they come from.

mod loader;

use bevy_asset::{AssetEvent, AssetId, AssetServer, Assets, Handle, LoadState};
use bevy_camera::visibility::Visibility;
use bevy_derive::Deref;
use bevy_ecs::prelude::*;
use bevy_math::Quat;
use bevy_reflect::prelude::*;
use bevy_transform::components::Transform;

pub use self::loader::{LevelAsset, LevelLoader, LoadLevel};
use crate::collider::Collider;
use crate::components::{ColliderRole, CollisionLayer, IsStatic, OneWay};
use crate::convert::to_f32;
use crate::faults::Faults;
use crate::sync;

/// Spawns a level's colliders as children of this entity, once it has loaded, and again whenever it is reloaded.
/// They go with this component.
///
/// While a level is loading and no other is there to stand on, nothing moves.
#[derive(Component, Clone, Debug, Default, PartialEq, Deref, Reflect)]
#[reflect(Component, Clone, Default)]
#[require(Transform, Visibility)]
pub struct LevelRoot(pub Handle<LevelAsset>);

/// On each collider of a level: its index in the asset's [`colliders`](hitkit_levels::Level::colliders), which have its
/// class, properties and tiles. Its `Name` is that of its object or tile layer.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone)]
pub struct LevelPiece(pub usize);

/// A [`LevelRoot`]'s colliders have been spawned, and queries see them. It comes once for each handle that the root is
/// given, as a message and for observers.
#[derive(Message, EntityEvent, Clone, Debug, PartialEq)]
pub struct LevelReady {
    /// The root.
    pub entity: Entity,
    /// Its level.
    pub level: Handle<LevelAsset>,
}

/// A [`LevelRoot`]'s asset has changed, and its pieces have been replaced. Its other children are left alone.
#[derive(Message, EntityEvent, Clone, Debug, PartialEq)]
pub struct LevelReloaded {
    /// The root.
    pub entity: Entity,
    /// Its level.
    pub level: Handle<LevelAsset>,
}

/// The level whose pieces a root has.
#[derive(Component)]
pub struct Spawned(AssetId<LevelAsset>);

pub fn spawn_levels(
    roots: Query<(Entity, &LevelRoot, Option<&Spawned>)>,
    mut events: MessageReader<AssetEvent<LevelAsset>>,
    levels: Res<Assets<LevelAsset>>,
    server: Res<AssetServer>,
    mut faults: ResMut<Faults>,
    mut commands: Commands,
) {
    let events: Vec<_> = events.read().collect();
    for (entity, LevelRoot(handle), spawned) in &roots {
        let is_reload = spawned.is_some_and(|it| it.0 == handle.id());
        if is_reload && !events.iter().any(|event| event.is_modified(handle)) {
            continue;
        }
        let Some(asset) = levels.get(handle) else {
            if let LoadState::Failed(error) = server.load_state(handle) {
                faults.report(entity, "LevelRoot", error);
            }
            continue;
        };
        let pieces: Vec<_> = asset.colliders.iter().enumerate().map(piece).collect();
        let level = handle.clone();
        commands.queue(move |world: &mut World| {
            // An observer of another level may have despawned it.
            let Ok(mut root) = world.get_entity_mut(entity) else { return };
            root.insert(Spawned(level.id()));
            despawn_pieces(root);
            for (piece, one_way) in pieces {
                let mut piece = world.spawn((piece, ChildOf(entity)));
                if let Some(one_way) = one_way {
                    piece.insert(one_way);
                }
            }
            sync::before_steps(world);
            if is_reload {
                world.write_message(LevelReloaded { entity, level: level.clone() });
                world.trigger(LevelReloaded { entity, level });
            } else {
                world.write_message(LevelReady { entity, level: level.clone() });
                world.trigger(LevelReady { entity, level });
            }
        });
    }
}

fn piece((index, source): (usize, &hitkit_levels::LevelCollider)) -> (impl Bundle + use<>, Option<OneWay>) {
    let transform = Transform::from_translation(to_f32(source.pose.position()).extend(0.0))
        .with_rotation(Quat::from_rotation_z(source.pose.angle() as f32));
    let bundle = (
        LevelPiece(index),
        Name::new(source.info.name.clone()),
        Collider::from(source.geometry.shape()),
        ColliderRole::from(source.role),
        CollisionLayer::new(source.layer.clone()),
        IsStatic(true),
        transform,
        Visibility::default(),
    );
    (bundle, source.one_way.map(|normal| OneWay(to_f32(normal))))
}

pub fn clear_levels(former: Query<Entity, (With<Spawned>, Without<LevelRoot>)>, mut commands: Commands) {
    for entity in &former {
        commands.entity(entity).try_remove::<Spawned>().queue_silenced(despawn_pieces);
    }
}

fn despawn_pieces(root: EntityWorldMut) {
    let children = root.get::<Children>().map(|it| it.to_vec()).unwrap_or_default();
    let world = root.into_world_mut();
    // From the last, which is the cheapest to take off the list of children.
    for child in children.into_iter().rev() {
        if world.get::<LevelPiece>(child).is_some() {
            world.despawn(child);
        }
    }
}
