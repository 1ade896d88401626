//! Events, and the queue in which they wait for a step.

use std::fmt;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::links::Link;
use super::remains::Departed;
use super::{ColliderId, Meeting, World};
use crate::broad::pair_key;
use crate::convex::Part;
use crate::limits::MAX_WAITING_EVENTS;
use crate::math::{Vec2, sort_by_numbers};

/// What an [`Event`] reports. It displays as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EventKind {
    /// The damage collider `a` met the solid `b`. It comes once, until the two have parted.
    Hit,
    /// `b` began to overlap the trigger `a`.
    Enter,
    /// `b` no longer overlaps or meets the trigger `a`. Every `Enter` gets exactly one.
    Exit,
    /// The body `a` began to touch the solid `b`.
    Contact,
    /// `a` had no room to get out of the way of `b`, a solid of the level that moves or turns.
    Crushed,
    /// `a` reached the edge of the coordinates, and has been disabled there. `b` is `a` too.
    Lost,
}

impl EventKind {
    /// `"hit"`, `"enter"` and so on.
    pub fn name(self) -> &'static str {
        match self {
            Self::Hit => "hit",
            Self::Enter => "enter",
            Self::Exit => "exit",
            Self::Contact => "contact",
            Self::Crushed => "crushed",
            Self::Lost => "lost",
        }
    }
}

impl fmt::Display for EventKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Something that happened between two colliders. Either may have been removed by the time it is read, and
/// is then [`departed`](World::departed).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// The trigger, the damage collider or the body. Of two such, the one with the lower id.
    pub a: ColliderId,
    /// The other.
    pub b: ColliderId,
    /// The fraction of the step, from 0 to 1; 0 for what happened before it.
    pub time: f64,
    /// Where they met or parted.
    pub point: Vec2,
    /// A unit vector from `b` toward `a`.
    pub normal: Vec2,
    /// The velocity of `a` less that of `b`, just before.
    pub velocity: Vec2,
    /// The tile or member of `b` that was met.
    pub part: Option<Part>,
}

#[derive(Clone, Copy)]
pub(super) struct Waiting {
    /// The call that caused it, and then the order of arrival.
    pub order: (u64, usize),
    pub event: Event,
}

#[derive(Clone, Default)]
pub(super) struct Pending {
    pub queue: Vec<Waiting>,
    /// What the last thinning had to keep. Waiting for as much again keeps its cost in proportion.
    pub kept: usize,
    pub departed: Departed,
}

impl Pending {
    pub fn push(&mut self, call: u64, event: Event) {
        self.departed.name(event.a.slot);
        self.departed.name(event.b.slot);
        self.queue.push(Waiting { order: (call, self.queue.len()), event });
    }

    /// For a game that never steps: forgets hits, and enters together with their exits.
    #[cold]
    fn thin(&mut self) {
        let (mut open, mut keep) = (FxHashMap::default(), vec![false; self.queue.len()]);
        for (index, Waiting { event, .. }) in self.queue.iter().enumerate() {
            // A pair has its exit before either slot is given out again.
            let key = pair_key(event.a.slot, event.b.slot);
            if event.kind == EventKind::Enter {
                open.insert(key, index as u32);
                keep[index] = true;
            } else if event.kind == EventKind::Exit {
                match open.remove(&key) {
                    Some(enter) => keep[enter as usize] = false,
                    None => keep[index] = true,
                }
            }
        }
        let mut keep = keep.into_iter();
        self.queue.retain(|_| keep.next() == Some(true));
        self.queue.iter_mut().enumerate().for_each(|(index, waiting)| waiting.order.1 = index);
        self.kept = self.queue.len();
        self.departed.keep_only(self.queue.iter().flat_map(|waiting| [waiting.event.a, waiting.event.b]));
    }
}

impl World {
    /// The events that calls have caused since the last [`step`](Self::step), in no stated order. What a game keeps
    /// beside a removed collider is needed for as long as one of these names it.
    pub fn waiting_events(&self) -> impl ExactSizeIterator<Item = &Event> {
        self.state.pending.queue.iter().map(|waiting| &waiting.event)
    }

    /// Starts a call that changes the world, and gives its number.
    #[inline]
    pub(crate) fn begin_call(&mut self) -> u64 {
        if self.state.pending.queue.len() > MAX_WAITING_EVENTS {
            self.bound_pending();
        }
        self.state.calls += 1;
        self.state.calls
    }

    fn bound_pending(&mut self) {
        let room = 16 * self.len() + 2 * (self.state.links.len() + self.state.pending.kept);
        if self.state.pending.queue.len() > MAX_WAITING_EVENTS + room {
            self.state.pending.thin();
            self.free_forgotten();
        }
    }

    /// Moves every waiting event to `events`, in order.
    pub(crate) fn deliver(&mut self, events: &mut Vec<Event>) {
        let pending = &mut self.state.pending;
        pending.queue.sort_unstable_by_key(|waiting| waiting.order);
        events.clear();
        events.extend(pending.queue.drain(..).map(|waiting| waiting.event));
        pending.kept = 0;
        pending.departed.end_step();
        self.free_forgotten();
        self.state.layers.switched.clear();
    }

    /// Ends the links and contacts, of one collider or of all, whose colliders no longer meet.
    pub(super) fn end_vetoed_links(&mut self, slot: Option<u32>, cause: Option<(u64, &Event)>) {
        let mut ending = std::mem::take(&mut self.ending);
        let is_vetoed = |link: &&Link| self.meeting(link.slots[0], link.slots[1]).is_err();
        match slot {
            Some(slot) => ending.extend(self.state.links.of(slot).filter(is_vetoed)),
            None => ending.extend(self.state.links.all().filter(is_vetoed)),
        }
        sort_by_numbers(&mut ending, |link| link.slots.map(f64::from));
        for Link { slots: [a, b], meeting, since } in ending.drain(..) {
            self.state.links.remove(a, b);
            if meeting == Meeting::Trigger {
                let mut exit = self.event(self.parting(a, b));
                let call = cause.map_or(self.state.calls, |(call, cause)| {
                    (exit.time, exit.point) = (cause.time, cause.point);
                    call
                });
                self.state.pending.push(call.max(since), exit);
            }
        }
        self.ending = ending;
        self.end_contacts(slot, |world, [a, b]| world.meeting(a, b).is_err());
    }

    /// Ends those of the lasting contacts, of one collider or of all, that `ends` picks.
    pub(super) fn end_contacts(&mut self, slot: Option<u32>, ends: impl Fn(&Self, [u32; 2]) -> bool) {
        let (contacts, ends) = (&self.state.contacts, |slots: &[u32; 2]| ends(self, *slots));
        let ending: SmallVec<[_; 8]> = match slot {
            Some(slot) => contacts.of(slot).map(|contact| contact.slots).filter(ends).collect(),
            None => contacts.all().map(|contact| contact.slots).filter(ends).collect(),
        };
        for [a, b] in ending {
            self.state.contacts.remove(a, b);
            self.state.contacts.commit();
            self.state.store.disturb(a);
            self.state.store.disturb(b);
        }
    }
}
