//! Who meets whom: layers, roles, families and pairs that ignore each other.

use std::sync::Arc;

use super::store::set_member;
use super::{ColliderId, Flags, Role, Store, World};
use crate::error::{Error, ErrorKind, Result};
use crate::limits::MAX_LAYERS;

/// A layer, a role and whether it is static. All in a group meet the same others, so the broad phase keeps an
/// index for each and is never asked about two that cannot meet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Group(pub u16);

impl Group {
    pub fn new(layer: u8, role: Role, is_static: bool) -> Self {
        Self(u16::from(layer) << 3 | (role as u16) << 1 | u16::from(is_static))
    }

    #[inline]
    pub fn layer(self) -> u8 {
        (self.0 >> 3) as u8
    }

    #[inline]
    pub fn role(self) -> Role {
        match self.0 >> 1 & 3 {
            0 => Role::Solid,
            1 => Role::Damage,
            _ => Role::Trigger,
        }
    }

    #[inline]
    pub fn is_static(self) -> bool {
        self.0 & 1 != 0
    }
}

/// What comes of two colliders meeting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Meeting {
    Block,
    Hit,
    Trigger,
}

/// Why two colliders do not meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Veto {
    Disabled,
    Family,
    Ignored,
    Layers,
    Static,
    Roles,
}

#[derive(Clone)]
pub(crate) struct Layers {
    pub names: Arc<Vec<String>>,
    /// For each layer, a bit for each that it collides with.
    pub table: [u64; MAX_LAYERS],
    /// A bit for each layer that has been given a list of all that it meets.
    pub exclusive: u64,
    /// The world was made with its layers, and a new name is a mistake.
    pub is_closed: bool,
    /// Each two layers that have been switched since the last step, as bits, with the call that last did it.
    pub switched: Vec<(u64, u64)>,
}

impl Default for Layers {
    fn default() -> Self {
        Self {
            names: Arc::new(vec!["default".to_owned()]),
            table: [!0; MAX_LAYERS],
            exclusive: 0,
            is_closed: false,
            switched: Vec::new(),
        }
    }
}

impl Layers {
    fn find(&self, name: &str) -> Option<u8> {
        self.names.iter().position(|known| known == name).map(|layer| layer as u8)
    }

    pub fn name(&self, layer: u8) -> &str {
        &self.names[usize::from(layer)]
    }

    pub fn known(&self, argument: &'static str, name: &str) -> Result<u8> {
        self.find(name).ok_or_else(|| {
            let problem = format_args!("names {name:?}, but the world's layers are {:?}", self.names);
            Error::new(ErrorKind::UnknownName, argument, problem)
        })
    }

    /// Finds or makes a layer. This must be the last check of a call, since it is also a change.
    pub fn intern(&mut self, argument: &'static str, name: &str) -> Result<u8> {
        if let Some(layer) = self.find(name) {
            return Ok(layer);
        }
        if self.is_closed {
            return self.known(argument, name);
        }
        if self.names.len() == MAX_LAYERS {
            let problem = format_args!("{name:?} is one too many: a world has at most {MAX_LAYERS} layers");
            return Err(Error::limit(argument, problem));
        }
        Arc::make_mut(&mut self.names).push(name.to_owned());
        Ok(self.names.len() as u8 - 1)
    }

    #[inline]
    pub fn collide(&self, a: u8, b: u8) -> bool {
        self.table[usize::from(a) % MAX_LAYERS] >> b & 1 != 0
    }

    /// Sets a row of the table and the same column. Layers that are yet to be made have theirs already.
    pub(super) fn set_row(&mut self, layer: u8, row: u64) {
        for (other, bits) in self.table.iter_mut().enumerate() {
            *bits = *bits & !(1 << layer) | (row >> other & 1) << layer;
        }
        self.table[usize::from(layer)] = row;
    }

    /// The call since the last step that let two groups collide, or 0.
    pub fn switched_at(&self, a: Group, b: Group) -> u64 {
        let bits = 1 << a.layer() | 1 << b.layer();
        self.switched.iter().find(|switch| switch.0 == bits).map_or(0, |switch| switch.1)
    }

    #[inline]
    pub fn meeting(&self, a: Group, b: Group) -> Result<Meeting, Veto> {
        match (a.role(), b.role()) {
            _ if !self.collide(a.layer(), b.layer()) => Err(Veto::Layers),
            _ if a.is_static() && b.is_static() => Err(Veto::Static),
            (Role::Damage, Role::Damage) => Err(Veto::Roles),
            (Role::Trigger, _) | (_, Role::Trigger) => Ok(Meeting::Trigger),
            (Role::Solid, Role::Solid) => Ok(Meeting::Block),
            _ => Ok(Meeting::Hit),
        }
    }
}

impl Store {
    /// Whether two never meet whatever their groups: they are kin, or ignore each other.
    #[inline(always)]
    pub fn are_excepted(&self, a: u32, b: u32) -> bool {
        a == b
            || ((self.hot(a).flags | self.hot(b).flags) & Flags::EXCEPTED != 0
                && (self.are_kin(a, b) || self.ignores(a, b)))
    }

    pub(super) fn ignores(&self, a: u32, b: u32) -> bool {
        self.rare(a).ignored.binary_search(&b).is_ok()
    }

    pub(super) fn set_ignores(&mut self, a: u32, b: u32, ignores: bool) {
        for (slot, other) in [(a, b), (b, a)] {
            self.hot_mut(slot).set(Flags::EXCEPTED, true);
            set_member(&mut self.rare_mut(slot).ignored, other, ignores);
        }
    }
}

