//! Writing a world's saved form. What is kept in no order is sorted, so equal worlds give equal bytes.

use super::event::Waiting;
use super::remains::Remains;
use super::store::PLAIN;
use super::{ColliderId, EventKind, Flags, Group, Role, State, World};
use crate::broad::{BroadPhase, pair_key};
use crate::contacts::{Contact, ContactFace};
use crate::convex::Part;
use crate::math::Vec2;
use crate::pair_map::{PairMap, Paired};
use crate::saved::Content;
use crate::saved::format::{self, Point, Property};
use crate::shape::ShapeTable;
use crate::solids::ASLEEP;

/// By their numbers in the format.
pub(super) const ROLES: [Role; 3] = [Role::Solid, Role::Damage, Role::Trigger];
pub(super) const EVENT_KINDS: [EventKind; 6] = {
    use EventKind::*;
    [Hit, Enter, Exit, Contact, Crushed, Lost]
};

impl World {
    /// The whole world as bytes, for a save game or a late joiner. [`from_bytes`](Self::from_bytes) reads them in any
    /// language and in every later release.
    ///
    /// ```
    /// use hitkit::{ColliderDef, Shape, World};
    ///
    /// let mut world = World::new();
    /// let ball = world.add(&Shape::circle(4.0)?, (0.0, 0.0), ColliderDef::solid().velocity((60.0, 0.0)))?;
    /// let mut loaded = World::from_bytes(&world.to_bytes())?;
    ///
    /// assert_eq!(loaded.step(0.5)?, world.step(0.5)?);
    /// assert_eq!(loaded.position(ball)?.x, 30.0);
    /// # Ok::<(), hitkit::Error>(())
    /// ```
    pub fn to_bytes(&self) -> Vec<u8> {
        self.saver(Some(self.id)).to_bytes()
    }

    /// The same without what only this program can use: every collider's [`data`](Self::data), and the number by
    /// which handles know their world. Two runs that make the same calls give the same bytes. They load as a world of
    /// its own, whose colliders are [found](Self::find) by id.
    pub fn to_anonymous_bytes(&self) -> Vec<u8> {
        self.saver(None).to_bytes()
    }

    fn saver(&self, identity: Option<u32>) -> Saver<'_> {
        let (broad_phase, max_results) = (self.broad_phase(), self.max_results);
        Saver { identity, state: &self.state, serial: self.serial, broad_phase, max_results }
    }
}

/// A world or a snapshot, as far as it is saved.
pub(super) struct Saver<'w> {
    pub identity: Option<u32>,
    pub state: &'w State,
    pub serial: u64,
    pub broad_phase: BroadPhase,
    pub max_results: usize,
}

