//! The rows that the manual shows to users, and what it calls them.

use crate::record::Record;

const FEATURED: [(&str, &str); 20] = [
    ("swarm/10k", "All pairs of 10,000 moving circles"),
    ("bullets", "20,000 bullets against 500 enemies"),
    ("storm", "The same, swept and with events"),
    ("rays", "10,000 rays in a level of 100,000 boxes"),
    ("walkers", "1,000 characters on a tile map"),
    ("narrow/circle", "One contact of two circles"),
    ("turning", "One sweep of a turning octagon"),
    ("bodies/pit", "1,000 balls in a heap"),
    ("bodies/gas", "10,000 bouncing balls"),
    ("sprites", "All pairs of 2,000 sprites, by pixels"),
    ("terrain", "10 craters and 500 shells in pixel ground"),
    ("save/time", "Saving and loading 1,000 bodies"),
    ("python/groupcollide/rect", "pygame: groupcollide, 2,000 by 500"),
    ("python/spritecollide/rect/4", "pygame: spritecollide with 4 sprites"),
    ("python/bound/still", "pygame: a hero among 2,000 bound walls"),
    ("python/bound/pixels", "pygame: 100 bound sprites, new images"),
    ("js/swarm/10k", "Node: all pairs of 10,000 moving circles"),
    ("js/room", "Node: a tick of 16 players and 30 shots"),
    ("js/bound/boxes", "Pixi: 300 bound sprites, as boxes"),
    ("js/bound/pixels", "Pixi: 300 bound sprites, as animated pixels"),
];

/// Those of them that were measured, with their titles.
pub fn among(records: &[Record]) -> Vec<(&'static str, &Record)> {
    let find = |name: &str| records.iter().find(|record| record.name == name && record.ratio().is_some());
    FEATURED.iter().filter_map(|&(name, title)| Some((title, find(name)?))).collect()
}

pub fn has(record: &Record) -> bool {
    FEATURED.iter().any(|&(name, _)| name == record.name) && record.ratio().is_some()
}
