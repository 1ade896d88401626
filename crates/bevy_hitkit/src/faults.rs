//! Logging what is wrong with an entity once, and not in every frame.

use std::collections::HashSet;
use std::fmt::Display;

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;

#[derive(Resource, Default)]
pub struct Faults {
    /// Each entity and component that has been reported, and has not been right since.
    known: HashSet<(Entity, &'static str)>,
    unlogged: Vec<(Entity, String)>,
}

impl Faults {
    /// Gives the value of something that was done for a component, or reports its error.
    pub fn check<T>(
        &mut self,
        entity: Entity,
        component: &'static str,
        result: Result<T, impl Display>,
    ) -> Option<T> {
        match &result {
            Ok(_) if self.known.is_empty() => {}
            Ok(_) => drop(self.known.remove(&(entity, component))),
            Err(error) => self.report(entity, component, error),
        }
        result.ok()
    }

    pub fn report(&mut self, entity: Entity, component: &'static str, problem: impl Display) {
        if self.known.insert((entity, component)) {
            self.unlogged.push((entity, format!("its {component} cannot be used: {problem}")));
        }
    }
}

pub fn log_faults(mut faults: ResMut<Faults>, names: Query<Option<&Name>, Allow<Disabled>>) {
    for (entity, message) in faults.unlogged.drain(..) {
        match names.get(entity) {
            Ok(Some(name)) => log::error!("entity {entity} ({name}): {message}"),
            _ => log::error!("entity {entity}: {message}"),
        }
    }
    faults.known.retain(|&(entity, _)| names.contains(entity));
}
