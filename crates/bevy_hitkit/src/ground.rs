//! Holding everything still until there is something to stand on.

use bevy_asset::{AssetServer, LoadState, UntypedAssetId};
use bevy_ecs::prelude::*;

use crate::character::Character;
use crate::collider::Collider;
use crate::components::{ColliderRole, LinearVelocity};
use crate::level::{LevelRoot, Spawned};
use crate::pixels::PixelCollider;

/// Whether a level, or ground of pixels, is loading while there is no other.
#[derive(Resource, Default, PartialEq)]
pub struct AwaitsGround(pub bool);

type IsStill = (Without<Character>, Without<LinearVelocity>);

pub fn note_loading(
    roots: Query<(&LevelRoot, Has<Spawned>)>,
    pixels: Query<(&PixelCollider, Has<Collider>, Option<&ColliderRole>), IsStill>,
    server: Res<AssetServer>,
    mut awaits: ResMut<AwaitsGround>,
) {
    let levels = || roots.iter().map(|(root, is_there)| (root.0.id().untyped(), is_there));
    let images = || {
        let solids = pixels.iter().filter(|(.., role)| role.is_none_or(|&role| role == ColliderRole::Solid));
        solids.map(|(wanted, is_there, _)| (wanted.image.id().untyped(), is_there))
    };
    let state = |(id, _): (UntypedAssetId, bool)| server.load_state(id);
    let has_level = levels().any(|(_, is_there)| is_there);
    let awaits_level = levels().map(state).any(|it| matches!(it, LoadState::Loading | LoadState::Loaded));
    // An image that has loaded has been read by now, though it may have made no collider.
    let awaits_image =
        || images().all(|(_, is_there)| !is_there) && images().map(state).any(|it| it.is_loading());
    awaits.0 = !has_level && (awaits_level || awaits_image());
}
