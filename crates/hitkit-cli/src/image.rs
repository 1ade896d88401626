//! Pictures in memory, and reading and writing them as PNG.

use std::fs::File;
use std::io::{BufRead, BufReader, ErrorKind, Read, Seek};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use png::{BitDepth, ColorType, DecodingError, Transformations};

/// The longest side of a PNG that is read, in pixels.
const MAX_SIDE: u32 = 4096;

/// A pixel is solid where its alpha is above this.
pub const ALPHA_THRESHOLD: u8 = 127;

/// Red, green, blue and alpha, not premultiplied.
pub type Color = [u8; 4];

/// Fully transparent.
pub const CLEAR: Color = [0; 4];

/// The opaque colour `0xRRGGBB`.
pub const fn rgb(hex: u32) -> Color {
    ((hex << 8) | 0xff).to_be_bytes()
}

/// `color` with its alpha scaled by `opacity`, from 0 to 1.
pub fn faded([r, g, b, a]: Color, opacity: f64) -> Color {
    [r, g, b, (f64::from(a) * opacity) as u8]
}

/// `from` at 0, `to` at 1.
pub fn mix(from: Color, to: Color, amount: f64) -> Color {
    let amount = amount.clamp(0.0, 1.0);
    std::array::from_fn(|i| (f64::from(from[i]) * (1.0 - amount) + f64::from(to[i]) * amount).round() as u8)
}

/// A picture, row by row from the top left.
#[derive(Clone, Debug, PartialEq)]
pub struct Image {
    width: u32,
    height: u32,
    pixels: Vec<Color>,
}

impl Image {
    /// The picture whose pixel at (x, y) is `color_at(x, y)`.
    pub fn from_fn(width: u32, height: u32, mut color_at: impl FnMut(u32, u32) -> Color) -> Self {
        let pixels = (0..width * height).map(|i| color_at(i % width, i / width)).collect();
        Self { width, height, pixels }
    }

    /// Reads a PNG of any colour type, bit depth or interlacing.
    pub fn read_png(path: &Path) -> Result<Self> {
        let read = || decode(BufReader::new(File::open(path)?));
        read().with_context(|| format!("cannot read {}", path.display()))
    }

    /// The bytes of a PNG file.
    pub fn to_png(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width, self.height);
        encoder.set_color(ColorType::Rgba);
        encoder.set_depth(BitDepth::Eight);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.rgba())?;
        writer.finish()?;
        Ok(bytes)
    }

    pub fn width(&self) -> u32 {
        self.width
    }

    pub fn height(&self) -> u32 {
        self.height
    }

    pub fn longest_side(&self) -> u32 {
        self.width.max(self.height)
    }

    /// Four bytes a pixel.
    pub fn rgba(&self) -> &[u8] {
        self.pixels.as_flattened()
    }

    /// The pixel at (x, y); outside the picture, [`CLEAR`].
    pub fn pixel(&self, x: u32, y: u32) -> Color {
        if x < self.width && y < self.height { self.pixels[(y * self.width + x) as usize] } else { CLEAR }
    }

    /// The picture mirrored from left to right.
    pub fn flipped(&self) -> Self {
        Self::from_fn(self.width, self.height, |x, y| self.pixel(self.width - 1 - x, y))
    }

    /// The picture with its colours moved toward `tint` by `amount`, from 0 to 1.
    pub fn tinted(&self, [r, g, b, _]: Color, amount: f64) -> Self {
        let pixels = self.pixels.iter().map(|&pixel| mix(pixel, [r, g, b, pixel[3]], amount)).collect();
        Self { pixels, ..*self }
    }

    /// The picture less its transparent margin, or `None` if nothing is left.
    pub fn trimmed(&self) -> Option<Self> {
        let shows = |x, y| self.pixel(x, y)[3] > 0;
        let mut rows = (0..self.height).filter(|&y| (0..self.width).any(|x| shows(x, y)));
        let top = rows.next()?;
        let bottom = rows.next_back().unwrap_or(top);
        let mut columns = (0..self.width).filter(|&x| (top..=bottom).any(|y| shows(x, y)));
        let left = columns.next()?;
        let right = columns.next_back().unwrap_or(left);
        Some(Self::from_fn(right - left + 1, bottom - top + 1, |x, y| self.pixel(left + x, top + y)))
    }

    /// Each pixel as a square of `factor` by `factor`.
    pub fn enlarged(&self, factor: u32) -> Self {
        Self::from_fn(self.width * factor, self.height * factor, |x, y| self.pixel(x / factor, y / factor))
    }

    /// The picture shrunk in proportion, if need be, until no side is longer than `side`.
    pub fn shrunk_to(&self, side: u32) -> Self {
        let longest = self.longest_side();
        let [width, height] = [self.width, self.height].map(|n| (n * side.min(longest)).div_ceil(longest));
        Self::from_fn(width, height, |x, y| {
            let columns = x * self.width / width..(x + 1) * self.width / width;
            let rows = y * self.height / height..(y + 1) * self.height / height;
            let area = (columns.len() * rows.len()) as u64;
            // Weighted by alpha, so that the colour of transparent pixels leaves no fringe.
            let mut sum = [0; 4];
            for source_y in rows {
                for source_x in columns.clone() {
                    let [r, g, b, a] = self.pixel(source_x, source_y).map(u64::from);
                    sum = [sum[0] + r * a, sum[1] + g * a, sum[2] + b * a, sum[3] + a];
                }
            }
            let weight = sum[3].max(1);
            [sum[0] / weight, sum[1] / weight, sum[2] / weight, sum[3] / area].map(|channel| channel as u8)
        })
    }
}

