//! Tiled's typed custom properties, from XML and from JSON.

use serde::Deserialize;
use serde_json::Value;

use super::element::Element;
use crate::info::{Properties, Property};

#[derive(Clone, Default, Deserialize)]
#[serde(from = "Value")]
pub struct Custom(pub Properties);

impl From<Value> for Custom {
    fn from(json: Value) -> Self {
        let name = |entry: &Value| entry["name"].as_str().unwrap_or_default().to_owned();
        Self(match json {
            Value::Array(entries) => entries.iter().map(|entry| (name(entry), from_json(entry))).collect(),
            // Before Tiled 1.2, they were one object.
            Value::Object(all) => {
                all.iter().map(|(name, one)| (name.clone(), Property::from_json(one))).collect()
            }
            _ => Properties::new(),
        })
    }
}

impl Custom {
    /// The properties inside `owner`.
    pub fn from_xml(owner: &Element) -> Self {
        let entries = owner.children("properties").flat_map(|list| list.children("property"));
        Self(entries.map(|entry| (entry.text_of("name"), from_xml(entry))).collect())
    }
}

fn from_json(entry: &Value) -> Property {
    let kind = entry["type"].as_str().unwrap_or_default();
    match &entry["value"] {
        Value::Array(items) if kind == "list" => Property::List(items.iter().map(from_json).collect()),
        Value::String(text) => from_text(kind, text),
        Value::Number(number) if matches!(kind, "float" | "object") => from_text(kind, &number.to_string()),
        other => Property::from_json(other),
    }
}

fn from_xml(entry: &Element) -> Property {
    match entry.get("type").unwrap_or_default() {
        "class" => Property::Members(Custom::from_xml(entry).0),
        "list" => Property::List(entry.children("item").map(from_xml).collect()),
        // Text of several lines is the element's content.
        kind => from_text(kind, entry.get("value").unwrap_or(&entry.text)),
    }
}

/// A value that does not suit its type stays text.
fn from_text(kind: &str, text: &str) -> Property {
    let typed = match (kind, text.trim()) {
        ("bool", "true" | "1") => Some(Property::Bool(true)),
        ("bool", "false" | "0") => Some(Property::Bool(false)),
        ("int", number) => number.parse().ok().map(Property::Int),
        ("float", number) => number.parse().ok().filter(|n: &f64| n.is_finite()).map(Property::Float),
        ("color", "") | ("object", "" | "0") => Some(Property::Null),
        ("color", hex) => Property::from_hex(hex),
        ("object", id) => Some(Property::Object(id.into())),
        ("file", _) => Some(Property::File(text.into())),
        _ => None,
    };
    typed.unwrap_or_else(|| Property::Text(text.into()))
}
