//! A loaded level, and putting it into a world.

use std::ops::Deref;
use std::sync::Arc;

use hitkit::{ColliderDef, ColliderId, Part, Pose, Rect, Role, Vec2, World};

use crate::geometry::{Geometry, Tile};
use crate::info::Info;

/// A Tiled map or world, or some levels of an LDtk project, as plain data.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Level {
    /// What collides, layer by layer.
    pub colliders: Vec<LevelCollider>,
    /// Every Tiled object or LDtk entity, whether it collides or not.
    pub objects: Vec<LevelObject>,
    /// Every layer, in the order of the file. A group comes before its members.
    pub layers: Vec<LevelLayer>,
    /// Each Tiled map or LDtk level that was loaded.
    pub areas: Vec<Area>,
    /// What was skipped, repaired or guessed, each as a sentence for the level's author.
    pub warnings: Vec<String>,
    /// What the editor draws, from back to front, if [`Options::pictures`](crate::Options::pictures) asks for it.
    pub pictures: Vec<Picture>,
}

impl Level {
    /// Adds every collider to `world` as a static one.
    ///
    /// # Errors
    ///
    /// If the world has no room for the colliders or their layers, or was made with other layers. The world is then
    /// as it was.
    pub fn add_to(&self, world: &mut World) -> hitkit::Result<Added> {
        let shapes = self.colliders.iter().map(|collider| collider.geometry.shape());
        let shapes = shapes.collect::<hitkit::Result<Vec<_>>>()?;
        let before = world.snapshot();
        let added =
            self.colliders.iter().zip(&shapes).map(|(one, shape)| world.add(shape, one.pose, one.def()));
        match added.collect() {
            Ok(colliders) => Ok(Added::new(colliders)),
            Err(error) => world.restore(&before).and(Err(error)),
        }
    }

    /// The first object with this name, such as a spawn point.
    pub fn object(&self, name: &str) -> Option<&LevelObject> {
        self.objects.iter().find(|object| object.info.name == name)
    }
}

/// The colliders that [`Level::add_to`] added, in the order of [`Level::colliders`].
#[derive(Clone, Debug)]
pub struct Added {
    colliders: Vec<ColliderId>,
    /// Indices into `colliders`, in order of collider.
    sorted: Vec<usize>,
}

impl Added {
    fn new(colliders: Vec<ColliderId>) -> Self {
        let mut sorted: Vec<usize> = (0..colliders.len()).collect();
        sorted.sort_by_key(|&index| colliders[index]);
        Self { colliders, sorted }
    }

    /// Where a collider is in [`Level::colliders`], if it came from this level.
    pub fn index_of(&self, collider: ColliderId) -> Option<usize> {
        let found = self.sorted.binary_search_by_key(&collider, |&index| self.colliders[index]);
        found.ok().map(|at| self.sorted[at])
    }
}

impl Deref for Added {
    type Target = [ColliderId];

    fn deref(&self) -> &[ColliderId] {
        &self.colliders
    }
}

/// A tile grid or an object that collides.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct LevelCollider {
    /// Its shape, relative to `pose`.
    pub geometry: Geometry,
    /// Where it is in the world.
    pub pose: Pose,
    /// Solid, damage or trigger.
    pub role: Role,
    /// Its collision layer: `"default"`, unless a property names another.
    pub layer: String,
    /// The normal of the only side that blocks, before `pose` turns it. In a grid each tile has its own.
    pub one_way: Option<Vec2>,
    /// The name, class and properties of its object, or of its tile layer.
    pub info: Info,
    /// The layer that it was drawn on, as an index into [`Level::layers`].
    pub source_layer: usize,
    /// The object that it was made from, as an index into [`Level::objects`].
    pub object: Option<usize>,
}

impl LevelCollider {
    /// The tile that a hit on this collider names.
    pub fn tile(&self, part: Part) -> Option<&Tile> {
        let Part::Tile { column, row } = part else { return None };
        self.geometry.as_tiles()?.tile_at(column, row)
    }

    /// The tile in the cell under a point of the world.
    pub fn tile_under(&self, point: impl Into<Vec2>) -> Option<&Tile> {
        self.geometry.as_tiles()?.tile_under(self.pose.to_local(point))
    }

    /// The editor's column and row for the tile that a hit on this collider names, in any projection.
    pub fn cell(&self, part: Part) -> Option<(i64, i64)> {
        let (Part::Tile { column, row }, Some(grid)) = (part, self.geometry.as_tiles()) else { return None };
        let (x, y) =
            (i64::from(grid.first_cell.0) + i64::from(column), i64::from(grid.first_cell.1) + i64::from(row));
        grid.projection.as_ref().map_or(Some((x, y)), |projection| projection.cell(x, y))
    }

    fn def(&self) -> ColliderDef<'_> {
        let def = ColliderDef::new(self.role).layer(&self.layer).is_static(true);
        self.one_way.into_iter().fold(def, ColliderDef::one_way)
    }
}

/// A Tiled object or an LDtk entity.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LevelObject {
    /// Tiled's ID as text, or LDtk's IID.
    pub id: String,
    /// Its name, class and properties, with what it inherits from its template and its tile.
    pub info: Info,
    /// The position that the editor shows, in the world's pixels, and the angle about it. For an LDtk entity
    /// that is its pivot.
    pub pose: Pose,
    /// Its outline as drawn, relative to `pose`: for a tile or text, the box. A point has none.
    pub geometry: Option<Geometry>,
    /// The layer that it was drawn on, as an index into [`Level::layers`].
    pub source_layer: usize,
}

/// What a [`LevelLayer`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LayerKind {
    /// Tiles, placed by hand or by LDtk's rules.
    Tiles,
    /// An LDtk IntGrid.
    IntGrid,
    /// Objects or entities.
    Objects,
    /// A picture, which never collides.
    Image,
    /// Other layers.
    Group,
}

/// A layer of the editor, and what became of it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LevelLayer {
    /// Its name, after those of its groups or its LDtk level: `"Caves/Walls"`.
    pub path: String,
    /// What it holds.
    pub kind: LayerKind,
    /// Its own name, class and properties.
    pub info: Info,
    /// The map or level that it is part of, as an index into [`Level::areas`].
    pub area: usize,
    /// How many of its cells are filled.
    pub cells: usize,
    /// How many of those are flipped or turned.
    pub flipped_cells: usize,
    /// How many of those collide.
    pub colliding_cells: usize,
    /// How many objects it has.
    pub objects: usize,
    /// How many colliders it gave.
    pub colliders: usize,
    /// Why it collides or does not, for people.
    pub reason: String,
}

/// A Tiled map or an LDtk level.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Area {
    /// Its name, class and properties. A Tiled map has a name only in a world: that of its file.
    pub info: Info,
    /// Where it lies in the world. For an infinite map, that is around its chunks.
    pub bounds: Rect,
}

/// A tile or an image as the editor draws it. The pixel (x, y) of its `part` lies at
/// `origin + x * x_axis + y * y_axis`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Picture {
    /// The path of its image.
    pub image: Arc<str>,
    /// The part of the image, or none for all of it.
    pub part: Option<Rect>,
    /// Where its top-left corner lies.
    pub origin: Vec2,
    /// The way from one pixel to the next in a row.
    pub x_axis: Vec2,
    /// The way from one row to the next.
    pub y_axis: Vec2,
    /// From 0 to 1.
    pub opacity: f64,
}
