//! Tiles: their collision shapes, and where those land when a tile is placed, flipped or stretched.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use hitkit::Vec2;

use super::model::{self, Object};
use crate::builder::Builder;
use crate::error::Result;
use crate::geometry::Geometry;
use crate::grids::Piece;
use crate::info::Info;
use crate::marks::Marks;
use crate::transform::Transform;

const FLIPPED_ACROSS: u32 = 1 << 31;
const FLIPPED_DOWN: u32 = 1 << 30;
const TRANSPOSED: u32 = 1 << 29;
pub const FLIPS: u32 = FLIPPED_ACROSS | FLIPPED_DOWN | TRANSPOSED;
/// The fourth bit turns hexagons, and may be left over in any map.
pub const FLAGS: u32 = FLIPS | 1 << 28;

pub struct Tileset {
    info: Info,
    marks: OnceCell<Marks>,
    count: Option<u32>,
    offset: Vec2,
    /// Where a tile object's position lies in its box, from 0 to 1.
    anchor: Vec2,
    fills_cell: bool,
    keeps_aspect: bool,
    tiles: BTreeMap<u32, Tile>,
    /// Stands for each tile of which the file says nothing.
    plain: Tile,
}

#[derive(Default)]
struct Tile {
    info: Info,
    size: Vec2,
    /// Each shape as it is written, after its template if it has one.
    drawn: Vec<(Option<Rc<Object>>, Object)>,
    /// Worked out when the tile is first used, so that unused tiles give no warnings.
    shapes: OnceCell<Vec<TileShape>>,
}

/// One collision shape, from the top-left corner of its tile's image. None stands for the whole tile.
struct TileShape {
    geometry: Option<Geometry>,
    marks: Marks,
    info: Info,
}

impl Tileset {
    pub fn new(written: model::Tileset, template_of: impl Fn(&Object) -> Option<Rc<Object>>) -> Self {
        let size = Vec2::new(written.tilewidth, written.tileheight);
        let mut tiles = BTreeMap::new();
        for tile in written.tiles.0 {
            let width = tile.width.or(tile.imagewidth).unwrap_or(size.x);
            let height = tile.height.or(tile.imageheight).unwrap_or(size.y);
            let info = tile.info();
            let drawn = tile.objectgroup.into_iter().flat_map(|group| group.objects);
            let drawn = drawn.map(|object| (template_of(&object), object)).collect();
            tiles.insert(tile.id, Tile { info, size: Vec2::new(width, height), drawn, ..Tile::default() });
        }
        for (id, properties) in written.tileproperties {
            tiles.entry(id).or_insert(Tile { size, ..Tile::default() }).info.properties = properties.0;
        }
        let anchor = match &*written.objectalignment {
            "topleft" => (0.0, 0.0),
            "top" => (0.5, 0.0),
            "topright" => (1.0, 0.0),
            "left" => (0.0, 0.5),
            "center" => (0.5, 0.5),
            "right" => (1.0, 0.5),
            "bottom" => (0.5, 1.0),
            "bottomright" => (1.0, 1.0),
            _ => (0.0, 1.0),
        };
        Self {
            info: Info::new(&written.name, "", written.properties.0),
            marks: OnceCell::new(),
            count: written.tilecount,
            offset: Vec2::new(written.tileoffset.x, written.tileoffset.y),
            anchor: anchor.into(),
            fills_cell: written.tilerendersize == "grid",
            keeps_aspect: written.fillmode == "preserve-aspect-fit",
            tiles,
            plain: Tile { size, ..Tile::default() },
        }
    }

    pub fn tile(&self, id: u32, flags: u32) -> Option<PlacedTile<'_>> {
        let plain = self.count.is_none_or(|count| id < count).then_some(&self.plain);
        Some(PlacedTile { tileset: self, tile: self.tiles.get(&id).or(plain)?, id, flags })
    }
}

/// A tile, flipped as one use of it is.
pub struct PlacedTile<'a> {
    tileset: &'a Tileset,
    tile: &'a Tile,
    id: u32,
    flags: u32,
}

