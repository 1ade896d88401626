//! Running the program in a scratch folder, and reading what it leaves.

use std::fs;
use std::io::Cursor;
use std::path::PathBuf;
use std::process::{Command, Output};

use tempfile::TempDir;

/// A scratch folder to run the program in.
pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: &[u8]) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// The program with these space-separated arguments, and no display.
    pub fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hitkit"));
        command.args(args.split_whitespace()).current_dir(self.0.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    /// Runs the program, which must succeed.
    pub fn play(&self, args: &str) -> Printed {
        Printed::by_success(self.command(args).output().unwrap())
    }

    /// How many pixels of the PNG `name` have exactly this colour.
    pub fn count(&self, name: &str, color: [u8; 4]) -> usize {
        let mut reader = png::Decoder::new(Cursor::new(self.read(name))).read_info().unwrap();
        assert_eq!(reader.info().size(), (1280, 720));
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut bytes).unwrap();
        bytes.chunks(4).filter(|pixel| *pixel == color).count()
    }
}

/// What a successful run printed.
pub struct Printed {
    pub out: String,
    pub err: String,
}

impl Printed {
    pub fn by_success(output: Output) -> Self {
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(output.status.success() && !err.contains("panicked"), "{}: {err}", output.status);
        Self { out, err }
    }

    /// The first number on the report's line `name`.
    pub fn number(&self, name: &str) -> f64 {
        let line = self.out.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "));
        line.unwrap_or_else(|| panic!("no {name:?} in {}", self.out))
            .split(' ')
            .next()
            .unwrap()
            .parse()
            .unwrap()
    }
}

/// A PNG of one colour.
pub fn plain_png(width: u32, height: u32, color: [u8; 4]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&color.repeat((width * height) as usize)).unwrap();
    bytes
}

/// A Tiled map with tiles of this size: a floor on a layer of this name, and a goal near its right end.
pub fn plain_level(tile: u32, layer: &str) -> Vec<u8> {
    let cells = [["0"; 12], ["0"; 12], ["0"; 12], ["1"; 12]].concat().join(",");
    let (size, x, y) = (format!(r#"tilewidth="{tile}" tileheight="{tile}""#), 10 * tile, 2 * tile);
    let map = [
        format!(r#"<map orientation="orthogonal" width="12" height="4" {size}>"#),
        format!(r#"<tileset firstgid="1" name="a" tilecount="1" {size}/>"#),
        format!(r#"<layer name="{layer}" width="12" height="4"><data encoding="csv">{cells}</data></layer>"#),
        format!(
            r#"<objectgroup><object id="1" name="Goal" x="{x}" y="{y}"><point/></object></objectgroup></map>"#
        ),
    ];
    map.concat().into_bytes()
}

/// The overlay's outline of a mask.
pub const MASK_OUTLINE: [u8; 4] = [48, 230, 96, 255];
