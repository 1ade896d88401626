//! A hash of a world's state, the same on every machine.

use std::fmt;

use super::{Flags, Material, World};
use crate::key_map::KeyMap;
use crate::math::Vec2;
use crate::shape::{Form, Shape};

/// What [`World::state_hash`] gives. It displays as 16 hexadecimal digits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct StateHash(u64);

impl From<StateHash> for u64 {
    fn from(hash: StateHash) -> Self {
        hash.0
    }
}

impl fmt::Display for StateHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl fmt::Debug for StateHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[derive(Clone, Copy)]
struct Digest(u64);

impl Digest {
    const START: Self = Self(0x243f_6a88_85a3_08d3);

    /// Each stage can be undone, so one changed word always changes the result.
    fn word(self, word: impl Into<u64>) -> Self {
        let mixed = (self.0 ^ word.into()).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mixed = (mixed ^ mixed >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93);
        Self((mixed ^ mixed >> 29).wrapping_add(1))
    }

    fn words(self, words: impl IntoIterator<Item = impl Into<u64>>) -> Self {
        let (digest, count) =
            words.into_iter().fold((self, 0u64), |(digest, count), word| (digest.word(word), count + 1));
        digest.word(count)
    }

    /// The two zeros hash alike.
    fn numbers(self, numbers: impl IntoIterator<Item = f64>) -> Self {
        self.words(numbers.into_iter().map(|number| (number + 0.0).to_bits()))
    }

    fn vectors(self, vectors: impl IntoIterator<Item = Vec2>) -> Self {
        self.numbers(vectors.into_iter().flat_map(|v| [v.x, v.y]))
    }
}

/// Hashes shapes by what they hold; a large one only once, however many share it.
#[derive(Default)]
struct Shapes {
    /// By address, a place in `hashes`.
    known: KeyMap,
    hashes: Vec<u64>,
}

impl Shapes {
    fn hash(&mut self, shape: &Shape) -> u64 {
        let address = std::ptr::from_ref(shape.form()).addr() as u64;
        if let Some(&place) = self.known.get(&address) {
            return self.hashes[place as usize];
        }
        let start = Digest::START;
        let digest = match shape.form() {
            Form::Convex(convex) => return start.numbers([convex.radius]).vectors(convex.points()).0,
            Form::Polygon(polygon) => {
                polygon.0.0.iter().fold(start.word(1u8), |all, ring| all.vectors(ring.iter().copied()))
            }
            Form::Polyline(segments) => {
                start.word(2u8).vectors(segments.items().iter().flat_map(|one| one.points()))
            }
            Form::Compound(compound) => {
                start.word(3u8).words(compound.1.items().iter().map(|member| self.hash(member)))
            }
            Form::Pixels(pixels) => {
                let frame =
                    start.word(4u8).word(pixels.mask.width()).vectors([pixels.grid.origin, pixels.grid.cell]);
                frame.words(pixels.mask.words())
            }
            Form::Tiles(tiles) => {
                let mut digest =
                    start.word(5u8).word(tiles.full.width()).vectors([tiles.grid.origin, tiles.grid.cell]);
                for mask in [&tiles.full, &tiles.special] {
                    let numbers = mask.pixels().filter_map(|(x, y)| tiles.get(x as u32, y as u32));
                    digest = digest.words(mask.words()).words(numbers);
                }
                tiles.kinds.iter().fold(digest, |digest, (number, kind)| {
                    digest
                        .word(*number)
                        .words(kind.shape.as_ref().map(|shape| self.hash(shape)))
                        .vectors(kind.one_way)
                })
            }
        };
        self.known.insert(address, self.hashes.len() as u32);
        self.hashes.push(digest.0);
        digest.0
    }
}

impl World {
    /// A hash of all that decides what happens next, to check that two machines or a replay agree.
    ///
    /// It leaves out `data` and the broad phase. It is the same on every platform and in every language, within
    /// one version of the library.
    pub fn state_hash(&self) -> StateHash {
        let (state, store, mut shapes) = (&self.state, &self.state.store, Shapes::default());
        let mut digest =
            Digest::START.vectors([state.gravity, state.up]).word(state.substeps).words(state.layers.table);
        digest = state.layers.names.iter().fold(digest, |digest, name| digest.words(name.bytes()));
        for slot in (0..store.hot.len() as u32).filter(|&slot| store.hot(slot).is(Flags::ALIVE)) {
            let (cold, rare, pose) = (store.cold(slot), store.rare(slot), store.own_pose(slot));
            let Material { mass, restitution, friction, damping, gravity_scale, max_speed } = rare.material;
            digest = digest
                .words([slot, store.hot(slot).group.0.into(), cold.enabled.into(), cold.hits_left])
                .word(shapes.hash(store.shape(slot)))
                .vectors([pose.position(), rare.force, rare.remainder])
                .numbers([pose.angle(), mass, restitution, friction, damping, gravity_scale, max_speed])
                .vectors(store.velocity(slot))
                .numbers(
                    rare.footing.rules.into_iter().flat_map(<[f64; 2]>::from).chain([rare.footing.reach]),
                )
                .vectors(rare.one_way)
                .words(rare.parent)
                .words(Some(cold.owner_slot.get()).filter(|&owner| store.holds(owner, cold.owner_serial)));
        }
        let links =
            state.links.all().map(|link| Digest::START.words(link.slots).0).fold(0, u64::wrapping_add);
        digest = digest.words(store.free.iter().copied()).word(links);
        for event in state.pending.queue.iter().map(|waiting| &waiting.event) {
            digest = digest.words([event.kind as u32, event.a.slot, event.b.slot]).vectors([
                event.point,
                event.normal,
                event.velocity,
            ]);
        }
        StateHash(digest.0)
    }
}
