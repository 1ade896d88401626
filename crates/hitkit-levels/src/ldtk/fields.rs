//! LDtk's fields, as properties.

use hitkit::Vec2;
use serde_json::Value;

use super::model::Field;
use crate::info::{Properties, Property};

/// The cells that a field's points count in.
#[derive(Clone, Copy)]
pub struct Grid {
    pub origin: Vec2,
    pub size: f64,
}

/// A level's own fields have no grid, and LDtk allows them no points.
pub fn properties(fields: &[Field], grid: Option<Grid>) -> Properties {
    let entry = |field: &Field| {
        let kind = field.kind.trim_start_matches("Array<").trim_end_matches('>');
        (field.identifier.clone(), property(kind, &field.value, grid))
    };
    fields.iter().map(entry).collect()
}

fn property(kind: &str, value: &Value, grid: Option<Grid>) -> Property {
    let typed = match (kind, value) {
        (_, Value::Array(items)) => {
            Some(Property::List(items.iter().map(|one| property(kind, one, grid)).collect()))
        }
        ("Float", _) => value.as_f64().map(Property::Float),
        ("Color", Value::String(hex)) => Property::from_hex(hex),
        ("FilePath", Value::String(path)) => Some(Property::File(path.clone())),
        ("EntityRef", _) => value["entityIid"].as_str().map(|iid| Property::Object(iid.into())),
        ("Point", _) => grid.and_then(|grid| {
            let cell = Vec2::new(value["cx"].as_i64()? as f64 + 0.5, value["cy"].as_i64()? as f64 + 0.5);
            Some(Property::Point(grid.origin + cell * grid.size))
        }),
        _ => None,
    };
    typed.unwrap_or_else(|| Property::from_json(value))
}
