//! A crate's modules, and which item a name stands for.

use anyhow::{Context, Result};
use quote::ToTokens;
use syn::{Attribute, Ident, Item, UseTree, Visibility};

use crate::macros::Macros;

/// An item, by its module and its place there.
pub type Place = (usize, usize);

pub struct Crate {
    /// The root comes first.
    pub modules: Vec<Module>,
    pub macros: Macros,
}

#[derive(Default)]
pub struct Module {
    name: String,
    parent: usize,
    /// The `cfg`s of this module and of those around it.
    pub conditions: Vec<Attribute>,
    pub items: Vec<Item>,
    imports: Vec<Import>,
}

/// One name of a `use`, which is `*` for a glob.
struct Import {
    name: String,
    path: Vec<String>,
    is_public: bool,
}

type Read<'a> = &'a dyn Fn(&str) -> Option<String>;

impl Crate {
    /// `read` gives a file by its path from `src`.
    pub fn read(read: Read) -> Result<Self> {
        let mut source = Self { modules: Vec::new(), macros: Macros::default() };
        let root = syn::parse_file(&read("lib.rs").context("there is no src/lib.rs")?)?;
        source.add(Module::default(), root.items, "", read)?;
        Ok(source)
    }

    fn add(&mut self, module: Module, mut items: Vec<Item>, folder: &str, read: Read) -> Result<()> {
        let index = self.modules.len();
        self.modules.push(module);
        items.reverse();
        while let Some(item) = items.pop() {
            match &item {
                Item::Macro(item) => match &item.ident {
                    Some(name) => self.macros.define(name, &item.mac),
                    None => items.extend(self.macros.expand::<Item>(&item.mac)?.into_iter().rev()),
                },
                Item::Use(item) if !is_hidden(&item.attrs) => {
                    flatten(&item.tree, Vec::new(), is_public(&item.vis), &mut self.modules[index].imports);
                }
                Item::Mod(item) if !is_for_tests(&item.attrs) => {
                    let (name, path) = (item.ident.to_string(), format!("{folder}{}", item.ident));
                    let inner = match &item.content {
                        Some((_, inner)) => inner.clone(),
                        None => {
                            let text =
                                read(&format!("{path}.rs")).or_else(|| read(&format!("{path}/mod.rs")));
                            let text = text.with_context(|| format!("the module {path} has no file"))?;
                            syn::parse_file(&text).with_context(|| format!("cannot parse {path}"))?.items
                        }
                    };
                    let mut conditions = self.modules[index].conditions.clone();
                    conditions.extend(item.attrs.iter().filter(|it| it.path().is_ident("cfg")).cloned());
                    let module = Module { name, parent: index, conditions, ..Module::default() };
                    self.add(module, inner, &format!("{path}/"), read)?;
                }
                _ => {}
            }
            self.modules[index].items.push(item);
        }
        Ok(())
    }

    /// Every item that a user can name, with its path from the root.
    pub fn exports(&self, module: usize) -> Result<Vec<(String, Place)>> {
        let mut exports = Vec::new();
        for (index, item) in self.modules[module].items.iter().enumerate() {
            let Some((name, visibility, attributes)) = declared(item) else { continue };
            if !is_public(visibility) || is_hidden(attributes) {
                continue;
            }
            if let Item::Mod(_) = item {
                let inner = self.exports(self.child(module, &name.to_string()).context("a lost module")?)?;
                exports.extend(inner.into_iter().map(|(path, place)| (format!("{name}::{path}"), place)));
            } else {
                exports.push((name.to_string(), (module, index)));
            }
        }
        for Import { name, path, .. } in self.modules[module].imports.iter().filter(|it| it.is_public) {
            let place = self.resolve(module, path).filter(|_| name != "*").with_context(|| {
                format!("cannot list `pub use {}`: name the crate's own items, one by one", path.join("::"))
            })?;
            exports.push((name.clone(), place));
        }
        Ok(exports)
    }

    /// The item of this crate that a path names, seen from a module.
    pub fn resolve(&self, module: usize, path: &[String]) -> Option<Place> {
        let (name, folders) = path.split_last()?;
        self.find(self.enter(module, folders)?, name, &mut Vec::new())
    }

    fn find(&self, module: usize, name: &str, tried: &mut Vec<usize>) -> Option<Place> {
        let Module { items, imports, .. } = &self.modules[module];
        let is_it =
            |item: &Item| !matches!(item, Item::Mod(_)) && declared(item).is_some_and(|it| it.0 == name);
        if let Some(index) = items.iter().position(is_it) {
            return Some((module, index));
        }
        if let Some(import) = imports.iter().find(|import| import.name == name) {
            return self.resolve(module, &import.path);
        }
        // Globs may go round in a circle.
        tried.push(module);
        imports.iter().filter(|import| import.name == "*").find_map(|glob| {
            let other = self.enter(module, &glob.path).filter(|other| !tried.contains(other))?;
            self.find(other, name, tried)
        })
    }

    fn enter(&self, module: usize, folders: &[String]) -> Option<usize> {
        folders.iter().try_fold(module, |module, name| match name.as_str() {
            "crate" => Some(0),
            "self" => Some(module),
            "super" => Some(self.modules[module].parent),
            _ => self.child(module, name),
        })
    }

    fn child(&self, parent: usize, name: &str) -> Option<usize> {
        self.modules.iter().position(|module| module.parent == parent && module.name == name)
    }
}

fn flatten(tree: &UseTree, mut path: Vec<String>, is_public: bool, imports: &mut Vec<Import>) {
    let name = match tree {
        UseTree::Path(inner) => {
            path.push(inner.ident.to_string());
            return flatten(&inner.tree, path, is_public, imports);
        }
        UseTree::Group(group) => {
            return group.items.iter().for_each(|tree| flatten(tree, path.clone(), is_public, imports));
        }
        UseTree::Name(leaf) => {
            path.push(leaf.ident.to_string());
            leaf.ident.to_string()
        }
        UseTree::Rename(leaf) => {
            path.push(leaf.ident.to_string());
            leaf.rename.to_string()
        }
        UseTree::Glob(_) => "*".into(),
    };
    imports.push(Import { name, path, is_public });
}

pub fn declared(item: &Item) -> Option<(&Ident, &Visibility, &[Attribute])> {
    Some(match item {
        Item::Const(it) => (&it.ident, &it.vis, &it.attrs),
        Item::Enum(it) => (&it.ident, &it.vis, &it.attrs),
        Item::Fn(it) => (&it.sig.ident, &it.vis, &it.attrs),
        Item::Mod(it) => (&it.ident, &it.vis, &it.attrs),
        Item::Static(it) => (&it.ident, &it.vis, &it.attrs),
        Item::Struct(it) => (&it.ident, &it.vis, &it.attrs),
        Item::Trait(it) => (&it.ident, &it.vis, &it.attrs),
        Item::Type(it) => (&it.ident, &it.vis, &it.attrs),
        Item::Union(it) => (&it.ident, &it.vis, &it.attrs),
        _ => return None,
    })
}

pub fn is_public(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Public(_))
}

pub fn is_hidden(attributes: &[Attribute]) -> bool {
    is_for_tests(attributes) || has(attributes, "doc(hidden)")
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    has(attributes, "cfg(test)") || has(attributes, "cfg(doctest)")
}

fn has(attributes: &[Attribute], text: &str) -> bool {
    attributes.iter().any(|it| it.meta.to_token_stream().to_string().replace(' ', "") == text)
}
