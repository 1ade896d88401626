//! Reading a world's saved form. The bytes may be a stranger's, so each value is checked as the call that sets it
//! would check it, and so is everything that the world's code relies on between them.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::colliders::check_one_way;
use super::event::Waiting;
use super::remains::Remains;
use super::save::{EVENT_KINDS, ROLES};
use super::store::{Cold, Hot, Name, PLAIN, Slot24};
use super::{ColliderId, Event, Flags, Group, Link, Meeting, Role, World};
use crate::broad::BroadPhase;
use crate::character::Platformer;
use crate::contacts::{Contact, ContactFace};
use crate::convex::Part;
use crate::error::{Result, check};
use crate::limits::{MAX_COLLIDERS, MAX_COUNT, MAX_LAYERS};
use crate::math::{Pose, Vec2};
use crate::saved::format::{self, Point, Property};
use crate::saved::{Content, each, ensure, malformed};
use crate::shape::{Shape, load_shapes};
use crate::solids::{ASLEEP, Footing};

/// For what no call sets, such as an impulse: far more than any can come to, and its products are still finite.
const MAX_MAGNITUDE: f64 = 1e60;

impl World {
    /// Reads what [`to_bytes`](Self::to_bytes) wrote, in this release or any earlier one.
    ///
    /// The world has the same hash as the one that was saved, and within one release plays on to the same events and
    /// bits. Like a [clone](Self::clone), it takes the handles and batches that the original had given out.
    ///
    /// # Errors
    ///
    /// [`Length`](crate::ErrorKind::Length) for bytes that are cut short or run on,
    /// [`Version`](crate::ErrorKind::Version) for those of a later release, [`Limit`](crate::ErrorKind::Limit) for a
    /// value past one, and [`Invalid`](crate::ErrorKind::Invalid) for any other damage. Whatever they hold, loading
    /// takes time and memory in proportion to their length.
    pub fn from_bytes(data: &[u8]) -> Result<Self> {
        Self::load(&Content::WORLD.read(data)?)
    }

    fn load(saved: &format::World) -> Result<Self> {
        ensure(saved.serial < MAX_COUNT / 2 && saved.calls < MAX_COUNT / 2, "it counts too many calls")?;
        check::count("data", saved.slots.len() as u64, MAX_COLLIDERS, "colliders")?;
        let mut world = Self::new();
        (world.id, world.serial) = (saved.identity.unwrap_or(world.id), saved.serial);
        world.state.calls = saved.calls;
        each(&saved.layers, "layer", |index, layer| world.load_layer(index, layer))?;
        world.load_settings(&saved.settings).map_err(|error| error.inside(format_args!("its settings")))?;
        let shapes = load_shapes(&saved.shapes)?;

        world.state.store.reserve(saved.slots.len());
        each(&saved.slots, "collider", |_, slot| world.load_slot(slot, &shapes))?;
        world.load_free(&saved.free)?;
        each(&saved.children, "child", |_, &pair| world.load_child(pair))?;
        each(&saved.ignores, "ignored pair", |_, &pair| {
            world.living_pair(pair).map(|[a, b]| world.state.store.set_ignores(a, b, true))
        })?;
        world.bring_into_play();
        each(&saved.slots, "collider", |slot, saved| world.load_history(slot as u32, saved))?;

        each(&saved.links, "overlap", |_, &(slots, age)| world.load_link(slots, age))?;
        each(&saved.contacts, "contact", |_, contact| world.load_contact(contact))?;
        for &slot in &saved.disturbed {
            ensure((slot as usize) < saved.slots.len(), "a disturbed collider does not exist")?;
            world.state.store.sleep.list_disturbed(slot);
        }
        ensure(saved.switched.len() <= MAX_LAYERS * MAX_LAYERS, "it switches too many layers")?;
        for &(bits, age) in &saved.switched {
            let call = world.call_of(age)?;
            world.state.layers.switched.push((bits, call));
        }
        each(&saved.departed, "removed collider", |_, departed| world.load_departed(departed))?;
        world.check_serials()?;
        world.free_forgotten();
        each(&saved.events, "event", |_, event| world.load_event(event))?;
        world.state.pending.kept = saved.events_kept.min(saved.events.len() as u64) as usize;
        Ok(world)
    }