fn decode(mut file: impl BufRead + Seek) -> Result<Image> {
    let mut signature = Vec::new();
    file.by_ref().take(8).read_to_end(&mut signature)?;
    ensure!(!signature.is_empty(), "the file is empty");
    ensure!(signature == b"\x89PNG\r\n\x1a\n", "it is not a PNG file");
    file.rewind()?;

    let mut decoder = png::Decoder::new(file);
    decoder.set_transformations(Transformations::ALPHA | Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(explain)?.size();
    ensure!(
        width.max(height) <= MAX_SIDE,
        "it is {width} x {height} pixels, and the limit is {MAX_SIDE} a side"
    );

    let mut reader = decoder.read_info().map_err(explain)?;
    let mut bytes = vec![0; reader.output_buffer_size().context("it does not fit in memory")?];
    let frame = reader.next_frame(&mut bytes).map_err(explain)?;
    let bytes = &bytes[..frame.buffer_size()];
    // The transformations leave only these two layouts.
    let pixels = match frame.color_type {
        ColorType::GrayscaleAlpha => bytes.as_chunks().0.iter().map(|&[v, a]| [v, v, v, a]).collect(),
        _ => bytes.as_chunks().0.to_vec(),
    };
    Ok(Image { width: frame.width, height: frame.height, pixels })
}

fn explain(error: DecodingError) -> anyhow::Error {
    match error {
        DecodingError::IoError(cause) if cause.kind() == ErrorKind::UnexpectedEof => {
            anyhow!("the PNG is cut off")
        }
        DecodingError::IoError(cause) => cause.into(),
        other => anyhow!("the PNG is corrupt: {other}"),
    }
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;

    const WHITE: Color = [255; 4];
    const BLACK: Color = [0, 0, 0, 255];

    /// Decodes a PNG of one row and two pixels.
    fn two_pixels(color: ColorType, depth: BitDepth, data: &[u8], transparency: &[u8]) -> Vec<Color> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, 2, 1);
        encoder.set_color(color);
        encoder.set_depth(depth);
        if color == ColorType::Indexed {
            encoder.set_palette(&[0, 0, 0, 255, 255, 255][..]);
        }
        if !transparency.is_empty() {
            encoder.set_trns(transparency);
        }
        encoder.write_header().unwrap().write_image_data(data).unwrap();
        decode(Cursor::new(bytes)).unwrap().pixels
    }

    #[test]
    fn every_colour_type_and_depth_decodes_to_rgba() {
        use BitDepth::*;
        use ColorType::*;
        let cases: [(_, _, &[u8], &[u8], _); 19] = [
            (Grayscale, One, &[0b1000_0000], &[], BLACK),
            (Grayscale, Two, &[0b1100_0000], &[], BLACK),
            (Grayscale, Four, &[0xf0], &[], BLACK),
            (Grayscale, Eight, &[255, 0], &[], BLACK),
            (Grayscale, Eight, &[255, 0], &[0, 0], CLEAR),
            (Grayscale, Sixteen, &[255, 255, 0, 0], &[], BLACK),
            (Grayscale, Sixteen, &[255, 255, 0, 0], &[0, 0], CLEAR),
            (GrayscaleAlpha, Eight, &[255, 255, 0, 0], &[], CLEAR),
            (GrayscaleAlpha, Sixteen, &[255, 255, 255, 255, 0, 0, 0, 0], &[], CLEAR),
            (Indexed, One, &[0b1000_0000], &[], BLACK),
            (Indexed, Two, &[0b0100_0000], &[0], CLEAR),
            (Indexed, Four, &[0x10], &[0], CLEAR),
            (Indexed, Eight, &[1, 0], &[0], CLEAR),
            (Rgb, Eight, &[255, 255, 255, 0, 0, 0], &[], BLACK),
            (Rgb, Eight, &[255, 255, 255, 0, 0, 0], &[0; 6], CLEAR),
            (Rgb, Sixteen, &[255, 255, 255, 255, 255, 255, 0, 0, 0, 0, 0, 0], &[], BLACK),
            (Rgb, Sixteen, &[255, 255, 255, 255, 255, 255, 0, 0, 0, 0, 0, 0], &[0; 6], CLEAR),
            (Rgba, Eight, &[255, 255, 255, 255, 0, 0, 0, 0], &[], CLEAR),
            (Rgba, Sixteen, &[[255; 8], [0; 8]].concat(), &[], CLEAR),
        ];
        for (color, depth, data, transparency, second) in cases {
            assert_eq!(two_pixels(color, depth, data, transparency), [WHITE, second], "{color:?} {depth:?}");
        }
    }

    #[test]
    fn interlaced_rows_are_put_in_place() {
        // The encoder cannot interlace. These are the passes of a 2 x 2 grey picture, each row
        // after its filter byte, in an uncompressed zlib stream.
        let passes = [0, 10, 0, 20, 0, 30, 40];
        let stream = [&[0x78, 0x01, 0x01, 7, 0, !7, !0][..], &passes, &[0x01, 0x0b, 0x00, 0x65]].concat();
        let mut info = png::Info::with_size(2, 2);
        info.interlaced = true;
        let mut bytes = Vec::new();
        let mut writer = png::Encoder::with_info(&mut bytes, info).unwrap().write_header().unwrap();
        writer.write_chunk(png::chunk::IDAT, &stream).unwrap();
        drop(writer);
        assert_eq!(decode(Cursor::new(bytes)).unwrap().pixels, [10, 20, 30, 40].map(|v| [v, v, v, 255]));
    }

    #[test]
    fn trimming_removes_only_the_transparent_margin() {
        let dots =
            Image::from_fn(9, 9, |x, y| if [(2, 3), (4, 3)].contains(&(x, y)) { WHITE } else { CLEAR });
        assert_eq!(dots.trimmed().unwrap().pixels, [WHITE, CLEAR, WHITE]);
        assert_eq!(Image::from_fn(3, 3, |_, _| CLEAR).trimmed(), None);
    }

    #[test]
    fn shrinking_takes_no_colour_from_transparent_pixels() {
        let stripes = Image::from_fn(4, 1, |x, _| if x % 2 == 0 { WHITE } else { CLEAR });
        assert_eq!(stripes.shrunk_to(2).pixels, [[255, 255, 255, 127]; 2]);
        assert_eq!(stripes.shrunk_to(8), stripes);
    }
}