impl PlacedTile<'_> {
    pub fn info(&self) -> &Info {
        &self.tile.info
    }

    /// Its pieces in a cell, from the cell's top-left corner. A tile of another size stands on the bottom-left.
    pub fn in_cell(&self, cell: Vec2, layer: &Marks, builder: &mut Builder) -> Result<Vec<Piece>> {
        let size = if self.tileset.fills_cell { cell } else { self.size_or(cell) };
        let transform = self.transform(Vec2::new(0.0, cell.y), size);
        let mut pieces = self.pieces(&transform, |tile| tile.on_layer(layer), builder)?;
        for piece in &mut pieces {
            // Plain cells merge into large boxes, which shaped ones cannot.
            piece.geometry.take_if(|shape| *shape == Geometry::Rect { position: Vec2::ZERO, size: cell });
            piece.info = std::mem::take(&mut piece.info).over(self.info());
        }
        Ok(pieces)
    }

    /// The box that a tile object is drawn in and how its image lies there, both from the object's position.
    pub fn as_object(&self, object: &Object) -> (Geometry, Transform) {
        let (given, own) = (object.size(), self.tile.size);
        let or_own = |given: f64, own: f64| if given == 0.0 { own } else { given };
        let size = Vec2::new(or_own(given.x, own.x), or_own(given.y, own.y));
        let anchor = self.tileset.anchor;
        let transform = self.transform(Vec2::new(-anchor.x * size.x, (1.0 - anchor.y) * size.y), size);
        (transform.apply(&Geometry::Rect { position: Vec2::ZERO, size: self.size_or(size) }), transform)
    }

    /// Its shapes, gathered by how they collide. `decide` adds what the layer and the object have to say.
    pub fn pieces(
        &self,
        transform: &Transform,
        decide: impl Fn(&Marks) -> Marks,
        builder: &mut Builder,
    ) -> Result<Vec<Piece>> {
        let mut gathered: Vec<(Piece, Vec<Geometry>)> = Vec::new();
        for shape in self.shapes(builder)? {
            let mut marks = shape.marks.clone();
            marks.one_way = marks.one_way.map(|side| side.map(|normal| transform.normal(normal)));
            let geometry_bytes = shape.geometry.as_ref().map_or(0, Geometry::bytes);
            builder
                .expect_bytes(size_of::<Piece>() * gathered.len() + geometry_bytes + shape.info.bytes())?;
            let Some(behaviour) = decide(&marks).behaviour() else { continue };
            let geometry = match &shape.geometry {
                Some(geometry) => match builder.sound(self.place(), transform.apply(geometry))? {
                    None => continue,
                    sound => sound,
                },
                None => None,
            };
            match gathered.iter_mut().find(|(piece, _)| piece.behaviour == behaviour) {
                Some((piece, members)) => {
                    piece.info = std::mem::take(&mut piece.info).over(&shape.info);
                    members.extend(geometry);
                }
                None => gathered.push((
                    Piece { behaviour, geometry: None, info: shape.info.clone() },
                    Vec::from_iter(geometry),
                )),
            }
        }
        Ok(gathered
            .into_iter()
            .map(|(piece, members)| Piece { geometry: Geometry::union(members), ..piece })
            .collect())
    }

    fn place(&self) -> String {
        format!("tileset {:?}, tile {}", self.tileset.info.name, self.id)
    }

    fn size_or(&self, fallback: Vec2) -> Vec2 {
        if self.tile.size.x > 0.0 && self.tile.size.y > 0.0 { self.tile.size } else { fallback }
    }

    /// From the tile's image to a box of `size` that stands on `bottom_left`.
    fn transform(&self, bottom_left: Vec2, size: Vec2) -> Transform {
        let image = self.size_or(size);
        let ratio = |to: f64, from: f64| if from == 0.0 { 1.0 } else { to / from };
        let mut scale = Vec2::new(ratio(size.x, image.x), ratio(size.y, image.y));
        if self.tileset.keeps_aspect {
            scale = Vec2::new(1.0, 1.0) * scale.x.min(scale.y);
        }
        // Tiled swaps the axes first, then flips across, then down.
        let (x_axis, y_axis, size) = match self.flags & TRANSPOSED {
            0 => (Vec2::new(scale.x, 0.0), Vec2::new(0.0, scale.y), size),
            _ => (Vec2::new(0.0, scale.x), Vec2::new(scale.y, 0.0), Vec2::new(size.y, size.x)),
        };
        let sign = |flag: u32| if self.flags & flag == 0 { 1.0 } else { -1.0 };
        let flip = |axis: Vec2| Vec2::new(axis.x * sign(FLIPPED_ACROSS), axis.y * sign(FLIPPED_DOWN));
        let offset = Vec2::new(self.tileset.offset.x * scale.x, self.tileset.offset.y * scale.y);
        let center = bottom_left + Vec2::new(size.x, -size.y) * 0.5 + offset;
        let turn = Transform { x_axis: flip(x_axis), y_axis: flip(y_axis), origin: Vec2::ZERO };
        Transform { origin: center - turn.vector(image * 0.5), ..turn }
    }

    fn shapes(&self, builder: &mut Builder) -> Result<&[TileShape]> {
        if let Some(shapes) = self.tile.shapes.get() {
            return Ok(shapes);
        }
        let Tileset { info, marks, .. } = self.tileset;
        let of_tileset = marks.get_or_init(|| builder.marks(format_args!("tileset {:?}", info.name), info));
        let of_tile = builder.marks(self.place(), &self.tile.info).over(of_tileset);
        let mut shapes = Vec::new();
        for (template, object) in &self.tile.drawn {
            let object = template.as_ref().map_or_else(|| object.clone(), |base| object.over(base));
            let (place, info, outline) =
                (format!("{}, shape {}", self.place(), object.id), object.info(), object.outline());
            builder.expect_bytes(info.bytes() + outline.as_ref().map_or(0, Geometry::bytes))?;
            if object.gid.is_some() {
                builder.warn(place, "a tile cannot be a collision shape, so it was skipped");
                continue;
            }
            let Some(outline) = outline else {
                builder.warn(place, "a point has no size, so it was skipped");
                continue;
            };
            let Some(outline) = builder.sound(&place, outline).map_err(|error| error.at(&place))? else {
                continue;
            };
            let turn = Transform::turned(object.position(), object.angle());
            let mut marks = builder.marks(&place, &info);
            marks.one_way = marks.one_way.map(|side| side.map(|normal| turn.normal(normal)));
            marks = marks.over(&of_tile);
            marks.collides.get_or_insert(true);
            shapes.push(TileShape { geometry: Some(turn.apply(&outline)), marks, info });
        }
        if shapes.is_empty() {
            shapes.push(TileShape { geometry: None, marks: of_tile, info: Info::default() });
        }
        Ok(self.tile.shapes.get_or_init(|| shapes))
    }
}
