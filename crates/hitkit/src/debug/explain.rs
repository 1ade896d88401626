//! Why two colliders do or do not collide, from the same rules and tests that decide it.

use std::fmt;

use crate::error::Result;
use crate::limits::{PROBE, TOLERANCE};
use crate::math::Vec2;
use crate::narrow::{Contact, Hit, OneWays, Placed, SweptPair};
use crate::world::{ColliderId, Meeting, Role, Veto, World};

/// The first thing that keeps two colliders from colliding, or else [`Overlap`](Self::Overlap). It displays as its
/// name in snake case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// One of them, or an ancestor of it, is disabled.
    Disabled,
    /// They have an ancestor in common, or one is the other's ancestor or owner.
    Family,
    /// They have been set to ignore each other.
    Ignored,
    /// Their layers do not collide.
    Layers,
    /// Both are static.
    Static,
    /// Both are damage colliders.
    Roles,
    /// They block each other, but the last move of one left the other out, by its `exclude` or its `layers`.
    Excluded,
    /// One is inside or behind a one-way, which lets it through.
    OneWay,
    /// Their bounds overlap, but no pixels of the mask do.
    NoPixels,
    /// They do not overlap now, but the last turn of one of them swept through where the other is.
    Swept,
    /// There is a gap between them.
    Apart,
    /// They touch, which is not overlapping.
    Touching,
    /// They meet, and overlap.
    Overlap,
}

impl Reason {
    /// `"overlap"`, `"no_pixels"` and so on.
    pub fn name(self) -> &'static str {
        match self {
            Self::Disabled => "disabled",
            Self::Family => "family",
            Self::Ignored => "ignored",
            Self::Layers => "layers",
            Self::Static => "static",
            Self::Roles => "roles",
            Self::Excluded => "excluded",
            Self::OneWay => "one_way",
            Self::NoPixels => "no_pixels",
            Self::Swept => "swept",
            Self::Apart => "apart",
            Self::Touching => "touching",
            Self::Overlap => "overlap",
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What [`World::explain`] found. It displays as a sentence with the numbers.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// The answer in a word.
    pub reason: Reason,
    /// The gap between their shapes, whatever the reason. See [`distance`](crate::distance).
    pub distance: f64,
    /// How their shapes overlap, whatever the reason.
    pub contact: Option<Contact>,
    sentence: String,
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.sentence)
    }
}

impl World {
    /// Says why two colliders do or do not collide now.
    ///
    /// ```
    /// use hitkit::{ColliderDef, Reason, Shape, World};
    ///
    /// let (mut world, block) = (World::new(), Shape::rect(10.0, 10.0)?);
    /// let a = world.add(&block, (0.0, 0.0), ColliderDef::solid())?;
    /// let b = world.add(&block, (12.5, 0.0), ColliderDef::solid())?;
    /// let why = world.explain(a, b)?;
    /// assert_eq!(why.reason, Reason::Apart);
    /// assert_eq!(why.to_string(), "Collider 0 and collider 1 are 2.5 px apart.");
    /// # Ok::<(), hitkit::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If either collider has been removed, or is of another world.
    pub fn explain(&self, a: ColliderId, b: ColliderId) -> Result<Explanation> {
        let (a, b, store) = (self.slot("a", a)?, self.slot("b", b)?, &self.state.store);
        let overlap = store.overlap(a, b);
        let contact = overlap.then(|| store.placed(a).contact(store.placed(b))).flatten();
        let distance = if overlap { 0.0 } else { store.placed(a).distance(store.placed(b)) };
        let place = match contact {
            Some(Contact { depth, point, .. }) => {
                format!("overlap by {} px at {}", short(depth), pair(point))
            }
            None if overlap => "overlap".to_owned(),
            None if distance == 0.0 => "touch".to_owned(),
            None if distance.is_finite() => format!("are {} px apart", short(distance)),
            None => "cannot touch, as one is empty".to_owned(),
        };
        let (reason, rest) = match self.meeting(a, b) {
            Err(veto) => {
                let (reason, cause) = self.explain_veto(a, b, veto);
                (reason, format!(", {} never meet: {cause}", if overlap { "but" } else { "and" }))
            }
            Ok(meeting) => self.explain_meeting(a, b, meeting, overlap, distance),
        };
        Ok(Explanation {
            reason,
            distance,
            contact,
            sentence: format!("Collider {a} and collider {b} {place}{rest}."),
        })
    }

    fn explain_veto(&self, a: u32, b: u32, veto: Veto) -> (Reason, String) {
        let store = &self.state.store;
        match veto {
            Veto::Disabled => {
                let slot = if store.in_play(a) { b } else { a };
                let cause = match store.lineage(slot).find(|&member| !store.cold(member).enabled) {
                    Some(off) if off != slot => {
                        format!("collider {slot} is disabled with its ancestor, collider {off}")
                    }
                    _ => format!("collider {slot} is disabled"),
                };
                (Reason::Disabled, cause)
            }
            Veto::Family if a == b => (Reason::Family, "they are the same collider".to_owned()),
            Veto::Family if store.root(a) == store.root(b) => {
                (Reason::Family, format!("both are of the family of collider {}", store.root(a)))
            }
            Veto::Family => (Reason::Family, "one is owned by the other's family".to_owned()),
            Veto::Ignored => (Reason::Ignored, "each is set so that it ignores the other".to_owned()),
            Veto::Layers => {
                (Reason::Layers, self.explain_layers([a, b].map(|slot| store.hot(slot).group.layer())))
            }
            Veto::Static => (Reason::Static, "both are static".to_owned()),
            Veto::Roles => (Reason::Roles, "both are damage colliders".to_owned()),
        }
    }

