//! Reading a level, and the files that it refers to, through the asset server.

use std::collections::HashMap;
use std::io::{self, ErrorKind};
use std::path::PathBuf;

use bevy_asset::io::{AssetReaderError, Reader};
use bevy_asset::{Asset, AssetLoader, AssetPath, AssetServer, Handle, LoadContext, ReadAssetBytesError};
use bevy_derive::Deref;
use bevy_ecs::error::Result;
use bevy_math::Vec2;
use bevy_reflect::TypePath;
use hitkit_levels::{Level, Options, Source, load_level_from};
use serde::{Deserialize, Serialize};

use crate::convert::to_f32;

/// A Tiled map or world, or an LDtk project: `.tmx`, `.tmj`, `.world` or `.ldtk`. [`LevelRoot`](crate::LevelRoot)
/// spawns it.
///
/// y is negated, so the level hangs below its origin.
#[derive(Asset, TypePath, Clone, Debug, Deref)]
pub struct LevelAsset(pub Level);

impl LevelAsset {
    /// Where the first object with this name is, relative to the level's root.
    pub fn position_of(&self, name: &str) -> Option<Vec2> {
        self.object(name).map(|object| to_f32(object.pose.position()))
    }
}

/// Loading a level with options. With none, `AssetServer::load` will do.
pub trait LoadLevel {
    /// Loads a level by these options, but always with `flip_y`. As with any asset, a path that is already loaded
    /// keeps the options that it had.
    fn load_level<'p>(&self, path: impl Into<AssetPath<'p>>, options: Options) -> Handle<LevelAsset>;
}

impl LoadLevel for AssetServer {
    fn load_level<'p>(&self, path: impl Into<AssetPath<'p>>, options: Options) -> Handle<LevelAsset> {
        let choose = move |settings: &mut Settings| settings.options = options.clone();
        self.load_builder().with_settings(choose).load(path.into().into_owned())
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Settings {
    #[serde(skip)]
    options: Options,
}

#[derive(Default, TypePath)]
pub struct LevelLoader;

impl AssetLoader for LevelLoader {
    type Asset = LevelAsset;
    type Settings = Settings;
    type Error = bevy_ecs::error::BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        settings: &Settings,
        context: &mut LoadContext<'_>,
    ) -> Result<LevelAsset> {
        let mut content = Vec::new();
        reader.read_to_end(&mut content).await?;
        let path = context.path().path().to_string_lossy().replace('\\', "/");
        let (options, mut fetched) = (settings.options.clone().flip_y(true), Fetched::default());
        // Each try says which files it still needs. Reading them here also has the level reloaded when they change.
        loop {
            let error = match load_level_from(&mut fetched, &path, Some(&content), &options) {
                Ok(level) => return Ok(LevelAsset(level)),
                Err(error) => error,
            };
            let known = fetched.0.len();
            for file in error.missing() {
                if !fetched.0.contains_key(file) {
                    fetched.0.insert(file.clone(), fetch(context, file).await?);
                }
            }
            if fetched.0.len() == known {
                return Err(error.into());
            }
        }
    }

    fn extensions(&self) -> &[&str] {
        &["tmx", "tmj", "world", "ldtk"]
    }
}

/// Gives `None` if there is no such file.
async fn fetch(context: &mut LoadContext<'_>, file: &str) -> Result<Option<Vec<u8>>> {
    let path =
        AssetPath::from_path_buf(PathBuf::from(file)).with_source(context.path().source().clone_owned());
    if path.is_unapproved() {
        return Err(format!("it refers to {file:?}, which is outside the folder of assets").into());
    }
    match context.read_asset_bytes(path).await {
        Err(ReadAssetBytesError::AssetReaderError(AssetReaderError::NotFound(_))) => Ok(None),
        result => Ok(Some(result?)),
    }
}

#[derive(Default)]
struct Fetched(HashMap<String, Option<Vec<u8>>>);

impl Source for Fetched {
    fn read(&mut self, path: &str) -> io::Result<Vec<u8>> {
        Ok(self.0.get(path).ok_or(ErrorKind::WouldBlock)?.clone().ok_or(ErrorKind::NotFound)?)
    }
}