    fn load_layer(&mut self, index: usize, saved: &format::Layer) -> Result<()> {
        let layers = &mut self.state.layers;
        let layer = layers.intern("layer", &saved.name)?;
        ensure(usize::from(layer) == index, "a name is repeated, or the first is not \"default\"")?;
        let later = !1 << layer;
        layers.set_row(layer, !saved.passes & !later | if saved.is_exclusive { 0 } else { later });
        layers.exclusive |= u64::from(saved.is_exclusive) << layer;
        Ok(())
    }

    fn load_settings(&mut self, saved: &format::Settings) -> Result<()> {
        self.state.gravity = check::velocity("gravity", saved.gravity)?;
        self.state.up = check::unit("up", saved.up.into())?;
        self.state.top_down = saved.top_down;
        self.state.layers.is_closed = saved.is_closed;
        self.state.store.largest_pixel = check::up_to("largest_pixel", saved.largest_pixel, 1e40)?;
        self.state.store.has_had_one_ways = saved.has_had_one_ways;
        self.max_results = saved.max_results.try_into().unwrap_or(usize::MAX);
        self.set_substeps(saved.substeps)?;
        self.set_broad_phase(match saved.broad_phase {
            format::BroadPhase::Auto => BroadPhase::Auto,
            format::BroadPhase::BruteForce => BroadPhase::BruteForce,
            format::BroadPhase::Grid(cell_size) => BroadPhase::Grid(cell_size),
            format::BroadPhase::SortAndSweep => BroadPhase::SortAndSweep,
            format::BroadPhase::Quadtree => BroadPhase::Quadtree,
        })
    }

    /// Adds the next slot, with its collider out of play and at its own pose.
    fn load_slot(&mut self, saved: &format::Slot, shapes: &[Shape]) -> Result<()> {
        let (_, serial) = self.load_name((0, saved.serial))?;
        let name = Name { serial, data: saved.data };
        let Some(collider) = &saved.collider else {
            self.state.store.insert(Hot::new(serial, Group::default(), 0), Cold::FREE, name);
            return Ok(());
        };
        let group = self.load_group(collider.group)?;
        let shape =
            shapes.get(collider.shape as usize).ok_or_else(|| malformed("its shape does not exist"))?;
        let mut cold = Cold { shape: Some(shape.clone()), enabled: true, ..Cold::FREE };
        let (mut rare, mut angle, mut velocity, mut spin) = (PLAIN.clone(), 0.0, None, 0.0);
        for property in &collider.properties {
            match *property {
                Property::Angle(given) => angle = check::finite("angle", given)?,
                Property::Velocity(given) => velocity = Some(check::velocity("velocity", given)?),
                Property::AngularVelocity(rate) => spin = check::turn("angular_velocity", rate)?,
                Property::Disabled => cold.enabled = false,
                Property::HitsLeft(hits) => {
                    ensure(group.role() == Role::Damage, "max_hits is for damage colliders")?;
                    cold.hits_left = hits;
                }
                Property::OneWay(normal) => {
                    check_one_way(normal.into(), group.role())?;
                    rare.one_way = Some(check::unit("one_way", normal.into())?);
                }
                Property::Material(place, value) => {
                    let material = rare.material.with_number(place.into(), value);
                    rare.material =
                        material.ok_or_else(|| malformed("it has an unknown property"))?.checked()?;
                }
                Property::Force(force) => rare.force = check::velocity("force", force)?,
                Property::Remainder(rest) => rare.remainder = check::motion("remainder", rest)?,
                Property::Platformer(max_slope, step) => {
                    _ = Platformer::new().max_slope(max_slope).step(step).checked()?;
                    rare.footing.rules = Some((max_slope, step));
                }
                Property::Reach(reach) => {
                    rare.footing.reach = check::positive("reach", reach, Footing::MAX_REACH)?
                }
                Property::Spares(root) => {
                    let (slot, serial) = self.load_name(root)?;
                    (cold.owner_slot, cold.owner_serial) = (Slot24::new(slot), serial);
                }
                Property::Owner(owner) => rare.owner = Some(self.load_name(owner)?),
                Property::Idle(_) | Property::Asleep | Property::Named { .. } => {}
            }
        }
        let pose = Pose::new(check::point("position", collider.position)?, angle);
        let (store, mut hot) = (&mut self.state.store, Hot::new(serial, group, Flags::ALIVE));
        hot.set(Flags::EXCEPTED, cold.owner_serial != 0);
        hot.set(Flags::ONE_WAY, rare.one_way.is_some());
        store.has_had_one_ways |= rare.one_way.is_some();
        // The members of a batch go back to sharing theirs.
        let before = store.cold.last().and_then(|before| before.rare.as_ref()).filter(|it| ***it == rare);
        cold.rare = before.cloned().or_else(|| (rare != PLAIN).then(|| Arc::new(rare)));
        let slot = store.insert(hot, cold, name);
        store.write_pose(slot, pose);
        store.set_velocity(slot, velocity);
        store.set_angular_velocity(slot, spin);
        store.note_belt(slot);
        Ok(())
    }