    fn explain_layers(&self, pair: [u8; 2]) -> String {
        let layers = &self.state.layers;
        let [a, b] = pair.map(|layer| layers.name(layer));
        let list = pair.into_iter().find(|layer| layers.exclusive >> layer & 1 != 0).map(|layer| {
            let met: Vec<_> =
                (0..).zip(self.layers()).filter(|it| layers.collide(layer, it.0)).map(|it| it.1).collect();
            format!(", as {:?} meets only {met:?}", layers.name(layer))
        });
        format!("the layers {a:?} and {b:?} do not collide{}", list.unwrap_or_default())
    }

    /// If the last move of `mover` was told to go through `other`, says so.
    fn explain_filter(&self, mover: u32, other: u32) -> Option<String> {
        let store = &self.state.store;
        let last = self.last_filters.get(&mover).filter(|last| store.holds(mover, last.serial))?;
        let layer = store.hot(other).group.layer();
        if store.lineage(other).any(|member| last.exclude.contains(&self.handle(member))) {
            Some(format!("; the last move of collider {mover} was told to exclude collider {other}"))
        } else {
            let name = self.state.layers.name(layer);
            (last.layers >> layer & 1 == 0)
                .then(|| format!("; the layers of the last move of collider {mover} left out {name:?}"))
        }
    }

    fn explain_meeting(
        &self,
        a: u32,
        b: u32,
        meeting: Meeting,
        overlap: bool,
        distance: f64,
    ) -> (Reason, String) {
        let store = &self.state.store;
        if meeting == Meeting::Block
            && let Some(sentence) = self.explain_filter(a, b).or_else(|| self.explain_filter(b, a))
        {
            return (Reason::Excluded, sentence);
        }
        // A bullet that came from the right side has hit, though it is inside now.
        let obeys = meeting == Meeting::Block || meeting == Meeting::Hit && !self.state.links.contains(a, b);
        let passes = |&(mover, gate): &(u32, u32)| obeys && self.lets_through(gate, mover, overlap, distance);
        if let Some((mover, gate)) = [(a, b), (b, a)].into_iter().find(passes) {
            let side = store.one_way(gate).map_or_else(
                || "whose tiles there are one-way".to_owned(),
                |side| format!("which blocks only from {}", pair(store.cold(gate).rotation.apply(side))),
            );
            return (
                Reason::OneWay,
                format!("; collider {mover} is on the wrong side of collider {gate}, {side}"),
            );
        }
        let bounds = store.hot(a).bounds().minus(store.hot(b).bounds());
        let has_mask = [a, b].iter().any(|&slot| store.shape(slot).mask().is_some());
        if overlap {
            (Reason::Overlap, String::new())
        } else if let Some(sentence) =
            self.explain_turn(a, b, meeting).or_else(|| self.explain_turn(b, a, meeting))
        {
            (Reason::Swept, sentence)
        } else if distance == 0.0 {
            (Reason::Touching, ", which is not overlapping".to_owned())
        } else if has_mask && bounds.signed_distance() < -TOLERANCE {
            (Reason::NoPixels, ": their bounds overlap, but no pixels do".to_owned())
        } else {
            (Reason::Apart, String::new())
        }
    }

    /// If the turn that left `turner` where it is went through `other`, says so. Solids push each other aside instead.
    fn explain_turn(&self, turner: u32, other: u32, meeting: Meeting) -> Option<String> {
        let (store, swept) =
            (&self.state.store, self.last_turn(turner).filter(|_| meeting != Meeting::Block)?);
        let (turn, one_ways) = (
            swept.sweep.turn(),
            if meeting == Meeting::Hit { store.one_ways(other) } else { OneWays::Solid },
        );
        let Hit { point, .. } =
            SweptPair::new(swept, store.placed(other).into(), one_ways).first_hit(0.0)?.hit;
        Some(format!(
            ", but collider {turner} swept through {} in its last turn, of {} rad",
            pair(point),
            short(turn)
        ))
    }

    /// Whether `gate` would stop `mover` but for being one-way.
    fn lets_through(&self, gate: u32, mover: u32, overlap: bool, distance: f64) -> bool {
        let store = &self.state.store;
        let (first, second) = (store.placed(mover), store.placed(gate));
        let is_stopped = |one_ways: OneWays| match store.one_way(gate) {
            _ if overlap => first.sweep(Vec2::ZERO, second, one_ways).is_some(),
            _ if distance == 0.0 => nudges(first, second, one_ways).next().is_some(),
            Some(side) => {
                let reach = first.bounds().union(second.bounds()).size().length();
                first.sweep(second.at.rotation.apply(side) * reach, second, one_ways).is_some()
            }
            None => false,
        };
        store.hot(gate).group.role() == Role::Solid
            && is_stopped(OneWays::Solid)
            && !is_stopped(store.one_ways(gate))
    }
}

/// What stops the least move of `a` along each axis, each way.
pub(super) fn nudges(a: Placed<'_>, b: Placed<'_>, one_ways: OneWays) -> impl Iterator<Item = Hit> {
    let directions = [Vec2::UP, -Vec2::UP, Vec2::UP.perp(), -Vec2::UP.perp()];
    directions.into_iter().filter_map(move |direction| Some(a.sweep(direction * PROBE, b, one_ways)?.hit))
}

/// To a thousandth, or as many more places as it takes not to read as zero.
fn short(value: f64) -> f64 {
    let rounded = [1e3, 1e6].map(|scale| libm::round(value * scale) / scale);
    rounded.into_iter().find(|&rounded| rounded != 0.0).unwrap_or(0.0)
}

fn pair(v: Vec2) -> String {
    format!("({}, {})", short(v.x), short(v.y))
}
