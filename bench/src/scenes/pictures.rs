//! Reads a folder of PNG files as sprites.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};

use hitkit::{Mask, Shape};

use crate::Result;

/// A pixel with more alpha than this is solid.
const THRESHOLD: u8 = 127;

pub const NO_CORPUS: &str = "set HITKIT_CORPUS to a folder that has PNG files under sprites/";

pub struct Picture {
    pub width: u32,
    pub height: u32,
    pub rgba: Vec<u8>,
}

impl Picture {
    pub fn shape(&self) -> Result<Shape> {
        Ok(Shape::pixels(&Mask::from_rgba(&self.rgba, self.width, self.height, THRESHOLD)?))
    }

    pub fn is_solid(&self, [x, y]: [i32; 2]) -> bool {
        let (width, height) = (self.width as i32, self.height as i32);
        (0..width).contains(&x)
            && (0..height).contains(&y)
            && self.rgba[(y * width + x) as usize * 4 + 3] > THRESHOLD
    }

    pub fn solid_pixels(&self) -> impl Iterator<Item = [i32; 2]> {
        let all = (0..self.height as i32).flat_map(|y| (0..self.width as i32).map(move |x| [x, y]));
        all.filter(|&pixel| self.is_solid(pixel))
    }
}

/// The folder of real sprites, if there is one.
pub fn corpus() -> Option<PathBuf> {
    Some(Path::new(&std::env::var_os("HITKIT_CORPUS").filter(|corpus| !corpus.is_empty())?).join("sprites"))
}

/// The pictures under the folder that have a solid pixel.
pub fn read_sprites(folder: &Path) -> Result<Vec<Picture>> {
    let mut pictures = read_all(folder)?;
    pictures.retain(|picture| picture.solid_pixels().next().is_some());
    if pictures.is_empty() {
        return Err(format!("{} has no PNG file with a solid pixel", folder.display()).into());
    }
    Ok(pictures)
}

/// Every PNG under the folder, in order of path.
fn read_all(folder: &Path) -> Result<Vec<Picture>> {
    let entries = fs::read_dir(folder).map_err(|error| format!("{}: {error}", folder.display()))?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    let mut pictures = Vec::new();
    for path in paths {
        if path.is_dir() {
            pictures.extend(read_all(&path)?);
        } else if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
            pictures.push(read(&path).map_err(|error| format!("{}: {error}", path.display()))?);
        }
    }
    Ok(pictures)
}

fn read(path: &Path) -> Result<Picture> {
    let mut decoder = png::Decoder::new(BufReader::new(File::open(path)?));
    decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
    let mut reader = decoder.read_info()?;
    let mut bytes = vec![0; reader.output_buffer_size().ok_or("the picture is too large")?];
    let frame = reader.next_frame(&mut bytes)?;
    // Grey or colour, the alpha now comes last, and nothing else is needed.
    let pixels = bytes[..frame.buffer_size()].chunks_exact(frame.color_type.samples());
    let rgba = pixels.flat_map(|pixel| [0, 0, 0, pixel[pixel.len() - 1]]).collect();
    Ok(Picture { width: frame.width, height: frame.height, rgba })
}
