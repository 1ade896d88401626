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

pub struct Library {
    map_path: String,
    pub tilesets: Tilesets,
    /// The templates of the map's own objects, by resolved path.
    templates: BTreeMap<String, (Rc<Object>, Tilesets)>,
}

impl Library {
    /// The longest way leads from the map to a template, its tileset, and the template of a collision shape.
    /// Nothing is followed from there, so references cannot go round in a cycle.
    pub fn load<'a>(
        map_path: &str,
        tilesets: Vec<model::Tileset>,
        objects: impl Iterator<Item = &'a Object>,
        files: &mut Files,
    ) -> Result<Self> {
        let mut shelf = Shelf { files, tilesets: BTreeMap::new(), templates: BTreeMap::new() };
        let tilesets = shelf.tilesets(map_path, tilesets)?;
        let mut templates = BTreeMap::new();
        for path in shelf.read_templates(map_path, objects)? {
            let Some((object, tileset)) = shelf.templates.get_mut(&path) else { continue };
            let (object, tileset) = (object.clone(), Vec::from_iter(tileset.take()));
            let tilesets = shelf.tilesets(&path, tileset).map_err(|error| error.in_file(&path))?;
            templates.insert(path, (object, tilesets));
        }
        Ok(Self { map_path: map_path.into(), tilesets, templates })
    }

    /// An object with its template filled in, and the tilesets that its `gid` counts in.
    pub fn instance(&self, own: Object) -> (Object, &Tilesets) {
        match template_path(&self.map_path, &own).and_then(|path| self.templates.get(&path)) {
            Some((base, tilesets)) => {
                (own.over(base), if own.gid.is_some() { &self.tilesets } else { tilesets })
            }
            None => (own, &self.tilesets),
        }
    }
}

/// Reads each file once, however many others refer to it. Its keys are resolved paths.
struct Shelf<'a, 'b> {
    files: &'a mut Files<'b>,
    tilesets: BTreeMap<String, Rc<Tileset>>,
    templates: BTreeMap<String, (Rc<Object>, Option<model::Tileset>)>,
}

impl Shelf<'_, '_> {
    /// `written` is what the file `from` lists: whole tilesets, or references to them.
    fn tilesets(&mut self, from: &str, mut written: Vec<model::Tileset>) -> Result<Tilesets> {
        // Tiled's own automapping tiles are inside the editor. They are plain, so an empty tileset stands for them.
        for tileset in &mut written {
            tileset.source.take_if(|source| source.starts_with(":/"));
        }
        let path_of = |tileset: &model::Tileset| Some(resolve(from, tileset.source.as_ref()?));
        let unread =
            written.iter().filter_map(path_of).filter(|path| !self.tilesets.contains_key(path)).collect();
        for (path, text) in self.files.read_all("tileset", unread)? {
            let tileset = parse_tileset(&text).and_then(|tileset| self.tileset(&path, tileset));
            self.tilesets.insert(path.clone(), tileset.map_err(|error| error.in_file(&path))?);
        }
        let mut tilesets = Vec::new();
        for tileset in written {
            let first = tileset.firstgid.unwrap_or(1);
            tilesets.push(match path_of(&tileset) {
                Some(path) => (first, self.tilesets[&path].clone()),
                None => (first, self.tileset(from, tileset)?),
            });
        }
        tilesets.sort_by_key(|(first, _)| *first);
        Ok(Tilesets(tilesets))
    }

    fn tileset(&mut self, from: &str, written: model::Tileset) -> Result<Rc<Tileset>> {
        refuse_chain("tileset", written.source.as_deref())?;
        let shapes =
            written.tiles.0.iter().flat_map(|tile| &tile.objectgroup).flat_map(|group| &group.objects);
        self.read_templates(from, shapes)?;
        let template_of = |shape: &Object| Some(self.templates.get(&template_path(from, shape)?)?.0.clone());
        Ok(Rc::new(Tileset::new(written, template_of)))
    }

    /// Gives the paths of the templates that `objects`, written in the file `from`, are made from.
    fn read_templates<'a>(
        &mut self,
        from: &str,
        objects: impl Iterator<Item = &'a Object>,
    ) -> Result<BTreeSet<String>> {
        let paths: BTreeSet<_> = objects.filter_map(|object| template_path(from, object)).collect();
        let unread = paths.iter().filter(|&path| !self.templates.contains_key(path)).cloned().collect();
        for (path, text) in self.files.read_all("template", unread)? {
            let template = parse_template(&text).and_then(|model::Template { tileset, object }| {
                refuse_chain("template", object.template.as_deref())?;
                Ok((Rc::new(object), tileset))
            });
            self.templates.insert(path.clone(), template.map_err(|error| error.in_file(&path))?);
        }
        Ok(paths)
    }
}

fn template_path(from: &str, object: &Object) -> Option<String> {
    Some(resolve(from, object.template.as_ref()?))
}

fn refuse_chain(what: &str, next: Option<&str>) -> Result<()> {
    next.map_or(Ok(()), |next| {
        Err(Error::invalid(format_args!(
            "a {what} must not refer to a {what} in turn, but this one names {next:?}"
        )))
    })
}
