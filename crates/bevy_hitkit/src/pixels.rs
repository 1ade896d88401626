//! Colliders from the pixels of an `Image`.

use std::collections::HashMap;

use bevy_asset::{AssetEvent, AssetId, AssetServer, Assets, Handle, LoadState};
use bevy_color::Alpha;
use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_image::Image;
use bevy_math::{URect, UVec2, Vec2};
use bevy_reflect::prelude::*;
use bevy_transform::components::Transform;
use hitkit::{Mask, Shape};
use wgpu_types::TextureFormat;

use crate::collider::Collider;
use crate::faults::Faults;

/// Gives the entity a [`Collider`] of an image's opaque pixels, lying as a `Sprite` of that image does.
///
/// The collider comes when the image has loaded, follows it if it changes, and goes with this component. To mirror or
/// resize both, scale the `Transform`: a sprite's `flip_x` and `custom_size` are not read.
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Default)]
#[require(Transform)]
pub struct PixelCollider {
    /// It must not be compressed, and must stay in the main world, as images do by default.
    pub image: Handle<Image>,
    /// The part of the image, such as a frame of an atlas, or `None` for all of it.
    pub rect: Option<URect>,
    /// The point that lies at the entity's origin, as in a sprite's `Anchor`: zero is the middle, and `(0, -0.5)`
    /// the middle of the bottom.
    pub anchor: Vec2,
    /// A pixel is solid if its alpha is above this. The default is 127.
    pub threshold: u8,
}

impl PixelCollider {
    /// All of an image, about its middle.
    pub fn new(image: Handle<Image>) -> Self {
        Self { image, rect: None, anchor: Vec2::ZERO, threshold: 127 }
    }
}

impl Default for PixelCollider {
    fn default() -> Self {
        Self::new(Handle::default())
    }
}

/// The shapes that have been made from each image, by part and threshold, so that a horde or an animation reads its
/// pixels once.
type Shapes = HashMap<AssetId<Image>, HashMap<(Option<URect>, u8), Shape>>;

#[derive(Resource, Default)]
pub struct Pixels {
    shapes: Shapes,
    /// The entities whose colliders are yet to be made.
    waiting: EntityHashSet,
}

pub fn note_changes(
    colliders: Query<(Entity, Ref<PixelCollider>), Allow<Disabled>>,
    mut removed: RemovedComponents<PixelCollider>,
    mut events: MessageReader<AssetEvent<Image>>,
    mut pixels: ResMut<Pixels>,
    mut commands: Commands,
) {
    let mut modified = Vec::new();
    for event in events.read() {
        if let AssetEvent::Modified { id } | AssetEvent::Removed { id } | AssetEvent::Unused { id } = *event {
            pixels.shapes.remove(&id);
            modified.extend(event.is_modified(id).then_some(id));
        }
    }
    let stale = colliders.iter().filter(|(_, it)| it.is_changed() || modified.contains(&it.image.id()));
    pixels.waiting.extend(stale.map(|it| it.0));
    for entity in removed.read().filter(|&entity| !colliders.contains(entity)) {
        if let Ok(mut entity) = commands.get_entity(entity) {
            entity.queue_silenced(|mut entity: EntityWorldMut| {
                // Unless the game has put one of its own in its place.
                let made = entity.take::<Made>();
                let shape = entity.get::<Collider>().and_then(|it| it.shape().ok());
                if made.zip(shape).is_some_and(|(made, shape)| made.0.ptr_eq(shape)) {
                    entity.remove::<Collider>();
                }
            });
        }
    }
}

/// The shape that an entity was last given from its image.
#[derive(Component)]
struct Made(Shape);

pub fn make_colliders(
    colliders: Query<&PixelCollider, Allow<Disabled>>,
    images: Res<Assets<Image>>,
    server: Res<AssetServer>,
    mut pixels: ResMut<Pixels>,
    mut faults: ResMut<Faults>,
    mut commands: Commands,
) {
    let Pixels { shapes, waiting } = &mut *pixels;
    waiting.retain(|&entity| {
        let Ok(wanted) = colliders.get(entity) else { return false };
        let Some(image) = images.get(&wanted.image) else {
            if let LoadState::Failed(error) = server.load_state(&wanted.image) {
                faults.report(entity, "PixelCollider", error);
            }
            return true;
        };
        if let Some(shape) = faults.check(entity, "PixelCollider", shape(wanted, image, shapes)) {
            commands.entity(entity).try_insert((Collider::from(shape.clone()), Made(shape)));
        }
        false
    });
}

type Problem = Box<dyn std::error::Error>;

fn shape(wanted: &PixelCollider, image: &Image, shapes: &mut Shapes) -> Result<Shape, Problem> {
    let rect = wanted.rect.unwrap_or(URect { min: UVec2::ZERO, max: image.size() });
    let (made, key) = (shapes.entry(wanted.image.id()).or_default(), (wanted.rect, wanted.threshold));
    let centered = match made.get(&key) {
        Some(shape) => shape,
        // An image's rows go down, and y goes up.
        None => &*made
            .entry(key)
            .or_insert(Shape::pixels(&mask(image, rect, key.1)?).centered().scaled(1.0, -1.0)?),
    };
    let offset = -wanted.anchor.as_dvec2() * rect.size().as_dvec2();
    Ok(if wanted.anchor == Vec2::ZERO {
        centered.clone()
    } else {
        centered.translated(offset.x, offset.y)?
    })
}

fn mask(image: &Image, rect: URect, threshold: u8) -> Result<Mask, Problem> {
    let URect { min, max } = rect;
    if min.cmpge(max).any() || max.cmpgt(image.size()).any() {
        return Err(format!("the rect from {min} to {max} is no part of an image of {}", image.size()).into());
    }
    let data = image.data.as_deref().ok_or("the image's pixels are not kept in the main world")?;
    let (size, row) = (rect.size(), image.width() as usize);
    let format = image.texture_descriptor.format.remove_srgb_suffix();
    if matches!(format, TextureFormat::Rgba8Unorm | TextureFormat::Bgra8Unorm) {
        let alpha = |x: u32, y: u32| data.get(4 * ((min.y + y) as usize * row + (min.x + x) as usize) + 3);
        return Ok(Mask::from_fn(size.x, size.y, |x, y| alpha(x, y).is_some_and(|&it| it > threshold))?);
    }
    // Far slower, but it knows every other format that can be read at all.
    image.get_color_at(min.x, min.y)?;
    let alpha = |x: u32, y: u32| image.get_color_at(min.x + x, min.y + y).map_or(0.0, |color| color.alpha());
    Ok(Mask::from_fn(size.x, size.y, |x, y| (alpha(x, y) * 255.0).round() > f32::from(threshold))?)
}
