//! The tilesets and templates that a map refers to.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::document::{parse_template, parse_tileset};
use super::model::{self, Object};
use super::tileset::{FLAGS, PlacedTile, Tileset};
use crate::error::{Error, Result};
use crate::files::{Files, resolve};

/// The tilesets of a map or template, each with its first global ID, in order of that.
pub struct Tilesets(Vec<(u32, Rc<Tileset>)>);

impl Tilesets {
    pub fn find(&self, gid: u32) -> Option<PlacedTile<'_>> {
        let after = self.0.partition_point(|(first, _)| *first <= gid & !FLAGS);
        let (first, tileset) = &self.0[after.checked_sub(1)?];
        tileset.tile((gid & !FLAGS) - first, gid & FLAGS)
    }
}

struct Template {
    object: Object,
    tilesets: Tilesets,
}

pub struct Library {
    map_path: String,
    pub tilesets: Tilesets,
    /// By resolved path.
    templates: BTreeMap<String, Template>,
}

impl Library {
    /// References go two steps at most, from map to template to tileset, so they cannot go round in a cycle.
    pub fn load<'a>(
        map_path: &str,
        tilesets: Vec<model::Tileset>,
        objects: impl Iterator<Item = &'a Object>,
        files: &mut Files,
    ) -> Result<Self> {
        let mut shelf = Shelf { files, by_path: BTreeMap::new() };
        let tilesets = shelf.tilesets(map_path, tilesets)?;
        let paths = objects.filter_map(|object| Some(resolve(map_path, object.template.as_ref()?))).collect();
        let mut templates = BTreeMap::new();
        for (path, text) in shelf.files.read_all("template", paths)? {
            let template = shelf.template(&path, &text).map_err(|error| error.in_file(&path))?;
            templates.insert(path, template);
        }
        Ok(Self { map_path: map_path.into(), tilesets, templates })
    }

    /// An object with its template filled in, and the tilesets that its `gid` counts in.
    pub fn instance(&self, own: Object) -> (Object, &Tilesets) {
        let template =
            own.template.as_ref().and_then(|path| self.templates.get(&resolve(&self.map_path, path)));
        let Some(Template { object: base, tilesets }) = template else { return (own, &self.tilesets) };
        let info = own.info().over(&base.info());
        let mut merged = Object {
            id: own.id,
            x: own.x,
            y: own.y,
            width: own.width.or(base.width),
            height: own.height.or(base.height),
            rotation: own.rotation.or(base.rotation),
            gid: own.gid.or(base.gid),
            ..if own.has_form() { own.clone() } else { base.clone() }
        };
        (merged.name, merged.class, merged.properties.0) = (info.name, info.class, info.properties);
        (merged, if own.gid.is_some() { &self.tilesets } else { tilesets })
    }
}

/// Reads each tileset file once, however many files refer to it.
struct Shelf<'a, 'b> {
    files: &'a mut Files<'b>,
    by_path: BTreeMap<String, Rc<Tileset>>,
}

impl Shelf<'_, '_> {
    fn tilesets(&mut self, from: &str, written: Vec<model::Tileset>) -> Result<Tilesets> {
        let path_of = |tileset: &model::Tileset| Some(resolve(from, tileset.source.as_ref()?));
        let unread: BTreeSet<_> =
            written.iter().filter_map(path_of).filter(|p| !self.by_path.contains_key(p)).collect();
        for (path, text) in self.files.read_all("tileset", unread)? {
            let tileset = parse_tileset(&text).and_then(|tileset| {
                refuse_chain("tileset", tileset.source.as_deref())?;
                Ok(Tileset::new(tileset))
            });
            self.by_path.insert(path.clone(), Rc::new(tileset.map_err(|error| error.in_file(&path))?));
        }
        let with_first = |tileset: model::Tileset| {
            let first = tileset.firstgid.unwrap_or(1);
            (
                first,
                path_of(&tileset)
                    .map_or_else(|| Rc::new(Tileset::new(tileset)), |p| self.by_path[&p].clone()),
            )
        };
        let mut tilesets: Vec<_> = written.into_iter().map(with_first).collect();
        tilesets.sort_by_key(|(first, _)| *first);
        Ok(Tilesets(tilesets))
    }

    fn template(&mut self, path: &str, text: &str) -> Result<Template> {
        let model::Template { tileset, object } = parse_template(text)?;
        refuse_chain("template", object.template.as_deref())?;
        Ok(Template { object, tilesets: self.tilesets(path, tileset.into_iter().collect())? })
    }
}

fn refuse_chain(what: &str, next: Option<&str>) -> Result<()> {
    next.map_or(Ok(()), |next| {
        Err(Error::invalid(format_args!(
            "a {what} must not refer to a {what} in turn, but this one names {next:?}"
        )))
    })
}
