//! LDtk projects: from worlds and levels to colliders.

mod fields;
mod model;
mod values;

use std::collections::{BTreeMap, BTreeSet};

use hitkit::{Rect, Vec2};

use crate::builder::Builder;
use crate::error::{Error, ErrorKind, Result, listed};
use crate::files::{Files, parse_json, resolve};
use crate::geometry::Geometry;
use crate::grids::{Patch, Piece, TileLayer};
use crate::info::{Info, Properties, Property};
use crate::level::LayerKind;
use crate::limits::{check_cell_size, check_point};
use crate::marks::Marks;
use crate::names::{distinct, require};
use crate::options::Options;
use fields::Grid;
use model::{Definitions, Entity, Layer, Level, Project, World};
use values::{LayerRule, layer_rules};

pub fn load(
    path: &str,
    text: &str,
    options: &Options,
    files: &mut Files,
    builder: &mut Builder,
) -> Result<()> {
    let Project { defs, levels, world_layout, mut worlds } = parse_json(text)?;
    if worlds.is_empty() {
        worlds.push(World { identifier: "World".into(), iid: String::new(), levels, world_layout });
    }
    let reader = Reader::new(&defs, options)?;
    let World { levels, world_layout, .. } = choose(worlds, options, builder)?;
    if levels.windows(2).any(|pair| pair[0].world_depth != pair[1].world_depth) {
        builder.warn(
            "the world",
            "levels at different depths were loaded into one plane; choose one with `level`",
        );
    }

    let file_of = |level: &Level| {
        level
            .external_rel_path
            .as_ref()
            .filter(|_| level.layer_instances.is_none())
            .map(|to| resolve(path, to))
    };
    let mut texts = files.read_all("level file", levels.iter().filter_map(file_of).collect())?;
    let mut next = Vec2::ZERO;
    for level in levels {
        let (width, height) = check_point("a level's size", Vec2::new(level.px_wid, level.px_hei))?.into();
        // In a linear layout LDtk gives every level the position (-1, -1).
        let (origin, step) = match world_layout.as_deref() {
            Some("LinearHorizontal") => (next, Vec2::new(width, 0.0)),
            Some("LinearVertical") => (next, Vec2::new(0.0, height)),
            _ => (check_point("a level's position", Vec2::new(level.world_x, level.world_y))?, Vec2::ZERO),
        };
        next += step;
        let bounds = Rect::new(origin.x, origin.y, width, height);
        match file_of(&level) {
            None => reader.level(level, bounds, builder)?,
            Some(file) => {
                let twice = || Error::invalid(format_args!("two levels name the same file, {file:?}"));
                let text = texts.remove(&file).ok_or_else(twice)?;
                let read = parse_json(&text).and_then(|level| reader.level(level, bounds, builder));
                read.map_err(|error| error.in_file(&file))?;
            }
        }
    }
    Ok(())
}

/// The world to load, with only those of its levels that are wanted.
fn choose(mut worlds: Vec<World>, options: &Options, builder: &mut Builder) -> Result<World> {
    if let Some(name) = &options.world {
        let names: Vec<_> =
            worlds.iter().map(|world| vec![world.identifier.clone(), world.iid.clone()]).collect();
        worlds = vec![worlds.swap_remove(require("world", "world", name, &names)?[0])];
    }
    let Some(name) = &options.level else {
        if let [first, others @ ..] = &worlds[..]
            && !others.is_empty()
        {
            let others = listed(others.iter().map(|world| &world.identifier));
            let what =
                format_args!("it was loaded without the other worlds, {others}; choose one with `world`");
            builder.warn(format_args!("world {:?}", first.identifier), what);
        }
        return Ok(worlds.swap_remove(0));
    };
    let mut levels: Vec<_> = worlds
        .into_iter()
        .flat_map(|world| world.levels.into_iter().map(move |level| (level, world.world_layout.clone())))
        .collect();
    let names: Vec<_> =
        levels.iter().map(|(level, _)| vec![level.identifier.clone(), level.iid.clone()]).collect();
    let found = require("level", "level", name, &names)?;
    if found.len() > 1 {
        builder.warn(format_args!("level {name:?}"), "several worlds have one; choose with `world`");
    }
    let (level, world_layout) = levels.swap_remove(found[0]);
    Ok(World { levels: vec![level], world_layout, ..World::default() })
}