impl Saver<'_> {
    pub fn to_bytes(&self) -> Vec<u8> {
        let State { store, layers, links, contacts, pending, calls, .. } = self.state;
        let (mut shapes, mut children, mut ignores) = (ShapeTable::default(), Vec::new(), Vec::new());
        let mut slots = Vec::with_capacity(store.hot.len());
        for (slot, name) in (0..).zip(&store.names) {
            let collider = store.hot(slot).is(Flags::ALIVE).then(|| self.collider(slot, &mut shapes));
            slots.push(format::Slot { serial: name.serial, data: self.data(name.data), collider });
            if store.hot(slot).is(Flags::ATTACHED) && store.parent(slot).is_none() {
                for parent in store.family(slot) {
                    children.extend(store.rare(parent).children.iter().map(|&child| [child, parent]));
                }
            }
            let ignored = store.rare(slot).ignored.iter().filter(|&&other| other > slot);
            ignores.extend(ignored.map(|&other| [slot, other]));
        }
        let layer = |(index, name): (usize, &String)| format::Layer {
            name: name.clone(),
            passes: !layers.table[index] & (!0 >> (63 - index)),
            is_exclusive: layers.exclusive >> index & 1 != 0,
        };
        let mut departed: Vec<u64> = pending.departed.remains.keys().copied().collect();
        departed.sort_unstable();
        let mut disturbed = store.sleep.disturbed.clone();
        disturbed.sort_unstable();
        Content::WORLD.write(&format::World {
            identity: self.identity,
            settings: self.settings(),
            layers: layers.names.iter().enumerate().map(layer).collect(),
            shapes: shapes.saved,
            serial: self.serial,
            calls: *calls,
            slots,
            free: [&store.free[..], &store.held].concat(),
            children,
            ignores,
            links: in_order(links).map(|link| (link.slots, calls - link.since)).collect(),
            contacts: in_order(contacts).map(contact).collect(),
            disturbed,
            switched: layers.switched.iter().map(|&(bits, call)| (bits, calls - call)).collect(),
            events: pending.queue.iter().map(|waiting| self.event(waiting)).collect(),
            events_kept: pending.kept as u64,
            departed: departed
                .iter()
                .map(|serial| self.departed(&pending.departed.remains[serial]))
                .collect(),
        })
    }

    fn settings(&self) -> format::Settings {
        let state = self.state;
        format::Settings {
            gravity: state.gravity.into(),
            up: state.up.into(),
            top_down: state.top_down,
            substeps: state.substeps,
            max_results: self.max_results as u64,
            broad_phase: match self.broad_phase {
                BroadPhase::Auto => format::BroadPhase::Auto,
                BroadPhase::BruteForce => format::BroadPhase::BruteForce,
                BroadPhase::Grid(cell_size) => format::BroadPhase::Grid(cell_size),
                BroadPhase::SortAndSweep => format::BroadPhase::SortAndSweep,
                BroadPhase::Quadtree => format::BroadPhase::Quadtree,
            },
            is_closed: state.layers.is_closed,
            largest_pixel: state.store.largest_pixel,
            has_had_one_ways: state.store.has_had_one_ways,
        }
    }

    fn collider(&self, slot: u32, shapes: &mut ShapeTable) -> format::Collider {
        let store = &self.state.store;
        format::Collider {
            group: group(store.hot(slot).group),
            shape: shapes.add(store.shape(slot)),
            position: store.own_position(slot).into(),
            age: self.state.calls - store.changed_at[slot as usize],
            properties: self.properties(slot),
        }
    }

    fn properties(&self, slot: u32) -> Vec<Property> {
        let (store, departed, mut all) = (&self.state.store, &self.state.pending.departed, Vec::new());
        let (cold, idle_time) = (store.cold(slot), store.sleep.idle_time(slot));
        let mut note = |property: Option<Property>| all.extend(property);
        note(unless_zero(store.own_pose(slot).angle()).map(Property::Angle));
        note(store.velocity(slot).map(|velocity| Property::Velocity(velocity.into())));
        note((!cold.enabled).then_some(Property::Disabled));
        note((cold.hits_left > 0).then_some(Property::HitsLeft(cold.hits_left)));
        note((cold.owner_serial > 0).then_some(Property::Spares((cold.owner_slot.get(), cold.owner_serial))));
        note(if idle_time == ASLEEP {
            Some(Property::Asleep)
        } else {
            unless_zero(idle_time).map(Property::Idle)
        });
        note(departed.last_step(slot).map(|step| Property::Named { is_waiting: step != departed.steps }));
        if let Some(rare) = &cold.rare {
            note(unless_zero(rare.angular_velocity).map(Property::AngularVelocity));
            note(rare.one_way.map(|normal| Property::OneWay(normal.into())));
            note(unless_zeros(rare.force).map(Property::Force));
            note(unless_zeros(rare.remainder).map(Property::Remainder));
            note(rare.footing.rules.map(|(max_slope, step)| Property::Platformer(max_slope, step)));
            note((rare.footing.reach != PLAIN.footing.reach).then_some(Property::Reach(rare.footing.reach)));
            note(rare.owner.map(Property::Owner));
            let (numbers, defaults) = (rare.material.numbers(), PLAIN.material.numbers());
            for (place, (number, default)) in (0..).zip(numbers.iter().zip(&defaults)) {
                note((number.to_bits() != default.to_bits()).then_some(Property::Material(place, *number)));
            }
        }
        all
    }

    fn event(&self, &Waiting { order: (call, _), event }: &Waiting) -> format::Event {
        format::Event {
            kind: number_of(event.kind, &EVENT_KINDS),
            colliders: [self.handle(event.a), self.handle(event.b)],
            age: self.state.calls - call,
            point: event.point.into(),
            normal: event.normal.into(),
            velocity: event.velocity.into(),
            part: event.part.map(|part| match part {
                Part::Index(index) => (index, None),
                Part::Tile { column, row } => (column, Some(row)),
            }),
        }
    }

    fn departed(&self, remains: &Remains) -> format::Departed {
        format::Departed {
            handle: self.handle(remains.id),
            is_waiting: remains.last_step != self.state.pending.departed.steps,
            group: group(remains.group),
            position: remains.position.into(),
            angle: remains.angle,
            parent: remains.parent.map(|parent| self.handle(parent)),
            owner: remains.owner,
        }
    }

    fn handle(&self, collider: ColliderId) -> format::Handle {
        ((collider.slot, collider.serial), self.data(collider.data))
    }

    fn data(&self, data: u64) -> u64 {
        if self.identity.is_some() { data } else { 0 }
    }
}

fn in_order<T: Paired>(pairs: &PairMap<T>) -> impl Iterator<Item = &T> {
    let mut keys: Vec<u64> = pairs.all().map(T::slots).map(|[a, b]| pair_key(a, b)).collect();
    keys.sort_unstable();
    keys.into_iter().filter_map(|key| pairs.find_key(key)).map(|place| pairs.at(place))
}

fn contact(&Contact { slots, faces, is_pressed, foothold, is_dropping, carry }: &Contact) -> format::Contact {
    let face = |ContactFace { normal, impulse }| {
        unless_zeros(normal).or(unless_zeros(impulse.into())).map(|_| [normal.into(), impulse])
    };
    let (foothold, carry) = (foothold.map(Point::from), unless_zero(carry));
    format::Contact { slots, faces: faces.map(face), is_pressed, foothold, is_dropping, carry }
}

fn group(group: Group) -> format::Group {
    (group.layer(), number_of(group.role(), &ROLES), group.is_static())
}

fn number_of<T: PartialEq>(value: T, all: &[T]) -> u8 {
    all.iter().position(|known| *known == value).expect("the format has a number for each") as u8
}

/// A negative zero is kept, since a world must come back to the bit.
fn unless_zero(number: f64) -> Option<f64> {
    (number.to_bits() != 0).then_some(number)
}

fn unless_zeros(vector: Vec2) -> Option<Point> {
    unless_zero(vector.x).or(unless_zero(vector.y)).map(|_| vector.into())
}
