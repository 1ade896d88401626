//! `load`: a Tiled map of 1000 × 1000 cells, from its text to a world, beside a map a tenth of its size.

use std::fmt::Write;
use std::rc::Rc;

use hitkit::World;
use hitkit_levels::{Options, load_level_with};

use crate::bench::{Bench, Row};
use crate::race::{Scene, Side};
use crate::record::{Record, Unit};
use crate::{Result, heap};

const WIDTH: usize = 1000;
const TENTH: &str = "a tenth the size";

/// Ten times the cells, and the margin that `scale` allows.
const BUDGET: f64 = 13.0;

struct Map {
    text: String,
    filled: usize,
}

impl Map {
    /// Half the cells are filled at random from 64 tiles, one of which is a slope. An infinite map has as many
    /// cells, in chunks that lie 1,000 cells apart.
    fn new(height: usize, is_infinite: bool) -> Result<Self> {
        let (mut random, mut filled) = (fastrand::Rng::with_seed(1), 0);
        let mut csv = |cells: usize| {
            let gids = (0..cells).map(|_| random.u32(1..=128).saturating_sub(64));
            gids.inspect(|&gid| filled += usize::from(gid != 0))
                .map(|gid| format!("{gid},"))
                .collect::<String>()
        };
        let mut data = String::new();
        if is_infinite {
            for chunk in 0..WIDTH * height / 256 {
                let (x, y) = (chunk % 64 * 1024, chunk / 64 * 1024);
                write!(data, r#"<chunk x="{x}" y="{y}" width="16" height="16">{}</chunk>"#, csv(256))?;
            }
        } else {
            data = csv(WIDTH * height);
        }
        let text = format!(
            r#"<map width="{WIDTH}" height="{height}" tilewidth="16" tileheight="16" infinite="{is_infinite}">
            <tileset firstgid="1" tilewidth="16" tileheight="16" tilecount="64"><tile id="0"><objectgroup>
            <object><polygon points="0,16 16,0 16,16"/></object></objectgroup></tile></tileset>
            <layer name="Walls"><data encoding="csv">{data}</data></layer></map>"#
        );
        Ok(Self { text, filled })
    }

    /// Gives the cells that collide.
    fn load(&self) -> Result<usize> {
        let level = load_level_with("map.tmx", &Options::new(), |_| Ok(self.text.clone().into_bytes()))?;
        level.add_to(&mut World::new())?;
        Ok(level.layers[0].colliding_cells)
    }

    fn confirm(&self, answer: &[usize]) -> Result {
        if answer == [self.filled] {
            Ok(())
        } else {
            Err(format!("{answer:?} cells of {}", self.filled).into())
        }
    }
}

/// The whole map, and the tenth.
#[derive(Clone)]
struct Maps(Rc<[Map; 2]>);

impl Maps {
    fn new(is_infinite: bool) -> Result<Self> {
        Ok(Self(Rc::new([Map::new(1000, is_infinite)?, Map::new(100, is_infinite)?])))
    }
}

impl Scene for Maps {
    type Item = usize;

    fn verify(&self, ours: &[usize]) -> Result {
        self.0[0].confirm(ours)
    }

    fn compare(&self, _: &[usize], theirs: &[usize]) -> Result {
        self.0[1].confirm(theirs)
    }

    fn hits(answer: &[usize]) -> usize {
        answer.iter().sum()
    }
}

pub fn run(bench: &mut Bench) {
    let side = |name, which: usize| {
        Side::new(name, move |maps: &Maps, answer| maps.0[which].load().map(|cells| answer.push(cells)))
    };
    for (name, is_infinite) in [("dense", false), ("sparse", true)] {
        let row = Row::new(format!("load/{name}/time")).within(BUDGET).rounds(7).frames(1);
        bench.run(row, || Maps::new(is_infinite), |_| Ok(side("hitkit", 0)), |_| Ok(vec![side(TENTH, 1)]));
        bench.measure(Row::new(format!("load/{name}/peak")).within(BUDGET), || {
            let [whole, tenth] = Maps::new(is_infinite)?.0.each_ref().map(|map| -> Result<f64> {
                let (cells, bytes) = heap::peak_of(|| map.load());
                map.confirm(&[cells?]).map(|()| bytes as f64)
            });
            Ok(Record {
                unit: Unit::Bytes,
                hitkit: whole?,
                peers: [(TENTH.into(), tenth?)].into(),
                note: "the most held at once, with the file's text".into(),
                ..Record::default()
            })
        });
    }
}
