//! Tiled maps: from layers to colliders.

mod data;
mod document;
mod element;
mod library;
mod model;
mod outline;
mod properties;
mod tileset;

use std::mem::take;

use hitkit::{Pose, Rect, Vec2};

use crate::builder::Builder;
use crate::error::{Error, ErrorKind, Result};
use crate::files::Files;
use crate::grids::{Piece, TileLayer};
use crate::info::Info;
use crate::level::LayerKind;
use crate::limits::{MAX_GROUP_DEPTH, check_cell_size, check_point};
use crate::marks::Marks;
use crate::names::chosen_layers;
use crate::options::Options;
use library::Library;
use model::Map;
use tileset::{FLAGS, FLIPS};

/// A layer, taken out of its groups.
struct Layer {
    written: model::Layer,
    path: String,
    parent: Option<usize>,
}

/// What a layer hands down to its contents.
#[derive(Clone, Default)]
struct Scope {
    offset: Vec2,
    has_parallax: bool,
    /// None if the `solid` option leaves the layer out.
    marks: Option<Marks>,
}

pub fn load(
    path: &str,
    text: String,
    options: &Options,
    files: &mut Files,
    builder: &mut Builder,
) -> Result<()> {
    let mut map = document::parse_map(&text)?;
    drop(text);
    check_supported(&map, options)?;
    let cell = check_cell_size(Vec2::new(map.tilewidth, map.tileheight))?;
    let mut layers = Vec::new();
    flatten(take(&mut map.layers), None, 0, &map, &mut layers, builder)?;
    let names: Vec<_> =
        layers.iter().map(|layer| vec![layer.path.clone(), layer.written.name.clone()]).collect();
    let chosen = chosen_layers(options.solid.as_deref(), &names)?;
    let objects = layers.iter().flat_map(|layer| &layer.written.objects);
    let library = Library::load(path, take(&mut map.tilesets), objects, files)?;

    let bounds = Rect::new(0.0, 0.0, f64::from(map.width) * cell.x, f64::from(map.height) * cell.y);
    builder.add_area(Info::new("", &map.class, take(&mut map.properties.0)), bounds);
    let mut scopes: Vec<(Scope, Marks)> = Vec::new();
    for (index, Layer { mut written, path, parent }) in layers.into_iter().enumerate() {
        let place = format!("layer {path:?}");
        let info = Info::new(&written.name, &written.class, take(&mut written.properties.0));
        let (outer, inherited) = parent.map(|parent| scopes[parent].clone()).unwrap_or_default();
        let own = builder.marks(&place, &info);
        let mut marks = if chosen.is_some() { own } else { own.or_named(&info.name) }.over(&inherited);
        let is_named = chosen.as_ref().is_some_and(|chosen| chosen.contains(&index));
        if is_named {
            marks.collides = Some(true);
        }
        let parallax =
            [written.parallaxx, written.parallaxy].into_iter().flatten().any(|factor| factor != 1.0);
        let scope = Scope {
            offset: outer.offset + Vec2::new(written.offsetx, written.offsety),
            has_parallax: outer.has_parallax || parallax,
            marks: (chosen.is_none() || is_named || outer.marks.is_some()).then(|| marks.clone()),
        };
        let mut reader = LayerReader { place: &place, scope: &scope, library: &library, builder };
        reader.read(written, path, info, &map, cell).map_err(|error| error.at(&place))?;
        scopes.push((scope, marks));
    }
    Ok(())
}

fn check_supported(map: &Map, options: &Options) -> Result<()> {
    if let Some(other) = map.orientation.as_deref().filter(|&orientation| orientation != "orthogonal") {
        let cause =
            format_args!("the map's orientation is {other:?}, and only orthogonal maps can be loaded");
        return Err(Error::new(ErrorKind::Unsupported, cause));
    }
    let value = options.values.first().map(|(value, _)| value);
    for (option, given) in
        [("level", options.level.as_ref()), ("world", options.world.as_ref()), ("value", value)]
    {
        if let Some(name) = given {
            let cause = format_args!("`{option}` names {name:?}, but is for LDtk, and this is a Tiled map");
            return Err(Error::new(ErrorKind::UnknownName, cause));
        }
    }
    Ok(())
}

/// Lists layers with each group before its members, and checks the size of all before any is decoded.
fn flatten(
    members: Vec<model::Layer>,
    parent: Option<usize>,
    depth: usize,
    map: &Map,
    layers: &mut Vec<Layer>,
    builder: &mut Builder,
) -> Result<()> {
    for mut written in members {
        if depth > MAX_GROUP_DEPTH {
            return Err(Error::limit(format_args!("groups may nest at most {MAX_GROUP_DEPTH} deep")));
        }
        let name = &written.name;
        let path = parent.map_or_else(|| name.clone(), |parent| format!("{}/{name}", layers[parent].path));
        builder.expect_bytes(path.len())?;
        if written.kind == "tilelayer" {
            data::gather_chunks(&mut written, map);
        }
        let sizes =
            written.chunks.iter().try_for_each(|chunk| builder.expect_cells(chunk.width, chunk.height));
        sizes.map_err(|error| error.at(format_args!("layer {path:?}")))?;
        let members = take(&mut written.layers);
        layers.push(Layer { written, path, parent });
        flatten(members, Some(layers.len() - 1), depth + 1, map, layers, builder)?;
    }
    Ok(())
}