impl World {
    /// An empty world with these layers and `"default"`. Any other name is then an error, and makes no layer.
    ///
    /// # Errors
    ///
    /// If there would be more than [`MAX_LAYERS`].
    pub fn with_layers(layers: &[&str]) -> Result<Self> {
        let mut world = Self::new();
        for name in layers {
            world.state.layers.intern("layers", name)?;
        }
        world.state.layers.is_closed = true;
        Ok(world)
    }

    /// Says whether two layers collide, making them if they are new. All do until this says otherwise.
    ///
    /// # Errors
    ///
    /// If a name is new, and the world has [`MAX_LAYERS`] or was made [`with_layers`](Self::with_layers).
    pub fn set_collides(&mut self, a: &str, b: &str, collides: bool) -> Result<()> {
        let mut layers = self.state.layers.clone();
        let (a, b) = (layers.intern("a", a)?, layers.intern("b", b)?);
        let row = layers.table[usize::from(a)] & !(1 << b) | u64::from(collides) << b;
        self.switch_layer(layers, a, row);
        Ok(())
    }

    /// Has a layer collide with these and no others: not with those made later, nor with itself unless it is listed.
    /// It makes any that are new. Where two calls disagree about a pair, the later counts.
    ///
    /// # Errors
    ///
    /// If a name is new, and the world has [`MAX_LAYERS`] or was made [`with_layers`](Self::with_layers).
    pub fn set_meets(&mut self, layer: &str, others: &[&str]) -> Result<()> {
        let (mut layers, mut row) = (self.state.layers.clone(), 0);
        let layer = layers.intern("layer", layer)?;
        for name in others {
            row |= 1 << layers.intern("others", name)?;
        }
        layers.exclusive |= 1 << layer;
        self.switch_layer(layers, layer, row);
        Ok(())
    }

    /// Takes on `layers`, with a new row of the table for one.
    fn switch_layer(&mut self, mut layers: Layers, layer: u8, row: u64) {
        let changed = layers.table[usize::from(layer)] ^ row;
        layers.set_row(layer, row);
        self.state.layers = layers;
        if changed != 0 {
            let (call, layers) = (self.begin_call(), &mut self.state.layers);
            for other in (0..layers.names.len()).filter(|other| changed >> other & 1 != 0) {
                let bits = 1 << layer | 1 << other;
                layers.switched.retain(|switch| switch.0 != bits);
                layers.switched.push((bits, call));
            }
            self.end_vetoed_links(None, None);
            self.wake_all();
        }
    }

    /// Says whether two colliders ignore each other, whatever their layers. It is for those two alone, and not for
    /// their children.
    ///
    /// # Errors
    ///
    /// If the two are one collider, or either has been removed or is of another world.
    pub fn set_ignores(&mut self, a: ColliderId, b: ColliderId, ignores: bool) -> Result<()> {
        let (a, b) = (self.slot("a", a)?, self.slot("b", b)?);
        if a == b {
            return Err(Error::invalid("b", "must be another collider than a"));
        }
        if self.state.store.ignores(a, b) != ignores {
            let (call, store) = (self.begin_call(), &mut self.state.store);
            store.set_ignores(a, b, ignores);
            for slot in [a, b] {
                store.changed_at[slot as usize] = call;
                store.disturb(slot);
            }
            self.end_vetoed_links(Some(a), None);
        }
        Ok(())
    }

    /// Whether two colliders have been set to ignore each other.
    ///
    /// # Errors
    ///
    /// If either collider has been removed, or is of another world.
    pub fn ignores(&self, a: ColliderId, b: ColliderId) -> Result<bool> {
        Ok(self.state.store.ignores(self.slot("a", a)?, self.slot("b", b)?))
    }

    /// Whether two layers collide.
    ///
    /// # Errors
    ///
    /// If the world has no such layer.
    pub fn collides(&self, a: &str, b: &str) -> Result<bool> {
        let layers = &self.state.layers;
        Ok(layers.collide(layers.known("a", a)?, layers.known("b", b)?))
    }

    /// The names of the layers, oldest first.
    pub fn layers(&self) -> impl Iterator<Item = &str> {
        self.state.layers.names.iter().map(String::as_str)
    }

    /// The whole rule for two slots. Loops over many pairs ask [`Layers::meeting`] once for the groups, and then
    /// only [`Store::are_excepted`].
    pub(crate) fn meeting(&self, a: u32, b: u32) -> Result<Meeting, Veto> {
        let store = &self.state.store;
        if !(store.in_play(a) && store.in_play(b)) {
            Err(Veto::Disabled)
        } else if store.are_excepted(a, b) {
            Err(if store.are_kin(a, b) { Veto::Family } else { Veto::Ignored })
        } else {
            self.state.layers.meeting(store.hot(a).group, store.hot(b).group)
        }
    }

    /// The groups that have a collider in play.
    #[inline]
    pub(crate) fn groups(&self) -> impl Iterator<Item = Group> {
        self.broad.active_groups().iter().map(|&group| Group(group))
    }

    /// The groups that the collider in `slot` meets, and how.
    #[inline]
    pub(crate) fn groups_met_by(&self, slot: u32) -> impl Iterator<Item = (Group, Meeting)> {
        let (own, in_play) = (self.state.store.hot(slot).group, self.state.store.in_play(slot));
        self.groups()
            .filter(move |_| in_play)
            .filter_map(move |group| Some((group, self.state.layers.meeting(own, group).ok()?)))
    }

    /// Each two groups that meet, once, and how. A group may meet itself.
    pub(crate) fn group_pairs(&self) -> impl Iterator<Item = (Group, Group, Meeting)> {
        self.groups().enumerate().flat_map(move |(index, a)| {
            self.groups().skip(index).filter_map(move |b| Some((a, b, self.state.layers.meeting(a, b).ok()?)))
        })
    }
}