/// What the project's definitions and the options say about every level.
struct Reader<'a> {
    rules: BTreeMap<String, LayerRule>,
    /// Whether the `solid` option was given.
    is_chosen: bool,
    round_entities: BTreeSet<&'a str>,
    /// By tileset and tile ID.
    tiles: BTreeMap<(i64, u32), Info>,
}

impl<'a> Reader<'a> {
    fn new(defs: &'a Definitions, options: &Options) -> Result<Self> {
        let mut tiles: BTreeMap<_, Info> = BTreeMap::new();
        for tileset in &defs.tilesets {
            for tag in &tileset.enum_tags {
                for &id in &tag.tile_ids {
                    tiles.entry((tileset.uid, id)).or_default().tags.push(tag.enum_value_id.clone());
                }
            }
            for custom in &tileset.custom_data {
                let info = tiles.entry((tileset.uid, custom.tile_id)).or_default();
                info.properties.insert("data".into(), Property::Text(custom.data.clone()));
            }
        }
        let round = defs.entities.iter().filter(|entity| entity.render_mode == "Ellipse");
        Ok(Self {
            rules: layer_rules(&defs.layers, options)?,
            is_chosen: options.solid.is_some(),
            round_entities: round.map(|entity| &*entity.identifier).collect(),
            tiles,
        })
    }

    fn level(&self, level: Level, bounds: Rect, builder: &mut Builder) -> Result<()> {
        let name = &level.identifier;
        let no_layers = || Error::invalid(format_args!("level {name:?} has no \"layerInstances\""));
        builder.add_area(Info::new(name, "", fields::properties(&level.field_instances, None)), bounds);
        for layer in level.layer_instances.ok_or_else(no_layers)? {
            let path = format!("{name}/{}", layer.identifier);
            let read = self.layer(layer, &path, bounds.position(), builder);
            read.map_err(|error| error.at(format_args!("layer {path:?}")))?;
        }
        Ok(())
    }

    fn layer(&self, mut layer: Layer, path: &str, corner: Vec2, builder: &mut Builder) -> Result<()> {
        // Without the level, so that what holds for all levels is said once.
        let place = format!("layer {:?}", layer.identifier);
        let kind = match &*layer.kind {
            "IntGrid" => LayerKind::IntGrid,
            "Tiles" | "AutoLayer" => LayerKind::Tiles,
            "Entities" => LayerKind::Objects,
            other => {
                builder.warn(place, format_args!("it was skipped, since its type {other:?} is unknown"));
                return Ok(());
            }
        };
        let Some(rule) = self.rules.get(&layer.identifier) else {
            let known = listed(distinct(self.rules.keys()));
            return Err(Error::invalid(format_args!("the project does not define it; it defines {known}")));
        };
        builder.add_layer(path.into(), kind, Info::new(&layer.identifier, "", Properties::new()))?;
        let origin = check_point("its offset", corner + Vec2::new(layer.offset_x, layer.offset_y))?;
        let cell_size = check_cell_size(Vec2::new(layer.grid_size, layer.grid_size))?;
        let (width, height) = (layer.width, layer.height);
        let tile_layer = |patches| TileLayer { origin, cell_size, frame: (width, height), patches };
        let whole = |marks: Marks, info| {
            Ok(Some(Vec::from_iter(marks.behaviour().map(|behaviour| Piece {
                behaviour,
                geometry: None,
                info,
            }))))
        };
        match kind {
            LayerKind::IntGrid => {
                builder.expect_cells(width, height)?;
                let patch = Patch { first: (0, 0), width, cells: take_int_grid(&mut layer)? };
                tile_layer(vec![patch]).add_to(builder, |builder, number, _| {
                    let warn = |what| builder.warn(&place, what);
                    let (meaning, info) = rule.value(&layer.identifier, number, self.is_chosen, warn);
                    whole(meaning.into(), info)
                })?;
            }
            LayerKind::Tiles => {
                let info_of = |id| self.tiles.get(&(layer.tileset?, id));
                let marks_of = |id, builder: &mut Builder| match (&rule.marks, info_of(id)) {
                    (Some(layer), Some(tile)) => builder.marks(&place, tile).on_layer(layer),
                    (layer, _) => layer.clone().unwrap_or_default(),
                };
                let patch = top_tiles(&layer, &place, builder, marks_of)?;
                tile_layer(vec![patch]).add_to(builder, |builder, number, _| {
                    whole(marks_of(number - 1, builder), info_of(number - 1).cloned().unwrap_or_default())
                })?;
            }
            _ => {
                for entity in &layer.entity_instances {
                    let added =
                        self.entity(entity, Grid { origin, size: layer.grid_size }, rule, path, builder);
                    added.map_err(|error| error.at(format_args!("entity {:?}", entity.identifier)))?;
                }
            }
        }
        if rule.has_parallax && builder.layer().colliders > 0 {
            builder.warn(place, "its colliders do not follow its parallax");
        }
        Ok(())
    }