struct LayerReader<'a> {
    place: &'a str,
    scope: &'a Scope,
    library: &'a Library,
    builder: &'a mut Builder,
}

impl LayerReader<'_> {
    fn read(
        &mut self,
        mut written: model::Layer,
        path: String,
        info: Info,
        map: &Map,
        cell: Vec2,
    ) -> Result<()> {
        let kind = match &*written.kind {
            "tilelayer" => LayerKind::Tiles,
            "objectgroup" => LayerKind::Objects,
            "imagelayer" => LayerKind::Image,
            "group" => LayerKind::Group,
            other => {
                self.builder
                    .warn(self.place, format_args!("it was skipped, since its type {other:?} is unknown"));
                return Ok(());
            }
        };
        self.builder.add_layer(path, kind, info)?;
        let origin = check_point("its offset", self.scope.offset)?;
        match kind {
            LayerKind::Tiles => {
                let (frame, patches) = ((map.width, map.height), data::take_patches(&mut written)?);
                self.tiles(&TileLayer { origin, cell_size: cell, frame, patches })?;
            }
            LayerKind::Objects => {
                for object in written.objects {
                    let id = object.id;
                    self.object(object).map_err(|error| error.at(format_args!("object {id}")))?;
                }
            }
            LayerKind::Image
                if self.scope.marks.as_ref().is_some_and(|marks| marks.collides == Some(true)) =>
            {
                self.builder.warn(self.place, "an image layer cannot collide, so it was skipped");
            }
            _ => {}
        }
        if self.scope.has_parallax && self.builder.layer().colliders > 0 {
            self.builder.warn(self.place, "its colliders do not follow its parallax");
        }
        Ok(())
    }

    fn tiles(&mut self, layer: &TileLayer) -> Result<()> {
        let mut unknown = None;
        layer.add_to(self.builder, |builder, gid, count| {
            if gid & !FLAGS == 0 {
                // An empty cell with a flip left on it.
                return Ok(None);
            }
            builder.layer().flipped_cells += if gid & FLIPS == 0 { 0 } else { count };
            let Some(marks) = &self.scope.marks else { return Ok(Some(Vec::new())) };
            let Some(tile) = self.library.tilesets.find(gid) else {
                unknown.get_or_insert((gid & !FLAGS, 0)).1 += count;
                let whole = |behaviour| Piece { behaviour, geometry: None, info: Info::default() };
                return Ok(Some(marks.clone().behaviour().map(whole).into_iter().collect()));
            };
            tile.in_cell(layer.cell_size, marks, builder).map(Some)
        })?;
        if let Some((gid, count)) = unknown {
            let what = format_args!(
                "tiles that are in no tileset count as plain ones ({count} in all, such as {gid})"
            );
            self.builder.warn(self.place, what);
        }
        Ok(())
    }

    fn object(&mut self, written: model::Object) -> Result<()> {
        let (object, tilesets) = self.library.instance(written);
        let place = match &*object.name {
            "" => format!("{}, object {}", self.place, object.id),
            name => format!("{}, object {} {name:?}", self.place, object.id),
        };
        check_point("its size", object.size())?;
        let (id, own) = (object.id.to_string(), object.info());
        let pose = Pose::new(self.scope.offset + object.position(), object.angle());
        let marks = self.scope.marks.as_ref().map(|layer| (self.builder.marks(&place, &own), layer));
        let gid = object.gid.filter(|gid| gid & !FLAGS != 0);

        let Some(tile) = gid.and_then(|gid| tilesets.find(gid)) else {
            let mut outline = object.outline();
            if let Some(gid) = gid {
                self.builder.warn(&place, format_args!("its tile {} is in no tileset", gid & !FLAGS));
                if let Some(crate::Geometry::Rect { position, size }) = &mut outline {
                    position.y -= size.y;
                }
            }
            let index = self.builder.add_object(id, own, pose, outline)?;
            let Some((own, layer)) = marks else { return Ok(()) };
            return match own.over(layer).behaviour() {
                Some(_) if object.text.is_some() && own.collides.is_none() => {
                    self.builder.warn(place, "text is an object but not a collider");
                    Ok(())
                }
                Some(behaviour) => self.builder.add_outline_of(place, index, behaviour),
                None => Ok(()),
            };
        };

        let (frame, transform) = tile.as_object(&object);
        let index = self.builder.add_object(id, own.clone().over(tile.info()), pose, Some(frame))?;
        let Some((marks, layer)) = marks else { return Ok(()) };
        for piece in tile.pieces(&transform, |tile| marks.over(&tile.on_layer(layer)), self.builder)? {
            let info = own.clone().over(&piece.info).over(tile.info());
            match piece.geometry {
                Some(geometry) => {
                    self.builder.add_collider(geometry, pose, piece.behaviour, info, Some(index))?
                }
                None => self.builder.add_outline_of(&place, index, piece.behaviour)?,
            }
        }
        Ok(())
    }
}
