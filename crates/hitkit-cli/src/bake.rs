//! `hitkit bake`: writes a sprite's outlines as JSON, and draws them over it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use hitkit::{BakeAs, Baked, BakedPolygon, Mask, Pose, Vec2};

use crate::canvas::{Canvas, HEIGHT, LETTER, PictureCanvas, Texture, WIDTH};
use crate::image::{ALPHA_THRESHOLD, Image, rgb};
use crate::output::{OutputFile, print};

/// The room round the sprite in the picture, which also holds the caption.
const MARGIN: f64 = 40.0;

/// The command line of `hitkit bake`.
#[derive(Args)]
pub struct Options {
    /// The sprite, as a PNG file
    sprite: PathBuf,

    /// What to make: polygon (one for each island, with its holes), convex (pieces) or hull
    #[arg(long = "as", value_name = "KIND", default_value = "polygon")]
    kind: BakeAs,

    /// How far an outline may stray from the edge of the pixels; 0 is exact
    #[arg(long, value_name = "PIXELS", default_value_t = 1.0, allow_negative_numbers = true)]
    tolerance: f64,

    /// A pixel is solid if its alpha is above this
    #[arg(long, value_name = "ALPHA", default_value_t = ALPHA_THRESHOLD, allow_negative_numbers = true)]
    threshold: u8,

    /// Write the JSON here, and not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Write a picture of the outlines over the sprite here
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
}

/// Bakes the sprite. Nothing is written until all has been checked.
pub fn run(options: &Options) -> Result<()> {
    let Options { sprite, kind, tolerance, threshold, output, png } = options;
    let image = Image::read_png(sprite)?;
    let json_file = output.as_deref().map(OutputFile::check).transpose()?;
    let png_file = png.as_deref().map(OutputFile::check).transpose()?;
    check_distinct(&[
        ("the sprite", Some(sprite)),
        ("--output", output.as_deref()),
        ("--png", png.as_deref()),
    ])?;

    let bake = || {
        let mask = Mask::from_rgba(image.rgba(), image.width(), image.height(), *threshold)?;
        ensure!(mask.count() > 0, "no pixel has an alpha above {threshold}");
        Ok(mask.bake(*kind, *tolerance)?)
    };
    let baked = bake().with_context(|| format!("cannot bake {}", sprite.display()))?;
    if let Some(file) = png_file {
        file.write(&picture(&image, &baked).to_png()?)?;
    }
    match json_file {
        Some(file) => file.write(baked.to_json().as_bytes())?,
        None => print(&baked.to_json())?,
    }
    eprintln!("{}: {}", sprite.display(), summary(&baked));
    Ok(())
}

/// Refuses to write over the sprite, or one result over the other, by whatever path.
fn check_distinct(files: &[(&str, Option<&Path>)]) -> Result<()> {
    let mut taken: Vec<(&str, PathBuf)> = Vec::new();
    for (role, path) in files.iter().filter_map(|&(role, path)| Some((role, path?))) {
        let real = real_path(path).with_context(|| format!("cannot find {}", path.display()))?;
        if let Some((other, _)) = taken.iter().find(|(_, earlier)| *earlier == real) {
            bail!("cannot write {}: {role} names the same file as {other}", path.display());
        }
        taken.push((role, real));
    }
    Ok(())
}

/// With links resolved. The file need not exist, but its folder must.
fn real_path(path: &Path) -> std::io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    match (path.exists(), path.parent(), path.file_name()) {
        (false, Some(folder), Some(name)) => Ok(folder.canonicalize()?.join(name)),
        _ => path.canonicalize(),
    }
}

fn summary(baked: &Baked) -> String {
    let counted =
        |count: usize, one: &str, many: &str| format!("{count} {}", if count == 1 { one } else { many });
    let polygons = baked.polygons();
    let holes = polygons.iter().map(|polygon| polygon.holes.len()).sum();
    let vertices = polygons.iter().flat_map(BakedPolygon::rings).map(<[Vec2]>::len).sum();
    [
        counted(polygons.len(), "polygon", "polygons"),
        counted(holes, "hole", "holes"),
        counted(vertices, "vertex", "vertices"),
    ]
    .join(", ")
}

/// The sprite as large as fits, with outlines in green, holes in orange and a dot on each vertex.
fn picture(image: &Image, baked: &Baked) -> Image {
    let (width, height) = (f64::from(image.width()), f64::from(image.height()));
    let fit = ((WIDTH - 2.0 * MARGIN) / width).min((HEIGHT - 2.0 * MARGIN) / height);
    let texture = Texture::new(if fit >= 1.0 {
        image.enlarged(fit as u32)
    } else {
        image.shrunk_to((f64::from(image.longest_side()) * fit) as u32)
    });
    let (screen, size) = (Vec2::new(WIDTH, HEIGHT), texture.size());
    let corner = Vec2::new(((WIDTH - size.x) / 2.0).floor(), ((HEIGHT - size.y) / 2.0).floor());
    let place = |point: &Vec2| corner + Vec2::new(point.x * size.x / width, point.y * size.y / height);

    let mut canvas = PictureCanvas::new();
    canvas.rect(Vec2::ZERO, screen, rgb(0x161a24));
    canvas.rect(corner, size, rgb(0x485066));
    canvas.texture(&texture, Pose::from(corner + size / 2.0), 1.0, 0.8);
    for polygon in baked.polygons() {
        for (index, ring) in polygon.rings().enumerate() {
            let points: Vec<Vec2> = ring.iter().chain(ring.first()).map(place).collect();
            canvas.line(&points, 2.0, rgb(if index == 0 { 0x4dff7c } else { 0xffa53c }));
        }
    }
    // On a large sprite the dots would hide the lines.
    if fit >= 2.0 {
        for vertex in baked.polygons().iter().flat_map(BakedPolygon::rings).flatten() {
            canvas.rect(place(vertex) - Vec2::new(3.0, 3.0), Vec2::new(6.0, 6.0), rgb(0xffffff));
        }
    }
    let caption = format!("{width} x {height}: {}", summary(baked));
    canvas.text(&caption, Vec2::new(MARGIN, (MARGIN - LETTER) / 2.0), rgb(0xd8dee9));
    canvas.into_image()
}