    fn entity(
        &self,
        entity: &Entity,
        grid: Grid,
        rule: &LayerRule,
        path: &str,
        builder: &mut Builder,
    ) -> Result<()> {
        let name = &entity.identifier;
        let place = format!("layer {path:?}, entity {name:?} {}", entity.iid.escape_debug());
        let properties = fields::properties(&entity.field_instances, Some(grid));
        let info = Info { tags: entity.tags.clone(), ..Info::new(name, name, properties) };
        let behaviour =
            rule.marks.as_ref().and_then(|layer| builder.marks(&place, &info).over(layer).behaviour());
        let size = check_point("its size", Vec2::new(entity.width, entity.height))?;
        let pivot = check_point("its pivot", Vec2::new(entity.pivot[0] * size.x, entity.pivot[1] * size.y))?;
        let position = Vec2::ZERO - pivot;
        let outline = (size != Vec2::ZERO).then(|| match self.round_entities.contains(&**name) {
            true => Geometry::ellipse_in(position, size),
            false => Geometry::Rect { position, size },
        });
        let pose = (grid.origin + Vec2::from(entity.px)).into();
        let index = builder.add_object(entity.iid.clone(), info, pose, outline)?;
        behaviour.map_or(Ok(()), |behaviour| builder.add_outline_of(place, index, behaviour))
    }
}

fn take_int_grid(layer: &mut Layer) -> Result<Vec<u32>> {
    let Some(cells) = layer.int_grid_csv.take() else {
        let cause = "it has no \"intGridCsv\"; save the project with LDtk 0.8 or later";
        return Err(Error::new(ErrorKind::Unsupported, cause));
    };
    let (width, height, got) = (layer.width, layer.height, cells.len());
    let wanted = width as usize * height as usize;
    if got == wanted {
        Ok(cells)
    } else {
        Err(Error::invalid(format_args!(
            "the data must hold {width} × {height} = {wanted} values, got {got}"
        )))
    }
}

/// One number for each cell, though LDtk stacks tiles: that of the top tile which collides, or else the lowest.
fn top_tiles(
    layer: &Layer,
    place: &str,
    builder: &mut Builder,
    marks_of: impl Fn(u32, &mut Builder) -> Marks,
) -> Result<Patch> {
    let (width, height) = (layer.width, layer.height);
    builder.expect_cells(width, height)?;
    let mut cells = vec![0; width as usize * height as usize];
    let (mut collides, mut flipped) = (BTreeMap::new(), BTreeSet::new());
    for tile in layer.auto_layer_tiles.iter().chain(&layer.grid_tiles) {
        let collides =
            *collides.entry(tile.id).or_insert_with(|| marks_of(tile.id, builder).collides == Some(true));
        // Rules may nudge a tile off its cell.
        let [column, row] = tile.px.map(|pixels| (pixels / layer.grid_size).round());
        if !(0.0..f64::from(width)).contains(&column) || !(0.0..f64::from(height)).contains(&row) {
            if collides {
                builder.warn(place, "tiles outside their level were skipped");
            }
            continue;
        }
        let index = row as usize * width as usize + column as usize;
        if collides || cells[index] == 0 {
            cells[index] = tile.id.saturating_add(1);
            _ = if tile.flips == 0 { flipped.remove(&index) } else { flipped.insert(index) };
        }
    }
    builder.layer().flipped_cells = flipped.len();
    Ok(Patch { first: (0, 0), width, cells })
}