    fn load_free(&mut self, free: &[u32]) -> Result<()> {
        let (store, mut sorted) = (&mut self.state.store, free.to_vec());
        sorted.sort_unstable();
        let empty = (0..store.hot.len() as u32).filter(|&slot| !store.hot(slot).is(Flags::ALIVE));
        ensure(empty.eq(sorted), "its free indices are not those that have no collider")?;
        // Until it is known which are still named.
        store.held = free.to_vec();
        Ok(())
    }

    fn load_child(&mut self, pair: [u32; 2]) -> Result<()> {
        let ([child, parent], store) = (self.living_pair(pair)?, &mut self.state.store);
        // So no family goes round in a circle.
        ensure(!store.hot(child).is(Flags::ATTACHED), "it has two parents, or comes after its own child")?;
        ensure(store.velocity(child).is_none(), "a child has a velocity")?;
        store.check_ancestry(parent, 0)?;
        let local = store.world_pose(child);
        store.attach(child, parent, local);
        store.write_pose(child, store.world_pose(parent).then(local));
        Ok(())
    }

    fn bring_into_play(&mut self) {
        for slot in 0..self.state.store.hot.len() as u32 {
            if self.state.store.parent(slot).is_none() {
                self.refresh_play(slot, None);
            }
        }
    }

    /// Sets what coming into play would have overwritten.
    fn load_history(&mut self, slot: u32, saved: &format::Slot) -> Result<()> {
        let Some(collider) = &saved.collider else { return Ok(()) };
        self.state.store.changed_at[slot as usize] = self.call_of(collider.age)?;
        let (store, departed) = (&mut self.state.store, &mut self.state.pending.departed);
        for property in &collider.properties {
            let idle_time = match *property {
                Property::Idle(seconds) => check::up_to("idle time", seconds, MAX_MAGNITUDE)?,
                Property::Asleep => ASLEEP,
                Property::Named { is_waiting } => {
                    departed.name_until(slot, is_waiting.into());
                    continue;
                }
                _ => continue,
            };
            ensure(store.is_body(slot) && store.in_play(slot), "it sleeps, but is no body in play")?;
            store.set_idle_time(slot, idle_time);
        }
        Ok(())
    }

    fn load_link(&mut self, slots: [u32; 2], age: u64) -> Result<()> {
        let [a, b] = self.living_pair(slots)?;
        let meeting = self.meeting(a, b).ok().filter(|&meeting| meeting != Meeting::Block);
        let meeting = meeting.ok_or_else(|| malformed("its colliders do not meet"))?;
        let first = if meeting == Meeting::Hit { Role::Damage } else { Role::Trigger };
        ensure(self.state.store.hot(a).group.role() == first, "its colliders are the wrong way round")?;
        ensure(!self.state.links.contains(a, b), "it is repeated")?;
        self.state.links.insert(Link { slots, meeting, since: self.call_of(age)? });
        Ok(())
    }

    fn load_contact(&mut self, saved: &format::Contact) -> Result<()> {
        let &format::Contact { slots, is_pressed, is_dropping, .. } = saved;
        let [a, b] = self.living_pair(slots)?;
        ensure(self.meeting(a, b) == Ok(Meeting::Block), "its colliders do not block each other")?;
        ensure(!self.state.contacts.contains(a, b), "it is repeated")?;
        let mut faces = [ContactFace::default(); 2];
        for (face, [normal, impulse]) in faces.iter_mut().zip(saved.faces.map(Option::unwrap_or_default)) {
            *face = ContactFace { normal: normal.into(), impulse: bounded("impulse", impulse)?.into() };
            if face.normal != Vec2::ZERO {
                check::unit("normal", face.normal)?;
            }
        }
        let foothold = saved.foothold.map(|point| bounded("foothold", point)).transpose()?;
        let carry = check::either_sign("carry", saved.carry.unwrap_or(0.0), MAX_MAGNITUDE)?;
        self.state.contacts.add(Contact { slots, faces, is_pressed, foothold, is_dropping, carry });
        self.state.contacts.commit();
        Ok(())
    }

