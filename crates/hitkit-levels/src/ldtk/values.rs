//! Which LDtk layers collide, and what each IntGrid value means.

use std::collections::{BTreeMap, BTreeSet};

use super::model::LayerDef;
use crate::error::Result;
use crate::info::{Info, Properties};
use crate::marks::Marks;
use crate::names::{chosen_layers, guess, require};
use crate::options::{Meaning, Options};

/// How to read one of the project's layers, in every level.
#[derive(Default)]
pub struct LayerRule {
    /// None if the `solid` option leaves the layer out.
    pub marks: Option<Marks>,
    pub has_parallax: bool,
    values: BTreeMap<u32, Value>,
}

#[derive(Default)]
struct Value {
    info: Info,
    mapped: Option<Meaning>,
}

/// The rules, by the layer's identifier.
pub fn layer_rules(layers: &[LayerDef], options: &Options) -> Result<BTreeMap<String, LayerRule>> {
    let names: Vec<_> = layers.iter().map(|layer| vec![layer.identifier.clone()]).collect();
    let chosen = chosen_layers(options.solid.as_deref(), &names)?;
    let is_named_solid = |layer: &LayerDef| guess(&layer.identifier) == Some(Meaning::Solid);
    let has_collision_grid = layers.iter().any(|layer| layer.kind == "IntGrid" && is_named_solid(layer));
    let rule = |(index, layer): (usize, &LayerDef)| {
        let collides = match (&chosen, &*layer.kind) {
            (Some(chosen), _) => chosen.contains(&index),
            // An IntGrid is for collisions, unless the project has one that says it is and this one does not.
            (None, "IntGrid") => is_named_solid(layer) || !has_collision_grid,
            // Its tiles are the picture of an IntGrid.
            (None, "AutoLayer") => false,
            (None, _) => is_named_solid(layer),
        };
        LayerRule {
            marks: if collides { Some(Meaning::Solid.into()) } else { chosen.is_none().then(Marks::default) },
            has_parallax: layer.parallax_factor_x != 0.0 || layer.parallax_factor_y != 0.0,
            values: values(layer),
        }
    };
    let mut rules: Vec<LayerRule> = layers.iter().enumerate().map(rule).collect();
    map_values(layers, &mut rules, options)?;
    Ok(layers.iter().map(|layer| layer.identifier.clone()).zip(rules).collect())
}

fn values(layer: &LayerDef) -> BTreeMap<u32, Value> {
    let groups: BTreeMap<_, _> =
        layer.int_grid_values_groups.iter().map(|g| (g.uid, &g.identifier)).collect();
    let values = layer.int_grid_values.iter().zip(1..).map(|(value, place)| {
        let group = value.group_uid.and_then(|uid| groups.get(&uid)?.as_deref());
        let [name, group] = [value.identifier.as_deref(), group].map(Option::unwrap_or_default);
        (
            value.value.unwrap_or(place),
            Value { info: Info::new(name, group, Properties::new()), mapped: None },
        )
    });
    values.collect()
}

fn map_values(layers: &[LayerDef], rules: &mut [LayerRule], options: &Options) -> Result<()> {
    if options.values.is_empty() {
        return Ok(());
    }
    let (mut places, mut names) = (Vec::new(), Vec::new());
    for (index, (layer, rule)) in layers.iter().zip(&*rules).enumerate() {
        for (&number, Value { info, .. }) in &rule.values {
            let digits = number.to_string();
            let own = [&info.name, &digits, &info.class_name].into_iter().filter(|name| !name.is_empty());
            let mut all: Vec<_> = own.clone().map(|name| format!("{}/{name}", layer.identifier)).collect();
            // Every IntGrid has a 1, so a bare number is only for those that collide.
            all.extend(own.filter(|&name| *name != digits || rule.collides()).cloned());
            places.push((index, number));
            names.push(all);
        }
    }
    for (key, meaning) in &options.values {
        let found: BTreeSet<_> = require("value", "IntGrid value", key, &names)?.into_iter().collect();
        for (layer, number) in found.into_iter().map(|index| places[index]) {
            rules[layer].values.entry(number).or_default().mapped = Some(*meaning);
        }
    }
    Ok(())
}

impl LayerRule {
    fn collides(&self) -> bool {
        self.marks.as_ref().is_some_and(|marks| marks.collides == Some(true))
    }

    /// What a value of the IntGrid `layer` means, and what it is called. `warn` hears of a guess other than a wall.
    pub fn value(
        &self,
        layer: &str,
        number: u32,
        is_chosen: bool,
        warn: impl FnOnce(String),
    ) -> (Meaning, Info) {
        let unknown = Value::default();
        let Value { info, mapped } = self.values.get(&number).unwrap_or(&unknown);
        if self.marks.is_none() {
            return (Meaning::Nothing, Info::default());
        }
        let meaning = mapped.unwrap_or_else(|| {
            let by_layer = guess(layer).filter(|&meaning| !is_chosen || meaning != Meaning::Nothing);
            // A wall on a layer called Background is a picture of one.
            let scenery = by_layer.filter(|&meaning| meaning == Meaning::Nothing);
            let guessed =
                scenery.or_else(|| guess(&info.name)).or_else(|| guess(&info.class_name)).or(by_layer);
            let meaning = guessed.unwrap_or(if self.collides() { Meaning::Solid } else { Meaning::Nothing });
            let verdict = match meaning {
                Meaning::Solid => return meaning,
                Meaning::OneWay => "a one-way platform",
                Meaning::Trigger | Meaning::Damage => "a trigger",
                Meaning::Nothing => "empty",
            };
            let name = if info.name.is_empty() { String::new() } else { format!(" {:?}", info.name) };
            warn(format!("the value {number}{name} is not mapped, and was taken to be {verdict}"));
            meaning
        });
        (meaning, info.clone())
    }
}