    fn load_departed(&mut self, saved: &format::Departed) -> Result<()> {
        let remains = Remains {
            id: self.load_handle(saved.handle)?,
            last_step: saved.is_waiting.into(),
            group: self.load_group(saved.group)?,
            position: bounded("position", saved.position)?,
            angle: check::finite("angle", saved.angle)?,
            parent: saved.parent.map(|parent| self.load_handle(parent)).transpose()?,
            owner: if saved.owner.1 == 0 { (0, 0) } else { self.load_name(saved.owner)? },
        };
        ensure(
            self.state.pending.departed.remains.insert(remains.id.serial, remains).is_none(),
            "it is repeated",
        )
    }

    /// Checks that no two colliders have one serial number, and that no departed one is its own ancestor.
    fn check_serials(&self) -> Result<()> {
        let remains = &self.state.pending.departed.remains;
        let mut serials: Vec<u64> =
            self.colliders().map(|it| it.serial).chain(remains.keys().copied()).collect();
        serials.sort_unstable();
        ensure(serials.is_sorted_by(|a, b| a < b), "two colliders have one serial number")?;
        // Each is marked with the first walk up from a child to reach it.
        let mut walks = FxHashMap::<u64, u32>::default();
        for (walk, &first) in (0..).zip(remains.keys()) {
            for serial in std::iter::successors(Some(first), |it| Some(remains.get(it)?.parent?.serial)) {
                if let Some(&earlier) = walks.get(&serial) {
                    ensure(earlier != walk, "a removed collider is its own ancestor")?;
                    break;
                }
                walks.insert(serial, walk);
            }
        }
        Ok(())
    }

    fn load_event(&mut self, saved: &format::Event) -> Result<()> {
        let event = Event {
            kind: *EVENT_KINDS
                .get(usize::from(saved.kind))
                .ok_or_else(|| malformed("its kind is unknown"))?,
            a: self.load_handle(saved.colliders[0])?,
            b: self.load_handle(saved.colliders[1])?,
            time: 0.0,
            point: bounded("point", saved.point)?,
            normal: check::unit("normal", saved.normal.into())?,
            velocity: bounded("velocity", saved.velocity)?,
            part: saved
                .part
                .map(|(column, row)| row.map_or(Part::Index(column), |row| Part::Tile { column, row })),
        };
        let departed = &self.state.pending.departed;
        for collider in [event.a, event.b] {
            let is_living = self.alive(collider) && self.handle(collider.slot) == collider;
            let last_step = if is_living {
                departed.last_step(collider.slot)
            } else {
                departed.get(collider).map(|it| it.last_step)
            };
            ensure(last_step == Some(1), "it names a collider that is not kept for it")?;
        }
        let order = (self.call_of(saved.age)?, self.state.pending.queue.len());
        self.state.pending.queue.push(Waiting { order, event });
        Ok(())
    }

    fn load_group(&self, (layer, role, is_static): format::Group) -> Result<Group> {
        ensure(usize::from(layer) < self.state.layers.names.len(), "its layer does not exist")?;
        let role = ROLES.get(usize::from(role)).ok_or_else(|| malformed("its role is unknown"))?;
        Ok(Group::new(layer, *role, is_static))
    }

    fn load_name(&self, name @ (slot, serial): format::Name) -> Result<format::Name> {
        let was_given_out = (slot as usize) < MAX_COLLIDERS && (1..=self.serial).contains(&serial);
        ensure(was_given_out, "it names a collider that was never added").map(|()| name)
    }

    fn load_handle(&self, (name, data): format::Handle) -> Result<ColliderId> {
        let (slot, serial) = self.load_name(name)?;
        ensure((slot as usize) < self.state.store.hot.len(), "it names an index that was never given out")?;
        Ok(ColliderId { slot, world: self.id, serial, data })
    }

    fn living_pair(&self, [a, b]: [u32; 2]) -> Result<[u32; 2]> {
        let lives =
            |slot: u32| self.state.store.hot.get(slot as usize).is_some_and(|hot| hot.is(Flags::ALIVE));
        ensure(a != b && lives(a) && lives(b), "it does not name two living colliders").map(|()| [a, b])
    }

    fn call_of(&self, age: u64) -> Result<u64> {
        self.state.calls.checked_sub(age).ok_or_else(|| malformed("something is older than its world"))
    }
}

fn bounded(argument: &'static str, vector: Point) -> Result<Vec2> {
    check::within(argument, vector.into(), MAX_MAGNITUDE)
}
